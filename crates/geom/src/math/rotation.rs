//! Rotations in space: quaternions to store and compose, and matrices to apply.
#![allow(missing_docs, reason = "hidden, and the names are those of any vector library")]

use super::{Vec3, Vector, inverse_power_of_two, is_unit, max, sqrt};
use crate::simd::Triple;

/// A quaternion of unit length, to rounding: x, y, z and w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quaternion([f32; 4]);

impl Quaternion {
    pub const IDENTITY: Self = Self([0.0, 0.0, 0.0, 1.0]);

    /// Normalises four numbers, unless they are of unit length already. Zero gives the identity.
    #[inline]
    pub fn new(numbers: [f32; 4]) -> Self {
        if is_unit(Self(numbers).length_squared()) { Self(numbers) } else { Self(numbers).normalized() }
    }

    #[inline(never)]
    fn normalized(self) -> Self {
        let scale = inverse_power_of_two(max(self.parts().0.largest(), self.0[3].abs()));
        let scaled = Self(self.0.map(|number| number * scale));
        let length = sqrt(scaled.length_squared());
        if length == 0.0 { Self::IDENTITY } else { Self(scaled.0.map(|number| number / length)) }
    }

    #[inline(always)]
    fn parts(self) -> (Vec3, f32) {
        let [x, y, z, w] = self.0;
        (Vec3::new(x, y, z), w)
    }

    #[inline(always)]
    fn length_squared(self) -> f32 {
        let [x, y, z, w] = self.0;
        (x * x + y * y) + (z * z + w * w)
    }

    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self.length_squared().is_finite()
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        self.0
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        let [x, y, z, w] = self.0;
        Self([-x, -y, -z, w])
    }

    /// This rotation, after `inner`.
    #[inline(always)]
    pub fn after(self, inner: Self) -> Self {
        // Most shapes are kept unturned.
        if inner.parts().0 == Vec3::ZERO { self } else { self.times(inner) }
    }

    #[inline]
    fn times(self, inner: Self) -> Self {
        let ((outer, outer_w), (inner, inner_w)) = (self.parts(), inner.parts());
        let [x, y, z] = (inner * outer_w + outer * inner_w + outer.cross(inner)).to_array();
        Self::new([x, y, z, outer_w * inner_w - outer.dot(inner)])
    }

    /// The matrix, as its three wrapped diagonals. Dividing by the squared length cancels the quaternion's rounding, so
    /// that quarter turns are exact and a turn about an axis leaves that axis exactly as it is.
    #[inline(always)]
    fn diagonals(self) -> [Vec3; 3] {
        let ((vector, w), once) = (self.parts(), 1.0 / self.length_squared());
        let (squares, pairs, mixed) = (vector.times(vector), vector.times(vector.yzx()), vector.yzx().yzx() * w);
        let main = (Vec3::splat(w * w) + squares) - (squares.yzx() + squares.yzx().yzx());
        [main * once, (pairs - mixed) * (once + once), (pairs + mixed).yzx().yzx() * (once + once)]
    }

    /// Turns a vector.
    #[inline(always)]
    pub fn turn(self, vector: Vec3) -> Vec3 {
        let [main, second, third] = self.diagonals();
        main.times(vector) + second.times(vector.yzx()) + third.times(vector.yzx().yzx())
    }

    #[inline(always)]
    pub fn axes(self) -> Axes {
        let [main, second, third] = self.diagonals();
        Axes([
            Vec3::new(main.x(), third.y(), second.z()),
            Vec3::new(second.x(), main.y(), third.z()),
            Vec3::new(third.x(), second.y(), main.z()),
        ])
    }
}

/// A rotation matrix, as its columns: where the x, y and z axes go.
#[derive(Clone, Copy, Debug)]
pub struct Axes(pub [Vec3; 3]);

impl Axes {
    pub const IDENTITY: Self = Self([Vec3::X, Vec3::Y, Vec3::Z]);

    /// Axes whose z is the unit vector `normal`, by the method of Duff and others. They are exact if it is an axis.
    #[inline]
    pub fn around(normal: Vec3) -> Self {
        let [x, y, z] = normal.to_array();
        let sign = 1f32.copysign(z);
        let a = -1.0 / (sign + z);
        let b = x * y * a;
        Self([Vec3::new(1.0 + sign * x * x * a, sign * b, -sign * x), Vec3::new(b, sign + y * y * a, -y), normal])
    }

    /// Turns a vector.
    #[inline(always)]
    pub fn to_world(self, local: Vec3) -> Vec3 {
        self.0[0] * local.x() + self.0[1] * local.y() + self.0[2] * local.z()
    }

    /// Turns a vector back.
    #[inline(always)]
    pub fn to_local(self, world: Vec3) -> Vec3 {
        Vec3(Triple::sums([self.0[0].times(world).0, self.0[1].times(world).0, self.0[2].times(world).0]))
    }

    /// The rotation that undoes this one. Its `to_world` is quicker than this one's `to_local`.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        let [a, b, c] = self.0;
        Self([Vec3::new(a.x(), b.x(), c.x()), Vec3::new(a.y(), b.y(), c.y()), Vec3::new(a.z(), b.z(), c.z())])
    }

    /// This rotation, after `inner`.
    #[inline(always)]
    pub fn after(self, Self([a, b, c]): Self) -> Self {
        Self([self.to_world(a), self.to_world(b), self.to_world(c)])
    }

    /// Half the size of the box around a turned box.
    #[inline]
    pub fn extent(self, half_size: Vec3) -> Vec3 {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()]).to_world(half_size)
    }
}
