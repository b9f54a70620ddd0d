//! Inserting and posing many bodies in one call.

use core::borrow::Borrow;
use core::fmt;

use super::CollisionWorld;
use super::bodies::{Posed, bounds};
use super::shape::WorldShape;
use crate::broad_phase::LoadBodies;
use crate::memory::OwnedStorage;
use crate::space::{Dim, PoseOf, Space};
use crate::{Body, Error};

/// A body's id, shape, pose and kind.
pub type NewBody<const D: usize, S> = (u64, S, PoseOf<D>, Body);

/// What a world of `S` takes in `insert_many`: `(id, shape, pose, body)` with any shape that is `Into<S>`, or a
/// reference to that. The trait is sealed.
pub trait BodyItem<const D: usize, S>: ToBody<D, S>
where
    Dim<D>: Space<D>,
{
}

impl<const D: usize, S, T: ToBody<D, S>> BodyItem<D, S> for T where Dim<D>: Space<D> {}

/// The hidden half of [`BodyItem`].
pub trait ToBody<const D: usize, S>
where
    Dim<D>: Space<D>,
{
    /// The item, with its shape converted.
    #[doc(hidden)]
    fn into_body(self) -> NewBody<D, S>;
}

impl<const D: usize, S, T: Into<S>> ToBody<D, S> for NewBody<D, T>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    fn into_body(self) -> NewBody<D, S> {
        (self.0, self.1.into(), self.2, self.3)
    }
}

impl<const D: usize, S, T: Clone + Into<S>> ToBody<D, S> for &NewBody<D, T>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    fn into_body(self) -> NewBody<D, S> {
        (self.0, self.1.clone().into(), self.2, self.3)
    }
}

/// The bodies that a bulk call on a world left out. It applied all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SkippedBodies {
    count: usize,
    first: (u64, Error),
}

impl SkippedBodies {
    /// How many were left out.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The id of the first, and the reason.
    pub fn first(&self) -> (u64, Error) {
        self.first
    }

    #[cold]
    fn record(outcome: &mut Result<(), Self>, id: u64, error: Error) {
        let so_far = outcome.err().unwrap_or(Self { count: 0, first: (id, error) });
        *outcome = Err(Self { count: so_far.count.saturating_add(1), ..so_far });
    }
}

impl fmt::Display for SkippedBodies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "body {}: {} ({} skipped)", self.first.0, self.first.1, self.count)
    }
}

impl core::error::Error for SkippedBodies {}

/// The first body's reason.
impl From<SkippedBodies> for Error {
    fn from(skipped: SkippedBodies) -> Self {
        skipped.first.1
    }
}

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    /// Adds many bodies, each given as `(id, shape, pose, body)` or by reference, in the cheapest way for their number.
    ///
    /// ```
    /// # use boxwood_core::{Body, Circle2, Error, Pose2, World2};
    /// let coin = Circle2::new([0.0; 2], 0.5)?;
    /// let coins = (0..3).map(|id| (id, coin, Pose2::from_translation([id as f32, 0.0]), Body::fixed()));
    /// let mut world = World2::<Circle2, 2, 4>::new();
    /// let skipped = world.insert_many(coins).unwrap_err();
    /// assert_eq!((world.len(), skipped.first()), (2, (2, Error::Full)));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The bodies that [`insert`](Self::insert) would have refused, given them in order. The rest are in.
    pub fn insert_many(&mut self, bodies: impl IntoIterator<Item = impl BodyItem<D, S>>) -> Result<(), SkippedBodies> {
        let (mut bodies, mut outcome) = (bodies.into_iter().map(|body| body.into_body()), Ok(()));
        while let Some((id, ..)) =
            self.insert_each(&mut bodies, |id, _, why| SkippedBodies::record(&mut outcome, id, why))
        {
            SkippedBodies::record(&mut outcome, id, Error::Full);
        }
        outcome
    }

    /// Moves many bodies, each given as `(id, pose)` or by reference, in the cheapest way for their number.
    ///
    /// ```
    /// # use boxwood_core::{Body, Circle2, Error, Pose2, World2};
    /// let mut world = World2::<Circle2, 2, 4>::new();
    /// world.insert(1, Circle2::new([0.0; 2], 0.5)?, Pose2::IDENTITY, Body::moving())?;
    /// let there = Pose2::from_translation([5.0, 0.0]);
    /// let skipped = world.set_poses([(9, there), (1, there)]).unwrap_err();
    /// assert_eq!((skipped.first(), world.pose(1)), ((9, Error::UnknownId), Some(there)));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The bodies that [`set_pose`](Self::set_pose) would have refused. The rest have moved.
    pub fn set_poses(
        &mut self,
        poses: impl IntoIterator<Item = impl Borrow<(u64, PoseOf<D>)>>,
    ) -> Result<(), SkippedBodies> {
        let (poses, mut outcome) = (poses.into_iter().map(|item| *item.borrow()), Ok(()));
        self.pose_each(poses, |id, _, why| SkippedBodies::record(&mut outcome, id, why));
        outcome
    }

    /// Adds bodies until one is refused for lack of room, and returns that one. `on_skip` hears of the others left out.
    #[doc(hidden)]
    pub fn insert_each(
        &mut self,
        mut bodies: impl Iterator<Item = NewBody<D, S>>,
        mut on_skip: impl FnMut(u64, PoseOf<D>, Error),
    ) -> Option<NewBody<D, S>> {
        let mut without_room = None;
        let accepted = core::iter::from_fn(|| {
            for (id, shape, pose, body) in &mut bodies {
                match bounds(&shape, pose).and_then(|aabb| self.bodies.check_new(id).map(|()| aabb)) {
                    Ok(aabb) => return Some((self.bodies.add(id, Posed { pose, shape }), aabb, body)),
                    Err(Error::Full) => {
                        without_room = Some((id, shape, pose, body));
                        break;
                    }
                    Err(error) => on_skip(id, pose, error),
                }
            }
            None
        });
        self.phase.load_bodies(accepted, |_, _, _| {});
        without_room
    }

    /// Moves each body, and tells `on_skip` of those that it leaves out.
    #[doc(hidden)]
    pub fn pose_each(
        &mut self,
        poses: impl Iterator<Item = (u64, PoseOf<D>)>,
        mut on_skip: impl FnMut(u64, PoseOf<D>, Error),
    ) {
        let (expected, mut next) = (poses.size_hint().0, 0);
        let moved = poses.filter_map(|(id, pose)| {
            // Games mostly move their bodies in the order in which they made them.
            let slot = self.bodies.slot_near(id, next);
            next = slot.map_or(next, |slot| slot + 1);
            self.bodies.set_pose(slot, pose).map_err(|error| on_skip(id, pose, error)).ok().flatten()
        });
        self.phase.disturb_many(expected, moved);
    }
}
