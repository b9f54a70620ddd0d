//! A world's step on rayon's threads, which also test the shapes.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::CollisionWorld;
use super::bodies::prefetch_body;
use super::contacts::{IdPair, NarrowPhase, in_batches};
use super::events::test_pair;
use super::shape::WorldShape;
use crate::Heap;
use crate::broad_phase::graph::Graph;
use crate::broad_phase::{PairObserver, Rayon};
use crate::space::{Dim, PoseOf, Space};

/// The changed bodies whose pairs make a job. Testing shapes takes far longer than testing boxes.
const JOB_BODIES: usize = 128;

impl<const D: usize, S: WorldShape<D> + Sync> CollisionWorld<D, S, Heap, Heap>
where
    Dim<D>: Space<D>,
{
    /// `step_or_count` on rayon's threads.
    #[doc(hidden)]
    pub fn par_step_or_count(&mut self) -> Result<(), usize>
    where
        PoseOf<D>: Sync,
    {
        self.contacts.begin_step();
        let (ids, slots) = (&*self.bodies.index.ids, self.bodies.slots.as_ref());
        let test = |first, second| test_pair(ids, slots, [first, second]);
        let fetch = |slot| prefetch_body(ids, slots, slot);
        self.phase
            .try_step(crate::MAX_CAPACITY, &mut OnThreads(NarrowPhase { contacts: &mut self.contacts, test, fetch }))?;
        self.contacts.finish_step();
        Ok(())
    }
}

struct OnThreads<'a, F, G>(NarrowPhase<'a, Heap, F, G>);

impl<F: Fn(u32, u32) -> IdPair + Sync, G: Fn(u32) + Sync> PairObserver for OnThreads<'_, F, G> {
    type Workers = Rayon;

    fn removed(&mut self, pair: usize) {
        self.0.removed(pair);
    }

    fn added(&mut self, pair: usize) {
        self.0.added(pair);
    }

    /// The threads list the pairs whose contact has changed, which are few.
    fn review<const D: usize>(&mut self, graph: &Graph<'_, D>, changed: &[u32]) {
        let NarrowPhase { contacts, test, fetch } = &self.0;
        let changes_of = |bodies| {
            let mut changes = Vec::new();
            in_batches(graph.pairs_of_changed(bodies), contacts.pairs.as_ptr(), fetch, |pair, first, second| {
                let now = test(first, second);
                changes.extend((now != contacts.pairs[pair]).then_some((pair, now)));
            });
            changes
        };
        let changes: Vec<_> = changed.par_chunks(JOB_BODIES).map(changes_of).collect();
        changes.into_iter().flatten().for_each(|(pair, now)| self.0.contacts.set(pair, now));
    }

    fn renumbered(&mut self, from: usize, to: usize) {
        self.0.renumbered(from, to);
    }
}
