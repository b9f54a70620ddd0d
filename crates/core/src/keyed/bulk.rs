//! Bulk calls, in the form that the fixed and the growing structures both build on.

use boxwood_geom::Aabb;
use boxwood_geom::internal::Packed;

use super::ItemMove;
use crate::tree::{Entry, storable};
use crate::{Error, Layers, Skipped};

/// Hears of each item that a bulk call leaves out: its id, its box and the reason.
pub trait OnSkip<const D: usize>: FnMut(u32, Aabb<D>, Error) {}

impl<const D: usize, F: FnMut(u32, Aabb<D>, Error)> OnSkip<D> for F {}

/// The form of `rebuild` that lets a caller grow the tree and name every item left out.
pub trait Load<const D: usize> {
    /// Adds items until one is refused for lack of room, and returns that one.
    fn load(&mut self, items: impl Iterator<Item = Entry<D>>, on_skip: impl OnSkip<D>) -> Option<Entry<D>>;
}

/// The form of `update_many` that names every item left out.
pub trait UpdateEach<const D: usize> {
    /// Moves each item.
    fn update_each(&mut self, items: impl Iterator<Item = (u32, Aabb<D>)>, on_skip: impl OnSkip<D>);
}

/// Feeds the items with storable boxes to `add`, as [`Load::load`] describes.
#[inline(always)]
pub(crate) fn add_until_full<const D: usize>(
    items: impl Iterator<Item = Entry<D>>,
    mut on_skip: impl OnSkip<D>,
    mut add: impl FnMut(u32, Packed, Layers) -> Result<(), Error>,
) -> Option<Entry<D>> {
    for Entry { aabb, link, layers } in items {
        // Handing on the item itself would keep each one in memory, where loading a corner waits for its stores.
        let bounds = Packed::from(aabb);
        match storable(aabb).and_then(|bounds| add(link, bounds, layers)) {
            Ok(()) => {}
            Err(Error::Full) => return Some(Entry { aabb: bounds.unpack(), link, layers }),
            Err(error) => on_skip(link, bounds.unpack(), error),
        }
    }
    None
}

/// Runs `update_each`, and sums up what it left out.
pub(crate) fn update_many<const D: usize>(
    structure: &mut impl UpdateEach<D>,
    items: impl IntoIterator<Item = impl ItemMove<D>>,
) -> Result<(), Skipped> {
    let mut outcome = Ok(());
    let items = items.into_iter().map(|item| item.to_entry()).map(|entry| (entry.link, entry.aabb));
    structure.update_each(items, |id, _, error| Skipped::record(&mut outcome, id, error));
    outcome
}
