//! Operations across the four lanes of a vector.

use super::{HAS_SIMD, Pick, f32x4};

/// The first lane that holds the greatest value, and that value.
#[inline(always)]
pub fn greatest_lane(lanes: f32x4) -> (usize, f32) {
    let [a, b, c, d] = lanes.to_array();
    let two = lanes.pick_max(f32x4::from_array([c, d, a, b]));
    let [a, b, c, d] = two.to_array();
    let best = two.pick_max(f32x4::from_array([b, a, d, c])).to_array()[0];
    (lanes.simd_eq(f32x4::splat(best)).to_bitmask().trailing_zeros() as usize % 4, best)
}

/// The first lane that holds the least value.
#[inline(always)]
pub fn least_lane(lanes: f32x4) -> usize {
    greatest_lane(f32x4::ZERO - lanes).0
}

/// The correctly rounded square root, by the vector unit's instruction where there is one.
#[inline(always)]
pub fn sqrt(x: f32) -> f32 {
    if HAS_SIMD { f32x4::splat(x).sqrt().to_array()[0] } else { libm::sqrtf(x) }
}

/// The square root of each lane. Without a vector unit, `wide`'s own is many times slower than four scalar ones.
#[inline(always)]
pub fn sqrt_lanes(lanes: f32x4) -> f32x4 {
    if HAS_SIMD { lanes.sqrt() } else { f32x4::from_array(lanes.to_array().map(libm::sqrtf)) }
}

/// The lanes in which a comparison is true, lowest first.
#[inline(always)]
pub fn true_lanes(comparison: f32x4) -> impl Iterator<Item = usize> {
    set_bits(comparison.to_bitmask()).map(|lane| lane % 4)
}

/// The bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// Whether to copy a short routine into its callers. A processor without SIMD has little flash, and cheap calls.
pub const fn worth_copying() -> bool {
    HAS_SIMD
}
