//! Scalars, vectors and exact predicates, with the same bits on every target.

mod elementary;
mod orient2d;
mod rotation;
mod vec2;
mod vec2x4;
mod vec3;
mod vec3x4;
mod vector;

pub use crate::float::*;
pub use elementary::*;
pub use orient2d::{Turn, orient2d};
pub use rotation::{Axes, Quaternion};
pub use vec2::{Direction, Vec2};
pub use vec2x4::{QUAD, Vec2x4, choose, following, shuffle, swap_halves, swap_pairs};
pub use vec3::{Vec3, is_unit};
pub use vec3x4::Vec3x4;
pub use vector::{NEGLIGIBLE_SQUARE, Real, Vector};
