//! The checks that make a polygon of a list of points.

mod convex;
mod hull;
mod path;
mod self_intersection;

pub use convex::convex_corners;
pub use hull::{MAX_CONVEX_CORNERS, exact_hull, hull};
pub use path::{Path, Survey};
pub use self_intersection::{is_simple, self_intersection};
