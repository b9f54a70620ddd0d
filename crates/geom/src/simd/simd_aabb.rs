//! One box in two vectors.

use super::{HAS_SIMD, Pick, f32x4};
use crate::Aabb;
use crate::float::per_axis;

/// A box with a corner in each vector, for code that joins and measures many. Lanes past the dimension are zero.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SimdAabb {
    /// The least corner.
    pub min: f32x4,
    /// The greatest corner.
    pub max: f32x4,
}

#[inline(always)]
fn pack<const D: usize>(point: [f32; D]) -> f32x4 {
    f32x4::from_array([point[0], point[1], if D == 3 { point[D - 1] } else { 0.0 }, 0.0])
}

impl<const D: usize> From<Aabb<D>> for SimdAabb {
    #[inline(always)]
    fn from(aabb: Aabb<D>) -> Self {
        Self { min: pack(aabb.min), max: pack(aabb.max) }
    }
}

impl SimdAabb {
    /// The identity of [`union`](Self::union).
    pub const EMPTY: Self =
        Self { min: f32x4::from_array([f32::INFINITY; 4]), max: f32x4::from_array([f32::NEG_INFINITY; 4]) };

    /// The box that holds one point.
    #[inline(always)]
    pub fn point(point: f32x4) -> Self {
        Self { min: point, max: point }
    }

    /// The plain box.
    #[inline(always)]
    pub fn unpack<const D: usize>(self) -> Aabb<D> {
        Aabb { min: per_axis(|i| self.min.as_array()[i]), max: per_axis(|i| self.max.as_array()[i]) }
    }

    /// Whether the box is valid and finite, as a tree needs it.
    #[inline(always)]
    pub fn is_storable(self) -> bool {
        if !HAS_SIMD {
            let [low, high] = [self.min.to_array(), self.max.to_array()];
            return every_lane(
                #[inline(always)]
                |i| f32::MIN <= low[i] && low[i] <= high[i] && high[i] <= f32::MAX,
            );
        }
        let above = f32x4::splat(f32::MIN).simd_le(self.min);
        let below = self.max.simd_le(f32x4::splat(f32::MAX));
        (above & self.min.simd_le(self.max) & below).all()
    }

    /// The smallest box around both.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.pick_min(other.min), max: self.max.pick_max(other.max) }
    }

    /// What both boxes share, which is inverted if they are apart.
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.pick_max(other.min), max: self.max.pick_min(other.max) }
    }

    /// The box grown by `margin` on every side.
    #[inline(always)]
    pub fn expanded(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether two valid boxes share a point.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        both_at_most([self.min, other.max], [other.min, self.max])
    }

    /// Whether all of the valid box `other` is in this one.
    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        both_at_most([self.min, other.min], [other.max, self.max])
    }

    /// Whether the boxes are the same.
    #[inline(always)]
    pub fn equals(self, other: Self) -> bool {
        if !HAS_SIMD {
            let [a, b, c, d] = [self.min.to_array(), other.min.to_array(), self.max.to_array(), other.max.to_array()];
            return every_lane(
                #[inline(always)]
                |i| a[i] == b[i] && c[i] == d[i],
            );
        }
        (self.min.simd_eq(other.min) & self.max.simd_eq(other.max)).all()
    }

    /// Half of the centre. Halved, two centres of finite boxes can be subtracted without overflow.
    #[inline(always)]
    pub fn half_center(self) -> f32x4 {
        self.min * 0.25 + self.max * 0.25
    }

    /// The lengths of the sides.
    #[inline(always)]
    pub fn sides(self) -> [f32; 4] {
        (self.max - self.min).to_array()
    }
}

/// Whether `a <= b` and `c <= d` in every lane.
#[inline(always)]
fn both_at_most([a, b]: [f32x4; 2], [c, d]: [f32x4; 2]) -> bool {
    if HAS_SIMD {
        return (a.simd_le(b) & c.simd_le(d)).all();
    }
    every_lane(
        #[inline(always)]
        |i| a.as_array()[i] <= b.as_array()[i] && c.as_array()[i] <= d.as_array()[i],
    )
}

/// Written out, so that a build for size drops the lanes that it knows to be zero.
#[inline(always)]
fn every_lane(holds: impl Fn(usize) -> bool) -> bool {
    holds(0) && holds(1) && holds(2) && holds(3)
}
