//! The questions that can be put about a pair, and how the kernel's answers become public ones.

use core::marker::PhantomData;

use super::concave::Concave;
use super::frame::{Unscale, at_ordinary_scale, origin};
use super::spine::Spine;
use super::touch::{Spot, Touch, measure, touch};
use super::travel::{Course, Impact, travel};
use super::{Border, Solid, Stadium, tolerance};
use crate::dim2::plane::{Heading, Vec2};
use crate::dim2::{Contact2, Manifold2, RayHit2};
use crate::math::{max, min};
use crate::{Aabb2, Ray2};

/// A question about two shapes.
pub trait Query: Copy {
    type Answer: Unscale;

    /// For convex shapes that have been multiplied by `scale`.
    fn convex<A: Solid, B: Solid>(self, a: &A, b: &B, scale: f32) -> Option<Self::Answer>;

    /// For a capsule and a concave outline that have been multiplied by `scale`, and are measured from `origin`.
    fn concave(self, pair: &Concave<'_>, origin: Vec2, scale: f32) -> Option<Self::Answer>;

    /// Asks about two convex shapes.
    #[inline(always)]
    fn ask<A: Solid, B: Solid>(self, a: &A, b: &B) -> Option<Self::Answer> {
        at_ordinary_scale(a, b, |a, b, scale| self.convex(a, b, scale))
    }

    /// Asks about a capsule and an outline, in either order.
    fn ask_border(self, stadium: &Stadium, border: &Border<'_>, border_first: bool) -> Option<Self::Answer> {
        if border.path.is_convex() {
            return if border_first { self.ask(border, stadium) } else { self.ask(stadium, border) };
        }
        let starts_inside = stadium.is_finite() && border.path.contains(stadium.center);
        at_ordinary_scale(stadium, border, |stadium, border, scale| {
            let origin = origin(stadium, border);
            let pair = Concave {
                spine: Spine::new(stadium, origin),
                border: border.measured_from(origin),
                starts_inside,
                border_first,
            };
            self.concave(&pair, origin, scale)
        })
    }
}

/// What is kept of a [`Touch`].
pub trait Reading: Unscale + Sized {
    /// The gap beyond which there is none.
    const WITHIN: f32;

    fn of(touch: &Touch, origin: Vec2) -> Option<Self>;
}

/// Asks how two shapes lie.
pub struct Meet<T>(PhantomData<T>);

impl<T> Meet<T> {
    pub const NEW: Self = Self(PhantomData);
}

impl<T> Clone for Meet<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Meet<T> {}

impl<T: Reading> Query for Meet<T> {
    type Answer = T;

    #[inline(never)]
    fn convex<A: Solid, B: Solid>(self, a: &A, b: &B, _: f32) -> Option<T> {
        // Corners that are stored as they are lose nothing, as the kernel only takes differences of them.
        let origin = if A::CENTERED || B::CENTERED { origin(a, b) } else { Vec2::ZERO };
        let cores = (a.core(origin), b.core(origin));
        // A question that never gives up early gains nothing from a copy of its own.
        let touch = if const { T::WITHIN.is_finite() } {
            touch(&cores.0, &cores.1, T::WITHIN)?
        } else {
            measure(&cores.0, &cores.1)
        };
        if touch.gap.abs() <= tolerance(&cores.0, &cores.1) {
            return T::of(&reconciled(touch, swapped_gap(a, b, origin)), origin);
        }
        T::of(&touch, origin)
    }

    fn concave(self, pair: &Concave<'_>, origin: Vec2, _: f32) -> Option<T> {
        let touch = pair.touch(T::WITHIN)?;
        if touch.gap.abs() <= tolerance(&pair.spine, &pair.border) {
            let swapped = Concave { border_first: !pair.border_first, ..*pair }.touch(T::WITHIN);
            return T::of(&reconciled(touch, swapped.map_or(f32::INFINITY, |touch| touch.gap)), origin);
        }
        T::of(&touch, origin)
    }
}

#[cold]
#[inline(never)]
fn swapped_gap(a: &impl Solid, b: &impl Solid, origin: Vec2) -> f32 {
    measure(&b.core(origin), &a.core(origin)).gap
}

/// Rounding can give a gap near zero one sign in one order of the shapes, and another in the other. Then they touch.
#[inline(always)]
fn reconciled(touch: Touch, swapped_gap: f32) -> Touch {
    let agrees = touch.gap.partial_cmp(&0.0) == swapped_gap.partial_cmp(&0.0);
    Touch { gap: if agrees { touch.gap } else { 0.0 }, ..touch }
}

/// That two shapes share a point.
pub struct Overlap;

impl Reading for Overlap {
    const WITHIN: f32 = 0.0;

    #[inline(always)]
    fn of(touch: &Touch, _: Vec2) -> Option<Self> {
        (touch.gap <= 0.0).then_some(Self)
    }
}

impl Unscale for Overlap {
    fn unscaled(self, _: f32) -> Self {
        self
    }
}

/// The signed distance, with its normal and its point on the second shape.
pub struct Nearness {
    pub gap: f32,
    pub normal: [f32; 2],
    pub point: [f32; 2],
}

impl Nearness {
    #[inline]
    pub fn distance(&self) -> f32 {
        max(self.gap, 0.0)
    }
}

impl Reading for Nearness {
    const WITHIN: f32 = f32::INFINITY;

