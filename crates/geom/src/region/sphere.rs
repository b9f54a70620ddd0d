//! Balls and discs.

use super::probe::{Metric, Probe, ToProbe};
use crate::math::{all_axes, assert_dimension};
use crate::region::fault::Fault;
use crate::simd::{Mask, WideAabb};
use crate::{Aabb, Region};

/// All points within `radius` of `center`.
///
/// It touches a box whose [squared distance](Aabb::distance_sq_to_point) is at most `radius * radius`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sphere<const D: usize> {
    center: [f32; D],
    radius: f32,
}

/// A disc, as a query.
pub type Sphere2 = Sphere<2>;
/// A ball.
pub type Sphere3 = Sphere<3>;

impl<const D: usize> Sphere<D> {
    /// A sphere. With a NaN or a negative radius it is invalid, and touches nothing.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Region, Sphere2};
    /// let (blast, barrel) = (Sphere2::new([0.0, 0.0], 5.0), Aabb2::new([4.0, 4.0], [5.0, 5.0]));
    /// assert!(blast.aabb().overlaps(barrel) && !blast.touches(barrel));
    /// ```
    #[inline]
    pub fn new(center: impl Into<[f32; D]>, radius: f32) -> Self {
        assert_dimension::<D>();
        Self { center: center.into(), radius }
    }

    /// The centre.
    #[inline]
    pub fn center(self) -> [f32; D] {
        self.center
    }

    /// The radius.
    #[inline]
    pub fn radius(self) -> f32 {
        self.radius
    }

    /// The box around the sphere.
    #[inline]
    pub fn aabb(self) -> Aabb<D> {
        Aabb::from_point(self.center).expanded(self.radius)
    }

    /// Whether it is free of NaN, with a radius of zero or more.
    ///
    /// ```
    /// # use boxwood_geom::Sphere2;
    /// assert!(Sphere2::new([0.0, 0.0], 0.0).is_valid() && !Sphere2::new([0.0, 0.0], -1.0).is_valid());
    /// ```
    #[inline]
    pub fn is_valid(self) -> bool {
        all_axes::<D>(|i| !self.center[i].is_nan()) & (self.radius >= 0.0)
    }
}

impl<const D: usize> Region<D> for Sphere<D> {}

impl<const D: usize> ToProbe<D> for Sphere<D> {
    type Probe = Self;

    #[inline(always)]
    fn to_probe(&self) -> Option<Self> {
        self.is_valid().then_some(*self)
    }

    fn fault(&self) -> Option<Fault> {
        let radius = Fault::Number { field: "radius", value: self.radius, must_be: "zero or more" };
        (!self.is_valid()).then(|| Fault::nan_in("center", &self.center).unwrap_or(radius))
    }
}

impl<const D: usize> Probe<D> for Sphere<D> {
    #[inline(always)]
    fn test(&self, aabb: &Aabb<D>) -> bool {
        self.center.measure(aabb, self.radius * self.radius).is_some()
    }

    #[inline(always)]
    fn test_wide(&self, boxes: &WideAabb<D>) -> Mask {
        Mask::of(self.center.measure_wide(boxes, self.radius * self.radius).0)
    }
}
