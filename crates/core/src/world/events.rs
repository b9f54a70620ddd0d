//! Stepping, and reading the pairs, events and contacts that a step leaves.

use core::fmt;
use core::iter::FusedIterator;
use core::slice;

use super::CollisionWorld;
use super::bodies::{Posed, occupant, prefetch_body};
use super::contacts::{APART, IdPair, NarrowPhase, is_contact, sorted};
use super::placed::Queried;
use super::shape::WorldShape;
use crate::Error;
use crate::broad_phase::graph::pair_of;
use crate::dynamic::Slot;
use crate::memory::OwnedStorage;
use crate::space::{Dim, ManifoldOf, Space};

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    /// Finds the pairs whose shapes overlap or touch, and how they differ from the last step's. It costs in proportion
    /// to the bodies that changed and the boxes that theirs overlap.
    ///
    /// ```
    /// # use boxwood_core::{Body, Circle2, Error, Pose2, World2};
    /// let ball = Circle2::new([0.0; 2], 1.0)?;
    /// let mut world = World2::<Circle2, 4, 4>::new();
    /// world.insert(1, ball, Pose2::IDENTITY, Body::moving())?;
    /// world.insert(2, ball, Pose2::from_translation([1.5, 1.5]), Body::moving())?;
    /// world.step()?;
    /// assert_eq!(world.began().len(), 0); // only their boxes overlap
    ///
    /// world.set_pose(2, Pose2::from_translation([1.5, 0.0]))?;
    /// world.step()?;
    /// assert!(world.began().eq([(1, 2)]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::PairsFull`] if more pairs than [`pair_capacity`](Self::pair_capacity) have *boxes* that overlap. The last
    /// pairs then stand, there are no events, and the next step that fits reports every change since.
    pub fn step(&mut self) -> Result<(), Error> {
        self.try_step(self.pair_capacity()).map_err(|_| Error::PairsFull)
    }

    /// A step whose error is the number of pairs that did not fit, counted no further than just past `count_limit`.
    pub(super) fn try_step(&mut self, count_limit: usize) -> Result<(), usize> {
        self.contacts.begin_step();
        let (ids, slots) = (&*self.bodies.index.ids, self.bodies.slots.as_ref());
        let test = |first, second| test_pair(ids, slots, [first, second]);
        let fetch = |slot| prefetch_body(ids, slots, slot);
        self.phase.try_step(count_limit, &mut NarrowPhase { contacts: &mut self.contacts, test, fetch })?;
        self.contacts.finish_step();
        Ok(())
    }

    /// The number of the last step's pairs whose boxes overlap.
    #[doc(hidden)]
    pub fn box_pairs(&self) -> usize {
        self.phase.pairs().len()
    }

    /// What the last step looked at, for tests: bodies, their pairs, and nodes. It tested no more pairs of shapes.
    #[doc(hidden)]
    pub fn step_work(&self) -> usize {
        self.phase.step_work()
    }

    /// The pairs that the last step has and the one before did not, as `(low id, high id)`, sorted.
    pub fn began(&self) -> WorldPairs<'_> {
        WorldPairs::all(self.contacts.began.get())
    }

    /// The pairs that the step before had and the last does not, as `(low id, high id)`, sorted.
    pub fn ended(&self) -> WorldPairs<'_> {
        WorldPairs::all(self.contacts.ended.get())
    }

    /// All pairs of the last step that fitted, whatever has changed since, as `(low id, high id)`, in no useful order.
    pub fn pairs(&self) -> WorldPairs<'_> {
        let used = &self.contacts.pairs[..self.phase.pair_table.used().len()];
        WorldPairs { slots: used.iter(), remaining: self.contacts.len as usize }
    }

    /// The other id of each of the [`pairs`](Self::pairs) that has this one, in no useful order: who is in a trigger.
    ///
    /// It costs by the boxes that the body's overlapped. For an id that is absent, or that was inserted or given another
    /// [`Body`](crate::Body) since the step, it also passes over the pairs of the bodies that have been removed since.
    ///
    /// ```
    /// # use boxwood_core::{Ball3, Body, Error, Pose3, World3};
    /// let (pool, diver) = (1, 2);
    /// let mut world = World3::<Ball3, 4, 4>::new();
    /// world.insert(pool, Ball3::new([0.0; 3], 5.0)?, Pose3::IDENTITY, Body::fixed())?;
    /// world.insert(diver, Ball3::new([0.0; 3], 0.5)?, Pose3::IDENTITY, Body::moving())?;
    /// world.step()?;
    /// assert!(world.pairs_of(pool).eq([diver]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pairs_of(&self, id: u64) -> impl Iterator<Item = u64> {
        self.phase.edges_near(self.bodies.index.slot(id)).filter_map(move |edge| {
            let ids = self.contacts.pairs[pair_of(edge)];
            (is_contact(ids) && ids[edge % 2] == id).then_some(ids[1 - edge % 2])
        })
    }

    /// How two bodies overlap as they are now, whatever their layers, with the normal toward `a`. With a mesh it is the
    /// deepest contact. `None` if they are apart or only touch, are both meshes or the same body, or if one is absent.
    ///
    /// ```
    /// # use boxwood_core::{Ball3, Body, Error, Pose3, World3};
    /// let ball = Ball3::new([0.0; 3], 1.0)?;
    /// let mut world = World3::<Ball3, 4, 4>::new();
    /// world.insert(1, ball, Pose3::IDENTITY, Body::moving())?;
    /// world.insert(2, ball, Pose3::from_translation([0.0, 1.5, 0.0]), Body::moving())?;
    /// assert_eq!(world.manifold(2, 1).map(|contact| contact.push_out()), Some([0.0, 0.5, 0.0]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn manifold(&self, a: u64, b: u64) -> Option<ManifoldOf<D>> {
        let (ours, theirs) = (self.bodies.get(a).filter(|_| a != b)?, self.bodies.get(b)?);
        ours.placed().manifold(&theirs.placed())
    }

    /// Gives `visit` the low id, the high id and the manifold of each of the last step's [`pairs`](Self::pairs), at the
    /// present poses and with the normal toward the low id.
    ///
    /// A mesh gives one for each part that is in contact. A pair gives none if it only touches or has parted since, or if
    /// one of its bodies is gone.
    pub fn for_each_contact(&self, mut visit: impl FnMut(u64, u64, ManifoldOf<D>)) {
        for (low, high) in self.pairs() {
            if let Some((ours, theirs)) = self.bodies.get(low).zip(self.bodies.get(high)) {
                ours.placed().for_each_manifold(&theirs.placed(), |manifold| visit(low, high, manifold));
            }
        }
    }
}

