//! Brute-force answers about convex shapes in space, in `f64`, and checks that hold Boxwood's answers against them.
//!
//! A [`Solid`] knows only its corners and its radius, and shares no code with the library. The checks panic with what
//! they found. Outside the sizes for which an error bound is promised, they ask only for answers that are no NaN and
//! agree with each other.

mod any_convex;
mod case;
mod checks;
mod hull;
mod judge;
mod random;
mod solid;
pub mod vector;

pub use any_convex::{Answers, AnyConvex};
pub use case::check_case;
pub use checks::{check_answers, check_hit, check_measures, check_pair, check_point, check_ray, check_sweep};
pub use hull::check_hull;
pub use judge::Judge;
pub use random::{Family, KINDS, random_direction, random_rotation, random_shape};
pub use solid::{Gap, Solid};
