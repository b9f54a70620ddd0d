//! Four vectors in space at a time.
#![allow(missing_docs, reason = "hidden, and the names are those of any vector library")]

use core::ops::{Add, Mul, Sub};

use super::{Vec3, Vector};
use crate::simd::{Triple, f32x4};

/// A point or a vector in each of four lanes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vec3x4 {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

impl Vec3 {
    /// The same vector in every lane.
    #[inline(always)]
    pub fn wide(self) -> Vec3x4 {
        Vec3x4::new(f32x4::splat(self.x()), f32x4::splat(self.y()), f32x4::splat(self.z()))
    }
}

impl Vec3x4 {
    #[inline(always)]
    pub const fn new(x: f32x4, y: f32x4, z: f32x4) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn from_lanes([a, b, c, d]: [Vec3; 4]) -> Self {
        let [x, y, z] = Triple::transposed([a.0, b.0, c.0, d.0]);
        Self { x, y, z }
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

    /// `yes` in the lanes in which a comparison is true, and `no` in the others.
    #[inline(always)]
    pub fn select(mask: f32x4, yes: Self, no: Self) -> Self {
        Self::new(mask.select(yes.x, no.x), mask.select(yes.y, no.y), mask.select(yes.z, no.z))
    }
}

impl Vector for Vec3x4 {
    type Real = f32x4;

    #[inline(always)]
    fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
