//! A growing world's memory, and its copies.

use std::fmt;

use boxwood_core::internal::space::{Dim, Space};
use boxwood_core::internal::{Resize, ResizePairs};

use super::CollisionWorld;
use crate::fixed::{self, Heap};
use crate::{Error, OwnedStorage, WorldShape, growth};

impl<const D: usize, S: WorldShape<D>> CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    /// An empty world, which has allocated nothing.
    pub const fn new() -> Self {
        Self { inner: Resize::UNALLOCATED }
    }

    /// An empty world with room for this many bodies, and as many pairs.
    ///
    /// # Errors
    ///
    /// The memory cannot be had.
    pub fn with_capacity(capacity: usize) -> Result<Self, Error> {
        let mut world = Self::new();
        growth::allocate(&mut world.inner, capacity)?;
        world.make_room_for_pairs(capacity)?;
        Ok(world)
    }

    /// The number of bodies that fit before it grows.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.inner.capacity()
    }

    /// The number of pairs whose boxes may overlap at a step before it grows.
    pub fn pair_capacity(&self) -> usize {
        self.inner.pair_capacity()
    }

    /// Makes room for this many more bodies.
    ///
    /// # Errors
    ///
    /// The memory cannot be had.
    pub fn reserve(&mut self, additional: usize) -> Result<(), Error> {
        let (capacity, wanted) = (self.capacity(), self.len().saturating_add(additional));
        growth::reserve(&mut self.inner, capacity, wanted)
    }

    /// Makes room for this many more pairs whose boxes overlap than the last step had.
    ///
    /// # Errors
    ///
    /// The memory cannot be had.
    pub fn reserve_pairs(&mut self, additional: usize) -> Result<(), Error> {
        self.make_room_for_pairs(self.inner.box_pairs().saturating_add(additional))
    }

    /// Gives back the memory that it does not use, if memory for the move can be had.
    pub fn shrink_to_fit(&mut self) {
        let _ = self.inner.shrink();
    }

    /// All the memory that it uses, but for the bytes of meshes and hulls.
    pub fn memory_bytes(&self) -> usize {
        self.inner.memory_bytes()
    }

    /// The world of the present capacities that this one stands on.
    pub fn as_fixed(&self) -> &fixed::CollisionWorld<D, S, Heap, Heap> {
        &self.inner
    }

    /// Takes the bodies, pairs and events of a growing or a fixed world. It is `clone_from` with an error in place of an
    /// abort, but slower, and the copy may list pairs and overlaps in another order.
    ///
    /// # Errors
    ///
    /// The memory cannot be had. Nothing changes then.
    pub fn copy_from<M: OwnedStorage, P: OwnedStorage>(
        &mut self,
        other: &impl AsRef<fixed::CollisionWorld<D, S, M, P>>,
    ) -> Result<(), Error> {
        let other = other.as_ref();
        self.reserve(other.len().saturating_sub(self.len()))?;
        self.make_room_for_pairs(other.box_pairs().max(other.ended().len()))?;
        Ok(self.inner.copy_from(other)?)
    }

    pub(super) fn make_room_for_pairs(&mut self, pairs: usize) -> Result<(), Error> {
        let capacity = self.pair_capacity();
        growth::reserve_pairs(&mut self.inner, capacity, pairs)
    }
}

impl<const D: usize, S> AsRef<fixed::CollisionWorld<D, S, Heap, Heap>> for CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    fn as_ref(&self) -> &fixed::CollisionWorld<D, S, Heap, Heap> {
        &self.inner
    }
}

impl<const D: usize, S: WorldShape<D>> Default for CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    fn default() -> Self {
        Self::new()
    }
}

/// `clone_from` is the snapshot for rollback. It costs by what the two worlds hold, shares meshes and hulls, and
/// allocates nothing once it has had the room. The copy answers every later call as the original would, order included.
///
/// ```
/// # use boxwood::{Body, Circle2, Pose2, World2};
/// let (mut world, mut snapshot) = (World2::new(), World2::new());
/// world.insert(1, Circle2::new([0.0; 2], 1.0)?, Pose2::IDENTITY, Body::moving())?;
/// snapshot.clone_from(&world);
/// world.remove(1);
/// world.clone_from(&snapshot);
/// assert!(world.contains(1));
/// # Ok::<(), boxwood::Error>(())
/// ```
impl<const D: usize, S: WorldShape<D>> Clone for CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    fn clone(&self) -> Self {
        Self { inner: self.inner.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.inner.clone_from(&source.inner);
    }
}

impl<const D: usize, S: WorldShape<D>> fmt::Debug for CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}
