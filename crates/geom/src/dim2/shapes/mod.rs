//! The public shapes, a file each, and the methods that they share.

mod capsule;
mod circle;
mod convex_polygon;
mod measure;
mod methods;
mod outline;
mod polygon;
mod segment;
mod shape;
mod triangle;

pub use capsule::Capsule2;
pub use circle::Circle2;
pub use convex_polygon::ConvexPolygon2;
pub use polygon::Polygon2;
pub use segment::{Segment2, segment2};
pub use shape::Shape2;
#[cfg(feature = "defmt")]
pub(crate) use shape::each_shape;
pub use triangle::Triangle2;
