//! The pairs of the last step, linked so that each body can list its own.

use super::records::Record;
use crate::Error;
use crate::memory::{Column, Inline, OwnedStorage, Source, Storage, clone_fields, plain_data, total_bytes};
use crate::tree::Pool;

/// One body's half of a pair, on that body's doubly linked list.
///
/// Edges are numbered from 2, so that 0 can mean none, and the two of a pair differ in their lowest bit. The first has
/// the lower id. In a free pair the ids are equal.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Edge {
    pub id: u32,
    pub slot: u32,
    pub next: u32,
    pub previous: u32,
}
plain_data!(Edge { id, slot, next, previous });

/// Two edges a pair, after two that are never used.
type Edges<P> = Column<P, Edge, [Edge; 2], [Edge; 2]>;

/// Two ids, the lower in the high half, so that keys sort as pairs do.
#[inline(always)]
pub(crate) fn key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

#[inline(always)]
pub(crate) fn ids(key: u64) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub pool: Pool,
    /// The first edge of the first *orphan*: a pair that is on no body's list, because one of its bodies was removed or
    /// changed its kind. It stands until the next step, which ends it, or finds it again and reports nothing.
    pub orphans: u32,
    pub began: u32,
    pub ended: u32,
}

impl Tally {
    pub const EMPTY: Self = Self { pool: Pool::EMPTY, orphans: 0, began: 0, ended: 0 };
}

/// The pairs and the events, in storage.
pub(crate) struct Pairing<P: Storage> {
    pub tally: Tally,
    pub edges: Edges<P>,
    pub began: Column<P, u64>,
    pub ended: Column<P, u64>,
}

impl<const PAIRS: usize> Pairing<Inline<PAIRS>> {
    pub const ZEROED: Self =
        Self { tally: Tally::EMPTY, edges: Column::ZEROED, began: Column::ZEROED, ended: Column::ZEROED };
}

#[cfg(feature = "alloc")]
impl Pairing<crate::Heap> {
    pub const UNALLOCATED: Self = Self {
        tally: Tally::EMPTY,
        edges: Column::UNALLOCATED,
        began: Column::UNALLOCATED,
        ended: Column::UNALLOCATED,
    };
}

impl<P: OwnedStorage> Clone for Pairing<P> {
    clone_fields!(tally, edges, began, ended);
}

impl<P: Storage> Pairing<P> {
    pub fn new(source: &mut impl Source<P>, pairs: usize) -> Result<Self, Error> {
        let (edges, began) = (source.column(pairs)?, source.column(pairs)?);
        Ok(Self { tally: Tally::EMPTY, edges, began, ended: source.column(pairs)? })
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

    /// The pairs that have been in use, some of which are free now.
    pub fn used(&self) -> &[[Edge; 2]] {
        self.edges.as_chunks().0.get(1..=self.tally.pool.end()).unwrap_or(&[])
    }

    pub fn began(&self) -> &[u64] {
        &self.began[..self.tally.began as usize]
    }

    pub fn ended(&self) -> &[u64] {
        &self.ended[..self.tally.ended as usize]
    }

    pub fn graph<'a, const D: usize>(&'a mut self, records: &'a mut [Record<D>]) -> Graph<'a, D> {
        Graph { tally: &mut self.tally, edges: &mut self.edges, records }
    }

    /// Takes over other events, which must fit.
    pub fn copy_events_from(&mut self, other: &Pairing<impl Storage>) {
        (self.tally.began, self.tally.ended) = (other.tally.began, other.tally.ended);
        self.began[..other.began().len()].copy_from_slice(other.began());
        self.ended[..other.ended().len()].copy_from_slice(other.ended());
    }

    /// Takes over other pairs as they are, and the events. They must fit.
    pub fn copy_from(&mut self, other: &Pairing<impl Storage>) {
        self.tally = other.tally;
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
    pub tally: &'a mut Tally,
    pub edges: &'a mut [Edge],
    pub records: &'a mut [Record<D>],
}

impl<const D: usize> Graph<'_, D> {
    /// Takes a free pair, and returns its first edge.
    #[inline(always)]
    fn acquire(&mut self, (low, high): (u32, u32)) -> usize {
        let edge = 2 * self.tally.pool.acquire(|pair| self.edges[2 * pair + 2].next) + 2;
        (self.edges[edge].id, self.edges[edge + 1].id) = (low, high);
        edge
    }

    /// Frees the pair of an edge that is on no list, and returns its key.
    #[inline(always)]
    pub fn release(&mut self, edge: usize) -> u64 {
        let (first, second) = (edge & !1, edge | 1);
        let key = key(self.edges[first].id, self.edges[second].id);
        self.edges[second].id = self.edges[first].id;
        self.edges[first].next = self.tally.pool.release(first / 2 - 1);
        key
    }

    /// Adds a pair of two slots, the one of lower id first. There must be room.
    #[inline(always)]
    pub fn link(&mut self, slots: [u32; 2]) {
        let first = self.acquire(slots.map(|slot| self.records[slot as usize].id).into());
        for (edge, slot) in (first..).zip(slots) {
            let next = core::mem::replace(&mut self.records[slot as usize].first_edge, edge as u32);
            self.edges[edge] = Edge { slot, next, previous: 0, ..self.edges[edge] };
            self.edges[next as usize].previous = edge as u32;
        }
    }

    /// Takes both edges of a pair off their lists.
    #[inline(always)]
    pub fn unlink(&mut self, edge: usize) {
        for Edge { slot, next, previous, .. } in [self.edges[edge], self.edges[edge ^ 1]] {
            self.edges[next as usize].previous = previous;
            match previous {
                0 => self.records[slot as usize].first_edge = next,
                _ => self.edges[previous as usize].next = next,
            }
        }
    }

    /// Makes orphans of all of a body's pairs.
    pub fn orphan_pairs_of(&mut self, slot: usize) {
        while let edge @ 1.. = self.records[slot].first_edge as usize {
            self.unlink(edge);
            self.push_orphan(edge & !1);
        }
    }

    /// Adds a pair of the last step as an orphan. There must be room.
    pub fn add_orphan(&mut self, ids: (u32, u32)) {
        let edge = self.acquire(ids);
        self.push_orphan(edge);
    }

    fn push_orphan(&mut self, edge: usize) {
        self.edges[edge].next = core::mem::replace(&mut self.tally.orphans, edge as u32);
    }
}
