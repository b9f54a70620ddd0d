//! Splitting a crowded cell, and merging a sparse one.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Mask, SimdAabb};

use super::bucket::last_node;
use super::engine::Engine;
use crate::tree::{Node, NodeId, parent_of};

impl<const D: usize> Engine<'_, D> {
    pub fn tight_bounds(&self, cell: NodeId) -> Aabb<D> {
        let place = parent_of(self.tree.nodes, cell);
        place.map_or(self.state.config.root, |place| self.node(place.node()).octant_bounds(place.lane()))
    }

    /// The loose bounds of one octant of a branch.
    pub fn loosen(&self, branch: &Node<D>, octant: usize) -> SimdAabb {
        let limit = self.node(branch.part().cell).loose_bounds.unpack();
        self.state.config.loosen(branch.octant_bounds(octant), limit).into()
    }

    /// A branch's link to the child in the octant of a box's centre, if the box fits it. The child is made if need be.
    #[inline(always)]
    pub fn link_for(&mut self, id: NodeId, bounds: SimdAabb) -> Option<NodeId> {
        let branch = self.node(id);
        let octant = branch.octant_of(bounds);
        if branch.children.has(octant) {
            branch.bounds_of(octant).contains(bounds).then(|| branch.child(octant))
        } else {
            self.new_child(id, octant, bounds)
        }
    }

    fn new_child(&mut self, branch: NodeId, octant: usize, bounds: SimdAabb) -> Option<NodeId> {
        let (cell, loose) = (self.tree.cell_of(branch), self.loosen(self.node(branch), octant));
        if !loose.contains(bounds) || !self.may_have(cell, 1) {
            return None;
        }
        self.state.cell_nodes += 1;
        let child = self.tree.attach(branch.lane(octant), loose, None);
        self.tree.nodes[child].part_mut().depth = self.node(cell).part().depth + 1;
        Some(child)
    }

    #[inline(always)]
    pub fn should_split(&mut self, cell: NodeId) -> bool {
        let node = self.node(cell);
        node.part().bucket_len > self.split_limit()
            && node.branch().is_none()
            && u32::from(node.part().depth) < self.state.config.max_depth
            && self.may_have(cell, 2)
    }

    /// Gives a cell a branch, and [hands down](Self::hand_down) its items.
    #[inline(never)]
    pub fn split(&mut self, cell: NodeId) -> Option<NodeId> {
        let first = self.node(cell).lane(0);
        self.tree.bucket_push(cell, &first);
        self.tree.take(cell.lane(0));
        let branch = self.tree.attach(cell.lane(0), self.node(cell).loose_bounds, Some(cell));
        self.tree.nodes[branch].loose_bounds = self.tight_bounds(cell).into();
        self.tree.nodes[cell].part_mut().is_split = 1;
        self.state.cell_nodes += 1;
        self.hand_down(cell, branch)
    }

    /// Moves the items that fit a cell's children there. Returns the child that got the last, which is the one that can
    /// be over the limit in turn.
    pub fn hand_down(&mut self, cell: NodeId, branch: NodeId) -> Option<NodeId> {
        // Going backward, whatever fills a hole has been looked at already.
        let mut last_child = None;
        for index in (0..=last_node(self.node(cell).part().bucket_len)).rev() {
            // The node may be freed on the way, and taken for a new child.
            let id = self.tree.bucket_node(cell, index);
            for lane in (0..self.node(id).used().len()).rev() {
                if index > last_node(self.node(cell).part().bucket_len) {
                    break;
                }
                if self.node(id).items.has(lane)
                    && let Some(link) = self.link_for(branch, self.node(id).bounds_of(lane))
                {
                    let (child, item) = (self.tree.cell_of(link), self.tree.bucket_remove(cell, id.lane(lane)));
                    self.tree.bucket_push(child, &item);
                    self.tree.nodes[child].population += 1;
                    last_child = Some(child);
                }
            }
        }
        self.tree.refresh_bucket(cell);
        last_child
    }

    /// Gathers all items below a cell into it, and frees the cells that they were in.
    pub fn merge(&mut self, top: NodeId) {
        let mut cell = top;
        loop {
            if let Some(child) = self.tree.first_child(cell, Mask::NONE) {
                cell = child;
                continue;
            }
            if let Some(branch) = self.node(cell).branch() {
                self.tree.bucket_remove(cell, cell.lane(0));
                self.tree.release(branch);
                self.tree.nodes[cell].part_mut().is_split = 0;
                self.tree.refresh_bucket(cell);
                self.state.cell_nodes -= 1;
            }
            let Some(parent) = self.tree.parent_cell(cell).filter(|_| cell != top) else { return };
            while self.node(cell).part().bucket_len > 0 {
                let item = self.tree.bucket_remove(cell, self.tree.bucket_last(cell));
                self.tree.bucket_push(top, &item);
            }
            self.release_cell(cell);
            cell = parent;
        }
    }

    pub fn release_cell(&mut self, cell: NodeId) {
        self.tree.take(self.node(cell).parent);
        self.tree.release(cell);
        self.state.cell_nodes -= 1;
    }
}
