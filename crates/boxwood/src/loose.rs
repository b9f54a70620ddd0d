//! The growing loose trees.

use boxwood_core::internal::{Resize, config_fault};

use crate::error::Subject;
use crate::fixed::{self, Heap, Storage};
use crate::forward::{common_methods, common_traits, id_methods, tree_methods};
use crate::{Aabb, Error, Layers, LooseConfig, Queries, growth};

/// A tree of cells over a bounded world, keyed by any `u32` ids. Its moves are the cheapest of all: while a box stays
/// in its cell's loose bounds, nothing but that box is written.
///
/// Its queries are those of [`Queries`]. It is a [`fixed::LooseTree`] that grows.
///
/// ```
/// use boxwood::{Aabb2, LooseConfig, LooseQuadtree, prelude::*};
///
/// let mut tree = LooseQuadtree::new(LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2])))?;
/// tree.insert(7, Aabb2::new([10.0; 2], [11.0; 2]))?;
///
/// let error = tree.update(7, Aabb2::from_point([900.0, 5.0])).unwrap_err();
/// assert_eq!(error.to_string(), "item 7: max.x (900) is outside the loose root, which ends at 125");
/// assert!(tree.query_point([10.5; 2]).eq([7]));
/// # Ok::<(), boxwood::Error>(())
/// ```
#[derive(PartialEq, Eq)]
pub struct LooseTree<const D: usize> {
    pub(crate) inner: fixed::LooseTree<D, Heap>,
}

/// A 2D [`LooseTree`].
pub type LooseQuadtree = LooseTree<2>;
/// A 3D [`LooseTree`].
pub type LooseOctree = LooseTree<3>;

impl<const D: usize> LooseTree<D> {
    /// An empty tree, which has not allocated.
    ///
    /// ```
    /// # use boxwood::{Aabb2, LooseConfig, LooseQuadtree};
    /// let config = LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2]));
    /// assert!(LooseQuadtree::new(config).is_ok());
    /// assert!(LooseQuadtree::new(config.looseness(0.5)).unwrap_err().to_string().contains("looseness"));
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidConfig`](fixed::Error::InvalidConfig), naming the setting.
    pub fn new(config: LooseConfig<D>) -> Result<Self, Error> {
        let mut tree = Self::empty();
        tree.reset(config)?;
        Ok(tree)
    }

    /// An empty tree with room for `capacity` items.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new) and [`reserve`](Self::reserve).
    pub fn with_capacity(config: LooseConfig<D>, capacity: usize) -> Result<Self, Error> {
        let mut tree = Self::new(config)?;
        growth::allocate(&mut tree.inner, capacity)?;
        Ok(tree)
    }

    /// A tree for a static. Every box is outside its root until [`reset`](Self::reset).
    ///
    /// ```
    /// # use boxwood::{Aabb2, LooseConfig, LooseQuadtree};
    /// static COINS: std::sync::Mutex<LooseQuadtree> = std::sync::Mutex::new(LooseQuadtree::empty());
    ///
    /// let mut coins = COINS.lock().unwrap();
    /// coins.reset(LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2])))?;
    /// coins.insert(7, Aabb2::from_point([5.0, 5.0]))?;
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub const fn empty() -> Self {
        Self { inner: Resize::UNALLOCATED }
    }

    /// Empties the tree and gives it new settings. The capacity stays.
    ///
    /// ```
    /// # use boxwood::{Aabb2, LooseConfig, LooseQuadtree};
    /// let mut tree = LooseQuadtree::new(LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2])))?;
    /// tree.insert(7, Aabb2::from_point([5.0, 5.0]))?;
    ///
    /// let next_level = Aabb2::new([0.0; 2], [4000.0, 300.0]);
    /// tree.reset(LooseConfig::new(next_level))?;
    /// assert_eq!((tree.len(), tree.root_bounds()), (0, next_level));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn reset(&mut self, config: LooseConfig<D>) -> Result<(), Error> {
        self.inner.reset(config).map_err(|kind| Error::from_fault(kind, config_fault(&config)))
    }

    tree_methods!();
    id_methods!();
    common_methods!(u32, fixed::LooseTree<D, Heap>);

    /// Subtracts `origin` from every box and from the root, for worlds that keep their origin near the player. If
    /// rounding would leave an item outside the loose root, the root grows by that little.
    ///
    /// ```
    /// # use boxwood::{Aabb2, LooseConfig, LooseQuadtree};
    /// let mut tree = LooseQuadtree::new(LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2])))?;
    /// tree.insert(7, Aabb2::from_point([60.0, 50.0]))?;
    /// tree.shift_origin([50.0, 50.0])?;
    /// assert_eq!(tree.get(7), Some(Aabb2::from_point([10.0, 0.0])));
    /// assert_eq!(tree.root_bounds(), Aabb2::new([-50.0; 2], [50.0; 2]));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidBounds`](fixed::Error::InvalidBounds) if `origin` is not finite, or a box or the root would overflow.
    /// Nothing moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let origin = origin.into();
        self.inner.shift_origin(origin).map_err(|kind| {
            let items = self.iter().map(|(id, aabb)| (Subject::Item(id), aabb));
            Error::for_shift(kind, origin, items.chain([(Subject::Call, self.root_bounds())]))
        })
    }

    /// The settings.
    pub fn config(&self) -> LooseConfig<D> {
        self.inner.config()
    }

    /// The box that is divided into cells.
    pub fn root_bounds(&self) -> Aabb<D> {
        self.inner.root_bounds()
    }

    /// The box that every item must be in: the root, widened by the looseness and kept finite.
    ///
    /// ```
    /// # use boxwood::{Aabb2, LooseConfig, LooseQuadtree};
    /// let mut tree = LooseQuadtree::new(LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2])))?;
    /// assert_eq!(tree.root_loose_bounds(), Aabb2::new([-25.0; 2], [125.0; 2]));
    /// assert!(tree.insert(7, Aabb2::from_point([125.0, 0.0])).is_ok());
    /// assert!(tree.insert(8, Aabb2::from_point([126.0, 0.0])).is_err());
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn root_loose_bounds(&self) -> Aabb<D> {
        self.inner.root_loose_bounds()
    }

    /// How often a cell may be halved: at most 24.
    pub fn max_depth(&self) -> u32 {
        self.inner.max_depth()
    }

    /// How many items a cell holds before it splits.
    pub fn max_items_per_node(&self) -> usize {
        self.inner.max_items_per_node()
    }

    /// How many times wider a cell's loose bounds are than the cell.
    pub fn looseness(&self) -> f32 {
        self.inner.looseness()
    }

    /// Becomes a copy of a growing or a fixed tree, settings included.
    ///
    /// ```
    /// # use boxwood::{Aabb2, LooseConfig, LooseQuadtree};
    /// let config = LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2]));
    /// let mut tree = LooseQuadtree::empty();
    /// tree.copy_from(&boxwood::fixed::LooseQuadtree::<16>::new(config)?)?;
    /// assert_eq!(tree.config(), config);
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`reserve`](Self::reserve).
    pub fn copy_from<S: Storage>(&mut self, other: &impl AsRef<fixed::LooseTree<D, S>>) -> Result<(), Error> {
        self.reserve(other.as_ref().len().saturating_sub(self.len()))?;
        Ok(self.inner.copy_from(other.as_ref())?)
    }

    fn root(&self) -> Aabb<D> {
        self.root_loose_bounds()
    }
}

common_traits!([const D: usize] LooseTree<D>, u32, fixed::LooseTree<D, Heap>, Clone where);
