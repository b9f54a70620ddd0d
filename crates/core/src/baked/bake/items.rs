//! Making a baked BVH's block.

use alloc::vec;
use alloc::vec::Vec;

use boxwood_geom::Aabb;
use boxwood_geom::internal::baked::{LeU32, Writer};
use boxwood_geom::internal::{LANES, Mask, SimdAabb};

use super::{BakedTree, Goal};
use crate::baked::bvh::bvh_kind;
use crate::baked::node::LaneLayers;
use crate::tree::{Entry, storable};
use crate::{Error, Item, Layers, MAX_CAPACITY};

/// The first item that cannot be baked: its id, its box and the reason.
pub type BadItem<const D: usize> = (u32, Aabb<D>, Error);

/// The block of a baked BVH, at no particular alignment.
pub fn bake_bvh<const D: usize>(items: impl IntoIterator<Item = impl Item<D>>) -> Result<Vec<u8>, BadItem<D>> {
    bake_entries(&items.into_iter().take(MAX_CAPACITY + 1).map(|item| item.to_entry()).collect::<Vec<_>>())
}

fn bake_entries<const D: usize>(entries: &[Entry<D>]) -> Result<Vec<u8>, BadItem<D>> {
    let refuse = |at: usize, error| (entries[at].link, entries[at].aabb, error);
    if entries.len() > MAX_CAPACITY {
        return Err(refuse(MAX_CAPACITY, Error::Full));
    }
    let repeated = first_repeated(entries);
    let check = |(at, entry): (usize, &Entry<D>)| {
        let unique = |bounds| if repeated == Some(at) { Err(Error::DuplicateId) } else { Ok(bounds) };
        storable(entry.aabb).and_then(unique).map_err(|error| refuse(at, error))
    };
    let boxes = entries.iter().enumerate().map(check).collect::<Result<Vec<SimdAabb>, _>>()?;

    let all_layers = entries.iter().fold(Layers::NONE, |all, entry| all | entry.layers);
    let has_layers = entries.iter().any(|entry| entry.layers != all_layers);
    let goal = Goal {
        packet: LANES,
        max_leaf: 1,
        bytes: if D == 2 { 32 } else { 44 } * entries.len() as u64,
        extra_node_bytes: if has_layers { size_of::<LaneLayers>() } else { 0 },
    };
    let mut item_layers = Vec::new();
    let tree = BakedTree::<D>::new(&boxes, goal, |leaf| {
        let entry = &entries[leaf[0] as usize];
        item_layers.extend(has_layers.then_some(entry.layers));
        entry.link
    });

    let mut writer = Writer::new(bvh_kind::<D>());
    writer.value([entries.len() as u32, tree.nodes.len() as u32, all_layers.bits(), has_layers.into()].map(LeU32::new));
    tree.write(&mut writer);
    if has_layers {
        writer.slice(&lane_layers(&tree, item_layers));
    }
    writer.finish().ok_or_else(|| refuse(entries.len() - 1, Error::Full))
}

/// The place of the first item whose id an earlier one has.
fn first_repeated<const D: usize>(entries: &[Entry<D>]) -> Option<usize> {
    let mut keys: Vec<u64> = entries.iter().zip(0..).map(|(entry, at)| u64::from(entry.link) << 32 | at).collect();
    keys.sort_unstable();
    keys.windows(2).filter(|two| two[0] >> 32 == two[1] >> 32).map(|two| two[1] as u32 as usize).min()
}

/// The layers of every lane, from those of the items in the stored order. Backward, children come before parents.
fn lane_layers<const D: usize>(tree: &BakedTree<D>, mut item_layers: Vec<Layers>) -> Vec<LaneLayers> {
    let (mut layers, mut child) = (vec![[LeU32::new(0); LANES]; tree.kinds.len()], tree.kinds.len());
    for (node, &[items, children]) in tree.kinds.iter().enumerate().rev() {
        for lane in (0..LANES).rev() {
            if Mask(items).has(lane) {
                layers[node][lane] = LeU32::new(item_layers.pop().unwrap_or_default().bits());
            } else if Mask(children).has(lane) {
                child -= 1;
                layers[node][lane] = LeU32::new(layers[child].iter().fold(0, |all, lane| all | lane.get()));
            }
        }
    }
    layers
}
