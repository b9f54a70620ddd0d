//! The smallest broad phase: sweep and prune along one axis.
//!
//! `bodies` keeps the boxes nearly sorted, as the integers of `interval`. `step` sweeps them, puts the pairs in order with
//! `pair_sort`, and takes the difference from the last step's. `scan` has the queries.

mod bodies;
mod interval;
mod pair_sort;
mod scan;
mod step;

use core::borrow::Borrow;
use core::fmt;

use bodies::{Bodies, Record, Span, rank_of};
use boxwood_geom::Aabb;
use boxwood_geom::internal::assert_dimension;
use interval::intervals;
pub use scan::{ScanIter, ScanMatches};
use step::Step;

use crate::error::ensure;
use crate::keyed::{OnSkip, UpdateEach, update_many};
use crate::{Body, Error, Events, ItemMove, MAX_CAPACITY, Pairs, Skipped, ValidationError};

/// A broad phase with no tree, for up to a few hundred bodies on a microcontroller. It has room for `N` bodies, at most
/// 65,535, and `PAIRS` pairs inside itself.
///
/// Its calls take and give what those of a [`BroadPhase`](crate::BroadPhase) do, in a sixth of the memory and of the
/// flash. In return every step, query, insertion and removal passes over all the bodies, and a step takes quadratic time
/// when most of them have jumped, or overlap on every axis. Use it through [`SweepAndPrune2`] and [`SweepAndPrune3`].
///
/// ```
/// use boxwood_core::{Aabb2, Body, SweepAndPrune2};
///
/// let (player, coin) = (0, 1);
/// let mut world = SweepAndPrune2::<16, 32>::new();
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
pub struct SweepAndPrune<const D: usize, const N: usize, const PAIRS: usize> {
    pub(crate) counts: Counts,
    records: [Record; N],
    spans: [Span<D>; N],
    places: [u16; N],
    /// These three hold sorted [keys](crate::broad_phase::graph::key).
    pub(crate) pairs: [u64; PAIRS],
    pub(crate) began: [u64; PAIRS],
    pub(crate) ended: [u64; PAIRS],
}

/// A 2D [`SweepAndPrune`], of 38 bytes a body and 24 a pair.
pub type SweepAndPrune2<const N: usize, const PAIRS: usize> = SweepAndPrune<2, N, PAIRS>;
/// A 3D [`SweepAndPrune`], of 46 bytes a body and 24 a pair.
pub type SweepAndPrune3<const N: usize, const PAIRS: usize> = SweepAndPrune<3, N, PAIRS>;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    bodies: u32,
    pub pairs: u32,
    pub began: u32,
    pub ended: u32,
    /// Along which the next step sweeps.
    axis: u32,
}

impl<const D: usize, const N: usize, const PAIRS: usize> SweepAndPrune<D, N, PAIRS> {
    /// An empty broad phase. All its bits are zero, so as a static it takes no flash.
    #[inline(always)]
    pub const fn new() -> Self {
        assert_dimension::<D>();
        const { assert!(N <= u16::MAX as usize && PAIRS <= MAX_CAPACITY, "at most 65,535 bodies and 2^26 pairs") }
        Self {
            counts: Counts { bodies: 0, pairs: 0, began: 0, ended: 0, axis: 0 },
            records: [Record::ZERO; N],
            spans: [Span::ZERO; N],
            places: [0; N],
            pairs: [0; PAIRS],
            began: [0; PAIRS],
            ended: [0; PAIRS],
        }
    }

    /// Adds a body. Its pairs begin at the next step.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`], [`Error::DuplicateId`] or [`Error::Full`], in that order.
    pub fn insert(&mut self, id: u32, aabb: Aabb<D>, body: Body) -> Result<(), Error> {
        let on = intervals(&aabb)?;
        let rank = self.rank(id).err().ok_or(Error::DuplicateId)?;
        if self.len() == N {
            return Err(Error::Full);
        }
        self.counts.bodies += 1;
        self.bodies().add(rank, id, on, body);
        Ok(())
    }

    /// Adds many bodies, each given as `(id, aabb, body)` or by reference.
    ///
    /// # Errors
    ///
    /// The bodies that [`insert`](Self::insert) refused. The rest are in.
    pub fn insert_many(
        &mut self,
        bodies: impl IntoIterator<Item = impl Borrow<(u32, Aabb<D>, Body)>>,
    ) -> Result<(), Skipped> {
        let mut outcome = Ok(());
        for (id, aabb, body) in bodies.into_iter().map(|body| *body.borrow()) {
            self.insert(id, aabb, body).unwrap_or_else(|error| Skipped::record(&mut outcome, id, error));
        }
        outcome
    }

