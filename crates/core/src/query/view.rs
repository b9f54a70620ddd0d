//! The borrow that all queries run on.

use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use boxwood_geom::{Aabb, Cast, Region};

use super::source::LiveForest;
use super::{Hit, Matches, Neighbor, Predicate, Queries, Sealed};
use crate::Layers;

/// What names an item: `u32` or [`Proxy`](crate::Proxy). The trait is sealed.
pub trait ItemId: FromLink + Copy + Ord + Hash + Default + fmt::Debug + Send + Sync + 'static {}

/// The hidden half of [`ItemId`].
pub trait FromLink {
    /// The id of the item whose lane holds `link`. A higher link gives a higher id.
    #[doc(hidden)]
    fn from_link(link: u32, generations: &[u32]) -> Self;
}

impl ItemId for u32 {}

impl FromLink for u32 {
    #[inline(always)]
    fn from_link(link: u32, _: &[u32]) -> Self {
        link
    }
}

/// A borrow of any structure, for queries. It is `Copy`, and has no capacity or storage in its type, so it is what to
/// pass to functions and threads.
///
/// It has every method of [`Queries`], with results that borrow the structure and not the view.
///
/// ```
/// use boxwood_core::{Aabb2, Bvh2, Ray2, View, prelude::*};
///
/// fn can_see(walls: View<'_, 2>, from: [f32; 2], to: [f32; 2]) -> bool {
///     walls.cast(Ray2::between(from, to)).is_none()
/// }
///
/// let mut walls = Bvh2::<16>::new();
/// walls.insert(0, Aabb2::new([4.0, -1.0], [5.0, 1.0]))?;
/// assert!(!can_see(walls.view(), [0.0, 0.0], [9.0, 0.0]));
/// # Ok::<(), boxwood_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a, const D: usize, Id = u32> {
    pub(crate) forest: LiveForest<'a, D>,
    /// What turns a link into a proxy. Empty where ids are plain.
    pub(super) generations: &'a [u32],
    id: PhantomData<Id>,
}

/// The view of a 2D structure.
pub type View2<'a, Id = u32> = View<'a, 2, Id>;
/// The view of a 3D structure.
pub type View3<'a, Id = u32> = View<'a, 3, Id>;

impl<'a, const D: usize, Id: ItemId> View<'a, D, Id> {
    #[inline(always)]
    pub(crate) fn new(forest: LiveForest<'a, D>, generations: &'a [u32]) -> Self {
        Self { forest, generations, id: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn id(&self, link: u32) -> Id {
        Id::from_link(link, self.generations)
    }

    /// The view itself.
    #[inline]
    pub fn view(self) -> Self {
        self
    }

    /// See [`Queries::only`].
    #[inline]
    #[must_use]
    pub fn only(mut self, layers: Layers) -> Self {
        self.forest = self.forest.only(layers);
        self
    }

    /// See [`Queries::query`].
    #[inline(always)]
    pub fn query<R: Region<D>>(self, region: R) -> Matches<'a, D, R, Id> {
        Matches::new(self, region.to_probe())
    }

    /// See [`Queries::query_point`].
    #[inline(always)]
    pub fn query_point(self, point: impl Into<[f32; D]>) -> Matches<'a, D, [f32; D], Id> {
        self.query(point.into())
    }

    /// See [`Queries::query_by`].
    #[inline]
    pub fn query_by<F: FnMut(Aabb<D>) -> bool>(self, test: F) -> Matches<'a, D, Predicate<F>, Id> {
        Matches::new(self, Some(test))
    }

    /// See [`Queries::cast`].
    #[inline]
    pub fn cast(self, cast: impl Cast<D>) -> Option<Hit<Id>> {
        self.cast_filtered(cast, |_| true)
    }

    /// See [`Queries::cast_filtered`].
    #[inline]
    pub fn cast_filtered(self, cast: impl Cast<D>, mut keep: impl FnMut(Id) -> bool) -> Option<Hit<Id>> {
        let Hit { id, t } = self.forest.cast_filtered(cast, |link| keep(self.id(link)))?;
        Some(Hit { id: self.id(id), t })
    }

    /// See [`Queries::cast_with`].
    #[inline]
    pub fn cast_with(self, cast: impl Cast<D>, mut exact: impl FnMut(Id, f32) -> Option<f32>) -> Option<Hit<Id>> {
        let Hit { id, t } = self.forest.cast_with(cast, |link, best| exact(self.id(link), best))?;
        Some(Hit { id: self.id(id), t })
    }

    /// See [`Queries::cast_map`].
    #[inline]
    pub fn cast_map<T>(
        self,
        cast: impl Cast<D>,
        mut exact: impl FnMut(Id, f32) -> Option<(f32, T)>,
    ) -> Option<(Hit<Id>, T)> {
        let (Hit { id, t }, result) = self.forest.cast_map(cast, |link, best| exact(self.id(link), best))?;
        Some((Hit { id: self.id(id), t }, result))
    }

    /// See [`Queries::nearest`].
    #[inline]
    pub fn nearest(self, point: impl Into<[f32; D]>) -> Option<Neighbor<Id>> {
        let Neighbor { id, distance_sq } = self.forest.nearest(point.into())?;
        Some(Neighbor { id: self.id(id), distance_sq })
    }

    /// See [`Queries::nearest_with`].
    #[inline]
    pub fn nearest_with(
        self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        mut distance_sq: impl FnMut(Id) -> Option<f32>,
    ) -> Option<Neighbor<Id>> {
        let near = self.forest.nearest_with(point.into(), max_distance, |link| distance_sq(self.id(link)))?;
        Some(Neighbor { id: self.id(near.id), distance_sq: near.distance_sq })
    }

    /// See [`Queries::nearest_map`].
    #[inline]
    pub fn nearest_map<T>(
        self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        mut exact: impl FnMut(Id) -> Option<(f32, T)>,
    ) -> Option<(Neighbor<Id>, T)> {
        let (near, result) = self.forest.nearest_map(point.into(), max_distance, |link| exact(self.id(link)))?;
        Some((Neighbor { id: self.id(near.id), distance_sq: near.distance_sq }, result))
    }

    /// See [`Queries::k_nearest`].
    pub fn k_nearest(
        self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        buffer: &mut [Neighbor<Id>],
    ) -> &[Neighbor<Id>] {
        self.forest.k_nearest(point.into(), max_distance, buffer, |link| self.id(link))
    }
}

impl<const D: usize, Id> Sealed for View<'_, D, Id> {}

impl<const D: usize, Id: ItemId> Queries<D> for View<'_, D, Id> {
    type Id = Id;

    #[inline(always)]
    fn view(&self) -> View<'_, D, Id> {
        *self
    }
}

/// Shows the id and box of each item in view.
impl<const D: usize, Id: ItemId> fmt::Debug for View<'_, D, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.forest.entries().map(|entry| (self.id(entry.link), entry.aabb))).finish()
    }
}
