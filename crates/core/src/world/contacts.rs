//! The narrow phase: which of the broad phase's pairs have shapes that overlap, and the events that follow.

use boxwood_geom::internal::sort_keys;

use crate::broad_phase::graph::Graph;
use crate::broad_phase::{OneThread, PairObserver, cancel};
use crate::memory::{Column, Inline, OwnedStorage};
use crate::tree::{CAN_PREFETCH, prefetch};

/// The ids of two bodies.
pub(crate) type IdPair = [u64; 2];

/// Stands for a pair whose shapes are apart, and for a free one. No two bodies have the same id.
pub(super) const APART: IdPair = [0; 2];

#[inline(always)]
pub(super) fn is_contact([a, b]: IdPair) -> bool {
    a != b
}

#[inline(always)]
pub(super) fn sorted([a, b]: IdPair) -> IdPair {
    [a.min(b), a.max(b)]
}

/// A list of events, each with the lower id first.
pub(crate) struct EventList<P: OwnedStorage> {
    pub len: u32,
    pub all: Column<P, IdPair>,
}

impl<P: OwnedStorage> EventList<P> {
    pub fn get(&self) -> &[IdPair] {
        &self.all[..self.len as usize]
    }

    #[inline(always)]
    pub fn push(&mut self, ids: IdPair) {
        self.all[self.len as usize] = sorted(ids);
        self.len += 1;
    }

    fn sort(&mut self) -> &mut [IdPair] {
        let events = &mut self.all[..self.len as usize];
        sort_keys(events);
        events
    }

    fn copy_from(&mut self, source: &Self) {
        self.all.copy_prefix_from(&source.all, source.len as usize);
        self.len = source.len;
    }
}

/// What the last step that fitted found.
pub(crate) struct Contacts<P: OwnedStorage> {
    /// The pairs whose shapes overlap.
    pub len: u32,
    /// For each of the broad phase's pairs, the ids of its two edges' bodies, or [`APART`]. A pair has its own ids
    /// because it outlasts a body that is removed, whose slot may go to another at once.
    pub pairs: Column<P, IdPair>,
    pub began: EventList<P>,
    pub ended: EventList<P>,
}

impl<const PAIRS: usize> Contacts<Inline<PAIRS>> {
    pub const ZEROED: Self = Self::empty(Column::ZEROED, Column::ZEROED, Column::ZEROED);
}

#[cfg(feature = "alloc")]
impl Contacts<crate::Heap> {
    pub const UNALLOCATED: Self = Self::empty(Column::UNALLOCATED, Column::UNALLOCATED, Column::UNALLOCATED);

    /// A copy with more room.
    pub fn grown(&self, capacity: usize) -> Result<Self, crate::Error> {
        use crate::memory::{HeapSource, Source};
        let grown = |old: &[IdPair]| {
            let mut new: Column<_, IdPair> = HeapSource.column(capacity).map_err(|_| crate::Error::PairsFull)?;
            new[..old.len()].copy_from_slice(old);
            Ok::<_, crate::Error>(new)
        };
        let events = |old: &EventList<_>| grown(old.get()).map(|all| EventList { len: old.len, all });
        Ok(Self { len: self.len, pairs: grown(&self.pairs)?, began: events(&self.began)?, ended: events(&self.ended)? })
    }
}

impl<P: OwnedStorage> Contacts<P> {
    const fn empty(pairs: Column<P, IdPair>, began: Column<P, IdPair>, ended: Column<P, IdPair>) -> Self {
        Self { len: 0, pairs, began: EventList { len: 0, all: began }, ended: EventList { len: 0, all: ended } }
    }

    pub fn duplicate(&self) -> Self {
        let events = |list: &EventList<P>| EventList { len: list.len, all: list.all.clone() };
        Self { len: self.len, pairs: self.pairs.clone(), began: events(&self.began), ended: events(&self.ended) }
    }

    /// Becomes a copy of `source`, whose broad phase has used this many pairs.
    pub fn copy_from(&mut self, source: &Self, used: usize) {
        self.len = source.len;
        self.pairs.copy_prefix_from(&source.pairs, used);
        self.began.copy_from(&source.began);
        self.ended.copy_from(&source.ended);
    }

    pub fn outside_bytes(&self) -> usize {
        self.pairs.outside_bytes() + self.began.all.outside_bytes() + self.ended.all.outside_bytes()
    }

    pub fn begin_step(&mut self) {
        (self.began.len, self.ended.len) = (0, 0);
    }

    /// Takes the events that a step has pushed, and sorts them. What ended and also began is a pair that lasts, of a
    /// body that was renewed or inserted again, and is dropped.
    pub fn finish_step(&mut self) {
        self.len = self.len + self.began.len - self.ended.len;
        let shared = cancel(self.began.sort(), self.ended.sort());
        self.began.len -= shared as u32;
        self.ended.len -= shared as u32;
    }

    /// Notes what a pair is now, and any event.
    #[inline(always)]
    pub fn set(&mut self, pair: usize, now: IdPair) {
        let before = core::mem::replace(&mut self.pairs[pair], now);
        match (is_contact(before), is_contact(now)) {
            (false, true) => self.began.push(now),
            (true, false) => self.ended.push(before),
            _ => {}
        }
    }
}

/// The pairs that are listed, and whose bodies are asked for, before any is tested. Listing one is a chain of cache
/// misses, and a test is too long for the processor to see past.
const BATCH: usize = if CAN_PREFETCH { 32 } else { 1 };

/// Gives `visit` the number and the slots of each pair, a while after asking for its contact and its bodies.
#[inline(always)]
pub(super) fn in_batches(
    mut pairs: impl Iterator<Item = (usize, (u32, u32))>,
    contacts: *const IdPair,
    fetch: impl Fn(u32),
    mut visit: impl FnMut(usize, u32, u32),
) {
    let mut batch = heapless::Vec::<_, BATCH>::new();
    loop {
        for (pair, (first, second)) in pairs.by_ref().take(BATCH) {
            prefetch(contacts.wrapping_add(pair));
            [first, second].into_iter().for_each(&fetch);
            let _ = batch.push((pair, first, second));
        }
        batch.iter().for_each(|&(pair, first, second)| visit(pair, first, second));
        if !batch.is_full() {
            return;
        }
        batch.clear();
    }
}

/// Follows a step of the broad phase. `test` gets two slots, and returns their bodies' ids or [`APART`]. `fetch` gets
/// each slot a while before.
pub(super) struct NarrowPhase<'a, P: OwnedStorage, F, G> {
    pub contacts: &'a mut Contacts<P>,
    pub test: F,
    pub fetch: G,
}

impl<P: OwnedStorage, F: Fn(u32, u32) -> IdPair, G: Fn(u32)> PairObserver for NarrowPhase<'_, P, F, G> {
    type Workers = OneThread;

    #[inline(always)]
    fn removed(&mut self, pair: usize) {
        self.contacts.set(pair, APART);
    }

    #[inline(always)]
    fn added(&mut self, pair: usize) {
        self.contacts.pairs[pair] = APART;
    }

    #[inline(always)]
    fn review<const D: usize>(&mut self, graph: &Graph<'_, D>, changed: &[u32]) {
        let (contacts, pairs) = (self.contacts.pairs.as_ptr(), graph.pairs_of_changed(changed));
        in_batches(pairs, contacts, &self.fetch, |pair, first, second| {
            self.contacts.set(pair, (self.test)(first, second))
        });
    }

    #[inline(always)]
    fn renumbered(&mut self, from: usize, to: usize) {
        self.contacts.pairs[to] = self.contacts.pairs[from];
    }
}