    /// Gives a body a new box. It is quickest when the ids have no gaps, and otherwise takes a binary search.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] or [`Error::UnknownId`], in that order.
    #[inline]
    pub fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        self.bodies().update(id, &aabb)
    }

    /// Moves many bodies, each given as `(id, aabb)` or by reference.
    ///
    /// # Errors
    ///
    /// The bodies that [`update`](Self::update) refused. The rest have moved.
    pub fn update_many(&mut self, bodies: impl IntoIterator<Item = impl ItemMove<D>>) -> Result<(), Skipped> {
        update_many(self, bodies)
    }

    /// Removes a body, and returns its box. Its pairs end at the next step, unless the id is back by then and still
    /// has them.
    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        let rank = self.rank(id).ok()?;
        let aabb = self.bodies().remove(rank);
        self.counts.bodies -= 1;
        Some(aabb)
    }

    /// Changes a body's kind or layers. Its pairs follow at the next step.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`].
    pub fn set_body(&mut self, id: u32, body: Body) -> Result<(), Error> {
        let rank = self.rank(id).map_err(|_| Error::UnknownId)?;
        (self.records[rank].layers, self.records[rank].meets) = (body.in_layers(), body.met_layers());
        self.spans[usize::from(self.places[rank])].is_moving = body.is_moving();
        Ok(())
    }

    /// Removes every body. Their pairs end at the next step.
    pub fn clear(&mut self) {
        self.counts.bodies = 0;
    }

    /// Subtracts `origin` from every box, for worlds that keep their origin near the player.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] if `origin` is not finite or a box would overflow. No box moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let offset = origin.into().map(|x| -x);
        intervals(&Aabb::from_point(offset))?;
        let shifted = |span: &Span<D>| intervals(&span.aabb().translated(offset));
        self.spans().iter().try_for_each(|span| shifted(span).map(drop))?;
        self.bodies().spans.iter_mut().try_for_each(|span| shifted(span).map(|on| span.on = on))
    }

    /// Finds the pairs as they are now, and how they differ from the last step's.
    ///
    /// # Errors
    ///
    /// [`Error::PairsFull`] if there are more than `PAIRS`. The last pairs then stand, there are no events, and the next
    /// step that fits reports every change since.
    pub fn step(&mut self) -> Result<(), Error> {
        let (len, Self { counts, records, spans, places, pairs, began, ended }) = (self.len(), self);
        let bodies = Bodies { records: &mut records[..len], spans: &mut spans[..len], places: &mut places[..len] };
        Step { counts, bodies, pairs, began, ended }.run()
    }

    /// The pairs that the last step has and the one before did not.
    pub fn began(&self) -> Events<'_> {
        Events(self.began[..self.counts.began as usize].iter())
    }

    /// The pairs that the step before had and the last does not.
    pub fn ended(&self) -> Events<'_> {
        Events(self.ended[..self.counts.ended as usize].iter())
    }

    /// All pairs of the last step that fitted, whatever has changed since.
    pub fn pairs(&self) -> Pairs<'_> {
        Pairs::of_keys(&self.pairs[..self.counts.pairs as usize])
    }

    /// The other id of each of the [`pairs`](Self::pairs) that has this one, by a scan of them all.
    pub fn pairs_of(&self, id: u32) -> impl Iterator<Item = u32> {
        self.pairs().filter_map(move |(low, high)| if low == id { Some(high) } else { (high == id).then_some(low) })
    }

    /// A body's box.
    pub fn get(&self, id: u32) -> Option<Aabb<D>> {
        Some(self.span(self.rank(id).ok()?).aabb())
    }

    /// A body's kind and layers.
    pub fn body(&self, id: u32) -> Option<Body> {
        Some(self.span(self.rank(id).ok()?).body(&self.records))
    }

    /// Whether a body has this id.
    pub fn contains(&self, id: u32) -> bool {
        self.rank(id).is_ok()
    }

    /// The id and box of each body, in no useful order.
    pub fn iter(&self) -> ScanIter<'_, D> {
        ScanIter { spans: self.spans().iter(), records: self.records() }
    }

    /// The number of bodies.
    #[inline]
    pub fn len(&self) -> usize {
        self.counts.bodies as usize
    }

    /// Whether there is no body.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of bodies that fit: `N`.
    pub const fn capacity(&self) -> usize {
        N
    }

    /// The number of pairs that a step may have: `PAIRS`.
    pub const fn pair_capacity(&self) -> usize {
        PAIRS
    }

    /// All the memory that it uses, which is its own size.
    pub const fn memory_bytes(&self) -> usize {
        size_of::<Self>()
    }

    /// Checks every internal invariant. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        ensure(self.records().is_sorted_by(|a, b| a.id < b.id), "the ids ascend")?;
        ensure(self.records().iter().all(|record| record.first_pair == 0), "no pair waits to be sorted")?;
        for (place, span) in self.spans().iter().enumerate() {
            let leads_here = |&stored: &u16| usize::from(stored) == place;
            ensure(
                self.places[..self.len()].get(usize::from(span.rank)).is_some_and(leads_here),
                "an id leads to its box",
            )?;
            ensure(span.aabb().is_valid() && span.aabb().is_finite(), "every box is valid and finite")?;
        }
        let pairs = &self.pairs[..self.counts.pairs as usize];
        let stands = |key: &u64| pairs.binary_search(key).is_ok();
        let lists = [pairs, self.began().0.as_slice(), self.ended().0.as_slice()];
        ensure(lists.iter().all(|keys| keys.is_sorted_by(|a, b| a < b)), "pairs and events are sorted")?;
        ensure(self.pairs().all(|(low, high)| low < high), "a pair's lower id is first")?;
        ensure(self.began().0.all(stands) && !self.ended().0.any(stands), "what began stands, and what ended does not")
    }

    #[inline(always)]
    fn records(&self) -> &[Record] {
        &self.records[..self.len()]
    }

    #[inline(always)]
    fn spans(&self) -> &[Span<D>] {
        &self.spans[..self.len()]
    }

    fn rank(&self, id: u32) -> Result<usize, usize> {
        rank_of(self.records(), id)
    }

    #[inline(always)]
    fn span(&self, rank: usize) -> &Span<D> {
        &self.spans[usize::from(self.places[rank])]
    }

    #[inline(always)]
    fn bodies(&mut self) -> Bodies<'_, D> {
        let len = self.len();
        Bodies { records: &mut self.records[..len], spans: &mut self.spans[..len], places: &mut self.places[..len] }
    }
}

