//! The borrow that scene queries run on, and their results.

use core::fmt;

use super::CollisionWorld;
use super::bodies::{Posed, occupant};
use super::filter::BodyFilter;
use super::shape::WorldShape;
use crate::broad_phase::Record;
use crate::dynamic::Slot;
use crate::memory::OwnedStorage;
use crate::space::{Dim, Space};
use crate::tree::IdReader;
use crate::{Layers, Queries, View};

/// Where a ray or a swept shape first meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ShapeHit<const D: usize> {
    /// The body.
    pub id: u64,
    /// Where along the ray, or the share of the displacement.
    pub t: f32,
    /// The point on the body.
    pub point: [f32; D],
    /// The unit normal there, out of the body.
    pub normal: [f32; D],
    /// The triangle or the edge of a mesh, and 0 for a convex shape.
    pub part: u32,
}

/// A hit in a 2D world.
pub type ShapeHit2 = ShapeHit<2>;
/// A hit in a 3D world.
pub type ShapeHit3 = ShapeHit<3>;

/// The body that is closest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ClosestPoint<const D: usize> {
    /// The body.
    pub id: u64,
    /// How far it is: 0 from inside a convex shape.
    pub distance: f32,
    /// Its closest point. From inside, that is the point that was asked about.
    pub point: [f32; D],
}

/// The closest body in a 2D world.
pub type Closest2 = ClosestPoint<2>;
/// The closest body in a 3D world.
pub type Closest3 = ClosestPoint<3>;

/// A borrow of some of a world's bodies, for queries: what `only`, `except` and `filter` return. They chain, and all
/// apply.
///
/// It has no capacity or storage in its type, and is `Copy` if its closures are.
///
/// ```
/// use boxwood_core::{Body, Circle2, Layers, Pose2, Ray2, World2};
///
/// const SOLID: Layers = Layers::bit(1);
/// let mut world = World2::<Circle2, 8, 8>::new();
/// for id in 0..4 {
///     let body = if id == 1 { Body::fixed() } else { Body::fixed().layers(SOLID) };
///     world.insert(id, Circle2::new([0.0; 2], 0.25)?, Pose2::from_translation([id as f32, 0.0]), body)?;
/// }
/// let targets = world.only(SOLID).except(0).filter(|id| id != 2);
/// assert_eq!(targets.cast_ray(&Ray2::new([0.0; 2], [1.0, 0.0])).map(|hit| hit.id), Some(3));
/// # Ok::<(), boxwood_core::Error>(())
/// ```
#[must_use]
pub struct WorldView<'a, const D: usize, S, F = ()>
where
    Dim<D>: Space<D>,
{
    /// The bodies' boxes, by slot.
    pub(super) boxes: View<'a, D>,
    pub(super) table: Table<'a, D, S>,
    pub(super) filter: F,
}

/// What a view reads of the bodies.
pub(super) struct Table<'a, const D: usize, S>
where
    Dim<D>: Space<D>,
{
    pub ids: &'a [u64],
    slots: &'a [Slot<Posed<D, S>>],
    /// The broad phase's records, and where each slot's is.
    records: (&'a [Record<D>], IdReader<'a>),
    /// Whether some body is an empty mesh.
    pub has_void: bool,
}

impl<'a, const D: usize, S> Table<'a, D, S>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    pub fn at(&self, slot: u32) -> Option<&'a Posed<D, S>> {
        occupant(self.slots, slot)
    }

    #[inline(always)]
    pub fn layers(&self, slot: u32) -> Layers {
        self.records.1.get(slot).map_or(Layers::NONE, |record| self.records.0[record as usize].body().in_layers())
    }
}

impl<const D: usize, S> Clone for Table<'_, D, S>
where
    Dim<D>: Space<D>,
{
    fn clone(&self) -> Self {
        *self
    }
}

impl<const D: usize, S> Copy for Table<'_, D, S> where Dim<D>: Space<D> {}

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    /// A view of all the bodies, to pass to functions and threads.
    #[inline(always)]
    pub fn view(&self) -> WorldView<'_, D, S> {
        let table = Table {
            ids: &self.bodies.index.ids,
            slots: self.bodies.slots.as_ref(),
            records: (&self.phase.records.all, self.phase.records.slots.read()),
            has_void: self.bodies.voids > 0,
        };
        WorldView { boxes: self.phase.view(), table, filter: () }
    }

    /// A view of the bodies that are in one of these layers. It has the same queries, and passes over the others by
    /// whole subtrees.
    #[inline(always)]
    pub fn only(&self, layers: Layers) -> WorldView<'_, D, S> {
        WorldView { boxes: self.phase.view().only(layers), ..self.view() }
    }
}

