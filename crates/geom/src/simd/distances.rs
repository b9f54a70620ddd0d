//! How far away each lane of a node is.

use super::{HAS_SIMD, LANES, Mask, Pick, f32x4, f32x8, only_lane};

/// The distances of some lanes. The others hold NaN, which no comparison picks.
#[derive(Clone, Copy, Debug)]
pub struct Distances(f32x8);

impl Distances {
    /// No lane has one.
    pub const NONE: Self = Self(f32x8::from_array([f32::NAN; LANES]));

    /// Keeps the lanes in which the comparison `kept` came out true.
    #[inline(always)]
    pub fn new(distances: f32x8, kept: f32x8) -> Self {
        Self(distances | !kept)
    }

    /// Measures `lanes`, in one of two forms: `all` gives a comparison that is true in the lanes to keep, and the
    /// distances; `one` gives a lane's distance if it is to be kept.
    #[inline(always)]
    pub fn of(lanes: Mask, all: impl FnOnce() -> (f32x8, f32x8), one: impl Fn(usize) -> Option<f32>) -> Self {
        if HAS_SIMD {
            let (kept, distances) = all();
            return Self::new(distances, kept & lanes.to_vector());
        }
        let mut distances = Self::NONE;
        for lane in lanes {
            if let Some(distance) = one(lane) {
                distances.set(lane, distance);
            }
        }
        distances
    }

    /// Gives a lane a distance.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, distance: f32) {
        self.0.as_mut_array()[lane % LANES] = distance;
    }

    /// The lanes that are within `limit`.
    #[inline(always)]
    pub fn within(&self, limit: f32) -> Mask {
        Mask::of(self.0.simd_le(f32x8::splat(limit)))
    }

    /// Whether any lane is within `limit`.
    #[inline(always)]
    pub fn any_within(&self, limit: f32) -> bool {
        if HAS_SIMD { self.0.simd_le(f32x8::splat(limit)).any() } else { self.0.as_array().iter().any(|&d| d <= limit) }
    }

    /// Removes the nearest lane if it is within `limit`, and of equals the lowest. Returns it with its distance.
    #[inline(always)]
    pub fn take_nearest(&mut self, limit: f32) -> Option<(usize, f32)> {
        if !HAS_SIMD {
            return self.take_nearest_by_lane(limit);
        }
        if !self.any_within(limit) {
            return None;
        }
        let [low, high]: [f32x4; 2] = bytemuck::cast(self.0);
        let four = low.pick_min(high.pick_min(f32x4::splat(limit)));
        let [a, b, c, d] = four.to_array();
        let two = four.pick_min(f32x4::from_array([c, d, a, b]));
        let [a, b, c, d] = two.to_array();
        let least = two.pick_min(f32x4::from_array([b, a, d, c]));
        let lane = Mask::of(self.0.simd_eq(bytemuck::cast::<_, f32x8>([least; 2]))).first();
        self.0 |= only_lane(lane);
        // The minimum may be either zero, and adding one makes it the same on every back end.
        Some((lane, least.to_array()[0] + 0.0))
    }

    fn take_nearest_by_lane(&mut self, mut limit: f32) -> Option<(usize, f32)> {
        let mut nearest = None;
        for (lane, &distance) in self.0.as_array().iter().enumerate().rev() {
            if distance <= limit {
                (nearest, limit) = (Some(lane), distance);
            }
        }
        self.set(nearest?, f32::NAN);
        Some((nearest?, limit + 0.0))
    }
}
