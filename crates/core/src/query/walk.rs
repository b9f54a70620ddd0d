//! The traversal that finds the items in a region.

use boxwood_geom::internal::{Boxes, HAS_SIMD, LANES, Mask};

use super::frontier::{Frame, Frontier};
use super::slots::{SLOTS, Slots};
use crate::Layers;
use crate::store::{Node, NodeId, Place, outgrows, prefetch_node};

/// Some lanes of one node.
#[derive(Clone, Copy, Default)]
struct Lanes {
    node: NodeId,
    /// A [`Mask`], widened so that no padding keeps the ring from being cleared in one go.
    lanes: u32,
}

impl Frame for Lanes {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.lanes == 0
    }

    #[inline(always)]
    fn rest(self) -> Self {
        Self { lanes: self.lanes & self.lanes.wrapping_sub(1), ..self }
    }
}

/// A walk overlaps its misses anyway, so it prefetches only in a tree that is too large for the last cache.
const CACHED_MIB: usize = 16;

/// The items found at a time. Most queries finish in one batch, and one that stops early wastes little.
const BATCH: usize = SLOTS;

/// A search of one subtree, which finds its items a batch at a time.
#[derive(Clone)]
pub(super) struct Walk<'a, const D: usize> {
    nodes: &'a [Node<D>],
    filter: Option<Layers>,
    start: Option<NodeId>,
    frontier: Frontier<Lanes>,
    found: Slots<u32>,
    is_finished: bool,
}

impl<'a, const D: usize> Walk<'a, D> {
    /// A walk with nothing to search yet.
    #[inline(always)]
    pub fn new(filter: Option<Layers>, max_height: usize) -> Self {
        let frontier = Frontier::new(max_height);
        Self { nodes: &[], filter, start: None, frontier, found: Slots::new(), is_finished: true }
    }

    /// Turns a finished walk to a subtree.
    #[inline(always)]
    pub fn begin(&mut self, nodes: &'a [Node<D>], start: NodeId) {
        (self.nodes, self.start, self.is_finished) = (nodes, Some(start), nodes.is_empty());
    }

    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// One of the last batch.
    #[inline(always)]
    pub fn found(&self, index: usize) -> u32 {
        self.found[index]
    }

    /// Finds the next batch of the items that `select` keeps, each as `name` calls it, and returns their number.
    #[inline(always)]
    pub fn search(
        &mut self,
        select: impl FnMut(&Boxes<D>, Mask) -> Mask,
        name: impl Fn(&Node<D>, Place) -> u32,
    ) -> usize {
        // These have just been stored. Read by the callee they become one wide load, which waits for the stores.
        let (start, filter) = (self.start.take(), self.filter);
        self.search_from(start, filter, select, name)
    }

    #[inline(never)]
    fn search_from(
        &mut self,
        start: Option<NodeId>,
        filter: Option<Layers>,
        mut select: impl FnMut(&Boxes<D>, Mask) -> Mask,
        name: impl Fn(&Node<D>, Place) -> u32,
    ) -> usize {
        let (nodes, mut len) = (self.nodes, 0);
        self.is_finished = self.frontier.open(|frontier| {
            let open = |waiting: Lanes| nodes[waiting.node].child(waiting.lanes.trailing_zeros() as usize);
            let mut next = start.or_else(|| frontier.pop().map(open));
            while let Some(id) = next {
                let node = &nodes[id];
                let hits = select(&node.boxes, node.visible(filter));
                let children = Lanes { node: id, lanes: (hits & node.children).0.into() };
                if outgrows(nodes, CACHED_MIB) {
                    (hits & node.children).for_each(|lane| prefetch_node(nodes, node.child(lane)));
                }
                let items = hits & node.items;
                if !HAS_SIMD {
                    for lane in items {
                        self.found.set(len, name(node, id.lane(lane)));
                        len += 1;
                    }
                } else if !node.items.is_empty() {
                    // Writing every lane and counting only the hits costs less than one mispredicted branch.
                    let (lanes, count) = items.listed();
                    for (slot, &lane) in self.found.as_mut_slice()[len..len + LANES].iter_mut().zip(lanes) {
                        *slot = name(node, id.lane(usize::from(lane) % LANES));
                    }
                    len += count;
                }
                if len > BATCH - LANES {
                    frontier.push(children);
                    return frontier.len() == 0;
                }
                next = frontier.push_and_pop(children).map(open);
            }
            true
        });
        len
    }
}
