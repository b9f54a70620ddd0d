//! Queries, each by a scan of all the bodies.

use core::fmt;
use core::iter::FusedIterator;
use core::slice;

use boxwood_geom::internal::{Metric, Probe, max};
use boxwood_geom::{Aabb, Cast, Region};

use super::SweepAndPrune;
use super::bodies::{Record, Span};
use crate::{Buffer, Error, Hit};

impl<const D: usize, const N: usize, const PAIRS: usize> SweepAndPrune<D, N, PAIRS> {
    /// The bodies that a region touches, as they are now. See [`Queries::query`](crate::Queries::query).
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, Sphere2, SweepAndPrune2};
    /// let mut world = SweepAndPrune2::<4, 4>::new();
    /// world.insert(7, Aabb2::new([2.0, 0.0], [3.0, 1.0]), Body::fixed())?;
    /// assert!(world.query(Sphere2::new([0.0, 0.0], 2.0)).eq([7]));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    pub fn query<R: Region<D>>(&self, region: R) -> ScanMatches<'_, D, R> {
        ScanMatches { probe: region.to_probe(), rest: self.spans(), records: self.records() }
    }

    /// The bodies that hold a point.
    #[inline]
    pub fn query_point(&self, point: impl Into<[f32; D]>) -> ScanMatches<'_, D, [f32; D]> {
        self.query(point.into())
    }

    /// The first body along a ray or a sweep. See [`Queries::cast`](crate::Queries::cast).
    #[inline]
    pub fn cast(&self, cast: impl Cast<D>) -> Option<Hit> {
        self.cast_filtered(cast, |_| true)
    }

    /// The first of the bodies that `keep` accepts. See [`Queries::cast_filtered`](crate::Queries::cast_filtered).
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, Ray2, SweepAndPrune2};
    /// let (player, wall) = (0, 1);
    /// let mut world = SweepAndPrune2::<4, 4>::new();
    /// world.insert(player, Aabb2::new([-1.0; 2], [1.0; 2]), Body::moving())?;
    /// world.insert(wall, Aabb2::new([4.0, -1.0], [5.0, 1.0]), Body::fixed())?;
    /// let hit = world.cast_filtered(Ray2::new([0.0, 0.0], [1.0, 0.0]), |id| id != player);
    /// assert_eq!(hit.map(|hit| (hit.id, hit.t)), Some((wall, 4.0)));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    pub fn cast_filtered(&self, cast: impl Cast<D>, mut keep: impl FnMut(u32) -> bool) -> Option<Hit> {
        let slabs = cast.to_probe()?;
        least(self.spans(), self.records(), slabs, slabs.t_max(), |id, entry, _| keep(id).then_some(entry))
    }

    /// The first hit by your own exact test. See [`Queries::cast_with`](crate::Queries::cast_with).
    #[inline]
    pub fn cast_with(&self, cast: impl Cast<D>, mut exact: impl FnMut(u32, f32) -> Option<f32>) -> Option<Hit> {
        let slabs = cast.to_probe()?;
        least(self.spans(), self.records(), slabs, slabs.t_max(), |id, entry, best| {
            exact(id, best).filter(|&t| t >= slabs.t_min()).map(|t| max(t, entry))
        })
    }
}

/// The body of least value up to `limit`, and among equals of lowest id. `value_of` gets a body, its box's distance and
/// the best value so far.
fn least<const D: usize>(
    spans: &[Span<D>],
    records: &[Record],
    metric: impl Metric<D>,
    mut limit: f32,
    mut value_of: impl FnMut(u32, f32, f32) -> Option<f32>,
) -> Option<Hit> {
    let mut winner = None;
    for span in spans {
        let Some(distance) = metric.measure(&span.aabb(), limit) else { continue };
        let id = span.record(records).id;
        if let Some(value) = value_of(id, distance, limit)
            && (value < limit || (value == limit && winner.is_none_or(|winner| id < winner)))
        {
            (winner, limit) = (Some(id), value);
        }
    }
    Some(Hit { id: winner?, t: limit })
}

/// The ids of the bodies of a [`SweepAndPrune`] that a region `R` touches. It acts as [`Matches`](crate::Matches) does.
#[must_use = "a query does nothing until it is iterated"]
pub struct ScanMatches<'a, const D: usize, R: Region<D>> {
    /// `None` for an invalid region.
    probe: Option<R::Probe>,
    rest: &'a [Span<D>],
    records: &'a [Record],
}

impl<const D: usize, R: Region<D>> ScanMatches<'_, D, R> {
    /// See [`Matches::fill`](crate::Matches::fill).
    pub fn fill<'b>(&mut self, buffer: &'b mut [u32]) -> &'b [u32] {
        let written = buffer.iter_mut().zip(self).map(|(slot, id)| *slot = id).count();
        &buffer[..written]
    }

    /// See [`Matches::append_to`](crate::Matches::append_to).
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if a match does not fit. It is not lost.
    pub fn append_to(&mut self, buffer: &mut (impl Buffer<u32> + ?Sized)) -> Result<(), Error> {
        let mut ahead = self.clone();
        while let Some(id) = ahead.next() {
            buffer.push_match(id)?;
            self.rest = ahead.rest;
        }
        Ok(())
    }
}

impl<const D: usize, R: Region<D>> Iterator for ScanMatches<'_, D, R> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let (probe, mut rest) = (self.probe.as_ref()?, self.rest.iter());
        let found = rest.find(|span| probe.test(&span.aabb()));
        self.rest = rest.as_slice();
        Some(found?.record(self.records).id)
    }
}

impl<const D: usize, R: Region<D>> FusedIterator for ScanMatches<'_, D, R> {}

impl<const D: usize, R: Region<D>> Clone for ScanMatches<'_, D, R> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<const D: usize, R: Region<D>> fmt::Debug for ScanMatches<'_, D, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScanMatches").finish_non_exhaustive()
    }
}

/// The id and box of each body of a [`SweepAndPrune`], in no useful order.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct ScanIter<'a, const D: usize> {
    pub(super) spans: slice::Iter<'a, Span<D>>,
    pub(super) records: &'a [Record],
}

impl<const D: usize> Iterator for ScanIter<'_, D> {
    type Item = (u32, Aabb<D>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.spans.next().map(|span| (span.record(self.records).id, span.aabb()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.spans.size_hint()
    }
}

impl<const D: usize> ExactSizeIterator for ScanIter<'_, D> {}

impl<const D: usize> FusedIterator for ScanIter<'_, D> {}

impl<const D: usize> fmt::Debug for ScanIter<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.clone()).finish()
    }
}
