//! Scalars, vectors and exact predicates, with the same bits on every target.

mod elementary;
pub mod float;
mod orient2d;
mod rotation;
mod vec2;
mod vec3;

pub use elementary::*;
pub use float::*;
pub use orient2d::{Turn, clears, orient2d};
pub use rotation::{Axes, Quaternion};
pub use vec2::{Heading, Vec2};
pub use vec3::{NEGLIGIBLE_SQUARE, Real, Vec3, Vec3x4, Vector3, is_unit};
