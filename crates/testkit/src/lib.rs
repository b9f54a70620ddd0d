//! What the tests, fuzz targets and benchmarks share.

pub mod mesh_oracle;
pub mod model;
pub mod mover_oracle;
#[path = "../../boxwood/examples/support/obj.rs"]
pub mod obj;
pub mod oracle;
mod rng;
pub mod scenes;
pub mod shape_oracle;
pub mod shape_oracle3;

pub use rng::Rng;

/// How many of a property's seeded cases to run: all in an optimised build, such as that of `cargo thorough`, and the
/// first twelfth in any other, where each takes some thirty times as long.
pub fn cases(all: u32) -> u32 {
    if env!("OPT_LEVEL") == "0" { all.div_ceil(12) } else { all }
}
