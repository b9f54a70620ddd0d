//! What a BVH remembers between calls, beside its nodes.

use crate::tree::NodeId;

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub margin: f32,
    /// Where the last insertion stopped. It may have been freed since.
    pub last_stop: NodeId,
    /// What batches of moves have cost queries since the last build.
    pub cost_growth: f32,
    pub rebuild: Rebuild,
    pub audit: Audit,
}

/// Batches that find the tree worn rebuild it in three stages, one each, so that no frame pays for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Rebuild {
    NotDue,
    /// The staging area holds the items' order.
    Sorted,
    /// It also holds their groups.
    Planned,
    /// An item has changed its place since. That may well happen again, so the next batch does all the work.
    Spoiled,
}

impl Rebuild {
    /// Whether the staging area holds the work so far.
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Sorted | Self::Planned)
    }
}

impl State {
    pub const fn with_margin(margin: f32) -> Self {
        Self { margin, last_stop: NodeId::ROOT, cost_growth: 0.0, rebuild: Rebuild::NotDue, audit: Audit::NEW }
    }

    /// Notes that an item comes or goes.
    #[inline(always)]
    pub fn places_change(&mut self) {
        if self.rebuild.is_under_way() {
            self.rebuild = Rebuild::Spoiled;
        }
    }
}

/// The state of a tree's audits. All zero is that of a tree that was just built.
#[derive(Clone, Copy, Debug)]
pub(super) struct Audit {
    /// The overhead of the tree when it was good, or 0 until the first change has it measured.
    pub baseline: u32,
    /// The single moves and removals until the next audit.
    pub countdown: u32,
    /// What the last batch to pass an audit left.
    pub spans: Spans,
    /// Picks the samples.
    pub seed: u32,
}

impl Audit {
    pub const NEW: Self = Self { baseline: 0, countdown: 0, spans: Spans::UNKNOWN, seed: 0 };
}

/// Sums of spans, which a refit takes on its way. A tree can hardly get much worse while they all stay as they are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spans {
    pub root: f32,
    pub branches: f32,
    pub leaves: f32,
    /// Of one item in each leaf.
    pub items: f32,
}

impl Spans {
    pub const UNKNOWN: Self = Self { root: 0.0, branches: 0.0, leaves: 0.0, items: 0.0 };
}
