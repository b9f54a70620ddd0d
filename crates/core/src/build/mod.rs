//! Top-down construction of eight-wide nodes, for whole trees and for treelets.
//!
//! A [`Splitter`](layout::Splitter) splits ranges of boxes in two, [`Layout`](layout::Layout) collapses its binary splits
//! into the lanes of one node, and [`Builder`](builder::Builder) writes the nodes.

pub mod binned;
pub mod builder;
pub mod cost;
pub mod layout;
pub mod morton;
pub mod plan;
pub mod split;

use boxwood_geom::internal::LANES;

/// The fewest lanes that a BVH's node other than the root uses.
pub const MIN_LANES: usize = LANES / 2;

/// A BVH's most levels of nodes. A full tree of the greatest capacity needs nine, so this leaves room to be lopsided.
pub const MAX_HEIGHT: u8 = 16;
