//! The right answers, found the slow and plain way.

mod exact;

pub use exact::Motion;
