//! Writing the nodes of a new tree, parents first.

use core::ops::Range;

use boxwood_geom::internal::{LANES, Mask, SimdAabb};

use super::MAX_HEIGHT;
use super::layout::Layout;
use crate::Layers;
use crate::tree::{Entry, Lane, LaneId, Node, NodeId, Pool, prefetch};

/// So many nodes take longer to write than one takes to come from memory.
const PREFETCH_AHEAD: usize = 5;

/// Items in an order that puts each subtree's together.
pub(crate) trait Arrangement<const D: usize> {
    /// Groups the items of a node whose subtree may have `levels`. It may reorder them.
    fn layout(&mut self, range: Range<usize>, levels: u8) -> Layout;

    /// The item that is now at a position.
    fn item(&self, position: usize) -> &Entry<D>;
}

pub(crate) struct Builder<'a, const D: usize, A> {
    pub nodes: &'a mut [Node<D>],
    pub pool: &'a mut Pool,
    pub items: A,
}

impl<const D: usize, A: Arrangement<D>> Builder<'_, D, A> {
    /// Replaces all nodes with a tree of the first `len` items.
    pub fn build(&mut self, len: usize) {
        *self.pool = Pool::EMPTY;
        match len {
            0 => {}
            1..=LANES => self.leaf(0..len, None),
            _ => self.branch(0..len, None, MAX_HEIGHT),
        }
    }

    /// Builds a subtree of at most `levels`. All but the recursion is done out of line, so a level takes little stack.
    #[inline(never)]
    fn branch(&mut self, range: Range<usize>, parent: Option<LaneId>, levels: u8) {
        let id = self.begin(range.len(), parent);
        for (index, group) in self.items.layout(range, levels).groups().enumerate() {
            match group.len() {
                1 => self.lone_item(group.start, id.lane(index)),
                ..=LANES => self.leaf(group, Some(id.lane(index))),
                _ => self.branch(group, Some(id.lane(index)), levels - 1),
            }
        }
        self.end_branch(id, parent);
    }

    #[inline(always)]
    fn begin(&mut self, population: usize, parent: Option<LaneId>) -> NodeId {
        let id = NodeId(self.pool.acquire(|_| 0) as u32);
        let ahead = self.nodes.as_ptr().wrapping_add(id.index() + PREFETCH_AHEAD).cast::<[u8; 64]>();
        (0..size_of::<Node<D>>() / 64).for_each(|line| prefetch(ahead.wrapping_add(line)));
        let node = &mut self.nodes[id];
        *node = Node::EMPTY;
        (node.parent, node.population) = (parent.unwrap_or(LaneId(0)), population as u32);
        id
    }

    #[inline(never)]
    fn end_branch(&mut self, id: NodeId, parent: Option<LaneId>) {
        let summary = self.nodes[id].tighten(id);
        self.link(parent, &summary);
    }

    #[inline(never)]
    fn lone_item(&mut self, position: usize, place: LaneId) {
        self.link(Some(place), &Lane::item(*self.items.item(position)));
    }

    /// Most nodes are leaves. Summing them up on the way spares reading back lanes that were just written.
    #[inline(never)]
    fn leaf(&mut self, range: Range<usize>, parent: Option<LaneId>) {
        let id = self.begin(range.len(), parent);
        let node = &mut self.nodes[id];
        let (mut bounds, mut layers) = (SimdAabb::EMPTY, Layers::NONE);
        node.items = Mask::below(range.len());
        for (lane, position) in range.enumerate() {
            let item = self.items.item(position);
            node.write_entry(lane, item);
            (bounds, layers) = (bounds.union(item.bounds()), layers | item.layers);
        }
        node.loose_bounds = bounds;
        self.link(parent, &Lane { entry: Entry { aabb: bounds.unpack(), link: id.0, layers }, height: 1 });
    }

    #[inline(always)]
    fn link(&mut self, place: Option<LaneId>, lane: &Lane<D>) {
        if let Some(place) = place {
            self.nodes[place.node()].write(place.lane(), lane);
        }
    }
}
