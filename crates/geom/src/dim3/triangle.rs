//! Triangles.

use super::Pose3;
use super::methods::convex_shape;
use super::query::{CoreKind, ShapeProxy};
use crate::convex::{ShapeError, eq_by_value, require, require_finite};
use crate::math::{Turn, Vec2, Vec3, Vector, inverse_power_of_two, max, orient2d};

/// A flat triangle with two sides.
///
/// ```
/// use boxwood_geom::{Ray3, Triangle3};
///
/// let roof = Triangle3::new([0.0, 2.0, 0.0], [0.0, 2.0, 3.0], [4.0, 2.0, 0.0])?;
/// assert_eq!((roof.area(), roof.normal()), (6.0, [0.0, 1.0, 0.0]));
/// let hit = roof.cast_ray(&Ray3::new([1.0, 0.0, 1.0], [0.0, 1.0, 0.0])).unwrap();
/// assert_eq!((hit.t, hit.normal), (2.0, [0.0, -1.0, 0.0]));
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Triangle3 {
    corners: [[f32; 3]; 3],
}

/// A triangle of any three points, even on one line.
#[inline]
pub fn triangle3(corners: [[f32; 3]; 3]) -> Triangle3 {
    Triangle3 { corners }
}

impl Triangle3 {
    /// A triangle, from corners in either winding.
    ///
    /// # Errors
    ///
    /// If a coordinate, or the difference of two, is not finite, or the corners lie exactly on one line.
    pub fn new(a: impl Into<[f32; 3]>, b: impl Into<[f32; 3]>, c: impl Into<[f32; 3]>) -> Result<Self, ShapeError> {
        let corners = [a.into(), b.into(), c.into()];
        let [a, b, c] = corners.map(Vec3::of);
        require_finite([b - a, c - b, a - c].map(Vec3::to_array).as_flattened())?;
        let has_shadow = |axis: usize| {
            let [a, b, c] = corners.map(|corner| Vec2::new(corner[axis], corner[(axis + 1) % 3]));
            orient2d(a, b, c) != Turn::Straight
        };
        require((0..3).any(has_shadow), ShapeError::ZeroArea)?;
        Ok(Self { corners })
    }

    /// The corners, as they were given.
    #[inline]
    pub fn corners(&self) -> [[f32; 3]; 3] {
        self.corners
    }

    /// The unit vector out of the side from which the corners go counter-clockwise.
    pub fn normal(&self) -> [f32; 3] {
        self.scaled_cross().0.normalized().unwrap_or(Vec3::Y).into()
    }

    /// The area of one side.
    pub fn area(&self) -> f32 {
        let (cross, scale) = self.scaled_cross();
        0.5 * cross.safe_length() / scale / scale
    }

    /// The cross product of two edges, and the factor by which each was scaled to keep that in range.
    fn scaled_cross(&self) -> (Vec3, f32) {
        let [_, first, second] = self.prepared().vectors;
        let scale = inverse_power_of_two(max(first.largest(), second.largest()));
        ((first * scale).stable_cross(second * scale), scale)
    }

    #[inline(always)]
    pub(super) fn prepared(&self) -> ShapeProxy<'static> {
        ShapeProxy::triangle(&self.corners)
    }

    #[inline(always)]
    fn map(&self, map: impl Fn(Vec3) -> Vec3) -> Self {
        let [a, b, c] = self.corners;
        Self { corners: [map(Vec3::of(a)).into(), map(Vec3::of(b)).into(), map(Vec3::of(c)).into()] }
    }

    #[inline]
    fn shifted(&self, offset: Vec3) -> Self {
        self.map(|corner| corner + offset)
    }

    #[inline]
    fn moved(&self, pose: Pose3) -> Self {
        self.map(|corner| Vec3::of(pose.rotate(corner)) + Vec3::of(pose.translation()))
    }

    fn numbers(&self) -> [f32; 9] {
        bytemuck::cast(self.corners)
    }
}

convex_shape!(Triangle3, Some(CoreKind::Triangle));
eq_by_value!(Triangle3);
