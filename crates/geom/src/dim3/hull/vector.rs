//! Vectors of `f64`, for making and checking a polyhedron. No query uses them.

use core::ops::{Add, Mul, Sub};

/// A point or a direction. No product of three differences of `f32`s overflows or underflows in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DVec3(pub [f64; 3]);

impl DVec3 {
    #[inline]
    pub fn of(point: [f32; 3]) -> Self {
        Self([point[0].into(), point[1].into(), point[2].into()])
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    #[cfg(feature = "alloc")]
    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The unit vector of its direction, exactly so along an axis. That of zero is NaN.
    #[cfg(feature = "alloc")]
    pub fn unit(self) -> Self {
        let length = self.length();
        Self(self.0.map(|x| x / length))
    }
}

impl Add for DVec3 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Sub for DVec3 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl Mul<f64> for DVec3 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
