//! Moving the root and all items by one offset.
//!
//! The cells are cut anew from the shifted root, so rounding never adds up in them. It may leave an item just outside
//! its cell, and that is placed anew.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{SimdAabb, max};

use super::bucket::last_node;
use super::engine::Engine;
use super::{LooseConfig, config_fault};
use crate::Error;
use crate::tree::{NodeId, parent_of, storable};

impl<const D: usize> Engine<'_, D> {
    /// `items` is the box around all items, if there is any.
    pub fn shift_origin(&mut self, origin: [f32; D], items: Option<Aabb<D>>) -> Result<(), Error> {
        let offset = storable(Aabb::from_point(origin))?.min;
        let shifted = |bounds: SimdAabb| SimdAabb { min: bounds.min - offset, max: bounds.max - offset };
        if !self.state.config.is_set() {
            return Ok(());
        }
        let root = shifted(self.state.config.root.into()).unpack();
        let items = items.map_or(root, |items| shifted(items.into()).unpack());
        storable(items)?;
        self.state.configure(widened(LooseConfig { root, ..self.state.config }, items)?);
        self.for_each_cell(|engine, cell| engine.shift_cell(cell, shifted));
        // Placing one item moves others, perhaps to a node that the pass has been through.
        while self.reinsert_strays() {}
        self.rebalance_if_due();
        Ok(())
    }

    /// Shifts a cell whose parent has been shifted.
    fn shift_cell(&mut self, cell: NodeId, shifted: impl Fn(SimdAabb) -> SimdAabb) {
        let place = parent_of(self.tree.nodes, cell);
        let loose = place.map_or(self.state.loose_root.into(), |at| self.loosen(self.node(at.node()), at.lane()));
        if let Some(place) = place {
            self.tree.nodes[place.node()].boxes.set(place.lane(), loose.unpack());
        }
        if let Some(branch) = self.node(cell).branch() {
            self.tree.nodes[branch].loose_bounds = self.tight_bounds(cell).into();
        }
        self.tree.nodes[cell].loose_bounds = loose;
        self.tree.refresh_bucket(cell);
        for index in 0..=last_node(self.node(cell).part().bucket_len) {
            let id = self.tree.bucket_node(cell, index);
            let node = &mut self.tree.nodes[id];
            for lane in node.used() {
                let bounds = if node.items.has(lane) { shifted(node.bounds_of(lane)) } else { loose };
                node.boxes.set(lane, bounds.unpack());
            }
        }
    }

    /// Makes one pass over the nodes, and returns whether it found an item outside its cell.
    fn reinsert_strays(&mut self) -> bool {
        let mut has_found = false;
        for id in (0..self.tree.counts.nodes.end() as u32).map(NodeId) {
            while let Some(lane) = self.stray_in(id) {
                self.reinsert(id.lane(lane), self.node(id).bounds_of(lane));
                has_found = true;
            }
        }
        has_found
    }

    fn stray_in(&self, id: NodeId) -> Option<usize> {
        let node = self.node(id);
        { node.items }.find(|&lane| !self.node(node.part().cell).loose_bounds.contains(node.bounds_of(lane)))
    }
}

/// Widens a root, by about as much as rounding took from it, until it is valid and its loose bounds hold `items`.
fn widened<const D: usize>(config: LooseConfig<D>, items: Aabb<D>) -> Result<LooseConfig<D>, Error> {
    let mut wider = config;
    let mut margin = 0.0;
    while config_fault(&wider).is_some() || !wider.loose_root().contains(items) {
        storable(wider.root)?;
        margin = max(2.0 * margin, f32::MIN_POSITIVE);
        wider.root = config.root.expanded(margin);
    }
    Ok(wider)
}
