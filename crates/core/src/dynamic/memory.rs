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
    ///
    /// ```
    /// use boxwood_core::DynamicAabbTree3;
    ///
    /// const NEW: DynamicAabbTree3<u16, 64> = DynamicAabbTree3::empty();
    /// let mut tree = NEW;
    /// tree.reset(0.1)?;
    /// assert_eq!((tree.margin(), tree.capacity()), (0.1, 64));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline(always)]
    pub const fn empty() -> Self {
        let (tree, generations, slots) = (Bvh::new(), Column::ZEROED, [const { Slot::NEW }; N]);
        Self { pool: Pool::EMPTY, new_generation: 0, cleared_end: 0, tree, generations, slots }
    }
}

/// An empty tree with a margin of 0.
impl<const D: usize, T, const N: usize> Default for DynamicAabbTree<D, T, Inline<N>> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<const D: usize, T, S: OwnedStorage> DynamicAabbTree<D, T, S> {
    /// All the memory that the tree uses, apart from what payloads own. It depends on the capacity, not on the items.
    pub fn memory_bytes(&self) -> usize {
        let slots = if S::IS_INLINE { 0 } else { S::reserved_values(&self.slots) * size_of::<Slot<T>>() };
        size_of::<Self>() + self.tree.outside_bytes() + self.generations.outside_bytes() + slots
    }

    /// The capacity that it has heap memory for.
    #[doc(hidden)]
    pub fn reserved(&self) -> usize {
        S::reserved_values(&self.slots)
    }

    /// Becomes a copy of a tree of any storage and capacity, with its margin, payloads and proxies.
    ///
    /// For a growing one of the `boxwood` crate, pass its `as_fixed()`.
    ///
    /// ```
    /// use boxwood_core::{Aabb2, DynamicAabbTree2};
    ///
    /// let mut small = DynamicAabbTree2::<char, 4>::new(0.1)?;
    /// let proxy = small.insert(Aabb2::new([0.0; 2], [1.0; 2]), 'a')?;
    /// let mut large = DynamicAabbTree2::<char, 64>::empty();
    /// large.copy_from(&small)?;
    /// assert_eq!(large.payload(proxy), Some(&'a'));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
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
        self.copy_all_but_slots(other)
    }

    /// One past the last slot in use.
    fn slots_needed(&self) -> usize {
        self.generations[..self.pool.end()]
            .iter()
            .rposition(|&generation| is_live(generation))
            .map_or(0, |last| last + 1)
    }

    /// Copies all but the slots, which must be in place already.
    fn copy_all_but_slots(&mut self, other: &DynamicAabbTree<D, T, impl OwnedStorage>) -> Result<(), Error> {
        self.tree.copy_from(&other.tree)?;
        let used = &other.generations[..other.high_water_mark()];
        let (kept, dropped) = used.split_at(used.len().min(self.capacity()));
        self.generations[..kept.len()].copy_from_slice(kept);
        self.renew_slots_from(kept.len(), dropped.iter().copied().fold(other.new_generation, u32::max));
        self.pool = other.pool;
        if self.pool.end() > self.capacity() {
            self.rebuild_free_list(self.capacity());
        }
        Ok(())
    }
}

/// `clone_from` is for rollback. It allocates nothing but what payloads do, and costs by the most items that the source
/// has held at once, not by the capacity.
impl<const D: usize, T: Clone, S: OwnedStorage> Clone for DynamicAabbTree<D, T, S> {
    fn clone(&self) -> Self {
        let (tree, generations, slots) = (self.tree.clone(), self.generations.clone(), S::clone_values(&self.slots));
        Self { tree, generations, slots, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        // The tree is empty while payloads are cloned, in case that panics.
        self.clear();
        let (used, ever_used) = (source.pool.end(), source.high_water_mark());
        if self.capacity() == source.capacity() {
            self.slots.as_mut()[..used].clone_from_slice(&source.slots.as_ref()[..used]);
            self.generations.copy_prefix_from(&source.generations, ever_used);
            self.renew_slots_from(ever_used, source.new_generation);
        } else {
            S::copy_values(&mut self.slots, &source.slots);
            self.generations.clone_from(&source.generations);
            (self.new_generation, self.cleared_end) = (source.new_generation, source.cleared_end);
        }
        self.tree.clone_from(&source.tree);
        self.pool = source.pool;
    }
}

#[cfg(feature = "alloc")]
impl<const D: usize, T> crate::memory::Resize for DynamicAabbTree<D, T, crate::Heap> {
    const UNALLOCATED: Self = Self {
        pool: Pool::EMPTY,
        new_generation: 0,
        cleared_end: 0,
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
        resized.copy_all_but_slots(self)?;
        *self = resized;
        Ok(())
    }
}
