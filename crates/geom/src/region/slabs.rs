//! The slab test, for rays and sweeps alike.
//!
//! On each axis a traveller is between a box's two faces for an interval of `t`, and it touches the box where the
//! intervals meet. A sweep differs from a ray only in that its front reaches the near face and its back leaves the far
//! one. Three things keep a true hit from being lost:
//!
//! - On an axis without motion, a face through the origin gives `0 · ∞`. `min` and `max` ignore that NaN, which is
//!   right: the axis sets no limit.
//! - Exits, and the end of the range, are moved later by [`WIDEN`]. The factor is in the reciprocal, so it acts before
//!   the product is rounded, and holds when that underflows too.
//! - An infinite `t` may be a far hit that overflowed, or a miss on an axis without motion. Such axes are compared
//!   directly.

use super::probe::{Metric, Probe};
use crate::Aabb;
use crate::math::{all_axes, max, min, per_axis};
use crate::simd::{Mask, Pick, WideAabb, f32x8};

/// An entry and an exit each round in the direction, the reciprocal and the subtraction, and the exit once more in this
/// factor: seven errors of 2^-24, which 2^-21 covers.
const WIDEN: f32 = 1.0 + 4.0 * f32::EPSILON;
/// What moves a negative `t` later.
const NARROW: f32 = 1.0 - 4.0 * f32::EPSILON;

/// `1 / direction`, but never zero, whose product with an overflowed distance would be NaN.
#[inline(always)]
pub fn reciprocal<const D: usize>(direction: [f32; D]) -> [f32; D] {
    per_axis(|i| 1.0 / min(f32::MAX, max(f32::MIN, direction[i])))
}

/// A valid ray or sweep, ready to test boxes.
#[derive(Clone, Copy, Debug)]
pub struct Slabs<const D: usize> {
    /// Whether it travels toward lower coordinates, so that it meets upper faces first.
    backward: [bool; D],
    front: [f32; D],
    back: [f32; D],
    inverse: [f32; D],
    wide_inverse: [f32; D],
    t_min: f32,
    t_max: f32,
    wide_t_max: f32,
    /// Whether it moves on every axis and `t` is never negative, so that the short form of the test is enough.
    is_plain: bool,
}

impl<const D: usize> Slabs<D> {
    #[inline(always)]
    pub(super) fn new(start: Aabb<D>, inverse: [f32; D], t_min: f32, t_max: f32) -> Self {
        let backward: [bool; D] = core::array::from_fn(|i| inverse[i].is_sign_negative());
        Self {
            backward,
            front: per_axis(|i| if backward[i] { start.min[i] } else { start.max[i] }),
            back: per_axis(|i| if backward[i] { start.max[i] } else { start.min[i] }),
            inverse,
            wide_inverse: per_axis(|i| inverse[i] * WIDEN),
            t_min,
            t_max,
            wide_t_max: max(t_max * WIDEN, t_max * NARROW).next_up(),
            is_plain: all_axes::<D>(|i| inverse[i].is_finite()) & (t_min >= 0.0),
        }
    }

    /// The start of the range.
    #[inline(always)]
    pub fn t_min(&self) -> f32 {
        self.t_min
    }

    /// The end of the range.
    #[inline(always)]
    pub fn t_max(&self) -> f32 {
        self.t_max
    }

    /// The latest unclamped entry that counts as within `limit`.
    #[inline(always)]
    fn deadline(&self, limit: f32) -> f32 {
        if limit < self.t_max { limit } else { self.wide_t_max }
    }

    /// The signed distances from the front to the near face, and from the back to the far face.
    #[inline(always)]
    fn gaps(&self, aabb: &Aabb<D>, i: usize) -> (f32, f32) {
        let (near, far) = if self.backward[i] { (aabb.max[i], aabb.min[i]) } else { (aabb.min[i], aabb.max[i]) };
        (near - self.front[i], far - self.back[i])
    }

    #[inline(always)]
    pub(super) fn entry(&self, aabb: &Aabb<D>) -> Option<f32> {
        // Adding zero leaves one kind of it, as in a tree's cast.
        self.measure(aabb, self.t_max).map(|t| t + 0.0)
    }

