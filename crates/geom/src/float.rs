//! Scalar helpers that give the same bits on every target.
//!
//! `f32::min` and `f32::max` leave the sign of zero open, so nothing that reaches a result uses them.

/// `a` if it is less than `b`, otherwise `b`: a NaN in `a` is ignored.
#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `a` if it is greater than `b`, otherwise `b`: a NaN in `a` is ignored.
#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The value in `low..=high` nearest to `x`, or `low` for NaN.
#[inline(always)]
pub fn clamp(x: f32, low: f32, high: f32) -> f32 {
    min(max(x, low), high)
}

/// The power of two that brings a positive `x` to between 1 and 2, or as near as a normal number can: within 2^-23
/// to 4. Multiplying by it rounds nothing.
#[inline]
pub fn inverse_power_of_two(x: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const BIAS: u32 = 127;
    let exponent = (x.to_bits() >> FRACTION_BITS).clamp(1, 2 * BIAS - 1);
    f32::from_bits((2 * BIAS - exponent) << FRACTION_BITS)
}

/// The bits of `x`, with both zeros made one value and all NaNs another.
#[inline]
pub fn canonical_bits(x: f32) -> u32 {
    if x.is_nan() { u32::MAX } else { (x + 0.0).to_bits() }
}

/// Stops the compilation of any dimension but 2 and 3.
#[inline(always)]
pub const fn assert_dimension<const D: usize>() {
    const { assert!(D == 2 || D == 3, "Boxwood works in 2 or 3 dimensions") }
}

/// Builds a point from its coordinate on each axis.
#[inline(always)]
pub fn per_axis<const D: usize>(mut coordinate: impl FnMut(usize) -> f32) -> [f32; D] {
    assert_dimension::<D>();
    let mut point = [0.0; D];
    for axis in 0..D {
        point[axis] = coordinate(axis);
    }
    point
}

/// Whether `holds` is true on every axis. It looks at them all, which saves the branches.
#[inline(always)]
pub fn all_axes<const D: usize>(holds: impl Fn(usize) -> bool) -> bool {
    assert_dimension::<D>();
    let mut all = true;
    for axis in 0..D {
        all &= holds(axis);
    }
    all
}
