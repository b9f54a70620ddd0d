//! The items of the trees that are keyed by `u32` ids.

use core::cell::Cell;

use boxwood_geom::Aabb;
use serde::{Deserialize, Deserializer, Serialize};

use super::list::with_elements;
use super::{List, Loader, Problem};
use crate::keyed::Load;
use crate::query::LiveForest;
use crate::tree::Entry;
use crate::{Error, Layers};

#[derive(Serialize, Deserialize)]
struct Item<const D: usize> {
    id: u32,
    aabb: Aabb<D>,
    layers: Layers,
}

/// The `len` items of a tree, to write.
pub(crate) fn saved_items<const D: usize>(forest: LiveForest<'_, D>, len: usize) -> impl Serialize {
    List(len, forest.entries().map(|entry| Item { id: entry.link, aabb: entry.aabb, layers: entry.layers }))
}

/// Reads items into a tree as `rebuild` would, but stops at the first that is refused. They must be within `root`.
pub(crate) fn read_items<'de, const D: usize, De: Deserializer<'de>>(
    loader: &mut Loader<'_, impl Load<D>>,
    root: Aabb<D>,
    deserializer: De,
) -> Result<(), De::Error> {
    let Loader { target, grow, problem } = loader;
    with_elements(deserializer, problem, |items: &mut dyn Iterator<Item = Item<D>>| {
        let refused = Cell::new(None);
        let refuse = |id, aabb, error| refused.set(Some(Problem::for_box(id, error, aabb, root)));
        let mut entries = core::iter::from_fn(|| if refused.get().is_none() { items.next() } else { None })
            .map(|item| Entry { aabb: item.aabb, link: item.id, layers: item.layers });
        let mut waiting = None;
        while let Some(entry) = target.load(waiting.take().into_iter().chain(&mut entries), refuse) {
            if !grow(target, Error::Full) {
                return Err(Problem::for_box(entry.link, Error::Full, entry.aabb, root));
            }
            waiting = Some(entry);
        }
        refused.get().map_or(Ok(()), Err)
    })
}
