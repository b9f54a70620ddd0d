//! Every query, written once for every structure.
//!
//! There are three traversals: `overlap` for regions, `closest` for casts and nearest queries, and `pairs`.

mod buffer;
mod cast;
mod closest;
mod frontier;
mod matches;
mod nearest;
mod overlap;
mod pairs;
mod scan;
mod selector;
mod share;
mod source;
mod view;

use core::ops::ControlFlow;

use boxwood_geom::{Aabb, Cast, Region};

pub use buffer::Buffer;
pub use cast::Hit;
pub(crate) use closest::{Queue, Ranking};
pub(crate) use frontier::FRAMES;
pub use matches::Matches;
pub use nearest::Neighbor;
pub(crate) use overlap::Links;
pub use scan::{Iter, Nodes};
pub use selector::Predicate;
pub(crate) use selector::Selector;
pub use share::JobShare;
pub(crate) use source::{Forest, LiveForest, NodeSource, WideNode};
pub(crate) use view::FromLink;
pub use view::{ItemId, View, View2, View3};

use crate::Layers;

/// Keeps other crates from implementing [`Queries`].
pub trait Sealed {}

/// The queries of every tree, of the broad phase and of [`View`]. The trait is sealed.
///
/// Each returns what a linear scan of the present boxes would. None allocates, and they may nest and run on many
/// threads at once. An invalid region or point matches nothing. Ties go to the lowest id.
///
/// ```
/// use boxwood_core::{Aabb2, Bvh2, Ray2, Sphere2, prelude::*};
///
/// let mut tree = Bvh2::<16>::new();
/// tree.insert(7, Aabb2::new([2.0, 0.0], [3.0, 1.0]))?;
/// tree.insert(8, Aabb2::new([3.0, 0.0], [4.0, 1.0]))?;
///
/// assert!(tree.query(Sphere2::new([0.0, 0.0], 2.5)).eq([7]));
/// assert_eq!(tree.cast(Ray2::new([9.0, 0.5], [-1.0, 0.0])).map(|hit| (hit.id, hit.t)), Some((8, 5.0)));
/// assert_eq!(tree.nearest([3.0, 5.0]).map(|near| near.id), Some(7));
/// tree.for_each_pair(|a, b| assert_eq!((a, b), (7, 8)));
/// # Ok::<(), boxwood_core::Error>(())
/// ```
pub trait Queries<const D: usize>: Sealed {
    /// What names an item.
    type Id: ItemId;

    /// A borrow for queries, with no capacity or storage in its type.
    fn view(&self) -> View<'_, D, Self::Id>;

