//! What [`WideAabb`] does without SIMD: the same results, from tests that leave early and exist once in flash.
//!
//! Macros write the loops over lanes out, since a build for size would keep them, at twice the instructions.

use core::hint::black_box;

use super::{LANES, Mask, SimdAabb, WideAabb, f32x8};
use crate::Aabb;
use crate::float::{max, min, per_axis};

impl<const D: usize> WideAabb<D> {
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

    /// Those of `lanes` that share a point with `aabb`.
    #[inline(never)]
    pub(super) fn overlapping_by_lane(&self, lanes: Mask, aabb: &Aabb<D>) -> Mask {
        let Aabb { min, max } = aabb;
        self.meeting(lanes, &[[min[0], min[1], min[D - 1]], [max[0], max[1], max[D - 1]]])
    }

    /// [`squared_spans`](Self::squared_spans).
    #[inline(never)]
    pub(super) fn squared_spans_by_lane(&self, bounds: SimdAabb, limit: f32) -> f32x8 {
        f32x8::from_array(core::array::from_fn(|lane| {
            let sides = SimdAabb::from(self.get(lane)).union(bounds).sides();
            let span = min((1..D).fold(sides[0], |sum, axis| sum + sides[axis]), limit);
            span * span
        }))
    }

    /// [`overlapping_lane_of`](Self::overlapping_lane_of).
    #[inline(never)]
    pub(super) fn overlapping_lane_by_lane(&self, lanes: Mask, other: &Self, lane: usize) -> Mask {
        self.meeting(lanes, &other.corners(lane))
    }

    /// [`overlaps_across`](Self::overlaps_across).
    #[inline(never)]
    pub(super) fn overlaps_across_by_lane(&self, lanes: Mask, other: &Self, other_lanes: Mask) -> u64 {
        let mut rows = [0; LANES];
        for lane in lanes {
            let corners = self.corners(lane);
            rows[lane] = other_lanes.retain(|theirs| other.meets(theirs, &corners)).0;
        }
        u64::from_le_bytes(rows)
    }

    /// [`overlaps_among`](Self::overlaps_among).
    #[inline(never)]
    pub(super) fn overlaps_among_by_lane(&self, lanes: Mask) -> u64 {
        let mut matrix = 0;
        macro_rules! test {
            ($($high:literal: $($low:literal)*;)*) => {$(
                if branch(lanes.has($high)) {
                    let corners = self.corners($high);
                    $(if self.meets($low, &corners) {
                        matrix |= 1 << ($low * LANES + $high);
                    })*
                }
            )*};
        }
        test!(1: 0; 2: 0 1; 3: 0 1 2; 4: 0 1 2 3; 5: 0 1 2 3 4; 6: 0 1 2 3 4 5; 7: 0 1 2 3 4 5 6;);
        matrix & (lanes.as_column() * u64::from(Mask::ALL.0))
    }

    /// Those of `lanes` that meet a box. Nodes fill from the lowest lane and are mostly half full or more, so it only
    /// pays to look for the end in the upper half.
    #[inline(always)]
    fn meeting(&self, lanes: Mask, corners: &Corners) -> Mask {
        let mut kept = 0;
        macro_rules! test {
            ($($lane:literal)*) => {$(
                if $lane >= LANES / 2 && lanes.0 >> $lane == 0 {
                    return Mask(kept) & lanes;
                }
                if self.meets($lane, corners) {
                    kept |= 1 << $lane;
                }
            )*};
        }
        test!(0 1 2 3 4 5 6 7);
        Mask(kept) & lanes
    }

    /// Whether a lane shares a point with a box. It stops at the first face that misses.
    #[inline(always)]
    fn meets(&self, lane: usize, corners: &Corners) -> bool {
        self.meets_on(0, lane, corners)
            && self.meets_on(1, lane, corners)
            && (D == 2 || self.meets_on(2, lane, corners))
    }

    #[inline(always)]
    fn meets_on(&self, axis: usize, lane: usize, [low, high]: &Corners) -> bool {
        branch(self.face(false, axis, lane) <= high[axis]) && branch(low[axis] <= self.face(true, axis, lane))
    }

    #[inline(always)]
    fn corners(&self, lane: usize) -> Corners {
        let corner = |upper| [self.face(upper, 0, lane), self.face(upper, 1, lane), self.face(upper, D - 1, lane)];
        [corner(false), corner(true)]
    }
}

/// A box, built without a loop so that it stays in registers. In 2D the last axis is not read.
type Corners = [[f32; 3]; 2];

/// Keeps the compiler from trading a branch on `condition` for all the comparisons that it would skip.
#[inline(always)]
fn branch(condition: bool) -> bool {
    condition && {
        black_box(());
        true
    }
}
