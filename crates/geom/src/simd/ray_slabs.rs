//! The slab test at its shortest, for the rays of a mesh.

use super::{HAS_SIMD, Mask, Pick, RoughDistances, WideAabb, f32x8};
use crate::float::{max, min, per_axis};
use crate::{Aabb, Ray};

/// What covers the rounding in an entry and an exit, as a share of the exit.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A finite ray, which measures the `t` at which it enters boxes.
///
/// It saves the instructions that a tree's own slab test spends on three things that a mesh can do without. Limits must be
/// finite, so that an infinite `t` is always a miss. Unused lanes must hold [`Aabb::EMPTY`], which it misses without a
/// mask. And the end of the ray's range is left to the limit.
///
/// On an axis without motion, a face through the origin gives NaN, which `min` and `max` ignore.
#[derive(Clone, Copy, Debug)]
pub struct RaySlabs<'a, const D: usize> {
    ray: &'a Ray<D>,
    origin: [f32; D],
    inverse: [f32; D],
    /// The reciprocal that makes a positive exit later by [`ROUNDING`].
    late_inverse: [f32; D],
    t_min: f32,
}

impl<'a, const D: usize> RaySlabs<'a, D> {
    /// The ray must be valid and finite.
    #[inline(always)]
    pub fn new(ray: &'a Ray<D>) -> Self {
        let inverse = ray.inv_direction();
        let late_inverse = per_axis(|i| inverse[i] * (1.0 + ROUNDING));
        Self { ray, origin: ray.origin(), inverse, late_inverse, t_min: ray.t_min() }
    }

    /// Where the ray enters a box, if it does by `limit`.
    #[inline(always)]
    pub fn entry(&self, aabb: &Aabb<D>, limit: f32) -> Option<f32> {
        let (mut entry, mut exit) = (self.t_min, limit);
        for i in 0..D {
            let (low, high) = (aabb.min[i] - self.origin[i], aabb.max[i] - self.origin[i]);
            let (near, far) = if self.inverse[i].is_sign_negative() { (high, low) } else { (low, high) };
            let mut t_far = far * self.late_inverse[i];
            if self.t_min < 0.0 {
                t_far = max(far * self.inverse[i] * (1.0 - ROUNDING), t_far);
            }
            (entry, exit) = (max(near * self.inverse[i], entry), min(t_far, exit));
            if entry > exit {
                return None;
            }
        }
        Some(entry)
    }

    /// The [`entry`](Self::entry) of each of the `used` lanes.
    #[inline(always)]
    pub fn entries(&self, boxes: &WideAabb<D>, used: Mask, limit: f32) -> RoughDistances {
        if !HAS_SIMD {
            return self.entries_by_lane(boxes, used, limit);
        }
        if self.t_min < 0.0 {
            return entries_from_behind(self.ray, boxes, limit);
        }
        let (entry, within) = self.test(boxes, limit);
        RoughDistances::new(entry, within)
    }

    /// Those of the `used` lanes that have an [`entry`](Self::entry).
    #[inline(always)]
    pub fn entered(&self, boxes: &WideAabb<D>, used: Mask, limit: f32) -> Mask {
        if !HAS_SIMD || self.t_min < 0.0 {
            return self.entries(boxes, used, limit).within(limit);
        }
        Mask::of(self.test(boxes, limit).1)
    }

    /// The entries, and whether each counts, for a range that does not reach behind the origin.
    #[inline(always)]
    fn test(&self, boxes: &WideAabb<D>, limit: f32) -> (f32x8, f32x8) {
        let (mut entry, mut exit) = (f32x8::splat(self.t_min), f32x8::splat(limit));
        for i in 0..D {
            let backward = self.inverse[i].is_sign_negative();
            entry = ((boxes.faces(backward, i) - self.origin[i]) * self.inverse[i]).pick_max(entry);
            exit = ((boxes.faces(!backward, i) - self.origin[i]) * self.late_inverse[i]).pick_min(exit);
        }
        (entry, entry.simd_le(exit))
    }

    #[inline(never)]
    fn entries_by_lane(&self, boxes: &WideAabb<D>, lanes: Mask, limit: f32) -> RoughDistances {
        let mut distances = RoughDistances::NONE;
        for lane in lanes {
            if let Some(entry) = self.entry(&boxes.get(lane), limit) {
                distances.set(lane, entry);
            }
        }
        distances
    }
}

/// It takes the ray, so that the prepared form need not be kept in memory.
#[cold]
#[inline(never)]
fn entries_from_behind<const D: usize>(ray: &Ray<D>, boxes: &WideAabb<D>, limit: f32) -> RoughDistances {
    RaySlabs::new(ray).entries_by_lane(boxes, Mask::ALL, limit)
}
