//! Vectors in space, one or four at a time, with the same bits on every target.
#![allow(missing_docs, reason = "hidden, and the names are those of any vector library")]

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{inverse_power_of_two, max, min, sqrt};
use crate::simd::{Pick, f32x4};

/// A squared length that counts as none. It is far enough above underflow to keep all its bits, and to divide by.
pub const NEGLIGIBLE_SQUARE: f32 = 1e-30;

/// A number, or one in each of four lanes.
pub trait Real: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    /// `x` in every lane.
    fn all(x: f32) -> Self;

    /// The greater of the two, or `floor` for NaN.
    fn at_least(self, floor: f32) -> Self;

    /// The lesser of the two, or `ceiling` for NaN.
    fn at_most(self, ceiling: f32) -> Self;

    /// The nearest value from 0 to 1.
    #[inline(always)]
    fn saturated(self) -> Self {
        self.at_least(0.0).at_most(1.0)
    }
}

impl Real for f32 {
    #[inline(always)]
    fn all(x: f32) -> Self {
        x
    }

    #[inline(always)]
    fn at_least(self, floor: f32) -> Self {
        max(self, floor)
    }

    #[inline(always)]
    fn at_most(self, ceiling: f32) -> Self {
        min(self, ceiling)
    }
}

impl Real for f32x4 {
    #[inline(always)]
    fn all(x: f32) -> Self {
        Self::splat(x)
    }

    #[inline(always)]
    fn at_least(self, floor: f32) -> Self {
        self.greater(Self::splat(floor))
    }

    #[inline(always)]
    fn at_most(self, ceiling: f32) -> Self {
        self.lesser(Self::splat(ceiling))
    }
}

/// A point or a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Vector3<T> {
    pub x: T,
    pub y: T,
    pub z: T,
}

/// One point or vector.
pub type Vec3 = Vector3<f32>;

/// A point or a vector in each of four lanes.
pub type Vec3x4 = Vector3<f32x4>;

impl<T: Real> Vector3<T> {
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    /// One over the squared length, and finite even for zero.
    #[inline(always)]
    pub fn inverse_square(self) -> T {
        T::all(1.0) / self.length_squared().at_least(NEGLIGIBLE_SQUARE)
    }

    /// What is left without the part along `direction`.
    #[inline(always)]
    pub fn rejected_from(self, direction: Self) -> Self {
        self - direction * (self.dot(direction) * direction.inverse_square())
    }

    /// The cross product, which stays square to both vectors when they are nearly parallel. The plain one then cancels,
    /// and points anywhere.
    #[inline(always)]
    pub fn stable_cross(self, other: Self) -> Self {
        self.cross(other.rejected_from(self))
    }
}

impl Vec3 {
    pub const ZERO: Self = Self::splat(0.0);
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    #[inline(always)]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value, value)
    }

    #[inline(always)]
    pub fn of(point: impl Into<[f32; 3]>) -> Self {
        let [x, y, z] = point.into();
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    /// The same vector in every lane.
    #[inline(always)]
    pub fn wide(self) -> Vec3x4 {
        Vec3x4::new(f32x4::splat(self.x), f32x4::splat(self.y), f32x4::splat(self.z))
    }

    #[inline(always)]
    pub fn zip(self, other: Self, zip: impl Fn(f32, f32) -> f32) -> Self {
        Self::new(zip(self.x, other.x), zip(self.y, other.y), zip(self.z, other.z))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, min)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, max)
    }

    /// The greatest component.
    #[inline(always)]
    pub fn greatest(self) -> f32 {
        max(max(self.x, self.y), self.z)
    }

    /// The first axis with the greatest component.
    #[inline(always)]
    pub fn greatest_axis(self) -> usize {
        if self.z > max(self.x, self.y) { 2 } else { usize::from(self.y > self.x) }
    }

    /// The size of the largest component.
    #[inline(always)]
    pub fn largest(self) -> f32 {
        self.abs().greatest()
    }

    /// The sum of the components' sizes: never less than the length, and NaN if one is.
    #[inline(always)]
    pub fn taxicab(self) -> f32 {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() & self.y.is_finite() & self.z.is_finite()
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
        let across = if self.y.abs() > self.x.abs() { Self::X } else { Self::Y };
        across.rejected_from(self).direction().unwrap_or(Self::Y)
    }

    /// This vector, or its opposite if `sign` is negative.
    #[inline(always)]
    pub fn signed(self, sign: f32) -> Self {
        self * 1f32.copysign(sign + 0.0)
    }
}

/// Whether a squared length is as near to 1 as dividing by the length and squaring again is sure to give.
#[inline(always)]
pub fn is_unit(square: f32) -> bool {
    (square - 1.0).abs() <= 4.0 * f32::EPSILON
}

impl Vec3x4 {
    #[inline(always)]
    pub fn from_lanes([a, b, c, d]: [Vec3; 4]) -> Self {
        let lanes = f32x4::from_array;
        Self::new(lanes([a.x, b.x, c.x, d.x]), lanes([a.y, b.y, c.y, d.y]), lanes([a.z, b.z, c.z, d.z]))
    }

    /// Three vectors, with the last repeated.
    #[inline(always)]
    pub fn from_three([a, b, c]: [Vec3; 3]) -> Self {
        Self::from_lanes([a, b, c, c])
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.as_array()[lane % 4], self.y.as_array()[lane % 4], self.z.as_array()[lane % 4])
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, vector: Vec3) {
        self.x.as_mut_array()[lane % 4] = vector.x;
        self.y.as_mut_array()[lane % 4] = vector.y;
        self.z.as_mut_array()[lane % 4] = vector.z;
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        vector.to_array()
    }
}

impl<T: Real> Add for Vector3<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Real> Sub for Vector3<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Neg for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl<T: Real> Mul<T> for Vector3<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Div<f32> for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor, self.z / divisor)
    }
}
