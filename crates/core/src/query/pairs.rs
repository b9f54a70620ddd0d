//! The traversal that finds overlapping items, within a tree or between two: simultaneous descent, with no recursion.
//!
//! Any two items of a tree part ways at one node. So a tree's pairs are found by taking each node in memory order,
//! testing its lanes against each other, and following the lanes that overlap down in step. No pair is met twice.

use core::borrow::Borrow;
use core::ops::{ControlFlow, Range};

use boxwood_geom::internal::{LANES, Mask, worth_skipping};

use super::frontier::{Found, Frame, Frontier};
use super::source::{Forest, NodeSource, WideNode};
use super::{ItemId, View};
use crate::Layers;
use crate::tree::NodeId;

/// Overlapping lanes of two nodes, as a matrix of bits with a byte for each lane of `left`.
#[derive(Clone, Copy, Default)]
pub(super) struct Overlaps {
    pub left: NodeId,
    pub right: NodeId,
    pub matrix: u64,
}

impl Overlaps {
    /// The lanes of the first overlap.
    #[inline(always)]
    pub fn first(&self) -> (usize, usize) {
        let bit = self.matrix.trailing_zeros() as usize;
        (bit / LANES % LANES, bit % LANES)
    }
}

impl Frame for Overlaps {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.matrix == 0
    }

    #[inline(always)]
    fn rest(self) -> Self {
        Self { matrix: self.matrix & self.matrix.wrapping_sub(1), ..self }
    }
}

/// One side of a search.
#[derive(Clone, Copy)]
pub(super) struct Side<const D: usize, S> {
    pub nodes: S,
    filter: Option<Layers>,
}

impl<const D: usize, S: NodeSource<D>> Side<D, S> {
    /// The lanes of a node that touch one lane of `other`.
    #[inline(always)]
    fn touching(&self, id: NodeId, other: S::Node, lane: usize) -> Mask {
        let node = self.nodes.node(id);
        node.boxes().borrow().overlapping_lane_of(node.visible(self.filter), other.boxes().borrow(), lane)
    }
}

pub(super) struct Search<const D: usize, S> {
    pub left: Side<D, S>,
    pub right: Side<D, S>,
    /// Within a tree, the nodes whose lanes have yet to meet each other. Between two, the root until it has begun.
    pub seeds: Range<u32>,
    is_within: bool,
    frontier: Frontier<Overlaps>,
    found: Found<Overlaps>,
}

/// New work is taken on while fewer frames than this wait: enough to hide a node's latency, and few enough that the
/// nodes are still in the cache when their turn comes.
const BACKLOG: usize = 4;

impl<const D: usize, S: NodeSource<D>> Search<D, S> {
    /// A search within `left`, or between it and `right`.
    #[inline(always)]
    pub fn new(left: Side<D, S>, right: Option<Side<D, S>>, seeds: Range<u32>, max_height: usize) -> Self {
        let (is_within, right) = (right.is_none(), right.unwrap_or(left));
        Self { left, right, seeds, is_within, frontier: Frontier::new(max_height), found: Found::new() }
    }

    /// Gives a search that has finished more to do: overlaps of which none is of two items.
    pub fn resume(&mut self, overlaps: Overlaps) {
        self.frontier.open(|frontier| frontier.push(overlaps));
    }

    /// Calls `visit` with the links of each pair that is still to be found.
    #[inline(always)]
    pub fn finish<B>(&mut self, visit: &mut impl FnMut(u32, u32) -> ControlFlow<B>) -> ControlFlow<B> {
        let (left, right) = (self.left.nodes, self.right.nodes);
        loop {
            self.refill();
            while !self.found.is_empty() {
                let next = self.found.peek();
                self.found.advance();
                let (i, j) = next.first();
                visit(left.node(next.left).link(i), right.node(next.right).link(j))?;
            }
            if !self.found.was_full() {
                return ControlFlow::Continue(());
            }
        }
    }

    /// Finds the next batch of item pairs.
    #[inline(never)]
    fn refill(&mut self) {
        let (left, right, is_within) = (self.left, self.right, self.is_within);
        self.frontier.open(|frontier| {
            self.found.refill(|| {
                let seed = if frontier.len() < BACKLOG && frontier.has_room() { self.seeds.next() } else { None };
                let overlaps = match seed {
                    Some(seed) if is_within => among(left, NodeId(seed)),
                    Some(_) => between_roots(left, right),
                    None => descend(left, right, frontier.pop()?),
                };
                if worth_skipping(overlaps.is_empty()) {
                    return Some(overlaps);
                }
                let (a, b) = (left.nodes.node(overlaps.left), right.nodes.node(overlaps.right));
                if worth_skipping((a.children() | b.children()).is_empty()) {
                    return Some(overlaps);
                }
                let both_items = a.items().as_column() * u64::from(b.items().0);
                frontier.push(Overlaps { matrix: overlaps.matrix & !both_items, ..overlaps });
                Some(Overlaps { matrix: overlaps.matrix & both_items, ..overlaps })
            });
        });
    }
}

/// Tests each lane of a node against the later ones.
#[inline(always)]
pub(super) fn among<const D: usize, S: NodeSource<D>>(side: Side<D, S>, id: NodeId) -> Overlaps {
    let node = side.nodes.node(id);
    Overlaps { left: id, right: id, matrix: node.boxes().borrow().overlaps_among(node.visible(side.filter)) }
}

