//! The slot map under a dynamic tree: payloads, a free list through the vacant slots, and a generation for each.

use super::DynamicAabbTree;
use crate::ValidationError;
use crate::error::ensure;
use crate::memory::OwnedStorage;
use crate::tree::Pool;

/// The explicit tag makes a new vacant slot all zero bits, whatever `T` is.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Slot<T> {
    Vacant { link: u32 },
    Occupied(T),
}

impl<T> Slot<T> {
    pub(super) const NEW: Self = Self::Vacant { link: 0 };

    pub(crate) fn link(&self) -> Option<u32> {
        if let Self::Vacant { link } = *self { Some(link) } else { None }
    }
}

#[inline(always)]
pub(crate) fn is_live(generation: u32) -> bool {
    generation % 2 == 1
}

impl<const D: usize, T, S: OwnedStorage> DynamicAabbTree<D, T, S> {
    /// One past the last slot that was ever used. Those beyond it are all alike, so a copy can pass over them.
    pub(crate) fn high_water_mark(&self) -> usize {
        self.pool.end().max(self.cleared_end as usize)
    }

    /// Makes the slots from `start` on, which must be vacant, as if never used, with this generation.
    pub(crate) fn renew_slots_from(&mut self, start: usize, generation: u32) {
        let end = if generation == self.new_generation { self.high_water_mark().max(start) } else { self.capacity() };
        self.generations[start..end].fill(generation);
        (self.new_generation, self.cleared_end) = (generation, start as u32);
    }

    /// Makes the free list anew, from the vacant ones of the first `len` slots.
    pub(crate) fn rebuild_free_list(&mut self, len: usize) {
        self.pool = Pool::full(len);
        for (index, slot) in self.slots.as_mut()[..len].iter_mut().enumerate().rev() {
            if let Slot::Vacant { link } = slot {
                *link = self.pool.release(index);
            }
        }
    }

    /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        self.tree.validate()?;
        let slots = self.slots.as_ref();
        for (slot, &generation) in self.generations.iter().enumerate() {
            let is_used = slot < self.pool.end() && slots[slot].link().is_none();
            ensure(is_live(generation) == is_used, "the generation is odd just where there is a payload")?;
            ensure(self.tree.contains(slot as u32) == is_used, "the tree holds just the slots in use")?;
            let is_new = slot >= self.high_water_mark();
            ensure(!is_new || generation == self.new_generation, "a slot that was never used has the new generation")?;
        }
        ensure(self.pool.len() == self.len(), "every item has a slot")?;
        ensure(self.pool.is_consistent(|slot| slots[slot].link()), "every other slot is on the free list")
    }
}
