//! Signed distances between convex shapes of any kind, which are all that the mover asks of them.

use boxwood_geom::internal::{ShapeProxy, Toward, max, nearness2, segment2};
use boxwood_geom::{Aabb, Aabb2, Aabb3, Shape2};

use super::vector::dot;
use super::{Corners, Dim, Gap};

/// The half of [`Space`](super::Space) that is about its one type for every convex shape. A gap's distance is below zero
/// if the shapes overlap, and its normal and point hold at any distance. There is none if a shape is not finite.
pub trait SignedDistance<const D: usize> {
    /// Any convex shape.
    type Convex<'a>: Copy;

    /// A point, as a shape.
    fn convex_point<'a>(position: [f32; D]) -> Self::Convex<'a>;

    /// The smallest box around it.
    fn bounds(shape: &Self::Convex<'_>) -> Aabb<D>;

    /// How far it reaches along a unit direction.
    fn support(shape: &Self::Convex<'_>, direction: [f32; D]) -> f32;

    /// The gap from `other` to `shape`.
    fn signed_gap(shape: &Self::Convex<'_>, other: &Self::Convex<'_>) -> Option<Gap<D>>;

    /// The gap from a part of a mesh to `shape`.
    fn signed_gap_to_part(shape: &Self::Convex<'_>, part: &Corners<D>) -> Option<Gap<D>>;
}

fn planar((distance, normal, point): (f32, [f32; 2], [f32; 2])) -> Gap<2> {
    Gap { distance, normal, point }
}

impl SignedDistance<2> for Dim<2> {
    type Convex<'a> = Shape2;

    #[inline]
    fn convex_point<'a>(position: [f32; 2]) -> Self::Convex<'a> {
        segment2([position; 2]).into()
    }

    #[inline]
    fn bounds(shape: &Shape2) -> Aabb2 {
        shape.aabb()
    }

    fn support(shape: &Shape2, direction: [f32; 2]) -> f32 {
        let farthest = |corners: &mut dyn Iterator<Item = [f32; 2]>| {
            corners.fold(f32::NEG_INFINITY, |most, corner| max(dot(corner, direction), most))
        };
        match shape {
            Shape2::Circle(it) => dot(it.center(), direction) + it.radius(),
            Shape2::Capsule(it) => farthest(&mut [it.spine_start(), it.spine_end()].into_iter()) + it.radius(),
            Shape2::Segment(it) => farthest(&mut [it.start(), it.end()].into_iter()),
            Shape2::Triangle(it) => farthest(&mut it.corners().into_iter()),
            Shape2::ConvexPolygon(it) => farthest(&mut it.corners()) + it.radius(),
            _ => f32::INFINITY,
        }
    }

    fn signed_gap(shape: &Shape2, other: &Shape2) -> Option<Gap<2>> {
        nearness2(shape, other).map(planar)
    }

    fn signed_gap_to_part(shape: &Shape2, part: &Corners<2>) -> Option<Gap<2>> {
        nearness2(shape, &segment2(*part)).map(planar)
    }
}

impl SignedDistance<3> for Dim<3> {
    type Convex<'a> = ShapeProxy<'a>;

    #[inline]
    fn convex_point<'a>(position: [f32; 3]) -> Self::Convex<'a> {
        ShapeProxy::point(position)
    }

    #[inline]
    fn bounds(shape: &ShapeProxy<'_>) -> Aabb3 {
        shape.aabb()
    }

    #[inline]
    fn support(shape: &ShapeProxy<'_>, direction: [f32; 3]) -> f32 {
        shape.farthest(direction)
    }

    #[inline]
    fn signed_gap(shape: &ShapeProxy<'_>, other: &ShapeProxy<'_>) -> Option<Gap<3>> {
        shape.nearness(other).map(|it| Gap { distance: it.gap, normal: it.normal, point: it.point })
    }

    #[inline]
    fn signed_gap_to_part(shape: &ShapeProxy<'_>, part: &Corners<3>) -> Option<Gap<3>> {
        let nearness = shape.triangle_nearness(part, f32::INFINITY, Toward::Shape);
        nearness.map(|it| Gap { distance: it.gap, normal: it.normal, point: it.point })
    }
}
