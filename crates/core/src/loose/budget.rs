//! Sharing out the nodes, so that the tree is as good in any order of calls.
//!
//! The settings may ask for more cells than there are nodes. Were those given out as asked, the first items would get
//! them all and the later ones pile up near the root. So when a crowded cell is refused a node, the limit at which
//! cells split doubles for the whole tree; and when the items have turned over, or the tree has grown, half is tried
//! again. Each such pass takes linear time, which the calls that led to it pay for, as with the growth of a `Vec`.

use super::bucket::GAIN;
use super::engine::Engine;
use crate::tree::{NodeId, Pool};

/// The most cells and branches that leave nodes enough for any `capacity` items: beside the root, buckets add at most
/// one node for every seven items.
pub(super) fn cell_budget(node_capacity: usize, capacity: usize) -> usize {
    node_capacity.saturating_sub(capacity / GAIN + 2)
}

/// A cell that is refused nodes may hold twice the limit and so many more. A full tree of evenly spread items runs out
/// of nodes too, but stays below that, and is spared a pass that would add half to the cost of filling it.
const HARMLESS_EXCESS: u32 = 16;

/// The free nodes that are never worth a compaction.
pub(super) const FEW_HOLES: usize = 8;

impl<const D: usize> Engine<'_, D> {
    /// How many items a cell holds before it splits.
    #[inline(always)]
    pub fn split_limit(&self) -> u32 {
        (self.state.config.max_items_per_node.min(crate::MAX_CAPACITY) as u32) << self.state.coarseness
    }

    #[inline(always)]
    fn budget(&self) -> usize {
        cell_budget(self.tree.nodes.len(), self.tree.ids.capacity())
    }

    /// Whether a cell may have more nodes below it. If not, its items stay in it, which is harmless while they are few.
    #[inline(always)]
    pub fn may_have(&mut self, cell: NodeId, nodes: usize) -> bool {
        let has_room = self.state.cell_nodes as usize + nodes <= self.budget();
        if !has_room {
            self.state.is_starved |= self.node(cell).part().bucket_len > 2 * self.split_limit() + HARMLESS_EXCESS;
        }
        has_room
    }

    /// Scans of the nodes, such as those for pairs and copies, would pass more free ones than used ones.
    #[inline(always)]
    fn is_fragmented(&self) -> bool {
        self.tree.counts.nodes.end() > 2 * self.tree.counts.nodes.len() + FEW_HOLES
    }

    #[inline(always)]
    fn has_turned_over(&self) -> bool {
        self.state.coarseness > 0 && self.state.departures as usize > self.tree.len()
    }

    #[inline(always)]
    pub fn rebalance_if_due(&mut self) {
        if self.state.is_starved || self.has_turned_over() || self.is_fragmented() {
            self.rebalance();
        }
    }

    #[cold]
    pub fn rebalance(&mut self) {
        if self.has_turned_over() {
            self.refine();
        }
        while core::mem::take(&mut self.state.is_starved) {
            (self.state.coarseness, self.state.departures) = (self.state.coarseness + 1, 0);
            self.for_each_cell(|engine, cell| {
                if engine.node(cell).population <= engine.split_limit() {
                    engine.merge(cell);
                }
            });
            self.sink_all();
        }
        if self.is_fragmented() {
            self.compact();
        }
    }

    /// Makes the cells that there were no nodes for, after the tree has moved to more memory.
    pub fn spend_new_budget(&mut self) {
        self.sink_all();
        self.refine();
        self.rebalance();
    }

    /// Halves the limit for as long as half of the budget is left. The last step may starve a cell.
    fn refine(&mut self) {
        self.state.departures = 0;
        while self.state.coarseness > 0 && 2 * self.state.cell_nodes as usize <= self.budget() {
            self.state.coarseness -= 1;
            self.sink_all();
        }
    }

    /// Moves every item as far down as it fits, and splits the cells that are over the limit.
    fn sink_all(&mut self) {
        self.for_each_cell(|engine, cell| {
            if let Some(branch) = engine.node(cell).branch() {
                engine.hand_down(cell, branch);
            } else if engine.should_split(cell) {
                engine.split(cell);
            }
        });
    }

    /// Visits the cells in preorder. A visit may change what is below its cell.
    pub fn for_each_cell(&mut self, mut visit: impl FnMut(&mut Self, NodeId)) {
        let mut next = (self.tree.counts.nodes.len() > 0).then_some(NodeId::ROOT);
        while let Some(cell) = next {
            visit(self, cell);
            next = self.tree.cell_after(cell);
        }
    }

    /// Moves the nodes to the front of their memory, by two-finger compaction: each that moves leaves its new place
    /// behind, and a second pass mends the links.
    fn compact(&mut self) {
        let tree = &mut self.tree;
        let (len, end) = (tree.counts.nodes.len() as u32, tree.counts.nodes.end() as u32);
        for _ in len..end {
            let hole = tree.allocate();
            tree.nodes[hole].part_mut().is_hole = 1;
        }
        let (kept, moved) = tree.nodes[..end as usize].split_at_mut(len as usize);
        let holes = (0..).map(NodeId).zip(&mut *kept).filter(|(_, node)| node.part().is_hole != 0);
        for ((id, hole), node) in holes.zip(moved.iter_mut().filter(|node| node.part().is_hole == 0)) {
            *hole = *node;
            node.part_mut().cell = id;
        }
        let forward = |id: NodeId| id.0.checked_sub(len).map_or(id, |index| moved[index as usize].part().cell);
        for node in kept {
            node.parent = forward(node.parent.node()).lane(node.parent.lane());
            node.part_mut().cell = forward(node.part().cell);
            node.children.for_each(|lane| node.links[lane] = forward(node.child(lane)).0);
        }
        tree.counts.nodes = Pool::full(len as usize);
        tree.index_items();
    }
}
