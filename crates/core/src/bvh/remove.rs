//! Removal: take the lane, and merge a node that is left with too few, as a B-tree does on underflow.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{LANES, Mask, swap};

use super::engine::Engine;
use crate::build::MIN_LANES;
use crate::tree::{Entry, LaneId, Node, NodeId, Pool, parent_of};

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
            swap(self.tree.nodes, from.index(), hole.index());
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
        let (nodes, mut id) = (&mut *self.tree.nodes, place.node());
        let mut above = Some(id);
        while let Some(id) = above {
            nodes[id].population -= 1;
            nodes[id].wear_mut().memo = 0;
            above = parent_of(nodes, id).map(LaneId::node);
        }

        // Summing up the other lanes comes first, as it would have to wait for the stores that clear this one.
        let node = &mut nodes[id];
        let item = node.entry(place.lane());
        let mut tight = node.boxes.set_and_unite(place.lane(), Aabb::<D>::EMPTY.into());
        let keeps_layers = node.visible(Some(item.layers)).rest() != Mask::NONE && item.layers.bits().is_power_of_two();
        node.take(place.lane());
        let is_underfull = id != NodeId::ROOT && node.used().len() < MIN_LANES;
        if is_underfull {
            id = node.parent.node();
            self.merge_underfull(place.node());
            tight = self.node(id).boxes.union();
        }
        let loose = &mut self.tree.nodes[id].loose_bounds;
        *loose = if loose.overlaps(tight) { loose.intersection(tight) } else { tight };
        if keeps_layers && !is_underfull {
            self.refit_above(id, tight)
        } else {
            self.refresh_above(id)
        }
        self.collapse_root();
        item
    }

    /// Dissolves a node into its parent. If there is no room, the parent is nearly full and can spare a lane, so the
    /// node joins the one that it is nearest to, or borrows from it if that has too many.
    #[inline(never)]
    fn merge_underfull(&mut self, id: NodeId) {
        let place = self.node(id).parent;
        let parent = place.node();
        let bounds = self.node(id).boxes.union();
        self.tree.take(place);
        if self.node(parent).free().len() >= MIN_LANES - 1 {
            return self.dissolve(id, parent);
        }

        let nearest = self.nearest_lanes(parent, self.node(parent).used(), bounds, 1);
        if self.node(parent).items.has(nearest.first()) {
            self.hand_over(parent, nearest, id);
            return self.renew(id, place);
        }
        let (sibling, beside) = (self.node(parent).child(nearest.first()), parent.lane(nearest.first()));
        let lanes = self.node(sibling).used();
        if lanes.len() + MIN_LANES - 1 <= LANES {
            self.tree.nodes[sibling].population += self.node(id).population;
            self.dissolve(id, sibling);
        } else {
            let lent = self.nearest_lanes(sibling, lanes, bounds, (lanes.len() - (MIN_LANES - 1)) / 2);
            self.tree.nodes[sibling].population -= self.hand_over(sibling, lent, id);
            self.renew(id, place);
        }
        self.renew(sibling, beside);
    }

    /// Frees a node, whose lanes go to one that has room and counts their items already.
    fn dissolve(&mut self, id: NodeId, heir: NodeId) {
        let moved = self.hand_over(id, self.node(id).used(), heir);
        self.tree.nodes[heir].population -= moved;
        self.tree.release(id);
    }

    /// Replaces a root that has nothing but one child with that child.
    #[inline(always)]
    fn collapse_root(&mut self) {
        let root: &Node<D> = self.node(NodeId::ROOT);
        if root.children != Mask::NONE && root.used().rest().is_empty() {
            let child = self.tree.take(NodeId::ROOT.lane(root.children.first()));
            self.dissolve(NodeId(child.entry.link), NodeId::ROOT);
            self.tree.nodes[NodeId::ROOT].loose_bounds = child.entry.bounds();
        }
    }
}
