//! Finding the pairs that begin in a step.
//!
//! The two quick searches meet overlaps that cannot begin a pair: of bodies at rest, or of layers that do not meet.
//! Mostly those are few. In a pile of bullets they are all, so the quick searches have a budget for them, and past it
//! the step starts over with a query for each body that enters only the subtrees in which it may find a partner.

use core::ops::ControlFlow;

use boxwood_geom::internal::{LANES, Probe, SimdAabb, once_in_flash};

use super::graph::key;
use super::records::Record;
use crate::query::Forest;
use crate::tree::{Entry, IdReader, Lane, Node, NodeId};
use crate::{Layers, View};

/// Once one moving body in this many has changed, finding all pairs at once beats a query for each.
const ALL_AT_ONCE_ONE_IN: usize = 4;

/// The useless overlaps that cost about as much as one body's filtered query.
const WASTE_PER_BODY: usize = 8;

/// Marks, among the changed bodies, those that can pair with a fixed one.
const MEETS_FIXED: Layers = Layers::bit(0);

/// Fills a buffer, and goes on counting when it is full.
pub(crate) struct EventWriter<'a> {
    pub buffer: &'a mut [u64],
    pub len: usize,
}

impl<'a> EventWriter<'a> {
    pub fn new(buffer: &'a mut [u64]) -> Self {
        Self { buffer, len: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, value: u64) {
        if let Some(slot) = self.buffer.get_mut(self.len) {
            *slot = value;
        }
        self.len += usize::from(wanted);
    }
}

/// How a step's search starts.
#[derive(Clone, Copy)]
pub(crate) struct Method {
    pub is_all_at_once: bool,
    /// The useless overlaps at which it starts over.
    pub allowance: usize,
}

impl Method {
    /// Of the last step's pairs, `changed_pairs` have a body that has changed, and `resting_pairs` do not.
    #[inline(always)]
    pub fn choose(changed: usize, moving_len: usize, changed_pairs: usize, resting_pairs: usize) -> Self {
        let allowance = WASTE_PER_BODY * changed + changed_pairs;
        Self { is_all_at_once: changed > moving_len / ALL_AT_ONCE_ONE_IN && resting_pairs < allowance / 2, allowance }
    }
}

pub(crate) struct Search<'a, const D: usize> {
    pub records: &'a [Record<D>],
    pub slots: IdReader<'a>,
    pub changed: &'a [u32],
    /// Gets the keys of the new pairs.
    pub began: EventWriter<'a>,
    /// The new pairs that were seen from the body that does not own them. In some orders they all come first.
    pub unowned: usize,
    /// The search stops once it knows of more new pairs than this.
    pub limit: usize,
    pub work: usize,
}

pub(super) fn view<const D: usize>(nodes: &[Node<D>]) -> View<'_, D> {
    View::new(Forest::of_bvhs([nodes, &[]]), &[])
}

impl<'a, const D: usize> Search<'a, D> {
    pub fn run(&mut self, trees: [&mut [Node<D>]; 2], Method { is_all_at_once, allowance }: Method) {
        let [fixed, moving] = trees;
        let mut budget = allowance;
        let outcome = if is_all_at_once {
            self.work += moving.len();
            self.all_at_once(view(moving), view(fixed), &mut budget)
        } else {
            self.in_packets(view(moving), view(fixed), &mut budget)
        };
        self.work += allowance - budget + self.began.len + self.unowned;
        if outcome.is_break() && self.new_pairs() <= self.limit {
            (self.began.len, self.unowned) = (0, 0);
            self.note_layers_met([fixed, moving]);
            let _ = self.filtered(moving, fixed);
        }
    }

    /// The number of new pairs, or any above the limit.
    pub fn new_pairs(&self) -> usize {
        self.began.len.max(self.unowned)
    }

