//! One job's share of a search for pairs, with no word between the jobs.
//!
//! Every share walks the top of the search, and so meets the same *tasks* in the same order: overlaps of two lanes with
//! few items under them. It does those that are dealt to it. A task is bounded by the pairs that it could find, and not
//! by its depth, so a pile in which everything overlaps is divided like the rest.

use core::ops::ControlFlow;

use boxwood_geom::internal::LANES;

use super::frontier::Frame;
use super::pairs::{Overlaps, Search, Side, among, between_roots, descend};
use super::{ItemId, View};
use crate::tree::{Node, NodeId, parent_of};

/// One of several parts of a search for pairs, to run on a job system of your own.
///
/// The `count` shares of a call find each of its pairs exactly once, and are of about equal work. They may run at the
/// same time or in any order, but the structure must not change between them. Each repeats the top of the search, so
/// make about as many as there are threads.
///
/// ```
/// use boxwood_core::{Aabb2, Bvh2, JobShare, prelude::*};
///
/// let mut tree = Bvh2::<100>::new();
/// tree.rebuild((0..100).map(|i| (i, Aabb2::from_center_half_size([i as f32, 0.0], [0.5; 2]))))?;
///
/// let view = tree.view();
/// let mut lists = [const { Vec::new() }; 4];
/// std::thread::scope(|jobs| {
///     for (index, list) in lists.iter_mut().enumerate() {
///         jobs.spawn(move || view.for_each_pair_in(JobShare::new(index, 4), |a, b| list.push((a, b))));
///     }
/// });
/// assert_eq!(lists.concat().len(), 99);
/// # Ok::<(), boxwood_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct JobShare {
    index: usize,
    count: usize,
}

impl JobShare {
    /// Share `index` of `count`, from 0. It is empty unless `index < count`.
    pub const fn new(index: usize, count: usize) -> Self {
        Self { index, count }
    }

    /// Which share it is.
    pub const fn index(self) -> usize {
        self.index
    }

    /// How many shares there are.
    pub const fn count(self) -> usize {
        self.count
    }

    /// Deals one task, and says whether it is ours. Tickets step by the golden ratio, which spreads any run of them
    /// evenly, and falls in with no pattern of the tree's as taking turns would.
    fn draws(self, ticket: &mut u32) -> bool {
        *ticket = ticket.wrapping_add(0x9E37_79B9);
        (u64::from(*ticket) * (self.count as u64).min(u32::MAX.into())) >> 32 == self.index as u64
    }
}

/// A task may hold this many pairs for each item of a share. An item costs a search as much as a dozen pairs do.
const TASK_PAIRS_PER_ITEM: u64 = 3;

/// The runs of nodes that a share gets of one tree: enough to even out its dense and sparse parts.
const RUNS_PER_SHARE: usize = 64;

type LiveSide<'a, const D: usize> = Side<D, &'a [Node<D>]>;

/// At least the number of items under a node, and at most its parent's figure. A loose tree counts only in its cells.
fn load<const D: usize>(nodes: &[Node<D>], mut id: NodeId) -> u64 {
    if nodes[id].children.is_empty() {
        return nodes[id].items.len() as u64;
    }
    while nodes[id].population == 0
        && let Some(place) = parent_of(nodes, id)
    {
        id = place.node();
    }
    nodes[id].population.into()
}

struct Dealer<'a, 'v, const D: usize, F> {
    search: Search<D, &'a [Node<D>]>,
    visit: &'v mut F,
    share: JobShare,
    /// The most pairs that a task may hold.
    grain: u64,
    ticket: u32,
}

impl<const D: usize, B, F: FnMut(u32, u32) -> ControlFlow<B>> Dealer<'_, '_, D, F> {
    /// Whether the pairs under a node are too many for one task. If so, then so are those under its parent.
    fn is_heavy(&self, id: NodeId) -> bool {
        load(self.search.left.nodes, id).pow(2) > self.grain
    }

    /// Our share of the pairs within a tree.
    fn within(&mut self) -> ControlFlow<B> {
        let len = self.search.left.nodes.len();
        let run = (len / RUNS_PER_SHARE / self.share.count).max(1);
        for start in (0..len).step_by(run) {
            if self.share.draws(&mut self.ticket) {
                let (mut start, end) = (start as u32, len.min(start + run) as u32);
                while start < end {
                    let heavy = (start..end).find(|&id| self.is_heavy(NodeId(id))).unwrap_or(end);
                    self.search.seeds = start..heavy;
                    self.finish()?;
                    start = heavy + 1;
                }
            }
        }
        self.heavy_nodes(NodeId::ROOT)
    }

