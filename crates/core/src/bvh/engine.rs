//! The BVH apart from its storage, and the steps that its operations share.

use boxwood_geom::internal::LANES;

use super::state::State;
use crate::build::{MAX_HEIGHT, MIN_LANES, split};
use crate::memory::{Storage, plain_data};
use crate::query::FRAMES;
use crate::tree::{Entry, Lane, LaneId, Node, NodeId, TreeMut, parent_of};

const _: () = assert!((MAX_HEIGHT as usize) < FRAMES);

/// A BVH of any storage, open for changes. Between calls:
///
/// - Every node but the root uses at least [`MIN_LANES`] lanes, items and children mixed, and a root with a child uses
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

    /// Replaces the lanes of a node, and returns the lane that should lead to it.
    pub fn rewrite<'l>(&mut self, id: NodeId, lanes: impl IntoIterator<Item = &'l Lane<D>>) -> Lane<D> {
        self.begin_rewrite(id);
        lanes.into_iter().enumerate().for_each(|(index, lane)| self.add_lane(id.lane(index), lane));
        self.tree.nodes[id].tighten(id)
    }

    /// The first step of [`rewrite`](Self::rewrite).
    pub fn begin_rewrite(&mut self, id: NodeId) {
        let node = &mut self.tree.nodes[id];
        let parent = node.parent;
        node.clear();
        node.parent = parent;
    }

    /// The step of [`rewrite`](Self::rewrite) for each lane.
    pub fn add_lane(&mut self, place: LaneId, lane: &Lane<D>) {
        self.tree.nodes[place.node()].population += lane.child().map_or(1, |child| self.node(child).population);
        self.tree.put_at(place, lane);
    }

    /// Shares out more lanes than one node holds between two, and returns the lanes that should lead to those.
    pub fn divide(&mut self, lanes: &[Lane<D>], nodes: [NodeId; 2]) -> [Lane<D>; 2] {
        let mut order: heapless::Vec<_, { LANES + MIN_LANES }> =
            (0..).zip(lanes).map(|(link, lane)| Entry { link, ..lane.entry }).collect();
        let middle = split::quick(&mut order, MIN_LANES);
        let (low, high) = order.split_at(middle);
        [(nodes[0], low), (nodes[1], high)]
            .map(|(id, half)| self.rewrite(id, half.iter().map(|entry| &lanes[entry.link as usize])))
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
