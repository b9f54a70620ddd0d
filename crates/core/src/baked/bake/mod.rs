//! Making a stored tree: a binary tree by the surface area heuristic, collapsed to eight lanes a node.
//!
//! Every step is exact or correctly rounded, and every sort is by a key without ties, so the result is the same on every
//! target.

mod collapse;
mod items;
mod sah;

use alloc::vec::Vec;

use boxwood_geom::internal::baked::Writer;
use boxwood_geom::internal::{LANES, Mask, SimdAabb, WideAabb};

use super::node::{Kinds, NODE_ALIGNMENT, StoredNode};
use collapse::Collapse;
pub(crate) use collapse::area;
pub use items::{BadItem, bake_bvh};
use sah::BinaryTree;

/// What a tree is made for.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    /// So many boxes cost a query no more than one does. A power of two.
    pub packet: usize,
    /// The most boxes that one lane stands for.
    pub max_leaf: usize,
    /// Speed is given up to keep the tree and the block's header within so many bytes, if that can be done.
    pub bytes: u64,
    /// What the block stores for each node beside the tree's own arrays.
    pub extra_node_bytes: usize,
}

/// The arrays of a [`StoredTree`](super::node::StoredTree), without its layers.
#[derive(Default)]
pub(crate) struct BakedTree<const D: usize> {
    pub nodes: Vec<StoredNode<D>>,
    pub kinds: Vec<Kinds>,
}

impl<const D: usize> BakedTree<D> {
    /// The tree of some storable boxes. `link_of` gets the indices in each leaf, in the stored order, and names it.
    pub fn new(boxes: &[SimdAabb], goal: Goal, link_of: impl FnMut(&[u32]) -> u32) -> Self {
        if boxes.is_empty() {
            return Self::default();
        }
        let node_bytes = size_of::<StoredNode<D>>() + size_of::<Kinds>() + goal.extra_node_bytes;
        let max_nodes = (goal.bytes.saturating_sub(2 * NODE_ALIGNMENT as u64) / node_bytes as u64) as usize;
        let mut tree = BinaryTree::new(boxes, goal.packet, false);
        let fastest = Collapse::new(&tree, goal.max_leaf, 0.0);
        if count_nodes(&fastest) <= max_nodes {
            return Self::emit(&tree, &fastest, link_of);
        }
        // Whole packets make the fewest nodes. If even they are too many, the goal is out of reach: keep the speed.
        if boxes.len().div_ceil(goal.packet).div_ceil(LANES - 1) >= max_nodes {
            return Self::emit(&tree, &fastest, link_of);
        }
        for whole_packets in [false, true] {
            if whole_packets {
                tree = BinaryTree::new(boxes, goal.packet, true);
            }
            for charge in charges(&tree) {
                let collapse = Collapse::new(&tree, goal.max_leaf, charge);
                if count_nodes(&collapse) <= max_nodes {
                    return Self::emit(&tree, &collapse, link_of);
                }
            }
        }
        Self::emit(&tree, &Collapse::new(&tree, goal.max_leaf, 0.0), link_of)
    }

    fn emit(tree: &BinaryTree<D>, collapse: &Collapse<'_, D>, mut link_of: impl FnMut(&[u32]) -> u32) -> Self {
        let (mut baked, mut children) = (Self::default(), 1..);
        collapse.for_each_node(|lanes| {
            let (mut boxes, mut links, mut items) = (WideAabb::EMPTY, [0; LANES], Mask::NONE);
            for (at, lane) in lanes.iter().enumerate() {
                let cluster = &tree.clusters[lane.cluster];
                boxes.set(at, cluster.aabb);
                links[at] = if lane.is_leaf {
                    items = items | Mask::lane(at);
                    link_of(&tree.order[cluster.start as usize..][..cluster.len as usize])
                } else {
                    children.next().unwrap_or_default()
                };
            }
            baked.nodes.push(StoredNode::new(boxes, links));
            baked.kinds.push([items.0, (Mask::below(lanes.len()) - items).0]);
        });
        baked
    }

    /// Writes what [`StoredTree::read`](super::node::StoredTree::read) reads before the layers.
    pub fn write(&self, writer: &mut Writer) {
        writer.slice(&self.kinds);
        writer.align(NODE_ALIGNMENT);
        writer.slice(&self.nodes);
    }
}

fn count_nodes<const D: usize>(collapse: &Collapse<'_, D>) -> usize {
    let mut count = 0;
    collapse.for_each_node(|_| count += 1);
    count
}

/// Charges for a node, from mild to stern: two multiples of the median area of a cluster, and the root's area.
fn charges<const D: usize>(tree: &BinaryTree<D>) -> [f64; 3] {
    let mut areas: Vec<f64> = tree.clusters.iter().filter(|c| c.len > 1).map(|c| area(c.aabb)).collect();
    areas.push(area(tree.clusters[0].aabb));
    let middle = areas.len() / 2;
    let median = *areas.select_nth_unstable_by(middle, f64::total_cmp).1;
    [4.0 * median, 64.0 * median, area(tree.clusters[0].aabb)]
}