    /// Deals the pairs that part ways at the heavy nodes of a subtree.
    fn heavy_nodes(&mut self, id: NodeId) -> ControlFlow<B> {
        if !self.is_heavy(id) {
            return ControlFlow::Continue(());
        }
        self.deal(among(self.search.left, id))?;
        let node = &self.search.left.nodes[id];
        { node.children }.try_for_each(|lane| self.heavy_nodes(node.child(lane)))
    }

    /// Does our tasks among some overlaps, and opens those that are too large for a task.
    fn deal(&mut self, mut overlaps: Overlaps) -> ControlFlow<B> {
        let (left, right) = (self.search.left, self.search.right);
        let (a, b) = (&left.nodes[overlaps.left], &right.nodes[overlaps.right]);
        let under =
            |nodes, node: &Node<D>, lane| if node.children.has(lane) { load(nodes, node.child(lane)) } else { 1 };
        let mut ours = Overlaps { matrix: 0, ..overlaps };
        while !overlaps.is_empty() {
            let (i, j) = overlaps.first();
            if under(left.nodes, a, i) * under(right.nodes, b, j) > self.grain {
                self.deal(descend(left, right, overlaps))?;
            } else if self.share.draws(&mut self.ticket) {
                if a.items.has(i) && b.items.has(j) {
                    (self.visit)(a.links[i], b.links[j])?;
                } else {
                    ours.matrix |= 1 << (i * LANES + j);
                }
            }
            overlaps = overlaps.rest();
        }
        self.search.resume(ours);
        self.finish()
    }

    #[inline(never)]
    fn finish(&mut self) -> ControlFlow<B> {
        self.search.finish(self.visit)
    }
}

/// Calls `visit` with the links of a share of the pairs within `left`, or between it and `right`.
fn search<const D: usize, B>(
    left: LiveSide<'_, D>,
    right: Option<LiveSide<'_, D>>,
    max_height: usize,
    share: JobShare,
    visit: &mut impl FnMut(u32, u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let other = right.unwrap_or(left);
    if share.index >= share.count || left.nodes.is_empty() || other.nodes.is_empty() {
        return ControlFlow::Continue(());
    }
    let items = (load(left.nodes, NodeId::ROOT) * load(other.nodes, NodeId::ROOT)).isqrt();
    let grain = (TASK_PAIRS_PER_ITEM * items / share.count as u64).max((LANES * LANES) as u64);
    let mut dealer = Dealer { search: Search::new(left, right, 0..0, max_height), visit, share, grain, ticket: 0 };
    if right.is_none() { dealer.within() } else { dealer.deal(between_roots(left, other)) }
}

impl<const D: usize, Id: ItemId> View<'_, D, Id> {
    /// See [`Queries::for_each_pair_in`](crate::Queries::for_each_pair_in).
    #[inline]
    pub fn for_each_pair_in(self, share: JobShare, mut visit: impl FnMut(Id, Id)) {
        let _: ControlFlow<()> = self.try_for_each_pair_in(share, |a, b| {
            visit(a, b);
            ControlFlow::Continue(())
        });
    }

    pub(crate) fn try_for_each_pair_in<B>(
        self,
        share: JobShare,
        mut visit: impl FnMut(Id, Id) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let [first, second] = self.forest.sides();
        let mut visit = |a: u32, b: u32| visit(self.id(a.min(b)), self.id(a.max(b)));
        [(first, None), (second, None), (first, Some(second))]
            .into_iter()
            .try_for_each(|(left, right)| search(left, right, self.forest.max_height(), share, &mut visit))
    }

    /// See [`Queries::for_each_pair_with_in`](crate::Queries::for_each_pair_with_in).
    #[inline]
    pub fn for_each_pair_with_in<Theirs: ItemId>(
        self,
        other: View<'_, D, Theirs>,
        share: JobShare,
        mut visit: impl FnMut(Id, Theirs),
    ) {
        let _: ControlFlow<()> = self.try_for_each_pair_with_in(other, share, |ours, theirs| {
            visit(ours, theirs);
            ControlFlow::Continue(())
        });
    }

    pub(crate) fn try_for_each_pair_with_in<Theirs: ItemId, B>(
        self,
        other: View<'_, D, Theirs>,
        share: JobShare,
        mut visit: impl FnMut(Id, Theirs) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let max_height = self.forest.max_height().max(other.forest.max_height());
        let mut visit = |a, b| visit(self.id(a), other.id(b));
        for ours in self.forest.sides() {
            for theirs in other.forest.sides() {
                search(ours, Some(theirs), max_height, share, &mut visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}
