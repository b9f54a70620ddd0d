//! What a convex shape must tell the queries.

use core::iter::successors;

use crate::math::{Vec2, Vec2x4, max, min};
use crate::simd::f32x4;

/// What rounding can do to a distance, as a share of the sizes that went into it: eight roundings' worth.
pub const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A length that counts as none, since its square is close to underflow. Pairs are scaled to be far larger.
pub const NEGLIGIBLE: f32 = 1.0 / (1u64 << 56) as f32;

/// A convex shape as it is stored, in world coordinates.
pub trait ConvexShape: Copy {
    /// Whether its corners are offsets from a centre, and so only exact when measured from near it.
    const CENTERED: bool = false;

    /// No coordinate of the shape is more than a few times this. It may overflow, and is not finite if the shape is not.
    fn reach(&self) -> f32;

    fn is_finite(&self) -> bool;

    /// The least and greatest of the positions that it stores.
    fn anchors(&self) -> [Vec2; 2];

    /// The shape with every coordinate multiplied by a power of two.
    fn scaled(&self, scale: f32) -> Self;

    /// The shape, measured from `origin`.
    fn proxy(&self, origin: Vec2) -> impl Proxy;
}

/// Corners in counter-clockwise order, and a radius. Edge `i` runs from corner `i` to the next. All but
/// [`radius`](Self::radius) is about the *core*: the shape before it is grown.
///
/// There are at least two corners: a segment has an edge on either side, and a point is a segment of no length.
pub trait Proxy {
    fn radius(&self) -> f32;

    /// The width plus the height, or near that. Zero for a point.
    fn size(&self) -> f32;

    /// The index of the first corner, and the number of corners.
    fn first_and_count(&self) -> (usize, usize);

    fn next(&self, index: usize) -> usize;

    fn previous(&self, index: usize) -> usize;

    fn corner(&self, index: usize) -> Vec2;

    /// The unit vector out of an edge.
    fn normal(&self, index: usize) -> Vec2;

    /// The edge whose normal is nearest to a unit vector.
    fn edge_toward(&self, direction: Vec2) -> usize;

    /// The interval that it covers along `axis`: the least and the greatest product of that and an offset from `from`.
    #[inline(always)]
    fn project(&self, from: Vec2, axis: Vec2) -> [f32; 2] {
        let heights = indices(self).map(|index| axis.dot(self.corner(index) - from));
        heights.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], height| [min(low, height), max(high, height)])
    }

    fn translated(&self, offset: Vec2) -> Self
    where
        Self: Sized;

    /// The edge that `other` is farthest in front of: one half of the separating axis test.
    fn max_separation(&self, other: &impl Proxy) -> EdgeSeparation
    where
        Self: Sized;

    /// Maps each corner, copied to every lane and perhaps more than once, and joins the results.
    #[inline(always)]
    fn reduce_corners(&self, map: impl Fn(Vec2x4) -> f32x4, join: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4
    where
        Self: Sized,
    {
        indices(self).map(|index| map(Vec2x4::splat(self.corner(index)))).reduce(join).unwrap_or_default()
    }

    /// The centre, the offset to an end and the normal of edge 0, if it is a capsule.
    #[inline(always)]
    fn as_capsule(&self) -> Option<[Vec2; 3]> {
        None
    }
}

/// An edge of one core, and how far in front of it all of another is.
#[derive(Clone, Copy, Debug)]
pub struct EdgeSeparation {
    pub edge: usize,
    pub separation: f32,
}

/// The index of each corner, which is also that of the edge that starts there.
#[inline(always)]
pub fn indices(proxy: &(impl Proxy + ?Sized)) -> impl Iterator<Item = usize> {
    let (first, count) = proxy.first_and_count();
    successors(Some(first), |&index| Some(proxy.next(index))).take(count)
}

/// How uncertain a distance between two shapes that are close together is.
#[inline(always)]
pub fn tolerance(a: &(impl Proxy + ?Sized), b: &(impl Proxy + ?Sized)) -> f32 {
    ROUNDING * ((a.size() + a.radius()) + (b.size() + b.radius())) + NEGLIGIBLE
}
