//! The pairs of the last step, linked so that each body can list its own: a contact graph, as in Box2D.
//!
//! Ours has no hash set of pairs beside it. Whether a pair is new follows from the bodies' boxes at the last step.

use super::records::Record;
use crate::Error;
use crate::memory::{Column, Inline, OwnedStorage, Source, Storage, plain_data, total_bytes};
use crate::tree::Pool;

/// One body's half of a pair, on that body's doubly linked list.
///
/// Edges are numbered from 2, so that 0 can mean none, and the two of a pair differ in their lowest bit. The first has
/// the lower id. In a free pair the ids are equal.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Edge {
    pub id: u32,
    /// The body's record, or [`ORPHAN`].
    pub slot: u32,
    pub next: u32,
    pub previous: u32,
}
plain_data!(Edge { id, slot, next, previous });

/// The slot of an edge whose body was removed. Such edges share one list. Their pairs stand until the next step, which
/// ends them, or finds them again and reports nothing.
pub(crate) const ORPHAN: u32 = u32::MAX;

/// Two edges a pair, after two that are never used.
type Edges<P> = Column<P, Edge, [Edge; 2], [Edge; 2]>;

/// The number of an edge's pair: its index in [`PairTable::used`].
#[inline(always)]
pub(crate) fn pair_of(edge: usize) -> usize {
    edge / 2 - 1
}

/// Two ids, the lower in the high half, so that keys sort as pairs do.
#[inline(always)]
pub(crate) fn key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

#[inline(always)]
pub(crate) fn ids(key: u64) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

