//! What the broad phase knows of each body, and which bodies have changed since the last step.

use boxwood_geom::Aabb;

use super::Body;
use crate::memory::{Column, Inline, OwnedStorage, Source, Storage, plain_data, total_bytes};
use crate::tree::{IdTable, Pool, storable};
use crate::{Error, Layers};

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Record<const D: usize> {
    pub now: Aabb<D>,
    /// The box at the last step that fitted, or [`Aabb::EMPTY`] if the body is [`NEW`]. So two bodies that may pair had
    /// a pair that can last just if these boxes overlap, and no table of pairs has to be searched.
    pub then: Aabb<D>,
    /// In a free record, the link of the free list.
    pub id: u32,
    /// The start of its list in the [`Graph`](super::graph::Graph).
    pub first_edge: u32,
    layers: Layers,
    meets: Layers,
    flags: u32,
}
plain_data!(Record<D> { now, then, id, first_edge, layers, meets, flags });

const LIVE: u32 = 1;
const MOVING: u32 = 2;
/// The record is on the list of changes. It stays there if it is freed, so that it is never listed twice.
const CHANGED: u32 = 4;
/// The body, as it is now, took no part in the last step. The next ends all the pairs that it has, and finds them anew.
const NEW: u32 = 8;

impl<const D: usize> Record<D> {
    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.flags & LIVE != 0
    }

    #[inline(always)]
    pub fn is_changed(&self) -> bool {
        self.flags & CHANGED != 0
    }

    #[inline(always)]
    pub fn is_new(&self) -> bool {
        self.flags & NEW != 0
    }

    /// Whether a changed body is the one to deal with a pair. One of two changed bodies is seen from both.
    #[inline(always)]
    pub fn owns_pair_with(&self, other: &Self) -> bool {
        !other.is_changed() | (self.id < other.id)
    }

    #[inline(always)]
    pub fn body(&self) -> Body {
        let kind = if self.flags & MOVING != 0 { Body::moving() } else { Body::fixed() };
        kind.layers(self.layers).meets(self.meets)
    }

    /// Takes the present box as that of the last step.
    #[inline(always)]
    pub fn settle(&mut self) {
        self.then = self.now;
        self.flags &= !(CHANGED | NEW);
    }
}

pub(crate) struct Records<const D: usize, S: Storage> {
    pub pool: Pool,
    pub changed_len: u32,
    pub slots: IdTable<S>,
    pub all: Column<S, Record<D>>,
    pub changed: Column<S, u32>,
}

impl<const D: usize, const N: usize> Records<D, Inline<N>> {
    pub const ZEROED: Self = Self {
        pool: Pool::EMPTY,
        changed_len: 0,
        slots: IdTable::ZEROED,
        all: Column::ZEROED,
        changed: Column::ZEROED,
    };
}

#[cfg(feature = "alloc")]
impl<const D: usize> Records<D, crate::Heap> {
    pub const UNALLOCATED: Self = Self {
        pool: Pool::EMPTY,
        changed_len: 0,
        slots: IdTable::UNALLOCATED,
        all: Column::UNALLOCATED,
        changed: Column::UNALLOCATED,
    };
}

impl<const D: usize, S: OwnedStorage> Clone for Records<D, S> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), all: self.all.clone(), changed: self.changed.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.clear();
        (self.pool, self.changed_len) = (source.pool, source.changed_len);
        self.all.copy_prefix_from(&source.all, source.used().len());
        self.changed.copy_prefix_from(&source.changed, source.changed_len as usize);
        if source.slots.is_sparse(source.pool.len()) {
            self.slots.resize_like(&source.slots);
            self.index(source);
        } else {
            self.slots.clone_from(&source.slots);
        }
    }
}

impl<const D: usize, S: Storage> Records<D, S> {
    pub fn new(source: &mut impl Source<S>, capacity: usize) -> Result<Self, Error> {
        let (slots, all) = (IdTable::new(source, capacity)?, source.column(capacity)?);
        Ok(Self { pool: Pool::EMPTY, changed_len: 0, slots, all, changed: source.column(capacity)? })
    }

    pub const fn bytes_for(capacity: usize) -> u64 {
        let all = Column::<S, Record<D>>::bytes_for(capacity);
        total_bytes(&[IdTable::<S>::bytes_for(capacity), all, Column::<S, u32>::bytes_for(capacity)]) as u64
    }

    pub fn outside_bytes(&self) -> usize {
        self.slots.outside_bytes() + self.all.outside_bytes() + self.changed.outside_bytes()
    }

