//! Vectors in space, with the same bits on every target.
#![allow(missing_docs, reason = "hidden, and the names are those of any vector library")]

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{NEGLIGIBLE_SQUARE, Vector, inverse_power_of_two, max, sqrt};
use crate::simd::Triple;

/// A point or a vector, to compute with. It may be padded, so shapes store arrays.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vec3(pub(super) Triple);

impl Vec3 {
    pub const ZERO: Self = Self::splat(0.0);
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    #[inline(always)]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self(Triple::new([x, y, z]))
    }

    #[inline(always)]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value, value)
    }

    #[inline(always)]
    pub fn of(point: impl Into<[f32; 3]>) -> Self {
        Self(Triple::new(point.into()))
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 3] {
        self.0.to_array()
    }

    #[inline(always)]
    pub fn x(self) -> f32 {
        self.to_array()[0]
    }

    #[inline(always)]
    pub fn y(self) -> f32 {
        self.to_array()[1]
    }

    #[inline(always)]
    pub fn z(self) -> f32 {
        self.to_array()[2]
    }

    #[inline(always)]
    pub fn yzx(self) -> Self {
        Self(self.0.rotated())
    }

    /// The product on each axis.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self(self.0.mul(other.0))
    }

    /// Negated on each axis on which `signs` has its sign bit set.
    #[inline(always)]
    pub fn flipped(self, signs: Self) -> Self {
        Self(self.0.flipped(signs.0))
    }

    /// A bit for each axis on which it is greater than `other`.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> u32 {
        self.0.exceeds(other.0)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        self.x() + self.y() + self.z()
    }

    /// The greatest component.
    #[inline(always)]
    pub fn greatest(self) -> f32 {
        max(max(self.x(), self.y()), self.z())
    }

    /// The first axis with the greatest component.
    #[inline(always)]
    pub fn greatest_axis(self) -> usize {
        (self.0.equals(Self::splat(self.greatest()).0) | 4).trailing_zeros() as usize
    }

    /// The size of the largest component.
    #[inline(always)]
    pub fn largest(self) -> f32 {
        self.abs().greatest()
    }

    /// The sum of the components' sizes: never less than the length, and NaN if one is.
    #[inline(always)]
    pub fn taxicab(self) -> f32 {
        self.abs().sum()
    }

    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self * 0.0 == Self::ZERO
    }

    /// The length of a vector of moderate size.
    #[inline(always)]
    pub fn length(self) -> f32 {
        sqrt(self.length_squared())
    }

    /// The length of a vector of any size.
    pub fn safe_length(self) -> f32 {
        let scale = inverse_power_of_two(self.largest());
        (self * scale).length() / scale
    }

    /// The direction of a vector of moderate size, and its length. Along an axis both are exact.
    #[inline(always)]
    pub fn direction_and_length(self) -> Option<(Self, f32)> {
        let square = self.length_squared();
        (square > NEGLIGIBLE_SQUARE).then(|| {
            let length = sqrt(square);
            (self / length, length)
        })
    }

    /// The direction of a vector of moderate size.
    #[inline]
    pub fn direction(self) -> Option<Self> {
        self.direction_and_length().map(|(direction, _)| direction)
    }

    /// The direction of any finite vector but zero. One that is already of unit length, as far as rounding allows, is
    /// kept as it is: so normalising twice changes nothing.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        if is_unit(self.length_squared()) { Some(self) } else { self.rescaled_direction() }
    }

    #[inline(never)]
    fn rescaled_direction(self) -> Option<Self> {
        (self * inverse_power_of_two(self.largest())).direction()
    }

    /// A unit vector square to this one, or y for zero.
    pub fn perpendicular(self) -> Self {
        let across = if self.y().abs() > self.x().abs() { Self::X } else { Self::Y };
        across.rejected_from(self).direction().unwrap_or(Self::Y)
    }

    /// This vector, or its opposite if `sign` is negative.
    #[inline(always)]
    pub fn signed(self, sign: f32) -> Self {
        self.flipped(Self::splat(sign + 0.0))
    }
}

/// Whether a squared length is as near to 1 as dividing by the length and squaring again is sure to give.
#[inline(always)]
pub fn is_unit(square: f32) -> bool {
    (square - 1.0).abs() <= 4.0 * f32::EPSILON
}

impl Vector for Vec3 {
    type Real = f32;

    #[inline(always)]
    fn dot(self, other: Self) -> f32 {
        self.times(other).sum()
    }

    #[inline(always)]
    fn cross(self, other: Self) -> Self {
        (self.times(other.yzx()) - self.yzx().times(other)).yzx()
    }
}

impl PartialEq for Vec3 {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other.0) == 7
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        vector.to_array()
    }
}

impl Add for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add(other.0))
    }
}

impl Sub for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.sub(other.0))
    }
}

impl Neg for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.flipped(Self::splat(-0.0))
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.times(Self::splat(factor))
    }
}

impl Div<f32> for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: f32) -> Self {
        Self(self.0.div(Self::splat(divisor).0))
    }
}
