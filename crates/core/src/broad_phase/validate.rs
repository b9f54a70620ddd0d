//! Checks that the trees, the records and the pairs agree.

use super::BroadPhase;
use super::graph::list;
use crate::ValidationError;
use crate::error::ensure;
use crate::memory::Storage;

impl<const D: usize, S: Storage, P: Storage> BroadPhase<D, S, P> {
    /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        self.moving.validate()?;
        self.fixed.validate()?;
        self.validate_records()?;
        self.validate_pairs()
    }

    fn validate_records(&self) -> Result<(), ValidationError> {
        let records = self.records.used();
        for (slot, record) in records.iter().enumerate().filter(|(_, record)| record.is_live()) {
            let tree = if record.body().is_moving() { &self.moving } else { &self.fixed };
            let stored = tree.get(record.id).zip(tree.layers(record.id));
            ensure(stored == Some((record.now, record.body().in_layers())), "a body's tree has its box and layers")?;
            ensure(self.records.slot(record.id) == Some(slot), "a body's id leads to its record")?;
            ensure(record.is_changed() || record.then == record.now, "a body that moved is marked")?;
        }
        let counts = [self.moving.len() + self.fixed.len(), self.records.slots.count()];
        ensure(counts == [self.len(); 2], "the trees and the id table hold `len` bodies")?;
        let link_in = |slot: usize| (!records[slot].is_live()).then_some(records[slot].id);
        ensure(self.records.pool.is_consistent(link_in), "every other record is on the free list")?;

        let listed = &self.records.changed[..self.records.changed_len as usize];
        let are_marked =
            listed.iter().all(|&slot| records.get(slot as usize).is_some_and(|record| record.is_changed()));
        let marked = records.iter().filter(|record| record.is_changed()).count();
        ensure(are_marked && marked == listed.len(), "just the marked bodies are listed as changed")
    }

    fn validate_pairs(&self) -> Result<(), ValidationError> {
        let (records, edges, pairs) = (self.records.used(), &*self.pairing.edges, self.pairing.used());
        let mut linked = 0;
        for (slot, ours) in (0..).zip(records) {
            let mut previous = 0;
            for edge in list(edges, ours.first_edge) {
                let (own, theirs) = (edges[edge], &records[edges[edge ^ 1].slot as usize]);
                ensure((own.slot, own.id, own.previous) == (slot, ours.id, previous), "an edge is on its body's list")?;
                let did_pair = ours.body().pairs_with(theirs.body()) && ours.then.overlaps(theirs.then);
                ensure(ours.is_live() && theirs.is_live() && did_pair, "linked bodies paired at the last step")?;
                (previous, linked) = (edge as u32, linked + 1);
            }
        }
        let orphans = list(edges, self.pairing.tally.orphans).take(pairs.len() + 1).count();
        ensure(linked + 2 * orphans == 2 * self.pairs().len(), "every pair is linked or an orphan")?;
        ensure(self.pairs().all(|(low, high)| low < high), "a pair's lower id is first")?;
        let link_in = |pair: usize| (pairs[pair][0].id == pairs[pair][1].id).then_some(pairs[pair][0].next);
        ensure(self.pairing.tally.pool.is_consistent(link_in), "every other pair is on the free list")?;
        ensure(self.began().is_sorted() && self.ended().is_sorted(), "events are sorted")
    }
}
