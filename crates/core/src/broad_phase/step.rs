//! One step, and its pair events: find what ended and what began, and then, if the result fits, apply it.
//!
//! It is the update of Box2D's broad phase, in which only the bodies that moved look for pairs. Ours keeps exact boxes
//! and not fat ones, so it also knows when a pair ends. Finding writes only the two event buffers, so a step that does
//! not fit leaves the last pairs as they were.

use boxwood_geom::internal::{SimdAabb, sort_keys};

use super::graph::{Graph, ORPHAN, ids, list, pair_of};
use super::search::{EventWriter, Method, Search};
use crate::tree::{IdReader, Node};

/// Follows the pairs through a step that fits, by their numbers, to keep something for each: a narrow phase.
pub(crate) trait PairObserver {
    /// Who does the step's searches.
    type Workers: Workers;

    /// A pair is over. One of a renewed body may be added again.
    fn removed(&mut self, _pair: usize) {}

    /// A pair is new.
    fn added(&mut self, _pair: usize) {}

    /// The graph has its new pairs, and these bodies have changed: see [`Graph::pairs_of_changed`].
    fn review<const D: usize>(&mut self, _graph: &Graph<'_, D>, _changed: &[u32]) {}

    /// A pair has a new number.
    fn renumbered(&mut self, _from: usize, _to: usize) {}
}

impl PairObserver for () {
    type Workers = OneThread;
}

/// The parts of a step that threads can share.
pub(crate) trait Workers {
    /// Writes an edge of each pair of these bodies that is over, in their order, but for the pairs of removed bodies.
    fn find_ended<const D: usize>(graph: &Graph<'_, D>, changed: &[u32], ended: &mut [u64]) -> Review;

    /// Runs a search, which writes the new pairs in any order.
    fn find_began<const D: usize>(search: &mut Search<'_, D>, trees: [&mut [Node<D>]; 2], method: Method);

    fn sort(keys: &mut [u64]);
}

pub(crate) struct OneThread;

impl Workers for OneThread {
    #[inline]
    fn find_ended<const D: usize>(graph: &Graph<'_, D>, changed: &[u32], ended: &mut [u64]) -> Review {
        let (records, edges) = (&*graph.records, &*graph.edges);
        let (mut ended, mut owned, mut may_return) = (EventWriter::new(ended), 0, false);
        for ours in changed.iter().map(|&slot| &records[slot as usize]) {
            for edge in list(edges, ours.first_edge) {
                let Some(theirs) = records.get(edges[edge ^ 1].slot as usize) else { continue };
                let is_renewed = ours.is_new() | theirs.is_new();
                let is_over = is_renewed | !SimdAabb::from(ours.now).overlaps(theirs.now.into());
                ended.push_if(ours.owns_pair_with(theirs) & is_over, edge as u64);
                owned += usize::from(ours.owns_pair_with(theirs));
                may_return |= is_renewed;
            }
        }
        Review { changed: owned, ended: ended.len, may_return }
    }

    #[inline(always)]
    fn find_began<const D: usize>(search: &mut Search<'_, D>, trees: [&mut [Node<D>]; 2], method: Method) {
        search.run(trees, method);
    }

    #[inline(always)]
    fn sort(keys: &mut [u64]) {
        sort_keys(keys);
    }
}

/// A broad phase of any storage, about to step.
pub(super) struct Step<'a, const D: usize> {
    pub graph: Graph<'a, D>,
    pub slots: IdReader<'a>,
    pub changed: &'a [u32],
    /// The nodes of the fixed bodies, and of the moving ones.
    pub trees: [&'a mut [Node<D>]; 2],
    pub moving_len: usize,
    pub began: &'a mut [u64],
    pub ended: &'a mut [u64],
}

/// What became of the last step's pairs.
pub(crate) struct Review {
    /// The pairs of which a body has changed.
    pub changed: usize,
    pub ended: usize,
    /// Whether a pair ended that may be found again: one of a body that was removed or renewed.
    pub may_return: bool,
}

impl<const D: usize> Step<'_, D> {
    /// If the pairs do not fit, the error is their number, counted no further than just past `count_limit`.
    pub fn run<O: PairObserver>(mut self, count_limit: usize, observer: &mut O) -> Result<(), usize> {
        (self.graph.counts.began, self.graph.counts.ended) = (0, 0);
        let review = self.find_ended::<O::Workers>();
        let last = self.graph.counts.pool.len();
        let kept = last - review.ended;
        let mut search = Search {
            records: self.graph.records,
            slots: self.slots,
            changed: self.changed,
            began: EventWriter::new(self.began),
            unowned: 0,
            limit: count_limit - kept,
            work: self.changed.len() + review.changed,
        };
        let method = Method::choose(self.changed.len(), self.moving_len, review.changed, last - review.changed);
        O::Workers::find_began(&mut search, self.trees, method);
        let began = search.new_pairs();
        self.graph.counts.work = search.work.try_into().unwrap_or(u32::MAX);
        if kept + began > self.began.len() {
            return Err(kept + began);
        }

        let (began, ended) = (&mut self.began[..began], &mut self.ended[..review.ended]);
        for event in &mut *ended {
            observer.removed(pair_of(*event as usize));
            *event = self.graph.remove(*event as usize);
        }
        O::Workers::sort(began);
        O::Workers::sort(ended);
        began.iter().for_each(|&event| observer.added(pair_of(self.graph.add(ids(event), |id| self.slots.get(id)))));
        observer.review(&self.graph, self.changed);
        self.changed.iter().for_each(|&slot| self.graph.records[slot as usize].settle());

        let returned = if review.may_return { cancel(began, ended) } else { 0 };
        self.graph.counts.began = (began.len() - returned) as u32;
        self.graph.counts.ended = (ended.len() - returned) as u32;
        Ok(())
    }

    /// Writes an edge of each pair that is over.
    fn find_ended<W: Workers>(&mut self) -> Review {
        let (edges, mut orphaned) = (&*self.graph.edges, EventWriter::new(self.ended));
        for edge in list(edges, self.graph.counts.first_orphan) {
            orphaned.push_if(edge % 2 == 0 || edges[edge ^ 1].slot != ORPHAN, edge as u64);
        }
        let orphaned = orphaned.len;
        let rest = W::find_ended(&self.graph, self.changed, self.ended.get_mut(orphaned..).unwrap_or_default());
        Review {
            changed: orphaned + rest.changed,
            ended: orphaned + rest.ended,
            may_return: orphaned > 0 || rest.may_return,
        }
    }
}

/// Moves to the front of two sorted lists what only one of them has, and returns how many keys both had.
pub(crate) fn cancel<T: Copy + Ord>(began: &mut [T], ended: &mut [T]) -> usize {
    let (mut b, mut e, mut shared) = (0, 0, 0);
    loop {
        match (began.get(b), ended.get(e)) {
            (Some(new), Some(old)) if new == old => (b, e, shared) = (b + 1, e + 1, shared + 1),
            (Some(&new), old) if old.is_none_or(|&old| new < old) => (began[b - shared], b) = (new, b + 1),
            (_, Some(&old)) => (ended[e - shared], e) = (old, e + 1),
            (_, None) => return shared,
        }
    }
}
