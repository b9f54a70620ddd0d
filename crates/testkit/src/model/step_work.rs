//! Whether a step's work follows what changed, and the pairs that it can report.

use std::collections::BTreeSet;

use boxwood::fixed::Error;

use super::{Broad, boxes_looked_at};

/// What a step may do for each change, beside a query for the layers that the body meets.
const WORK_PER_CHANGE: usize = 24;
/// And for each pair of a changed body, before or after.
const WORK_PER_PAIR: usize = 6;

/// The bodies that have changed since the last step that fitted.
#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    ids: BTreeSet<u32>,
    calls: usize,
}

impl Changes {
    pub fn add(&mut self, id: u32) {
        self.ids.insert(id);
        self.calls += 1;
    }

    fn pairs<const D: usize>(&self, phase: &dyn Broad<D>) -> usize {
        self.ids.iter().map(|&id| phase.pairs_of(id).len()).sum()
    }

    /// Takes a step, and panics if it did more than the changes call for.
    pub fn step<const D: usize>(&mut self, phase: &mut dyn Broad<D>) -> Result<(), Error> {
        let before = self.pairs(phase);
        let outcome = phase.step();
        let after = if outcome.is_ok() { self.pairs(phase) } else { phase.pair_limit().unwrap_or(0) + 1 };
        let Some((work, trees)) = phase.step_work() else { return outcome };
        let bodies = self.ids.iter().filter_map(|&id| phase.body(id));
        let queries: f64 = bodies.map(|(aabb, body)| boxes_looked_at(trees.only(body.met_layers()), &[aabb])).sum();
        // A step may have to note what is met under each node, once for all later steps.
        let nodes = if self.calls > 0 { phase.len() / 3 + WORK_PER_CHANGE } else { 0 };
        let allowed = WORK_PER_CHANGE * self.calls + WORK_PER_PAIR * (before + after) + queries as usize + nodes;
        assert!(work <= allowed, "a step did {work}, and needed at most {allowed}");
        if outcome.is_ok() {
            *self = Self::default();
        }
        outcome
    }
}