/// The ids of the bodies in two slots if their shapes overlap, and otherwise [`APART`].
pub(super) fn test_pair<const D: usize, S: WorldShape<D>>(
    ids: &[u64],
    slots: &[Slot<Posed<D, S>>],
    [first, second]: [u32; 2],
) -> IdPair
where
    Dim<D>: Space<D>,
{
    let ids = [ids[first as usize], ids[second as usize]];
    // The ids set the order, so that not even the rounding depends on which slots the bodies were given.
    let [low, high] = if ids[0] < ids[1] { [first, second] } else { [second, first] };
    let Some((low, high)) = occupant(slots, low).zip(occupant(slots, high)) else { return APART };
    if low.placed().overlaps(&high.placed()) { ids } else { APART }
}

/// A world's pairs or events, as `(low id, high id)`.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct WorldPairs<'a> {
    slots: slice::Iter<'a, IdPair>,
    remaining: usize,
}

impl<'a> WorldPairs<'a> {
    fn all(events: &'a [IdPair]) -> Self {
        Self { slots: events.iter(), remaining: events.len() }
    }
}

impl Iterator for WorldPairs<'_> {
    type Item = (u64, u64);

    #[inline]
    fn next(&mut self) -> Option<(u64, u64)> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.slots.find(|&&ids| is_contact(ids)).map(|&ids| sorted(ids).into())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for WorldPairs<'_> {}

impl FusedIterator for WorldPairs<'_> {}

impl fmt::Debug for WorldPairs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
