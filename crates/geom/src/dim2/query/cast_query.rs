//! The query behind sweeps and ray casts, which turns times into lengths and back.

use super::concave::ConcavePair;
use super::dispatch::Query;
use super::frame::{Unscale, origin};
use super::motion::{Impact, Motion};
use super::shape_cast::shape_cast;
use crate::dim2::proxy::{Capsule, ConvexShape};
use crate::dim2::results::RayHit2;
use crate::math::{Direction, Vec2, inverse_power_of_two, max, min, sqrt};
use crate::{Aabb2, Ray2};

/// Asks where the first shape, moving by `t` times a velocity for `t` in a range, first touches the second.
#[derive(Clone, Copy)]
pub struct CastQuery {
    direction: Direction,
    /// The speed is `speed / unit`, which may leave the range of `f32`. The unit is a power of two.
    speed: f32,
    unit: f32,
    times: [f32; 2],
    is_ray: bool,
}

impl CastQuery {
    /// A sweep, or `None` if it goes nowhere or is not finite.
    #[inline]
    pub fn sweep(displacement: Vec2) -> Option<Self> {
        (displacement != Vec2::ZERO && displacement.is_finite()).then(|| Self::new(displacement, [0.0, 1.0], false))
    }

    #[inline]
    fn new(velocity: Vec2, times: [f32; 2], is_ray: bool) -> Self {
        let (direction, unit) =
            (Direction::of(velocity).unwrap_or(Direction::X), inverse_power_of_two(velocity.largest()));
        Self { direction, speed: sqrt((velocity * unit).dot(velocity * unit)), unit, times, is_ray }
    }

    #[inline]
    fn motion(&self, origin: Vec2, scale: f32) -> Motion {
        let duration = min(self.times[1] - self.times[0], f32::MAX);
        let length = times_powers_of_two(duration, 1.0 / self.unit, scale) * self.speed;
        Motion { direction: self.direction, length, is_ray: self.is_ray, origin }
    }

    fn hit(&self, Impact { travelled, point, normal, .. }: Impact, origin: Vec2, scale: f32) -> Option<RayHit2> {
        let elapsed =
            if travelled == 0.0 { 0.0 } else { times_powers_of_two(travelled / self.speed, self.unit, 1.0 / scale) };
        let t = min(self.times[0] + elapsed, self.times[1]);
        t.is_finite().then_some(RayHit2 { t, point: (point + origin).into(), normal: normal.into(), part: 0 })
    }
}

/// `x * a * b`, in an order that overflows or underflows only if the result does.
#[inline]
fn times_powers_of_two(x: f32, a: f32, b: f32) -> f32 {
    if (a > 1.0) == (b > 1.0) { x * a * b } else { x * (a * b) }
}

impl Query for CastQuery {
    type Answer = RayHit2;

    fn convex<A: ConvexShape, B: ConvexShape>(self, a: &A, b: &B, scale: f32) -> Option<RayHit2> {
        let origin = origin(a, b);
        self.hit(shape_cast(&a.proxy(origin), &b.proxy(origin), self.motion(origin, scale))?, origin, scale)
    }

    fn concave(self, pair: &ConcavePair<'_>, origin: Vec2, scale: f32) -> Option<RayHit2> {
        self.hit(pair.cast(self.motion(origin, scale))?, origin, scale)
    }
}

impl Unscale for RayHit2 {
    fn unscale(&mut self, scale: f32) {
        self.point.iter_mut().for_each(|coordinate| coordinate.unscale(scale));
    }
}

/// Casts a ray as a moving point, which `ask` puts to the shape.
pub fn cast_ray(
    ray: &Ray2,
    bounds: impl FnOnce() -> Aabb2,
    ask: impl FnOnce(&Capsule, CastQuery) -> Option<RayHit2>,
) -> Option<RayHit2> {
    let (origin, direction) = (Vec2::of(ray.origin()), Vec2::of(ray.direction()));
    if !(ray.is_valid() && direction.is_finite()) {
        return None;
    }
    // A range that reaches far behind the origin is cut down to where the shape is, or its start would be a blur.
    let t_min = if ray.t_min() < 0.0 { max(bounds().ray_interval(ray)?.0, f32::MIN) } else { ray.t_min() };
    let start = if t_min == 0.0 { origin } else { origin + direction * t_min };
    let hit = ask(&Capsule::point(start), CastQuery::new(direction, [t_min, ray.t_max()], true))?;
    // A ray that starts inside a shape hits it then and there, not at its surface.
    Some(if hit.t == t_min { RayHit2 { point: start.into(), ..hit } } else { hit })
}
