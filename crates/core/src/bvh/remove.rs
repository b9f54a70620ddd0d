//! Removal: take the lane, and merge a node that is left with too few, as a B-tree does on underflow.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{LANES, Mask};

use super::engine::Engine;
use crate::build::MIN_LANES;
use crate::build::cost::grown_sizes;
use crate::tree::{Entry, Lane, LaneId, Node, NodeId, Pool, copy_node};

/// The lanes of a node with too few, and of a sibling.
type Gathered<const D: usize> = heapless::Vec<Lane<D>, { LANES + MIN_LANES }>;

/// So many free nodes cost a scan next to nothing.
pub(super) const SPARE_NODES: usize = 4;

impl<const D: usize> Engine<'_, D> {
    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        let place = self.tree.unregister(id)?;
        let item = self.detach(place);
        if self.tree.counts.nodes.end() > 2 * self.tree.counts.nodes.len() + SPARE_NODES {
            self.compact();
        }
        self.count_change();
        Some(item.aabb)
    }

    /// Moves the last nodes into the free slots before them. It follows at least as many merges as there are nodes left.
    #[cold]
    pub fn compact(&mut self) {
        let (len, mut hole) = (self.tree.counts.nodes.len() as u32, NodeId::ROOT);
        for from in (len..self.tree.counts.nodes.end() as u32).map(NodeId) {
            if self.node(from).used().is_empty() {
                continue;
            }
            while !self.node(hole).used().is_empty() {
                hole.0 += 1;
            }
            copy_node(self.tree.nodes, from.index(), hole.index());
            let above = self.node(hole).parent;
            self.tree.nodes[above.node()].links[above.lane()] = hole.0;
            for lane in self.node(hole).used() {
                let node = self.node(hole);
                self.tree.point_to(hole.lane(lane), node.links[lane], node.children.has(lane));
            }
        }
        self.tree.counts.nodes = Pool::full(len as usize);
    }

    /// Takes an item out of the nodes.
    pub fn detach(&mut self, place: LaneId) -> Entry<D> {
        self.state.places_change();
        let item = self.tree.take(place).entry;
        let mut id = place.node();
        let mut above = Some(id);
        while let Some(id) = above {
            self.tree.nodes[id].population -= 1;
            self.tree.nodes[id].wear_mut().memo = 0;
            above = self.parent(id);
        }

        if let Some(parent) = self.parent(id)
            && self.node(id).used().len() < MIN_LANES
        {
            self.merge_underfull(id);
            id = parent;
        }
        let node = &mut self.tree.nodes[id];
        let (loose, tight) = (node.loose_bounds, node.boxes.union());
        node.loose_bounds = if loose.overlaps(tight) { loose.intersection(tight) } else { tight };
        self.refresh_above(id);
        self.collapse_root();
        item
    }

    /// Dissolves a node into its parent. If there is no room, the parent is nearly full and can spare a lane, so the
    /// node joins the one that it is nearest to.
    fn merge_underfull(&mut self, id: NodeId) {
        let place = self.node(id).parent;
        let parent = place.node();
        let mut lanes = Gathered::new();
        self.gather(id, &mut lanes);
        self.tree.take(place);
        if self.node(parent).free().len() >= lanes.len() {
            self.tree.release(id);
            lanes.iter().for_each(|lane| self.tree.put(parent, lane));
            return;
        }

        let costs = grown_sizes(&self.node(parent).boxes, self.node(id).boxes.union());
        let neighbour = self.tree.take(parent.lane(self.node(parent).used().cheapest(costs)));
        match neighbour.child() {
            None => lanes.extend([neighbour]),
            Some(sibling) => {
                self.gather(sibling, &mut lanes);
                if lanes.len() > LANES {
                    self.divide(&lanes, [id, sibling]).iter().for_each(|half| self.tree.put(parent, half));
                    return;
                }
                self.tree.release(sibling);
            }
        }
        let joined = self.rewrite(id, &lanes);
        self.tree.put(parent, &joined);
    }

    fn gather(&self, id: NodeId, lanes: &mut Gathered<D>) {
        let node = self.node(id);
        lanes.extend(node.used().map(|lane| node.lane(lane)));
    }

    /// Replaces a root that has nothing but one child with that child.
    #[inline(always)]
    fn collapse_root(&mut self) {
        let root: &Node<D> = self.node(NodeId::ROOT);
        if root.children != Mask::NONE && root.used().rest().is_empty() {
            let child = root.child(root.children.first());
            let mut lanes = Gathered::new();
            self.gather(child, &mut lanes);
            self.tree.release(child);
            self.rewrite(NodeId::ROOT, &lanes);
        }
    }
}
