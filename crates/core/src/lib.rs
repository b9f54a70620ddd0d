//! Trees.
#![no_std]
pub use boxwood_geom::*;
