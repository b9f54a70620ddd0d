//! The queries on a pair of shapes.
//!
//! The signed distance between two convex shapes is that between their cores less both radii. `sat` finds it, with
//! `clip` for the points and `distance` to fall back on. Everything else is built on that: a point is a shape too,
//! `shape_cast` steps a shape along by its distance, and `concave` takes an outline edge by edge.

mod cast_query;
mod clip;
mod concave;
mod contact;
mod contact_query;
mod dispatch;
mod distance;
mod frame;
mod motion;
mod sat;
mod seam;
mod shape_cast;

pub use cast_query::{CastQuery, cast_ray};
pub use contact::Need;
pub use dispatch::Query;
