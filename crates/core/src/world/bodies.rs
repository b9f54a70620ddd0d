//! Each body's id, shape and pose, by slot. A body keeps its slot for life, and the broad phase knows it by that.

use core::iter::successors;

use boxwood_geom::Aabb;

use super::index::Index;
use super::placed::Queried;
use super::shape::{AnyMesh, Placed, WorldShape};
use crate::dynamic::Slot;
use crate::error::ensure;
use crate::memory::{Inline, OwnedStorage};
use crate::space::{AnyPose, Dim, PoseOf, Space};
use crate::tree::{prefetch, storable};
use crate::{Error, ValidationError};

/// A shape about its own origin, and where that is.
#[derive(Clone)]
pub(crate) struct Posed<const D: usize, S>
where
    Dim<D>: Space<D>,
{
    pub pose: PoseOf<D>,
    pub shape: S,
}

impl<const D: usize, S: WorldShape<D>> Posed<D, S>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    pub fn placed(&self) -> Placed<S::Convex<'_>, S::Mesh<'_>> {
        self.shape.placed(self.pose)
    }

    /// Whether the box that the broad phase keeps is its own, and not a point that stands for none.
    pub fn has_box(&self) -> bool {
        !is_void(&self.shape) || self.placed().aabb().is_valid()
    }
}

/// The box that the broad phase keeps for a shape at a pose. A mesh with nothing in it is kept as a point.
#[inline(always)]
pub fn bounds<const D: usize>(shape: &impl WorldShape<D>, pose: PoseOf<D>) -> Result<Aabb<D>, Error>
where
    Dim<D>: Space<D>,
{
    if !pose.is_finite() {
        return Err(Error::InvalidPose);
    }
    let aabb = shape.placed(pose).aabb();
    match storable(aabb) {
        Ok(_) => Ok(aabb),
        Err(_) if !aabb.is_valid() && is_void(shape) => Ok(Aabb::from_point(pose.translation())),
        Err(error) => Err(error),
    }
}

/// Whether a shape is a mesh with nothing in it, and so with no box at any pose.
#[inline]
fn is_void<const D: usize>(shape: &impl WorldShape<D>) -> bool
where
    Dim<D>: Space<D>,
{
    matches!(shape.placed(AnyPose::IDENTITY), Placed::Mesh(mesh) if !mesh.get().aabb().is_valid())
}

/// The body in a slot, if there is one.
#[inline(always)]
pub(super) fn occupant<T>(slots: &[Slot<T>], slot: u32) -> Option<&T> {
    if let Slot::Occupied(posed) = slots.get(slot as usize)? { Some(posed) } else { None }
}

/// Starts to load the id and all of the body in a slot.
#[inline(always)]
pub(super) fn prefetch_body<T>(ids: &[u64], slots: &[T], slot: u32) {
    const LINE: usize = 64;
    let body = slots.as_ptr().wrapping_add(slot as usize).cast::<u8>();
    (0..size_of::<T>()).step_by(LINE).chain([size_of::<T>() - 1]).for_each(|at| prefetch(body.wrapping_add(at)));
    prefetch(ids.as_ptr().wrapping_add(slot as usize));
}

/// Which slots are vacant: those on a list that runs through them, and any from the cursor on that have no body.
///
/// When the list outgrows the bodies it is dropped and the cursor starts again, so a copy never pays for a past peak.
#[derive(Clone, Copy, Default)]
struct Vacancies {
    /// The first slot on the list, plus one; 0 for none.
    first: u32,
    listed: u32,
    cursor: u32,
}

pub(super) struct Bodies<const D: usize, S, M: OwnedStorage>
where
    Dim<D>: Space<D>,
{
    len: u32,
    vacancies: Vacancies,
    /// The meshes with nothing in them. While there is one, queries by box must look at shapes.
    pub voids: u32,
    pub index: Index<M>,
    pub slots: M::Values<Slot<Posed<D, S>>>,
}

impl<const D: usize, S: WorldShape<D>, const N: usize> Bodies<D, S, Inline<N>>
where
    Dim<D>: Space<D>,
{
    pub const ZEROED: Self = Self::empty(Index::ZEROED, [const { Slot::Vacant { link: 0 } }; N]);
}