    #[inline(always)]
    pub fn slot(&self, id: u32) -> Option<usize> {
        self.slots.get(id).map(|slot| slot as usize)
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Option<&Record<D>> {
        Some(&self.all[self.slot(id)?])
    }

    /// The records that have been in use, some of which are free now.
    pub fn used(&self) -> &[Record<D>] {
        &self.all[..self.pool.end()]
    }

    /// Each body's slot and record.
    pub fn live(&self) -> impl Iterator<Item = (u32, &Record<D>)> + Clone {
        (0..).zip(self.used()).filter(|(_, record)| record.is_live())
    }

    /// Adds a body whose id is free, when there is room, and returns its slot.
    pub fn add(&mut self, id: u32, aabb: Aabb<D>, body: Body) -> usize {
        let is_reused = self.pool.len() < self.pool.end();
        let slot = self.pool.acquire(|slot| self.all[slot].id);
        let record = &mut self.all[slot];
        (record.id, record.first_edge, record.flags) = (id, 0, if is_reused { record.flags } else { 0 });
        self.slots.edit().set(id, slot as u32);
        self.renew(slot, aabb, body);
        slot
    }

    /// Makes a body [`NEW`].
    #[inline]
    pub fn renew(&mut self, slot: usize, aabb: Aabb<D>, body: Body) {
        let record = &mut self.all[slot];
        let flags = LIVE | NEW | record.flags & CHANGED | if body.is_moving() { MOVING } else { 0 };
        let (layers, meets) = (body.in_layers(), body.met_layers());
        *record = Record { now: aabb, then: Aabb::EMPTY, layers, meets, flags, ..*record };
        self.mark_changed(slot);
    }

    /// Frees the record of a body that has no edges.
    pub fn remove(&mut self, slot: usize) {
        let record = &mut self.all[slot];
        self.slots.edit().remove(record.id);
        record.flags &= CHANGED;
        record.id = self.pool.release(slot);
    }

    /// Records a new box, and returns the body if that differs from the old one.
    #[inline(always)]
    pub fn note_move(&mut self, id: u32, aabb: Aabb<D>) -> Result<Option<Body>, Error> {
        storable(aabb)?;
        let slot = self.slot(id).ok_or(Error::UnknownId)?;
        let record = &mut self.all[slot];
        if bytemuck::bytes_of(&record.now) == bytemuck::bytes_of(&aabb) {
            return Ok(None);
        }
        record.now = aabb;
        let body = record.body();
        self.mark_changed(slot);
        Ok(Some(body))
    }

    /// [`note_move`](Self::note_move) for a storable box, which marks the body as changed even if that is the old one.
    #[inline(always)]
    pub fn disturb(&mut self, id: u32, aabb: Aabb<D>) -> Option<Body> {
        let slot = self.slot(id)?;
        self.mark_changed(slot);
        let record = &mut self.all[slot];
        (core::mem::replace(&mut record.now, aabb) != aabb).then(|| record.body())
    }

    #[inline(always)]
    fn mark_changed(&mut self, slot: usize) {
        let record = &mut self.all[slot];
        if !record.is_changed() {
            record.flags |= CHANGED;
            self.changed[self.changed_len as usize] = slot as u32;
            self.changed_len += 1;
        }
    }

    pub fn clear(&mut self) {
        let live = self.all[..self.pool.end()].iter().filter(|record| record.is_live());
        self.slots.edit().clear_listed(self.pool.len(), live.map(|record| record.id));
        (self.pool, self.changed_len) = (Pool::EMPTY, 0);
    }

    /// Takes over other records as they are. They must fit.
    pub fn copy_from(&mut self, other: &Records<D, impl Storage>) {
        self.clear();
        (self.pool, self.changed_len) = (other.pool, other.changed_len);
        self.all[..other.used().len()].copy_from_slice(other.used());
        let changed = ..other.changed_len as usize;
        self.changed[changed].copy_from_slice(&other.changed[changed]);
        self.index(other);
    }

    /// Fills the empty id table, for records that are a copy of `other`.
    fn index(&mut self, other: &Records<D, impl Storage>) {
        let mut slots = self.slots.edit();
        other.live().for_each(|(slot, record)| slots.set(record.id, slot));
    }

    /// Moves the records to the front of their memory, when none is listed as changed. `on_move` gets each that
    /// moves, and its new slot.
    #[cold]
    pub fn compact(&mut self, mut on_move: impl FnMut(&Record<D>, u32)) {
        let (kept, moved) = self.all[..self.pool.end()].split_at_mut(self.pool.len());
        let holes = (0..).zip(kept).filter(|(_, record)| !record.is_live());
        for ((slot, hole), record) in holes.zip(moved.iter().filter(|record| record.is_live())) {
            // An assignment would link `memmove`, which takes 1.5 KB of flash.
            core::slice::from_mut(hole).copy_from_slice(core::slice::from_ref(record));
            self.slots.edit().set(record.id, slot);
            on_move(record, slot);
        }
        self.pool = Pool::full(self.pool.len());
    }
}
