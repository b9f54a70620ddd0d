//! What the shapes of two and three dimensions share.

mod equality;
mod error;
mod results;

pub(crate) use equality::eq_by_value;
pub use error::{ShapeError, require, require_finite};
pub(crate) use results::result_types;
