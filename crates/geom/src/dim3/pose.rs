//! Rigid moves.

use core::fmt;
use core::ops::Mul;

use crate::math::{Axes, Quaternion, Vec3, max, min, per_axis, sin_cos};
use crate::{Aabb3, Ray3};

/// A turn about the origin, followed by a translation. A shape moved by one that is not finite touches nothing.
///
/// ```
/// use boxwood_geom::Pose3;
///
/// let pose = Pose3::from_axis_angle([10.0, 0.0, 0.0], [0.0, 0.0, 1.0], core::f32::consts::FRAC_PI_2);
/// assert_eq!(pose.apply([1.0, 0.0, 0.0]), [10.0, 1.0, 0.0]);
/// assert_eq!((pose * pose).apply([1.0, 0.0, 0.0]), [9.0, 10.0, 0.0]);
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Pose3 {
    /// It is NaN if the rotation is not finite, so that it alone tells whether the pose is.
    translation: [f32; 3],
    rotation: Quaternion,
}

impl Pose3 {
    /// The pose that moves nothing.
    pub const IDENTITY: Self = Self { translation: [0.0; 3], rotation: Quaternion::IDENTITY };

    /// Turns by a quaternion, given as x, y, z and w, then translates. The quaternion is normalised; zero does not turn.
    ///
    /// ```
    /// # use boxwood_geom::Pose3;
    /// let half_turn = Pose3::new([0.0, 1.0, 0.0], [0.0, 5.0, 0.0, 0.0]);
    /// assert_eq!(half_turn.rotation(), [0.0, 1.0, 0.0, 0.0]);
    /// assert_eq!(half_turn.apply([1.0, 0.0, 2.0]), [-1.0, 1.0, -2.0]);
    /// ```
    #[inline]
    pub fn new(translation: impl Into<[f32; 3]>, quaternion: impl Into<[f32; 4]>) -> Self {
        let rotation = Quaternion::new(quaternion.into());
        Self { translation: if rotation.is_finite() { translation.into() } else { [f32::NAN; 3] }, rotation }
    }

    /// Translates without turning.
    #[inline]
    pub fn from_translation(translation: impl Into<[f32; 3]>) -> Self {
        Self { translation: translation.into(), ..Self::IDENTITY }
    }

    /// Turns by `radians` about `axis`, counter-clockwise as seen from its tip, then translates. The axis need not be of
    /// unit length; zero does not turn. Quarter and half turns about x, y or z are exact.
    pub fn from_axis_angle(translation: impl Into<[f32; 3]>, axis: impl Into<[f32; 3]>, radians: f32) -> Self {
        let (axis, (sin, cos)) = (Vec3::of(axis), sin_cos(0.5 * radians));
        // No `f32` is π, but the nearest one means it.
        let snapped = |x: f32| if x.abs() < 0.25 * f32::EPSILON * min(radians.abs(), 8.0) { 0.0 } else { x };
        let [x, y, z] = (axis.normalized().unwrap_or(axis * 0.0) * snapped(sin)).to_array();
        Self::new(translation, [x, y, z, snapped(cos)])
    }

    /// Where the origin goes.
    #[inline]
    pub fn translation(&self) -> [f32; 3] {
        self.translation
    }

    /// The turn, as the x, y, z and w of a unit quaternion.
    #[inline]
    pub fn rotation(&self) -> [f32; 4] {
        self.rotation.to_array()
    }

    /// Whether it is free of NaN and infinities.
    #[inline]
    pub fn is_finite(&self) -> bool {
        Vec3::of(self.translation).is_finite()
    }

    /// The pose that undoes this one.
    ///
    /// ```
    /// # use boxwood_geom::Pose3;
    /// let pose = Pose3::new([1.0, 2.0, 3.0], [1.0, 0.0, 0.0, 1.0]);
    /// assert_eq!(pose.inverse().apply(pose.apply([4.0, 5.0, 6.0])), [4.0, 5.0, 6.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.inverse();
        Self { translation: (-rotation.turn(Vec3::of(self.translation))).into(), rotation }
    }

    /// Where a point goes.
    #[inline]
    pub fn apply(&self, point: impl Into<[f32; 3]>) -> [f32; 3] {
        let (point, translation) = (Vec3::of(point), Vec3::of(self.translation));
        // Most shapes are kept about their own origin.
        if point == Vec3::ZERO { translation } else { self.rotation.turn(point) + translation }.into()
    }

    /// Where a vector points after the turn.
    #[inline]
    pub fn rotate(&self, vector: impl Into<[f32; 3]>) -> [f32; 3] {
        self.rotation.turn(Vec3::of(vector)).into()
    }

    /// The same turn, with `offset` added to the translation.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: impl Into<[f32; 3]>) -> Self {
        Self { translation: (Vec3::of(self.translation) + Vec3::of(offset)).into(), ..*self }
    }

    #[inline(always)]
    pub(super) fn axes(&self) -> Axes {
        self.rotation.axes()
    }
}

impl fmt::Debug for Pose3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pose3").field("translation", &self.translation()).field("rotation", &self.rotation()).finish()
    }
}

impl Default for Pose3 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `outer * inner` applies `inner` first.
impl Mul for Pose3 {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { translation: self.apply(inner.translation), rotation: self.rotation.after(inner.rotation) }
    }
}

impl Aabb3 {
    /// The box around its corners, turned about the origin and then translated. An invalid box stays as it is.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb3, Pose3};
    /// let quarter_turn = Pose3::new([10.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0]);
    /// let plank = Aabb3::new([0.0; 3], [4.0, 1.0, 2.0]);
    /// assert_eq!(plank.transformed(quarter_turn), Aabb3::new([9.0, 0.0, 0.0], [10.0, 4.0, 2.0]));
    /// ```
    #[inline]
    #[must_use]
    pub fn transformed(self, pose: Pose3) -> Self {
        // Arvo's method. An axis that adds nothing is left out, since the box may be infinite along it.
        let (columns, translation) = (pose.axes().0.map(Vec3::to_array), pose.translation());
        let corner = |pick: fn(f32, f32) -> f32| {
            per_axis::<3>(|row| {
                let term = |axis: usize| match columns[axis][row] {
                    0.0 => 0.0,
                    factor => pick(factor * self.min[axis], factor * self.max[axis]),
                };
                term(0) + term(1) + term(2) + translation[row]
            })
        };
        if self.is_valid() { Self::new(corner(min), corner(max)) } else { self }
    }
}

impl Ray3 {
    /// The ray, turned about the origin and then translated. It keeps its range and the meaning of `t`.
    ///
    /// ```
    /// # use boxwood_geom::{Ball3, Pose3, Ray3};
    /// // Cast at a shape that is kept about its own origin, by taking the ray there.
    /// let (ball, pose) = (Ball3::new([0.0; 3], 1.0).unwrap(), Pose3::from_translation([5.0, 0.0, 0.0]));
    /// let ray = Ray3::new([0.0; 3], [1.0, 0.0, 0.0]).transformed(pose.inverse());
    /// assert_eq!(ball.cast_ray(&ray).unwrap().t, 4.0);
    /// ```
    #[inline]
    #[must_use]
    pub fn transformed(self, pose: Pose3) -> Self {
        Self::new(pose.apply(self.origin()), pose.rotate(self.direction())).with_range(self.t_min(), self.t_max())
    }
}
