//! Any convex shape.

use core::ops::Add;

use super::common::{Measure, outline_of, shape_methods};
use super::{Capsule2, Circle2, ConvexPolygon2, Pose2, Segment2, Triangle2};
use crate::Aabb2;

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
pub(crate) use each_shape;

impl Shape2 {
    shape_methods!();

    /// Whether a point is inside it or on its boundary.
    pub fn contains_point(&self, point: impl Into<[f32; 2]>) -> bool {
        let point = point.into();
        each_shape!(self, shape => shape.contains_point(point))
    }

    /// Points on its boundary, as [`Capsule2::outline`] gives them.
    pub fn outline(&self, segments: usize) -> impl Iterator<Item = [f32; 2]> + Clone + use<> {
        each_shape!(self, shape => outline_of(shape, segments))
    }

    /// The shape, moved by `offset`. `shape + offset` does the same.
    #[must_use]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        let offset = offset.into();
        each_shape!(self, shape => shape.translated(offset).into())
    }

    /// The shape, turned about the origin and then translated.
    #[must_use]
    pub fn transformed(&self, pose: Pose2) -> Self {
        each_shape!(self, shape => shape.transformed(pose).into())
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

impl<P: Into<[f32; 2]>> Add<P> for Shape2 {
    type Output = Self;

    fn add(self, offset: P) -> Self {
        self.translated(offset)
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
