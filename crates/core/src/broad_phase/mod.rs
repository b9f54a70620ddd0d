//! The broad phase: its public face.
//!
//! Moving and fixed bodies have a BVH each, so that motion never wears the level's tree; the two share their
//! memory. `records` remembers each
//! body's box at the last step, `graph` holds that step's pairs, and `step` works out the difference, with `search`.
//! `events` hands it out.

mod body;
mod bulk;
mod events;
pub(crate) mod graph;
mod memory;
#[cfg(feature = "rayon")]
mod parallel;
mod records;
mod search;
mod step;
mod validate;

use core::borrow::Borrow;

use boxwood_geom::Aabb;

pub use body::Body;
pub use bulk::LoadBodies;
pub use events::{Events, Pairs};
use graph::{Graph, PairTable};
#[cfg(feature = "alloc")]
pub use memory::ResizePairs;
#[cfg(feature = "rayon")]
pub(crate) use parallel::Rayon;
pub(crate) use records::Record;
use records::Records;
pub(crate) use step::{OneThread, PairObserver, cancel};

use crate::bvh::{Side, TwinBvh};
use crate::keyed::{collection_traits, update_many};
use crate::memory::{Borrowed, Inline, Storage};
use crate::tree::{Entry, storable};
use crate::{Error, ItemMove, Iter, Queries, Skipped, View};

const FIXED: Side = Side::First;
const MOVING: Side = Side::Second;

