//! Finite numbers of any bit pattern, for shapes that are always valid.

use arbitrary::{Error, Result, Unstructured};

use crate::ShapeError;

pub fn finite(u: &mut Unstructured<'_>) -> Result<f32> {
    let number: f32 = u.arbitrary()?;
    Ok(if number.is_finite() { number } else { f32::MAX.copysign(number) })
}

pub fn radius(u: &mut Unstructured<'_>) -> Result<f32> {
    finite(u).map(|number| if number == 0.0 { 1.0 } else { number.abs() })
}

/// A radius or, as often, none.
pub fn rounding(u: &mut Unstructured<'_>) -> Result<f32> {
    if u.arbitrary()? { radius(u) } else { Ok(0.0) }
}

pub fn point<const D: usize>(u: &mut Unstructured<'_>) -> Result<[f32; D]> {
    let [point] = points(u)?;
    Ok(point)
}

/// A vector that is not zero.
pub fn direction<const D: usize>(u: &mut Unstructured<'_>) -> Result<[f32; D]> {
    let mut vector = point(u)?;
    if vector == [0.0; D] {
        vector[0] = 1.0;
    }
    Ok(vector)
}

pub fn points<const D: usize, const N: usize>(u: &mut Unstructured<'_>) -> Result<[[f32; D]; N]> {
    let mut points = [[0.0; D]; N];
    for slot in points.as_flattened_mut() {
        *slot = finite(u)?;
    }
    Ok(points)
}

pub fn valid<T>(shape: core::result::Result<T, ShapeError>) -> Result<T> {
    shape.map_err(|_| Error::IncorrectFormat)
}