#[inline(always)]
pub(crate) fn ids_of([low, high]: &[Edge; 2]) -> (u32, u32) {
    (low.id, high.id)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PairCounts {
    pub pool: Pool,
    /// The start of the list of [`ORPHAN`] edges.
    pub first_orphan: u32,
    pub began: u32,
    pub ended: u32,
    /// See [`step_work`](super::BroadPhase::step_work).
    pub work: u32,
}

impl PairCounts {
    pub const EMPTY: Self = Self { pool: Pool::EMPTY, first_orphan: 0, began: 0, ended: 0, work: 0 };
}

/// The pairs and the events, in storage.
pub(crate) struct PairTable<P: Storage> {
    pub counts: PairCounts,
    pub edges: Edges<P>,
    pub began: Column<P, u64>,
    pub ended: Column<P, u64>,
}

impl<const PAIRS: usize> PairTable<Inline<PAIRS>> {
    pub const ZEROED: Self =
        Self { counts: PairCounts::EMPTY, edges: Column::ZEROED, began: Column::ZEROED, ended: Column::ZEROED };
}

#[cfg(feature = "alloc")]
impl PairTable<crate::Heap> {
    pub const UNALLOCATED: Self = Self {
        counts: PairCounts::EMPTY,
        edges: Column::UNALLOCATED,
        began: Column::UNALLOCATED,
        ended: Column::UNALLOCATED,
    };
}

impl<P: OwnedStorage> Clone for PairTable<P> {
    fn clone(&self) -> Self {
        Self { counts: self.counts, edges: self.edges.clone(), began: self.began.clone(), ended: self.ended.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.counts = source.counts;
        self.edges.copy_prefix_from(&source.edges, source.edges.len().min(2 * source.used().len() + 2));
        self.began.copy_prefix_from(&source.began, source.began().len());
        self.ended.copy_prefix_from(&source.ended, source.ended().len());
    }
}

impl<P: Storage> PairTable<P> {
    pub fn new(source: &mut impl Source<P>, pairs: usize) -> Result<Self, Error> {
        let (edges, began) = (source.column(pairs)?, source.column(pairs)?);
        Ok(Self { counts: PairCounts::EMPTY, edges, began, ended: source.column(pairs)? })
    }

    pub const fn bytes_for(pairs: usize) -> u64 {
        let events = Column::<P, u64>::bytes_for(pairs);
        total_bytes(&[Edges::<P>::bytes_for(pairs), events, events]) as u64
    }

    pub fn outside_bytes(&self) -> usize {
        self.edges.outside_bytes() + self.began.outside_bytes() + self.ended.outside_bytes()
    }

    pub fn capacity(&self) -> usize {
        self.began.len()
    }

    /// The pairs that have been in use, up to half of which are free now.
    pub fn used(&self) -> &[[Edge; 2]] {
        self.edges.as_chunks().0.get(1..=self.counts.pool.end()).unwrap_or(&[])
    }

    /// Tells the edges of a list that their body's record has moved.
    pub fn point_at(&mut self, mut edge: u32, slot: u32) {
        while edge != 0 {
            self.edges[edge as usize].slot = slot;
            edge = self.edges[edge as usize].next;
        }
    }

    pub fn began(&self) -> &[u64] {
        &self.began[..self.counts.began as usize]
    }

    pub fn ended(&self) -> &[u64] {
        &self.ended[..self.counts.ended as usize]
    }

    pub fn graph<'a, const D: usize>(&'a mut self, records: &'a mut [Record<D>]) -> Graph<'a, D> {
        Graph { counts: &mut self.counts, edges: &mut self.edges, records }
    }

    /// Takes over other events, which must fit.
    pub fn copy_events_from(&mut self, other: &PairTable<impl Storage>) {
        (self.counts.began, self.counts.ended) = (other.counts.began, other.counts.ended);
        self.began[..other.began().len()].copy_from_slice(other.began());
        self.ended[..other.ended().len()].copy_from_slice(other.ended());
    }

    /// Takes over other pairs as they are, and the events. They must fit.
    pub fn copy_from(&mut self, other: &PairTable<impl Storage>) {
        self.counts = other.counts;
        let edges = other.used().as_flattened();
        self.edges.iter_mut().skip(2).zip(edges).for_each(|(slot, edge)| *slot = *edge);
        self.copy_events_from(other);
    }
}

/// The edges on a list that starts at `first`.
#[inline(always)]
pub(crate) fn list(edges: &[Edge], first: u32) -> impl Iterator<Item = usize> {
    let some = |edge: u32| (edge != 0).then_some(edge as usize);
    core::iter::successors(some(first), move |&edge| some(edges[edge].next))
}

/// The pairs of any storage, open for changes.
pub(crate) struct Graph<'a, const D: usize> {
    pub counts: &'a mut PairCounts,
    pub edges: &'a mut [Edge],
    pub records: &'a mut [Record<D>],
}

impl<const D: usize> Graph<'_, D> {
    /// Takes a free pair, of which there must be one, and returns its first edge. It is on no list yet.
    #[inline(always)]
    pub fn acquire(&mut self, (low, high): (u32, u32)) -> usize {
        let edge = 2 * self.counts.pool.acquire(|pair| self.edges[2 * pair + 2].next) + 2;
        (self.edges[edge].id, self.edges[edge + 1].id) = (low, high);
        edge
    }

    /// Adds a pair, the lower id first. Each edge goes to the slot that `slot_of` gives for its id, or is an orphan.
    /// Returns its first edge.
    #[inline(always)]
    pub fn add(&mut self, ids: (u32, u32), slot_of: impl Fn(u32) -> Option<u32>) -> usize {
        let first = self.acquire(ids);
        for (edge, id) in [(first, ids.0), (first + 1, ids.1)] {
            self.link(edge, slot_of(id).unwrap_or(ORPHAN));
        }
        first
    }

    /// Frees the pair of an edge, and returns its key.
    #[inline(always)]
    pub fn remove(&mut self, edge: usize) -> u64 {
        let (first, second) = (edge & !1, edge | 1);
        self.unlink(first);
        self.unlink(second);
        let key = key(self.edges[first].id, self.edges[second].id);
        self.edges[second].id = self.edges[first].id;
        self.edges[first].next = self.counts.pool.release(pair_of(first));
        key
    }

    /// The number and the ids of each pair of these changed bodies, once, when there is no orphan.
    #[inline(always)]
    pub fn pairs_of_changed(&self, changed: &[u32]) -> impl Iterator<Item = (usize, (u32, u32))> {
        let (records, edges) = (&*self.records, &*self.edges);
        let owned = changed.iter().map(|&slot| &records[slot as usize]).flat_map(move |ours| {
            let is_owned = move |edge: &usize| ours.owns_pair_with(&records[edges[edge ^ 1].slot as usize]);
            list(edges, ours.first_edge).filter(is_owned)
        });
        owned.map(|edge| (pair_of(edge), (edges[edge & !1].id, edges[edge | 1].id)))
    }

    /// Makes orphans of all of a body's edges. Its partners keep theirs.
    pub fn orphan_edges_of(&mut self, slot: usize) {
        let mut edge = core::mem::take(&mut self.records[slot].first_edge) as usize;
        while edge != 0 {
            let next = self.edges[edge].next;
            self.link(edge, ORPHAN);
            edge = next as usize;
        }
    }

    /// Moves the pairs to the front of their memory, when there is no orphan. `moved` gets old and new numbers.
    #[cold]
    pub fn compact(&mut self, mut moved: impl FnMut(usize, usize)) {
        let (len, end) = (self.counts.pool.len(), self.counts.pool.end());
        let is_free = |edges: &[Edge], first: usize| edges[first].id == edges[first + 1].id;
        let mut hole = 2;
        for first in (len..end).map(|pair| 2 * pair + 2) {
            if is_free(self.edges, first) {
                continue;
            }
            while !is_free(self.edges, hole) {
                hole += 2;
            }
            moved(pair_of(first), pair_of(hole));
            for (from, to) in [(first, hole), (first + 1, hole + 1)] {
                let Edge { id, slot, next, previous } = self.edges[from];
                self.edges[to] = Edge { id, slot, next, previous };
                self.edges[next as usize].previous = to as u32;
                *self.link_after(previous, slot) = to as u32;
            }
        }
        self.counts.pool = Pool::full(len);
    }

    /// What leads to the edge after `previous` on a slot's list.
    #[inline(always)]
    fn link_after(&mut self, previous: u32, slot: u32) -> &mut u32 {
        match (previous, self.records.get_mut(slot as usize)) {
            (0, Some(record)) => &mut record.first_edge,
            (0, None) => &mut self.counts.first_orphan,
            _ => &mut self.edges[previous as usize].next,
        }
    }

    #[inline(always)]
    fn link(&mut self, edge: usize, slot: u32) {
        let next = core::mem::replace(self.link_after(0, slot), edge as u32);
        self.edges[edge] = Edge { slot, next, previous: 0, ..self.edges[edge] };
        self.edges[next as usize].previous = edge as u32;
    }

    #[inline(always)]
    fn unlink(&mut self, edge: usize) {
        let Edge { slot, next, previous, .. } = self.edges[edge];
        self.edges[next as usize].previous = previous;
        *self.link_after(previous, slot) = next;
    }
}
