//! The dynamic bounding volume hierarchy: its public face. `engine` has the invariants, and a file for each operation
//! has the algorithms.

mod audit;
mod batch;
mod engine;
mod insert;
mod memory;
#[cfg(feature = "rayon")]
mod parallel;
mod rebuild;
mod remove;
mod spread_rebuild;
mod state;
mod treelet;
mod twins;
mod update;
mod validate;

use boxwood_geom::Aabb;

use batch::Batch;
use engine::Engine;
use state::State;
pub(crate) use twins::{Side, TwinBvh};

use crate::keyed::{Load, OnSkip, UpdateEach, collection_traits, keyed_methods};
use crate::memory::{Borrowed, Column, Inline, Storage, plain_data};
use crate::query::{Forest, LiveForest};
use crate::tree::{Entry, Node, Tree};
use crate::{Error, Layers, Queries, View};

/// A tree of boxes that may be anywhere and may move, keyed by any `u32` ids. It is the one to choose first.
///
/// Use it through its aliases: [`Bvh2`] and [`Bvh3`] hold their memory, and [`BorrowedBvh`] borrows it. Its queries are
/// those of [`Queries`].
///
/// ```
/// use boxwood_core::{Aabb3, Bvh3, prelude::*};
///
/// let mut tree = Bvh3::<64>::new();
/// tree.insert(7, Aabb3::new([0.0; 3], [1.0; 3]))?;
/// tree.update(7, Aabb3::new([5.0; 3], [6.0; 3]))?;
/// assert!(tree.query_point([5.5; 3]).eq([7]));
/// assert!(tree.remove(7).is_some());
/// # Ok::<(), boxwood_core::Error>(())
/// ```
pub struct Bvh<const D: usize, S: Storage> {
    state: State,
    tree: BvhTree<D, S>,
    /// Where the items wait while the nodes are built.
    staged: Column<S, Entry<D>>,
}

/// A 2D [`Bvh`] with room for `N` items inside itself.
pub type Bvh2<const N: usize> = Bvh<2, Inline<N>>;
/// A 3D [`Bvh`] with room for `N` items inside itself.
pub type Bvh3<const N: usize> = Bvh<3, Inline<N>>;
/// A [`Bvh`] in memory that the caller lends.
pub type BorrowedBvh<'a, const D: usize> = Bvh<D, Borrowed<'a>>;

/// The nodes that so many items can need: see [`Engine`].
const fn most_nodes(items: usize) -> usize {
    items / 3 + 1
}

type BvhTree<const D: usize, S> = Tree<D, S, ThirdOfNode<D>, Node<D>>;

#[derive(Clone, Copy)]
#[repr(C)]
struct ThirdOfNode<const D: usize> {
    fixed: [u8; 44],
    per_axis: [[u8; 21]; D],
}
plain_data!(ThirdOfNode<D> { fixed, per_axis });
const _: () = assert!(3 * size_of::<ThirdOfNode<2>>() >= size_of::<Node<2>>());
const _: () = assert!(3 * size_of::<ThirdOfNode<3>>() >= size_of::<Node<3>>());

impl<const D: usize, S: Storage> Bvh<D, S> {
    keyed_methods!();

    /// Adds an item in the given layers.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`], [`Error::DuplicateId`] or [`Error::Full`], in that order.
    #[inline]
    pub fn insert_in(&mut self, id: u32, aabb: Aabb<D>, layers: Layers) -> Result<(), Error> {
        self.engine().insert(&Entry { aabb, link: id, layers })
    }

    /// Gives an item a new box. It keeps its layers.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] or [`Error::UnknownId`], in that order.
    #[inline]
    pub fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        self.engine().update(id, &aabb)
    }

    /// Removes an item, and returns its box.
    #[inline]
    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        self.engine().remove(id)
    }

    /// Removes every item. The margin stays.
    pub fn clear(&mut self) {
        self.tree.edit().clear();
        self.state = State::with_margin(self.margin());
    }

    /// Builds the best tree that it can for the present items, top down, trying many splits of each group.
    ///
    /// It takes several times as long as [`rebuild`](Self::rebuild), and suits a level that has just been loaded.
    pub fn optimize(&mut self) {
        self.engine().optimize();
    }

    /// Lets items move `margin` farther before they are placed anew: moves get cheaper, and queries dearer. It is 0 at
    /// first, and never changes which items a query finds.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidConfig`] unless it is finite and at least 0.
    pub fn set_margin(&mut self, margin: f32) -> Result<(), Error> {
        if !(0.0..=f32::MAX).contains(&margin) {
            return Err(Error::InvalidConfig);
        }
        self.state.margin = margin;
        Ok(())
    }

    /// What [`set_margin`](Self::set_margin) set.
    pub fn margin(&self) -> f32 {
        self.state.margin
    }

    /// Subtracts `origin` from every box, for worlds that keep their origin near the player.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] if `origin` is not finite or a box would overflow. No box moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        self.engine().shift_origin(origin.into())
    }

    /// The levels of nodes: 0 when empty, and never more than 64.
    pub fn height(&self) -> usize {
        self.tree.read().height()
    }

    #[inline(always)]
    fn engine(&mut self) -> Engine<'_, D> {
        Engine::new::<S>(&mut self.state, self.tree.edit(), &mut self.staged)
    }

    #[inline(always)]
    pub(crate) fn forest(&self) -> LiveForest<'_, D> {
        Forest::of_bvhs([self.tree.nodes(), &[]])
    }
}

impl<'a, const D: usize> LiveForest<'a, D> {
    /// The nodes of one or two BVHs.
    #[inline(always)]
    pub(crate) fn of_bvhs(trees: [&'a [Node<D>]; 2]) -> Self {
        Self { trees, filter: None, height_bound: crate::build::MAX_HEIGHT, is_tight: true }
    }
}

impl<const D: usize, S: Storage> Load<D> for Bvh<D, S> {
    fn load(&mut self, items: impl Iterator<Item = Entry<D>>, on_skip: impl OnSkip<D>) -> Option<Entry<D>> {
        self.engine().load(items, on_skip)
    }
}

impl<const D: usize, S: Storage> UpdateEach<D> for Bvh<D, S> {
    fn update_each(&mut self, items: impl Iterator<Item = (u32, Aabb<D>)>, mut on_skip: impl OnSkip<D>) {
        let mut batch = Batch::new(self.engine(), items.size_hint().0);
        for (id, aabb) in items {
            batch.update(id, aabb).unwrap_or_else(|error| on_skip(id, aabb, error));
        }
    }
}

impl<const D: usize, S: Storage> Queries<D> for Bvh<D, S> {
    type Id = u32;

    #[inline(always)]
    fn view(&self) -> View<'_, D> {
        View::new(self.forest(), &[])
    }
}

collection_traits!([const D: usize, S: Storage] Bvh<D, S>);
