//! Sets of lanes.

use core::ops::{BitAnd, BitOr, Sub};

use super::{HAS_SIMD, LANES, Pick, f32x4, f32x8, once_in_flash, reduce, u32x8};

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
    pub fn len(self) -> usize {
        once_in_flash(move || self.0.count_ones() as usize)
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
    pub(super) fn listed(self) -> (&'static [u8; LANES], usize) {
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

    /// The lanes whose word shares a bit with `bits`. The words of lanes outside the set must be zero.
    #[inline(always)]
    pub fn sharing_bits<W: Copy>(self, words: &[W; LANES], word: impl Fn(W) -> u32, bits: u32) -> Self {
        if !HAS_SIMD {
            return once_in_flash(move || self.retain(|lane| word(words[lane]) & bits != 0));
        }
        let shared = u32x8::from_array(words.map(word)) & u32x8::splat(bits);
        Self::ALL - Self::of(bytemuck::cast(shared.simd_eq(u32x8::ZERO)))
    }

    /// The lane of least cost, in a set that is not empty. Costs must be finite and not negative.
    #[inline(always)]
    pub fn cheapest(self, costs: f32x8) -> usize {
        // The lane's number takes the place of the cost's last bits, so one minimum finds both. Adding the least normal
        // number keeps those bits safe where subnormals are flushed to zero.
        if !HAS_SIMD {
            let bits = |lane: usize| (costs.as_array()[lane] + f32::MIN_POSITIVE).to_bits() as usize;
            return once_in_flash(|| self.map(|lane| bits(lane) / LANES * LANES + lane).fold(usize::MAX, usize::min))
                % LANES;
        }
        let costs = self.to_vector().select(costs + f32::MIN_POSITIVE, f32x8::splat(f32::MAX));
        let numbers = u32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        let keys = (bytemuck::cast::<_, u32x8>(costs) & u32x8::splat(!(LANES as u32 - 1))) | numbers;
        reduce(bytemuck::cast(keys), f32x4::pick_min).to_bits() as usize % LANES
    }

    /// The bit matrix, with a byte for each row, that has these lanes in one row.
    #[inline(always)]
    pub fn as_row(self, row: usize) -> u64 {
        u64::from(self.0) << (row * LANES)
    }

    /// The bit matrix that has these lanes in its first column.
    #[inline(always)]
    pub fn as_column(self) -> u64 {
        // Each product lays copies of four bits seven apart, so that bit i of the i-th copy starts a byte.
        let spread = |four: u8| u64::from((u32::from(four) * 0x0020_4081) & 0x0101_0101);
        spread(self.0 & 15) | spread(self.0 >> 4) << 32
    }

    /// The lanes that pass a test, which is given in two forms: for all at once, and for one.
    #[inline(always)]
    pub fn select(self, all: impl FnOnce() -> Self, one: impl FnMut(usize) -> bool) -> Self {
        if HAS_SIMD { all() & self } else { self.retain(one) }
    }

    /// The lanes whose value is less than `limit`.
    #[inline(always)]
    pub fn below_limit(self, values: f32x8, limit: f32) -> Self {
        self.select(|| Self::of(values.simd_lt(limit)), |lane| values.as_array()[lane] < limit)
    }

    /// The lanes whose value is at most `limit`.
    #[inline(always)]
    pub fn within_limit(self, values: f32x8, limit: f32) -> Self {
        self.select(|| Self::of(values.simd_le(limit)), |lane| values.as_array()[lane] <= limit)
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