/// Tests some lanes of one node against some of another.
#[inline(always)]
fn across<const D: usize, N: WideNode<D>>(left: N, left_lanes: Mask, right: N, right_lanes: Mask) -> u64 {
    left.boxes().borrow().overlaps_across(left_lanes, right.boxes().borrow(), right_lanes)
}

#[cold]
pub(super) fn between_roots<const D: usize, S: NodeSource<D>>(left: Side<D, S>, right: Side<D, S>) -> Overlaps {
    let (a, b) = (left.nodes.node(NodeId::ROOT), right.nodes.node(NodeId::ROOT));
    let matrix = across(a, a.visible(left.filter), b, b.visible(right.filter));
    Overlaps { left: NodeId::ROOT, right: NodeId::ROOT, matrix }
}

/// Opens whichever lanes of the first overlap are children.
#[inline(always)]
pub(super) fn descend<const D: usize, S: NodeSource<D>>(
    left: Side<D, S>,
    right: Side<D, S>,
    overlaps: Overlaps,
) -> Overlaps {
    let (i, j) = overlaps.first();
    let (a, b) = (left.nodes.node(overlaps.left), right.nodes.node(overlaps.right));
    let (under_a, under_b) = (a.child(i), b.child(j));
    if !a.children().has(i) {
        return Overlaps { right: under_b, matrix: right.touching(under_b, a, i).as_row(i), ..overlaps };
    }
    let left_lanes = left.touching(under_a, b, j);
    if worth_skipping(left_lanes.is_empty()) {
        return Overlaps::default();
    }
    if !b.children().has(j) {
        return Overlaps { left: under_a, matrix: left_lanes.as_column() << j, ..overlaps };
    }
    let right_lanes = right.touching(under_b, a, i);
    if worth_skipping(right_lanes.is_empty()) {
        return Overlaps::default();
    }
    let left_lanes = if right_lanes.is_empty() { Mask::NONE } else { left_lanes };
    let matrix = across(left.nodes.node(under_a), left_lanes, right.nodes.node(under_b), right_lanes);
    Overlaps { left: under_a, right: under_b, matrix }
}

/// Calls `visit` with the links of each pair within `left`, or between it and `right`.
#[inline]
fn search<const D: usize, S: NodeSource<D>, B>(
    left: Side<D, S>,
    right: Option<Side<D, S>>,
    max_height: usize,
    visit: &mut impl FnMut(u32, u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if left.nodes.is_empty() || right.is_some_and(|right| right.nodes.is_empty()) {
        return ControlFlow::Continue(());
    }
    let seeds = 0..if right.is_none() { left.nodes.len() as u32 } else { 1 };
    Search::new(left, right, seeds, max_height).finish(visit)
}

impl<const D: usize, S: NodeSource<D>> Forest<D, S> {
    pub(super) fn sides(&self) -> [Side<D, S>; 2] {
        self.trees.map(|nodes| Side { nodes, filter: self.filter })
    }
}

impl<const D: usize, Id: ItemId> View<'_, D, Id> {
    /// See [`Queries::for_each_pair`](crate::Queries::for_each_pair).
    #[inline]
    pub fn for_each_pair(self, mut visit: impl FnMut(Id, Id)) {
        let _: ControlFlow<()> = self.try_for_each_pair(|a, b| {
            visit(a, b);
            ControlFlow::Continue(())
        });
    }

    /// See [`Queries::try_for_each_pair`](crate::Queries::try_for_each_pair).
    pub fn try_for_each_pair<B>(self, mut visit: impl FnMut(Id, Id) -> ControlFlow<B>) -> ControlFlow<B> {
        let side = |tree: usize| Side { nodes: self.forest.trees[tree], filter: self.forest.filter };
        let mut visit = |a: u32, b: u32| visit(self.id(a.min(b)), self.id(a.max(b)));
        for &(left, right) in &[(0, None), (1, None), (0, Some(1))] {
            search(side(left), right.map(side), self.forest.max_height(), &mut visit)?;
        }
        ControlFlow::Continue(())
    }

    /// See [`Queries::for_each_pair_with`](crate::Queries::for_each_pair_with).
    #[inline]
    pub fn for_each_pair_with<Theirs: ItemId>(self, other: View<'_, D, Theirs>, mut visit: impl FnMut(Id, Theirs)) {
        let _: ControlFlow<()> = self.try_for_each_pair_with(other, |ours, theirs| {
            visit(ours, theirs);
            ControlFlow::Continue(())
        });
    }

    /// See [`Queries::try_for_each_pair_with`](crate::Queries::try_for_each_pair_with).
    pub fn try_for_each_pair_with<Theirs: ItemId, B>(
        self,
        other: View<'_, D, Theirs>,
        mut visit: impl FnMut(Id, Theirs) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let max_height = self.forest.max_height().max(other.forest.max_height());
        for ours in self.forest.sides() {
            for theirs in other.forest.sides() {
                search(ours, Some(theirs), max_height, &mut |a, b| visit(self.id(a), other.id(b)))?;
            }
        }
        ControlFlow::Continue(())
    }
}
