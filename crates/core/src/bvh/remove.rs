//! Removal: take the lane, and mend a node that is left with too few.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{LANES, Mask};

use super::cost::{cheapest, grown_sizes};
use super::engine::{Engine, MIN_LANES};
use crate::store::{Entry, Lane, Node, NodeId, Place};

/// The lanes of a node with too few, and of a sibling.
type Gathered<const D: usize> = heapless::Vec<Lane<D>, { LANES + MIN_LANES }>;

impl<const D: usize> Engine<'_, D> {
    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        let place = self.store.dismiss(id)?;
        Some(self.detach(place).aabb)
    }

    /// Takes an item out of the nodes.
    pub fn detach(&mut self, place: Place) -> Entry<D> {
        self.state.places_change();
        let item = self.store.take(place).entry;
        let mut id = place.node();
        let mut above = Some(id);
        while let Some(id) = above {
            self.store.nodes[id].population -= 1;
            above = self.parent(id);
        }

        if let Some(parent) = self.parent(id)
            && self.node(id).used().len() < MIN_LANES
        {
            self.mend(id);
            id = parent;
        }
        let node = &mut self.store.nodes[id];
        node.home = node.home.intersection(node.boxes.union());
        self.refresh_above(id);
        self.collapse_root();
        item
    }

    /// Dissolves a node into its parent. If there is no room, the parent is nearly full and can spare a lane, so the
    /// node joins the one that it is nearest to.
    fn mend(&mut self, id: NodeId) {
        let place = self.node(id).parent;
        let parent = place.node();
        let mut lanes = Gathered::new();
        self.gather(id, &mut lanes);
        self.store.take(place);
        if self.node(parent).free().len() >= lanes.len() {
            self.store.release(id);
            lanes.iter().for_each(|lane| self.store.put(parent, lane));
            return;
        }

        let costs = grown_sizes(&self.node(parent).boxes, self.node(id).boxes.union());
        let neighbour = self.store.take(parent.lane(cheapest(costs, self.node(parent).used())));
        match neighbour.child() {
            None => lanes.extend([neighbour]),
            Some(sibling) => {
                self.gather(sibling, &mut lanes);
                if lanes.len() > LANES {
                    self.divide(&lanes, [id, sibling]).iter().for_each(|half| self.store.put(parent, half));
                    return;
                }
                self.store.release(sibling);
            }
        }
        let joined = self.rewrite(id, &lanes);
        self.store.put(parent, &joined);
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
            self.store.release(child);
            self.rewrite(NodeId::ROOT, &lanes);
        }
    }
}
