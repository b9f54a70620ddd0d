//! Scalars, vectors and exact predicates, with the same bits on every target.

mod elementary;
pub mod float;
mod orient2d;
mod vec2;

pub use elementary::*;
pub use float::*;
pub use orient2d::{Turn, clears, orient2d};
pub use vec2::{Heading, Vec2};
