//! Capsules.

use super::Pose3;
use super::methods::convex_shape;
use super::query::{CoreKind, ShapeProxy};
use crate::convex::{ShapeError, eq_by_value, require, require_finite};
use crate::math::Vec3;

/// All points within a radius of a segment, its spine.
///
/// ```
/// use boxwood_geom::Capsule3;
///
/// let player = Capsule3::new([0.0, 1.0, 0.0], 1.0, 0.5, [0.0, 1.0, 0.0])?;
/// assert_eq!(player.spine_end(), [0.0, 1.5, 0.0]);
/// assert!(player.contains_point([0.0, 2.0, 0.0]));
/// assert_eq!(player.closest_boundary_point([3.0, 1.0, 0.0]), [0.5, 1.0, 0.0]);
/// assert_eq!((player + [5.0, 0.0, 0.0]).aabb().min, [4.5, 0.0, -0.5]);
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Capsule3 {
    center: [f32; 3],
    length: f32,
    radius: f32,
    orientation: [f32; 3],
}

impl Capsule3 {
    /// A capsule whose spine is `length` long and points along `orientation`, which is normalised.
    ///
    /// # Errors
    ///
    /// If a number is not finite, the length is negative, the radius is not above zero or the orientation is zero.
    #[inline]
    pub fn new(
        center: impl Into<[f32; 3]>,
        length: f32,
        radius: f32,
        orientation: impl Into<[f32; 3]>,
    ) -> Result<Self, ShapeError> {
        let given = Self { center: center.into(), length, radius, orientation: orientation.into() };
        require_finite(&given.numbers())?;
        require(length >= 0.0, ShapeError::NegativeSize)?;
        require(radius > 0.0, ShapeError::NonPositiveRadius)?;
        let orientation = Vec3::of(given.orientation).normalized().ok_or(ShapeError::ZeroOrientation)?;
        Ok(Self { orientation: orientation.into(), ..given })
    }

    /// A capsule around the segment between two points. If they are equal, it is a ball that points along x.
    ///
    /// It keeps a centre, a length and an orientation, so the ends that it gives back may differ by rounding.
    ///
    /// ```
    /// # use boxwood_geom::Capsule3;
    /// let log = Capsule3::from_spine([1.0, 0.0, 0.0], [1.0, 0.0, 4.0], 0.5)?;
    /// assert_eq!((log.center(), log.length(), log.orientation()), ([1.0, 0.0, 2.0], 4.0, [0.0, 0.0, 1.0]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a number or the spine's length is not finite, or the radius is not above zero.
    #[inline]
    pub fn from_spine(start: impl Into<[f32; 3]>, end: impl Into<[f32; 3]>, radius: f32) -> Result<Self, ShapeError> {
        let start = Vec3::of(start);
        let spine = Vec3::of(end) - start;
        Self::new(start + spine * 0.5, spine.safe_length(), radius, if spine == Vec3::ZERO { Vec3::X } else { spine })
    }

    /// The middle of the spine.
    #[inline]
    pub fn center(&self) -> [f32; 3] {
        self.center
    }

    /// The length of the spine, without the caps.
    #[inline]
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The radius of the caps, which is half the width.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The unit vector from the spine's start toward its end.
    #[inline]
    pub fn orientation(&self) -> [f32; 3] {
        self.orientation
    }

    /// The centre of the first cap.
    #[inline]
    pub fn spine_start(&self) -> [f32; 3] {
        (Vec3::of(self.center) - self.half()).into()
    }

    /// The centre of the second cap.
    #[inline]
    pub fn spine_end(&self) -> [f32; 3] {
        (Vec3::of(self.center) + self.half()).into()
    }

    /// The same capsule somewhere else.
    #[inline]
    #[must_use]
    pub fn with_center(&self, center: impl Into<[f32; 3]>) -> Self {
        Self { center: center.into(), ..*self }
    }

    #[inline(always)]
    fn half(&self) -> Vec3 {
        Vec3::of(self.orientation) * (0.5 * self.length)
    }

    #[inline(always)]
    pub(super) fn prepared(&self) -> ShapeProxy<'static> {
        ShapeProxy::capsule(Vec3::of(self.center), self.half(), self.radius)
    }

    #[inline]
    fn shifted(&self, offset: Vec3) -> Self {
        self.with_center(Vec3::of(self.center) + offset)
    }

    #[inline]
    fn moved(&self, pose: Pose3) -> Self {
        // A turn that is not finite spoils the centre too. The orientation stays valid, so that `with_center` mends all.
        let orientation = Vec3::of(pose.rotate(self.orientation)).normalized().map_or(self.orientation, Vec3::to_array);
        Self { center: pose.apply(self.center), orientation, ..*self }
    }

    #[inline]
    fn numbers(&self) -> [f32; 8] {
        let ([x, y, z], [u, v, w]) = (self.center, self.orientation);
        [x, y, z, self.length, self.radius, u, v, w]
    }
}

convex_shape!(Capsule3, Some(CoreKind::Segment));
eq_by_value!(Capsule3);
