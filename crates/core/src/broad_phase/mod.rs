//! The broad phase: its public face.
//!
//! Moving and fixed bodies have a BVH each, so that motion never wears the level's tree. `records` remembers each body's
//! box at the last step, `graph` holds that step's pairs, and `step` works out the difference.

mod body;
pub(crate) mod graph;
mod iter;
mod memory;
mod records;
mod step;
mod validate;

use boxwood_geom::Aabb;

pub use body::Body;
use graph::{Graph, Pairing};
pub use iter::{Events, Pairs};
#[cfg(feature = "alloc")]
pub use memory::ResizePairs;
use records::Records;
use step::Step;

use crate::keyed::{OnSkip, UpdateEach, collection_traits, update_many};
use crate::memory::{Borrowed, Inline, Storage};
use crate::query::Forest;
use crate::tree::storable;
use crate::{Bvh, Error, ItemMove, Iter, Queries, Skipped, View};

/// Keeps track of which bodies overlap, and tells after each [`step`](Self::step) which pairs began and which ended.
///
/// Bodies are keyed by any `u32` ids, and [`Body`] says which of them pair. Use it through its aliases:
/// [`BroadPhase2`] and [`BroadPhase3`] hold their memory, and [`BorrowedBroadPhase`] borrows it. It also answers all
/// [`Queries`], for the boxes as they are now and whatever the bodies' kinds.
///
/// ```
/// use boxwood_core::{Aabb2, Body, BroadPhase2};
///
/// let (player, coin) = (0, 1);
/// let mut world = BroadPhase2::<16, 32>::new();
/// world.insert(player, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())?;
/// world.insert(coin, Aabb2::new([4.0, 0.0], [5.0, 1.0]), Body::fixed())?;
///
/// world.update(player, Aabb2::new([3.5, 0.0], [4.5, 1.0]))?;
/// world.step()?;
/// assert!(world.began().eq([(player, coin)]));
///
/// world.remove(coin);
/// world.step()?;
/// assert!(world.ended().eq([(player, coin)]));
/// # Ok::<(), boxwood_core::Error>(())
/// ```
pub struct BroadPhase<const D: usize, S: Storage, P: Storage> {
    moving: Bvh<D, S>,
    fixed: Bvh<D, S>,
    pub(crate) records: Records<D, S>,
    pub(crate) pairing: Pairing<P>,
}

/// A 2D [`BroadPhase`] with room for `N` bodies and `PAIRS` pairs inside itself.
pub type BroadPhase2<const N: usize, const PAIRS: usize> = BroadPhase<2, Inline<N>, Inline<PAIRS>>;
/// A 3D [`BroadPhase`] with room for `N` bodies and `PAIRS` pairs inside itself.
pub type BroadPhase3<const N: usize, const PAIRS: usize> = BroadPhase<3, Inline<N>, Inline<PAIRS>>;
/// A [`BroadPhase`] in memory that the caller lends.
pub type BorrowedBroadPhase<'a, const D: usize> = BroadPhase<D, Borrowed<'a>, Borrowed<'a>>;

impl<const D: usize, S: Storage, P: Storage> BroadPhase<D, S, P> {
    /// Adds a body. Its pairs begin at the next step.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`], [`Error::DuplicateId`] or [`Error::Full`], in that order.
    pub fn insert(&mut self, id: u32, aabb: Aabb<D>, body: Body) -> Result<(), Error> {
        storable(aabb)?;
        if self.contains(id) {
            return Err(Error::DuplicateId);
        }
        if self.len() == self.capacity() {
            return Err(Error::Full);
        }
        self.tree_of(body).insert_in(id, aabb, body.in_layers())?;
        self.records.add(id, aabb, body);
        Ok(())
    }

