//! What one vector in space and four at a time have in common, so that a formula is written once for both.
#![allow(missing_docs, reason = "hidden, and the names are those of any vector library")]

use core::ops::{Add, Div, Mul, Sub};

use super::{max, min};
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
        self.pick_max(Self::splat(floor))
    }

    #[inline(always)]
    fn at_most(self, ceiling: f32) -> Self {
        self.pick_min(Self::splat(ceiling))
    }
}

/// A vector in space, or one in each of four lanes.
pub trait Vector: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Self::Real, Output = Self> {
    type Real: Real;

    fn dot(self, other: Self) -> Self::Real;

    fn cross(self, other: Self) -> Self;

    #[inline(always)]
    fn length_squared(self) -> Self::Real {
        self.dot(self)
    }

    /// One over the squared length, and finite even for zero.
    #[inline(always)]
    fn inverse_square(self) -> Self::Real {
        Self::Real::all(1.0) / self.length_squared().at_least(NEGLIGIBLE_SQUARE)
    }

    /// What is left without the part along `direction`.
    #[inline(always)]
    fn rejected_from(self, direction: Self) -> Self {
        self - direction * (self.dot(direction) * direction.inverse_square())
    }

    /// The cross product, which stays square to both vectors when they are nearly parallel. The plain one then cancels,
    /// and points anywhere.
    #[inline(always)]
    fn stable_cross(self, other: Self) -> Self {
        self.cross(other.rejected_from(self))
    }
}
