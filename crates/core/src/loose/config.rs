//! The settings of a loose tree.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Fault, max, min, per_axis};

/// Below this depth a cell is smaller than an `f32` can tell apart at the root's scale.
pub(crate) const MAX_DEPTH: u32 = 24;

/// The settings of a [`LooseTree`](crate::LooseTree), which checks them.
///
/// ```
/// use boxwood_core::{Aabb2, LooseConfig};
///
/// let config = LooseConfig::new(Aabb2::new([0.0; 2], [512.0; 2])).max_depth(6).looseness(2.0);
/// assert_eq!((config.get_max_depth(), config.get_max_items_per_node(), config.get_looseness()), (6, 8, 2.0));
/// assert_eq!(config.get_root().size(), [512.0; 2]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct LooseConfig<const D: usize> {
    pub(crate) root: Aabb<D>,
    pub(crate) max_depth: u32,
    pub(crate) max_items_per_node: usize,
    pub(crate) looseness: f32,
}

/// The settings of a loose quadtree.
pub type LooseConfig2 = LooseConfig<2>;
/// The settings of a loose octree.
pub type LooseConfig3 = LooseConfig<3>;

impl<const D: usize> LooseConfig<D> {
    /// What a tree has before its first `reset`.
    pub(crate) const UNSET: Self =
        Self { root: bytemuck::zeroed(), max_depth: 0, max_items_per_node: 0, looseness: 0.0 };

    /// The settings for a world within `root`, which must be finite and of positive size on every axis. They start with
    /// a depth of 8, 8 items a cell and a looseness of 1.5.
    pub const fn new(root: Aabb<D>) -> Self {
        Self { root, max_depth: 8, max_items_per_node: 8, looseness: 1.5 }
    }

    /// How often a cell may be halved. With 0 the root never splits, and more than 24 acts as 24.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, LooseConfig};
    /// // The smallest cells are 1024 / 2^6 = 16 wide, which suits items up to about 8 wide.
    /// let config = LooseConfig::new(Aabb2::new([0.0; 2], [1024.0; 2])).max_depth(6);
    /// assert_eq!(config.max_depth(99).get_max_depth(), 24);
    /// ```
    pub const fn max_depth(self, depth: u32) -> Self {
        Self { max_depth: if depth > MAX_DEPTH { MAX_DEPTH } else { depth }, ..self }
    }

    /// How many items a cell holds before it splits: at least 1. A tree that has too few nodes for so many cells, as a
    /// full one may, lets all its cells hold more.
    pub const fn max_items_per_node(self, items: usize) -> Self {
        Self { max_items_per_node: items, ..self }
    }

    /// How many times wider a cell's loose bounds are than the cell: finite and at least 1. Looser cells let items move
    /// farther for free, and make queries enter more of them.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, LooseConfig, LooseQuadtree};
    /// let config = LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2])).looseness(2.0);
    /// assert_eq!(LooseQuadtree::<8>::new(config)?.root_loose_bounds(), Aabb2::new([-50.0; 2], [150.0; 2]));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    pub const fn looseness(self, looseness: f32) -> Self {
        Self { looseness, ..self }
    }

    /// What [`new`](Self::new) was given.
    pub const fn get_root(&self) -> Aabb<D> {
        self.root
    }

    /// What [`max_depth`](Self::max_depth) set.
    pub const fn get_max_depth(&self) -> u32 {
        self.max_depth
    }

    /// What [`max_items_per_node`](Self::max_items_per_node) set.
    pub const fn get_max_items_per_node(&self) -> usize {
        self.max_items_per_node
    }

    /// What [`looseness`](Self::looseness) set.
    pub const fn get_looseness(&self) -> f32 {
        self.looseness
    }

    /// Whether these are not [`UNSET`](Self::UNSET).
    #[inline(always)]
    pub(crate) fn is_set(&self) -> bool {
        self.max_items_per_node > 0
    }

    pub(crate) fn loose_root(&self) -> Aabb<D> {
        self.loosen(self.root, Aabb::new([f32::MIN; D], [f32::MAX; D]))
    }

    /// The loose bounds of a cell, cut to `limit`.
    #[inline(always)]
    pub(crate) fn loosen(&self, cell: Aabb<D>, limit: Aabb<D>) -> Aabb<D> {
        let half = cell.half_size();
        let reach: [f32; D] = per_axis(|i| half[i] * (self.looseness - 1.0));
        Aabb {
            min: per_axis(|i| max(cell.min[i] - reach[i], limit.min[i])),
            max: per_axis(|i| min(cell.max[i] + reach[i], limit.max[i])),
        }
    }
}

/// The first setting that is out of range.
pub fn config_fault<const D: usize>(config: &LooseConfig<D>) -> Option<Fault> {
    let unless = |holds: bool, field, value, must_be| (!holds).then_some(Fault::Number { field, value, must_be });
    let LooseConfig { root, max_items_per_node, looseness, .. } = *config;
    Fault::in_item(root)
        .or(unless((0..D).all(|i| root.min[i] < root.max[i]), "the root's shortest side", 0.0, "positive"))
        .or(unless(max_items_per_node > 0, "max_items_per_node", 0.0, "at least 1"))
        .or(unless((1.0..=f32::MAX).contains(&looseness), "looseness", looseness, "finite and at least 1"))
}