#[cfg(feature = "alloc")]
impl<const D: usize, S: WorldShape<D>> Bodies<D, S, crate::Heap>
where
    Dim<D>: Space<D>,
{
    pub const UNALLOCATED: Self = Self::empty(Index::UNALLOCATED, alloc::vec::Vec::new());
}

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage> Bodies<D, S, M>
where
    Dim<D>: Space<D>,
{
    const fn empty(index: Index<M>, slots: M::Values<Slot<Posed<D, S>>>) -> Self {
        Self { len: 0, vacancies: Vacancies { first: 0, listed: 0, cursor: 0 }, voids: 0, index, slots }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.index.ids.len()
    }

    #[inline(always)]
    pub fn at(&self, slot: u32) -> Option<&Posed<D, S>> {
        occupant(self.slots.as_ref(), slot)
    }

    #[inline(always)]
    pub fn at_mut(&mut self, slot: u32) -> Option<&mut Posed<D, S>> {
        if let Slot::Occupied(posed) = &mut self.slots.as_mut()[slot as usize] { Some(posed) } else { None }
    }

    #[inline(always)]
    pub fn get(&self, id: u64) -> Option<&Posed<D, S>> {
        self.at(self.index.slot(id)?)
    }

    /// The slot of an id, with no look-up if it is `guess`.
    #[inline(always)]
    pub fn slot_near(&self, id: u64, guess: u32) -> Option<u32> {
        let is_right = self.index.ids.get(guess as usize) == Some(&id) && self.at(guess).is_some();
        if is_right { Some(guess) } else { self.index.slot(id) }
    }

    #[inline(always)]
    fn find_mut(&mut self, slot: Option<u32>) -> Result<(u32, &mut Posed<D, S>), Error> {
        slot.and_then(|slot| Some((slot, self.at_mut(slot)?))).ok_or(Error::UnknownId)
    }

    /// Sets the pose in the slot that an id has led to, and returns that and the new box unless the pose is the same.
    #[inline(always)]
    pub fn set_pose(&mut self, slot: Option<u32>, pose: PoseOf<D>) -> Result<Option<(u32, Aabb<D>)>, Error> {
        let (slot, posed) =
            self.find_mut(slot).map_err(|unknown| if pose.is_finite() { unknown } else { Error::InvalidPose })?;
        if posed.pose == pose {
            return Ok(None);
        }
        let aabb = bounds(&posed.shape, pose)?;
        posed.pose = pose;
        Ok(Some((slot, aabb)))
    }

    /// Sets a shape, and returns the body's slot and new box.
    pub fn set_shape(&mut self, id: u64, shape: S) -> Result<(u32, Aabb<D>), Error> {
        let (slot, posed) = self.find_mut(self.index.slot(id))?;
        let aabb = bounds(&shape, posed.pose)?;
        let [comes, goes] = [&shape, &posed.shape].map(|shape| u32::from(is_void(shape)));
        posed.shape = shape;
        self.voids = self.voids + comes - goes;
        Ok((slot, aabb))
    }

    /// Why a body with this id cannot be added, if it cannot.
    #[inline]
    pub fn check_new(&self, id: u64) -> Result<(), Error> {
        match self.index.slot(id) {
            Some(_) => Err(Error::DuplicateId),
            None if self.len() == self.capacity() => Err(Error::Full),
            None => Ok(()),
        }
    }

    /// Adds a body whose id is free, when there is room, and returns its slot.
    pub fn add(&mut self, id: u64, posed: Posed<D, S>) -> u32 {
        self.voids += u32::from(is_void(&posed.shape));
        let (Vacancies { first, listed, cursor }, slots) = (&mut self.vacancies, self.slots.as_mut());
        let slot = if let Some(slot) = first.checked_sub(1) {
            (*first, *listed) = (slots[slot as usize].link().unwrap_or(0), *listed - 1);
            slot
        } else {
            *cursor += slots[*cursor as usize..].iter().take_while(|slot| slot.link().is_none()).count() as u32 + 1;
            *cursor - 1
        };
        slots[slot as usize] = Slot::Occupied(posed);
        self.index.insert(id, slot);
        self.len += 1;
        slot
    }

    /// Removes the body that is in a slot.
    pub fn remove(&mut self, slot: u32) -> Option<Posed<D, S>> {
        self.voids -= u32::from(is_void(&self.at(slot)?.shape));
        self.index.remove(slot);
        self.len -= 1;
        let Vacancies { first, listed, cursor } = self.vacancies;
        if slot < cursor {
            self.vacancies = Vacancies { first: slot + 1, listed: listed + 1, cursor };
        }
        if self.vacancies.listed > self.len {
            self.vacancies = Vacancies::default();
        }
        match core::mem::replace(&mut self.slots.as_mut()[slot as usize], Slot::Vacant { link: first }) {
            Slot::Occupied(posed) => Some(posed),
            Slot::Vacant { .. } => None,
        }
    }

    /// Removes all bodies, which are in these slots.
    pub fn clear(&mut self, used: impl Iterator<Item = u32> + Clone) {
        self.index.clear(self.len(), used.clone());
        used.for_each(|slot| self.slots.as_mut()[slot as usize] = Slot::Vacant { link: 0 });
        (self.len, self.vacancies, self.voids) = (0, Vacancies::default(), 0);
    }

    fn listed_slots(&self) -> impl Iterator<Item = u32> {
        let next = |&slot: &u32| self.slots.as_ref().get(slot as usize)?.link()?.checked_sub(1);
        successors(self.vacancies.first.checked_sub(1), next)
    }

    pub fn outside_bytes(&self) -> usize {
        let slots = if M::IS_INLINE { 0 } else { M::reserved_values(&self.slots) };
        self.index.outside_bytes() + slots * size_of::<Slot<Posed<D, S>>>()
    }

    pub fn validate(&self) -> Result<(), ValidationError> {
        let used = (0..self.capacity() as u32).filter(|&slot| self.at(slot).is_some());
        let is_indexed = |slot: u32| self.index.slot(self.index.ids[slot as usize]) == Some(slot);
        ensure(used.clone().all(is_indexed), "a body's id leads to its slot")?;
        ensure([used.clone().count(), self.index.count()] == [self.len(); 2], "slots and index hold `len` bodies")?;
        let voids = used.clone().filter_map(|slot| self.at(slot)).filter(|posed| is_void(&posed.shape));
        ensure(voids.count() == self.voids as usize, "the empty meshes are counted")?;
        let Vacancies { listed, cursor, .. } = self.vacancies;
        let is_vacant = |&slot: &u32| slot < cursor && self.at(slot).is_none();
        let counts = [
            self.listed_slots().take(listed as usize + 1).filter(is_vacant).count(),
            cursor as usize - used.filter(|&slot| slot < cursor).count(),
        ];
        ensure(counts == [listed as usize; 2], "just the vacant slots below the cursor are listed")?;
        ensure(listed <= self.len, "no more vacant slots are listed than there are bodies")
    }

    pub fn duplicate(&self) -> Self {
        Self { index: self.index.clone(), slots: M::clone_values(&self.slots), ..*self }
    }

    /// Becomes a copy of `source`. `ours` and `theirs` are the slots that each has in use.
    pub fn copy_from(
        &mut self,
        ours: impl Iterator<Item = u32> + Clone,
        source: &Self,
        theirs: impl Iterator<Item = u32> + Clone,
    ) {
        self.index.clear(self.len(), ours.clone());
        if self.capacity() == source.capacity() {
            let (to, from) = (self.slots.as_mut(), source.slots.as_ref());
            let stale = ours.filter(|&slot| source.at(slot).is_none());
            stale.chain(theirs.clone()).chain(source.listed_slots()).for_each(|slot| {
                to[slot as usize] = from[slot as usize].clone();
            });
        } else {
            M::copy_values(&mut self.slots, &source.slots);
        }
        self.index.fill_from(&source.index, source.len(), theirs);
        (self.len, self.vacancies, self.voids) = (source.len, source.vacancies, source.voids);
    }
}
