//! From a body's id to its slot, and back.
//!
//! It is a hash table with linear probing that is never more than half full. A bucket holds only a slot, plus one so
//! that zero means empty, and the key is read from that slot.

use crate::memory::{Column, Inline, OwnedStorage};

/// The buckets that are cleared or copied in the time of one insertion or removal.
const BUCKETS_PER_ENTRY: usize = 64;

pub(super) struct Index<M: OwnedStorage> {
    /// The id in each slot that is in use.
    pub ids: Column<M, u64>,
    buckets: Column<M, u32, [u32; 2]>,
}

impl<const N: usize> Index<Inline<N>> {
    pub const ZEROED: Self = Self { ids: Column::ZEROED, buckets: Column::ZEROED };
}

#[cfg(feature = "alloc")]
impl Index<crate::Heap> {
    pub const UNALLOCATED: Self = Self { ids: Column::UNALLOCATED, buckets: Column::UNALLOCATED };

    /// A copy of the entries in these slots, with another capacity.
    pub fn resized(&self, capacity: usize, slots: impl Iterator<Item = u32>) -> Result<Self, crate::Error> {
        use crate::memory::{HeapSource, Source};
        let mut resized = Self { ids: HeapSource.column(capacity)?, buckets: HeapSource.column(capacity)? };
        slots.for_each(|slot| resized.insert(self.ids[slot as usize], slot));
        Ok(resized)
    }
}

impl<M: OwnedStorage> Index<M> {
    #[inline(always)]
    pub fn slot(&self, id: u64) -> Option<u32> {
        self.buckets.get(probe(&self.buckets, &self.ids, id))?.checked_sub(1)
    }

    /// Adds an id that is absent.
    #[inline]
    pub fn insert(&mut self, id: u64, slot: u32) {
        let at = probe(&self.buckets, &self.ids, id);
        (self.buckets[at], self.ids[slot as usize]) = (slot + 1, id);
    }

    /// Removes the id in a slot, and shifts later entries of its run back, so that there are no tombstones.
    pub fn remove(&mut self, slot: u32) {
        let (buckets, ids) = (&mut *self.buckets, &*self.ids);
        let len = buckets.len();
        let mut hole = probe(buckets, ids, ids[slot as usize]);
        for at in (hole + 1..len).chain(0..hole) {
            let Some(slot) = buckets[at].checked_sub(1) else { break };
            let steps_from = |from: usize| if from <= at { at - from } else { at + len - from };
            if steps_from(home(ids[slot as usize], len)) >= steps_from(hole) {
                (buckets[hole], hole) = (slot + 1, at);
            }
        }
        buckets[hole] = 0;
    }

    /// Removes all `len` entries, which are in these slots, at a cost that follows their number.
    pub fn clear(&mut self, len: usize, slots: impl Iterator<Item = u32>) {
        if self.is_sparse(len) { slots.for_each(|slot| self.remove(slot)) } else { self.buckets.fill(0) }
    }

    /// Makes an empty index a copy of one that has `len` entries in these slots.
    pub fn fill_from(&mut self, source: &Self, len: usize, slots: impl Iterator<Item = u32>) {
        let is_sparse = source.is_sparse(len);
        self.ids.copy_prefix_from(&source.ids, if is_sparse { 0 } else { source.ids.len() });
        self.buckets.copy_prefix_from(&source.buckets, if is_sparse { 0 } else { source.buckets.len() });
        if is_sparse {
            slots.for_each(|slot| self.insert(source.ids[slot as usize], slot));
        }
    }

    fn is_sparse(&self, len: usize) -> bool {
        len < self.buckets.len() / BUCKETS_PER_ENTRY
    }

    /// Counts the entries, for `validate`.
    pub fn count(&self) -> usize {
        self.buckets.iter().filter(|&&bucket| bucket != 0).count()
    }

    pub fn outside_bytes(&self) -> usize {
        self.ids.outside_bytes() + self.buckets.outside_bytes()
    }
}

impl<M: OwnedStorage> Clone for Index<M> {
    fn clone(&self) -> Self {
        Self { ids: self.ids.clone(), buckets: self.buckets.clone() }
    }
}

/// Where an id's probe starts. An entity's index and generation may be in either half, so every bit is mixed in.
#[inline(always)]
fn home(id: u64, len: usize) -> usize {
    /// 2^64 over the golden ratio.
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    let once = id.wrapping_mul(SPREAD);
    let twice = (once ^ (once >> 32)).wrapping_mul(SPREAD);
    (((twice >> 32) * len as u64) >> 32) as usize
}

/// The bucket that has `id`, or the empty one where it would go.
#[inline(always)]
fn probe(buckets: &[u32], ids: &[u64], id: u64) -> usize {
    let mut at = home(id, buckets.len());
    while buckets.get(at).is_some_and(|&bucket| bucket != 0 && ids[bucket as usize - 1] != id) {
        at = if at + 1 == buckets.len() { 0 } else { at + 1 };
    }
    at
}
