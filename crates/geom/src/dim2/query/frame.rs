//! Where a pair is measured from, and in what unit, so that `f32` arithmetic serves for shapes of any size and place.

use crate::dim2::proxy::ConvexShape;
use crate::math::{Vec2, clamp, inverse_power_of_two, max};

/// The sizes of pair whose squares are far from overflow and underflow: 2^-24 to 2^40.
const ORDINARY: core::ops::Range<f32> = 1.0 / (1u32 << 24) as f32..(1u64 << 40) as f32;

/// A point near both shapes to measure them from, the same whichever comes first.
///
/// On each axis it is the value nearest to zero in the overlap of their anchors, or in the space between them. So
/// a close pair becomes small numbers, and a far shape does not blur a near one.
#[inline(always)]
pub fn origin(a: &impl ConvexShape, b: &impl ConvexShape) -> Vec2 {
    let ([a_low, a_high], [b_low, b_high]) = (a.anchors(), b.anchors());
    let (start, end) = (a_low.max(b_low), a_high.min(b_high));
    Vec2::ZERO.max(start.min(end)).min(start.max(end))
}

/// An answer that holds lengths or positions.
pub trait Unscale {
    /// Undoes the `scale` that the shapes were multiplied by before the question was put.
    fn unscale(&mut self, scale: f32);
}

/// A length stays finite, and stays apart from zero.
impl Unscale for f32 {
    #[inline(never)]
    fn unscale(&mut self, scale: f32) {
        const LEAST: f32 = f32::from_bits(1);
        if *self != 0.0 {
            *self = clamp((*self / scale).abs(), LEAST, f32::MAX).copysign(*self);
        }
    }
}

/// Asks about a pair, which is first scaled if it is huge or tiny. `None` if a shape is not finite.
#[inline(always)]
pub fn at_ordinary_scale<A: ConvexShape, B: ConvexShape, T: Unscale>(
    a: &A,
    b: &B,
    ask: impl Fn(&A, &B, f32) -> Option<T>,
) -> Option<T> {
    if ORDINARY.contains(&(a.reach() + b.reach())) { ask(a, b, 1.0) } else { rescaled(a, b, ask) }
}

#[cold]
#[inline(never)]
fn rescaled<A: ConvexShape, B: ConvexShape, T: Unscale>(
    a: &A,
    b: &B,
    ask: impl Fn(&A, &B, f32) -> Option<T>,
) -> Option<T> {
    if !(a.is_finite() && b.is_finite()) {
        return None;
    }
    let scale = inverse_power_of_two(max(a.reach(), b.reach()));
    let mut answer = ask(&a.scaled(scale), &b.scaled(scale), scale)?;
    answer.unscale(scale);
    Some(answer)
}
