//! Making and copying a [`LooseTree`] in each storage.

use super::{BorrowedLooseTree, CellTree, LooseConfig, LooseTree, State};
use crate::Error;
use crate::keyed::Load;
use crate::memory::{Borrowed, Inline, Lender, OwnedStorage, Storage, clone_fields, total_bytes};
use crate::tree::Tree;

impl<const D: usize, const N: usize> LooseTree<D, Inline<N>> {
    /// An empty tree.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidConfig`].
    pub fn new(config: LooseConfig<D>) -> Result<Self, Error> {
        let mut tree = Self::empty();
        tree.reset(config)?;
        Ok(tree)
    }

    /// A tree whose bits are all zero, for a static. Every box is outside its root until [`reset`](Self::reset).
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Error, LooseConfig, LooseQuadtree};
    /// let mut tree = const { LooseQuadtree::<64>::empty() };
    /// assert_eq!(tree.insert(7, Aabb2::from_point([5.0; 2])), Err(Error::OutsideRoot));
    ///
    /// tree.reset(LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2])))?;
    /// tree.insert(7, Aabb2::from_point([5.0; 2]))?;
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub const fn empty() -> Self {
        Self { state: State::UNSET, tree: Tree::ZEROED }
    }
}

impl<'a, const D: usize> BorrowedLooseTree<'a, D> {
    /// The bytes that [`new_in`](Self::new_in) needs for `capacity` items, at any alignment.
    pub const fn bytes_for(capacity: usize) -> usize {
        total_bytes(&[CellTree::<D, Borrowed<'a>>::bytes_for(capacity)])
    }

    /// An empty tree in `memory`, whose contents do not matter.
    ///
    /// ```
    /// # use boxwood_core::{Aabb3, BorrowedLooseTree, LooseConfig};
    /// let mut memory = [0u8; BorrowedLooseTree::<3>::bytes_for(100)];
    /// let config = LooseConfig::new(Aabb3::new([0.0; 3], [64.0; 3]));
    /// assert_eq!(BorrowedLooseTree::new_in(&mut memory, 100, config)?.capacity(), 100);
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`], or [`Error::InvalidConfig`] for bad settings or a capacity above
    /// [`MAX_CAPACITY`](crate::MAX_CAPACITY).
    pub fn new_in(memory: &'a mut [u8], capacity: usize, config: LooseConfig<D>) -> Result<Self, Error> {
        if super::config_fault(&config).is_some() {
            return Err(Error::InvalidConfig);
        }
        let tree = Tree::new(&mut Lender::new(memory, Self::bytes_for(capacity), capacity)?, capacity)?;
        let mut tree = Self { state: State::UNSET, tree };
        tree.reset(config)?;
        Ok(tree)
    }
}

impl<const D: usize, S: Storage> LooseTree<D, S> {
    /// All the memory that the tree uses, which depends on its capacity alone.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.tree.outside_bytes()
    }

    /// Becomes a copy of a tree of any storage and capacity, settings included, without allocating.
    ///
    /// For a growing one of the `boxwood` crate, pass its `as_fixed()`.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if its items do not fit.
    pub fn copy_from(&mut self, other: &LooseTree<D, impl Storage>) -> Result<(), Error> {
        if other.len() > self.capacity() {
            return Err(Error::Full);
        }
        self.state = other.state;
        if other.state.cell_nodes as usize <= self.budget() && other.tree.nodes().len() <= self.tree.node_capacity() {
            self.tree.copy_nodes_from(&other.tree);
            if self.budget() > other.budget() {
                self.engine().spend_new_budget();
            }
        } else {
            self.clear();
            self.load(other.forest().entries(), |_, _, _| {});
        }
        Ok(())
    }
}

/// `clone_from` is a plain copy that allocates nothing, for rollback.
impl<const D: usize, S: OwnedStorage> Clone for LooseTree<D, S> {
    clone_fields!(state, tree);
}

#[cfg(feature = "alloc")]
impl<const D: usize> crate::memory::Resize for LooseTree<D, crate::Heap> {
    const UNALLOCATED: Self = Self { state: State::UNSET, tree: Tree::UNALLOCATED };

    fn resize(&mut self, capacity: usize) -> Result<(), Error> {
        let tree = Tree::new(&mut crate::memory::HeapSource, capacity.max(self.len()))?;
        let mut resized = Self { state: State::UNSET, tree };
        resized.copy_from(self)?;
        *self = resized;
        Ok(())
    }
}
