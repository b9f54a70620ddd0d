//! The constructors and getters of each shape with units, and of the manifold.

use uom::Conversion;
use uom::si::length::{Unit, meter};

use super::{Capsule2, Circle2, InMeters, Length, Manifold2, Polygon2, Triangle2, meters, plain};
use crate::ShapeError;

impl Capsule2 {
    /// As [`crate::Capsule2::new`].
    pub fn new(
        center: [Length; 2],
        length: Length,
        radius: Length,
        orientation: impl Into<[f32; 2]>,
    ) -> Result<Self, ShapeError> {
        crate::Capsule2::new(plain(center), length.get::<meter>(), radius.get::<meter>(), orientation).map(InMeters)
    }

    /// As [`crate::Capsule2::from_spine`].
    pub fn from_spine(start: [Length; 2], end: [Length; 2], radius: Length) -> Result<Self, ShapeError> {
        crate::Capsule2::from_spine(plain(start), plain(end), radius.get::<meter>()).map(InMeters)
    }

    /// From a capsule whose numbers are in the unit `U`. Fails if one overflows or the radius vanishes.
    ///
    /// ```
    /// use boxwood::units::{Capsule2, uom::si::length::{centimeter, meter}};
    ///
    /// let drawn = boxwood::Capsule2::new([0.0; 2], 200.0, 50.0, [0.0, 1.0])?;
    /// assert_eq!(Capsule2::from_plain::<centimeter>(drawn)?.radius().get::<meter>(), 0.5);
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    pub fn from_plain<U: Unit + Conversion<f32, T = f32>>(capsule: crate::Capsule2) -> Result<Self, ShapeError> {
        let [length, radius] = [capsule.length(), capsule.radius()].map(Length::new::<U>);
        Self::new(capsule.center().map(Length::new::<U>), length, radius, capsule.orientation())
    }

    /// The capsule with its numbers in the unit `U`. Fails if one overflows or the radius vanishes.
    ///
    /// ```
    /// use boxwood::units::{Capsule2, Length, uom::si::length::{centimeter, meter}};
    ///
    /// let m = Length::new::<meter>;
    /// let capsule = Capsule2::from_spine([m(0.0); 2], [m(0.0), m(2.0)], m(0.5))?;
    /// assert_eq!(capsule.to_plain::<centimeter>()?.center(), [0.0, 100.0]);
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    pub fn to_plain<U: Unit + Conversion<f32, T = f32>>(&self) -> Result<crate::Capsule2, ShapeError> {
        let center = self.center().map(|length| length.get::<U>());
        crate::Capsule2::new(center, self.length().get::<U>(), self.radius().get::<U>(), self.orientation())
    }

    /// The middle of the spine.
    pub fn center(&self) -> [Length; 2] {
        self.0.center().map(meters)
    }

    /// The length of the spine, without the caps.
    pub fn length(&self) -> Length {
        meters(self.0.length())
    }

    /// The radius of the caps.
    pub fn radius(&self) -> Length {
        meters(self.0.radius())
    }

    /// The unit vector from the spine's start toward its end.
    pub fn orientation(&self) -> [f32; 2] {
        self.0.orientation()
    }

    /// The centre of the first cap.
    pub fn spine_start(&self) -> [Length; 2] {
        self.0.spine_start().map(meters)
    }

    /// The centre of the second cap.
    pub fn spine_end(&self) -> [Length; 2] {
        self.0.spine_end().map(meters)
    }

    /// The same capsule somewhere else.
    #[must_use]
    pub fn with_center(&self, center: [Length; 2]) -> Self {
        InMeters(self.0.with_center(plain(center)))
    }
}

impl Circle2 {
    /// As [`crate::Circle2::new`].
    pub fn new(center: [Length; 2], radius: Length) -> Result<Self, ShapeError> {
        crate::Circle2::new(plain(center), radius.get::<meter>()).map(InMeters)
    }

    /// From a circle whose numbers are in the unit `U`. Fails if one overflows or the radius vanishes.
    pub fn from_plain<U: Unit + Conversion<f32, T = f32>>(circle: crate::Circle2) -> Result<Self, ShapeError> {
        Self::new(circle.center().map(Length::new::<U>), Length::new::<U>(circle.radius()))
    }

    /// The circle with its numbers in the unit `U`. Fails if one overflows or the radius vanishes.
    pub fn to_plain<U: Unit + Conversion<f32, T = f32>>(&self) -> Result<crate::Circle2, ShapeError> {
        crate::Circle2::new(self.center().map(|length| length.get::<U>()), self.radius().get::<U>())
    }

    /// The centre.
    pub fn center(&self) -> [Length; 2] {
        self.0.center().map(meters)
    }

    /// The radius.
    pub fn radius(&self) -> Length {
        meters(self.0.radius())
    }

    /// The same circle somewhere else.
    #[must_use]
    pub fn with_center(&self, center: [Length; 2]) -> Self {
        InMeters(self.0.with_center(plain(center)))
    }
}

impl Triangle2 {
    /// As [`crate::Triangle2::new`].
    pub fn new(a: [Length; 2], b: [Length; 2], c: [Length; 2]) -> Result<Self, ShapeError> {
        crate::Triangle2::new(plain(a), plain(b), plain(c)).map(InMeters)
    }
}

impl Polygon2 {
    /// As [`crate::Polygon2::new`].
    pub fn new(points: impl IntoIterator<Item = [Length; 2]>) -> Result<Self, ShapeError> {
        crate::Polygon2::new(points.into_iter().map(plain).collect()).map(InMeters)
    }
}

impl Manifold2 {
    /// The unit vector from `other` toward `self`.
    pub fn normal(&self) -> [f32; 2] {
        self.0.normal()
    }

    /// How far `self` must move along the normal to only touch `other`.
    pub fn depth(&self) -> Length {
        meters(self.0.depth())
    }

    /// The normal times the depth.
    pub fn push_out(&self) -> [Length; 2] {
        self.0.push_out().map(meters)
    }

    /// The one or two points of contact, on the surface of `other`.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = [Length; 2]> {
        self.0.points().iter().map(|point| point.position().map(meters))
    }
}
