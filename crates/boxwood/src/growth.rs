//! How the structures grow.

use std::cell::OnceCell;

use boxwood_core::internal::{Load, Resize, ResizePairs, load_all};

use crate::error::{Detail, Subject};
use crate::{Aabb, Error, Item, MAX_CAPACITY, fixed};

/// Less than this would save little memory and take several reallocations.
const FIRST_CAPACITY: usize = 16;

/// Moves from `capacity` to at least `wanted` with `resize`. It doubles, so that growth costs O(1) an item; and when
/// memory is short it asks for less and less, down to what is wanted.
pub(crate) fn grow(
    capacity: usize,
    wanted: usize,
    of: &'static str,
    mut resize: impl FnMut(usize) -> Result<(), fixed::Error>,
) -> Result<(), Error> {
    let mut spare = (2 * capacity).clamp(FIRST_CAPACITY, MAX_CAPACITY).saturating_sub(wanted);
    loop {
        match resize(wanted + spare) {
            Ok(()) => return Ok(()),
            Err(kind) if spare == 0 => return Err(Error::new(kind, Subject::Call, Detail::NoRoom { wanted, of })),
            Err(_) => spare /= 4,
        }
    }
}

/// Makes room for `wanted` items in a structure that has room for `capacity`.
pub(crate) fn reserve(structure: &mut impl Resize, capacity: usize, wanted: usize) -> Result<(), Error> {
    if wanted <= capacity { Ok(()) } else { grow(capacity, wanted, "items", |capacity| structure.resize(capacity)) }
}

/// Makes room for `wanted` pairs in a structure that has room for `capacity`.
pub(crate) fn reserve_pairs(structure: &mut impl ResizePairs, capacity: usize, wanted: usize) -> Result<(), Error> {
    if wanted <= capacity { Ok(()) } else { grow(capacity, wanted, "pairs", |pairs| structure.grow_pairs(pairs)) }
}

/// Gives a new structure room for just `capacity` items.
pub(crate) fn allocate(structure: &mut impl Resize, capacity: usize) -> Result<(), Error> {
    let no_room = Detail::NoRoom { wanted: capacity, of: "items" };
    structure.resize(capacity).map_err(|kind| Error::new(kind, Subject::Call, no_room))
}

/// Adds items to a tree whose items must be within `root`, and grows it each time that it is full.
pub(crate) fn insert_many<const D: usize, T: Load<D> + Resize>(
    tree: &mut T,
    capacity: fn(&T) -> usize,
    root: Aabb<D>,
    items: impl IntoIterator<Item = impl Item<D>>,
) -> Result<(), Error> {
    let (mut outcome, no_room) = (Ok(()), OnceCell::<Error>::new());
    let on_skip = |id, aabb, kind| {
        let error = no_room.get().filter(|_| kind == fixed::Error::Full).cloned();
        let error = error.unwrap_or_else(|| Error::for_box(kind, Subject::Call, aabb, root));
        error.about(Subject::Item(id)).record(id, &mut outcome);
    };
    load_all(tree, items, on_skip, |tree, expected| {
        let len = capacity(tree);
        let mut grow = |more: usize| reserve(tree, len, len.saturating_add(more));
        no_room.get().is_none() && grow(expected).or_else(|_| grow(1)).map_err(|error| no_room.set(error)).is_ok()
    });
    outcome
}
