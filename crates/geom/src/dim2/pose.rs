//! Rigid moves.

use core::fmt;
use core::ops::Mul;

use crate::math::{Vec2, max, min, sin_cos};
use crate::{Aabb2, Ray2};

/// A turn counter-clockwise about the origin, followed by a translation.
///
/// ```
/// use boxwood_geom::Pose2;
///
/// let pose = Pose2::new([10.0, 0.0], core::f32::consts::FRAC_PI_2);
/// let [x, y] = pose.apply([1.0, 0.0]);
/// assert!((x - 10.0).abs() < 1e-6 && (y - 1.0).abs() < 1e-6);
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Pose2 {
    translation: Vec2,
    /// Where the x axis goes: the cosine and the sine.
    rotation: Vec2,
}

impl Pose2 {
    /// The pose that moves nothing.
    pub const IDENTITY: Self = Self { translation: Vec2::ZERO, rotation: Vec2::X };

    /// Turns by `radians`, then translates. If either is not finite, a shape that it moves touches nothing.
    #[inline]
    pub fn new(translation: impl Into<[f32; 2]>, radians: f32) -> Self {
        let (sin, cos) = sin_cos(radians);
        Self { translation: Vec2::of(translation), rotation: Vec2::new(cos, sin) }
    }

    /// Translates without turning.
    #[inline]
    pub fn from_translation(translation: impl Into<[f32; 2]>) -> Self {
        Self { translation: Vec2::of(translation), ..Self::IDENTITY }
    }

    /// Turns the x axis toward `direction`, which need not be of unit length, then translates. This needs no
    /// trigonometry, and quarter turns are exact. `None` if the direction is zero or not finite.
    ///
    /// ```
    /// # use boxwood_geom::Pose2;
    /// let aim = Pose2::from_direction([0.0, 0.0], [0.0, 7.0]).unwrap();
    /// assert_eq!(aim.apply([2.0, 0.0]), [0.0, 2.0]);
    /// ```
    #[inline]
    pub fn from_direction(translation: impl Into<[f32; 2]>, direction: impl Into<[f32; 2]>) -> Option<Self> {
        let direction = Some(Vec2::of(direction)).filter(|direction| direction.is_finite())?;
        Some(Self { translation: Vec2::of(translation), rotation: direction.normalized()? })
    }

    /// Where the origin goes.
    #[inline]
    pub fn translation(&self) -> [f32; 2] {
        self.translation.into()
    }

    /// The turn in radians, from -π to π.
    ///
    /// ```
    /// # use boxwood_geom::Pose2;
    /// assert!((Pose2::new([0.0, 0.0], 7.0).angle() - (7.0 - core::f32::consts::TAU)).abs() < 1e-6);
    /// ```
    pub fn angle(&self) -> f32 {
        libm::atan2f(self.rotation.y, self.rotation.x)
    }

    /// Where the x axis points after the turn: the cosine and the sine of the angle.
    #[inline]
    pub fn direction(&self) -> [f32; 2] {
        self.rotation.into()
    }

    /// Whether it has no NaN or infinity.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() & self.rotation.is_finite()
    }

    /// The pose that undoes this one.
    ///
    /// ```
    /// # use boxwood_geom::Pose2;
    /// let ship = Pose2::from_direction([10.0, 0.0], [0.0, 1.0]).unwrap();
    /// assert_eq!(ship.inverse().apply([10.0, 3.0]), [3.0, 0.0]); // straight ahead of it
    /// ```
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        let back = Self { rotation: Vec2::new(self.rotation.x, -self.rotation.y), ..Self::IDENTITY };
        Self { translation: -back.turn(self.translation), ..back }
    }

    /// Where a point goes.
    #[inline]
    pub fn apply(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        self.place(Vec2::of(point)).into()
    }

    /// Where a vector points after the turn.
    ///
    /// ```
    /// # use boxwood_geom::Pose2;
    /// let ship = Pose2::from_direction([10.0, 0.0], [0.0, 1.0]).unwrap();
    /// assert_eq!((ship.rotate([1.0, 0.0]), ship.apply([1.0, 0.0])), ([0.0, 1.0], [10.0, 1.0]));
    /// ```
    #[inline]
    pub fn rotate(&self, vector: impl Into<[f32; 2]>) -> [f32; 2] {
        self.turn(Vec2::of(vector)).into()
    }

    #[inline]
    pub(super) fn place(&self, point: Vec2) -> Vec2 {
        self.turn(point) + self.translation
    }

    #[inline]
    fn turn(&self, vector: Vec2) -> Vec2 {
        self.rotation * vector.x + self.rotation.left() * vector.y
    }

    /// Turns a unit vector, and keeps rounding from building up in its length.
    #[inline]
    pub(super) fn turn_unit(&self, unit: Vec2) -> Vec2 {
        let turned = self.turn(unit);
        turned.normalized().unwrap_or(turned)
    }
}

impl fmt::Debug for Pose2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pose2").field("translation", &self.translation()).field("direction", &self.direction()).finish()
    }
}

impl Default for Pose2 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `outer * inner` applies `inner` first.
///
/// ```
/// # use boxwood_geom::Pose2;
/// let (ship, turret) = (Pose2::from_direction([10.0, 0.0], [0.0, 1.0]).unwrap(), Pose2::from_translation([2.0, 0.0]));
/// assert_eq!((ship * turret).translation(), [10.0, 2.0]);
/// ```
impl Mul for Pose2 {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { translation: self.place(inner.translation), rotation: self.turn_unit(inner.rotation) }
    }
}

impl Aabb2 {
    /// The box around its corners, turned about the origin and then translated. An invalid box stays as it is.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Pose2};
    /// let quarter_turn = Pose2::from_direction([10.0, 0.0], [0.0, 1.0]).unwrap();
    /// let plank = Aabb2::new([0.0, 0.0], [4.0, 1.0]);
    /// assert_eq!(plank.transformed(quarter_turn), Aabb2::new([9.0, 0.0], [10.0, 4.0]));
    /// ```
    #[inline]
    #[must_use]
    pub fn transformed(self, pose: Pose2) -> Self {
        // Arvo's method. An axis that adds nothing is left out, since the box may be infinite along it.
        let term = |factor: f32, axis: usize, pick: fn(f32, f32) -> f32| {
            if factor == 0.0 { 0.0 } else { pick(factor * self.min[axis], factor * self.max[axis]) }
        };
        let Vec2 { x: cos, y: sin } = pose.rotation;
        let corner = |pick| {
            Vec2::new(term(cos, 0, pick) + term(-sin, 1, pick), term(sin, 0, pick) + term(cos, 1, pick))
                + pose.translation
        };
        if self.is_valid() { Self::new(corner(min), corner(max)) } else { self }
    }
}

impl Ray2 {
    /// The ray, turned about the origin and then translated. It keeps its range and the meaning of `t`.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Pose2, Ray2};
    /// // Cast at a shape that is kept about its own origin, by taking the ray there.
    /// let (ball, pose) = (Circle2::new([0.0, 0.0], 1.0).unwrap(), Pose2::from_translation([5.0, 0.0]));
    /// let ray = Ray2::new([0.0, 0.0], [1.0, 0.0]).transformed(pose.inverse());
    /// assert_eq!(ball.cast_ray(&ray).unwrap().t, 4.0);
    /// ```
    #[inline]
    #[must_use]
    pub fn transformed(self, pose: Pose2) -> Self {
        Self::new(pose.apply(self.origin()), pose.rotate(self.direction())).with_range(self.t_min(), self.t_max())
    }
}
