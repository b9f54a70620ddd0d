//! Eight boxes, stored per axis.

use super::{HAS_SIMD, LANES, Mask, Packed, Pick, f32x4, f32x8, only_lane, reduce};
use crate::Aabb;
use crate::float::per_axis;

/// Eight boxes, with one vector for each of their faces.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Boxes<const D: usize> {
    /// The least corners, then the greatest: an array, so that a ray can choose its near side by index.
    sides: [[f32x8; D]; 2],
}

impl<const D: usize> Boxes<D> {
    /// [`Aabb::EMPTY`] in every lane.
    pub const EMPTY: Self = Self {
        sides: [[f32x8::from_array([f32::INFINITY; LANES]); D], [f32x8::from_array([f32::NEG_INFINITY; LANES]); D]],
    };

    /// The upper or the lower faces on an axis.
    #[inline(always)]
    pub fn faces(&self, upper: bool, axis: usize) -> f32x8 {
        self.sides[usize::from(upper)][axis]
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
        self.sides[usize::from(upper)][axis].as_array()[lane % LANES]
    }

    /// The box in a lane.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Aabb<D> {
        let [min, max] = &self.sides;
        Aabb { min: per_axis(|i| min[i].as_array()[lane % LANES]), max: per_axis(|i| max[i].as_array()[lane % LANES]) }
    }

    /// Overwrites a lane.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, aabb: Aabb<D>) {
        for axis in 0..D {
            self.sides[0][axis].as_mut_array()[lane % LANES] = aabb.min[axis];
            self.sides[1][axis].as_mut_array()[lane % LANES] = aabb.max[axis];
        }
    }

    /// Overwrites a lane, and returns the union of all.
    ///
    /// It blends in registers, because loading a vector stalls just after a store to one of its lanes.
    #[inline(always)]
    pub fn set_and_unite(&mut self, lane: usize, bounds: Packed) -> Packed {
        if HAS_SIMD {
            let only_lane = only_lane(lane);
            for (side, corner) in self.sides.iter_mut().zip([bounds.min, bounds.max]) {
                for (faces, face) in side.iter_mut().zip(corner.to_array()) {
                    // With AVX a `select` would become a masked store, which AMD's processors are slow at.
                    *faces = (f32x8::splat(face) & only_lane) | (*faces & !only_lane);
                }
            }
        } else {
            self.set(lane, bounds.unpack());
        }
        self.union()
    }

    /// The union of all lanes.
    #[inline(always)]
    pub fn union(&self) -> Packed {
        if !HAS_SIMD {
            return self.union_by_lane().into();
        }
        Aabb::<D> {
            min: per_axis(|i| reduce(self.min(i), f32x4::lesser)),
            max: per_axis(|i| reduce(self.max(i), f32x4::greater)),
        }
        .into()
    }

    /// The lanes that share a point with `aabb`.
    #[inline(always)]
    pub fn overlapping(&self, aabb: &Aabb<D>) -> Mask {
        let on = |i| self.min(i).simd_le(f32x8::splat(aabb.max[i])) & f32x8::splat(aabb.min[i]).simd_le(self.max(i));
        Mask::of((1..D).fold(on(0), |all, i| all & on(i)))
    }

    /// [`Aabb::distance_sq_to_point`] in every lane.
    #[inline(always)]
    pub fn distance_sq(&self, point: &[f32; D]) -> f32x8 {
        let on = |i: usize| {
            let coordinate = f32x8::splat(point[i]);
            let gap = self.max(i).lesser(self.min(i).greater(coordinate)) - coordinate;
            gap * gap
        };
        (1..D).fold(on(0), |sum, i| sum + on(i))
    }
}
