//! Stepping, and reading the pairs and events that a step leaves.

use core::fmt;
use core::iter::FusedIterator;
use core::slice;

use super::graph::{Edge, Graph, PairTable, ids, ids_of, list};
use super::records::Records;
use super::step::{PairObserver, Step};
use super::{BroadPhase, MOVING};
use crate::Error;
use crate::memory::Storage;
use crate::tree::Pool;

impl<const D: usize, S: Storage, P: Storage> BroadPhase<D, S, P> {
    /// Finds the pairs as they are now, and how they differ from the last step's. It costs in proportion to the bodies
    /// that changed and their pairs.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, BroadPhase2, Error};
    /// let mut world = BroadPhase2::<4, 2>::new();
    /// world.insert_many([1, 2, 3].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// assert_eq!(world.step(), Err(Error::PairsFull));
    ///
    /// world.remove(3);
    /// world.step()?;
    /// assert!(world.began().eq([(1, 2)]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::PairsFull`] if there are more than [`pair_capacity`](Self::pair_capacity). The last pairs then stand,
    /// there are no events, and the next step that fits reports every change since.
    pub fn step(&mut self) -> Result<(), Error> {
        self.try_step(self.pair_capacity(), &mut ()).map_err(|_| Error::PairsFull)
    }

    /// A step whose error is the number of pairs that did not fit, counted no further than just past `count_limit`.
    pub(crate) fn try_step(&mut self, count_limit: usize, observer: &mut impl PairObserver) -> Result<(), usize> {
        let Records { changed_len, slots, all, changed, .. } = &mut self.records;
        let PairTable { counts, edges, began, ended } = &mut self.pair_table;
        let step = Step {
            graph: Graph { counts, edges, records: all },
            slots: slots.read(),
            changed: &changed[..*changed_len as usize],
            moving_len: self.trees.len(MOVING),
            trees: self.trees.nodes_mut(),
            began,
            ended,
        };
        step.run(count_limit, observer)?;
        *changed_len = 0;
        if is_fragmented(&self.pair_table.counts.pool) {
            self.graph().compact(|from, to| observer.renumbered(from, to));
        }
        if is_fragmented(&self.records.pool) {
            self.records.compact(|record, slot| self.pair_table.point_at(record.first_edge, slot));
        }
        Ok(())
    }

    /// What the last step looked at, for tests: bodies, their pairs, overlaps, and the nodes that it read one by one.
    #[doc(hidden)]
    pub fn step_work(&self) -> usize {
        self.pair_table.counts.work as usize
    }

    /// The pairs that the last step has and the one before did not.
    pub fn began(&self) -> Events<'_> {
        Events(self.pair_table.began().iter())
    }

    /// The pairs that the step before had and the last does not.
    pub fn ended(&self) -> Events<'_> {
        Events(self.pair_table.ended().iter())
    }

    /// All pairs of the last step that fitted, whatever has changed since.
    pub fn pairs(&self) -> Pairs<'_> {
        Pairs { slots: self.pair_table.used().iter(), keys: [].iter(), remaining: self.pair_table.counts.pool.len() }
    }

    /// The other id of each of the [`pairs`](Self::pairs) that has this one, in no useful order: who is in a trigger.
    ///
    /// It costs by their number. For an id that is absent, or that was inserted or given another `Body` since the
    /// step, it also passes over the pairs of the bodies that have been removed since.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, BroadPhase2, Error};
    /// let unit = Aabb2::new([0.0; 2], [1.0; 2]);
    /// let mut world = BroadPhase2::<2, 4>::new();
    /// world.insert_many([(1, unit, Body::fixed()), (2, unit, Body::moving())])?;
    /// world.step()?;
    /// assert!(world.pairs_of(1).eq([2]) && world.pairs_of(2).eq([1]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pairs_of(&self, id: u32) -> impl Iterator<Item = u32> {
        let edges = &*self.pair_table.edges;
        self.edges_near(Some(id)).filter(move |&edge| edges[edge].id == id).map(|edge| edges[edge ^ 1].id)
    }

    /// The edges among which are all of a body's: its list, and the orphans if it is absent or new.
    pub(crate) fn edges_near(&self, id: Option<u32>) -> impl Iterator<Item = usize> {
        let (record, edges) = (id.and_then(|id| self.records.get(id)), &*self.pair_table.edges);
        let may_have_orphans = record.is_none_or(|record| record.is_new());
        let orphans = list(edges, if may_have_orphans { self.pair_table.counts.first_orphan } else { 0 });
        list(edges, record.map_or(0, |record| record.first_edge)).chain(orphans)
    }
}

/// Whether a scan would pass more free slots than used ones. Then the calls that freed them have paid for a compaction.
fn is_fragmented(pool: &Pool) -> bool {
    pool.end() > 2 * pool.len()
}

/// The pairs that began or ended in a step, as `(low id, high id)`, sorted.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct Events<'a>(pub(crate) slice::Iter<'a, u64>);

impl Iterator for Events<'_> {
    type Item = (u32, u32);

    #[inline]
    fn next(&mut self) -> Option<(u32, u32)> {
        self.0.next().copied().map(ids)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Events<'_> {}

impl FusedIterator for Events<'_> {}

impl fmt::Debug for Events<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// All pairs of a step, as `(low id, high id)`, in no useful order.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct Pairs<'a> {
    pub(crate) slots: slice::Iter<'a, [Edge; 2]>,
    /// What a sweep and prune has in the place of slots.
    keys: slice::Iter<'a, u64>,
    pub(crate) remaining: usize,
}

impl<'a> Pairs<'a> {
    #[inline]
    pub(crate) fn of_keys(keys: &'a [u64]) -> Self {
        Self { slots: [].iter(), keys: keys.iter(), remaining: keys.len() }
    }
}

impl Iterator for Pairs<'_> {
    type Item = (u32, u32);

    #[inline]
    fn next(&mut self) -> Option<(u32, u32)> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.slots.by_ref().map(ids_of).find(|(low, high)| low != high).or_else(|| self.keys.next().copied().map(ids))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Pairs<'_> {}

impl FusedIterator for Pairs<'_> {}

impl fmt::Debug for Pairs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
