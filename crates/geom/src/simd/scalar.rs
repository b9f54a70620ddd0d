//! What [`Boxes`] does without SIMD: the same results, from tests that leave early and exist once in flash.
//!
//! Macros write the loops over lanes out, since a build for size would keep them, at twice the instructions.

use core::hint::black_box;

use super::{Boxes, LANES, Mask, f32x8};
use crate::Aabb;
use crate::float::{max, min, per_axis};

impl<const D: usize> Boxes<D> {
    /// [`union`](Self::union). It picks in the order of [`reduce`](super::reduce), which decides the sign of a zero.
    #[inline(never)]
    pub(super) fn union_by_lane(&self) -> Aabb<D> {
        #[inline(always)]
        fn fold(lanes: f32x8, pick: impl Fn(f32, f32) -> f32) -> f32 {
            let [a, b, c, d, e, f, g, h] = lanes.to_array();
            pick(pick(pick(a, e), pick(c, g)), pick(pick(b, f), pick(d, h)))
        }
        Aabb { min: per_axis(|i| fold(self.min(i), min)), max: per_axis(|i| fold(self.max(i), max)) }
    }

    /// [`overlapping`](Self::overlapping). An unused lane costs one comparison, which is no more than skipping it would.
    #[inline(never)]
    pub fn overlapping_by_lane(&self, aabb: &Aabb<D>) -> Mask {
        let (aabb, mut kept) = (*aabb, 0);
        macro_rules! test {
            ($($lane:literal)*) => {$(
                if self.meets($lane, &aabb) {
                    kept |= 1 << $lane;
                }
            )*};
        }
        test!(0 1 2 3 4 5 6 7);
        Mask(kept)
    }

    /// For each lane, a byte with those of `lanes` above it that it overlaps.
    #[inline(never)]
    pub fn overlaps_by_lane(&self, lanes: Mask) -> u64 {
        let (boxes, mut matrix) = (*self, 0);
        macro_rules! test {
            ($($high:literal: $($low:literal)*;)*) => {$(
                if branch(lanes.has($high)) {
                    let aabb = boxes.get($high);
                    $(if boxes.meets($low, &aabb) {
                        matrix |= 1 << ($low * LANES + $high);
                    })*
                }
            )*};
        }
        test!(1: 0; 2: 0 1; 3: 0 1 2; 4: 0 1 2 3; 5: 0 1 2 3 4; 6: 0 1 2 3 4 5; 7: 0 1 2 3 4 5 6;);
        matrix
    }

    /// Whether a lane shares a point with `aabb`. It stops at the first face that misses.
    #[inline(always)]
    fn meets(&self, lane: usize, aabb: &Aabb<D>) -> bool {
        self.meets_on(0, lane, aabb) && self.meets_on(1, lane, aabb) && (D == 2 || self.meets_on(D - 1, lane, aabb))
    }

    #[inline(always)]
    fn meets_on(&self, axis: usize, lane: usize, aabb: &Aabb<D>) -> bool {
        branch(self.face(false, axis, lane) <= aabb.max[axis]) && branch(aabb.min[axis] <= self.face(true, axis, lane))
    }
}

/// Keeps the compiler from trading a branch on `condition` for all the comparisons that it would skip.
#[inline(always)]
fn branch(condition: bool) -> bool {
    condition && {
        black_box(());
        true
    }
}
