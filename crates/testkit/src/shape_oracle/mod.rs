//! Brute-force answers about 2D shapes in `f64`, and checks that hold Boxwood's answers against them.
//!
//! The checks panic with what they found. They accept any valid shapes, however large, small or far away.

mod checks;
mod concave;
mod deep;
mod figure;
mod random;

pub use checks::{check_pair, check_point, check_ray, check_sweep};
pub use concave::{check_outline, edges_clash, is_simple};
pub use figure::{Figure, Point};
pub use random::{KINDS, Placing, random_outline, random_shape};
