//! The growing world.

mod errors;
mod memory;
#[cfg(feature = "serde")]
mod saving;

use std::borrow::Borrow;

use boxwood_core::internal::ResizePairs;
use boxwood_core::internal::space::{Dim, ManifoldOf, PoseOf, Space};
use boxwood_core::internal::world::{SealedWorld, bounds};

use crate::error::Subject;
use crate::fixed::{self, Heap};
use crate::{
    Aabb, AsWorldView, Body, BodyFilter, BodyItem, Collider2, Collider3, Error, Layers, ValidationError, WorldPairs,
    WorldShape, WorldView,
};

/// Holds shapes by id, tells after each [`step`](Self::step) which began and ceased to overlap, and answers rays, sweeps
/// and other queries about the shapes as they are now. It grows as needed.
///
/// Ids are any `u64`, so an entity's bits serve as they are. [`Body`] says which bodies pair, and two meshes never do.
/// Use it through [`World2`] and [`World3`], which hold any shape; or name one type as `S`, which saves memory.
///
/// ```
/// use boxwood::{Ball3, Body, Mesh3, Pose3, Ray3, World3};
///
/// let (ground, ball) = (1, 2);
/// let floor = Mesh3::new(&[[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [0.0, 0.0, 9.0]], &[[0, 1, 2]])?;
/// let mut world = World3::new();
/// world.insert(ground, floor, Pose3::IDENTITY, Body::fixed())?;
/// world.insert(ball, Ball3::new([0.0; 3], 0.5)?, Pose3::from_translation([0.0, 2.0, 0.0]), Body::moving())?;
///
/// let below = world.except(ball).cast_ray(&Ray3::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])).unwrap();
/// assert_eq!((below.id, below.t, below.normal), (ground, 2.0, [0.0, 1.0, 0.0]));
///
/// world.set_pose(ball, Pose3::from_translation([0.0, 0.25, 0.0]))?;
/// world.step()?;
/// assert!(world.began().eq([(ground, ball)]));
/// assert_eq!(world.manifold(ball, ground).unwrap().push_out(), [0.0, 0.25, 0.0]);
/// # Ok::<(), boxwood::Error>(())
/// ```
pub struct CollisionWorld<const D: usize, S>
where
    Dim<D>: Space<D>,
{
    inner: fixed::CollisionWorld<D, S, Heap, Heap>,
}

/// A [`CollisionWorld`] of any convex shapes and meshes in the plane.
pub type World2 = CollisionWorld<2, Collider2>;
/// A [`CollisionWorld`] of any convex shapes and meshes in space.
pub type World3 = CollisionWorld<3, Collider3>;

