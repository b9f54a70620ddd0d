//! Any convex shape.

use core::borrow::Borrow;

use super::capsule::Capsule2;
use super::circle::Circle2;
use super::convex_polygon::ConvexPolygon2;
use super::measure::Measure;
use super::methods::convex_methods;
use super::outline::{Outline, Outlined};
use super::segment::Segment2;
use super::triangle::Triangle2;
use crate::Aabb2;
use crate::dim2::collide::{AsConvex, Pair};
use crate::dim2::pose::Pose2;
use crate::dim2::proxy::{Capsule, Polygon};
use crate::dim2::query::Query;

/// Any convex shape, for a list that holds several kinds. It answers just as the shape in it does.
///
/// ```
/// use boxwood_geom::{Circle2, Collide2, Segment2, Shape2};
///
/// let level: [Shape2; 2] = [Circle2::new([0.0, 0.0], 1.0)?.into(), Segment2::new([4.0, -1.0], [4.0, 1.0])?.into()];
/// assert_eq!(level[0].distance(&level[1]), 3.0);
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape2 {
    /// A circle.
    Circle(Circle2),
    /// A capsule.
    Capsule(Capsule2),
    /// A line segment.
    Segment(Segment2),
    /// A triangle.
    Triangle(Triangle2),
    /// A convex polygon.
    ConvexPolygon(ConvexPolygon2),
}

/// Evaluates an expression for whichever shape a [`Shape2`] holds.
macro_rules! each_shape {
    ($any:expr, $shape:ident => $body:expr) => {
        match $any {
            Shape2::Circle($shape) => $body,
            Shape2::Capsule($shape) => $body,
            Shape2::Segment($shape) => $body,
            Shape2::Triangle($shape) => $body,
            Shape2::ConvexPolygon($shape) => $body,
        }
    };
}
#[cfg(feature = "defmt")]
pub(crate) use each_shape;

/// The kind of convex shape that a [`Shape2`] holds.
enum Kind<'a> {
    Capsule(Capsule),
    Polygon(&'a Polygon),
}

impl Shape2 {
    fn moved(&self, pose: Pose2) -> Self {
        each_shape!(self, shape => shape.transformed(pose).into())
    }

    /// Five types become two kinds here, so that a query is compiled for four pairs and not for twenty-five.
    /// On bare metal it is a call, so that what it builds leaves the stack before the query starts.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn kind<'a>(&'a self, room: &'a mut Option<Polygon>) -> Kind<'a> {
        match self {
            Self::Circle(circle) => Kind::Capsule(*circle.as_convex().borrow()),
            Self::Capsule(capsule) => Kind::Capsule(*capsule.as_convex().borrow()),
            Self::Segment(segment) => Kind::Polygon(room.insert(*segment.as_convex().borrow())),
            Self::Triangle(triangle) => Kind::Polygon(room.insert(*triangle.as_convex().borrow())),
            Self::ConvexPolygon(polygon) => Kind::Polygon(&polygon.0),
        }
    }
}

convex_methods!(Shape2, "Shape2::from(Circle2::new([0.0, 0.0], 1.0)?)");

impl<A: AsConvex> Pair<Shape2> for A {
    fn ask<Q: Query>(&self, other: &Shape2, query: Q) -> Option<Q::Answer> {
        match other.kind(&mut None) {
            Kind::Capsule(capsule) => self.ask(&capsule, query),
            Kind::Polygon(polygon) => self.ask(polygon, query),
        }
    }
}

impl<B> Pair<B> for Shape2
where
    Capsule: Pair<B>,
    Polygon: Pair<B>,
{
    fn ask<Q: Query>(&self, other: &B, query: Q) -> Option<Q::Answer> {
        match self.kind(&mut None) {
            Kind::Capsule(capsule) => capsule.ask(other, query),
            Kind::Polygon(polygon) => polygon.ask(other, query),
        }
    }
}

impl Outlined for Shape2 {
    fn arcs(&self, segments: usize) -> Outline {
        each_shape!(self, shape => shape.arcs(segments))
    }
}

impl Measure for Shape2 {
    fn area(&self) -> f32 {
        each_shape!(self, shape => shape.area())
    }

    fn perimeter(&self) -> f32 {
        each_shape!(self, shape => shape.perimeter())
    }

    fn centroid(&self) -> [f32; 2] {
        each_shape!(self, shape => shape.centroid())
    }

    #[inline]
    fn aabb(&self) -> Aabb2 {
        each_shape!(self, shape => shape.aabb())
    }
}

macro_rules! impl_from {
    ($($variant:ident($shape:ty)),*) => {$(
        impl From<$shape> for Shape2 {
            #[inline]
            fn from(shape: $shape) -> Self {
                Self::$variant(shape)
            }
        }
    )*};
}
impl_from!(Circle(Circle2), Capsule(Capsule2), Segment(Segment2), Triangle(Triangle2), ConvexPolygon(ConvexPolygon2));
