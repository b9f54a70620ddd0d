//! Checks against the [oracle](crate::oracle), shared by the property tests and the fuzz targets.
//!
//! A [`Tape`] turns bytes into choices, and every check draws its input from one. A model draws a call, makes it on a
//! tree and on the oracle, and compares the outcomes, the items and the queries. It panics at the first difference.

mod broad;
mod broad_history;
mod choose;
mod draw;
mod dynamic;
mod history;
mod keyed;
mod outcome;
mod queries;
mod regions;
mod runs;
mod step_work;
mod subjects;
mod tape;
mod world;

pub use broad::BroadModel;
pub use broad_history::{play_broad_history, run_broad_history};
pub use draw::RAY_LIMIT;
pub use dynamic::{DynamicModel, Payload};
pub use history::{Episode, History, MAX_RATIO, boxes_looked_at, play_history, run_history};
pub use keyed::KeyedModel;
pub use outcome::Report;
pub use queries::{MAX_HEIGHT, check_queries, sorted};
pub use regions::{check_casts_are_exact, check_lanes_agree, check_monotone};
pub use runs::{
    Home, Runner, run_broad_phase, run_bvh, run_dynamic, run_fuzzed, run_loose, run_sweep_and_prune, with_dirty_memory,
};
pub use subjects::{Broad, Contents, Dynamic, Entry, Keyed, Subject};
pub use tape::{Ids, Numbers, Style, Tape};
pub use world::{run_world2, run_world3};
