//! Eight boxes, stored per axis.

use super::{HAS_SIMD, LANES, Mask, Pick, SimdAabb, f32x4, f32x8, only_lane};
use crate::Aabb;
use crate::float::per_axis;

/// Eight boxes, with one vector for each of their faces.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WideAabb<const D: usize> {
    /// The least corners, then the greatest: an array, so that a ray can choose its near side by index.
    /// Each vector is kept as two halves, which asks no more alignment of baked bytes than an allocator gives.
    sides: [[[f32x4; 2]; D]; 2],
}

impl<const D: usize> WideAabb<D> {
    /// [`Aabb::EMPTY`] in every lane.
    pub const EMPTY: Self = Self {
        sides: [[[f32x4::from_array([f32::INFINITY; 4]); 2]; D], [[f32x4::from_array([f32::NEG_INFINITY; 4]); 2]; D]],
    };

    /// The boxes whose upper or lower faces on each axis are given by `faces`, for the low lanes and the high.
    #[inline(always)]
    pub fn from_halves(faces: impl Fn(bool, usize) -> [f32x4; 2]) -> Self {
        let mut boxes = Self::EMPTY;
        for axis in 0..D {
            (boxes.sides[0][axis], boxes.sides[1][axis]) = (faces(false, axis), faces(true, axis));
        }
        boxes
    }

    /// Makes it [`EMPTY`](Self::EMPTY), which without SIMD then needs no copy in flash.
    #[inline(always)]
    pub fn clear(&mut self) {
        if HAS_SIMD { *self = Self::EMPTY } else { (0..LANES).for_each(|lane| self.set(lane, Aabb::EMPTY)) }
    }

    /// The upper or the lower faces on an axis.
    #[inline(always)]
    pub fn faces(&self, upper: bool, axis: usize) -> f32x8 {
        bytemuck::cast(self.sides[usize::from(upper)][axis])
    }

    /// The lower faces on an axis.
    #[inline(always)]
    pub fn min(&self, axis: usize) -> f32x8 {
        self.faces(false, axis)
    }

    /// The upper faces on an axis.
    #[inline(always)]
    pub fn max(&self, axis: usize) -> f32x8 {
        self.faces(true, axis)
    }

    /// One lane of [`faces`](Self::faces).
    #[inline(always)]
    pub(super) fn face(&self, upper: bool, axis: usize, lane: usize) -> f32 {
        bytemuck::cast_ref::<_, [f32; LANES]>(&self.sides[usize::from(upper)][axis])[lane % LANES]
    }

