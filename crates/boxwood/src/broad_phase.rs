//! The growing broad phase.

use std::borrow::Borrow;

use boxwood_core::internal::{LoadBodies, Resize, ResizePairs};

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
    /// ```
    /// # use boxwood::BroadPhase2;
    /// let world = BroadPhase2::with_capacity(500)?;
    /// assert!(world.capacity() >= 500 && world.pair_capacity() >= 500);
    /// # Ok::<(), boxwood::Error>(())
    /// ```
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
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2, prelude::*};
    /// let mut world = BroadPhase2::new();
    /// world.insert(7, Aabb2::new([0.0; 2], [1.0; 2]), Body::fixed())?;
    /// assert!(world.query_point([0.5; 2]).eq([7])); // queries need no step
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidBounds`](fixed::Error::InvalidBounds), [`DuplicateId`](fixed::Error::DuplicateId), or
    /// [`Full`](fixed::Error::Full) if it cannot grow.
    pub fn insert(&mut self, id: u32, aabb: Aabb<D>, body: Body) -> Result<(), Error> {
        self.insert_with(id, aabb, |world| world.inner.insert(id, aabb, body))
    }

    /// Adds many bodies, each given as `(id, aabb, body)` or by reference, in the cheapest way for their number.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let tile = |x: u32| (x, Aabb2::new([x as f32, 0.0], [x as f32 + 1.0, 1.0]), Body::fixed());
    /// let mut world = BroadPhase2::new();
    /// world.insert_many((0..100).map(tile))?;
    ///
    /// let error = world.insert_many([tile(99), tile(100)]).unwrap_err();
    /// assert_eq!((error.skipped()[0].0, world.len()), (99, 101));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The bodies that [`insert`](Self::insert) would have refused, given them in order, as [`Error::skipped`]. The
    /// rest are in.
    pub fn insert_many(
        &mut self,
        bodies: impl IntoIterator<Item = impl Borrow<(u32, Aabb<D>, Body)>>,
    ) -> Result<(), Error> {
        let (mut bodies, mut outcome, root) = (bodies.into_iter().map(|body| *body.borrow()), Ok(()), self.root());
        while let Some((id, aabb, body)) = self.inner.load_bodies(&mut bodies, |id, aabb, kind| {
            Error::for_box(kind, Subject::Item(id), aabb, root).record(id, &mut outcome);
        }) {
            // If there is no room for all, `insert` asks for less, and reports its failure.
            let _ = self.reserve(bodies.size_hint().0.saturating_add(1));
            self.insert(id, aabb, body).unwrap_or_else(|error| error.record(id, &mut outcome));
        }
        outcome
    }

    id_methods!();

    /// Changes a body's kind or layers. Its pairs follow at the next step.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut world = BroadPhase2::new();
    /// world.insert_many([1, 2].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// world.step()?;
    /// world.set_body(1, Body::moving().meets(boxwood::Layers::NONE))?; // a ghost
    /// world.step()?;
    /// assert!(world.ended().eq([(1, 2)]));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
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
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut world = BroadPhase2::new();
    /// world.insert_many([1, 2].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// world.step()?;
    /// world.clear();
    /// world.step()?;
    /// assert!(world.ended().eq([(1, 2)]));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.inner.clear();
    }

    /// Builds the best trees that it can for the present bodies. Call it once a level is loaded.
    pub fn optimize(&mut self) {
        self.inner.optimize();
    }

    /// Subtracts `origin` from every box, for worlds that keep their origin near the player. No pair ends by it, but
    /// rounding may close a gap; so the next step looks at every body.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut world = BroadPhase2::new();
    /// world.insert_many([1, 2].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// world.step()?;
    /// world.shift_origin([100.0, 0.0])?;
    /// assert_eq!(world.get(1), Some(Aabb2::new([-100.0, 0.0], [-99.0, 1.0])));
    ///
    /// world.step()?;
    /// assert_eq!((world.began().len(), world.ended().len(), world.pairs().len()), (0, 0, 1));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidBounds`](fixed::Error::InvalidBounds) if `origin` is not finite or a box would overflow. No box moves
    /// then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let origin = origin.into();
        let outcome = self.inner.shift_origin(origin);
        outcome.map_err(|kind| Error::for_shift(kind, origin, self.iter().map(|(id, aabb)| (Subject::Item(id), aabb))))
    }

    /// Finds the pairs as they are now, and how they differ from the last step's. It costs in proportion to the bodies
    /// that changed and their pairs.
    ///
    /// Removing a body ends its pairs, unless its id is back by the next step and still has them.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut world = BroadPhase2::new();
    /// world.insert_many([1, 2].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// world.step()?;
    /// world.update(1, Aabb2::new([5.0; 2], [6.0; 2]))?;
    /// world.update(1, Aabb2::new([0.5; 2], [1.5; 2]))?; // only where it is at the step counts
    /// world.step()?;
    /// assert_eq!(world.ended().len(), 0);
    /// # Ok::<(), boxwood::Error>(())
    /// ```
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

    /// [`step`](Self::step) on rayon's threads. The events, the pairs and their order are the same, however many they are.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    #[cfg(feature = "rayon")]
    pub fn par_step(&mut self) -> Result<(), Error> {
        while let Err(pairs) = self.inner.par_step_or_count() {
            self.make_room_for_pairs(pairs)?;
        }
        Ok(())
    }

    /// The pairs that the last step has and the one before did not.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut world = BroadPhase2::new();
    /// world.insert_many([1, 2].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// world.step()?;
    /// assert!(world.began().eq([(1, 2)]));
    /// world.step()?;
    /// assert_eq!(world.began().len(), 0);
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn began(&self) -> Events<'_> {
        self.inner.began()
    }

    /// The pairs that the step before had and the last does not.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut world = BroadPhase2::new();
    /// world.insert_many([1, 2].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// world.step()?;
    /// world.remove(2);
    /// world.step()?;
    /// assert!(world.ended().eq([(1, 2)])); // an id may name a body that is gone
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn ended(&self) -> Events<'_> {
        self.inner.ended()
    }

    /// All pairs of the last step that fitted, whatever has changed since.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut world = BroadPhase2::new();
    /// world.insert_many([1, 2].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// assert_eq!(world.pairs().len(), 0);
    /// world.step()?;
    /// world.remove(2);
    /// assert!(world.pairs().eq([(1, 2)]));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn pairs(&self) -> Pairs<'_> {
        self.inner.pairs()
    }

    /// The other id of each of the [`pairs`](Self::pairs) that has this one, in no useful order: who is in a trigger.
    ///
    /// It costs by their number. For an id that is absent, or that was inserted or given another [`Body`] since the
    /// step, it also passes over the pairs of the bodies that have been removed since.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let (pool, swimmer, walker) = (0, 1, 2);
    /// let mut world = BroadPhase2::new();
    /// world.insert(pool, Aabb2::new([0.0; 2], [10.0; 2]), Body::fixed())?;
    /// world.insert(swimmer, Aabb2::new([4.0; 2], [5.0; 2]), Body::moving())?;
    /// world.insert(walker, Aabb2::new([14.0; 2], [15.0; 2]), Body::moving())?;
    /// world.step()?;
    /// assert!(world.pairs_of(pool).eq([swimmer]));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn pairs_of(&self, id: u32) -> impl Iterator<Item = u32> {
        self.inner.pairs_of(id)
    }

    /// The number of pairs that a step may have without allocating.
    pub fn pair_capacity(&self) -> usize {
        self.inner.pair_capacity()
    }

    /// Makes room for `additional` more pairs than the last step had.
    ///
    /// ```
    /// # use boxwood::BroadPhase2;
    /// let mut world = BroadPhase2::new();
    /// world.reserve_pairs(10_000)?; // no step of the coming battle will allocate
    /// assert!(world.pair_capacity() >= 10_000);
    /// # Ok::<(), boxwood::Error>(())
    /// ```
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
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut world = BroadPhase2::new();
    /// world.insert_many([1, 2].map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())))?;
    /// world.reserve(10_000)?;
    /// world.shrink_to_fit();
    /// assert_eq!(world.capacity(), 2);
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn shrink_to_fit(&mut self) {
        let _ = self.inner.shrink();
    }

    /// Becomes a copy of a growing or a fixed broad phase, pairs and events included.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Body, BroadPhase2};
    /// let mut small = boxwood::fixed::BroadPhase2::<4, 4>::new();
    /// small.insert(7, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())?;
    ///
    /// let mut world = BroadPhase2::new();
    /// world.copy_from(&small)?;
    /// assert!(world.contains(7));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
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
        let capacity = self.pair_capacity();
        growth::reserve_pairs(&mut self.inner, capacity, pairs)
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
