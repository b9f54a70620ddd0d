//! Bulk calls, in the form that the fixed and the growing structures both build on.

use boxwood_geom::Aabb;
use boxwood_geom::internal::SimdAabb;

use super::{Item, ItemMove};
use crate::tree::{Entry, storable};
use crate::{Error, Layers, Skipped};

/// Hears of each item that a bulk call leaves out: its id, its box and the reason.
pub trait OnSkip<const D: usize>: FnMut(u32, Aabb<D>, Error) {}

impl<const D: usize, F: FnMut(u32, Aabb<D>, Error)> OnSkip<D> for F {}

/// The form of `insert_many` that lets a caller grow the tree and name every item left out.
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
    mut add: impl FnMut(u32, SimdAabb, Layers) -> Result<(), Error>,
) -> Option<Entry<D>> {
    for Entry { aabb, link, layers } in items {
        match try_with_box(aabb, |aabb| add(link, storable(aabb)?, layers)) {
            Ok(()) => {}
            Err((Error::Full, aabb)) => return Some(Entry { aabb, link, layers }),
            Err((error, aabb)) => on_skip(link, aabb, error),
        }
    }
    None
}

/// Calls `call` with a box, and hands the box back with an error.
///
/// Kept as it is for the error's sake, the box would stay in memory, where loading a corner waits for its stores.
/// Repacked, it stays in registers.
#[inline(always)]
pub fn try_with_box<const D: usize>(
    aabb: Aabb<D>,
    call: impl FnOnce(Aabb<D>) -> Result<(), Error>,
) -> Result<(), (Error, Aabb<D>)> {
    let bounds = SimdAabb::from(aabb);
    call(bounds.unpack()).map_err(|error| (error, bounds.unpack()))
}

/// Loads all the items. When the tree is full, `grow` is told about how many more to expect, and says if it made room.
pub fn load_all<const D: usize, T: Load<D>>(
    tree: &mut T,
    items: impl IntoIterator<Item = impl Item<D>>,
    mut on_skip: impl OnSkip<D>,
    mut grow: impl FnMut(&mut T, usize) -> bool,
) {
    let mut items = items.into_iter().map(|item| item.to_entry());
    let mut refused = tree.load(&mut items, &mut on_skip);
    while let Some(item) = refused {
        let retried = grow(tree, items.size_hint().0.saturating_add(1)).then_some(item);
        if retried.is_none() {
            on_skip(item.link, item.aabb, Error::Full);
        }
        refused = tree.load(retried.into_iter().chain(&mut items), &mut on_skip);
    }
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
