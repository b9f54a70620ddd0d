//! Rotations in space: quaternions to store and compose, and matrices to apply.
#![allow(missing_docs, reason = "hidden, and the names are those of any vector library")]

use super::{Vec3, inverse_power_of_two, is_unit, max, sqrt};

/// A quaternion of unit length, to rounding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quaternion {
    vector: Vec3,
    w: f32,
}

impl Quaternion {
    pub const IDENTITY: Self = Self { vector: Vec3::ZERO, w: 1.0 };

    /// Normalises x, y, z and w, unless they are of unit length already. Zero gives the identity.
    #[inline]
    pub fn new([x, y, z, w]: [f32; 4]) -> Self {
        let given = Self { vector: Vec3::new(x, y, z), w };
        if is_unit(given.length_squared()) { given } else { given.normalized() }
    }

    #[inline(never)]
    fn normalized(self) -> Self {
        let scale = inverse_power_of_two(max(self.vector.largest(), self.w.abs()));
        let scaled = Self { vector: self.vector * scale, w: self.w * scale };
        let length = sqrt(scaled.length_squared());
        if length == 0.0 { Self::IDENTITY } else { Self { vector: scaled.vector / length, w: scaled.w / length } }
    }

    #[inline(always)]
    fn length_squared(self) -> f32 {
        self.vector.length_squared() + self.w * self.w
    }

    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self.length_squared().is_finite()
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        [self.vector.x, self.vector.y, self.vector.z, self.w]
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { vector: -self.vector, w: self.w }
    }

    /// This rotation, after `inner`.
    #[inline]
    pub fn after(self, inner: Self) -> Self {
        let Vec3 { x, y, z } = inner.vector * self.w + self.vector * inner.w + self.vector.cross(inner.vector);
        Self::new([x, y, z, self.w * inner.w - self.vector.dot(inner.vector)])
    }

    /// The matrix. Dividing by the squared length cancels the quaternion's rounding, so that quarter turns are exact and
    /// a turn about an axis leaves that axis exactly as it is.
    #[inline]
    pub fn axes(self) -> Axes {
        let [x, y, z, w] = self.to_array();
        let [xx, yy, zz, ww] = [x * x, y * y, z * z, w * w];
        let once = 1.0 / ((xx + yy) + (zz + ww));
        let twice = once + once;
        Axes([
            Vec3::new(((ww + xx) - (yy + zz)) * once, (x * y + w * z) * twice, (x * z - w * y) * twice),
            Vec3::new((x * y - w * z) * twice, ((ww + yy) - (xx + zz)) * once, (y * z + w * x) * twice),
            Vec3::new((x * z + w * y) * twice, (y * z - w * x) * twice, ((ww + zz) - (xx + yy)) * once),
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
        let Vec3 { x, y, z } = normal;
        let sign = 1f32.copysign(z);
        let a = -1.0 / (sign + z);
        let b = x * y * a;
        Self([Vec3::new(1.0 + sign * x * x * a, sign * b, -sign * x), Vec3::new(b, sign + y * y * a, -y), normal])
    }

    /// Turns a vector.
    #[inline(always)]
    pub fn to_world(self, local: Vec3) -> Vec3 {
        self.0[0] * local.x + self.0[1] * local.y + self.0[2] * local.z
    }

    /// Turns a vector back.
    #[inline(always)]
    pub fn to_local(self, world: Vec3) -> Vec3 {
        Vec3::new(self.0[0].dot(world), self.0[1].dot(world), self.0[2].dot(world))
    }

    /// These axes, in the coordinates of `frame`.
    #[inline]
    pub fn seen_from(self, frame: Self) -> Self {
        Self([frame.to_local(self.0[0]), frame.to_local(self.0[1]), frame.to_local(self.0[2])])
    }

    /// Half the size of the box around a turned box.
    #[inline]
    pub fn extent(self, half_size: Vec3) -> Vec3 {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()]).to_world(half_size)
    }
}