impl<'a, const D: usize, S: WorldShape<D>, F: BodyFilter> WorldView<'a, D, S, F>
where
    Dim<D>: Space<D>,
{
    /// Keeps the bodies that are in one of these layers. After `only(a).only(b)` a body must be in a layer of each.
    ///
    /// The first `only` of a chain passes over the other bodies by whole subtrees.
    #[inline(always)]
    pub fn only(self, layers: Layers) -> WorldView<'a, D, S, (F, Option<Layers>)> {
        let is_first = self.boxes.forest.filter.is_none();
        let (boxes, test) = if is_first { (self.boxes.only(layers), None) } else { (self.boxes, Some(layers)) };
        WorldView { boxes, table: self.table, filter: (self.filter, test) }
    }

    /// Leaves out one body.
    #[inline(always)]
    pub fn except(self, id: u64) -> WorldView<'a, D, S, (F, u64)> {
        WorldView { boxes: self.boxes, table: self.table, filter: (self.filter, id) }
    }

    /// Keeps the bodies whose ids pass a test, which is asked before their shapes are.
    #[inline(always)]
    pub fn filter<G: Fn(u64) -> bool>(self, keep: G) -> WorldView<'a, D, S, (F, G)> {
        WorldView { boxes: self.boxes, table: self.table, filter: (self.filter, keep) }
    }
}

impl<const D: usize, S, F: Clone> Clone for WorldView<'_, D, S, F>
where
    Dim<D>: Space<D>,
{
    fn clone(&self) -> Self {
        Self { filter: self.filter.clone(), ..*self }
    }
}

impl<const D: usize, S, F: Copy> Copy for WorldView<'_, D, S, F> where Dim<D>: Space<D> {}

impl<const D: usize, S, F> fmt::Debug for WorldView<'_, D, S, F>
where
    Dim<D>: Space<D>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldView").finish_non_exhaustive()
    }
}

/// A world of any kind or a [`WorldView`], or a reference to one. The trait is sealed.
pub trait AsWorldView<const D: usize>: SealedWorld
where
    Dim<D>: Space<D>,
{
    /// The type of its shapes.
    type Shape: WorldShape<D>;

    /// The bodies that it shows.
    fn world_view(&self) -> WorldView<'_, D, Self::Shape, impl BodyFilter + Copy>;
}

/// Seals [`AsWorldView`].
pub trait SealedWorld {}

impl<const D: usize, S, M: OwnedStorage, P: OwnedStorage> SealedWorld for CollisionWorld<D, S, M, P> where
    Dim<D>: Space<D>
{
}

impl<const D: usize, S: WorldShape<D>, M: OwnedStorage, P: OwnedStorage> AsWorldView<D> for CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    type Shape = S;

    #[inline(always)]
    fn world_view(&self) -> WorldView<'_, D, S, impl BodyFilter + Copy> {
        self.view()
    }
}

impl<const D: usize, S, F> SealedWorld for WorldView<'_, D, S, F> where Dim<D>: Space<D> {}

impl<const D: usize, S: WorldShape<D>, F: BodyFilter> AsWorldView<D> for WorldView<'_, D, S, F>
where
    Dim<D>: Space<D>,
{
    type Shape = S;

    #[inline(always)]
    fn world_view(&self) -> WorldView<'_, D, S, impl BodyFilter + Copy> {
        WorldView { boxes: self.boxes, table: self.table, filter: &self.filter }
    }
}

impl<W: SealedWorld> SealedWorld for &W {}

impl<const D: usize, W: AsWorldView<D>> AsWorldView<D> for &W
where
    Dim<D>: Space<D>,
{
    type Shape = W::Shape;

    #[inline(always)]
    fn world_view(&self) -> WorldView<'_, D, W::Shape, impl BodyFilter + Copy> {
        W::world_view(self)
    }
}