    /// A view of the items that are in at least one of `layers`.
    ///
    /// On a view that is filtered already, it keeps the layers that both filters have: `only(a).only(b)` is
    /// `only(a & b)`, and so misses an item that is in one layer of each.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Layers, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// let (walls, coins) = (Layers::bit(1), Layers::bit(2));
    /// tree.insert_in(1, Aabb2::new([0.0, 0.0], [2.0, 2.0]), walls)?;
    /// tree.insert_in(2, Aabb2::new([1.0, 1.0], [3.0, 3.0]), coins)?;
    /// assert!(tree.only(coins).query_point([1.5, 1.5]).eq([2]));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn only(&self, layers: Layers) -> View<'_, D, Self::Id> {
        self.view().only(layers)
    }

    /// The items whose boxes the region [touches](Region::touches), in no useful order.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Sphere2, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..4).map(|i| (i, Aabb2::from_center_half_size([3.0 * i as f32, 0.0], [1.0; 2]))))?;
    /// assert!(tree.query(Aabb2::new([3.5, 0.0], [4.5, 9.0])).eq([1]));
    /// assert_eq!(tree.query(Sphere2::new([4.5, 0.0], 0.5)).count(), 2); // touching counts
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline(always)]
    fn query<R: Region<D>>(&self, region: R) -> Matches<'_, D, R, Self::Id> {
        self.view().query(region)
    }

    /// The items whose boxes hold the point.
    #[inline(always)]
    fn query_point(&self, point: impl Into<[f32; D]>) -> Matches<'_, D, [f32; D], Self::Id> {
        self.view().query_point(point)
    }

    /// The items whose boxes pass a test of your own.
    ///
    /// The test also sees the boxes around groups of items, so if it passes a box it must pass every larger one.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..4).map(|i| (i, Aabb2::from_center_half_size([3.0 * i as f32, 0.0], [1.0; 2]))))?;
    /// let reaches_past = |aabb: Aabb2| aabb.max[0] > 8.0;
    /// assert!(tree.query_by(reaches_past).eq([3]));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn query_by<F: FnMut(Aabb<D>) -> bool>(&self, test: F) -> Matches<'_, D, Predicate<F>, Self::Id> {
        self.view().query_by(test)
    }

    /// The first box that a ray or a sweep meets.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Ray2, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..4).map(|i| (i, Aabb2::from_center_half_size([3.0 * i as f32, 0.0], [1.0; 2]))))?;
    /// let hit = tree.cast(Ray2::new([6.0, 5.0], [0.0, -1.0]));
    /// assert_eq!(hit.map(|hit| (hit.id, hit.t)), Some((2, 4.0)));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn cast(&self, cast: impl Cast<D>) -> Option<Hit<Self::Id>> {
        self.view().cast(cast)
    }

    /// The first box of an item that `keep` accepts. Use it to ignore the caster itself.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Ray2, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..4).map(|i| (i, Aabb2::from_center_half_size([3.0 * i as f32, 0.0], [1.0; 2]))))?;
    /// let from_item_0 = Ray2::new([0.0, 0.0], [1.0, 0.0]);
    /// assert_eq!(tree.cast_filtered(from_item_0, |id| id != 0).map(|hit| hit.id), Some(1));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn cast_filtered(&self, cast: impl Cast<D>, keep: impl FnMut(Self::Id) -> bool) -> Option<Hit<Self::Id>> {
        self.view().cast_filtered(cast, keep)
    }

    /// The first exact shape. `exact` gets an item whose box is hit and the best `t` so far, and returns the shape's
    /// `t`. It should report a hit that equals the best, so that ties go to the lowest id.
    ///
    /// It is also called for items that then lose, and the winner need not be the last. To keep more of a hit than its
    /// `t`, use [`cast_map`](Self::cast_map).
    ///
    /// A `t` that is NaN or outside the range is a miss. One that rounding put before the item's own box counts as
    /// the box's.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Circle2, Ray2, prelude::*};
    /// let circles = [Circle2::new([3.0, 0.9], 0.5)?, Circle2::new([6.0, 0.0], 1.0)?];
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..).zip(circles.iter().map(Circle2::aabb)))?;
    /// let ray = Ray2::new([0.0, 0.0], [1.0, 0.0]);
    /// let hit = tree.cast_with(ray, |id, _| Some(circles[id as usize].cast_ray(&ray)?.t));
    /// assert_eq!(hit.map(|hit| (hit.id, hit.t)), Some((1, 5.0)));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn cast_with(&self, cast: impl Cast<D>, exact: impl FnMut(Self::Id, f32) -> Option<f32>) -> Option<Hit<Self::Id>> {
        self.view().cast_with(cast, exact)
    }

    /// [`cast_with`](Self::cast_with), which also keeps what `exact` returned beside the winner's `t`.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Circle2, Ray2, prelude::*};
    /// let circles = [Circle2::new([3.0, 0.9], 0.5)?, Circle2::new([6.0, 0.0], 1.0)?];
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..).zip(circles.iter().map(Circle2::aabb)))?;
    /// let ray = Ray2::new([0.0, 0.0], [1.0, 0.0]);
    /// let hit = tree.cast_map(ray, |id, _| circles[id as usize].cast_ray(&ray).map(|hit| (hit.t, hit.normal)));
    /// assert_eq!(hit.map(|(hit, normal)| (hit.id, normal)), Some((1, [-1.0, 0.0])));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn cast_map<T>(
        &self,
        cast: impl Cast<D>,
        exact: impl FnMut(Self::Id, f32) -> Option<(f32, T)>,
    ) -> Option<(Hit<Self::Id>, T)> {
        self.view().cast_map(cast, exact)
    }

    /// The box that is nearest to a point.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..4).map(|i| (i, Aabb2::from_center_half_size([3.0 * i as f32, 0.0], [1.0; 2]))))?;
    /// let near = tree.nearest([6.0, 4.0]);
    /// assert_eq!(near.map(|near| (near.id, near.distance_sq)), Some((2, 9.0)));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn nearest(&self, point: impl Into<[f32; D]>) -> Option<Neighbor<Self::Id>> {
        self.view().nearest(point)
    }

    /// The nearest exact shape within `max_distance`, which is inclusive and not squared. The closure returns an
    /// item's squared distance, or `None` to ignore it.
    ///
    /// A value that is NaN, negative or too far is a miss. One below that of the item's own box counts as the box's.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Circle2, prelude::*};
    /// let circles = [Circle2::new([3.0, 0.9], 0.5)?, Circle2::new([6.0, 0.0], 1.0)?];
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..).zip(circles.iter().map(Circle2::aabb)))?;
    /// let point = [6.0, 3.0];
    /// let near = tree.nearest_with(point, 10.0, |id| Some(circles[id as usize].distance_to_point(point).powi(2)));
    /// assert_eq!(near.map(|near| near.id), Some(1));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn nearest_with(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        distance_sq: impl FnMut(Self::Id) -> Option<f32>,
    ) -> Option<Neighbor<Self::Id>> {
        self.view().nearest_with(point, max_distance, distance_sq)
    }

    /// [`nearest_with`](Self::nearest_with), which also keeps what `exact` returned beside the winner's squared distance.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Circle2, prelude::*};
    /// let circles = [Circle2::new([3.0, 0.9], 0.5)?, Circle2::new([6.0, 0.0], 1.0)?];
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..).zip(circles.iter().map(Circle2::aabb)))?;
    /// let point = [6.0, 3.0];
    /// let near = tree.nearest_map(point, 10.0, |id| {
    ///     let circle = circles[id as usize];
    ///     Some((circle.distance_to_point(point).powi(2), circle.closest_boundary_point(point)))
    /// });
    /// assert_eq!(near.map(|(_, on_circle)| on_circle), Some([6.0, 1.0]));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn nearest_map<T>(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        exact: impl FnMut(Self::Id) -> Option<(f32, T)>,
    ) -> Option<(Neighbor<Self::Id>, T)> {
        self.view().nearest_map(point, max_distance, exact)
    }

    /// As many of the nearest boxes within `max_distance` as fit in `buffer`, by distance and then by id.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, Neighbor, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..4).map(|i| (i, Aabb2::from_center_half_size([3.0 * i as f32, 0.0], [1.0; 2]))))?;
    /// let mut buffer = [Neighbor::default(); 2];
    /// let nearest = tree.k_nearest([8.0, 0.0], f32::INFINITY, &mut buffer);
    /// assert!(nearest.iter().map(|near| near.id).eq([3, 2]));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn k_nearest<'b>(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        buffer: &'b mut [Neighbor<Self::Id>],
    ) -> &'b [Neighbor<Self::Id>] {
        self.view().k_nearest(point, max_distance, buffer)
    }

    /// Calls `visit` once for every two items whose boxes overlap, with the lower id first.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..4).map(|i| (i, Aabb2::from_center_half_size([3.0 * i as f32, 0.0], [1.0; 2]))))?;
    /// tree.insert(9, Aabb2::new([9.0, 0.0], [12.0, 1.0]))?;
    /// let mut pairs = Vec::new();
    /// tree.for_each_pair(|a, b| pairs.push((a, b)));
    /// assert_eq!(pairs, [(3, 9)]);
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn for_each_pair(&self, visit: impl FnMut(Self::Id, Self::Id)) {
        self.view().for_each_pair(visit);
    }

    /// [`for_each_pair`](Self::for_each_pair), until `visit` breaks.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, prelude::*};
    /// use core::ops::ControlFlow;
    ///
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..8).map(|id| (id, Aabb2::new([0.0; 2], [1.0; 2]))))?;
    /// let any_overlap = tree.try_for_each_pair(|_, _| ControlFlow::Break(())).is_break();
    /// assert!(any_overlap);
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn try_for_each_pair<B>(&self, visit: impl FnMut(Self::Id, Self::Id) -> ControlFlow<B>) -> ControlFlow<B> {
        self.view().try_for_each_pair(visit)
    }

    /// Calls `visit` once for each of our items and each of `other`'s whose boxes overlap.
    ///
    /// An item that is in both views pairs with itself, and two such items pair in both orders.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, prelude::*};
    /// let (mut bullets, mut ships) = (Bvh2::<8>::new(), Bvh2::<8>::new());
    /// bullets.insert(0, Aabb2::from_point([1.0, 1.0]))?;
    /// ships.insert(5, Aabb2::new([0.0; 2], [2.0; 2]))?;
    /// let mut hits = Vec::new();
    /// bullets.for_each_pair_with(ships.view(), |bullet, ship| hits.push((bullet, ship)));
    /// assert_eq!(hits, [(0, 5)]);
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn for_each_pair_with<Theirs: ItemId>(&self, other: View<'_, D, Theirs>, visit: impl FnMut(Self::Id, Theirs)) {
        self.view().for_each_pair_with(other, visit);
    }

    /// [`for_each_pair_with`](Self::for_each_pair_with), until `visit` breaks.
    #[inline]
    fn try_for_each_pair_with<Theirs: ItemId, B>(
        &self,
        other: View<'_, D, Theirs>,
        visit: impl FnMut(Self::Id, Theirs) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.view().try_for_each_pair_with(other, visit)
    }

    /// One [share](JobShare) of [`for_each_pair`](Self::for_each_pair), for a job system of your own.
    #[inline]
    fn for_each_pair_in(&self, share: JobShare, visit: impl FnMut(Self::Id, Self::Id)) {
        self.view().for_each_pair_in(share, visit);
    }

    /// One [share](JobShare) of [`for_each_pair_with`](Self::for_each_pair_with).
    #[inline]
    fn for_each_pair_with_in<Theirs: ItemId>(
        &self,
        other: View<'_, D, Theirs>,
        share: JobShare,
        visit: impl FnMut(Self::Id, Theirs),
    ) {
        self.view().for_each_pair_with_in(other, share, visit);
    }

    /// The exact union of the boxes, if there are any. It reads them all in a loose tree or under a filter.
    #[inline]
    fn bounds(&self) -> Option<Aabb<D>> {
        self.view().bounds()
    }

    /// The box and depth of each node, for debug drawing. A root has depth 0.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.rebuild((0..4).map(|i| (i, Aabb2::from_center_half_size([3.0 * i as f32, 0.0], [1.0; 2]))))?;
    /// assert!(tree.nodes().eq([(Aabb2::new([-1.0, -1.0], [10.0, 1.0]), 0)]));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    fn nodes(&self) -> Nodes<'_, D> {
        self.view().nodes()
    }
}
