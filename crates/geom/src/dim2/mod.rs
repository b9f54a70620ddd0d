//! Solid 2D shapes and the contacts between them.
//!
//! Each layer knows only those before it:
//!
//! - `pose` and `results` are plain values.
//! - `polyline` decides whether a list of points is a polygon, and finds hulls.
//! - `proxy` sees every convex shape as a capsule or a rounded polygon.
//! - `query` has the algorithms: the separating axis test, clipping, distance and the shape cast.
//! - `collide` is the public trait over those.
//! - `shapes` has the public types, which validate their input.

mod collide;
mod nearness;
mod polyline;
mod pose;
mod proxy;
mod query;
mod results;
mod shapes;

pub use collide::Collide2;
pub use pose::Pose2;
pub use results::{Contact2, Manifold2, RayHit2, Separation2};
pub use shapes::{Capsule2, Circle2, ConvexPolygon2, Polygon2, Segment2, Shape2, Triangle2};

/// What meshes need in order to answer as the shapes do.
pub(crate) mod for_meshes {
    pub use super::collide::Sealed2;
    pub use super::nearness::nearness2;
    pub use super::results::{manifold2, ray_hit2, separation2};
    pub use super::shapes::segment2;
}

#[cfg(feature = "defmt")]
pub(crate) use shapes::each_shape;
