//! Making and copying a [`Bvh`] in each storage.

use super::{BorrowedBvh, Bvh, BvhTree, State};
use crate::Error;
use crate::keyed::Load;
use crate::memory::{Borrowed, Column, Inline, Lender, OwnedStorage, Source, Storage, total_bytes};
use crate::tree::{Entry, Tree};

impl<const D: usize, const N: usize> Bvh<D, Inline<N>> {
    /// An empty tree. All its bits are zero, so as a static it takes no flash.
    #[inline(always)]
    pub const fn new() -> Self {
        Self { state: State::with_margin(0.0), tree: Tree::ZEROED, staged: Column::ZEROED }
    }
}

impl<const D: usize, const N: usize> Default for Bvh<D, Inline<N>> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, const D: usize> BorrowedBvh<'a, D> {
    /// The bytes that [`new_in`](Self::new_in) needs for `capacity` items, at any alignment.
    pub const fn bytes_for(capacity: usize) -> usize {
        total_bytes(&[BvhTree::<D, Borrowed>::bytes_for(capacity), Column::<Borrowed, Entry<D>>::bytes_for(capacity)])
    }

    /// An empty tree in `memory`, whose contents do not matter.
    ///
    /// ```
    /// use boxwood_core::BorrowedBvh;
    ///
    /// let mut memory = [0u8; BorrowedBvh::<3>::bytes_for(100)];
    /// let tree = BorrowedBvh::<3>::new_in(&mut memory, 100)?;
    /// assert_eq!(tree.capacity(), 100);
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`], or [`Error::InvalidConfig`] above [`MAX_CAPACITY`](crate::MAX_CAPACITY).
    pub fn new_in(memory: &'a mut [u8], capacity: usize) -> Result<Self, Error> {
        Self::from_source(&mut Lender::new(memory, Self::bytes_for(capacity), capacity)?, capacity)
    }
}

impl<const D: usize, S: Storage> Bvh<D, S> {
    pub(crate) fn from_source(source: &mut impl Source<S>, capacity: usize) -> Result<Self, Error> {
        let tree = Tree::new(source, capacity)?;
        Ok(Self { state: State::with_margin(0.0), tree, staged: source.column(capacity)? })
    }

    /// All the memory that the tree uses, which depends on its capacity and not on its items.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.outside_bytes()
    }

    /// How much of the staging area a copy needs.
    fn staged_len(&self) -> usize {
        if self.state.rebuild.is_under_way() { self.len() } else { 0 }
    }

    pub(crate) fn outside_bytes(&self) -> usize {
        self.tree.outside_bytes() + self.staged.outside_bytes()
    }

    /// Becomes a copy of a tree of any storage and capacity, margin included, without allocating.
    ///
    /// For a growing one of the `boxwood` crate, pass its `as_fixed()`.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2};
    /// let (mut large, mut small) = (Bvh2::<100>::new(), Bvh2::<2>::new());
    /// large.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
    /// small.copy_from(&large)?;
    /// assert!(small.contains(7));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if its items do not fit.
    pub fn copy_from(&mut self, other: &Bvh<D, impl Storage>) -> Result<(), Error> {
        if other.len() > self.capacity() {
            return Err(Error::Full);
        }
        if other.tree.nodes().len() <= self.tree.node_capacity() {
            self.tree.copy_nodes_from(&other.tree);
            self.state = other.state;
            self.staged[..other.staged_len()].copy_from_slice(&other.staged[..other.staged_len()]);
        } else {
            // It once held more, and its nodes are spread wider than ours reach.
            self.clear();
            self.state.margin = other.margin();
            self.load(other.forest().entries(), |_, _, _| {});
        }
        Ok(())
    }
}

/// `clone_from` is for rollback: it allocates nothing, and costs by the items and not by the capacity.
impl<const D: usize, S: OwnedStorage> Clone for Bvh<D, S> {
    fn clone(&self) -> Self {
        Self { state: self.state, tree: self.tree.clone(), staged: self.staged.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state = source.state;
        self.tree.clone_from(&source.tree);
        self.staged.copy_prefix_from(&source.staged, source.staged_len());
    }
}

#[cfg(feature = "alloc")]
impl<const D: usize> crate::memory::Resize for Bvh<D, crate::Heap> {
    const UNALLOCATED: Self =
        Self { state: State::with_margin(0.0), tree: Tree::UNALLOCATED, staged: Column::UNALLOCATED };

    fn resize(&mut self, capacity: usize) -> Result<(), Error> {
        let mut resized = Self::from_source(&mut crate::memory::HeapSource, capacity.max(self.len()))?;
        resized.copy_from(self)?;
        *self = resized;
        Ok(())
    }
}
