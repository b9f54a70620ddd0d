//! Roots and trigonometry, with the same bits on every target.

pub use crate::simd::sqrt;

/// The sine and cosine of an angle in radians.
#[inline]
pub fn sin_cos(radians: f32) -> (f32, f32) {
    libm::sincosf(radians)
}
