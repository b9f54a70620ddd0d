//! Moving many items: overwrite their boxes, refit the tree once, bottom up, and rebuild it when that has come to pay.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{SimdAabb, max, min};

use super::engine::Engine;
use super::state::{Rebuild, Spans};
use crate::Error;
use crate::build::cost::span;
use crate::tree::{LaneId, NodeId, storable};

/// Once a batch has moved one item in this many, refitting every node is cheaper than refitting above each item.
const REFIT_ONE_IN: usize = 8;
/// Once one item in this many has jumped, a rebuild is cheaper than inserting each anew.
const REBUILD_ONE_IN: usize = 12;
/// The cost growth at which a rebuild pays for itself: see [`Engine::finish_batch`].
const MAX_COST_GROWTH: f32 = 0.6;

/// A run of moves. The first few are single updates; the rest only overwrite their lanes, and dropping the batch refits
/// the tree. So the tree is whole even if the caller's iterator panics.
pub(crate) struct Batch<'a, const D: usize> {
    engine: Engine<'a, D>,
    singles_left: usize,
    needs_refit: bool,
}

impl<'a, const D: usize> Batch<'a, D> {
    #[inline]
    pub(super) fn new(mut engine: Engine<'a, D>, expected: usize) -> Self {
        engine.prepare_audit();
        let singles = engine.tree.len() / REFIT_ONE_IN;
        Self { engine, singles_left: if expected > singles { 0 } else { singles }, needs_refit: false }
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
        self.needs_refit = true;
        Ok(())
    }
}

impl<const D: usize> Drop for Batch<'_, D> {
    fn drop(&mut self) {
        if self.needs_refit {
            let spans = self.engine.finish_batch();
            self.engine.count_batch(spans);
        }
    }
}

/// What a refit found.
#[derive(Default)]
struct Refit {
    /// The sum over the nodes of the share by which each has outgrown its loose bounds. One that shrinks counts as
    /// unchanged, since it does not make up for one that grows.
    growth: f32,
    spans: Spans,
    /// How many items have jumped far from their nodes. They are listed from the back of the staging area, of which a
    /// spread rebuild takes no more than the first two thirds.
    jumped: usize,
}

impl<const D: usize> Engine<'_, D> {
    /// Refits the tree, finds new places for the items that jumped, and takes the next step of a rebuild if one is due.
    ///
    /// Each batch adds the mean growth of a node to the tree's cost growth, since that is about what the next frame's
    /// queries will lose. As with renting or buying, the time to rebuild is when the losses reach its price.
    fn finish_batch(&mut self) -> Spans {
        if self.state.rebuild == Rebuild::Planned {
            self.build_as_planned();
            return Spans::UNKNOWN;
        }
        let is_spoiled = self.state.rebuild == Rebuild::Spoiled;
        let mut refit = if is_spoiled { Refit::default() } else { self.refit_all() };
        if is_spoiled || refit.jumped > self.tree.len() / REBUILD_ONE_IN {
            self.rebuild();
            return Spans::UNKNOWN;
        } else if refit.jumped > 0 {
            self.reinsert_jumped(refit.jumped);
            refit = self.refit_all();
        }
        self.state.cost_growth += refit.growth / self.tree.counts.nodes.len() as f32;
        match self.state.rebuild {
            Rebuild::Sorted => self.plan_build(),
            Rebuild::NotDue if self.state.cost_growth > MAX_COST_GROWTH => self.sort_for_build(),
            _ => {}
        }
        refit.spans
    }

    fn refit_all(&mut self) -> Refit {
        let mut refit = Refit::default();
        refit.spans.root = span(self.refit_subtree(NodeId::ROOT, &mut refit));
        refit
    }

    fn refit_subtree(&mut self, id: NodeId, refit: &mut Refit) -> SimdAabb {
        // A node of points has no size to compare with, so each is given a little of its parent's.
        let own_span = span(self.node(id).loose_bounds);
        let floor = own_span / 16.0 + f32::MIN_POSITIVE;
        for lane in self.node(id).children {
            let child = self.node(id).child(lane);
            let node = self.node(child);
            let before = span(node.loose_bounds);
            let bounds = if node.children.is_empty() {
                refit.spans.items += span(node.bounds_of(node.items.first()));
                let bounds = node.boxes.union();
                refit.spans.leaves += span(bounds);
                bounds
            } else {
                self.refit_subtree(child, refit)
            };
            let ratio = min((span(bounds) + floor) / (before + floor), 1e6);
            refit.growth += max(ratio * ratio - 1.0, 0.0);
            // Only a jump stretches a node by its own span and its parent's.
            if span(bounds) - before > before + own_span {
                self.list_jumped(child, (before + own_span) / (2 * D) as f32, refit);
            }
            self.tree.nodes[id].boxes.set(lane, bounds.unpack());
        }
        let bounds = self.node(id).boxes.union();
        refit.spans.branches += span(bounds);
        bounds
    }

    /// Lists the items of a node that are more than `reach` outside its loose bounds.
    #[cold]
    fn list_jumped(&mut self, id: NodeId, reach: f32, refit: &mut Refit) {
        let (node, len) = (&self.tree.nodes[id], self.tree.len());
        for lane in node.items.retain(|lane| !node.loose_bounds.expanded(reach).contains(node.bounds_of(lane))) {
            refit.jumped += 1;
            if refit.jumped <= len / REBUILD_ONE_IN {
                self.staged[len - refit.jumped] = node.entry(lane);
            }
        }
    }

    /// All come out before any goes back, so that no search is misled by a stretched node.
    #[cold]
    fn reinsert_jumped(&mut self, count: usize) {
        let listed = self.tree.len() - count..self.tree.len();
        for index in listed.clone() {
            if let Some(place) = self.tree.ids.get(self.staged[index].link) {
                self.detach(LaneId(place));
            }
        }
        listed.for_each(|index| _ = self.reinsert(&{ self.staged[index] }));
    }
}
