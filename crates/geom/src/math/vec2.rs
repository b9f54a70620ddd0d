//! Vectors and directions, with the same bits on every target.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{inverse_power_of_two, max, min, sqrt};

/// A point or a vector. The order is by `x`, then by `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(0.0, 0.0);
    pub const X: Self = Self::new(1.0, 0.0);

    #[inline(always)]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub fn of(point: impl Into<[f32; 2]>) -> Self {
        let [x, y] = point.into();
        Self { x, y }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Turned a quarter counter-clockwise.
    #[inline(always)]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned a quarter clockwise.
    #[inline(always)]
    pub fn right(self) -> Self {
        Self::new(self.y, -self.x)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(min(self.x, other.x), min(self.y, other.y))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(max(self.x, other.x), max(self.y, other.y))
    }

    /// The size of the larger component.
    #[inline(always)]
    pub fn largest(self) -> f32 {
        max(self.x.abs(), self.y.abs())
    }

    /// The sum of the components' sizes: never less than the length, and NaN if either is.
    #[inline(always)]
    pub fn taxicab(self) -> f32 {
        self.x.abs() + self.y.abs()
    }

    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The length, which overflows only if it must.
    pub fn length(self) -> f32 {
        let scale = inverse_power_of_two(self.largest());
        sqrt((self * scale).dot(self * scale)) / scale
    }

    /// The vector to another point, in a type where it neither overflows nor cancels. No query uses it.
    pub fn wide_offset_to(self, to: Self) -> [f64; 2] {
        [f64::from(to.x) - f64::from(self.x), f64::from(to.y) - f64::from(self.y)]
    }

    /// The unit vector in this direction, or `None` for zero. One that is already of unit length, as far as rounding
    /// allows, is kept as it is: so normalising twice changes nothing.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        /// The most that dividing by the length and squaring again can be out by.
        const SLACK: f32 = 4.0 * f32::EPSILON;
        if (self.dot(self) - 1.0).abs() <= SLACK { Some(self) } else { Direction::of(self).map(Direction::unit) }
    }

    /// The point of the segment from `start` to `end` nearest to this one. Squares of differences must not overflow.
    #[inline]
    pub fn nearest_on(self, start: Self, end: Self) -> Self {
        let edge = end - start;
        let fraction = (self - start).dot(edge) / edge.dot(edge);
        if fraction >= 1.0 { end } else { start + edge * max(fraction, 0.0) }
    }
}

/// A direction, kept as a vector of moderate size and that vector's length.
///
/// Dividing by the length last, where a unit vector would be rounded first, keeps a point that is exactly on a slanted
/// line at a distance of exactly zero.
#[derive(Clone, Copy, Debug)]
pub struct Direction {
    pub vector: Vec2,
    pub length: f32,
}

impl Direction {
    pub const X: Self = Self { vector: Vec2::X, length: 1.0 };

    /// The direction of any finite vector but zero.
    #[inline]
    pub fn of(vector: Vec2) -> Option<Self> {
        let largest = vector.largest();
        // Along an axis the unit vector is exact.
        let on_axis = vector.x == 0.0 || vector.y == 0.0;
        let vector = if on_axis { vector / largest } else { vector * inverse_power_of_two(largest) };
        (largest > 0.0).then(|| Self { vector, length: sqrt(vector.dot(vector)) })
    }

    /// The direction from one finite point to another, even if their difference overflows.
    #[inline]
    pub fn between(from: Vec2, to: Vec2) -> Option<Self> {
        let difference = to - from;
        Self::of(if difference.is_finite() { difference } else { to * 0.5 - from * 0.5 })
    }

    #[inline(always)]
    pub fn unit(self) -> Vec2 {
        self.vector / self.length
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline(always)]
    fn from(Vec2 { x, y }: Vec2) -> Self {
        [x, y]
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}