#[inline(always)]
fn side_of(body: Body) -> Side {
    if body.is_moving() { MOVING } else { FIXED }
}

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
    trees: TwinBvh<D, S>,
    pub(crate) records: Records<D, S>,
    pub(crate) pair_table: PairTable<P>,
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
        self.check_new(id, aabb)?;
        self.trees.insert(side_of(body), &Entry { aabb, link: id, layers: body.in_layers() })?;
        self.records.add(id, aabb, body);
        Ok(())
    }

    /// Adds many bodies, each given as `(id, aabb, body)` or by reference, in the cheapest way for their number.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, BroadPhase2, Error};
    /// let unit = Aabb2::new([0.0; 2], [1.0; 2]);
    /// let mut world = BroadPhase2::<2, 4>::new();
    /// let skipped = world.insert_many([1, 2, 3].map(|id| (id, unit, Body::fixed()))).unwrap_err();
    /// assert_eq!((world.len(), skipped.first()), (2, (3, Error::Full)));
    /// ```
    ///
    /// # Errors
    ///
    /// The bodies that [`insert`](Self::insert) would have refused, given them in order. The rest are in.
    pub fn insert_many(
        &mut self,
        bodies: impl IntoIterator<Item = impl Borrow<(u32, Aabb<D>, Body)>>,
    ) -> Result<(), Skipped> {
        let (mut bodies, mut outcome) = (bodies.into_iter().map(|body| *body.borrow()), Ok(()));
        while let Some((id, ..)) = self.load_bodies(&mut bodies, |id, _, why| Skipped::record(&mut outcome, id, why)) {
            Skipped::record(&mut outcome, id, Error::Full);
        }
        outcome
    }

    /// Gives a body a new box. The same box again costs the next step nothing.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] or [`Error::UnknownId`], in that order.
    #[inline]
    pub fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        match self.records.note_move(id, aabb)? {
            Some(body) => self.trees.update(side_of(body), id, aabb),
            None => Ok(()),
        }
    }

    /// Moves many bodies, each given as `(id, aabb)` or by reference, in the cheapest way for their number.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, BroadPhase2, Error};
    /// let unit = Aabb2::new([0.0; 2], [1.0; 2]);
    /// let mut world = BroadPhase2::<2, 4>::new();
    /// world.insert(1, unit, Body::moving())?;
    /// let skipped = world.update_many([9, 1].map(|id| (id, unit.translated([5.0, 0.0])))).unwrap_err();
    /// assert_eq!(skipped.first(), (9, Error::UnknownId));
    /// assert_eq!(world.get(1), Some(unit.translated([5.0, 0.0])));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The bodies that [`update`](Self::update) would have refused. The rest have moved.
    pub fn update_many(&mut self, bodies: impl IntoIterator<Item = impl ItemMove<D>>) -> Result<(), Skipped> {
        update_many(self, bodies)
    }

    /// Removes a body, and returns its box. Its pairs end at the next step, unless the id is back by then and still
    /// has them.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, BroadPhase2, Error};
    /// let unit = Aabb2::new([0.0; 2], [1.0; 2]);
    /// let mut world = BroadPhase2::<2, 4>::new();
    /// world.insert_many([1, 2].map(|id| (id, unit, Body::moving())))?;
    /// world.step()?;
    ///
    /// world.remove(2);
    /// world.insert(2, unit, Body::fixed())?;
    /// world.step()?;
    /// assert_eq!((world.began().len(), world.ended().len()), (0, 0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        let slot = self.records.slot(id)?;
        let body = self.records.all[slot].body();
        self.graph().orphan_edges_of(slot);
        self.records.remove(slot);
        self.trees.remove(side_of(body), id)
    }

    /// Changes a body's kind or layers. Its pairs follow at the next step.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`].
    pub fn set_body(&mut self, id: u32, body: Body) -> Result<(), Error> {
        let slot = self.records.slot(id).ok_or(Error::UnknownId)?;
        let (aabb, former) = (self.records.all[slot].now, self.records.all[slot].body());
        if former == body {
            return Ok(());
        }
        self.records.renew(slot, aabb, body);
        self.trees.remove(side_of(former), id);
        self.trees.insert(side_of(body), &Entry { aabb, link: id, layers: body.in_layers() })
    }

    /// Removes every body. Their pairs end at the next step.
    pub fn clear(&mut self) {
        (0..self.records.pool.end()).for_each(|slot| self.graph().orphan_edges_of(slot));
        self.records.clear();
        self.trees.clear();
    }

    /// Builds the best trees that it can for the present bodies. Call it once a level is loaded.
    pub fn optimize(&mut self) {
        self.trees.optimize();
    }

    /// Subtracts `origin` from every box, for worlds that keep their origin near the player. No pair ends by it, but
    /// rounding may close a gap; so the next step looks at every body.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] if `origin` is not finite or a box would overflow. No box moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let origin = origin.into();
        let offset = origin.map(|x| -x);
        self.bounds().map(|all| storable(all.translated(offset))).transpose()?;
        self.trees.shift_origin(origin)?;
        for slot in 0..self.records.pool.end() {
            let record = self.records.all[slot];
            if record.is_live() {
                self.records.renew(slot, record.now.translated(offset), record.body());
            }
        }
        Ok(())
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
        self.trees.capacity()
    }

    /// The number of pairs that a step may have.
    pub fn pair_capacity(&self) -> usize {
        self.pair_table.capacity()
    }

    /// The levels of nodes: 0 when empty, and never more than 64.
    pub fn height(&self) -> usize {
        self.trees.tree(MOVING).height().max(self.trees.tree(FIXED).height())
    }

    /// Why a body cannot be added, if it cannot.
    #[inline(always)]
    fn check_new(&self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        storable(aabb)?;
        if self.contains(id) {
            return Err(Error::DuplicateId);
        }
        if self.len() == self.capacity() { Err(Error::Full) } else { Ok(()) }
    }

    pub(crate) fn graph(&mut self) -> Graph<'_, D> {
        self.pair_table.graph(&mut self.records.all)
    }

    /// Adds a pair of the last step, when all bodies are new. There must be room.
    pub(crate) fn restore_pair(&mut self, ids: (u32, u32)) {
        self.pair_table.graph(&mut self.records.all).add(ids, |id| self.records.slots.get(id));
    }
}

impl<const D: usize, S: Storage, P: Storage> Queries<D> for BroadPhase<D, S, P> {
    type Id = u32;

    #[inline(always)]
    fn view(&self) -> View<'_, D> {
        View::new(self.trees.forest(), &[])
    }
}

collection_traits!([const D: usize, S: Storage, P: Storage] BroadPhase<D, S, P>);
