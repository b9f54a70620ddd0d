//! Loose quadtrees and octrees: their public face. `engine` has the invariants and says where items go, `cell` and
//! `bucket` how they lie in nodes, and `split` and `budget` which cells there are.

mod bucket;
mod budget;
mod cell;
mod config;
mod engine;
mod memory;
mod shift;
mod split;
mod validate;

use boxwood_geom::Aabb;

use bucket::MAX_BUCKET_HEIGHT;
use config::MAX_DEPTH;
pub use config::{LooseConfig, LooseConfig2, LooseConfig3, config_fault};
use engine::Engine;
pub(crate) use engine::State;

use crate::keyed::{Load, OnSkip, UpdateEach, add_until_full, collection_traits, keyed_methods};
use crate::memory::{Borrowed, Inline, Storage};
use crate::query::{FRAMES, Forest, LiveForest};
use crate::tree::{Entry, Node, Tree, storable};
use crate::{Error, Layers, Queries, View};

/// A tree of cells over a bounded world, keyed by any `u32` ids. Its moves are the cheapest of all: while a box stays
/// in its cell's loose bounds, nothing but that box is written.
///
/// Use it through its aliases: [`LooseQuadtree`] and [`LooseOctree`] hold their memory, and [`BorrowedLooseTree`]
/// borrows it. Its queries are those of [`Queries`].
///
/// ```
/// use boxwood_core::{Aabb2, Error, LooseConfig, LooseQuadtree, prelude::*};
///
/// let mut tree = LooseQuadtree::<64>::new(LooseConfig::new(Aabb2::new([0.0; 2], [100.0; 2])))?;
/// tree.insert(7, Aabb2::new([10.0; 2], [11.0; 2]))?;
/// assert_eq!(tree.update(7, Aabb2::from_point([900.0; 2])), Err(Error::OutsideRoot));
/// assert!(tree.query_point([10.5; 2]).eq([7]));
/// # Ok::<(), Error>(())
/// ```
pub struct LooseTree<const D: usize, S: Storage> {
    pub(crate) state: State<D>,
    tree: CellTree<D, S>,
}

/// A 2D [`LooseTree`] with room for `N` items inside itself.
pub type LooseQuadtree<const N: usize> = LooseTree<2, Inline<N>>;
/// A 3D [`LooseTree`] with room for `N` items inside itself.
pub type LooseOctree<const N: usize> = LooseTree<3, Inline<N>>;
/// A [`LooseTree`] in memory that the caller lends.
pub type BorrowedLooseTree<'a, const D: usize> = LooseTree<D, Borrowed<'a>>;

/// With the id table's 16 bytes, this makes just under 192 an item. The spare nodes let a small tree split.
type CellTree<const D: usize, S> = Tree<D, S, [u8; 174], [Node<D>; 4]>;

/// Each depth takes a cell and its branch.
const fn height_bound(max_depth: u32) -> u32 {
    2 * max_depth + MAX_BUCKET_HEIGHT
}
const _: () = assert!((height_bound(MAX_DEPTH) as usize) < FRAMES);

impl<const D: usize, S: Storage> LooseTree<D, S> {
    keyed_methods!();

    /// Empties the tree and gives it new settings.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidConfig`].
    pub fn reset(&mut self, config: LooseConfig<D>) -> Result<(), Error> {
        if config_fault(&config).is_some() {
            return Err(Error::InvalidConfig);
        }
        self.clear();
        self.state.configure(config);
        Ok(())
    }

    /// Adds an item in the given layers.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`], [`Error::OutsideRoot`], [`Error::DuplicateId`] or [`Error::Full`], in that order.
    #[inline]
    pub fn insert_in(&mut self, id: u32, aabb: Aabb<D>, layers: Layers) -> Result<(), Error> {
        self.engine().insert(id, storable(aabb)?, layers)
    }

    /// Gives an item a new box. It keeps its layers.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`], [`Error::UnknownId`] or [`Error::OutsideRoot`], in that order. It keeps its old box.
    #[inline]
    pub fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        self.engine().update(id, aabb)
    }

    /// Removes an item, and returns its box.
    #[inline]
    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        self.engine().remove(id)
    }

    /// Removes every item. The settings stay.
    pub fn clear(&mut self) {
        self.tree.edit().clear();
        self.state = State::empty(self.state.config, self.state.loose_root);
    }

    /// Subtracts `origin` from every box and from the root, for worlds that keep their origin near the player. If
    /// rounding would leave an item outside the loose root, the root grows by that little.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] if `origin` is not finite, or a box or the root would overflow. Nothing moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let items = self.bounds();
        self.engine().shift_origin(origin.into(), items)
    }

    /// The settings.
    pub fn config(&self) -> LooseConfig<D> {
        self.state.config
    }

    /// The box that is divided into cells.
    pub fn root_bounds(&self) -> Aabb<D> {
        self.state.config.root
    }

    /// The box that every item must be in: the root, widened by the looseness and kept finite.
    pub fn root_loose_bounds(&self) -> Aabb<D> {
        self.state.loose_root
    }

    /// How often a cell may be halved: at most 24.
    pub fn max_depth(&self) -> u32 {
        self.state.config.max_depth
    }

    /// How many items a cell holds before it splits.
    pub fn max_items_per_node(&self) -> usize {
        self.state.config.max_items_per_node
    }

    /// How many times wider a cell's loose bounds are than the cell.
    pub fn looseness(&self) -> f32 {
        self.state.config.looseness
    }

    /// The levels of nodes: 0 when empty, and never more than 64. A split cell takes two. It reads every node.
    pub fn height(&self) -> usize {
        self.nodes().map(|(_, depth)| depth + 1).max().unwrap_or(0)
    }

    fn budget(&self) -> usize {
        budget::cell_budget(self.tree.node_capacity(), self.capacity())
    }

    #[inline(always)]
    fn engine(&mut self) -> Engine<'_, D> {
        Engine { state: &mut self.state, tree: self.tree.edit() }
    }

    #[inline(always)]
    pub(crate) fn forest(&self) -> LiveForest<'_, D> {
        let height_bound = height_bound(self.max_depth()) as u8;
        Forest { trees: [self.tree.nodes(), &[]], filter: None, height_bound, is_tight: false }
    }
}

impl<const D: usize, S: Storage> Load<D> for LooseTree<D, S> {
    fn load(&mut self, items: impl Iterator<Item = Entry<D>>, on_skip: impl OnSkip<D>) -> Option<Entry<D>> {
        let mut engine = self.engine();
        add_until_full(items, on_skip, |id, bounds, layers| engine.insert(id, bounds, layers))
    }
}

impl<const D: usize, S: Storage> UpdateEach<D> for LooseTree<D, S> {
    fn update_each(&mut self, items: impl Iterator<Item = (u32, Aabb<D>)>, mut on_skip: impl OnSkip<D>) {
        let mut engine = self.engine();
        for (id, aabb) in items {
            engine.update(id, aabb).unwrap_or_else(|error| on_skip(id, aabb, error));
        }
    }
}

impl<const D: usize, S: Storage> Queries<D> for LooseTree<D, S> {
    type Id = u32;

    #[inline(always)]
    fn view(&self) -> View<'_, D> {
        View::new(self.forest(), &[])
    }
}

collection_traits!([const D: usize, S: Storage] LooseTree<D, S>);
