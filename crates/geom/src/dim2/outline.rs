//! Points around a convex shape, for drawing.

use core::f64::consts::TAU;

use super::kernel::Core;
use super::measure::turn_after;
use super::plane::{MAX_CONVEX_CORNERS, Vec2};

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
    pub fn new(core: &impl Core, origin: Vec2, segments: usize) -> Self {
        /// Keeps rounding from adding a step to an arc that holds a whole number of them.
        const NEARLY_ONE: f64 = 1.0 - 1e-6;
        let (segments, radius, is_point) = (segments.max(3), core.radius(), core.size() == 0.0);
        let arc = |index| {
            let before = core.indices().find(|&face| core.next(face) == index).unwrap_or(index);
            let (spoke, step, points) = if radius == 0.0 {
                (Vec2::ZERO, 0.0, 1)
            } else if is_point {
                (Vec2::X, TAU / segments as f64, segments)
            } else {
                let angle = f64::from(turn_after(core, before));
                let steps = (libm::ceil(angle / TAU * segments as f64 * NEARLY_ONE) as usize).max(1);
                (core.normal(before), angle / steps as f64, steps + 1)
            };
            Arc { center: core.corner(index), spoke, step: step as f32, points }
        };
        let arcs = core.indices().take(if is_point { 1 } else { MAX_CONVEX_CORNERS }).map(arc).collect();
        Self { origin, radius, arcs, arc: 0, point: 0 }
    }
}

impl Iterator for Outline {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        let Arc { center, spoke, step, points } = *self.arcs.get(self.arc)?;
        let (sin, cos) = crate::math::sin_cos(step * self.point as f32);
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
