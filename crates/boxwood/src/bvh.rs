//! The growing BVH.

use boxwood_core::internal::Resize;

use crate::error::Subject;
use crate::fixed::{self, Heap, Storage};
use crate::forward::{common_methods, common_traits, id_methods, tree_methods};
use crate::{Aabb, Error, Layers, Queries, growth};

/// A tree of boxes that may be anywhere and may move, keyed by any `u32` ids. It is the one to choose first.
///
/// Its queries are those of [`Queries`]. It is a [`fixed::Bvh`] that grows.
///
/// ```
/// use boxwood::{Aabb3, Bvh3, prelude::*};
///
/// let mut tree = Bvh3::new();
/// tree.rebuild((0..100).map(|i| (i, Aabb3::from_center_half_size([i as f32, 0.0, 0.0], [0.25; 3]))))?;
/// tree.update(7, Aabb3::new([0.0, 5.0, 0.0], [1.0, 6.0, 1.0]))?;
/// assert_eq!(tree.nearest([0.0, 9.0, 0.0]).map(|near| near.id), Some(7));
/// # Ok::<(), boxwood::Error>(())
/// ```
#[derive(PartialEq, Eq)]
pub struct Bvh<const D: usize> {
    pub(crate) inner: fixed::Bvh<D, Heap>,
}

/// A 2D [`Bvh`].
pub type Bvh2 = Bvh<2>;
/// A 3D [`Bvh`].
pub type Bvh3 = Bvh<3>;

impl<const D: usize> Bvh<D> {
    /// An empty tree, which has not allocated.
    pub const fn new() -> Self {
        Self { inner: Resize::UNALLOCATED }
    }

    /// An empty tree with room for `capacity` items.
    ///
    /// # Errors
    ///
    /// As for [`reserve`](Self::reserve).
    pub fn with_capacity(capacity: usize) -> Result<Self, Error> {
        let mut tree = Self::new();
        growth::allocate(&mut tree.inner, capacity)?;
        Ok(tree)
    }

    tree_methods!();
    id_methods!();
    common_methods!(u32, fixed::Bvh<D, Heap>);

    /// Builds the best tree that it can for the present items, top down, trying many splits of each group.
    ///
    /// It takes several times as long as [`rebuild`](Self::rebuild), and suits a level that has just been loaded.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Bvh2, prelude::*};
    /// let mut tree = Bvh2::new();
    /// tree.rebuild((0..1000).map(|i| (i, Aabb2::from_center_half_size([i as f32, 0.0], [0.4; 2]))))?;
    /// tree.optimize();
    /// assert!(tree.query_point([500.0, 0.0]).eq([500]));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn optimize(&mut self) {
        self.inner.optimize();
    }

    /// [`optimize`](Self::optimize) on rayon's threads. It makes the same tree, however many they are.
    #[cfg(feature = "rayon")]
    pub fn par_optimize(&mut self) {
        self.inner.par_optimize();
    }

    /// [`for_each_pair`](Queries::for_each_pair) on rayon's threads: the same pairs, in any order.
    ///
    /// To give each thread a list of its own, run the [shares](crate::JobShare) yourself.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Bvh2};
    /// let mut tree = Bvh2::new();
    /// tree.rebuild((0..1000).map(|i| (i, Aabb2::from_center_half_size([i as f32, 0.0], [0.5; 2]))))?;
    /// let (sender, pairs) = std::sync::mpsc::channel();
    /// tree.par_for_each_pair(|a, b| sender.send((a, b)).unwrap());
    /// assert_eq!(pairs.try_iter().count(), 999);
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    #[cfg(feature = "rayon")]
    pub fn par_for_each_pair(&self, visit: impl Fn(u32, u32) + Sync) {
        self.inner.par_for_each_pair(visit);
    }

    /// Lets items move `margin` farther before they are placed anew: moves get cheaper, and queries dearer. It is 0 at
    /// first, and never changes which items a query finds.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Bvh2, prelude::*};
    /// let mut tree = Bvh2::new();
    /// tree.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
    /// tree.set_margin(0.5)?;
    /// assert_eq!(tree.query_point([1.25, 0.5]).count(), 0); // queries still see the exact box
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidConfig`](fixed::Error::InvalidConfig) unless it is finite and at least 0.
    pub fn set_margin(&mut self, margin: f32) -> Result<(), Error> {
        self.inner.set_margin(margin).map_err(|_| Error::for_margin(margin))
    }

    /// What [`set_margin`](Self::set_margin) set.
    pub fn margin(&self) -> f32 {
        self.inner.margin()
    }

    /// Subtracts `origin` from every box, for worlds that keep their origin near the player.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Bvh2, prelude::*};
    /// let mut tree = Bvh2::new();
    /// tree.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
    /// tree.shift_origin([100.0, 0.0])?;
    /// assert_eq!(tree.get(7), Some(Aabb2::new([-100.0, 0.0], [-99.0, 1.0])));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidBounds`](fixed::Error::InvalidBounds) if `origin` is not finite or a box would overflow. No box moves
    /// then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let origin = origin.into();
        let outcome = self.inner.shift_origin(origin);
        outcome.map_err(|kind| Error::for_shift(kind, origin, self.iter().map(|(id, aabb)| (Subject::Item(id), aabb))))
    }

    /// Becomes a copy of a growing or a fixed tree, margin included.
    ///
    /// ```
    /// # use boxwood::{Aabb2, Bvh2, fixed, prelude::*};
    /// let mut small = fixed::Bvh2::<4>::new();
    /// small.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
    /// let mut tree = Bvh2::new();
    /// tree.copy_from(&small)?;
    /// assert!(tree.contains(7));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`reserve`](Self::reserve).
    pub fn copy_from<S: Storage>(&mut self, other: &impl AsRef<fixed::Bvh<D, S>>) -> Result<(), Error> {
        self.reserve(other.as_ref().len().saturating_sub(self.len()))?;
        Ok(self.inner.copy_from(other.as_ref())?)
    }

    fn root(&self) -> Aabb<D> {
        Aabb::EVERYTHING
    }
}

impl<const D: usize> Default for Bvh<D> {
    fn default() -> Self {
        Self::new()
    }
}

common_traits!([const D: usize] Bvh<D>, u32, fixed::Bvh<D, Heap>, Clone where);
