//! Roots and trigonometry, with the same bits on every target.

use crate::simd::{HAS_SIMD, f32x4};

/// The correctly rounded square root, by the vector unit's instruction where there is one.
#[inline(always)]
pub fn sqrt(x: f32) -> f32 {
    if HAS_SIMD { f32x4::splat(x).sqrt().to_array()[0] } else { libm::sqrtf(x) }
}

/// The sine and cosine of an angle in radians.
#[inline]
pub fn sin_cos(radians: f32) -> (f32, f32) {
    libm::sincosf(radians)
}
