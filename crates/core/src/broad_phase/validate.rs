//! Checks that the trees, the records and the pairs agree.

use super::graph::{ORPHAN, list};
use super::{BroadPhase, FIXED, MOVING, side_of};
use crate::error::ensure;
use crate::memory::Storage;
use crate::tree::{NodeId, parent_of};
use crate::{Queries, ValidationError};

impl<const D: usize, S: Storage, P: Storage> BroadPhase<D, S, P> {
    /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        self.trees.validate()?;
        self.validate_records()?;
        self.validate_memos()?;
        self.validate_pairs()
    }

    fn validate_records(&self) -> Result<(), ValidationError> {
        let records = self.records.used();
        for (slot, record) in records.iter().enumerate().filter(|(_, record)| record.is_live()) {
            let stored = self.trees.tree(side_of(record.body())).get(record.id).map(|item| (item.aabb, item.layers));
            ensure(stored == Some((record.now, record.body().in_layers())), "a body's tree has its box and layers")?;
            ensure(self.records.slot(record.id) == Some(slot), "a body's id leads to its record")?;
            ensure(record.is_changed() || record.then == record.now, "a body that moved is marked")?;
        }
        let counts = [self.trees.len(MOVING) + self.trees.len(FIXED), self.records.slots.count()];
        ensure(counts == [self.len(); 2], "the trees and the id table hold `len` bodies")?;
        let link_in = |slot: usize| (!records[slot].is_live()).then_some(records[slot].id);
        ensure(self.records.pool.is_consistent(link_in), "every other record is on the free list")?;

        let listed = &self.records.changed[..self.records.changed_len as usize];
        let are_marked =
            listed.iter().all(|&slot| records.get(slot as usize).is_some_and(|record| record.is_changed()));
        let marked = records.iter().filter(|record| record.is_changed()).count();
        ensure(are_marked && marked == listed.len(), "just the marked bodies are listed as changed")
    }

    fn validate_memos(&self) -> Result<(), ValidationError> {
        for nodes in self.view().forest.trees {
            for (id, node) in (0..).map(NodeId).zip(nodes) {
                let bodies = node.items.filter_map(|lane| self.body(node.links[lane]));
                let met = bodies.fold(0, |met, body| met | body.met_layers().bits());
                let mut path = core::iter::successors(Some(id), |&id| parent_of(nodes, id).map(|place| place.node()));
                let is_known = |id: NodeId| nodes[id].wear().memo == 0 || nodes[id].wear().memo & met == met;
                ensure(met == 0 || path.all(is_known), "a memo has the layers that are met below it")?;
            }
        }
        Ok(())
    }

    fn validate_pairs(&self) -> Result<(), ValidationError> {
        let (records, edges, pairs) = (self.records.used(), &*self.pair_table.edges, self.pair_table.used());
        let heads = (0..).zip(records).map(|(slot, record)| (slot, record.first_edge));
        let mut linked = 0;
        for (slot, first) in heads.chain([(ORPHAN, self.pair_table.counts.first_orphan)]) {
            let mut previous = 0;
            for edge in list(edges, first) {
                let [ours, theirs] = [slot, edges[edge ^ 1].slot].map(|slot| records.get(slot as usize));
                let is_ours = ours.is_none_or(|ours| ours.is_live() && ours.id == edges[edge].id);
                let is_listed = (edges[edge].slot, edges[edge].previous) == (slot, previous);
                ensure(is_ours && is_listed, "an edge is on its body's list")?;
                if let Some((a, b)) = ours.zip(theirs).filter(|(a, b)| !a.is_new() && !b.is_new()) {
                    let did_pair = a.body().pairs_with(b.body()) && a.then.overlaps(b.then);
                    ensure(did_pair, "linked bodies paired at the last step")?;
                }
                (previous, linked) = (edge as u32, linked + 1);
            }
        }
        ensure(linked == 2 * self.pairs().len(), "every edge is on a list")?;
        ensure(pairs.len() <= 2 * self.pairs().len(), "at most half of the pairs' slots are free")?;
        ensure(self.pairs().all(|(low, high)| low < high), "a pair's lower id is first")?;
        let link_in = |pair: usize| (pairs[pair][0].id == pairs[pair][1].id).then_some(pairs[pair][0].next);
        ensure(self.pair_table.counts.pool.is_consistent(link_in), "every other pair is on the free list")?;
        ensure(self.began().is_sorted() && self.ended().is_sorted(), "events are sorted")
    }
}
