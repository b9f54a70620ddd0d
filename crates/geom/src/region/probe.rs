//! Regions, checked and made ready to test many boxes.
//!
//! Every test here is monotone in `f32`: a larger box never loses a match or gains distance. That is why a tree,
//! which tests a node's box before the items in it, finds just what a linear scan finds.

use crate::Aabb;
use crate::region::fault::Fault;
use crate::simd::{Distances, Mask, WideAabb, f32x8};

/// The hidden half of [`Region`](crate::Region), which also seals it.
pub trait ToProbe<const D: usize> {
    /// The prepared form.
    #[doc(hidden)]
    type Probe: Probe<D>;

    /// The prepared form, or `None` if the region is invalid.
    #[doc(hidden)]
    fn to_probe(&self) -> Option<Self::Probe>;

    /// Why the region is invalid.
    #[doc(hidden)]
    fn fault(&self) -> Option<Fault>;
}

impl<const D: usize, R: ToProbe<D>> ToProbe<D> for &R {
    type Probe = R::Probe;

    #[inline(always)]
    fn to_probe(&self) -> Option<R::Probe> {
        R::to_probe(self)
    }

    fn fault(&self) -> Option<Fault> {
        R::fault(self)
    }
}

/// A valid region's test of valid boxes, in two forms that agree bit for bit.
pub trait Probe<const D: usize>: Copy {
    /// Tests one box.
    fn test(&self, aabb: &Aabb<D>) -> bool;

    /// Tests eight.
    fn test_wide(&self, boxes: &WideAabb<D>) -> Mask;

    /// Those of `lanes` that pass, by the form that is faster on this target.
    #[inline(always)]
    fn select(&self, boxes: &WideAabb<D>, lanes: Mask) -> Mask {
        lanes.select(
            #[inline(always)]
            || self.test_wide(boxes),
            |lane| self.test(&boxes.get(lane)),
        )
    }
}

/// How far away valid boxes are, in two forms that agree bit for bit.
pub trait Metric<const D: usize>: Copy {
    /// The distance of one box, if it has one of at most `limit`.
    fn measure(&self, aabb: &Aabb<D>, limit: f32) -> Option<f32>;

    /// The lanes within `limit`, as the result of a comparison, and the distances.
    fn measure_wide(&self, boxes: &WideAabb<D>, limit: f32) -> (f32x8, f32x8);

    /// The distances of those of `lanes` that are within `limit`, by the form that is faster on this target.
    #[inline(always)]
    fn distances(&self, boxes: &WideAabb<D>, lanes: Mask, limit: f32) -> Distances {
        Distances::of(
            lanes,
            #[inline(always)]
            || self.measure_wide(boxes, limit),
            |lane| self.measure(&boxes.get(lane), limit),
        )
    }
}

/// A point measures squared distances.
impl<const D: usize> Metric<D> for [f32; D] {
    #[inline(always)]
    fn measure(&self, aabb: &Aabb<D>, limit: f32) -> Option<f32> {
        Some(aabb.distance_sq_to_point(*self)).filter(|&distance_sq| distance_sq <= limit)
    }

    #[inline(always)]
    fn measure_wide(&self, boxes: &WideAabb<D>, limit: f32) -> (f32x8, f32x8) {
        let distance_sq = boxes.distance_sq(self);
        (distance_sq.simd_le(f32x8::splat(limit)), distance_sq)
    }
}
