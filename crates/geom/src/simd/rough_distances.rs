//! How far away each lane of a node is, to a sixty-fourth.

use wide::i16x8;

use super::{LANES, Mask, f32x8, i32x8};

/// Distances in one vector of 16-bit keys, which is half the work of [`Distances`](super::Distances) to search and to keep.
///
/// A key is higher for a nearer lane: the top bits of the distance, negated, above three bits for the lane. So one maximum
/// finds both. A lane that has no distance has a key below `FARTHEST`. Rounding only ever lets a lane in that is a little
/// beyond a limit.
#[derive(Clone, Copy, Debug)]
pub struct RoughDistances(i16x8);

/// The bits of a distance that a key leaves out. The rest tell 2⁻³² from 2³², and six bits of the fraction.
const DROPPED_BITS: i32 = 14;
/// The top bits of 2³².
const TOP: i32 = (127 + 32) << (23 - DROPPED_BITS);
/// The key of every distance from 2³² on.
const FARTHEST: i16 = LANES as i16;
const LANE_BITS: i16 = LANES as i16 - 1;

/// The key of a distance in lane 0. A negative one has the highest.
#[inline(always)]
fn key(distance: f32) -> i16 {
    (TOP - (distance.to_bits() as i32 >> DROPPED_BITS)).clamp(FARTHEST.into(), i16::MAX.into()) as i16 & !LANE_BITS
}

impl RoughDistances {
    /// No lane has one.
    pub const NONE: Self = Self(i16x8::ZERO);

    /// Keeps the lanes in which the comparison `kept` came out true.
    #[inline(always)]
    pub fn new(distances: f32x8, kept: f32x8) -> Self {
        let [distances, kept]: [i32x8; 2] = bytemuck::cast([distances, kept]);
        let keys = i16x8::from_i32x8_saturate(i32x8::splat(TOP) - (distances >> DROPPED_BITS));
        let keys = keys.max(i16x8::splat(FARTHEST)) & i16x8::splat(!LANE_BITS);
        Self((keys | i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7])) & i16x8::from_i32x8_saturate(kept))
    }

    /// Gives a lane a distance.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, distance: f32) {
        self.0.as_mut_array()[lane % LANES] = key(distance) | lane as i16;
    }

    /// The lanes that are within `limit`.
    #[inline(always)]
    pub fn within(&self, limit: f32) -> Mask {
        Mask(self.0.simd_gt(i16x8::splat(key(limit) - 1)).to_bitmask() as u8)
    }

    /// Whether any lane has a distance.
    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.simd_gt(i16x8::ZERO).any()
    }

    /// Removes and returns the nearest lane, if it is within `limit`.
    #[inline(always)]
    pub fn take_nearest(&mut self, limit: f32) -> Option<usize> {
        let nearest = self.0.reduce_max();
        self.0 &= !self.0.simd_eq(i16x8::splat(nearest));
        (nearest >= key(limit)).then_some((nearest & LANE_BITS) as usize)
    }
}
