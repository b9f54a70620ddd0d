//! Making, copying and growing a world.

use super::bodies::Bodies;
use super::contacts::Contacts;
use super::shape::WorldShape;
use super::{CollisionWorld, used_slots};
use crate::BroadPhase;
use crate::memory::{Inline, OwnedStorage};
use crate::space::{Dim, Space};

impl<const D: usize, S: WorldShape<D>, const N: usize, const PAIRS: usize>
    CollisionWorld<D, S, Inline<N>, Inline<PAIRS>>
where
    Dim<D>: Space<D>,
{
    /// An empty world. All its bits are zero, so as a static it takes no flash.
    #[inline(always)]
    pub const fn new() -> Self {
        Self { phase: BroadPhase::new(), bodies: Bodies::ZEROED, contacts: Contacts::ZEROED }
    }
}

impl<const D: usize, S: WorldShape<D>, const N: usize, const PAIRS: usize> Default
    for CollisionWorld<D, S, Inline<N>, Inline<PAIRS>>
where
    Dim<D>: Space<D>,
{
    fn default() -> Self {
        Self::new()
    }
}

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    /// All the memory that it uses, but for the bytes of meshes and hulls. It depends on its two capacities alone.
    pub fn memory_bytes(&self) -> usize {
        let phase = self.phase.memory_bytes() - size_of_val(&self.phase);
        size_of::<Self>() + phase + self.bodies.outside_bytes() + self.contacts.outside_bytes()
    }
}

impl<const D: usize, S, M: OwnedStorage, P: OwnedStorage> AsRef<Self> for CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    fn as_ref(&self) -> &Self {
        self
    }
}

/// `clone_from` is the snapshot for rollback. It costs by what the two worlds hold, shares meshes and hulls, and
/// allocates nothing once it has had the room. The copy answers every later call as the original would, order included.
impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> Clone for CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    fn clone(&self) -> Self {
        Self { phase: self.phase.clone(), bodies: self.bodies.duplicate(), contacts: self.contacts.duplicate() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.bodies.copy_from(used_slots(&self.phase), &source.bodies, used_slots(&source.phase));
        self.contacts.copy_from(&source.contacts, source.phase.pair_table.used().len());
        self.phase.clone_from(&source.phase);
    }
}

#[cfg(feature = "alloc")]
mod heap {
    use super::{Bodies, BroadPhase, CollisionWorld, Contacts, Dim, Space, WorldShape, used_slots};
    use crate::broad_phase::ResizePairs;
    use crate::dynamic::Slot;
    use crate::memory::Resize;
    use crate::{Error, Heap};

    impl<const D: usize, S: WorldShape<D>> Resize for CollisionWorld<D, S, Heap, Heap>
    where
        Dim<D>: Space<D>,
    {
        const UNALLOCATED: Self =
            Self { phase: BroadPhase::UNALLOCATED, bodies: Bodies::UNALLOCATED, contacts: Contacts::UNALLOCATED };

        /// Bodies keep their slots, so it never shrinks.
        fn resize(&mut self, capacity: usize) -> Result<(), Error> {
            let capacity = capacity.max(self.capacity());
            let index = self.bodies.index.resized(capacity, used_slots(&self.phase))?;
            self.bodies.slots.try_reserve_exact(capacity - self.capacity()).map_err(|_| Error::Full)?;
            self.phase.resize(capacity)?;
            self.bodies.slots.resize_with(capacity, || Slot::Vacant { link: 0 });
            self.bodies.index = index;
            Ok(())
        }
    }

    impl<const D: usize, S: WorldShape<D>> ResizePairs for CollisionWorld<D, S, Heap, Heap>
    where
        Dim<D>: Space<D>,
    {
        fn step_or_count(&mut self) -> Result<(), usize> {
            self.try_step(crate::MAX_CAPACITY)
        }

        fn grow_pairs(&mut self, pairs: usize) -> Result<(), Error> {
            let contacts = self.contacts.grown(pairs)?;
            self.phase.grow_pairs(pairs)?;
            self.contacts = contacts;
            Ok(())
        }

        fn shrink(&mut self) -> Result<(), Error> {
            let mut shrunk = Self::UNALLOCATED;
            shrunk.resize(self.len())?;
            shrunk.grow_pairs(self.box_pairs().max(self.ended().len()))?;
            shrunk.copy_from(self)?;
            *self = shrunk;
            Ok(())
        }
    }
}
