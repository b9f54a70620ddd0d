//! Which side of a line a point is on, without rounding.

use super::Vec2;

/// Each product of a determinant is out by three roundings of half an epsilon at most.
const ERROR: f64 = 2.0 * f64::EPSILON;

/// Which way a path bends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Straight,
    Right,
}

impl Turn {
    #[inline(always)]
    fn of(determinant: f64) -> Self {
        if determinant > 0.0 {
            Self::Left
        } else if determinant < 0.0 {
            Self::Right
        } else {
            Self::Straight
        }
    }
}

/// How the path from `a` through `b` to `c` bends, exactly, for any finite points.
#[inline]
pub fn orient2d(a: Vec2, b: Vec2, c: Vec2) -> Turn {
    let [ax, ay, bx, by, cx, cy] = [a.x, a.y, b.x, b.y, c.x, c.y].map(f64::from);
    let (first, second) = ((bx - ax) * (cy - ay), (by - ay) * (cx - ax));
    if (first - second).abs() >= ERROR * (first.abs() + second.abs()) {
        return Turn::of(first - second);
    }
    // Multiplied out, the determinant is six products of two `f32`, and each of those is exact in an `f64`.
    sign_of_sum([ax * by, -ax * cy, bx * cy, -bx * ay, cx * ay, -cx * by])
}

/// Whether all the points are plainly on one side of the line through `a` and `b`. It has no branch for each, and so is
/// several times faster than asking [`orient2d`], but says no when in doubt.
#[inline]
pub fn clears(a: Vec2, b: Vec2, xs: &[f32], ys: &[f32]) -> bool {
    let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(f64::from);
    let (mut all_left, mut all_right) = (u64::MAX, u64::MAX);
    for (&x, &y) in xs.iter().zip(ys) {
        let (first, second) = ((bx - ax) * (f64::from(y) - ay), (by - ay) * (f64::from(x) - ax));
        let error = ERROR * (first.abs() + second.abs());
        // A sign bit survives only if every difference is negative.
        all_left &= (error - (first - second)).to_bits();
        all_right &= (error + (first - second)).to_bits();
    }
    (all_left | all_right) >> 63 == 1
}

/// Adds the terms one by one, keeping what each addition rounds away. That leaves parts of rising size whose bits do
/// not overlap, so the last that is not zero has the sign of the sum.
#[cold]
fn sign_of_sum(mut parts: [f64; 6]) -> Turn {
    for new in 1..parts.len() {
        for old in 0..new {
            let (a, b) = (parts[new], parts[old]);
            let sum = a + b;
            let b_rounded = sum - a;
            (parts[new], parts[old]) = (sum, (a - (sum - b_rounded)) + (b - b_rounded));
        }
    }
    Turn::of(parts.into_iter().rfind(|&part| part != 0.0).unwrap_or(0.0))
}
