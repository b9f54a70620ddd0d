//! Circles.

use core::borrow::Borrow;

use super::methods::convex_methods;
use crate::convex::{ShapeError, eq_by_value, require, require_finite};
use crate::dim2::collide::AsConvex;
use crate::dim2::pose::Pose2;
use crate::dim2::proxy::Capsule;
use crate::math::Vec2;

/// All points within a radius of a centre.
///
/// ```
/// use boxwood_geom::{Circle2, Ray2};
///
/// let ball = Circle2::new([5.0, 0.0], 2.0)?;
/// let hit = ball.cast_ray(&Ray2::new([0.0, 0.0], [1.0, 0.0])).unwrap();
/// assert_eq!((hit.t, hit.normal), (3.0, [-1.0, 0.0]));
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Circle2 {
    center: [f32; 2],
    radius: f32,
}

impl Circle2 {
    /// A circle.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or the radius is not above zero.
    #[inline]
    pub fn new(center: impl Into<[f32; 2]>, radius: f32) -> Result<Self, ShapeError> {
        let circle = Self { center: center.into(), radius };
        require_finite(&circle.numbers())?;
        require(radius > 0.0, ShapeError::NonPositiveRadius)?;
        Ok(circle)
    }

    /// The centre.
    #[inline]
    pub fn center(&self) -> [f32; 2] {
        self.center
    }

    /// The radius.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The same circle somewhere else.
    ///
    /// ```
    /// # use boxwood_geom::Circle2;
    /// assert_eq!(Circle2::new([1.0, 1.0], 2.0)?.with_center([5.0, 0.0]), Circle2::new([5.0, 0.0], 2.0)?);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn with_center(&self, center: impl Into<[f32; 2]>) -> Self {
        Self { center: center.into(), ..*self }
    }

    #[inline]
    fn moved(&self, pose: Pose2) -> Self {
        self.with_center(pose.apply(self.center))
    }

    fn numbers(&self) -> [f32; 3] {
        [self.center[0], self.center[1], self.radius]
    }
}

convex_methods!(Circle2, "Circle2::new([0.0, 0.0], 1.0)?");
eq_by_value!(Circle2);

impl AsConvex for Circle2 {
    type Kind = Capsule;

    #[inline(always)]
    fn as_convex(&self) -> impl Borrow<Capsule> {
        Capsule::circle(Vec2::of(self.center), self.radius)
    }
}
