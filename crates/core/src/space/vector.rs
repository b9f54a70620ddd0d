//! Vectors as arrays, for code that is generic over the dimension.

use boxwood_geom::internal::{all_axes, inverse_power_of_two, max, per_axis, sqrt};

/// `a + b`.
#[inline(always)]
pub fn add<const D: usize>(a: [f32; D], b: [f32; D]) -> [f32; D] {
    per_axis(|i| a[i] + b[i])
}

/// `a - b`.
#[inline(always)]
pub fn sub<const D: usize>(a: [f32; D], b: [f32; D]) -> [f32; D] {
    per_axis(|i| a[i] - b[i])
}

/// `-a`, without negative zeros.
#[inline(always)]
pub fn negated<const D: usize>(a: [f32; D]) -> [f32; D] {
    sub([0.0; D], a)
}

/// `a * factor`.
#[inline(always)]
pub fn times<const D: usize>(a: [f32; D], factor: f32) -> [f32; D] {
    per_axis(|i| a[i] * factor)
}

/// `from + direction * distance`.
#[inline(always)]
pub fn step<const D: usize>(from: [f32; D], direction: [f32; D], distance: f32) -> [f32; D] {
    add(from, times(direction, distance))
}

/// The dot product.
#[inline(always)]
pub fn dot<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    (1..D).fold(a[0] * b[0], |sum, i| sum + a[i] * b[i])
}

/// The greatest size of a component.
#[inline(always)]
pub fn largest<const D: usize>(a: [f32; D]) -> f32 {
    (1..D).fold(a[0].abs(), |most, i| max(a[i].abs(), most))
}

/// Whether no component is NaN or infinite.
#[inline(always)]
pub fn is_finite<const D: usize>(a: [f32; D]) -> bool {
    all_axes::<D>(|i| a[i].is_finite())
}

/// The vector times the power of two that brings it to about unit size, where products neither overflow nor vanish.
#[inline(always)]
pub fn rescaled<const D: usize>(a: [f32; D]) -> [f32; D] {
    times(a, inverse_power_of_two(largest(a)))
}

/// The length, at any size.
#[inline]
pub fn length<const D: usize>(a: [f32; D]) -> f32 {
    sqrt(dot(rescaled(a), rescaled(a))) / inverse_power_of_two(largest(a))
}

/// The unit vector, unless the vector is zero or not finite.
#[inline]
pub fn normalized<const D: usize>(a: [f32; D]) -> Option<[f32; D]> {
    let a = rescaled(a);
    let length = sqrt(dot(a, a));
    (length > 0.0 && length.is_finite()).then(|| per_axis(|i| a[i] / length + 0.0))
}

/// The vector or its opposite, whichever does not point away from `side`.
#[inline(always)]
pub fn toward<const D: usize>(a: [f32; D], side: [f32; D]) -> [f32; D] {
    if dot(a, side) < 0.0 { negated(a) } else { a }
}

/// The cross product. In the plane, `a` turned to the left.
#[inline(always)]
pub fn cross<const D: usize>(a: [f32; D], b: [f32; D]) -> [f32; D] {
    let in_space = |i: usize| a[(i + 1) % D] * b[(i + 2) % D] - a[(i + 2) % D] * b[(i + 1) % D];
    per_axis(|i| if D == 2 { [-a[1], a[0]][i % 2] } else { in_space(i) })
}

/// The unit normal of a triangle or an edge, on either side, unless it is too thin to have one.
#[inline(always)]
pub fn face_normal<const D: usize>(corners: &[[f32; D]; D]) -> Option<[f32; D]> {
    /// Below this squared sine of the angle between two sides, their product has lost six bits.
    const THIN: f32 = 1.0 / 4096.0;
    let (a, b) = (sub(corners[1], corners[0]), sub(corners[D - 1], corners[0]));
    let normal = cross(a, b);
    let length_sq = dot(normal, normal);
    let least = if D == 2 { 0.0 } else { THIN * dot(a, a) * dot(b, b) };
    if (length_sq > max(least, 1e-30)) & (length_sq < f32::INFINITY) {
        let length = sqrt(length_sq);
        return Some(per_axis(|i| normal[i] / length + 0.0));
    }
    thin_face_normal(corners)
}

/// [`face_normal`] at any size, from the two shorter sides, which cancel least.
#[cold]
fn thin_face_normal<const D: usize>(corners: &[[f32; D]; D]) -> Option<[f32; D]> {
    // Halving keeps the differences finite.
    let side = |i: usize| sub(times(corners[(i + 1) % D], 0.5), times(corners[i], 0.5));
    let (a, b, c) = (side(0), side(1), side(D - 1));
    let (short, long) = if largest(a) < largest(b) { (a, b) } else { (b, a) };
    normalized(cross(rescaled(short), rescaled(if largest(c) < largest(long) { c } else { long })))
}