    /// The box in a lane.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Aabb<D> {
        Aabb { min: per_axis(|i| self.face(false, i, lane)), max: per_axis(|i| self.face(true, i, lane)) }
    }

    /// Overwrites a lane.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, aabb: Aabb<D>) {
        for axis in 0..D {
            bytemuck::cast_mut::<_, [f32; LANES]>(&mut self.sides[0][axis])[lane % LANES] = aabb.min[axis];
            bytemuck::cast_mut::<_, [f32; LANES]>(&mut self.sides[1][axis])[lane % LANES] = aabb.max[axis];
        }
    }

    /// Overwrites a lane, and returns the union of all.
    ///
    /// It blends in registers, because loading a vector stalls just after a store to one of its lanes.
    #[inline(always)]
    pub fn set_and_unite(&mut self, lane: usize, bounds: SimdAabb) -> SimdAabb {
        if HAS_SIMD {
            let only_lane = only_lane(lane);
            for (side, corner) in self.sides.iter_mut().zip([bounds.min, bounds.max]) {
                for (faces, face) in side.iter_mut().zip(corner.to_array()) {
                    // With AVX a `select` would become a masked store, which AMD's processors are slow at.
                    let others = bytemuck::cast::<_, f32x8>(*faces) & !only_lane;
                    *faces = bytemuck::cast((f32x8::splat(face) & only_lane) | others);
                }
            }
        } else {
            self.set(lane, bounds.unpack());
        }
        self.union()
    }

    /// The union of all lanes.
    #[inline(always)]
    pub fn union(&self) -> SimdAabb {
        if !HAS_SIMD {
            return self.union_by_lane().into();
        }
        SimdAabb { min: self.corner(0, f32x4::pick_min), max: self.corner(1, f32x4::pick_max) }
    }

    /// [Reduces](super::reduce) the faces of one side, all axes at once by transposing them on the way.
    #[inline(always)]
    fn corner(&self, side: usize, pick: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
        let four = |axis: usize| pick(self.sides[side][axis][0], self.sides[side][axis][1]);
        let two = |a: f32x4, b: f32x4| pick(a.interleave_low(b), a.interleave_high(b)).to_array();
        let xy = two(four(0), four(1));
        let z = if D == 3 { two(four(D - 1), f32x4::ZERO) } else { [0.0; 4] };
        pick(f32x4::from_array([xy[0], xy[1], z[0], z[1]]), f32x4::from_array([xy[2], xy[3], z[2], z[3]]))
    }

    /// The lanes that share a point with `aabb`.
    #[inline(always)]
    pub fn overlapping(&self, aabb: &Aabb<D>) -> Mask {
        let on = |i| self.min(i).simd_le(f32x8::splat(aabb.max[i])) & f32x8::splat(aabb.min[i]).simd_le(self.max(i));
        Mask::of((1..D).fold(on(0), |all, i| all & on(i)))
    }

    /// Those of `lanes` that share a point with `aabb`.
    #[inline(always)]
    pub fn overlapping_among(&self, lanes: Mask, aabb: &Aabb<D>) -> Mask {
        if HAS_SIMD { self.overlapping(aabb) & lanes } else { self.overlapping_by_lane(lanes, aabb) }
    }

    /// Those of `lanes` that overlap one lane of `other`.
    #[inline(always)]
    pub fn overlapping_lane_of(&self, lanes: Mask, other: &Self, lane: usize) -> Mask {
        if HAS_SIMD {
            self.overlapping(&other.get(lane)) & lanes
        } else {
            self.overlapping_lane_by_lane(lanes, other, lane)
        }
    }

    /// A bit matrix with a [row](Mask::as_row) for each of `lanes`: those of `other_lanes` that it overlaps.
    #[inline(always)]
    pub fn overlaps_across(&self, lanes: Mask, other: &Self, other_lanes: Mask) -> u64 {
        if !HAS_SIMD {
            return self.overlaps_across_by_lane(lanes, other, other_lanes);
        }
        lanes.fold(0, |matrix, lane| matrix | other.overlapping_lane_of(other_lanes, self, lane).as_row(lane))
    }

    /// A bit matrix with a [row](Mask::as_row) for each of `lanes`: the later ones that it overlaps.
    #[inline(always)]
    pub fn overlaps_among(&self, lanes: Mask) -> u64 {
        if !HAS_SIMD {
            return self.overlaps_among_by_lane(lanes);
        }
        // Testing unused lanes too costs less than guessing wrong where they start.
        macro_rules! rows {
            ($($lane:literal)*) => { 0 $(| self.overlapping_later::<$lane>().as_row($lane))* };
        }
        rows!(0 1 2 3 4 5 6) & (lanes.as_column() * u64::from(lanes.0))
    }

    /// The later lanes that share a point with one.
    #[inline(always)]
    fn overlapping_later<const LANE: usize>(&self) -> Mask {
        let aabb = self.get(LANE);
        let half = |half: usize| {
            let on = |i: usize| {
                self.sides[0][i][half].simd_le(f32x4::splat(aabb.max[i]))
                    & f32x4::splat(aabb.min[i]).simd_le(self.sides[1][i][half])
            };
            (1..D).fold(on(0), |all, i| all & on(i)).to_bitmask() as u8
        };
        Mask(if LANE < 3 { half(0) } else { 0 } | half(1) << 4) - Mask::below(LANE + 1)
    }

    /// The square of each lane's sum of sides, which stops at `limit`, once the lane has grown to hold `bounds`.
    #[inline(always)]
    pub fn squared_spans(&self, bounds: Option<SimdAabb>, limit: f32) -> f32x8 {
        if !HAS_SIMD {
            return self.squared_spans_by_lane(bounds.unwrap_or(SimdAabb::EMPTY), limit);
        }
        let side = |i: usize| match bounds {
            None => self.max(i) - self.min(i),
            Some(SimdAabb { min, max }) => {
                self.max(i).pick_max(f32x8::splat(max.as_array()[i]))
                    - self.min(i).pick_min(f32x8::splat(min.as_array()[i]))
            }
        };
        let span = (1..D).fold(side(0), |sum, i| sum + side(i)).pick_min(f32x8::splat(limit));
        span * span
    }

    /// [`Aabb::distance_sq_to_point`] in every lane.
    #[inline(always)]
    pub fn distance_sq(&self, point: &[f32; D]) -> f32x8 {
        let on = |i: usize| {
            let coordinate = f32x8::splat(point[i]);
            let gap = self.max(i).pick_min(self.min(i).pick_max(coordinate)) - coordinate;
            gap * gap
        };
        (1..D).fold(on(0), |sum, i| sum + on(i))
    }
}
