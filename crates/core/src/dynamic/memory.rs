//! Making and copying a [`DynamicAabbTree`] in each storage.

use super::{DynamicAabbTree, Slot, is_live};
use crate::memory::{Column, Inline, OwnedStorage};
use crate::tree::Pool;
use crate::{Bvh, Error};

impl<const D: usize, T, const N: usize> DynamicAabbTree<D, T, Inline<N>> {
    /// An empty tree whose fat boxes are `margin` wider on each side.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidConfig`] unless it is finite and at least 0.
    pub fn new(margin: f32) -> Result<Self, Error> {
        let mut tree = Self::empty();
        tree.reset(margin)?;
        Ok(tree)
    }

    /// A tree whose bits are all zero, for a static. Its margin is 0 until [`reset`](Self::reset).
    #[inline(always)]
    pub const fn empty() -> Self {
        let (tree, generations, slots) = (Bvh::new(), Column::ZEROED, [const { Slot::NEW }; N]);
        Self { pool: Pool::EMPTY, first_generation: 0, tree, generations, slots }
    }
}

/// An empty tree with a margin of 0.
impl<const D: usize, T, const N: usize> Default for DynamicAabbTree<D, T, Inline<N>> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<const D: usize, T, S: OwnedStorage> DynamicAabbTree<D, T, S> {
    /// All the memory that the tree uses, apart from what payloads own. It depends on the capacity alone.
    pub fn memory_bytes(&self) -> usize {
        let slots = if S::IS_INLINE { 0 } else { size_of_val(self.slots.as_ref()) };
        size_of::<Self>() + self.tree.outside_bytes() + self.generations.outside_bytes() + slots
    }

    /// Becomes a copy of a tree of any storage and capacity, with its margin, payloads and proxies.
    ///
    /// For a growing one of the `boxwood` crate, pass its `as_fixed()`.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if a proxy's slot is beyond our capacity. That cannot happen unless the other tree has at some
    /// time held more items than this one can.
    pub fn copy_from(&mut self, other: &DynamicAabbTree<D, T, impl OwnedStorage>) -> Result<(), Error>
    where
        T: Clone,
    {
        if other.slots_needed() > self.capacity() {
            return Err(Error::Full);
        }
        // The tree is empty while payloads are cloned, in case that panics.
        self.clear();
        let used = other.pool.end().min(self.capacity());
        self.slots.as_mut()[..used].clone_from_slice(&other.slots.as_ref()[..used]);
        self.adopt(other)
    }

    /// One past the last slot in use.
    fn slots_needed(&self) -> usize {
        self.generations[..self.pool.end()]
            .iter()
            .rposition(|&generation| is_live(generation))
            .map_or(0, |last| last + 1)
    }

    /// Copies all but the slots, which must be in place already.
    fn adopt(&mut self, other: &DynamicAabbTree<D, T, impl OwnedStorage>) -> Result<(), Error> {
        self.tree.copy_from(&other.tree)?;
        let (kept, dropped) = other.generations.split_at(self.capacity().min(other.capacity()));
        self.first_generation = dropped.iter().copied().fold(other.first_generation, u32::max);
        self.generations[..kept.len()].copy_from_slice(kept);
        self.generations[kept.len()..].fill(self.first_generation);
        self.pool = other.pool;
        if self.pool.end() > self.capacity() {
            self.relink(self.capacity());
        }
        Ok(())
    }

    /// Makes the free list anew, from the vacant ones of the first `len` slots.
    pub(crate) fn relink(&mut self, len: usize) {
        self.pool = Pool::full(len);
        for (index, slot) in self.slots.as_mut()[..len].iter_mut().enumerate().rev() {
            if let Slot::Vacant { link } = slot {
                *link = self.pool.release(index);
            }
        }
    }
}

/// `clone_from` is a plain copy that allocates nothing but what payloads do, for rollback.
impl<const D: usize, T: Clone, S: OwnedStorage> Clone for DynamicAabbTree<D, T, S> {
    fn clone(&self) -> Self {
        let (tree, generations, slots) = (self.tree.clone(), self.generations.clone(), S::clone_values(&self.slots));
        Self { pool: self.pool, first_generation: self.first_generation, tree, generations, slots }
    }

    fn clone_from(&mut self, source: &Self) {
        // The tree is empty while payloads are cloned, in case that panics.
        self.clear();
        S::copy_values(&mut self.slots, &source.slots);
        self.tree.clone_from(&source.tree);
        self.generations.clone_from(&source.generations);
        (self.pool, self.first_generation) = (source.pool, source.first_generation);
    }
}

#[cfg(feature = "alloc")]
impl<const D: usize, T> crate::memory::Resize for DynamicAabbTree<D, T, crate::Heap> {
    const UNALLOCATED: Self = Self {
        pool: Pool::EMPTY,
        first_generation: 0,
        tree: Bvh::UNALLOCATED,
        generations: Column::UNALLOCATED,
        slots: alloc::vec::Vec::new(),
    };

    fn resize(&mut self, capacity: usize) -> Result<(), Error> {
        use crate::memory::{HeapSource, Source};
        let capacity = capacity.max(self.slots_needed());
        let mut resized = Self::UNALLOCATED;
        resized.tree = Bvh::from_source(&mut HeapSource, capacity)?;
        resized.generations = HeapSource.column(capacity)?;
        resized.slots.try_reserve_exact(capacity).map_err(|_| Error::Full)?;
        resized.slots.extend(self.slots.drain(..).chain(core::iter::repeat_with(|| Slot::NEW)).take(capacity));
        resized.adopt(self)?;
        *self = resized;
        Ok(())
    }
}
