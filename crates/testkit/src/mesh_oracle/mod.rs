//! Meshes and baked trees against a scan of their parts, and the levels to try that on.
//!
//! Rays and points are judged in `f64` by code that shares nothing with the library. Shapes are judged by testing each
//! part alone, which the shapes' own oracles vouch for. The checks panic with what they found. Outside the sizes for which
//! an error bound is promised, they ask only for answers that are no NaN and agree with each other.

mod baked_bvh;
mod exact;
mod fuzz;
mod levels;
mod scan;
mod shapes;

pub use baked_bvh::check_baked_bvh;
pub use fuzz::check_baked_input;
pub use levels::Level;
pub use scan::Scan;
pub use shapes::{Answers, Subject};
