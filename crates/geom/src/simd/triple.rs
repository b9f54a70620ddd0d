//! Three numbers: in one vector where there is SIMD, and side by side where there is not.
//!
//! Both forms do the same arithmetic in the same order. The vector's fourth lane never reaches a result.

use super::{Pick, f32x4};

cfg_select! {
    all(not(boxwood_scalar), any(
        target_feature = "sse2",
        all(target_arch = "aarch64", target_feature = "neon"),
        target_feature = "simd128",
    )) => {
        pub use in_vector::Triple;
    }
    _ => {
        pub use side_by_side::Triple;
    }
}

#[allow(dead_code, missing_docs, reason = "one form is unused, and the other hidden")]
mod in_vector {
    use super::{Pick, f32x4};

    #[derive(Clone, Copy, Debug, Default)]
    pub struct Triple(f32x4);

    impl Triple {
        #[inline(always)]
        pub const fn new([x, y, z]: [f32; 3]) -> Self {
            Self(f32x4::from_array([x, y, z, z]))
        }

        #[inline(always)]
        pub const fn to_array(self) -> [f32; 3] {
            let [x, y, z, _] = self.0.to_array();
            [x, y, z]
        }

        /// y, z and x.
        #[inline(always)]
        pub fn rotated(self) -> Self {
            let [x, y, z, _] = self.0.to_array();
            Self(f32x4::from_array([y, z, x, x]))
        }

        #[inline(always)]
        pub fn add(self, other: Self) -> Self {
            Self(self.0 + other.0)
        }

        #[inline(always)]
        pub fn sub(self, other: Self) -> Self {
            Self(self.0 - other.0)
        }

        #[inline(always)]
        pub fn mul(self, other: Self) -> Self {
            Self(self.0 * other.0)
        }

        #[inline(always)]
        pub fn div(self, other: Self) -> Self {
            Self(self.0 / other.0)
        }

        #[inline(always)]
        pub fn min(self, other: Self) -> Self {
            Self(self.0.pick_min(other.0))
        }

        #[inline(always)]
        pub fn max(self, other: Self) -> Self {
            Self(self.0.pick_max(other.0))
        }

        #[inline(always)]
        pub fn abs(self) -> Self {
            Self(self.0.abs())
        }

        /// Each number, negated if that of `signs` has its sign bit set.
        #[inline(always)]
        pub fn flipped(self, signs: Self) -> Self {
            Self(self.0.flipsign(signs.0))
        }

        /// A bit for each number that is greater than that of `other`.
        #[inline(always)]
        pub fn exceeds(self, other: Self) -> u32 {
            self.0.simd_gt(other.0).to_bitmask() & 7
        }

        /// A bit for each number that equals that of `other`.
        #[inline(always)]
        pub fn equals(self, other: Self) -> u32 {
            self.0.simd_eq(other.0).to_bitmask() & 7
        }

        /// The first numbers of four triples, the second ones and the third ones.
        #[inline(always)]
        pub fn transposed([a, b, c, d]: [Self; 4]) -> [f32x4; 3] {
            let [x, y, z, _] = f32x4::transpose([a.0, b.0, c.0, d.0]);
            [x, y, z]
        }

        /// The sum of each of three triples.
        #[inline(always)]
        pub fn sums([a, b, c]: [Self; 3]) -> Self {
            let [x, y, z] = Self::transposed([a, b, c, c]);
            Self(x + y + z)
        }
    }
}

#[allow(dead_code, missing_docs, reason = "one form is unused, and the other hidden")]
mod side_by_side {
    use super::f32x4;
    use crate::float::{max, min};

    #[derive(Clone, Copy, Debug, Default)]
    pub struct Triple([f32; 3]);

    impl Triple {
        #[inline(always)]
        pub const fn new(numbers: [f32; 3]) -> Self {
            Self(numbers)
        }

        #[inline(always)]
        pub const fn to_array(self) -> [f32; 3] {
            self.0
        }

        #[inline(always)]
        fn zip(self, other: Self, zip: impl Fn(f32, f32) -> f32) -> Self {
            Self([zip(self.0[0], other.0[0]), zip(self.0[1], other.0[1]), zip(self.0[2], other.0[2])])
        }

        #[inline(always)]
        fn bits(self, other: Self, test: impl Fn(f32, f32) -> bool) -> u32 {
            let bit = |index: usize| u32::from(test(self.0[index], other.0[index])) << index;
            bit(0) | bit(1) | bit(2)
        }

        #[inline(always)]
        pub fn rotated(self) -> Self {
            Self([self.0[1], self.0[2], self.0[0]])
        }

        #[inline(always)]
        pub fn add(self, other: Self) -> Self {
            self.zip(other, |a, b| a + b)
        }

        #[inline(always)]
        pub fn sub(self, other: Self) -> Self {
            self.zip(other, |a, b| a - b)
        }

        #[inline(always)]
        pub fn mul(self, other: Self) -> Self {
            self.zip(other, |a, b| a * b)
        }

        #[inline(always)]
        pub fn div(self, other: Self) -> Self {
            self.zip(other, |a, b| a / b)
        }

        #[inline(always)]
        pub fn min(self, other: Self) -> Self {
            self.zip(other, min)
        }

        #[inline(always)]
        pub fn max(self, other: Self) -> Self {
            self.zip(other, max)
        }

        #[inline(always)]
        pub fn abs(self) -> Self {
            self.zip(self, |a, _| a.abs())
        }

        #[inline(always)]
        pub fn flipped(self, signs: Self) -> Self {
            self.zip(signs, |a, sign| if sign.is_sign_negative() { -a } else { a })
        }

        #[inline(always)]
        pub fn exceeds(self, other: Self) -> u32 {
            self.bits(other, |a, b| a > b)
        }

        #[inline(always)]
        pub fn equals(self, other: Self) -> u32 {
            self.bits(other, |a, b| a == b)
        }

        #[inline(always)]
        pub fn transposed([a, b, c, d]: [Self; 4]) -> [f32x4; 3] {
            let column = |index: usize| f32x4::from_array([a.0[index], b.0[index], c.0[index], d.0[index]]);
            [column(0), column(1), column(2)]
        }

        #[inline(always)]
        pub fn sums([a, b, c]: [Self; 3]) -> Self {
            let sum = |Self([x, y, z]): Self| x + y + z;
            Self([sum(a), sum(b), sum(c)])
        }
    }
}
