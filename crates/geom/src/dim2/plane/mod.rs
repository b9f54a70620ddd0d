//! Vectors, exact predicates, and the checks that make a polygon of a list of points.

mod corners;
mod path;
mod simple;

pub use crate::math::{Heading, Turn, Vec2, clamp, inverse_power_of_two, orient2d, sqrt};
pub use corners::{MAX_CONVEX_CORNERS, convex_corners, hull_corners};
pub use path::{Path, Survey};
pub use simple::is_simple;
