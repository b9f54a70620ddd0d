//! The safety net under every heuristic: now and then, measure what queries cost, and rebuild if that has doubled.
//!
//! Rules that look at one node can each be defeated by some history, such as a crowd that gathers while its nodes
//! shrink. An audit samples the thing itself. It makes point queries at the centres of a few items, and compares the
//! nodes that they open with the fewest that could hold their results. That ratio, the *overhead*, does not depend on
//! the world's scale. Some scenes have a high one in any tree, so it is judged against the tree's own when it was new.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Probe, max};

use super::engine::Engine;
use crate::build::MIN_LANES;
use crate::tree::{Node, NodeId};

/// By how much the overhead may grow. With the noise of sampling, queries stay within three times a new tree's.
const MAX_GROWTH: f32 = 2.0;
/// A scan of so few items costs less than three queries of the best tree.
const MIN_ITEMS: usize = 40;
/// A routine audit takes one sample for so many items, which is under 1% of the cost of moving them.
const ITEMS_PER_SAMPLE: usize = 512;
/// The samples that set the baseline, or confirm a suspicion.
const MAX_SAMPLES: usize = 64;
/// The nodes that one sample may open, so that auditing a bad tree is quick too.
const MAX_OPENED: u32 = 128;

/// The state of a tree's audits. All zero is that of a tree that was just built.
#[derive(Clone, Copy, Debug)]
pub(super) struct Audit {
    /// The overhead of the tree when it was good: at least 1, or 0 until it is measured, before the first move.
    baseline: f32,
    /// The single moves and removals until the next audit.
    countdown: u32,
    /// Picks the samples.
    seed: u32,
}

impl Audit {
    pub const NEW: Self = Self { baseline: 0.0, countdown: 0, seed: 0 };
}

impl<const D: usize> Engine<'_, D> {
    /// Comes before each single move or removal, and audits once they number a quarter of the items. Returns whether
    /// it did, since items may then be in other lanes.
    #[inline(always)]
    pub fn count_change(&mut self) -> bool {
        let is_due = self.state.audit.countdown == 0;
        if is_due {
            self.audit();
        }
        self.state.audit.countdown -= 1;
        is_due
    }

    /// Comes before a batch, which may spoil the tree at once.
    pub fn prepare_audit(&mut self) {
        if self.state.audit.baseline == 0.0 {
            self.audit();
        }
    }

    #[cold]
    #[inline(never)]
    pub fn audit(&mut self) {
        let len = self.tree.len();
        self.state.audit.countdown = (len / 4).max(MIN_ITEMS) as u32;
        if len < MIN_ITEMS {
            return;
        }
        let (baseline, many) = (self.state.audit.baseline, (len / 8).min(MAX_SAMPLES));
        if baseline > 0.0 {
            let overhead = self.overhead((1 + len / ITEMS_PER_SAMPLE).min(many));
            // The baseline follows a scene that gets easier, slowly enough that a few lucky samples do not move it far.
            self.state.audit.baseline -= max(baseline - max(overhead, 1.0), 0.0) / 16.0;
            if overhead <= MAX_GROWTH * baseline || self.overhead(many) <= MAX_GROWTH * baseline {
                return;
            }
            self.rebuild();
        }
        self.state.audit.baseline = max(self.overhead(many), 1.0);
    }

    /// The mean overhead of some point queries, in a tree that has items.
    fn overhead(&mut self, samples: usize) -> f32 {
        /// 2^32 over the golden ratio: its multiples spread evenly, however many are taken.
        const STEP: u32 = 0x9E37_79B9;
        let nodes = &self.tree.nodes[..self.tree.counts.nodes.end()];
        let levels = self.tree.len().ilog2() as f32 / 3.0;
        let (mut sum, mut taken) = (0.0, 0);
        while taken < samples {
            let seed = self.state.audit.seed.wrapping_add(STEP);
            self.state.audit.seed = seed;
            let node = &nodes[((u64::from(seed) * nodes.len() as u64) >> 32) as usize];
            if let Some(lane) = { node.items }.nth(seed as usize % node.items.len().max(1)) {
                let mut work = Work { opened: 0, found: 0 };
                work.query(nodes, NodeId::ROOT, &Aabb::from_point(node.boxes.get(lane).center()));
                sum += work.opened as f32 / (levels + work.found as f32 / MIN_LANES as f32);
                taken += 1;
            }
        }
        sum / samples as f32
    }
}

/// What a query did.
struct Work {
    opened: u32,
    found: u32,
}

impl Work {
    /// It goes depth first, so that one which is cut short has still met a fair share of items.
    fn query<const D: usize>(&mut self, nodes: &[Node<D>], id: NodeId, point: &Aabb<D>) {
        let node = &nodes[id];
        let hits = point.select(&node.boxes, node.used());
        self.opened += 1;
        self.found += (hits & node.items).len() as u32;
        for lane in hits & node.children {
            if self.opened < MAX_OPENED {
                self.query(nodes, node.child(lane), point);
            }
        }
    }
}
