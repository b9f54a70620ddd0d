//! Shapes whose lengths and areas carry their units, as [`uom`] quantities.
//!
//! Each is the plain shape of the same name, kept in metres. A position is a `[Length; 2]`; a direction has no unit.
//!
//! ```
//! use boxwood::units::uom::si::length::{centimeter, meter};
//! use boxwood::units::{Capsule2, Circle2, Length};
//!
//! let m = Length::new::<meter>;
//! let capsule = Capsule2::new([m(0.0), m(0.0)], m(4.0), Length::new::<centimeter>(100.0), [1.0, 0.0])?;
//! let ball = Circle2::new([m(0.0), m(1.5)], m(1.0))?;
//! assert_eq!(ball.manifold(&capsule).unwrap().depth(), m(0.5));
//! assert_eq!(capsule.to_plain::<centimeter>()?.length(), 400.0);
//! # Ok::<(), boxwood::ShapeError>(())
//! ```

use std::ops::Add;

pub use uom;
use uom::Conversion;
use uom::si::area::square_meter;
pub use uom::si::f32::{Area, Length};
use uom::si::length::{Unit, meter};

use crate::{Collide2, Shape2, ShapeError};

/// A shape or a manifold whose numbers are metres. Use it by its aliases, such as [`Capsule2`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InMeters<T>(T);

/// A [`crate::Capsule2`] with units.
pub type Capsule2 = InMeters<crate::Capsule2>;
/// A [`crate::Circle2`] with units.
pub type Circle2 = InMeters<crate::Circle2>;
/// A [`crate::Triangle2`] with units.
pub type Triangle2 = InMeters<crate::Triangle2>;
/// A [`crate::Polygon2`] with units, to collide capsules and circles with.
pub type Polygon2 = InMeters<crate::Polygon2<Vec<[f32; 2]>>>;
/// A [`crate::Manifold2`] with units.
pub type Manifold2 = InMeters<crate::Manifold2>;

fn meters(length: f32) -> Length {
    Length::new::<meter>(length)
}

fn plain(point: [Length; 2]) -> [f32; 2] {
    point.map(|length| length.get::<meter>())
}

impl<T> InMeters<T> {
    /// The plain value, in metres, for the queries that have no form with units.
    pub fn in_meters(&self) -> &T {
        &self.0
    }

    /// Whether they share a point. Touching counts.
    pub fn overlaps<Other>(&self, other: &InMeters<Other>) -> bool
    where
        T: Collide2<Other>,
    {
        self.0.overlaps(&other.0)
    }

    /// How they overlap, or `None` if they are apart or only touch.
    pub fn manifold<Other>(&self, other: &InMeters<Other>) -> Option<Manifold2>
    where
        T: Collide2<Other>,
    {
        self.0.manifold(&other.0).map(InMeters)
    }

    /// The shortest distance between them: zero if they overlap.
    pub fn distance<Other>(&self, other: &InMeters<Other>) -> Length
    where
        T: Collide2<Other>,
    {
        meters(self.0.distance(&other.0))
    }
}

impl<T: Copy + Into<Shape2>> InMeters<T> {
    /// The area.
    pub fn area(&self) -> Area {
        Area::new::<square_meter>(self.0.into().area())
    }

    /// The length of the way around it.
    pub fn perimeter(&self) -> Length {
        meters(self.0.into().perimeter())
    }

    /// The centre of its area.
    pub fn centroid(&self) -> [Length; 2] {
        self.0.into().centroid().map(meters)
    }

    /// Whether a point is inside it or on its boundary.
    pub fn contains_point(&self, point: [Length; 2]) -> bool {
        self.0.into().contains_point(plain(point))
    }

    /// The distance to a point: zero from inside.
    pub fn distance_to_point(&self, point: [Length; 2]) -> Length {
        meters(self.0.into().distance_to_point(plain(point)))
    }

    /// The point of its boundary nearest to `point`, from inside too.
    pub fn closest_boundary_point(&self, point: [Length; 2]) -> [Length; 2] {
        self.0.into().closest_boundary_point(plain(point)).map(meters)
    }

    /// Points on its boundary, as [`crate::Capsule2::outline`] gives them.
    pub fn outline(&self, segments: usize) -> impl Iterator<Item = [Length; 2]> + Clone + use<T> {
        self.0.into().outline(segments).map(|point| point.map(meters))
    }
}

/// Moves the shape.
impl<T: Add<[f32; 2], Output = T>> Add<[Length; 2]> for InMeters<T> {
    type Output = Self;

    fn add(self, offset: [Length; 2]) -> Self {
        Self(self.0 + plain(offset))
    }
}

