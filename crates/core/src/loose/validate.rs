//! Checks the invariants that [`Engine`](super::engine::Engine) states.

use boxwood_geom::internal::Mask;

use super::LooseTree;
use super::bucket::last_node;
use super::budget::FEW_HOLES;
use crate::ValidationError;
use crate::error::ensure;
use crate::memory::Storage;
use crate::tree::{Node, NodeId, bounds_of, parent_of};

impl<const D: usize, S: Storage> LooseTree<D, S> {
    /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        let nodes = self.tree.nodes();
        let (mut used, mut cell_nodes) = (0, 0);
        self.tree.read().validate(self.forest().max_height(), |id, node| {
            used += 1;
            let cell = nodes.get(node.part().cell.index()).filter(|cell| cell.part().cell == node.part().cell);
            ensure(cell.is_some(), "every node belongs to a cell")?;
            let cell = cell.unwrap_or(node);
            let loose = if id == NodeId::ROOT { self.root_loose_bounds().into() } else { bounds_of(nodes, id) };
            ensure(loose.equals(cell.loose_bounds), "the lane to a node holds its cell's loose bounds")?;
            ensure(node.used().all(|lane| loose.contains(node.bounds_of(lane))), "a cell holds its lanes")?;
            let above = parent_of(nodes, id).map(|place| nodes[place.node()].layers[place.lane()]);
            ensure(above.is_none_or(|above| above == node.all_layers()), "the lane to a node has just its layers")?;
            if cell.branch() == Some(id) {
                cell_nodes += 1;
                let is_child_cell =
                    |child: NodeId| nodes[nodes[child].part().cell].part().depth == cell.part().depth + 1;
                let holds_cells = node.items.is_empty() && node.used().all(|lane| is_child_cell(node.child(lane)));
                return ensure(holds_cells, "a branch holds cells of the next depth");
            }
            let is_cell = node.part().cell == id;
            let least_index = if node.parent == node.part().cell.lane(1) { 1 } else { 2 };
            let has_its_bounds = is_cell || node.loose_bounds.equals(cell.unchecked_bounds(least_index));
            ensure(has_its_bounds, "overflow nodes have their bounds")?;
            ensure(node.used() == Mask::below(node.used().len()), "a bucket's nodes have no holes")?;
            if !is_cell {
                return Ok(());
            }
            cell_nodes += usize::from(id != NodeId::ROOT);
            let (bucket_nodes, items) = measure_bucket(nodes, node);
            let branch = node.branch().map(|branch| &nodes[branch]);
            let below: u32 = branch.map_or(0, |branch| {
                branch.children.map(|lane| nodes[nodes[branch.child(lane)].part().cell].population).sum()
            });
            ensure(node.part().bucket_len == items + u32::from(node.part().is_split), "a bucket counts its entries")?;
            ensure(bucket_nodes == last_node(node.part().bucket_len) + 1, "a bucket takes as few nodes as it can")?;
            ensure(node.population == items + below, "a cell counts its items")?;
            ensure(node.population > 0 || id == NodeId::ROOT, "no cell is empty")?;
            ensure(u32::from(node.part().depth) <= self.max_depth(), "no cell is too deep")
        })?;
        ensure(nodes.len() <= 2 * used + FEW_HOLES, "a scan of the nodes costs by the items")?;
        ensure(!self.state.is_starved, "no cell is starved")?;
        ensure(cell_nodes == self.state.cell_nodes as usize, "cells and branches are counted")?;
        ensure(cell_nodes <= self.budget(), "buckets have their reserve")
    }
}

/// The nodes and the items of a bucket, from `node` down.
fn measure_bucket<const D: usize>(nodes: &[Node<D>], node: &Node<D>) -> (usize, u32) {
    let children = (node.children - Mask::lane(0)).map(|lane| measure_bucket(nodes, &nodes[node.child(lane)]));
    children.fold((1, node.items.len() as u32), |sum, child| (sum.0 + child.0, sum.1 + child.1))
}