    #[inline(always)]
    fn record(&self, id: u32) -> &'a Record<D> {
        &self.records[self.slots.get(id).unwrap_or(0) as usize]
    }

    /// Takes two bodies whose boxes overlap, and notes their pair if it `is_owned` and the last step did not have it.
    /// Stops the search at the limit, or when the `budget` for useless overlaps is spent.
    #[inline(always)]
    fn offer(&mut self, a: &Record<D>, b: &Record<D>, is_owned: bool, budget: &mut usize) -> ControlFlow<()> {
        once_in_flash(
            #[inline(always)]
            || {
                let is_useful = a.body().pairs_with(b.body()) & (a.is_changed() | b.is_changed()) & (a.id != b.id);
                let is_new = is_useful & !SimdAabb::from(a.then).overlaps(b.then.into());
                self.began.push_if(is_new & is_owned, key(a.id, b.id));
                self.unowned += usize::from(is_new & !is_owned);
                *budget -= usize::from(!is_useful);
                let known = if is_owned { self.began.len } else { self.unowned };
                if *budget == 0 || known > self.limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )
    }

    /// [`offer`](Self::offer), for a pair that is met only once.
    #[inline(always)]
    pub fn offer_ids(&mut self, a: u32, b: u32, budget: &mut usize) -> ControlFlow<()> {
        self.offer(self.record(a), self.record(b), true, budget)
    }

    /// Descends the moving tree against itself, and against the fixed one.
    fn all_at_once(&mut self, moving: View<'_, D>, fixed: View<'_, D>, budget: &mut usize) -> ControlFlow<()> {
        let mut offer = |a: u32, b: u32| self.offer_ids(a, b, budget);
        moving.try_for_each_pair(&mut offer)?;
        moving.try_for_each_pair_with(fixed, &mut offer)
    }

    /// Each query is a chain of cache misses. Eight at once, as the lanes of a tree of one node, overlap theirs.
    pub fn in_packets(&mut self, moving: View<'_, D>, fixed: View<'_, D>, budget: &mut usize) -> ControlFlow<()> {
        let records = self.records;
        for slots in self.changed.chunks(LANES) {
            let (mut node, mut met) = (Node::EMPTY, Layers::NONE);
            for (lane, &slot) in slots.iter().enumerate().filter(|&(_, &slot)| records[slot as usize].is_live()) {
                let (aabb, body) = (records[slot as usize].now, records[slot as usize].body());
                let layers = if body.is_moving() { MEETS_FIXED } else { Layers::NONE };
                node.write(lane, &Lane::item(Entry { aabb, link: slot, layers }));
                met |= body.met_layers();
            }
            let packet = view(core::slice::from_ref(&node));
            for (ours, theirs) in [(packet, moving), (packet.only(MEETS_FIXED), fixed)] {
                ours.try_for_each_pair_with(if met == Layers::ALL { theirs } else { theirs.only(met) }, |slot, id| {
                    let (ours, theirs) = (&records[slot as usize], self.record(id));
                    self.offer(ours, theirs, ours.owns_pair_with(theirs), budget)
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Queries for each changed body, by the layers that it meets and by those that meet it.
    #[inline(never)]
    pub fn filtered(&mut self, moving: &[Node<D>], fixed: &[Node<D>]) -> ControlFlow<()> {
        let records = self.records;
        for (nodes, is_fixed) in [(moving, false), (fixed, true)].into_iter().filter(|(nodes, _)| !nodes.is_empty()) {
            for ours in self.changed.iter().map(|&slot| &records[slot as usize]) {
                if ours.is_live() && (ours.body().is_moving() || !is_fixed) {
                    self.query(nodes, NodeId::ROOT, ours)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn query(&mut self, nodes: &[Node<D>], id: NodeId, ours: &Record<D>) -> ControlFlow<()> {
        let (node, body) = (&nodes[id], ours.body());
        self.work = self.work.saturating_add(1);
        if node.wear().memo != 0 && node.wear().memo & body.in_layers().bits() == 0 {
            return ControlFlow::Continue(());
        }
        let hits = ours.now.select(&node.boxes, node.visible(Some(body.met_layers())));
        for lane in hits & node.items {
            let theirs = self.record(node.links[lane]);
            self.work = self.work.saturating_add(1);
            self.offer(ours, theirs, ours.owns_pair_with(theirs), &mut { usize::MAX })?;
        }
        (hits & node.children).try_for_each(|lane| self.query(nodes, node.child(lane), ours))
    }

    /// Brings up to date the memos that [`filtered`](Self::filtered) reads.
    pub fn note_layers_met(&mut self, trees: [&mut [Node<D>]; 2]) {
        for nodes in trees.into_iter().filter(|nodes| !nodes.is_empty()) {
            self.layers_met_below(nodes, NodeId::ROOT);
        }
    }

    /// The layers that the bodies under a node meet. The node's memo keeps them until the tree zeroes it, when a body
    /// comes or goes below; so bodies that meet nothing are said to meet the last layer.
    fn layers_met_below(&mut self, nodes: &mut [Node<D>], id: NodeId) -> u32 {
        if nodes[id].wear().memo == 0 {
            let mut met = 0;
            for lane in nodes[id].used() {
                let link = nodes[id].links[lane];
                met |= match nodes[id].items.has(lane) {
                    true => self.record(link).body().met_layers().bits(),
                    false => self.layers_met_below(nodes, NodeId(link)),
                };
            }
            self.work = self.work.saturating_add(1);
            nodes[id].wear_mut().memo = if met == 0 { 1 << 31 } else { met };
        }
        nodes[id].wear().memo
    }
}
