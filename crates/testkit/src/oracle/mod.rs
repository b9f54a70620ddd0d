//! The right answers, found the slow and plain way.

mod exact;
mod scan;

pub use exact::Motion;
pub use scan::{Item, Oracle};
