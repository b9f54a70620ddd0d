//! Trees that are made once and then queried where their bytes lie. `docs/baked-format.md` gives the format.

#[cfg(feature = "alloc")]
mod bake;
mod bvh;
mod check;
mod iter;
mod node;

#[cfg(feature = "alloc")]
pub use bake::{BadItem, bake_bvh};
#[cfg(feature = "alloc")]
pub(crate) use bake::{BakedTree, Goal, area};
pub use bvh::{BakedBvh, BakedBvh2, BakedBvh3, bvh_kind, reopen_bvh};
pub(crate) use check::same_box;
pub use iter::{BakedIter, BakedMatches};
pub(crate) use node::StoredTree;
