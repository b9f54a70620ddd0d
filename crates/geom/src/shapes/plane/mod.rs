//! Vectors, exact predicates, and the checks that make a polygon of a list of points.

mod corners;
mod exact;
mod path;
mod simple;
mod vec2;

pub use corners::{MAX_CONVEX_CORNERS, convex_corners, hull_corners};
pub use exact::{Turn, turn};
pub use path::{Path, Survey};
pub use simple::is_simple;
pub use vec2::{Heading, Vec2, clamp, inverse_power_of_two, sqrt};
