//! Boxes that can turn.

use core::fmt;

use super::Pose3;
use super::methods::convex_shape;
use super::query::{CoreKind, ShapeProxy};
use crate::Aabb3;
use crate::convex::{ShapeError, eq_by_value, require, require_finite};
use crate::math::Vec3;

/// A box at any angle, perhaps with rounded edges.
///
/// ```
/// use boxwood_geom::{Aabb3, Cuboid3, Pose3};
///
/// let plank = Cuboid3::new([0.0; 3], [2.0, 0.25, 0.5])?;
/// assert_eq!(plank.volume(), 2.0);
/// assert_eq!(plank.outline(16).count(), 12);
///
/// let post = plank.transformed(Pose3::from_axis_angle([0.0, 2.0, 0.0], [0.0, 0.0, 1.0], 90f32.to_radians()));
/// assert_eq!(post.aabb(), Aabb3::new([-0.25, 0.0, -0.5], [0.25, 4.0, 0.5]));
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Cuboid3 {
    pose: Pose3,
    half_size: [f32; 3],
    radius: f32,
}

impl Cuboid3 {
    /// A box along the axes. A half size may be 0. [`transformed`](Self::transformed) turns it.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or a half size is negative.
    #[inline]
    pub fn new(center: impl Into<[f32; 3]>, half_size: impl Into<[f32; 3]>) -> Result<Self, ShapeError> {
        let (center, half_size) = (center.into(), half_size.into());
        require_finite([center, half_size].as_flattened())?;
        require(half_size.iter().all(|&half| half >= 0.0), ShapeError::NegativeSize)?;
        Ok(Self { pose: Pose3::from_translation(center), half_size, radius: 0.0 })
    }

    /// The box grown outward by `radius`, in place of any earlier rounding.
    ///
    /// ```
    /// # use boxwood_geom::Cuboid3;
    /// let die = Cuboid3::new([0.0; 3], [1.0; 3])?.rounded(0.5)?;
    /// assert!(die.contains_point([1.5, 1.0, 1.0]) && !die.contains_point([1.4, 1.4, 1.4]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the radius is negative or not finite.
    #[inline]
    pub fn rounded(&self, radius: f32) -> Result<Self, ShapeError> {
        require_finite(&[radius])?;
        require(radius >= 0.0, ShapeError::NegativeSize)?;
        Ok(Self { radius, ..*self })
    }

    /// The box turned about its centre to a quaternion, given as x, y, z and w, in place of any earlier turn.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or all are zero.
    #[inline]
    pub fn with_rotation(&self, quaternion: impl Into<[f32; 4]>) -> Result<Self, ShapeError> {
        let quaternion = quaternion.into();
        require_finite(&quaternion)?;
        require(quaternion != [0.0; 4], ShapeError::ZeroOrientation)?;
        Ok(Self { pose: Pose3::new(self.center(), quaternion), ..*self })
    }

    /// The same box somewhere else.
    #[inline]
    #[must_use]
    pub fn with_center(&self, center: impl Into<[f32; 3]>) -> Self {
        Self { pose: Pose3::new(center, self.rotation()), ..*self }
    }

    /// The centre.
    #[inline]
    pub fn center(&self) -> [f32; 3] {
        self.pose.translation()
    }

    /// Half its size along each of its own axes, without the rounding.
    #[inline]
    pub fn half_size(&self) -> [f32; 3] {
        self.half_size
    }

    /// How it is turned, as the x, y, z and w of a unit quaternion.
    #[inline]
    pub fn rotation(&self) -> [f32; 4] {
        self.pose.rotation()
    }

    /// The radius of its rounding, or 0.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The corners, without the rounding. Bit `i` of a corner's index is set on the upper side of the box's axis `i`.
    pub fn corners(&self) -> [[f32; 3]; 8] {
        let half = self.half_size();
        core::array::from_fn(|index| {
            self.pose.apply([0, 1, 2].map(|axis| if index >> axis & 1 == 1 { half[axis] } else { -half[axis] }))
        })
    }

    #[inline(always)]
    pub(super) fn prepared(&self) -> ShapeProxy<'static> {
        ShapeProxy::cuboid(self.pose, Vec3::of(self.half_size), self.radius)
    }

    #[inline]
    fn shifted(&self, offset: Vec3) -> Self {
        Self { pose: self.pose.translated(offset), ..*self }
    }

    #[inline]
    fn moved(&self, pose: Pose3) -> Self {
        Self { pose: pose * self.pose, ..*self }
    }

    fn numbers(&self) -> [f32; 11] {
        let ([x, y, z], [i, j, k, w], half) = (self.center(), self.rotation(), self.half_size);
        [x, y, z, half[0], half[1], half[2], i, j, k, w, self.radius]
    }
}

convex_shape!(Cuboid3, Some(CoreKind::Cuboid));
eq_by_value!(Cuboid3);

/// The same box, to the rounding of its centre and half size. It must be valid and finite, and may be flat.
///
/// ```
/// # use boxwood_geom::{Aabb3, Cuboid3};
/// let tile = Aabb3::new([0.0; 3], [1.0, 0.25, 1.0]);
/// assert_eq!(Cuboid3::try_from(tile).unwrap().aabb(), tile);
/// ```
impl TryFrom<Aabb3> for Cuboid3 {
    type Error = ShapeError;

    fn try_from(aabb: Aabb3) -> Result<Self, ShapeError> {
        require_finite([aabb.min, aabb.max].as_flattened())?;
        require(aabb.is_valid(), ShapeError::NegativeSize)?;
        let (low, high) = (Vec3::of(aabb.min) * 0.5, Vec3::of(aabb.max) * 0.5);
        Self::new(low + high, high - low)
    }
}

impl fmt::Debug for Cuboid3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cuboid3")
            .field("center", &self.center())
            .field("half_size", &self.half_size())
            .field("rotation", &self.rotation())
            .field("radius", &self.radius)
            .finish()
    }
}
