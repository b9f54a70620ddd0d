//! Capsules.

use core::borrow::Borrow;
use core::fmt;

use super::methods::convex_methods;
use crate::convex::{ShapeError, eq_by_value, require, require_finite};
use crate::dim2::collide::AsConvex;
use crate::dim2::pose::Pose2;
use crate::dim2::proxy::Capsule;
use crate::math::{Direction, Vec2};

/// All points within a radius of a segment, its spine.
///
/// ```
/// use boxwood_geom::Capsule2;
///
/// let capsule = Capsule2::new([0.0, 0.0], 4.0, 1.0, [1.0, 0.0])?;
/// assert_eq!(capsule.spine_end(), [2.0, 0.0]);
/// assert!(capsule.contains_point([3.0, 0.0]));
/// assert_eq!(capsule.closest_boundary_point([0.0, 3.0]), [0.0, 1.0]);
/// assert_eq!((capsule + [5.0, 0.0]).center(), [5.0, 0.0]);
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Capsule2(Capsule);

impl Capsule2 {
    /// A capsule whose spine is `length` long and points along `orientation`, which is normalised.
    ///
    /// # Errors
    ///
    /// If a number is not finite, the length is negative, the radius is not above zero or the orientation is zero.
    ///
    /// ```
    /// # use boxwood_geom::Capsule2;
    /// let player = Capsule2::new([0.0, 1.0], 1.0, 0.5, [0.0, 1.0])?;
    /// assert_eq!(player.aabb().size(), [1.0, 2.0]); // the caps add to the length
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    #[inline]
    pub fn new(
        center: impl Into<[f32; 2]>,
        length: f32,
        radius: f32,
        orientation: impl Into<[f32; 2]>,
    ) -> Result<Self, ShapeError> {
        let (center, orientation) = (Vec2::of(center), Vec2::of(orientation));
        require_finite(&[center.x, center.y, length, radius, orientation.x, orientation.y])?;
        require(length >= 0.0, ShapeError::NegativeSize)?;
        require(radius > 0.0, ShapeError::NonPositiveRadius)?;
        let axis = orientation.normalized().ok_or(ShapeError::ZeroOrientation)?;
        Ok(Self(Capsule { center, axis, length, radius }))
    }

    /// A capsule around the segment between two points. If they are equal, it is a circle that points along x.
    ///
    /// It keeps a centre, a length and an orientation, so the ends that it gives back may differ by rounding.
    ///
    /// # Errors
    ///
    /// If a number or the spine's length is not finite, or the radius is not above zero.
    ///
    /// ```
    /// # use boxwood_geom::Capsule2;
    /// let arm = Capsule2::from_spine([0.0, 0.0], [3.0, 4.0], 0.5)?;
    /// assert_eq!((arm.center(), arm.length(), arm.orientation()), ([1.5, 2.0], 5.0, [0.6, 0.8]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    #[inline]
    pub fn from_spine(start: impl Into<[f32; 2]>, end: impl Into<[f32; 2]>, radius: f32) -> Result<Self, ShapeError> {
        let (start, end) = (Vec2::of(start), Vec2::of(end));
        let spine = end - start;
        Self::new(start + spine * 0.5, spine.length(), radius, Direction::of(spine).map_or(Vec2::X, Direction::unit))
    }

    /// The middle of the spine.
    #[inline]
    pub fn center(&self) -> [f32; 2] {
        self.0.center.into()
    }

    /// The length of the spine, without the caps.
    #[inline]
    pub fn length(&self) -> f32 {
        self.0.length
    }

    /// The radius of the caps, which is half the width.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.0.radius
    }

    /// The unit vector from the spine's start toward its end.
    #[inline]
    pub fn orientation(&self) -> [f32; 2] {
        self.0.axis.into()
    }

    /// The centre of the first cap.
    #[inline]
    pub fn spine_start(&self) -> [f32; 2] {
        (self.0.center - self.0.half()).into()
    }

    /// The centre of the second cap.
    #[inline]
    pub fn spine_end(&self) -> [f32; 2] {
        (self.0.center + self.0.half()).into()
    }

    /// The same capsule somewhere else.
    #[inline]
    #[must_use]
    pub fn with_center(&self, center: impl Into<[f32; 2]>) -> Self {
        Self(Capsule { center: Vec2::of(center), ..self.0 })
    }

    #[inline]
    fn moved(&self, pose: Pose2) -> Self {
        // A turn that is not finite spoils the centre too. The axis stays valid, so that `with_center` mends all.
        let axis = Some(pose.turn_unit(self.0.axis)).filter(|axis| axis.is_finite()).unwrap_or(self.0.axis);
        Self(Capsule { center: pose.place(self.0.center), axis, ..self.0 })
    }

    fn numbers(&self) -> [f32; 6] {
        let Capsule { center, axis, length, radius } = self.0;
        [center.x, center.y, length, radius, axis.x, axis.y]
    }
}

convex_methods!(Capsule2, "Capsule2::from_spine([0.0, -2.0], [0.0, 2.0], 1.0)?");
eq_by_value!(Capsule2);

impl AsConvex for Capsule2 {
    type Kind = Capsule;

    #[inline(always)]
    fn as_convex(&self) -> impl Borrow<Capsule> {
        &self.0
    }
}

impl fmt::Debug for Capsule2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Capsule2")
            .field("center", &self.center())
            .field("length", &self.length())
            .field("radius", &self.radius())
            .field("orientation", &self.orientation())
            .finish()
    }
}
