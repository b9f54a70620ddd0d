//! What the tests, fuzz targets, examples and benchmarks share.

pub mod obj;
mod picture;
mod rng;
pub mod scenes;

pub use picture::{Color, Picture};
pub use rng::Rng;
