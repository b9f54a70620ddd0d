//! One routine for every pair of shapes.
//!
//! A convex shape is a [`Core`] (a point, a segment or a polygon) grown by a radius. The signed distance between two
//! shapes is that between their cores less both radii, and `touch` finds it. Everything else is built on that: a point
//! is a core too, `travel` steps a shape along by its distance, and `concave` takes an outline edge by edge.

mod border;
mod concave;
mod facing;
mod frame;
mod lanes;
mod query;
mod ring;
mod ring_core;
mod spine;
mod touch;
mod travel;

pub use border::Border;
pub use query::{Meet, Nearness, Overlap, Query, Travel, cast_ray};
pub use ring::Ring;
pub use spine::Stadium;

use super::plane::Vec2;
use crate::math::{max, min};
use crate::simd::f32x4;
use lanes::Vec2x4;

/// What rounding can do to a distance, as a share of the sizes that went into it: eight roundings' worth.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A length that counts as none, since its square is close to underflow. Pairs are scaled to be far larger.
const NEGLIGIBLE: f32 = 1.0 / (1u64 << 56) as f32;

/// A shape as it is stored.
pub trait Solid: Copy {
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
    fn core(&self, origin: Vec2) -> impl Core;
}

/// Corners in counter-clockwise order, and a radius. Face `i` runs from corner `i` to the next.
///
/// There are at least two corners: a segment has a face on either side, and a point is a segment of no length.
pub trait Core: Copy {
    fn radius(&self) -> f32;

    /// Its width plus its height, or near that. Zero for a point.
    fn size(&self) -> f32;

    fn indices(&self) -> impl Iterator<Item = usize>;

    fn next(&self, index: usize) -> usize;

    fn corner(&self, index: usize) -> Vec2;

    /// The unit vector out of a face.
    fn normal(&self, index: usize) -> Vec2;

    fn shifted(&self, offset: Vec2) -> Self;

    /// Itself, if it is a spine.
    #[inline(always)]
    fn as_spine(&self) -> Option<&spine::Spine> {
        None
    }

    /// The face that `other` is farthest in front of.
    fn best_face(&self, other: &impl Core) -> Face;

    /// The face whose normal is nearest to a unit vector.
    fn face_toward(&self, direction: Vec2) -> usize;

    /// Maps each corner, copied to every lane and perhaps more than once, and joins the results.
    #[inline(always)]
    fn reduce_corners(&self, map: impl Fn(Vec2x4) -> f32x4, join: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
        self.indices().map(|index| map(Vec2x4::splat(self.corner(index)))).reduce(join).unwrap_or_default()
    }

    /// The least and the greatest product of `direction` and a corner's offset from `from`.
    #[inline(always)]
    fn span(&self, from: Vec2, direction: Vec2) -> [f32; 2] {
        let heights = self.indices().map(|index| direction.dot(self.corner(index) - from));
        heights.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], height| [min(low, height), max(high, height)])
    }
}

/// A face of one core, and how far in front of it all of another is.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub index: usize,
    pub gap: f32,
}

/// How far `a` is beyond `b` along `direction`, times the length of that. It is at most their signed distance.
#[inline(always)]
fn gap_along(a: &impl Core, b: &impl Core, from: Vec2, direction: Vec2) -> f32 {
    a.span(from, direction)[0] - b.span(from, direction)[1]
}

/// How uncertain a distance between two cores that are close together is.
#[inline(always)]
fn tolerance(a: &impl Core, b: &impl Core) -> f32 {
    ROUNDING * ((a.size() + a.radius()) + (b.size() + b.radius())) + NEGLIGIBLE
}