    #[inline(always)]
    fn of(touch: &Touch, origin: Vec2) -> Option<Self> {
        Some(Self { gap: touch.gap, normal: touch.normal.into(), point: (touch.position() + origin).into() })
    }
}

impl Unscale for Nearness {
    fn unscaled(self, scale: f32) -> Self {
        Self { gap: self.gap.unscaled(scale), point: self.point.unscaled(scale), ..self }
    }
}

impl Reading for Manifold2 {
    const WITHIN: f32 = 0.0;

    #[inline(always)]
    fn of(touch: &Touch, origin: Vec2) -> Option<Self> {
        let contact = |Spot { position, gap, parts }| Contact2 {
            position: (position + origin).into(),
            depth: -gap,
            feature: parts.0,
        };
        let (right, left) = (contact(touch.spots[0]), contact(touch.spots[1]));
        // An order by place, not by depth, holds still while two faces rock.
        let range = [u8::from(right.depth <= 0.0), 1 + u8::from(left.depth > 0.0)];
        (touch.gap < 0.0).then_some(Self {
            normal: touch.normal.into(),
            depth: -touch.gap,
            points: [right, left],
            range,
        })
    }
}

impl Unscale for Manifold2 {
    fn unscaled(self, scale: f32) -> Self {
        let points = self.points.map(|point| Contact2 {
            position: point.position.unscaled(scale),
            depth: point.depth.unscaled(scale),
            ..point
        });
        Self { depth: self.depth.unscaled(scale), points, ..self }
    }
}

/// Asks where the first shape, moving by `t` times a velocity for `t` in a range, first touches the second.
#[derive(Clone, Copy)]
pub struct Travel {
    heading: Heading,
    /// Speeds and times are `f64`, since a product of two of them can leave the range of `f32`.
    speed: f64,
    times: [f32; 2],
    is_ray: bool,
}

impl Travel {
    /// A sweep, or `None` if it goes nowhere or is not finite.
    #[inline]
    pub fn by(displacement: Vec2) -> Option<Self> {
        let heading = Heading::of(displacement).filter(|_| displacement.is_finite())?;
        Some(Self { heading, speed: displacement.wide_length(), times: [0.0, 1.0], is_ray: false })
    }

    fn course(&self, scale: f32) -> Course {
        let duration = f64::from(self.times[1]) - f64::from(self.times[0]);
        let limit = if self.speed == 0.0 { 0.0 } else { duration * self.speed * f64::from(scale) };
        Course { heading: self.heading, limit: limit as f32, is_ray: self.is_ray }
    }

    fn hit(&self, impact: Impact, origin: Vec2, scale: f32) -> Option<RayHit2> {
        let travelled = f64::from(impact.travelled);
        let elapsed = if travelled == 0.0 { 0.0 } else { travelled / (self.speed * f64::from(scale)) };
        let t = min((f64::from(self.times[0]) + elapsed) as f32, self.times[1]);
        let hit = RayHit2 { t, point: (impact.point + origin).into(), normal: impact.normal.into(), part: 0 };
        t.is_finite().then_some(hit)
    }
}

impl Query for Travel {
    type Answer = RayHit2;

    fn convex<A: Solid, B: Solid>(self, a: &A, b: &B, scale: f32) -> Option<RayHit2> {
        let origin = origin(a, b);
        self.hit(travel(&a.core(origin), &b.core(origin), self.course(scale))?, origin, scale)
    }

    fn concave(self, pair: &Concave<'_>, origin: Vec2, scale: f32) -> Option<RayHit2> {
        self.hit(pair.travel(self.course(scale))?, origin, scale)
    }
}

impl Unscale for RayHit2 {
    fn unscaled(self, scale: f32) -> Self {
        Self { point: self.point.unscaled(scale), ..self }
    }
}

/// Casts a ray as a moving point, which `ask` puts to the shape.
pub fn cast_ray(
    ray: &Ray2,
    bounds: impl FnOnce() -> Aabb2,
    ask: impl FnOnce(&Stadium, Travel) -> Option<RayHit2>,
) -> Option<RayHit2> {
    let (origin, direction) = (Vec2::of(ray.origin()), Vec2::of(ray.direction()));
    if !(ray.is_valid() && direction.is_finite()) {
        return None;
    }
    // A range that reaches far behind the origin is cut down to where the shape is, or its start would be a blur.
    let t_min = if ray.t_min() < 0.0 { max(bounds().ray_interval(ray)?.0, f32::MIN) } else { ray.t_min() };
    let start = if t_min == 0.0 { origin } else { origin + direction * t_min };
    let heading = Heading::of(direction).unwrap_or(Heading::X);
    let travel = Travel { heading, speed: direction.wide_length(), times: [t_min, ray.t_max()], is_ray: true };
    let hit = ask(&Stadium::disc(start, 0.0), travel)?;
    // A ray that starts inside a solid hits it then and there, not at its surface.
    Some(if hit.t == t_min { RayHit2 { point: start.into(), ..hit } } else { hit })
}
