//! `==` for the trees. As with the standard maps, it compares the items, and not the storage or the settings.

use crate::{Bvh, DynamicAabbTree, LooseTree, OwnedStorage, Storage};

macro_rules! equal_by_id {
    ($tree:ident) => {
        /// Trees are equal when they have the same ids, with the same boxes and layers.
        impl<const D: usize, S: Storage, Other: Storage> PartialEq<$tree<D, Other>> for $tree<D, S> {
            fn eq(&self, other: &$tree<D, Other>) -> bool {
                self.len() == other.len()
                    && self.iter().all(|(id, aabb)| (other.get(id), other.layers(id)) == (Some(aabb), self.layers(id)))
            }
        }

        impl<const D: usize, S: Storage> Eq for $tree<D, S> {}
    };
}

equal_by_id!(Bvh);
equal_by_id!(LooseTree);

/// Trees are equal when they have the same proxies, with the same fat boxes, layers and payloads.
impl<const D: usize, T: PartialEq, S: OwnedStorage, Other: OwnedStorage> PartialEq<DynamicAabbTree<D, T, Other>>
    for DynamicAabbTree<D, T, S>
{
    fn eq(&self, other: &DynamicAabbTree<D, T, Other>) -> bool {
        self.len() == other.len()
            && self.iter().all(|(proxy, fat)| {
                (other.fat_aabb(proxy), other.layers(proxy), other.payload(proxy))
                    == (Some(fat), self.layers(proxy), self.payload(proxy))
            })
    }
}

impl<const D: usize, T: Eq, S: OwnedStorage> Eq for DynamicAabbTree<D, T, S> {}
