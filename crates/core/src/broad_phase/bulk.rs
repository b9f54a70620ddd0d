//! Inserting and moving many bodies in one call.

use boxwood_geom::Aabb;

use super::{Body, BroadPhase, FIXED, MOVING, side_of};
use crate::Error;
use crate::keyed::{OnSkip, UpdateEach};
use crate::memory::Storage;
use crate::tree::Entry;

/// The form of `insert_many` that lets a caller grow the broad phase and name every body left out.
pub trait LoadBodies<const D: usize> {
    /// Adds bodies until one is refused for lack of room, and returns that one.
    fn load_bodies(
        &mut self,
        bodies: impl Iterator<Item = (u32, Aabb<D>, Body)>,
        on_skip: impl OnSkip<D>,
    ) -> Option<(u32, Aabb<D>, Body)>;
}

/// Bodies that have their records, and wait to enter their trees together. Dropping it lets them in, so the broad phase
/// is whole even if the caller's iterator panics.
struct Arrivals<'a, const D: usize, S: Storage, P: Storage> {
    phase: &'a mut BroadPhase<D, S, P>,
    /// The fixed bodies and the moving ones: their number, and the slot of the last. Having no edges yet, each keeps
    /// the slot of the one before as its `first_edge`.
    chains: [(usize, u32); 2],
}

impl<const D: usize, S: Storage, P: Storage> Drop for Arrivals<'_, D, S, P> {
    fn drop(&mut self) {
        let BroadPhase { trees, records, .. } = self.phase;
        for (side, (len, mut slot)) in [FIXED, MOVING].into_iter().zip(self.chains) {
            let entries = (0..len).map(|_| {
                let record = &mut records.all[slot as usize];
                slot = core::mem::take(&mut record.first_edge);
                Entry { aabb: record.now, link: record.id, layers: record.body().in_layers() }
            });
            trees.load(side, len, entries);
        }
    }
}

impl<const D: usize, S: Storage, P: Storage> LoadBodies<D> for BroadPhase<D, S, P> {
    fn load_bodies(
        &mut self,
        bodies: impl Iterator<Item = (u32, Aabb<D>, Body)>,
        mut on_skip: impl OnSkip<D>,
    ) -> Option<(u32, Aabb<D>, Body)> {
        let mut arrivals = Arrivals { phase: self, chains: [(0, 0); 2] };
        for (id, aabb, body) in bodies {
            match arrivals.phase.check_new(id, aabb) {
                Ok(()) => {
                    let (records, chain) =
                        (&mut arrivals.phase.records, &mut arrivals.chains[usize::from(body.is_moving())]);
                    let slot = records.add(id, aabb, body);
                    records.all[slot].first_edge = chain.1;
                    *chain = (chain.0 + 1, slot as u32);
                }
                Err(Error::Full) => return Some((id, aabb, body)),
                Err(error) => on_skip(id, aabb, error),
            }
        }
        None
    }
}

impl<const D: usize, S: Storage, P: Storage> BroadPhase<D, S, P> {
    /// Gives a body a box that is storable, and has the next step review its pairs even if the box is the same.
    #[inline]
    pub(crate) fn disturb(&mut self, id: u32, aabb: Aabb<D>) {
        if let Some(body) = self.records.disturb(id, aabb) {
            let _ = self.trees.update(side_of(body), id, aabb);
        }
    }

    /// [`disturb`](Self::disturb) for many bodies, of which there are about `expected`.
    #[inline]
    pub(crate) fn disturb_many(&mut self, expected: usize, bodies: impl Iterator<Item = (u32, Aabb<D>)>) {
        let [mut fixed, mut moving] = self.trees.batches([0, expected]);
        for (id, aabb) in bodies {
            if let Some(body) = self.records.disturb(id, aabb) {
                let _ = if body.is_moving() { moving.update(id, aabb) } else { fixed.update(id, aabb) };
            }
        }
    }
}

impl<const D: usize, S: Storage, P: Storage> UpdateEach<D> for BroadPhase<D, S, P> {
    fn update_each(&mut self, bodies: impl Iterator<Item = (u32, Aabb<D>)>, mut on_skip: impl OnSkip<D>) {
        let [mut fixed, mut moving] = self.trees.batches([0, bodies.size_hint().0]);
        for (id, aabb) in bodies {
            let outcome = self.records.note_move(id, aabb).and_then(|moved| match moved {
                Some(body) if body.is_moving() => moving.update(id, aabb),
                Some(_) => fixed.update(id, aabb),
                None => Ok(()),
            });
            outcome.unwrap_or_else(|error| on_skip(id, aabb, error));
        }
    }
}