impl Capsule2 {
    /// As [`crate::Capsule2::new`].
    pub fn new(
        center: [Length; 2],
        length: Length,
        radius: Length,
        orientation: impl Into<[f32; 2]>,
    ) -> Result<Self, ShapeError> {
        crate::Capsule2::new(plain(center), length.get::<meter>(), radius.get::<meter>(), orientation).map(Self)
    }

    /// As [`crate::Capsule2::from_spine`].
    pub fn from_spine(start: [Length; 2], end: [Length; 2], radius: Length) -> Result<Self, ShapeError> {
        crate::Capsule2::from_spine(plain(start), plain(end), radius.get::<meter>()).map(Self)
    }

    /// From a capsule whose numbers are in the unit `U`. Fails if one overflows or the radius vanishes.
    pub fn from_plain<U: Unit + Conversion<f32, T = f32>>(capsule: crate::Capsule2) -> Result<Self, ShapeError> {
        let [length, radius] = [capsule.length(), capsule.radius()].map(Length::new::<U>);
        Self::new(capsule.center().map(Length::new::<U>), length, radius, capsule.orientation())
    }

    /// The capsule with its numbers in the unit `U`. Fails if one overflows or the radius vanishes.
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
        Self(self.0.with_center(plain(center)))
    }
}

impl Circle2 {
    /// As [`crate::Circle2::new`].
    pub fn new(center: [Length; 2], radius: Length) -> Result<Self, ShapeError> {
        crate::Circle2::new(plain(center), radius.get::<meter>()).map(Self)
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
        Self(self.0.with_center(plain(center)))
    }
}

impl Triangle2 {
    /// As [`crate::Triangle2::new`].
    pub fn new(a: [Length; 2], b: [Length; 2], c: [Length; 2]) -> Result<Self, ShapeError> {
        crate::Triangle2::new(plain(a), plain(b), plain(c)).map(Self)
    }
}

impl Polygon2 {
    /// As [`crate::Polygon2::new`].
    pub fn new(points: impl IntoIterator<Item = [Length; 2]>) -> Result<Self, ShapeError> {
        crate::Polygon2::new(points.into_iter().map(plain).collect()).map(Self)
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

#[cfg(test)]
mod tests {
    use uom::si::length::{foot, kilometer, millimeter};

    use super::*;

    fn at(x: f32, y: f32) -> [Length; 2] {
        [x, y].map(meters)
    }

    fn capsule() -> Capsule2 {
        Capsule2::new(at(0.0, 0.0), meters(4.0), meters(1.0), [1.0, 0.0]).unwrap()
    }

    #[test]
    fn a_capsule_is_measured_in_lengths_and_areas() {
        let capsule = capsule();
        assert!((capsule.perimeter().get::<meter>() - 14.283).abs() < 1e-3);
        assert!((capsule.area().get::<square_meter>() - 11.142).abs() < 1e-3);
        assert_eq!([capsule.spine_start(), capsule.spine_end()], [at(-2.0, 0.0), at(2.0, 0.0)]);
        assert!(capsule.contains_point(at(3.0, 0.0)) && !capsule.contains_point(at(0.0, 1.5)));
        assert_eq!(capsule.distance_to_point(at(10.0, 0.0)), meters(7.0));
        assert_eq!(capsule.closest_boundary_point(at(0.0, 3.0)), at(0.0, 1.0));
        assert_eq!(capsule + at(5.0, 0.0), capsule.with_center(at(5.0, 0.0)));
    }

    #[test]
    fn a_capsule_meets_circles_capsules_triangles_and_polygons() {
        let (capsule, corners) = (capsule(), [at(-1.0, -3.0), at(1.0, -3.0), at(0.0, -0.5)]);
        assert!(capsule.overlaps(&Circle2::new(at(0.0, 1.5), meters(1.0)).unwrap()));
        assert_eq!(capsule.distance(&(capsule + at(0.0, 5.0))), meters(3.0));
        let triangle = capsule.manifold(&Triangle2::new(corners[0], corners[1], corners[2]).unwrap()).unwrap();
        assert_eq!((triangle.push_out(), triangle.positions().next()), (at(0.0, 0.5), Some(corners[2])));
        assert_eq!(capsule.manifold(&Polygon2::new(corners).unwrap()), Some(triangle));
    }

    #[test]
    fn conversion_uses_the_unit_that_is_named() {
        let plain = capsule().to_plain::<foot>().unwrap();
        assert!((plain.length() - 13.123).abs() < 1e-3);
        assert!((Capsule2::from_plain::<foot>(plain).unwrap().radius() - meters(1.0)).abs() < meters(1e-6));
        let huge = crate::Circle2::new([0.0; 2], 1e37).unwrap();
        assert_eq!(Circle2::from_plain::<kilometer>(huge), Err(ShapeError::NonFinite));
        assert_eq!(Circle2::from_plain::<meter>(huge).unwrap().to_plain::<millimeter>(), Err(ShapeError::NonFinite));
    }
}
