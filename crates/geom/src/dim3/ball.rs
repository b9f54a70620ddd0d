//! Balls.

use super::Pose3;
use super::methods::convex_shape;
use super::query::{CoreKind, ShapeProxy};
use crate::convex::{ShapeError, eq_by_value, require, require_finite};
use crate::math::Vec3;

/// All points within a radius of a centre. To search a tree with one, use a [`Sphere3`](crate::Sphere3).
///
/// ```
/// use boxwood_geom::{Ball3, Ray3};
///
/// let ball = Ball3::new([5.0, 0.0, 0.0], 2.0)?;
/// assert_eq!(ball.distance_to_point([5.0, 3.0, 4.0]), 3.0);
/// let hit = ball.cast_ray(&Ray3::new([0.0; 3], [1.0, 0.0, 0.0])).unwrap();
/// assert_eq!((hit.t, hit.normal), (3.0, [-1.0, 0.0, 0.0]));
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ball3 {
    center: [f32; 3],
    radius: f32,
}

impl Ball3 {
    /// A ball.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or the radius is not above zero.
    #[inline]
    pub fn new(center: impl Into<[f32; 3]>, radius: f32) -> Result<Self, ShapeError> {
        let ball = Self { center: center.into(), radius };
        require_finite(&ball.numbers())?;
        require(radius > 0.0, ShapeError::NonPositiveRadius)?;
        Ok(ball)
    }

    /// The centre.
    #[inline]
    pub fn center(&self) -> [f32; 3] {
        self.center
    }

    /// The radius.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The same ball somewhere else.
    #[inline]
    #[must_use]
    pub fn with_center(&self, center: impl Into<[f32; 3]>) -> Self {
        Self { center: center.into(), ..*self }
    }

    #[inline(always)]
    pub(super) fn prepared(&self) -> ShapeProxy<'static> {
        ShapeProxy::ball(Vec3::of(self.center), self.radius)
    }

    #[inline]
    fn shifted(&self, offset: Vec3) -> Self {
        self.with_center(Vec3::of(self.center) + offset)
    }

    #[inline]
    fn moved(&self, pose: Pose3) -> Self {
        self.with_center(pose.apply(self.center))
    }

    #[inline]
    fn numbers(&self) -> [f32; 4] {
        let [x, y, z] = self.center;
        [x, y, z, self.radius]
    }
}

convex_shape!(Ball3, Some(CoreKind::Point));
eq_by_value!(Ball3);