impl<const D: usize, const N: usize, const PAIRS: usize> UpdateEach<D> for SweepAndPrune<D, N, PAIRS> {
    fn update_each(&mut self, bodies: impl Iterator<Item = (u32, Aabb<D>)>, mut on_skip: impl OnSkip<D>) {
        bodies.for_each(|(id, aabb)| self.update(id, aabb).unwrap_or_else(|error| on_skip(id, aabb, error)));
    }
}

impl<const D: usize, const N: usize, const PAIRS: usize> Default for SweepAndPrune<D, N, PAIRS> {
    fn default() -> Self {
        Self::new()
    }
}

/// `clone_from` copies in place, for rollback.
impl<const D: usize, const N: usize, const PAIRS: usize> Clone for SweepAndPrune<D, N, PAIRS> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        fn copy<T: Copy>(to: &mut [T], from: &[T], len: u32) {
            to[..len as usize].copy_from_slice(&from[..len as usize]);
        }
        let counts = source.counts;
        self.counts = counts;
        copy(&mut self.records, &source.records, counts.bodies);
        copy(&mut self.spans, &source.spans, counts.bodies);
        copy(&mut self.places, &source.places, counts.bodies);
        copy(&mut self.pairs, &source.pairs, counts.pairs);
        copy(&mut self.began, &source.began, counts.began);
        copy(&mut self.ended, &source.ended, counts.ended);
    }
}

impl<'a, const D: usize, const N: usize, const PAIRS: usize> IntoIterator for &'a SweepAndPrune<D, N, PAIRS> {
    type Item = (u32, Aabb<D>);
    type IntoIter = ScanIter<'a, D>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Shows the id and box of each body.
impl<const D: usize, const N: usize, const PAIRS: usize> fmt::Debug for SweepAndPrune<D, N, PAIRS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}
