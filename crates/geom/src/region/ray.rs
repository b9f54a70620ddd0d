//! Rays and line segments.

use super::probe::ToProbe;
use super::slabs::{Slabs, reciprocal};
use crate::math::{all_axes, per_axis};
use crate::region::fault::Fault;
use crate::{Aabb, Cast, Projection, Region};

/// The points `origin + t * direction`, for `t` in a closed range.
///
/// The direction is not normalised, so `t` is in units of its length; a zero direction asks about one point.
///
/// A ray that touches a box in exact arithmetic hits it, for coordinates within ±2^126 and direction components that
/// are zero or between 2^-126 and 2^126 in size. It may also hit a box that it misses by a few ulps of `t`.
///
/// ```
/// use boxwood_geom::{Aabb3, Cast, Ray3};
///
/// let wall = Aabb3::new([6.0, -1.0, -1.0], [7.0, 1.0, 1.0]);
/// let ray = Ray3::new([0.0; 3], [2.0, 0.0, 0.0]);
/// assert_eq!(ray.entry(wall), Some(3.0));
/// assert_eq!(ray.with_max(2.5).entry(wall), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ray<const D: usize> {
    origin: [f32; D],
    direction: [f32; D],
    inverse: [f32; D],
    t_min: f32,
    t_max: f32,
}

/// A ray in the plane.
pub type Ray2 = Ray<2>;
/// A ray in space.
pub type Ray3 = Ray<3>;

impl<const D: usize> Ray<D> {
    /// A ray without end: `t` runs from 0 to infinity.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Cast, Ray2};
    /// let ray = Ray2::new([0.0, 0.0], [4.0, 0.0]);
    /// assert_eq!(ray.entry(Aabb2::from_point([10.0, 0.0])), Some(2.5)); // a time, not a distance
    /// ```
    #[inline]
    pub fn new(origin: impl Into<[f32; D]>, direction: impl Into<[f32; D]>) -> Self {
        let direction = direction.into();
        Self { origin: origin.into(), direction, inverse: reciprocal(direction), t_min: 0.0, t_max: f32::INFINITY }
    }

    /// The segment between two points: `t` runs from 0 to 1.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Cast, Ray2};
    /// let sight = Ray2::between([0.0, 0.0], [8.0, 0.0]);
    /// assert_eq!(sight.entry(Aabb2::new([2.0, -1.0], [3.0, 1.0])), Some(0.25));
    /// ```
    #[inline]
    pub fn between(from: impl Into<[f32; D]>, to: impl Into<[f32; D]>) -> Self {
        let (from, to) = (from.into(), to.into());
        Self::new(from, per_axis::<D>(|i| to[i] - from[i])).with_max(1.0)
    }

    /// A ray without end, from the reciprocal of its direction: infinite on an axis along which it does not move.
    ///
    /// ```
    /// # use boxwood_geom::Ray2;
    /// assert_eq!(Ray2::from_inverse([0.0, 0.0], [0.5, f32::INFINITY]).direction(), [2.0, 0.0]);
    /// ```
    #[inline]
    pub fn from_inverse(origin: impl Into<[f32; D]>, inv_direction: impl Into<[f32; D]>) -> Self {
        let given = inv_direction.into();
        let ray = Self::new(origin, per_axis::<D>(|i| 1.0 / given[i]));
        Self { inverse: per_axis(|i| if given[i] == 0.0 { ray.inverse[i] } else { given[i] }), ..ray }
    }

    /// The same ray, ending at `t_max`.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Ray2, Region};
    /// let ground = Aabb2::new([-9.0, -1.0], [9.0, 0.0]);
    /// let feeler = |height| Ray2::new([0.0, height], [0.0, -1.0]).with_max(0.25);
    /// assert!(feeler(0.25).touches(ground) && !feeler(0.5).touches(ground));
    /// ```
    #[inline]
    #[must_use]
    pub fn with_max(self, t_max: f32) -> Self {
        Self { t_max, ..self }
    }

