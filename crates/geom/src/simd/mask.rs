//! Sets of lanes.

use core::ops::{BitAnd, BitOr, Sub};

use super::{LANES, f32x8, u32x8};

/// A set of a node's lanes. As an iterator it yields them, lowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Mask(pub u8);

impl Mask {
    /// No lane.
    pub const NONE: Self = Self(0);
    /// Every lane.
    pub const ALL: Self = Self(u8::MAX);

    /// One lane.
    #[inline(always)]
    pub const fn lane(lane: usize) -> Self {
        Self(1 << (lane % LANES))
    }

    /// The lowest `count` lanes, of up to eight.
    #[inline(always)]
    pub const fn below(count: usize) -> Self {
        Self(((1u32 << count) - 1) as u8)
    }

    /// The lanes in which a comparison came out true.
    #[inline(always)]
    pub fn of(comparison: f32x8) -> Self {
        Self(comparison.to_bitmask() as u8)
    }

    /// The reverse of [`of`](Self::of).
    #[inline(always)]
    pub fn to_vector(self) -> f32x8 {
        let bits = u32x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
        bytemuck::cast((u32x8::splat(self.0.into()) & bits).simd_eq(bits))
    }

    /// Whether the set has no lane.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of lanes.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has `lane`.
    #[inline(always)]
    pub const fn has(self, lane: usize) -> bool {
        (self.0 as u32 >> (lane % LANES)) & 1 != 0
    }

    /// The lowest lane of a set that is not empty.
    #[inline(always)]
    pub const fn first(self) -> usize {
        (self.0 as u32).trailing_zeros() as usize % LANES
    }

    /// The set without its lowest lane.
    #[inline(always)]
    pub const fn rest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// The lanes in order, padded to eight, and their number. It takes no branch.
    #[inline(always)]
    pub fn listed(self) -> (&'static [u8; LANES], usize) {
        static LISTS: ([[u8; LANES]; 256], [u8; 256]) = {
            let (mut lists, mut lens, mut bits) = ([[0; LANES]; 256], [0; 256], 0);
            while bits < 256 {
                let mut rest = Mask(bits as u8);
                while !rest.is_empty() {
                    lists[bits][lens[bits] as usize] = rest.first() as u8;
                    lens[bits] += 1;
                    rest = rest.rest();
                }
                bits += 1;
            }
            (lists, lens)
        };
        (&LISTS.0[usize::from(self.0)], LISTS.1[usize::from(self.0)].into())
    }

    /// The lanes for which `keep` is true.
    #[inline(always)]
    pub fn retain(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::NONE;
        for lane in self {
            if keep(lane) {
                kept = kept | Self::lane(lane);
            }
        }
        kept
    }
}

impl Iterator for Mask {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (!self.is_empty()).then(|| self.first())?;
        *self = self.rest();
        Some(lane)
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Mask {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
