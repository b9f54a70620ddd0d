//! The traversal that finds the items in a region: breadth first over a [`Frontier`], a batch of items at a time.

use core::borrow::Borrow;
use core::ops::Range;

use boxwood_geom::internal::{LANES, Mask, SLOTS, Slots, WideAabb};

use super::frontier::{Frame, Frontier};
use super::selector::Selector;
use super::source::{Forest, NodeSource, WideNode};
use crate::Layers;
use crate::tree::{LaneId, NodeId};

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
pub(super) struct Walk<const D: usize, S> {
    nodes: S,
    filter: Option<Layers>,
    start: Option<NodeId>,
    frontier: Frontier<Lanes>,
    found: Slots<u32>,
    is_finished: bool,
}

impl<const D: usize, S: NodeSource<D>> Walk<D, S> {
    /// A walk with nothing to search yet.
    #[inline(always)]
    pub fn new(filter: Option<Layers>, max_height: usize) -> Self {
        let frontier = Frontier::new(max_height);
        Self { nodes: S::default(), filter, start: None, frontier, found: Slots::default(), is_finished: true }
    }

    /// Turns a finished walk to a subtree.
    #[inline(always)]
    pub fn begin(&mut self, nodes: S, start: NodeId) {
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
        select: impl FnMut(&WideAabb<D>, Mask) -> Mask,
        name: impl Fn(S::Node, LaneId) -> u32,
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
        mut select: impl FnMut(&WideAabb<D>, Mask) -> Mask,
        name: impl Fn(S::Node, LaneId) -> u32,
    ) -> usize {
        let (nodes, mut len) = (self.nodes, 0);
        self.is_finished = self.frontier.open(|frontier| {
            let open = |waiting: Lanes| nodes.node(waiting.node).child(waiting.lanes.trailing_zeros() as usize);
            let mut next = start.or_else(|| frontier.pop().map(open));
            while let Some(id) = next {
                let node = nodes.node(id);
                let hits = select(node.boxes().borrow(), node.visible(filter));
                let children = Lanes { node: id, lanes: (hits & node.children()).0.into() };
                nodes.prefetch_beyond(CACHED_MIB, node, || hits);
                if !node.items().is_empty() {
                    len += self.found.set_each(len, hits & node.items(), |lane| name(node, id.lane(lane)));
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

/// A [`Walk`] of every tree of a forest, which hands out the links one by one.
#[derive(Clone)]
pub(crate) struct Links<const D: usize, S> {
    walk: Walk<D, S>,
    /// What is left of the walk's last batch.
    unread: Range<usize>,
    second_tree: S,
}

impl<const D: usize, S: NodeSource<D>> Links<D, S> {
    #[inline(always)]
    pub fn new(forest: Forest<D, S>) -> Self {
        let [first_tree, second_tree] = forest.trees;
        let mut walk = Walk::new(forest.filter, forest.max_height());
        walk.begin(first_tree, NodeId::ROOT);
        Self { walk, unread: 0..0, second_tree }
    }

    /// The next link that passes a test, which must be the same in every call.
    #[inline(always)]
    pub fn peek<R: Selector<D>>(&mut self, test: &mut R::Test) -> Option<u32> {
        if self.unread.is_empty() {
            self.unread = 0..self.next_batch::<R>(test)?;
        }
        Some(self.walk.found(self.unread.start))
    }

    /// Passes over the link that [`peek`](Self::peek) gave.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.unread.start += 1;
    }

    /// Folds the remaining links, a batch at a time.
    #[inline(always)]
    pub fn fold<R: Selector<D>, B>(&mut self, test: &mut R::Test, mut all: B, mut add: impl FnMut(B, u32) -> B) -> B {
        let mut unread = self.unread.clone();
        loop {
            for index in unread {
                all = add(all, self.walk.found(index));
            }
            let Some(found) = self.next_batch::<R>(test) else { return all };
            unread = 0..found;
        }
    }

    /// Finds more items, if there are any, and returns their number.
    #[inline(always)]
    fn next_batch<R: Selector<D>>(&mut self, test: &mut R::Test) -> Option<usize> {
        loop {
            if self.walk.is_finished() {
                let nodes = Some(core::mem::take(&mut self.second_tree)).filter(|nodes| !nodes.is_empty())?;
                self.walk.begin(nodes, NodeId::ROOT);
            }
            let select = |boxes: &_, lanes| R::select(test, boxes, lanes);
            if let found @ 1.. = self.walk.search(select, |node, place| node.link(place.lane())) {
                return Some(found);
            }
        }
    }
}
