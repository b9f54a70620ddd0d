//! Worlds: shapes by id, with the broad phase and the narrow phase in one.
//!
//! `bodies` gives each body a slot, which is its id in a [`BroadPhase`]. `contacts` follows that one's steps, and tests
//! the shapes of the pairs in which something changed. `view` has the scene queries, which search its trees.

mod bodies;
mod bulk;
mod collider;
mod contacts;
mod events;
mod filter;
mod index;
mod memory;
#[cfg(feature = "rayon")]
mod parallel;
mod placed;
mod queries;
mod restore;
mod shape;
mod validate;
mod view;

use core::fmt;

use bodies::{Bodies, Posed, bounds};
pub use bulk::{BodyItem, SkippedBodies};
pub use collider::{Collider2, Collider3};
use contacts::Contacts;
pub use events::WorldPairs;
pub use filter::BodyFilter;
pub use shape::WorldShape;
pub use view::{AsWorldView, Closest2, Closest3, ClosestPoint, ShapeHit, ShapeHit2, ShapeHit3, WorldView};

use crate::memory::{Inline, OwnedStorage};
use crate::space::vector::{is_finite, negated};
use crate::space::{AnyPose, Dim, PoseOf, Space};
use crate::{Aabb, Body, BroadPhase, Error};

pub(crate) mod internal {
    pub use super::bodies::bounds;
    pub use super::bulk::ToBody;
    pub use super::collider::ShapeOrHull;
    pub use super::shape::{AnyMesh, NoMesh, Place, Placed};
    pub use super::view::SealedWorld;
}

/// Holds shapes by id, tells after each [`step`](Self::step) which began and ceased to overlap, and answers rays, sweeps
/// and other queries about the shapes as they are now.
///
/// Ids are any `u64`, so an entity's bits serve as they are. [`Body`] says which bodies pair, and two meshes never do.
/// Use it through [`World2`] and [`World3`], which hold their memory. `S` is the type of shape, and the world takes
/// RAM and flash for that type alone: see [`WorldShape`].
///
/// ```
/// use boxwood_core::{Body, Circle2, ConvexPolygon2, Pose2, Ray2, Shape2, World2};
///
/// let (player, wall) = (1, 2);
/// let mut world = World2::<Shape2, 16, 32>::new(); // also works in a static
/// world.insert(player, Circle2::new([0.0; 2], 0.5)?, Pose2::IDENTITY, Body::moving())?;
/// world.insert(wall, ConvexPolygon2::rectangle([0.0; 2], [1.0, 4.0])?, Pose2::from_translation([5.0, 0.0]), Body::fixed())?;
///
/// let hit = world.except(player).cast_ray(&Ray2::new([0.0; 2], [1.0, 0.0])).unwrap();
/// assert_eq!((hit.id, hit.t, hit.normal), (wall, 4.0, [-1.0, 0.0]));
///
/// world.set_pose(player, Pose2::from_translation([3.75, 0.0]))?;
/// world.step()?;
/// assert!(world.began().eq([(player, wall)]));
/// # Ok::<(), boxwood_core::Error>(())
/// ```
pub struct CollisionWorld<const D: usize, S, M: OwnedStorage, P: OwnedStorage>
where
    Dim<D>: Space<D>,
{
    phase: BroadPhase<D, M, P>,
    bodies: Bodies<D, S, M>,
    pub(crate) contacts: Contacts<P>,
}

