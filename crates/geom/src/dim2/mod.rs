//! Solid 2D shapes and the contacts between them.
//!
//! Three layers, each of which knows only those before it:
//!
//! - `plane` has vectors, exact predicates, and what decides whether a list of points is a polygon.
//! - `kernel` sees every convex shape as a few corners and a radius, and answers for all pairs with one routine.
//! - The files here are the public types, which validate their input and hand it to the kernel.

mod capsule;
mod circle;
pub(crate) mod collide;
mod common;
pub(crate) mod contact;
mod convex_polygon;
mod kernel;
mod measure;
mod outline;
mod plane;
mod polygon;
mod pose;
pub(crate) mod segment;
pub(crate) mod shape;
mod triangle;

pub use capsule::Capsule2;
pub use circle::Circle2;
pub use collide::Collide2;
pub use contact::{Contact2, Manifold2, RayHit2, Separation2};
pub use convex_polygon::ConvexPolygon2;
pub use polygon::Polygon2;
pub use pose::Pose2;
pub use segment::Segment2;
pub use shape::Shape2;
pub use triangle::Triangle2;
