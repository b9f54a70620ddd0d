//! One step: find what began and what ended, and then, if the result fits, apply it.
//!
//! Finding writes only the two event buffers, so a step that does not fit leaves the last pairs as they were.

use boxwood_geom::internal::{LANES, Packed};

use super::graph::{Graph, ids, key, list};
use super::records::Record;
use crate::query::Forest;
use crate::tree::{Entry, IdReader, Lane, Node};
use crate::{Layers, View};

/// Once one moving body in this many has changed, finding all pairs at once beats a query for each.
const ALL_AT_ONCE_ONE_IN: usize = 4;

/// Marks, among the changed bodies, those that can pair with a fixed one.
const MEETS_FIXED: Layers = Layers::bit(0);

/// A broad phase of any storage, about to step.
pub(crate) struct Step<'a, const D: usize> {
    pub graph: Graph<'a, D>,
    pub slots: IdReader<'a>,
    pub changed: &'a [u32],
    pub moving: View<'a, D>,
    pub fixed: View<'a, D>,
    pub moving_len: usize,
    pub began: &'a mut [u64],
    pub ended: &'a mut [u64],
}

/// Fills a buffer, and goes on counting when it is full.
struct Tape<'a> {
    buffer: &'a mut [u64],
    len: usize,
}

impl Tape<'_> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, value: u64) {
        if let Some(slot) = self.buffer.get_mut(self.len) {
            *slot = value;
        }
        self.len = self.len.saturating_add(wanted.into());
    }
}

/// Whether two bodies whose boxes overlap are a pair that the last step did not have.
#[inline(always)]
fn is_new<const D: usize>(a: &Record<D>, b: &Record<D>) -> bool {
    a.body().pairs_with(b.body()) & !Packed::from(a.then).overlaps(b.then.into())
}

/// A pair of two changed bodies is seen from both, and counts from the one of lower id.
#[inline(always)]
fn counts_from<const D: usize>(changed: &Record<D>, other: &Record<D>) -> bool {
    !other.is_changed() | (changed.id < other.id)
}

impl<const D: usize> Step<'_, D> {
    /// Returns the number of pairs, as the error if they do not fit.
    pub fn run(mut self) -> Result<(), usize> {
        (self.graph.tally.began, self.graph.tally.ended) = (0, 0);
        let (began, ended) = (self.find_began(), self.find_ended());
        let pairs = (self.graph.tally.pool.len() - ended).saturating_add(began);
        if pairs > self.began.len() {
            return Err(pairs);
        }
        let (began, ended) = (&mut self.began[..began], &mut self.ended[..ended]);

        let orphans = list(self.graph.edges, core::mem::take(&mut self.graph.tally.orphans)).count();
        for (index, event) in ended.iter_mut().enumerate() {
            if index >= orphans {
                self.graph.unlink(*event as usize);
            }
            *event = self.graph.release(*event as usize);
        }
        began.sort_unstable();
        ended.sort_unstable();
        for &event in &*began {
            self.graph.link(<[u32; 2]>::from(ids(event)).map(|id| self.slots.get(id).unwrap_or(0)));
        }
        self.changed.iter().for_each(|&slot| self.graph.records[slot as usize].settle());

        let cancelled = if orphans > 0 { cancel(began, ended) } else { 0 };
        self.graph.tally.began = (began.len() - cancelled) as u32;
        self.graph.tally.ended = (ended.len() - cancelled) as u32;
        Ok(())
    }

    /// Writes the keys of the new pairs, as far as they fit, and counts them.
    fn find_began(&mut self) -> usize {
        let (records, slots) = (&*self.graph.records, self.slots);
        let record = |id: u32| &records[slots.get(id).unwrap_or(0) as usize];
        let mut tape = Tape { buffer: self.began, len: 0 };
        if self.changed.len() > self.moving_len / ALL_AT_ONCE_ONE_IN {
            let mut offer = |a: u32, b: u32| tape.push_if(is_new(record(a), record(b)), key(a, b));
            self.moving.for_each_pair(&mut offer);
            self.moving.for_each_pair_with(self.fixed, &mut offer);
            return tape.len;
        }
        // Each search is a chain of cache misses. Eight at once, as the lanes of a tree of one node, overlap theirs.
        for slots in self.changed.chunks(LANES) {
            let (mut node, mut met) = (Node::EMPTY, Layers::NONE);
            for (lane, &slot) in slots.iter().enumerate().filter(|&(_, &slot)| records[slot as usize].is_live()) {
                let (aabb, body) = (records[slot as usize].now, records[slot as usize].body());
                let layers = if body.is_moving() { MEETS_FIXED } else { Layers::NONE };
                node.write(lane, &Lane::item(Entry { aabb, link: slot, layers }));
                met |= body.met_layers();
            }
            let trees = [core::slice::from_ref(&node), &[]];
            let changed: View<'_, D> = View::new(Forest { trees, ..self.moving.forest }, &[]);
            for (ours, theirs) in [(changed, self.moving), (changed.only(MEETS_FIXED), self.fixed)] {
                ours.for_each_pair_with(if met == Layers::ALL { theirs } else { theirs.only(met) }, |slot, id| {
                    let (ours, theirs) = (&records[slot as usize], record(id));
                    tape.push_if(counts_from(ours, theirs) & is_new(ours, theirs), key(ours.id, id));
                });
            }
        }
        tape.len
    }

    /// Writes an edge of each pair that is over, the orphans first, and counts them.
    fn find_ended(&mut self) -> usize {
        let (records, edges) = (&*self.graph.records, &*self.graph.edges);
        let mut tape = Tape { buffer: self.ended, len: 0 };
        list(edges, self.graph.tally.orphans).for_each(|edge| tape.push_if(true, edge as u64));
        for ours in self.changed.iter().map(|&slot| &records[slot as usize]) {
            for edge in list(edges, ours.first_edge) {
                let theirs = &records[edges[edge ^ 1].slot as usize];
                let are_apart = !Packed::from(ours.now).overlaps(theirs.now.into());
                tape.push_if(counts_from(ours, theirs) & are_apart, edge as u64);
            }
        }
        tape.len
    }
}

/// Moves to the front of two sorted lists what only one of them has, and returns how many keys both had.
fn cancel(began: &mut [u64], ended: &mut [u64]) -> usize {
    let (mut b, mut e, mut shared) = (0, 0, 0);
    // No key is `MAX`, as the ids in one differ.
    let at = |keys: &[u64], index: usize| keys.get(index).copied().unwrap_or(u64::MAX);
    while b < began.len() || e < ended.len() {
        match at(began, b).cmp(&at(ended, e)) {
            core::cmp::Ordering::Less => (began[b - shared], b) = (began[b], b + 1),
            core::cmp::Ordering::Greater => (ended[e - shared], e) = (ended[e], e + 1),
            core::cmp::Ordering::Equal => (b, e, shared) = (b + 1, e + 1, shared + 1),
        }
    }
    shared
}
