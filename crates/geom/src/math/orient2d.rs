//! Which side of a line a point is on, without rounding: Shewchuk's `orient2d`.
//!
//! As in his, floating point answers unless its error bound leaves doubt. Our exact stage is in integers, not
//! expansions: those would overflow in `f32`, and a microcontroller has no `f64`.

use core::cmp::Ordering;

use super::Vec2;

/// Which way a path bends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Straight,
    Right,
}

/// How the path from `a` through `b` to `c` bends, exactly, for any finite points.
#[inline]
pub fn orient2d(a: Vec2, b: Vec2, c: Vec2) -> Turn {
    /// Each product is out by three roundings of half an epsilon at most, unless it underflows.
    const ERROR: f32 = 2.0 * f32::EPSILON;
    let (ab, ac) = (b - a, c - a);
    let (first, second) = (ab.x * ac.y, ab.y * ac.x);
    if (first - second).abs() > ERROR * (first.abs() + second.abs()) + f32::MIN_POSITIVE {
        return if first > second { Turn::Left } else { Turn::Right };
    }
    if ((ab.x == 0.0 || ac.y == 0.0) && (ab.y == 0.0 || ac.x == 0.0)) || b == c {
        return Turn::Straight;
    }
    exactly(a, b, c)
}

/// Multiplied out, the determinant is six products of two `f32`: each a 48-bit integer times a power of two. They are
/// added from the greatest power down, until the rest can no longer change the sign.
#[inline(never)]
fn exactly(a: Vec2, b: Vec2, c: Vec2) -> Turn {
    const DECIDED: u32 = 2 * f32::MANTISSA_DIGITS + 3;
    let mut terms = [(a.x, b.y), (-a.x, c.y), (b.x, c.y), (-b.x, a.y), (c.x, a.y), (-c.x, b.y)].map(|(x, y)| {
        let ((x_power, x), (y_power, y)) = (power_and_integer(x), power_and_integer(y));
        (x_power + y_power, x * y)
    });
    let (mut sum, mut last_power) = (0i64, u32::MAX);
    for _ in 0..terms.len() {
        let greatest = (1..terms.len()).fold(0, |best, i| if terms[i].0 > terms[best].0 { i } else { best });
        let (power, integer) = core::mem::take(&mut terms[greatest]);
        let shift = (last_power - power).min(DECIDED);
        if sum.unsigned_abs() >> (DECIDED - shift) != 0 {
            break;
        }
        (sum, last_power) = ((sum << shift) + integer, power);
    }
    match sum.cmp(&0) {
        Ordering::Greater => Turn::Left,
        Ordering::Equal => Turn::Straight,
        Ordering::Less => Turn::Right,
    }
}

/// `x` is the integer times 2 to the power, over 2^150.
#[inline]
fn power_and_integer(x: f32) -> (u32, i64) {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let bits = x.abs().to_bits();
    let power = (bits >> FRACTION_BITS).max(1);
    let integer = i64::from(bits - ((power - 1) << FRACTION_BITS));
    (power, if x < 0.0 { -integer } else { integer })
}
