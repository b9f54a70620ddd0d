//! Stored forms, with the `serde` feature. They can never change; `docs/saving.md` describes them.

mod dim2;
mod number;
mod region;

pub use number::Number;
