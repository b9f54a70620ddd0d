//! The invariants that all trees share, which are all that queries rely on.

use boxwood_geom::Aabb;
use boxwood_geom::internal::LANES;

use super::{Node, NodeId, TreeRef, parent_of, storable};
use crate::error::ensure;
use crate::{Layers, ValidationError};

impl<const D: usize> TreeRef<'_, D> {
    /// Checks the tree, and calls `check` on each node of the tree.
    pub fn validate(
        &self,
        max_height: usize,
        mut check: impl FnMut(NodeId, &Node<D>) -> Result<(), ValidationError>,
    ) -> Result<(), ValidationError> {
        let nodes = self.nodes;
        let is_linked = |id: NodeId| {
            parent_of(nodes, id).is_none_or(|place| {
                let parent = nodes.get(place.node().index());
                let link =
                    parent.filter(|parent| parent.children.has(place.lane())).map(|parent| parent.child(place.lane()));
                link.is_some_and(|link| link == id || Some(link) == nodes[id].only_child())
            })
        };
        let (mut linked, mut items) = (0, 0);
        for (id, node) in (0..).map(NodeId).zip(nodes) {
            if !is_linked(id) {
                ensure(node.used().is_empty(), "a node outside the tree uses no lane")?;
                continue;
            }
            let mut path = core::iter::successors(Some(id), |&id| parent_of(nodes, id).map(|place| place.node()));
            ensure(path.nth(max_height).is_none(), "the height is within its bound")?;
            self.validate_lanes(id, node)?;
            check(id, node)?;
            linked += 1;
            items += node.items.len();
        }
        let link_in = |index: usize| (!is_linked(NodeId(index as u32))).then(|| nodes[index].parent.0);
        ensure(linked == self.counts.nodes.len(), "every node in use is in the tree")?;
        ensure(self.counts.nodes.is_consistent(link_in), "every other node is on the free list")?;
        ensure(items == self.len() && items == self.ids.count(), "the lanes and the id table hold `len` items")
    }

    fn validate_lanes(&self, id: NodeId, node: &Node<D>) -> Result<(), ValidationError> {
        ensure((node.items & node.children).is_empty(), "no lane is both an item and a child")?;
        for lane in 0..LANES {
            let entry = node.entry(lane);
            ensure((node.heights[lane] > 0) == node.children.has(lane), "children, and only they, have a height")?;
            if !node.used().has(lane) {
                ensure(entry.aabb == Aabb::EMPTY && entry.layers == Layers::NONE, "an unused lane is empty")?;
                continue;
            }
            ensure(storable(entry.aabb).is_ok(), "every box is valid and finite")?;
            if node.items.has(lane) {
                ensure(self.ids.get(entry.link) == Some(id.lane(lane).0), "an item's id leads to its lane")?;
            } else {
                let child = self.nodes.get(entry.link as usize).filter(|_| node.child(lane) != NodeId::ROOT);
                let skipped = child.and_then(|child| self.nodes.get(child.parent.node().index()));
                let skipped = skipped.filter(|skipped| skipped.only_child() == Some(node.child(lane)));
                let knows_parent = [child, skipped].into_iter().flatten().any(|child| child.parent == id.lane(lane));
                ensure(knows_parent, "a child knows its parent")?;
            }
            if let Some(place) = parent_of(self.nodes, id) {
                let above = self.nodes[place.node()].entry(place.lane());
                ensure(above.aabb.contains(entry.aabb), "a child's box holds all of its lanes")?;
                ensure(above.layers.contains(entry.layers), "a child's layers include those of its lanes")?;
            }
        }
        Ok(())
    }
}
