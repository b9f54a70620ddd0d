//! Moving items: one at a time, in a batch, or all by one offset.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Packed, f32x4, max, min};

use super::engine::{Engine, Rebuild};
use crate::Error;
use crate::build::cost::span;
use crate::tree::{Entry, LaneId, NodeId, parent_of, storable};

/// How far an item may leave its node's home, as a share of its longest side.
const SLACK: f32 = 0.15;
/// The room that a home gains around an item that found no better node, as a share of its span. An item on its way into
/// empty space would otherwise search in vain every few moves.
const LEEWAY: f32 = 0.2;

/// Once a batch has moved one item in this many, refitting every node is cheaper than refitting above each item.
const SWEEP_ONE_IN: usize = 8;
/// The decay at which a build pays for itself: see [`Engine::sweep`].
const MAX_DECAY: f32 = 0.6;

impl<const D: usize> Engine<'_, D> {
    pub fn update(&mut self, id: u32, aabb: &Aabb<D>) -> Result<(), Error> {
        let bounds = storable(*aabb)?;
        let place = self.tree.find(id)?;
        let [x, y, z, _] = bounds.sides();
        let slack = f32x4::splat(SLACK * max(x, max(y, z)) + self.state.margin);
        let home = self.node(place.node()).loose_bounds;
        if (Packed { min: home.min - slack, max: home.max + slack }).contains(bounds) {
            self.refit(place, bounds);
        } else {
            self.relocate(place, aabb);
        }
        Ok(())
    }

    #[inline(never)]
    fn relocate(&mut self, place: LaneId, aabb: &Aabb<D>) {
        let item = Entry { aabb: *aabb, ..self.detach(place) };
        if self.reinsert(&item) == place.node() {
            let home = &mut self.tree.nodes[place.node()].loose_bounds;
            *home = home.union(aabb.expanded(LEEWAY * span(*home)).into());
        }
    }

    /// Overwrites a lane's box, and those above it until one stays as it was.
    #[inline(always)]
    fn refit(&mut self, mut place: LaneId, mut bounds: Packed) {
        loop {
            bounds = self.tree.nodes[place.node()].boxes.set_and_unite(place.lane(), bounds);
            match parent_of(self.tree.nodes, place.node()) {
                Some(above) if !self.node(above.node()).bounds_of(above.lane()).equals(bounds) => place = above,
                _ => return,
            }
        }
    }

    /// Refits every node, and builds the tree anew if that has become worth it.
    ///
    /// Each sweep adds to the decay the share by which the average node has outgrown its home, which is about what the
    /// next frame's queries will lose. As with renting or buying, the time to build is when the losses reach its price.
    /// A node that shrinks counts as unchanged, since it does not make up for one that grows.
    fn sweep(&mut self) {
        match self.state.rebuild {
            Rebuild::Planned => return self.build_as_planned(),
            Rebuild::Spoiled => return self.rebuild(),
            Rebuild::NotDue | Rebuild::Sorted => {}
        }
        let mut growth = 0.0;
        self.refit_subtree(NodeId::ROOT, &mut growth);
        self.state.decay += growth / self.tree.counts.nodes.len() as f32;
        if self.state.rebuild == Rebuild::Sorted {
            self.plan_build();
        } else if self.state.decay > MAX_DECAY {
            self.sort_for_build();
        }
    }

    fn refit_subtree(&mut self, id: NodeId, growth: &mut f32) -> Packed {
        // A node of points has no size to compare with, so each is given a little of its parent's.
        let floor = span(self.node(id).loose_bounds) / 16.0 + f32::MIN_POSITIVE;
        for lane in self.node(id).children {
            let child = self.node(id).child(lane);
            let node = self.node(child);
            let before = span(node.loose_bounds);
            let bounds = if node.children.is_empty() { node.boxes.union() } else { self.refit_subtree(child, growth) };
            let ratio = min((span(bounds) + floor) / (before + floor), 1e6);
            *growth += max(ratio * ratio - 1.0, 0.0);
            self.tree.nodes[id].boxes.set(lane, bounds.unpack());
        }
        self.node(id).boxes.union()
    }

    /// Rounding is monotone, so shifted unions are still the exact unions of the shifted boxes.
    pub fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error> {
        let offset = storable(Aabb::from_point(origin))?.min;
        let shifted = |bounds: Packed| Packed { min: bounds.min - offset, max: bounds.max - offset };
        if self.tree.len() > 0 && !shifted(self.node(NodeId::ROOT).boxes.union()).is_storable() {
            return Err(Error::InvalidBounds);
        }
        for node in &mut self.tree.nodes[..self.tree.counts.nodes.end()] {
            for lane in node.used() {
                node.boxes.set(lane, shifted(node.bounds_of(lane)).unpack());
            }
            node.loose_bounds = shifted(node.loose_bounds);
        }
        Ok(())
    }
}

/// A run of moves. The first few are single updates; the rest only overwrite their lanes, and dropping the batch refits
/// the tree. So the tree is whole even if the caller's iterator panics.
pub(crate) struct Batch<'a, const D: usize> {
    engine: Engine<'a, D>,
    singles_left: usize,
    needs_sweep: bool,
}

impl<'a, const D: usize> Batch<'a, D> {
    #[inline]
    pub(super) fn new(engine: Engine<'a, D>, expected: usize) -> Self {
        let singles = engine.tree.len() / SWEEP_ONE_IN;
        Self { engine, singles_left: if expected > singles { 0 } else { singles }, needs_sweep: false }
    }

    #[inline(always)]
    pub fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        if self.singles_left > 0 {
            self.singles_left -= 1;
            return self.engine.update(id, &{ aabb });
        }
        storable(aabb)?;
        let place = self.engine.tree.find(id)?;
        self.engine.tree.nodes[place.node()].boxes.set(place.lane(), aabb);
        self.needs_sweep = true;
        Ok(())
    }
}

impl<const D: usize> Drop for Batch<'_, D> {
    fn drop(&mut self) {
        if self.needs_sweep {
            self.engine.sweep();
        }
    }
}
