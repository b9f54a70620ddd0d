//! Making and copying a [`BroadPhase`] in each storage.

use super::graph::{PairCounts, PairTable};
use super::records::Records;
use super::{BorrowedBroadPhase, BroadPhase};
use crate::Error;
use crate::bvh::TwinBvh;
use crate::memory::{Borrowed, Inline, Lender, OwnedStorage, Source, Storage, clone_fields, total_bytes};

impl<const D: usize, const N: usize, const PAIRS: usize> BroadPhase<D, Inline<N>, Inline<PAIRS>> {
    /// An empty broad phase. All its bits are zero, so as a static it takes no flash.
    #[inline(always)]
    pub const fn new() -> Self {
        Self { trees: TwinBvh::ZEROED, records: Records::ZEROED, pair_table: PairTable::ZEROED }
    }
}

impl<const D: usize, const N: usize, const PAIRS: usize> Default for BroadPhase<D, Inline<N>, Inline<PAIRS>> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, const D: usize> BorrowedBroadPhase<'a, D> {
    /// The bytes that [`new_in`](Self::new_in) needs for `capacity` bodies and `pairs` pairs, at any alignment.
    pub const fn bytes_for(capacity: usize, pairs: usize) -> usize {
        let trees = TwinBvh::<D, Borrowed<'a>>::bytes_for(capacity);
        let records = Records::<D, Borrowed<'a>>::bytes_for(capacity);
        total_bytes(&[trees, records, PairTable::<Borrowed<'a>>::bytes_for(pairs)])
    }

    /// An empty broad phase in `memory`, whose contents do not matter.
    ///
    /// ```
    /// # use boxwood_core::BorrowedBroadPhase;
    /// let mut memory = [0u8; BorrowedBroadPhase::<2>::bytes_for(50, 200)];
    /// let world = BorrowedBroadPhase::<2>::new_in(&mut memory, 50, 200)?;
    /// assert_eq!((world.capacity(), world.pair_capacity()), (50, 200));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`], or [`Error::InvalidConfig`] above [`MAX_CAPACITY`](crate::MAX_CAPACITY).
    pub fn new_in(memory: &'a mut [u8], capacity: usize, pairs: usize) -> Result<Self, Error> {
        let mut lender = Lender::new(memory, Self::bytes_for(capacity, pairs), capacity.max(pairs))?;
        Self::from_source(&mut lender, capacity, pairs)
    }
}

impl<const D: usize, S: Storage> BroadPhase<D, S, S> {
    fn from_source(source: &mut impl Source<S>, capacity: usize, pairs: usize) -> Result<Self, Error> {
        let trees = TwinBvh::new(source, capacity)?;
        Ok(Self { trees, records: Records::new(source, capacity)?, pair_table: PairTable::new(source, pairs)? })
    }
}

impl<const D: usize, S: Storage, P: Storage> BroadPhase<D, S, P> {
    /// All the memory that it uses, which depends on its two capacities alone.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.trees.outside_bytes() + self.records.outside_bytes() + self.pair_table.outside_bytes()
    }

    /// Becomes a copy of a broad phase of any storage and capacities, pairs and events included, without allocating.
    ///
    /// For a growing one of the `boxwood` crate, pass its `as_fixed()`.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, BroadPhase2, Error};
    /// let mut world = BroadPhase2::<64, 64>::new();
    /// world.insert(7, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())?;
    /// assert_eq!(BroadPhase2::<1, 0>::new().copy_from(&world), Ok(()));
    /// assert_eq!(BroadPhase2::<0, 0>::new().copy_from(&world), Err(Error::Full));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if its bodies do not fit, or [`Error::PairsFull`] if its pairs or its ended pairs do not.
    pub fn copy_from(&mut self, other: &BroadPhase<D, impl Storage, impl Storage>) -> Result<(), Error> {
        if other.len() > self.capacity() {
            return Err(Error::Full);
        }
        if other.pairs_needed() > self.pair_capacity() {
            return Err(Error::PairsFull);
        }
        self.trees.copy_from(&other.trees);
        if other.records.pool.end() <= self.capacity() && other.pair_table.used().len() <= self.pair_capacity() {
            self.records.copy_from(&other.records);
            self.pair_table.copy_from(&other.pair_table);
            return Ok(());
        }
        // Its slots are spread wider than ours reach. With every body new, the next step reports the same events.
        self.records.clear();
        for (_, record) in other.records.live() {
            self.records.add(record.id, record.now, record.body());
        }
        self.pair_table.counts = PairCounts::EMPTY;
        other.pairs().for_each(|pair| self.restore_pair(pair));
        self.pair_table.copy_events_from(&other.pair_table);
        Ok(())
    }

    /// The least pair capacity that holds the last step's pairs and events.
    fn pairs_needed(&self) -> usize {
        self.pairs().len().max(self.ended().len())
    }
}

/// `clone_from` is a plain copy of what is in use and allocates nothing, for rollback.
impl<const D: usize, S: OwnedStorage, P: OwnedStorage> Clone for BroadPhase<D, S, P> {
    clone_fields!(trees, records, pair_table);
}

#[cfg(feature = "alloc")]
pub use heap::ResizePairs;

#[cfg(feature = "alloc")]
mod heap {
    use super::{BroadPhase, Error, PairTable, Records, TwinBvh};
    use crate::Heap;
    use crate::memory::{HeapSource, Resize};

    /// A broad phase on the heap, whose room for pairs can be changed too.
    pub trait ResizePairs {
        /// A step whose error is the number of pairs that did not fit, or one more than any capacity.
        fn step_or_count(&mut self) -> Result<(), usize>;

        /// Makes room for `pairs` pairs, which is more than it has. On failure nothing changes.
        fn grow_pairs(&mut self, pairs: usize) -> Result<(), Error>;

        /// Moves to the least memory that holds the contents. On failure nothing changes.
        fn shrink(&mut self) -> Result<(), Error>;
    }

    impl<const D: usize> BroadPhase<D, Heap, Heap> {
        fn move_to(&mut self, capacity: usize, pairs: usize) -> Result<(), Error> {
            let mut resized = Self::from_source(&mut HeapSource, capacity.max(self.len()), pairs)?;
            resized.copy_from(self)?;
            *self = resized;
            Ok(())
        }
    }

    impl<const D: usize> Resize for BroadPhase<D, Heap, Heap> {
        const UNALLOCATED: Self =
            Self { trees: TwinBvh::UNALLOCATED, records: Records::UNALLOCATED, pair_table: PairTable::UNALLOCATED };

        fn resize(&mut self, capacity: usize) -> Result<(), Error> {
            self.move_to(capacity, self.pair_capacity())
        }
    }

    impl<const D: usize> ResizePairs for BroadPhase<D, Heap, Heap> {
        fn step_or_count(&mut self) -> Result<(), usize> {
            self.try_step(crate::MAX_CAPACITY, &mut ())
        }

        fn grow_pairs(&mut self, pairs: usize) -> Result<(), Error> {
            let mut grown = PairTable::new(&mut HeapSource, pairs).map_err(|_| Error::PairsFull)?;
            grown.copy_from(&self.pair_table);
            self.pair_table = grown;
            Ok(())
        }

        fn shrink(&mut self) -> Result<(), Error> {
            self.move_to(0, self.pairs_needed())
        }
    }
}
