//! Which routines serve which cores.

use super::manifold::{self, Points};
use super::pair::{Pair, Routine, Touch};
use super::{Convex3, CoreKind, ball, capsule, hull_sat, sat};
use crate::math::Vec3;
use crate::simd::worth_copying;

/// What the kernel calls for a pair of shapes. A constant of this type links only the code for its own pair.
#[derive(Clone, Copy, Debug)]
pub struct Routines {
    distance: Routine,
    /// Adds the points of a contact of the given depth.
    points: fn(&Pair<'_>, &Touch, f32, &mut Points),
}

impl Routines {
    /// For any two cores.
    pub const ANY: Self = Self::chosen_later::<true>();

    /// For two kinds of core, in either order. `None` is one that is not known until the query.
    pub const fn of(a: Option<CoreKind>, b: Option<CoreKind>) -> Self {
        match (a, b) {
            (Some(a), Some(b)) => Self::of_kinds::<true>(a, b),
            (Some(CoreKind::Point), None) | (None, Some(CoreKind::Point)) => {
                Self { distance: |pair, within| ball::routine(pair.b.kind)(pair, within), points: manifold::one_point }
            }
            _ => Self::ANY,
        }
    }

    /// Whether a query on two types of shape is so short that calling it would cost as much again.
    pub const fn are_brief<A: Convex3, B: Convex3>() -> bool {
        use CoreKind::{Point, Segment};
        let is_round = matches!(
            (A::KIND, B::KIND),
            (Some(Point), Some(_)) | (Some(_), Some(Point)) | (Some(Segment), Some(Segment))
        );
        is_round && !A::MAY_BE_HULL && !B::MAY_BE_HULL && worth_copying()
    }

    /// For two types of shape.
    #[inline(always)]
    pub fn between<A: Convex3, B: Convex3>() -> &'static Self {
        &const {
            let has_hull = A::MAY_BE_HULL || B::MAY_BE_HULL;
            let is_known = A::KIND.is_some() && B::KIND.is_some();
            if has_hull || is_known { Self::of(A::KIND, B::KIND) } else { Self::chosen_later::<false>() }
        }
    }

    const fn chosen_later<const HULLS: bool>() -> Self {
        Self {
            distance: |pair, within| (Self::of_kinds::<HULLS>(pair.a.kind, pair.b.kind).distance)(pair, within),
            points: |pair, touch, depth, points| {
                (Self::of_kinds::<HULLS>(pair.a.kind, pair.b.kind).points)(pair, touch, depth, points)
            },
        }
    }

    #[inline(always)]
    const fn of_kinds<const HULLS: bool>(a: CoreKind, b: CoreKind) -> Self {
        use CoreKind::{Cuboid, Hull, Point, Segment, Triangle};
        let distance = match (a, b) {
            (Point, other) | (other, Point) => {
                return Self { distance: ball::routine(other), points: manifold::one_point };
            }
            (Segment, Segment) => return Self { distance: capsule::to_segment, points: manifold::along_segments },
            (Hull, _) | (_, Hull) if HULLS => hull_sat::distance,
            (Segment, Triangle) | (Triangle, Segment) => {
                return Self { distance: capsule::to_triangle, points: manifold::along_spine };
            }
            (Segment, Cuboid) | (Cuboid, Segment) => {
                return Self { distance: capsule::to_cuboid, points: manifold::along_spine };
            }
            _ => sat::distance,
        };
        Self { distance, points: manifold::between_faces }
    }

    /// How the cores lie, exactly if the shapes are within `within`. Both orders of a pair run the same arithmetic.
    #[inline(always)]
    pub(super) fn touch(&self, pair: &Pair<'_>, within: f32) -> Touch {
        let within = within + (pair.radius() + 2.0 * pair.tolerance);
        if !pair.a.follows(pair.b) {
            return (self.distance)(pair, within);
        }
        let Touch { gap, normal, point, across } = (self.distance)(&pair.swapped(), within);
        let is_ball = pair.b.kind == CoreKind::Point;
        let point = point.map(|on_a| if is_ball { Vec3::ZERO } else { (on_a + pair.offset) + across });
        Touch { gap, normal: -normal, point, across: -across }
    }

    #[inline(always)]
    pub(super) fn points(&self, pair: &Pair<'_>, touch: &Touch, depth: f32, points: &mut Points) {
        (self.points)(pair, touch, depth, points);
    }

    /// The point of `b`'s surface that is closest to `a`, or deepest in it. Of a flat contact, a point amid the others.
    #[inline(always)]
    pub(super) fn point(&self, pair: &Pair<'_>, touch: &Touch) -> Vec3 {
        let Some(on_core) = touch.point else { return self.middle(pair, touch) };
        // A great radius would magnify the angle by which the normal strays from the way to a small shape.
        let is_far = touch.gap > 0.5 * pair.b.radius && pair.b.radius > pair.a.size;
        let outward = if is_far { touch.across.direction().unwrap_or(touch.normal) } else { touch.normal };
        on_core + outward * pair.b.radius
    }

    #[inline(never)]
    fn middle(&self, pair: &Pair<'_>, touch: &Touch) -> Vec3 {
        let mut points = Points::new();
        self.points(pair, touch, max_rise(pair), &mut points);
        points.iter().fold(Vec3::ZERO, |sum, point| sum + point.position) / points.len().max(1) as f32
    }
}

/// The rise up to which points are equally close.
fn max_rise(pair: &Pair<'_>) -> f32 {
    pair.tolerance + f32::MIN_POSITIVE
}
