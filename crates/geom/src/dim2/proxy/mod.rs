//! Convex shapes as the queries see them: a point, a segment or a polygon, grown by a radius. Box2D's shape proxy is
//! the same idea.
//!
//! Every public convex shape is a [`Capsule`] or a [`Polygon`], so a query has at most four compiled copies.
//!
//! Much here and in `query` is inlined by force, except on bare metal: there a vector operation is four scalar ones,
//! and flash counts for more than a call.

mod capsule;
mod chain;
mod convex;
mod polygon;
mod polygon_proxy;

pub use capsule::{Capsule, CapsuleProxy};
pub use chain::Chain;
pub use convex::{ConvexShape, EdgeSeparation, NEGLIGIBLE, Proxy, ROUNDING, indices, tolerance};
pub use polygon::Polygon;