    /// Gives a body a new box. The same box again costs the next step nothing.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] or [`Error::UnknownId`], in that order.
    #[inline]
    pub fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        match self.records.note_move(id, aabb)? {
            Some(body) => self.tree_of(body).update(id, aabb),
            None => Ok(()),
        }
    }

    /// Moves many bodies, each given as `(id, aabb)` or by reference, in the cheapest way for their number.
    ///
    /// # Errors
    ///
    /// The bodies that [`update`](Self::update) would have refused. The rest have moved.
    pub fn update_many(&mut self, bodies: impl IntoIterator<Item = impl ItemMove<D>>) -> Result<(), Skipped> {
        update_many(self, bodies)
    }

    /// Removes a body, and returns its box. Its pairs end at the next step, unless the id is back by then and still
    /// has them.
    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        let slot = self.records.slot(id)?;
        let body = self.records.all[slot].body();
        self.graph().orphan_pairs_of(slot);
        self.records.remove(slot);
        self.tree_of(body).remove(id)
    }

    /// Changes a body's kind or layers. Its pairs follow at the next step.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`].
    pub fn set_body(&mut self, id: u32, body: Body) -> Result<(), Error> {
        if self.body(id) == Some(body) {
            return Ok(());
        }
        let aabb = self.remove(id).ok_or(Error::UnknownId)?;
        self.insert(id, aabb, body)
    }

    /// Removes every body. Their pairs end at the next step.
    pub fn clear(&mut self) {
        (0..self.records.pool.end()).for_each(|slot| self.graph().orphan_pairs_of(slot));
        self.records.clear();
        self.moving.clear();
        self.fixed.clear();
    }

    /// Builds the best trees that it can for the present bodies. Call it once a level is loaded.
    pub fn optimize(&mut self) {
        self.moving.optimize();
        self.fixed.optimize();
    }

    /// Finds the pairs as they are now, and how they differ from the last step's. It costs in proportion to the bodies
    /// that changed and their pairs.
    ///
    /// # Errors
    ///
    /// [`Error::PairsFull`] if there are more than [`pair_capacity`](Self::pair_capacity). The last pairs then stand,
    /// there are no events, and the next step that fits reports every change since.
    pub fn step(&mut self) -> Result<(), Error> {
        self.try_step().map_err(|_| Error::PairsFull)
    }

    /// A step whose error is the number of pairs that did not fit.
    fn try_step(&mut self) -> Result<(), usize> {
        let Records { changed_len, slots, all, changed, .. } = &mut self.records;
        let Pairing { tally, edges, began, ended } = &mut self.pairing;
        let step = Step {
            graph: Graph { tally, edges, records: all },
            slots: slots.read(),
            changed: &changed[..*changed_len as usize],
            moving: self.moving.view(),
            fixed: self.fixed.view(),
            moving_len: self.moving.len(),
            began,
            ended,
        };
        step.run()?;
        *changed_len = 0;
        Ok(())
    }

    /// The pairs that the last step has and the one before did not.
    pub fn began(&self) -> Events<'_> {
        Events(self.pairing.began().iter())
    }

    /// The pairs that the step before had and the last does not.
    pub fn ended(&self) -> Events<'_> {
        Events(self.pairing.ended().iter())
    }

    /// All pairs of the last step that fitted, whatever has changed since.
    pub fn pairs(&self) -> Pairs<'_> {
        Pairs { slots: self.pairing.used().iter(), remaining: self.pairing.tally.pool.len() }
    }

    /// A body's box.
    #[inline]
    pub fn get(&self, id: u32) -> Option<Aabb<D>> {
        self.records.get(id).map(|record| record.now)
    }

    /// A body's kind and layers.
    #[inline]
    pub fn body(&self, id: u32) -> Option<Body> {
        self.records.get(id).map(|record| record.body())
    }

    /// Whether a body has this id.
    #[inline]
    pub fn contains(&self, id: u32) -> bool {
        self.records.slot(id).is_some()
    }

    /// The id and box of each body, in no useful order.
    pub fn iter(&self) -> Iter<'_, D> {
        Iter::new(self.view(), self.len())
    }

    /// The number of bodies.
    #[inline]
    pub fn len(&self) -> usize {
        self.records.pool.len()
    }

    /// Whether there is no body.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of bodies that fit, of either kind.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.moving.capacity()
    }

    /// The number of pairs that a step may have.
    pub fn pair_capacity(&self) -> usize {
        self.pairing.capacity()
    }

    /// The levels of nodes: 0 when empty, and never more than 64.
    pub fn height(&self) -> usize {
        self.moving.height().max(self.fixed.height())
    }

    #[inline(always)]
    fn tree_of(&mut self, body: Body) -> &mut Bvh<D, S> {
        if body.is_moving() { &mut self.moving } else { &mut self.fixed }
    }

    pub(crate) fn graph(&mut self) -> Graph<'_, D> {
        self.pairing.graph(&mut self.records.all)
    }
}

impl<const D: usize, S: Storage, P: Storage> UpdateEach<D> for BroadPhase<D, S, P> {
    fn update_each(&mut self, bodies: impl Iterator<Item = (u32, Aabb<D>)>, mut on_skip: impl OnSkip<D>) {
        let (mut moving, mut fixed) = (self.moving.batch(bodies.size_hint().0), self.fixed.batch(0));
        for (id, aabb) in bodies {
            let outcome = self.records.note_move(id, aabb).and_then(|moved| match moved {
                Some(body) if body.is_moving() => moving.update(id, aabb),
                Some(_) => fixed.update(id, aabb),
                None => Ok(()),
            });
            outcome.unwrap_or_else(|error| on_skip(id, aabb, error));
        }
    }
}

impl<const D: usize, S: Storage, P: Storage> Queries<D> for BroadPhase<D, S, P> {
    type Id = u32;

    #[inline(always)]
    fn view(&self) -> View<'_, D> {
        let (fixed, moving) = (self.fixed.forest(), self.moving.forest());
        View::new(Forest { trees: [fixed.trees[0], moving.trees[0]], ..fixed }, &[])
    }
}

collection_traits!([const D: usize, S: Storage, P: Storage] BroadPhase<D, S, P>);
