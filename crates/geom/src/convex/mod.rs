//! What the shapes of two and three dimensions share.

mod error;

pub use error::{ShapeError, require, require_finite};
