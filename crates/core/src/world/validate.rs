//! Checks that the bodies, the broad phase and the contacts agree.

use super::CollisionWorld;
use super::bodies::bounds;
use super::contacts::is_contact;
use super::events::test_pair;
use super::shape::WorldShape;
use crate::ValidationError;
use crate::error::ensure;
use crate::memory::OwnedStorage;
use crate::space::{Dim, Space};

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        self.phase.validate()?;
        self.bodies.validate()?;
        let sizes = (self.phase.len(), self.phase.capacity(), self.pair_capacity());
        ensure(sizes == (self.len(), self.capacity(), self.contacts.pairs.len()), "the broad phase is of our size")?;
        for (_, record) in self.phase.records.live() {
            let aabb = self.bodies.at(record.id).map(|posed| bounds(&posed.shape, posed.pose));
            ensure(aabb == Some(Ok(record.now)), "the broad phase has each body's box")?;
        }
        self.validate_contacts()
    }

    fn validate_contacts(&self) -> Result<(), ValidationError> {
        let (records, ids) = (self.phase.records.used(), &*self.bodies.index.ids);
        let mut count = 0;
        for (edges, &contact) in self.phase.pair_table.used().iter().zip(&*self.contacts.pairs) {
            count += usize::from(is_contact(contact));
            let (slots, bodies) = (edges.map(|edge| edge.id), edges.map(|edge| records.get(edge.slot as usize)));
            if slots[0] == slots[1] {
                ensure(!is_contact(contact), "a free pair is no contact")?;
            } else if bodies.iter().all(|body| body.is_some_and(|body| !body.is_changed())) {
                let tested = test_pair(ids, self.bodies.slots.as_ref(), slots);
                ensure(contact == tested, "bodies at rest are in contact just if their shapes overlap")?;
            } else if is_contact(contact) {
                let is_own = |side: usize| bodies[side].is_none() || ids[slots[side] as usize] == contact[side];
                ensure(is_own(0) && is_own(1), "a contact has its bodies' ids")?;
            }
        }
        ensure(count == self.pairs().len(), "the contacts are counted")?;
        let is_sorted = |events: &[[u64; 2]]| events.is_sorted_by(|a, b| a < b) && events.iter().all(|[a, b]| a < b);
        ensure(is_sorted(self.contacts.began.get()) && is_sorted(self.contacts.ended.get()), "events are sorted")
    }
}
