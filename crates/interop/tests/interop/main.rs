//! Boxwood among other crates.

#[allow(dead_code, reason = "shared with other tests")]
#[path = "../../../boxwood/tests/trees/allocator.rs"]
mod allocator;
mod fuzzing;
mod maths;
mod saving;
mod shapes3;
mod traits;