    /// When it leaves a box that it enters at `entry`.
    pub(super) fn exit(&self, aabb: &Aabb<D>, entry: f32) -> f32 {
        max((0..D).fold(self.t_max, |exit, i| min(self.gaps(aabb, i).1 * self.inverse[i], exit)), entry)
    }

    /// The normal of the last near face that it crosses within its range, for a box that it touches.
    pub(super) fn entry_normal(&self, aabb: &Aabb<D>) -> Option<[f32; D]> {
        let (mut latest, mut entered) = (self.t_min, None);
        for i in (0..D).rev().filter(|&i| self.inverse[i].is_finite()) {
            let t = self.gaps(aabb, i).0 * self.inverse[i];
            if t >= latest {
                (latest, entered) = (t, Some(i));
            }
        }
        let axis = entered?;
        let mut normal = [0.0; D];
        normal[axis] = if self.backward[axis] { 1.0 } else { -1.0 };
        Some(normal)
    }
}

impl<const D: usize> Metric<D> for Slabs<D> {
    #[inline(always)]
    fn measure(&self, aabb: &Aabb<D>, limit: f32) -> Option<f32> {
        let (mut entry, mut exit) = (self.t_min, self.deadline(limit));
        for i in 0..D {
            let (near, far) = self.gaps(aabb, i);
            let (t_near, mut t_far) = (near * self.inverse[i], far * self.wide_inverse[i]);
            if !self.is_plain {
                if self.inverse[i].is_infinite() && (t_near > 0.0 || t_far < 0.0) {
                    return None;
                }
                t_far = max(far * (self.inverse[i] * NARROW), t_far);
            }
            (entry, exit) = (max(t_near, entry), min(t_far, exit));
            if entry > exit {
                return None;
            }
        }
        Some(min(entry, self.t_max))
    }

    #[inline(always)]
    fn measure_wide(&self, boxes: &WideAabb<D>, limit: f32) -> (f32x8, f32x8) {
        let near = |i: usize| (boxes.faces(self.backward[i], i) - self.front[i]) * self.inverse[i];
        let far = |i: usize| (boxes.faces(!self.backward[i], i) - self.back[i]) * self.wide_inverse[i];
        let entry = (0..D).fold(f32x8::splat(self.t_min), |entry, i| near(i).pick_max(entry));
        let deadline = f32x8::splat(self.deadline(limit));
        let within = if self.is_plain {
            entry.simd_le((0..D).fold(deadline, |exit, i| far(i).pick_min(exit)))
        } else {
            core::hint::cold_path();
            self.reached_by(entry, deadline, boxes)
        };
        (within, entry.pick_min(f32x8::splat(self.t_max)))
    }
}

impl<const D: usize> Slabs<D> {
    /// The long form of the test: the lanes that are entered no later than they are left, or than `exit`.
    #[inline(always)]
    fn reached_by(&self, entry: f32x8, mut exit: f32x8, boxes: &WideAabb<D>) -> f32x8 {
        let mut beside = f32x8::ZERO;
        for i in 0..D {
            let far = boxes.faces(!self.backward[i], i) - self.back[i];
            let t_far = far * self.wide_inverse[i];
            if self.inverse[i].is_infinite() {
                let start = (f32x8::splat(self.front[i]), f32x8::splat(self.back[i]));
                let (low, high) = if self.backward[i] { start } else { (start.1, start.0) };
                beside |= boxes.min(i).simd_gt(high) | boxes.max(i).simd_lt(low);
            }
            exit = (far * (self.inverse[i] * NARROW)).pick_max(t_far).pick_min(exit);
        }
        entry.simd_le(exit) & !beside
    }
}

impl<const D: usize> Probe<D> for Slabs<D> {
    #[inline(always)]
    fn test(&self, aabb: &Aabb<D>) -> bool {
        self.entry(aabb).is_some()
    }

    #[inline(always)]
    fn test_wide(&self, boxes: &WideAabb<D>) -> Mask {
        Mask::of(self.measure_wide(boxes, self.t_max).0)
    }
}
