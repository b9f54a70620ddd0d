//! What makes a stored tree safe to query.

use boxwood_geom::Aabb;
use boxwood_geom::internal::baked::{BakedError, intact};
use boxwood_geom::internal::{LANES, all_axes};

use super::node::{MAX_HEIGHT, NodeRef, StoredTree};
use crate::Layers;
use crate::query::{NodeSource, WideNode};
use crate::tree::NodeId;

/// Whether two boxes are the same, and free of NaN.
#[inline]
pub(crate) fn same_box<const D: usize>(a: &Aabb<D>, b: &Aabb<D>) -> bool {
    all_axes::<D>(|i| (a.min[i] == b.min[i]) & (a.max[i] == b.max[i]))
}

impl<const D: usize> StoredTree<'_, D> {
    /// Checks the invariants in one pass, and gives `check_item` the link and box of each item in the stored order.
    ///
    /// In breadth-first order each child is the next node that has no parent yet. So one counter shows that every node
    /// is reached exactly once, and another where each level ends.
    pub(crate) fn check(
        self,
        mut check_item: impl FnMut(u32, &Aabb<D>) -> Result<(), BakedError>,
    ) -> Result<(), BakedError> {
        let (mut next_child, mut level_end, mut height) = (1, 1, 1);
        for index in 0..self.len() {
            if index == level_end {
                (level_end, height) = (next_child, height + 1);
            }
            intact(index < next_child && height <= MAX_HEIGHT, "its nodes are no tree")?;
            let node = self.node(NodeId(index as u32));
            let kinds_agree = !node.used().is_empty() && (node.items() & node.children()).is_empty();
            intact(kinds_agree, "a node's lanes are invalid")?;
            for lane in 0..LANES {
                let (aabb, link) = (node.aabb(lane), node.link(lane));
                if node.items().has(lane) {
                    intact(aabb.is_valid() && aabb.is_finite(), "a box is invalid")?;
                    check_item(link, &aabb)?;
                } else if node.children().has(lane) {
                    intact(link as usize == next_child && next_child < self.len(), "its nodes are no tree")?;
                    next_child += 1;
                    let child = self.node(NodeId(link));
                    let fits = same_box(&aabb, &child.bounds()) && node.layers(lane) == all_layers(child);
                    intact(fits, "a node does not fit its child")?;
                } else {
                    intact(same_box(&aabb, &Aabb::EMPTY), "a node's lanes are invalid")?;
                }
            }
        }
        Ok(())
    }
}

fn all_layers<const D: usize>(node: NodeRef<'_, D>) -> Option<Layers> {
    node.used().try_fold(Layers::NONE, |all, lane| Some(all | node.layers(lane)?))
}
