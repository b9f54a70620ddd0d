//! Checks against the [oracle](crate::oracle), shared by the property tests and the fuzz targets.
//!
//! A [`Tape`] turns bytes into choices, and every check draws its input from one. A check panics at the first
//! difference.

mod draw;
mod regions;
mod tape;

pub use draw::RAY_LIMIT;
pub use regions::{check_casts_are_exact, check_lanes_agree, check_monotone};
pub use tape::{Ids, Numbers, Style, Tape, tapes};
