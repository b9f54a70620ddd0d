//! Points around a convex shape, for drawing.

use core::borrow::Borrow;
use core::f64::consts::TAU;

use super::measure::turn_after;
use crate::dim2::collide::AsConvex;
use crate::dim2::polyline::MAX_CONVEX_CORNERS;
use crate::dim2::proxy::{ConvexShape, Proxy, indices};
use crate::math::{Vec2, sin_cos};

/// A convex shape, which has an [`Outline`].
pub trait Outlined {
    fn arcs(&self, segments: usize) -> Outline;
}

impl<S: AsConvex> Outlined for S {
    fn arcs(&self, segments: usize) -> Outline {
        let shape = *self.as_convex().borrow();
        let origin = if S::Kind::CENTERED { shape.anchors()[0] } else { Vec2::ZERO };
        Outline::new(&shape.proxy(origin), origin, segments)
    }
}

/// The rounding of one corner, cut into equal steps. A sharp corner is an arc of one point.
#[derive(Clone, Copy, Debug)]
struct Arc {
    center: Vec2,
    /// The unit vector from the centre to the first point.
    spoke: Vec2,
    step: f32,
    points: usize,
}

/// The iterator behind every convex shape's `outline`.
#[derive(Clone, Debug)]
pub struct Outline {
    /// What the arcs are measured from.
    origin: Vec2,
    radius: f32,
    arcs: heapless::Vec<Arc, MAX_CONVEX_CORNERS>,
    arc: usize,
    point: usize,
}

impl Outline {
    fn new(proxy: &impl Proxy, origin: Vec2, segments: usize) -> Self {
        /// Keeps rounding from adding a step to an arc that holds a whole number of them.
        const NEARLY_ONE: f64 = 1.0 - 1e-6;
        let (segments, radius, is_point) = (segments.max(3), proxy.radius(), proxy.size() == 0.0);
        let arc = |index| {
            let before = proxy.previous(index);
            let (spoke, step, points) = if radius == 0.0 {
                (Vec2::ZERO, 0.0, 1)
            } else if is_point {
                (Vec2::X, TAU / segments as f64, segments)
            } else {
                let angle = f64::from(turn_after(proxy, before));
                let steps = (libm::ceil(angle / TAU * segments as f64 * NEARLY_ONE) as usize).max(1);
                (proxy.normal(before), angle / steps as f64, steps + 1)
            };
            Arc { center: proxy.corner(index), spoke, step: step as f32, points }
        };
        let arcs = indices(proxy).take(if is_point { 1 } else { MAX_CONVEX_CORNERS }).map(arc).collect();
        Self { origin, radius, arcs, arc: 0, point: 0 }
    }
}

impl Iterator for Outline {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        let Arc { center, spoke, step, points } = *self.arcs.get(self.arc)?;
        let (sin, cos) = sin_cos(step * self.point as f32);
        (self.arc, self.point) = if self.point + 1 < points { (self.arc, self.point + 1) } else { (self.arc + 1, 0) };
        let out = spoke * cos + spoke.left() * sin;
        // Near the greatest radius an `f32` would overflow, even where the point itself does not.
        let place = |origin: f32, center: f32, out: f32| {
            let wide = f64::from(origin) + (f64::from(center) + f64::from(out) * f64::from(self.radius));
            (wide as f32).clamp(f32::MIN, f32::MAX)
        };
        Some([place(self.origin.x, center.x, out.x), place(self.origin.y, center.y, out.y)])
    }
}
