//! The first item along a ray or a sweep.

use boxwood_geom::Cast;
use boxwood_geom::internal::{Metric, max};

use super::source::{Forest, NodeSource};

/// The first item that a ray or a sweep meets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hit<Id = u32> {
    /// The item.
    pub id: Id,
    /// Where along the ray or the sweep.
    pub t: f32,
}

impl<const D: usize, S: NodeSource<D>> Forest<D, S> {
    /// See [`Queries::cast_filtered`](crate::Queries::cast_filtered).
    #[inline(always)]
    pub fn cast_filtered(self, cast: impl Cast<D>, mut keep: impl FnMut(u32) -> bool) -> Option<Hit> {
        let slabs = cast.to_probe()?;
        let (id, t, ()) = self.least(slabs, slabs.t_max(), |id, entry, _| keep(id).then_some((entry, ())))?;
        Some(Hit { id, t })
    }

    /// See [`Queries::cast_with`](crate::Queries::cast_with).
    #[inline(always)]
    pub fn cast_with(self, cast: impl Cast<D>, mut exact: impl FnMut(u32, f32) -> Option<f32>) -> Option<Hit> {
        Some(self.cast_map(cast, |id, best| Some((exact(id, best)?, ())))?.0)
    }

    /// See [`Queries::cast_map`](crate::Queries::cast_map).
    #[inline(always)]
    pub fn cast_map<T>(
        self,
        cast: impl Cast<D>,
        mut exact: impl FnMut(u32, f32) -> Option<(f32, T)>,
    ) -> Option<(Hit, T)> {
        let slabs = cast.to_probe()?;
        let (id, t, result) = self.least(slabs, slabs.t_max(), |id, entry, best| {
            exact(id, best).filter(|hit| hit.0 >= slabs.t_min()).map(|(t, result)| (max(t, entry), result))
        })?;
        Some((Hit { id, t }, result))
    }

    /// The item of least value up to `limit`, and among equals of lowest link, with what came with its value.
    ///
    /// `value_of` gets an item, its box's distance and the best value so far. It returns no less than that distance.
    #[inline(always)]
    pub fn least<T>(
        self,
        metric: impl Metric<D>,
        limit: f32,
        mut value_of: impl FnMut(u32, f32, f32) -> Option<(f32, T)>,
    ) -> Option<(u32, f32, T)> {
        // No item has a link as high as this.
        const NOBODY: u64 = u64::MAX;
        let (mut winner, mut best, mut kept) = (NOBODY, limit, None);
        self.closest(metric, limit, |link, distance| {
            if let Some((value, result)) = value_of(link, distance, best) {
                let wins = (value < best) | ((value == best) & (u64::from(link) < winner));
                (winner, best) = if wins { (link.into(), value) } else { (winner, best) };
                if wins {
                    kept = Some(result);
                }
            }
            best
        });
        Some((winner as u32, best, kept?))
    }
}
