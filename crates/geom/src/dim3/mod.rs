//! Solid 3D shapes and the contacts between them.
//!
//! The files here are the public types. They validate their input and hand it to `query`, which sees every convex shape
//! as a core and a radius.

mod ball;
mod capsule;
mod collide;
mod contact;
mod cuboid;
mod hull;
mod measure;
mod methods;
mod outline;
mod pose;
mod query;
mod segment;
mod shape;
mod triangle;

pub use ball::Ball3;
pub use capsule::Capsule3;
pub use collide::Collide3;
pub use contact::{Contact3, Manifold3, RayHit3, Separation3};
pub use cuboid::Cuboid3;
pub use hull::{Hull3, HullFace3};
pub use pose::Pose3;
pub use segment::Segment3;
pub use shape::Shape3;
pub use triangle::Triangle3;

/// What hulls, meshes and worlds are built on.
pub(crate) mod internal {
    pub use super::collide::{Obstacle3, Sealed3};
    pub use super::contact::{manifold3, ray_hit3, separation3};
    #[cfg(feature = "alloc")]
    pub use super::hull::{bake_coarse_hull, bake_cylinder, bake_hull};
    pub use super::hull::{hull_over, hull_proxy, unplaced_corners};
    pub use super::methods::{cast_ray3, contains_point3, nearness_to_point3};
    pub use super::outline::Outline3;
    pub use super::query::{Convex3, CoreKind, Nearness3, Polyhedron, Quad, Routines, ShapeCast3, ShapeProxy, Toward};
    pub use super::triangle::triangle3;
}
