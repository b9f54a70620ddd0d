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

mod shapes;

use std::ops::Add;

pub use uom;
use uom::si::area::square_meter;
pub use uom::si::f32::{Area, Length};
use uom::si::length::meter;

use crate::{Collide2, Shape2};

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
    ///
    /// ```
    /// use boxwood::units::{Circle2, Length, uom::si::length::meter};
    ///
    /// let m = Length::new::<meter>;
    /// let ball = Circle2::new([m(0.0); 2], m(1.0))?;
    /// assert_eq!(ball.in_meters().aabb().max, [1.0; 2]);
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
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
    ///
    /// ```
    /// use boxwood::units::{Circle2, Length, uom::si::length::meter};
    ///
    /// let m = Length::new::<meter>;
    /// let ball = Circle2::new([m(0.0); 2], m(1.0))?;
    /// let manifold = (ball + [m(1.5), m(0.0)]).manifold(&ball);
    /// assert_eq!(manifold.map(|manifold| manifold.push_out()), Some([m(0.5), m(0.0)]));
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    pub fn manifold<Other>(&self, other: &InMeters<Other>) -> Option<Manifold2>
    where
        T: Collide2<Other>,
    {
        self.0.manifold(&other.0).map(InMeters)
    }

    /// The shortest distance between them: zero if they overlap.
    ///
    /// ```
    /// use boxwood::units::{Circle2, Length, uom::si::length::{kilometer, meter}};
    ///
    /// let m = Length::new::<meter>;
    /// let ball = Circle2::new([m(0.0); 2], m(1.0))?;
    /// let far = ball + [Length::new::<kilometer>(1.0), m(0.0)];
    /// assert_eq!(ball.distance(&far).get::<meter>().round(), 998.0);
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    pub fn distance<Other>(&self, other: &InMeters<Other>) -> Length
    where
        T: Collide2<Other>,
    {
        meters(self.0.distance(&other.0))
    }
}

impl<T: Copy + Into<Shape2>> InMeters<T> {
    /// The area.
    ///
    /// ```
    /// use boxwood::units::{Length, Triangle2, uom::si::{area::square_meter, length::centimeter}};
    ///
    /// let cm = Length::new::<centimeter>;
    /// let sail = Triangle2::new([cm(0.0); 2], [cm(400.0), cm(0.0)], [cm(0.0), cm(100.0)])?;
    /// assert_eq!(sail.area().get::<square_meter>(), 2.0);
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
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

#[cfg(test)]
mod tests {
    use uom::si::length::{foot, kilometer, millimeter};

    use super::*;
    use crate::ShapeError;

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
