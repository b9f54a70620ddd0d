//! The BVH apart from its storage, and the steps that its operations share.

use boxwood_geom::internal::{Mask, SimdAabb};

use super::state::State;
use crate::build::MAX_HEIGHT;
use crate::build::cost::grown_sizes;
use crate::memory::{Storage, plain_data};
use crate::query::FRAMES;
use crate::tree::{Entry, Lane, LaneId, Node, NodeId, TreeMut, parent_of};

const _: () = assert!((MAX_HEIGHT as usize) < FRAMES);

/// A BVH of any storage, open for changes. Between calls:
///
/// - Every node but the root uses at least [`MIN_LANES`](crate::build::MIN_LANES) lanes, items and children mixed, and a root with a child uses
///   at least two. M nodes hold N + M − 1 lanes, so M ≤ N/3 + 1: nodes never run out.
/// - There are at most [`MAX_HEIGHT`] levels. Whatever deepens the tree checks first, and removal never deepens it.
/// - A child's lane holds the exact union of the child's boxes and layers, and its exact height. Populations are exact.
/// - A node's loose bounds are its box when it was last rewritten, grown by insertions, and by moves only once a search
///   has found no better node. Measuring moves against the present box instead would let nodes creep across the world.
/// - At least about half of the nodes below the pool's end are in use, so that a scan costs by the items.
pub(super) struct Engine<'a, const D: usize> {
    pub state: &'a mut State,
    pub tree: TreeMut<'a, D>,
    pub staged: &'a mut [Entry<D>],
    /// See [`Engine::treelet_rebuilder`].
    pub on_treelet_due: fn(&mut Self, NodeId),
}

/// What a BVH keeps in each node about the changes to its subtree.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Wear {
    /// The items that came since it was built.
    pub arrivals: u32,
    /// What the tree's owner has worked out about the subtree's items. It is zeroed when one comes or goes.
    pub memo: u32,
    unused: u32,
}
plain_data!(Wear { arrivals, memo, unused });

impl<const D: usize> Node<D> {
    #[inline(always)]
    pub(crate) fn wear(&self) -> &Wear {
        self.own()
    }

    #[inline(always)]
    pub(crate) fn wear_mut(&mut self) -> &mut Wear {
        self.own_mut()
    }
}

impl<'a, const D: usize> Engine<'a, D> {
    #[inline(always)]
    pub fn new<S: Storage>(state: &'a mut State, tree: TreeMut<'a, D>, staged: &'a mut [Entry<D>]) -> Self {
        Self { state, tree, staged, on_treelet_due: const { Self::treelet_rebuilder(S::MOST_ITEMS) } }
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &Node<D> {
        &self.tree.nodes[id]
    }

    #[inline(always)]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        parent_of(self.tree.nodes, id).map(|place| place.node())
    }

    /// Empties a node that stays where it is.
    pub fn begin_rewrite(&mut self, id: NodeId) {
        let node = &mut self.tree.nodes[id];
        let parent = node.parent;
        node.clear();
        node.parent = parent;
    }

    /// Fills an unused lane, and counts its items in its node.
    pub fn add_lane(&mut self, place: LaneId, lane: &Lane<D>) {
        self.tree.nodes[place.node()].population += lane.child().map_or(1, |child| self.node(child).population);
        self.tree.put_at(place, lane);
    }

    /// Moves some lanes of a node to another that has room, and counts their items in there. Returns their number.
    pub fn hand_over(&mut self, from: NodeId, lanes: Mask, to: NodeId) -> u32 {
        let before = self.node(to).population;
        for (lane, free) in lanes.zip(self.node(to).free()) {
            let taken = self.tree.take(from.lane(lane));
            self.add_lane(to.lane(free), &taken);
        }
        self.node(to).population - before
    }

    /// Makes a node count as just built, and gives it the lane that leads to it.
    pub fn renew(&mut self, id: NodeId, place: LaneId) {
        let node = &mut self.tree.nodes[id];
        *node.wear_mut() = bytemuck::zeroed();
        let summary = node.tighten(id);
        self.tree.put_at(place, &summary);
    }

    /// So many of a node's `candidates`: each time the one that grows `bounds` least, with those before it.
    pub fn nearest_lanes(&self, id: NodeId, candidates: Mask, mut bounds: SimdAabb, count: usize) -> Mask {
        let (node, mut chosen) = (self.node(id), Mask::NONE);
        for _ in 0..count {
            let lane = (candidates - chosen).cheapest(grown_sizes(&node.boxes, bounds));
            (chosen, bounds) = (chosen | Mask::lane(lane), bounds.union(node.bounds_of(lane)));
        }
        chosen
    }

    /// Gives the lane that leads to a node its new box, and so on upward until one stays as it was.
    #[inline(always)]
    pub fn refit_above(&mut self, mut id: NodeId, mut bounds: SimdAabb) {
        let nodes = &mut *self.tree.nodes;
        while let Some(place) = parent_of(nodes, id)
            && !nodes[place.node()].bounds_of(place.lane()).equals(bounds)
        {
            id = place.node();
            bounds = nodes[id].boxes.set_and_unite(place.lane(), bounds);
        }
    }

    /// Brings the boxes, heights and layers above a node up to date.
    pub fn refresh_above(&mut self, mut id: NodeId) {
        while let Some(place) = parent_of(self.tree.nodes, id) {
            let new = self.node(id).summary(id);
            let parent = &mut self.tree.nodes[place.node()];
            let old = parent.lane(place.lane());
            if new.entry.bounds().equals(old.entry.bounds())
                && (new.height, new.entry.layers) == (old.height, old.entry.layers)
            {
                break;
            }
            parent.write(place.lane(), &new);
            id = place.node();
        }
    }
}
