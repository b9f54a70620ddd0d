//! The growing broad phase.

use boxwood_core::internal::{Resize, ResizePairs};

use crate::error::Subject;
use crate::fixed::{self, Heap, Storage};
use crate::forward::{common_methods, common_traits, id_methods};
use crate::{Aabb, Body, Error, Events, Pairs, Queries, growth};

/// Keeps track of which bodies overlap, and tells after each [`step`](Self::step) which pairs began and which ended.
///
/// Bodies are keyed by any `u32` ids, and [`Body`] says which of them pair. It also answers all [`Queries`], for the
/// boxes as they are now and whatever the bodies' kinds. It is a [`fixed::BroadPhase`] that grows.
///
/// ```
/// use boxwood::{Aabb2, Body, BroadPhase2};
///
/// let (player, lava) = (0, 1);
/// let mut world = BroadPhase2::new();
/// world.insert(lava, Aabb2::new([4.0, 0.0], [9.0, 1.0]), Body::fixed())?;
/// world.insert(player, Aabb2::new([3.5, 0.0], [4.5, 2.0]), Body::moving())?;
/// world.step()?;
/// assert!(world.began().eq([(player, lava)]));
///
/// world.update(player, Aabb2::new([3.5, 3.0], [4.5, 5.0]))?;
/// world.step()?;
/// assert!(world.ended().eq([(player, lava)]));
/// # Ok::<(), boxwood::Error>(())
/// ```
pub struct BroadPhase<const D: usize> {
    pub(crate) inner: fixed::BroadPhase<D, Heap, Heap>,
}

/// A 2D [`BroadPhase`].
pub type BroadPhase2 = BroadPhase<2>;
/// A 3D [`BroadPhase`].
pub type BroadPhase3 = BroadPhase<3>;

impl<const D: usize> BroadPhase<D> {
    /// An empty broad phase, which has not allocated.
    pub const fn new() -> Self {
        Self { inner: Resize::UNALLOCATED }
    }

    /// An empty broad phase with room for `capacity` bodies, and as many pairs.
    ///
    /// # Errors
    ///
    /// As for [`reserve`](Self::reserve) and [`reserve_pairs`](Self::reserve_pairs).
    pub fn with_capacity(capacity: usize) -> Result<Self, Error> {
        let mut world = Self::new();
        growth::allocate(&mut world.inner, capacity)?;
        world.reserve_pairs(capacity)?;
        Ok(world)
    }

    /// Adds a body. Its pairs begin at the next step.
    ///
    /// # Errors
    ///
    /// [`InvalidBounds`](fixed::Error::InvalidBounds), [`DuplicateId`](fixed::Error::DuplicateId), or
    /// [`Full`](fixed::Error::Full) if it cannot grow.
    pub fn insert(&mut self, id: u32, aabb: Aabb<D>, body: Body) -> Result<(), Error> {
        self.insert_with(id, aabb, |world| world.inner.insert(id, aabb, body))
    }

    id_methods!();

    /// Changes a body's kind or layers. Its pairs follow at the next step.
    ///
    /// # Errors
    ///
    /// [`UnknownId`](fixed::Error::UnknownId).
    pub fn set_body(&mut self, id: u32, body: Body) -> Result<(), Error> {
        self.inner.set_body(id, body).map_err(|kind| Error::from(kind).about(Subject::Item(id)))
    }

    /// A body's kind and layers.
    #[inline]
    pub fn body(&self, id: u32) -> Option<Body> {
        self.inner.body(id)
    }

    /// Removes every body. Their pairs end at the next step, and the capacity stays.
    pub fn clear(&mut self) {
        self.inner.clear();
    }

    /// Builds the best trees that it can for the present bodies. Call it once a level is loaded.
    pub fn optimize(&mut self) {
        self.inner.optimize();
    }

    /// Finds the pairs as they are now, and how they differ from the last step's. It costs in proportion to the bodies
    /// that changed and their pairs.
    ///
    /// Removing a body ends its pairs, unless its id is back by the next step and still has them.
    ///
    /// # Errors
    ///
    /// As for [`reserve_pairs`](Self::reserve_pairs). The last pairs then stand, there are no events, and the next step
    /// that fits reports every change since.
    pub fn step(&mut self) -> Result<(), Error> {
        while let Err(pairs) = self.inner.step_or_count() {
            self.make_room_for_pairs(pairs)?;
        }
        Ok(())
    }

    /// The pairs that the last step has and the one before did not.
    pub fn began(&self) -> Events<'_> {
        self.inner.began()
    }

    /// The pairs that the step before had and the last does not.
    pub fn ended(&self) -> Events<'_> {
        self.inner.ended()
    }

    /// All pairs of the last step that fitted, whatever has changed since.
    pub fn pairs(&self) -> Pairs<'_> {
        self.inner.pairs()
    }

    /// The number of pairs that a step may have without allocating.
    pub fn pair_capacity(&self) -> usize {
        self.inner.pair_capacity()
    }

    /// Makes room for `additional` more pairs than the last step had.
    ///
    /// # Errors
    ///
    /// [`PairsFull`](fixed::Error::PairsFull) beyond [`MAX_CAPACITY`](crate::MAX_CAPACITY), or when memory cannot be
    /// had.
    pub fn reserve_pairs(&mut self, additional: usize) -> Result<(), Error> {
        self.make_room_for_pairs(self.pairs().len().saturating_add(additional))
    }

    common_methods!(u32, fixed::BroadPhase<D, Heap, Heap>);

    /// Gives back the memory that the present bodies, pairs and events do not need. If the smaller memory cannot be
    /// had, it keeps what it has.
    pub fn shrink_to_fit(&mut self) {
        let _ = self.inner.shrink();
    }

    /// Becomes a copy of a growing or a fixed broad phase, pairs and events included.
    ///
    /// # Errors
    ///
    /// As for [`reserve`](Self::reserve) and [`reserve_pairs`](Self::reserve_pairs).
    pub fn copy_from<S: Storage, P: Storage>(
        &mut self,
        other: &impl AsRef<fixed::BroadPhase<D, S, P>>,
    ) -> Result<(), Error> {
        let other = other.as_ref();
        self.reserve(other.len().saturating_sub(self.len()))?;
        self.make_room_for_pairs(other.pairs().len().max(other.ended().len()))?;
        Ok(self.inner.copy_from(other)?)
    }

    fn make_room_for_pairs(&mut self, pairs: usize) -> Result<(), Error> {
        if pairs <= self.pair_capacity() {
            return Ok(());
        }
        growth::grow(self.pair_capacity(), pairs, "pairs", |pairs| self.inner.grow_pairs(pairs))
    }

    fn root(&self) -> Aabb<D> {
        Aabb::EVERYTHING
    }
}

impl<const D: usize> Default for BroadPhase<D> {
    fn default() -> Self {
        Self::new()
    }
}

common_traits!([const D: usize] BroadPhase<D>, u32, fixed::BroadPhase<D, Heap, Heap>, Clone where);
