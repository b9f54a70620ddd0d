//! What the tests, fuzz targets, examples and benchmarks share.

pub mod model;
pub mod obj;
pub mod oracle;
mod picture;
mod rng;
pub mod scenes;
pub mod shape_oracle;

pub use picture::{Color, Picture};
pub use rng::Rng;
