//! Any convex shape that borrows nothing.

use super::methods::convex_shape;
use super::query::ShapeProxy;
use super::{Ball3, Capsule3, Cuboid3, Pose3, Segment3, Triangle3};
use crate::math::Vec3;

/// Any convex shape but a hull, for a list that holds several kinds. It answers just as the shape in it does.
///
/// ```
/// use boxwood_geom::{Ball3, Collide3, Cuboid3, Shape3};
///
/// let level: [Shape3; 2] = [Ball3::new([0.0; 3], 1.0)?.into(), Cuboid3::new([5.0, 0.0, 0.0], [1.0; 3])?.into()];
/// assert_eq!(level[0].distance(&level[1]), 3.0);
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape3 {
    /// A ball.
    Ball(Ball3),
    /// A capsule.
    Capsule(Capsule3),
    /// A line segment.
    Segment(Segment3),
    /// A triangle.
    Triangle(Triangle3),
    /// A cuboid.
    Cuboid(Cuboid3),
}

/// Evaluates an expression for whichever shape a [`Shape3`] holds.
macro_rules! each_shape {
    ($any:expr, $shape:ident => $body:expr) => {
        match $any {
            Shape3::Ball($shape) => $body,
            Shape3::Capsule($shape) => $body,
            Shape3::Segment($shape) => $body,
            Shape3::Triangle($shape) => $body,
            Shape3::Cuboid($shape) => $body,
        }
    };
}

impl Shape3 {
    fn prepared(&self) -> ShapeProxy<'static> {
        each_shape!(self, shape => shape.prepared())
    }

    fn shifted(&self, offset: Vec3) -> Self {
        each_shape!(self, shape => shape.translated(offset).into())
    }

    fn moved(&self, pose: Pose3) -> Self {
        each_shape!(self, shape => shape.transformed(pose).into())
    }
}

convex_shape!(Shape3, None);

macro_rules! impl_from {
    ($($variant:ident($shape:ty)),*) => {$(
        impl From<$shape> for Shape3 {
            #[inline]
            fn from(shape: $shape) -> Self {
                Self::$variant(shape)
            }
        }
    )*};
}
impl_from!(Ball(Ball3), Capsule(Capsule3), Segment(Segment3), Triangle(Triangle3), Cuboid(Cuboid3));