    /// The same ray over another range, which may reach behind the origin.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Cast, Ray2};
    /// let line = Ray2::new([0.0, 0.0], [1.0, 0.0]).with_range(f32::NEG_INFINITY, f32::INFINITY);
    /// assert_eq!(line.entry(Aabb2::new([-5.0, -1.0], [-4.0, 1.0])), Some(-5.0));
    /// ```
    #[inline]
    #[must_use]
    pub fn with_range(self, t_min: f32, t_max: f32) -> Self {
        Self { t_min, t_max, ..self }
    }

    /// The point at `t`.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Cast, Ray2};
    /// let ray = Ray2::new([0.0, 4.0], [1.0, -2.0]);
    /// let t = ray.entry(Aabb2::new([-9.0, -1.0], [9.0, 0.0])).unwrap();
    /// assert_eq!(ray.at(t), [2.0, 0.0]);
    /// ```
    #[inline]
    pub fn at(&self, t: f32) -> [f32; D] {
        per_axis(|i| self.origin[i] + t * self.direction[i])
    }

    /// The point at `t = 0`.
    #[inline]
    pub fn origin(&self) -> [f32; D] {
        self.origin
    }

    /// How far the ray goes for each unit of `t`.
    #[inline]
    pub fn direction(&self) -> [f32; D] {
        self.direction
    }

    /// The reciprocal of each component of the direction.
    #[inline]
    pub fn inv_direction(&self) -> [f32; D] {
        self.inverse
    }

    /// The start of the range.
    #[inline]
    pub fn t_min(&self) -> f32 {
        self.t_min
    }

    /// The end of the range.
    #[inline]
    pub fn t_max(&self) -> f32 {
        self.t_max
    }

    /// Whether it is free of NaN, with `t_min <= t_max`. An invalid ray touches nothing.
    ///
    /// ```
    /// # use boxwood_geom::Ray2;
    /// assert!(Ray2::new([0.0, 0.0], [0.0, 0.0]).is_valid());
    /// assert!(!Ray2::new([0.0, 0.0], [1.0, 0.0]).with_max(-1.0).is_valid());
    /// ```
    #[inline]
    pub fn is_valid(&self) -> bool {
        all_axes::<D>(|i| !self.origin[i].is_nan() & !self.direction[i].is_nan()) & (self.t_min <= self.t_max)
    }

    #[inline]
    pub(crate) fn interval(&self, aabb: Aabb<D>) -> Option<(f32, f32)> {
        let entry = self.entry(aabb)?;
        Some((entry, self.to_probe()?.exit(&aabb, entry)))
    }
}

impl Ray3 {
    /// The ray's shadow on a plane, with the same range and the same meaning of `t`.
    ///
    /// ```
    /// # use boxwood_geom::{Projection, Ray3};
    /// let shot = Ray3::new([0.0, 2.0, 0.0], [1.0, -0.5, 3.0]);
    /// assert_eq!(shot.project(Projection::Xz).at(2.0), Projection::Xz.point(shot.at(2.0)));
    /// ```
    #[inline]
    pub fn project(self, projection: Projection) -> Ray2 {
        let [origin, direction, inverse] = [self.origin, self.direction, self.inverse].map(|p| projection.point(p));
        Ray2 { origin, direction, inverse, t_min: self.t_min, t_max: self.t_max }
    }
}

impl<const D: usize> Region<D> for Ray<D> {}

impl<const D: usize> Cast<D> for Ray<D> {}

impl<const D: usize> ToProbe<D> for Ray<D> {
    type Probe = Slabs<D>;

    #[inline(always)]
    fn to_probe(&self) -> Option<Slabs<D>> {
        self.is_valid().then(|| Slabs::new(Aabb::from_point(self.origin), self.inverse, self.t_min, self.t_max))
    }

    fn fault(&self) -> Option<Fault> {
        let Self { t_min, t_max, .. } = *self;
        Fault::nan_in("origin", &self.origin)
            .or(Fault::nan_in("direction", &self.direction))
            .or(Fault::nan("t_min", t_min))
            .or(Fault::nan("t_max", t_max))
            .or((t_min > t_max).then_some(Fault::Range { t_min, t_max }))
    }
}
