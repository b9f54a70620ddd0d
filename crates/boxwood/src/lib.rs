//! Boxwood.
pub use boxwood_core::*;