impl<const D: usize, S: WorldShape<D>> CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    /// Adds a body, whose shape is given about its own origin. Queries find it at once, and its pairs begin at the next
    /// step.
    ///
    /// # Errors
    ///
    /// The pose or the placed shape is not finite, the id is in use, or memory cannot be had.
    pub fn insert(&mut self, id: u64, shape: impl Into<S>, pose: PoseOf<D>, body: Body) -> Result<(), Error> {
        let shape = shape.into();
        if self.len() == self.capacity() && !self.contains(id) && bounds(&shape, pose).is_ok() {
            self.reserve(1).map_err(|error| error.about(Subject::Body(id)))?;
        }
        self.inner.insert(id, shape, pose, body).map_err(|kind| Error::for_pose(kind, id, pose))
    }

    /// Adds many bodies, each given as `(id, shape, pose, body)` or by reference, in the cheapest way for their number.
    ///
    /// ```
    /// # use boxwood::{Body, Circle2, Pose2, World2};
    /// let coin = Circle2::new([0.0; 2], 0.5)?;
    /// let mut world = World2::new();
    /// world.insert_many((0..100).map(|id| (id, coin, Pose2::from_translation([id as f32, 0.0]), Body::fixed())))?;
    /// assert_eq!(world.closest([41.8, 3.0], 10.0).map(|closest| closest.id), Some(42));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::skipped_bodies`] lists those that [`insert`](Self::insert) would have refused, given them in order. The
    /// rest are in.
    pub fn insert_many(&mut self, bodies: impl IntoIterator<Item = impl BodyItem<D, S>>) -> Result<(), Error> {
        let (mut bodies, mut outcome) = (bodies.into_iter().map(|body| body.into_body()), Ok(()));
        while let Some((id, shape, pose, body)) = self.inner.insert_each(&mut bodies, |id, pose, kind| {
            Error::for_pose(kind, id, pose).record_body(id, &mut outcome);
        }) {
            // If there is no room for all, `insert` asks for less, and reports its failure.
            let _ = self.reserve(bodies.size_hint().0.saturating_add(1));
            self.insert(id, shape, pose, body).unwrap_or_else(|error| error.record_body(id, &mut outcome));
        }
        outcome
    }

    /// Moves a body. The same pose again costs the next step nothing.
    ///
    /// # Errors
    ///
    /// The pose or the placed shape is not finite, or no body has this id.
    #[inline]
    pub fn set_pose(&mut self, id: u64, pose: PoseOf<D>) -> Result<(), Error> {
        self.inner.set_pose(id, pose).map_err(|kind| Error::for_pose(kind, id, pose))
    }

    /// Moves many bodies, each given as `(id, pose)` or by reference, in the cheapest way for their number.
    ///
    /// # Errors
    ///
    /// [`Error::skipped_bodies`] lists those that [`set_pose`](Self::set_pose) would have refused. The rest have moved.
    pub fn set_poses(&mut self, poses: impl IntoIterator<Item = impl Borrow<(u64, PoseOf<D>)>>) -> Result<(), Error> {
        let (poses, mut outcome) = (poses.into_iter().map(|item| *item.borrow()), Ok(()));
        self.inner.pose_each(poses, |id, pose, kind| Error::for_pose(kind, id, pose).record_body(id, &mut outcome));
        outcome
    }

    /// Gives a body another shape, at the pose that it has. The pairs that it keeps give no event.
    ///
    /// # Errors
    ///
    /// No body has this id, or the placed shape is not finite.
    pub fn set_shape(&mut self, id: u64, shape: impl Into<S>) -> Result<(), Error> {
        self.inner.set_shape(id, shape).map_err(|kind| Error::for_body(kind, id))
    }

    /// Changes a body's kind or layers. Queries see that at once, and its pairs follow at the next step.
    ///
    /// # Errors
    ///
    /// No body has this id.
    pub fn set_body(&mut self, id: u64, body: Body) -> Result<(), Error> {
        self.inner.set_body(id, body).map_err(|kind| Error::for_body(kind, id))
    }

    /// Removes a body, and returns its shape. Its pairs end at the next step, unless the id is back by then and still has
    /// them.
    pub fn remove(&mut self, id: u64) -> Option<S> {
        self.inner.remove(id)
    }

    /// Removes every body, and keeps the memory. Their pairs end at the next step.
    pub fn clear(&mut self) {
        self.inner.clear();
    }

    /// Builds the best trees that it can for the present bodies. Call it once a level is loaded.
    pub fn optimize(&mut self) {
        self.inner.optimize();
    }

    /// Subtracts `origin` from every pose, for games that keep their origin near the player. Rounding may part or join
    /// shapes that only touch, so the next step looks at every body.
    ///
    /// # Errors
    ///
    /// `origin` is not finite, or a body would overflow. Nothing moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let origin = origin.into();
        let outcome = self.inner.shift_origin(origin);
        outcome.map_err(|kind| Error::for_origin(kind, &origin, self.inner.first_overflow(origin)))
    }

    /// Finds the pairs whose shapes overlap or touch, and how they differ from the last step's. It costs in proportion
    /// to the bodies that changed and the boxes that theirs overlap.
    ///
    /// # Errors
    ///
    /// Memory for the pairs cannot be had. The last pairs then stand, there are no events, and the next step that fits
    /// reports every change since.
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
    pub fn par_step(&mut self) -> Result<(), Error>
    where
        S: Sync,
        PoseOf<D>: Sync,
    {
        while let Err(pairs) = self.inner.par_step_or_count() {
            self.make_room_for_pairs(pairs)?;
        }
        Ok(())
    }

    /// The pairs that the last step has and the one before did not, as `(low id, high id)`, sorted.
    pub fn began(&self) -> WorldPairs<'_> {
        self.inner.began()
    }

    /// The pairs that the step before had and the last does not, as `(low id, high id)`, sorted.
    pub fn ended(&self) -> WorldPairs<'_> {
        self.inner.ended()
    }

    /// All pairs of the last step, whatever has changed since, as `(low id, high id)`, in no useful order.
    pub fn pairs(&self) -> WorldPairs<'_> {
        self.inner.pairs()
    }

    /// The other id of each of the [`pairs`](Self::pairs) that has this one, in no useful order: who is in a trigger.
    pub fn pairs_of(&self, id: u64) -> impl Iterator<Item = u64> {
        self.inner.pairs_of(id)
    }

    /// How two bodies overlap as they are now, whatever their layers, with the normal toward `a`. With a mesh it is the
    /// deepest contact. `None` if they are apart or only touch, are both meshes or the same body, or if one is absent.
    pub fn manifold(&self, a: u64, b: u64) -> Option<ManifoldOf<D>> {
        self.inner.manifold(a, b)
    }

    /// Gives `visit` the low id, the high id and the manifold of each of the last step's [`pairs`](Self::pairs), at the
    /// present poses and with the normal toward the low id.
    ///
    /// A mesh gives one for each part that is in contact. A pair gives none if it only touches or has parted since, or if
    /// one of its bodies is gone.
    ///
    /// ```
    /// # use boxwood::{Body, Circle2, Pose2, World2};
    /// let ball = Circle2::new([0.0; 2], 1.0)?;
    /// let mut world = World2::new();
    /// world.insert(1, ball, Pose2::IDENTITY, Body::moving())?;
    /// world.insert(2, ball, Pose2::from_translation([1.5, 0.0]), Body::moving())?;
    /// world.step()?;
    /// let mut pushes = Vec::new();
    /// world.for_each_contact(|low, _, manifold| pushes.push((low, manifold.push_out())));
    /// assert_eq!(pushes, [(1, [-0.5, 0.0])]);
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn for_each_contact(&self, visit: impl FnMut(u64, u64, ManifoldOf<D>)) {
        self.inner.for_each_contact(visit);
    }

    /// A body's shape, about its own origin.
    #[inline]
    pub fn shape(&self, id: u64) -> Option<&S> {
        self.inner.shape(id)
    }

    /// A body's pose.
    #[inline]
    pub fn pose(&self, id: u64) -> Option<PoseOf<D>> {
        self.inner.pose(id)
    }

    /// A body's kind and layers.
    #[inline]
    pub fn body(&self, id: u64) -> Option<Body> {
        self.inner.body(id)
    }

    /// The box of a body's shape at its pose. That of an empty mesh is a point.
    #[inline]
    pub fn aabb(&self, id: u64) -> Option<Aabb<D>> {
        self.inner.aabb(id)
    }

    /// Whether a body has this id.
    #[inline]
    pub fn contains(&self, id: u64) -> bool {
        self.inner.contains(id)
    }

    /// Each body's id, shape, pose and kind, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &S, PoseOf<D>, Body)> + Clone {
        self.inner.iter()
    }

    /// The number of bodies.
    #[inline]
    pub fn len(&self) -> usize {
        self.inner.len()
    }

    /// Whether there is no body.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.inner.is_empty()
    }

    /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        self.inner.validate()
    }

    /// A view of all the bodies, to pass to functions and threads.
    #[inline(always)]
    pub fn view(&self) -> WorldView<'_, D, S> {
        self.inner.view()
    }

    /// A view of the bodies that are in one of these layers. It has the same queries, and passes over the others by
    /// whole subtrees.
    #[inline(always)]
    pub fn only(&self, layers: Layers) -> WorldView<'_, D, S> {
        self.inner.only(layers)
    }

    boxwood_core::world_queries!();
}

impl<const D: usize, S> SealedWorld for CollisionWorld<D, S> where Dim<D>: Space<D> {}

impl<const D: usize, S: WorldShape<D>> AsWorldView<D> for CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    type Shape = S;

    #[inline(always)]
    fn world_view(&self) -> WorldView<'_, D, S, impl BodyFilter + Copy> {
        self.view()
    }
}