/// A 2D [`CollisionWorld`] with room inside itself for `N` shapes of type `S`, and `PAIRS` pairs whose boxes overlap.
pub type World2<S, const N: usize, const PAIRS: usize> = CollisionWorld<2, S, Inline<N>, Inline<PAIRS>>;
/// A 3D [`CollisionWorld`] with room inside itself for `N` shapes of type `S`, and `PAIRS` pairs whose boxes overlap.
pub type World3<S, const N: usize, const PAIRS: usize> = CollisionWorld<3, S, Inline<N>, Inline<PAIRS>>;

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    /// Adds a body, whose shape is given about its own origin. Queries find it at once, and its pairs begin at the next
    /// step.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPose`], [`Error::InvalidBounds`] if the placed shape is not finite, [`Error::DuplicateId`] or
    /// [`Error::Full`], in that order.
    pub fn insert(&mut self, id: u64, shape: impl Into<S>, pose: PoseOf<D>, body: Body) -> Result<(), Error> {
        let shape = shape.into();
        let aabb = bounds(&shape, pose)?;
        self.bodies.check_new(id)?;
        self.phase.insert(self.bodies.add(id, Posed { pose, shape }), aabb, body)
    }

    /// Moves a body. The same pose again costs the next step nothing.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPose`], [`Error::UnknownId`], or [`Error::InvalidBounds`] if the placed shape is not finite, in
    /// that order.
    #[inline]
    pub fn set_pose(&mut self, id: u64, pose: PoseOf<D>) -> Result<(), Error> {
        if let Some((slot, aabb)) = self.bodies.set_pose(self.bodies.index.slot(id), pose)? {
            self.phase.disturb(slot, aabb);
        }
        Ok(())
    }

    /// Gives a body another shape, at the pose that it has. The pairs that it keeps give no event.
    ///
    /// ```
    /// # use boxwood_core::{Body, Circle2, Error, Pose2, World2};
    /// let mut world = World2::<Circle2, 4, 4>::new();
    /// world.insert(1, Circle2::new([0.0; 2], 1.0)?, Pose2::IDENTITY, Body::moving())?;
    /// world.set_shape(1, Circle2::new([0.0; 2], 3.0)?)?;
    /// assert_eq!(world.shape(1).map(Circle2::radius), Some(3.0));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`], or [`Error::InvalidBounds`] if the placed shape is not finite.
    pub fn set_shape(&mut self, id: u64, shape: impl Into<S>) -> Result<(), Error> {
        let (slot, aabb) = self.bodies.set_shape(id, shape.into())?;
        self.phase.disturb(slot, aabb);
        Ok(())
    }

    /// Changes a body's kind or layers. Queries see that at once, and its pairs follow at the next step.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`].
    pub fn set_body(&mut self, id: u64, body: Body) -> Result<(), Error> {
        self.phase.set_body(self.bodies.index.slot(id).ok_or(Error::UnknownId)?, body)
    }

    /// Removes a body, and returns its shape. Its pairs end at the next step, unless the id is back by then and still has
    /// them.
    pub fn remove(&mut self, id: u64) -> Option<S> {
        let slot = self.bodies.index.slot(id)?;
        self.phase.remove(slot);
        Some(self.bodies.remove(slot)?.shape)
    }

    /// Removes every body. Their pairs end at the next step.
    pub fn clear(&mut self) {
        self.bodies.clear(used_slots(&self.phase));
        self.phase.clear();
    }

    /// Builds the best trees that it can for the present bodies. Call it once a level is loaded.
    pub fn optimize(&mut self) {
        self.phase.optimize();
    }

    /// Subtracts `origin` from every pose, for games that keep their origin near the player. Rounding may part or join
    /// shapes that only touch, so the next step looks at every body.
    ///
    /// ```
    /// # use boxwood_core::{Body, Circle2, Error, Pose2, World2};
    /// let mut world = World2::<Circle2, 4, 4>::new();
    /// world.insert(1, Circle2::new([0.0; 2], 1.0)?, Pose2::from_translation([1002.0, 0.0]), Body::moving())?;
    /// world.shift_origin([1000.0, 0.0])?;
    /// assert_eq!(world.pose(1), Some(Pose2::from_translation([2.0, 0.0])));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] if `origin` is not finite or a body would overflow. Nothing moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let origin = origin.into();
        if !is_finite(origin) || self.first_overflow(origin).is_some() {
            return Err(Error::InvalidBounds);
        }
        // This keeps the trees' shapes. Each box then takes the rounding of its own pose.
        self.phase.shift_origin(origin)?;
        for record in 0..self.phase.records.used().len() {
            let record = self.phase.records.all[record];
            if record.is_live()
                && let Some(posed) = self.bodies.at_mut(record.id)
            {
                posed.pose = posed.pose.translated(negated(origin));
                self.phase.disturb(record.id, bounds(&posed.shape, posed.pose)?);
            }
        }
        Ok(())
    }

    /// A body that would not be finite if `origin` were subtracted from its pose.
    #[doc(hidden)]
    pub fn first_overflow(&self, origin: [f32; D]) -> Option<u64> {
        let mut shifted = self.iter().map(|(id, shape, pose, _)| (id, bounds(shape, pose.translated(negated(origin)))));
        Some(shifted.find(|(_, aabb)| aabb.is_err())?.0)
    }

    /// A body's shape, about its own origin.
    #[inline]
    pub fn shape(&self, id: u64) -> Option<&S> {
        Some(&self.bodies.get(id)?.shape)
    }

    /// A body's pose.
    #[inline]
    pub fn pose(&self, id: u64) -> Option<PoseOf<D>> {
        Some(self.bodies.get(id)?.pose)
    }

    /// A body's kind and layers.
    #[inline]
    pub fn body(&self, id: u64) -> Option<Body> {
        self.phase.body(self.bodies.index.slot(id)?)
    }

    /// The box of a body's shape at its pose. That of an empty mesh is a point.
    #[inline]
    pub fn aabb(&self, id: u64) -> Option<Aabb<D>> {
        self.phase.get(self.bodies.index.slot(id)?)
    }

    /// Whether a body has this id.
    #[inline]
    pub fn contains(&self, id: u64) -> bool {
        self.bodies.index.slot(id).is_some()
    }

    /// Each body's id, shape, pose and kind, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &S, PoseOf<D>, Body)> + Clone {
        self.phase.records.live().filter_map(|(_, record)| {
            let Posed { pose, shape } = self.bodies.at(record.id)?;
            Some((self.bodies.index.ids[record.id as usize], shape, *pose, record.body()))
        })
    }

    /// The number of bodies.
    #[inline]
    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    /// Whether there is no body.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of bodies that fit.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.bodies.capacity()
    }

    /// The number of pairs whose boxes may overlap at a step.
    #[inline]
    pub fn pair_capacity(&self) -> usize {
        self.phase.pair_capacity()
    }

    crate::world_queries!(M, P);
}

/// The slots that have a body. The broad phase keeps its records dense, so this costs by their number.
fn used_slots<const D: usize>(
    phase: &BroadPhase<D, impl OwnedStorage, impl OwnedStorage>,
) -> impl Iterator<Item = u32> + Clone {
    phase.records.live().map(|(_, record)| record.id)
}

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> fmt::Debug for CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(if D == 2 { "World2" } else { "World3" });
        fields.field("len", &self.len()).field("pairs", &self.pairs().len()).finish_non_exhaustive()
    }
}
