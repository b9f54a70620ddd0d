//! A box's extent on one axis, as integers that sort as its floats do.
//!
//! Comparing two floats takes a Cortex-M4F twice the instructions, and a Cortex-M0 a call.

use boxwood_geom::Aabb;

use crate::Error;

/// Flips all but the sign of a negative float's bits, so that they ascend as integers. It is its own inverse.
#[inline(always)]
const fn reorder(bits: i32) -> i32 {
    bits ^ ((bits >> 31) as u32 >> 1) as i32
}

#[inline(always)]
const fn ordered(x: f32) -> i32 {
    reorder(x.to_bits() as i32)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub min: i32,
    pub max: i32,
}

impl Interval {
    pub const ZERO: Self = Self { min: 0, max: 0 };

    /// Refuses what a tree would: ends that are not finite, or out of order.
    #[inline(always)]
    fn new(min: f32, max: f32) -> Result<Self, Error> {
        let new = Self { min: ordered(min), max: ordered(max) };
        let is_finite = ordered(f32::MIN) <= new.min && new.max <= ordered(f32::MAX);
        if is_finite && new.min <= new.max {
            return Ok(new);
        }
        core::hint::cold_path();
        if (new.min, new.max) == (ordered(0.0), ordered(-0.0)) { Ok(new) } else { Err(Error::InvalidBounds) }
    }

    /// The same numbers, with both zeros if an end is either: −0 and +0 are equal as floats, and −1 and 0 here.
    #[inline(always)]
    pub fn reach(self) -> Self {
        Self { min: self.min - i32::from(self.min == 0), max: self.max + i32::from(self.max == -1) }
    }

    /// Whether a [`reach`](Self::reach) shares a number with an interval.
    #[inline(always)]
    pub fn meets(self, other: &Self) -> bool {
        other.min <= self.max && self.min <= other.max
    }
}

/// A box's interval on each axis. There is no loop, which a build for size would keep.
#[inline(always)]
pub(super) fn intervals<const D: usize>(aabb: &Aabb<D>) -> Result<[Interval; D], Error> {
    let mut intervals = [Interval::new(aabb.min[0], aabb.max[0])?; D];
    intervals[1] = Interval::new(aabb.min[1], aabb.max[1])?;
    if D == 3 {
        intervals[D - 1] = Interval::new(aabb.min[D - 1], aabb.max[D - 1])?;
    }
    Ok(intervals)
}

/// The box that [`intervals`] was given, bit for bit.
#[inline(always)]
pub(super) fn aabb<const D: usize>(intervals: &[Interval; D]) -> Aabb<D> {
    let mut aabb = Aabb::EMPTY;
    for (axis, interval) in intervals.iter().enumerate() {
        aabb.min[axis] = f32::from_bits(reorder(interval.min) as u32);
        aabb.max[axis] = f32::from_bits(reorder(interval.max) as u32);
    }
    aabb
}
