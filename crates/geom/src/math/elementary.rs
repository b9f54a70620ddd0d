//! Roots and trigonometry, with the same bits on every target.

pub use crate::simd::sqrt;

const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;

/// The sine and cosine of an angle in radians, each within 0.52 of a unit in the last place.
///
/// It works in fixed point. `libm` gets as close by working in `f64`, which costs a microcontroller twenty times as much.
pub fn sin_cos(radians: f32) -> (f32, f32) {
    /// Below this the second terms of both series round away.
    const TINY: f32 = 1.0 / 4096.0;
    /// π/4, in units of 2^-32.
    const EIGHTH_TURN: u32 = 0xC90F_DAA2;
    let magnitude = radians.abs().to_bits();
    if !(TINY.to_bits()..f32::INFINITY.to_bits()).contains(&magnitude) {
        return if magnitude < TINY.to_bits() { (radians, 1.0) } else { (f32::NAN, f32::NAN) };
    }
    let turns = in_turns(magnitude);
    let (quarters, rest) = ((turns.wrapping_add(1 << 61) >> 62) as u32, (turns << 2) as i64);

    // What is left is at most an eighth of a turn. As `angle`, it is in radians, in units of 2^-(31 + zeros).
    let size = (rest ^ (rest >> 63)) as u64 | 1;
    let zeros = size.leading_zeros();
    let angle = times(((size << zeros) >> 32) as u32, EIGHTH_TURN);
    let square = times(angle, angle).unbounded_shr(2 * zeros - 2);
    let sin = (angle - times(angle, series::<3>(square))) as f32 * f32::from_bits((127 - 31 - zeros) << FRACTION_BITS);
    let cos = (u32::MAX - series::<2>(square)) as f32 * f32::from_bits((127 - 32) << FRACTION_BITS);

    let negated_if = |x: f32, bit: u32| f32::from_bits(x.to_bits() ^ bit << 31);
    let sin = negated_if(sin, u32::from(rest < 0));
    let (sin, cos) = if quarters % 2 == 0 { (sin, cos) } else { (cos, -sin) };
    (negated_if(sin, (quarters / 2) ^ (radians.to_bits() >> 31)), negated_if(cos, quarters / 2))
}

/// The product of two numbers in units of 2^-32.
#[inline(always)]
fn times(a: u32, b: u32) -> u32 {
    ((u64::from(a) * u64::from(b)) >> 32) as u32
}

/// Five terms of Taylor's series, `z/N! − z²/(N + 2)! + …`, in units of 2^-32.
#[inline(always)]
fn series<const N: u64>(z: u32) -> u32 {
    const fn inverse_factorial(n: u64) -> u64 {
        if n == 1 { 1 << 32 } else { inverse_factorial(n - 1) / n }
    }
    let [a, b, c, d, e] = const {
        [
            inverse_factorial(N),
            inverse_factorial(N + 2),
            inverse_factorial(N + 4),
            inverse_factorial(N + 6),
            inverse_factorial(N + 8),
        ]
    };
    let term = |coefficient: u64, later: u32| times(z, coefficient as u32 - later);
    term(a, term(b, term(c, term(d, term(e, 0)))))
}

/// The fraction of a turn, in units of 2^-64, in a normal number of radians that is at least 2^-39.
///
/// This is Payne and Hanek's reduction. The earlier bits of 2/π would only add whole turns, and the later ones too little.
#[inline(always)]
fn in_turns(bits: u32) -> u64 {
    /// From two words before the point.
    static TWO_OVER_PI: [u32; 9] =
        [0, 0, 0xA2F9_836E, 0x4E44_1529, 0xFC27_57D1, 0xF534_DDC0, 0xDB62_9599, 0x3C43_9041, 0xFE51_63AB];
    let first_bit = (bits >> FRACTION_BITS) - 88;
    let integer = u64::from(bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS);
    let (words, shift) = (&TWO_OVER_PI[(first_bit as usize / 32).min(5)..], first_bit % 32);
    let product = |at: usize| integer * u64::from(words[at] << shift | words[at + 1] >> 1 >> (31 - shift));
    (product(0) << 32).wrapping_add(product(1)).wrapping_add(product(2) >> 32)
}

#[cfg(test)]
mod tests {
    use core::f32::consts::FRAC_PI_2;

    use super::sin_cos;

    #[test]
    fn sines_and_cosines_of_any_angle_are_within_their_error() {
        let spread = (0..f32::INFINITY.to_bits()).step_by(104_729).map(f32::from_bits);
        let near_zeros = (0..2000).map(|quarters| quarters as f32 * FRAC_PI_2);
        // Of all numbers, this one is nearest to a multiple of π/2.
        for radians in spread.chain(near_zeros).chain([7.729_179e28, f32::MAX]).flat_map(|x| [x, -x]) {
            let ((sin, cos), exact) = (sin_cos(radians), libm::sincos(radians.into()));
            for (ours, exact) in [(sin, exact.0), (cos, exact.1)] {
                let unit = f64::from(ours.abs().next_up() - ours.abs());
                assert!((f64::from(ours) - exact).abs() <= 0.52 * unit, "at {radians:e}: {ours:e} for {exact:e}");
            }
        }
        assert!(sin_cos(-0.0).0.is_sign_negative());
        assert!([f32::NAN, f32::INFINITY].map(sin_cos).iter().all(|(sin, cos)| sin.is_nan() && cos.is_nan()));
    }
}
