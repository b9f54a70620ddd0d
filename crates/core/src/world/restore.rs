//! Making a world anew from its bodies, pairs and events: from a file, or from a world with other capacities.
//!
//! Every body is then new to the broad phase, so the next step finds all pairs again, and reports how they differ from
//! those restored.

use super::CollisionWorld;
use super::contacts::IdPair;
use super::shape::WorldShape;
use crate::Error;
use crate::broad_phase::graph::PairCounts;
use crate::memory::OwnedStorage;
use crate::space::{Dim, Space};

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    /// Takes the bodies, pairs and events of a world of any capacities, without allocating.
    ///
    /// It gives the events and the hits that the other would, but may list pairs and overlaps in another order. For
    /// rollback use `clone_from`, which is faster and keeps that too.
    ///
    /// ```
    /// # use boxwood_core::{Body, Circle2, Error, Pose2, World2};
    /// let mut world = World2::<Circle2, 64, 64>::new();
    /// world.insert(7, Circle2::new([0.0; 2], 1.0)?, Pose2::IDENTITY, Body::moving())?;
    /// assert_eq!(World2::<Circle2, 1, 0>::new().copy_from(&world), Ok(()));
    /// assert_eq!(World2::<Circle2, 0, 0>::new().copy_from(&world), Err(Error::Full));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if its bodies do not fit, or [`Error::PairsFull`] if its pairs or its ended pairs do not.
    pub fn copy_from(
        &mut self,
        other: &CollisionWorld<D, S, impl OwnedStorage, impl OwnedStorage>,
    ) -> Result<(), Error> {
        if other.len() > self.capacity() {
            return Err(Error::Full);
        }
        if other.pairs().len().max(other.ended().len()) > self.pair_capacity() {
            return Err(Error::PairsFull);
        }
        self.reset();
        self.insert_many(other.iter().map(|(id, shape, pose, body)| (id, shape.clone(), pose, body)))?;
        other.began().for_each(|ids| self.contacts.began.push(ids.into()));
        other.ended().for_each(|ids| self.contacts.ended.push(ids.into()));
        other.pairs().for_each(|ids| self.push_pair(ids.into()));
        self.link_pairs();
        Ok(())
    }

    /// Forgets the bodies, the pairs and the events.
    pub(crate) fn reset(&mut self) {
        self.clear();
        self.phase.pair_table.counts = PairCounts::EMPTY;
        (self.contacts.len, self.contacts.began.len, self.contacts.ended.len) = (0, 0, 0);
    }

    /// Notes a pair, for which there must be room. The world is not whole until [`link_pairs`](Self::link_pairs).
    pub(crate) fn push_pair(&mut self, ids: IdPair) {
        self.contacts.pairs[self.contacts.len as usize] = ids;
        self.contacts.len += 1;
    }

    /// Gives the broad phase the pairs that were pushed, once all bodies are in.
    pub(crate) fn link_pairs(&mut self) {
        for ids in &mut self.contacts.pairs[..self.contacts.len as usize] {
            // A body that is gone gets a slot beyond any capacity.
            let mut slots = [0, 1].map(|side| self.bodies.index.slot(ids[side]).unwrap_or(u32::MAX - side as u32));
            if slots[0] > slots[1] {
                slots.reverse();
                ids.reverse();
            }
            self.phase.restore_pair(slots.into());
        }
    }
}
