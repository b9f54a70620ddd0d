//! Checks the invariants that [`Engine`](super::engine::Engine) states.

use boxwood_geom::internal::Mask;

use super::LooseTree;
use super::bag::last_node;
use super::engine::skeleton_budget;
use crate::ValidationError;
use crate::error::ensure;
use crate::memory::Storage;
use crate::tree::{Node, NodeId, bounds_of};

impl<const D: usize, S: Storage> LooseTree<D, S> {
    /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        let nodes = self.tree.nodes();
        let mut skeleton = 0;
        self.tree.validate(self.forest().max_height(), |id, node| {
            let cell = nodes.get(node.part().cell.index()).filter(|cell| cell.part().cell == node.part().cell);
            ensure(cell.is_some(), "every node belongs to a cell")?;
            let cell = cell.unwrap_or(node);
            let loose = if id == NodeId::ROOT { self.root_loose_bounds().into() } else { bounds_of(nodes, id) };
            ensure(loose.equals(cell.loose_bounds), "the lane to a node holds its cell's loose bounds")?;
            ensure(node.used().all(|lane| loose.contains(node.bounds_of(lane))), "a cell holds its lanes")?;
            if cell.fork() == Some(id) {
                skeleton += 1;
                let is_child_cell =
                    |child: NodeId| nodes[nodes[child].part().cell].part().depth == cell.part().depth + 1;
                let holds_cells = node.items.is_empty() && node.used().all(|lane| is_child_cell(node.child(lane)));
                return ensure(holds_cells, "a fork holds cells of the next depth");
            }
            ensure(node.loose_bounds.equals(cell.loose_bounds), "a bag's nodes have their cell's home")?;
            ensure(node.used() == Mask::below(node.used().len()), "a bag's nodes have no holes")?;
            if node.part().cell != id {
                return Ok(());
            }
            skeleton += usize::from(id != NodeId::ROOT);
            let (bag_nodes, items) = measure_bag(nodes, node);
            let fork = node.fork().map(|fork| &nodes[fork]);
            let below: u32 = fork.map_or(0, |fork| {
                fork.children.map(|lane| nodes[nodes[fork.child(lane)].part().cell].population).sum()
            });
            ensure(node.part().bag_len == items + u32::from(node.part().is_split), "a bag counts its entries")?;
            ensure(bag_nodes == last_node(node.part().bag_len) + 1, "a bag takes as few nodes as it can")?;
            ensure(node.population == items + below, "a cell counts its items")?;
            ensure(node.population > 0 || id == NodeId::ROOT, "no cell is empty")?;
            ensure(u32::from(node.part().depth) <= self.max_depth(), "no cell is too deep")
        })?;
        ensure(skeleton == self.state.skeleton as usize, "cells and forks are counted")?;
        ensure(skeleton <= skeleton_budget(self.tree.node_capacity(), self.capacity()), "bags have their reserve")
    }
}

/// The nodes and the items of a bag, from `node` down.
fn measure_bag<const D: usize>(nodes: &[Node<D>], node: &Node<D>) -> (usize, u32) {
    let children = (node.children - Mask::lane(0)).map(|lane| measure_bag(nodes, &nodes[node.child(lane)]));
    children.fold((1, node.items.len() as u32), |sum, child| (sum.0 + child.0, sum.1 + child.1))
}
