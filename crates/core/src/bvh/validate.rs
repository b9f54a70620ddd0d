//! Checks the invariants that [`Engine`](super::engine::Engine) states.

use super::remove::SPARE_NODES;
use super::{Bvh, most_nodes};
use crate::ValidationError;
use crate::build::{MAX_HEIGHT, MIN_LANES};
use crate::error::ensure;
use crate::memory::Storage;
use crate::tree::{TreeRef, parent_of};

impl<const D: usize, S: Storage> Bvh<D, S> {
    /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
    ///
    /// # Errors
    ///
    /// The first invariant that does not hold.
    pub fn validate(&self) -> Result<(), ValidationError> {
        validate(self.tree.read())
    }
}

pub(super) fn validate<const D: usize>(tree: TreeRef<'_, D>) -> Result<(), ValidationError> {
    let nodes = tree.nodes;
    ensure(nodes.len() <= 2 * most_nodes(tree.len()) + SPARE_NODES, "a scan of the nodes costs by the items")?;
    tree.validate(MAX_HEIGHT.into(), |id, node| {
        let below: u64 = node.children.map(|lane| u64::from(nodes[node.child(lane)].population)).sum();
        ensure(u64::from(node.population) == below + node.items.len() as u64, "a node counts its items")?;
        let Some(place) = parent_of(nodes, id) else {
            return ensure(node.children.is_empty() || node.used().len() > 1, "the root is not a lone child");
        };
        let above = nodes[place.node()].lane(place.lane());
        ensure(node.used().len() >= MIN_LANES, "a node is at least half full")?;
        ensure(above.entry.bounds().equals(node.boxes.union()), "a child's box is the union of its lanes")?;
        ensure(above.entry.layers == node.all_layers(), "a child's layers are the union of its lanes'")?;
        ensure(above.height == node.height(), "a child's height is exact")
    })
}
