//! Stored forms, with the `serde` feature. They can never change; `docs/saving.md` describes them.

mod dim2;
mod dim3;
mod number;
mod record;
mod region;

#[cfg(feature = "alloc")]
pub use dim3::load_hull;
pub use number::{Number, Point};
