//! The safety net under every heuristic: now and then, measure what queries cost, and rebuild if that has doubled.
//!
//! Rules that look at one node can each be defeated by some history, such as a crowd that gathers while its nodes
//! shrink. An audit samples the thing itself. It makes point queries at the centres of a few items, and compares the
//! nodes that they open with what a good tree needs for their results. That ratio, the *overhead*, does not depend on
//! the world's scale. Some scenes have a high one in any tree, so it is judged against the tree's own when it was new.

use boxwood_geom::Aabb;
use boxwood_geom::internal::Probe;

use super::engine::Engine;
use super::state::Spans;
use crate::tree::{Node, NodeId};

/// An overhead of one. Overheads are whole numbers, which spares a microcontroller the code for dividing floats.
const UNIT: u32 = 64;
/// By what factor the overhead may grow. With the noise of sampling, queries stay within three times a new tree's.
const MAX_GROWTH: u32 = 2;
/// A scan of so few items costs less than three queries of the best tree.
const MIN_ITEMS: usize = 40;
/// An audit starts with this many samples, and one more for every thousand items.
const MIN_SAMPLES: usize = 4;
/// The fewest single changes between two audits, which then take about 2% of their time.
const MIN_CHANGES: usize = 512;
/// The most batches between two audits.
const MAX_BATCHES: u32 = 8;
/// A batch is audited at once if the nodes or the items have grown or shrunk by this share since the last audit.
const SUSPECT_CHANGE: f32 = 0.12;
/// The samples that set the baseline, or confirm a suspicion.
const MAX_SAMPLES: usize = 64;
/// The nodes that one sample may open, so that auditing a bad tree is quick too.
const MAX_OPENED: u32 = 128;

impl Spans {
    fn is_near(self, old: Self) -> bool {
        let pairs =
            [(self.root, old.root), (self.branches, old.branches), (self.leaves, old.leaves), (self.items, old.items)];
        old.root > 0.0 && pairs.iter().all(|(new, old)| (new - old).abs() <= SUSPECT_CHANGE * old)
    }
}

impl<const D: usize> Engine<'_, D> {
    /// Follows each single move or removal. Its remedy is slower than a rebuild, but is rarely needed, and keeps the
    /// builder out of the flash of a program that makes no bulk call.
    #[inline(always)]
    pub fn count_change(&mut self) {
        match self.state.audit.countdown.checked_sub(1) {
            Some(left) => self.state.audit.countdown = left,
            None => self.audit(Self::reinsert_all),
        }
    }

    /// Comes before a batch, which may spoil the tree at once.
    pub fn prepare_audit(&mut self) {
        if self.state.audit.baseline == 0 {
            self.audit(Self::rebuild);
        }
    }

    /// Follows a batch.
    pub fn count_batch(&mut self, spans: Spans) {
        let (share, audit) = (self.changes_per_audit() / MAX_BATCHES, &mut self.state.audit);
        if audit.countdown > share && spans.is_near(audit.spans) {
            audit.countdown -= share;
        } else {
            audit.spans = spans;
            self.audit(Self::rebuild);
        }
    }

    fn changes_per_audit(&self) -> u32 {
        (self.tree.len() / 2).max(MIN_CHANGES) as u32
    }

    /// Takes a few samples, and many if those are poor. If the many are poor too, `remedy` makes the tree anew.
    #[cold]
    #[inline(never)]
    fn audit(&mut self, remedy: fn(&mut Self)) {
        let len = self.tree.len();
        self.state.audit.countdown = self.changes_per_audit();
        if len < MIN_ITEMS {
            return;
        }
        let (baseline, many) = (self.state.audit.baseline, (MIN_SAMPLES + len / 32).min(MAX_SAMPLES));
        if baseline > 0 {
            let overhead = self.overhead((MIN_SAMPLES + len / 1000).min(many));
            // The baseline follows a scene that gets easier, slowly enough that a few lucky samples do not move it far.
            self.state.audit.baseline -= baseline.saturating_sub(overhead) / 8;
            if overhead <= baseline + baseline / 2 || self.overhead(many) <= MAX_GROWTH * baseline {
                return;
            }
            remedy(self);
            self.state.audit.spans = Spans::UNKNOWN;
        }
        self.state.audit.baseline = self.overhead(many);
    }

    /// The mean overhead of some point queries, in a tree that has items, and no less than one.
    fn overhead(&mut self, samples: usize) -> u32 {
        /// 2^32 over the golden ratio: its multiples spread evenly, however many are taken.
        const STEP: u32 = 0x9E37_79B9;
        let nodes = &self.tree.nodes[..self.tree.counts.nodes.end()];
        // A good tree opens one path from the root, and half a node for each item that it finds. These are sixths.
        let path = 2 * self.tree.len().ilog2();
        let (mut sum, mut taken) = (0, 0);
        while taken < samples {
            let seed = self.state.audit.seed.wrapping_add(STEP);
            self.state.audit.seed = seed;
            let node = &nodes[((u64::from(seed) * nodes.len() as u64) >> 32) as usize];
            if let Some(lane) = { node.items }.nth(seed as usize % node.items.len().max(1)) {
                let mut work = Work { opened: 0, found: 0 };
                work.query(nodes, NodeId::ROOT, &Aabb::from_point(node.boxes.get(lane).center()));
                sum += 6 * UNIT * work.opened / (path + 3 * work.found);
                taken += 1;
            }
        }
        (sum / samples as u32).max(UNIT)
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
