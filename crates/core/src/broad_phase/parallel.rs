//! A step on rayon's threads. They find what ended and what began, and one thread then changes the graph.
//!
//! Pairs get their numbers from the order in which the old ones end and the new ones begin. The first is that of the
//! changed bodies, which the jobs keep, and the second is sorted: so the graph is the one that a serial step leaves.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::BroadPhase;
use super::graph::Graph;
use super::search::{EventWriter, Method, Search, view};
use super::step::{OneThread, PairObserver, Review, Workers};
use crate::jobs::{job_count, parts, portion};
use crate::tree::Node;
use crate::{Heap, JobShare};

impl<const D: usize> BroadPhase<D, Heap, Heap> {
    /// [`step_or_count`](super::ResizePairs::step_or_count) on rayon's threads.
    #[doc(hidden)]
    pub fn par_step_or_count(&mut self) -> Result<(), usize> {
        self.try_step(crate::MAX_CAPACITY, &mut Rayon)
    }
}

pub(crate) struct Rayon;

impl PairObserver for Rayon {
    type Workers = Self;
}

impl Workers for Rayon {
    fn find_ended<const D: usize>(graph: &Graph<'_, D>, changed: &[u32], ended: &mut [u64]) -> Review {
        let count = job_count(changed.len());
        let (len, reviews) = fill(ended, count, |share, part| {
            let review = OneThread::find_ended(graph, portion(changed, share), part);
            (review.ended, review)
        });
        let changed = reviews.iter().map(|review| review.changed).sum();
        Review { changed, ended: len, may_return: reviews.iter().any(|review| review.may_return) }
    }

    fn find_began<const D: usize>(search: &mut Search<'_, D>, trees: [&mut [Node<D>]; 2], method: Method) {
        let count = job_count(search.changed.len());
        if count == 1 {
            return OneThread::find_began(search, trees, method);
        }
        let [fixed, moving] = trees;
        let is_cut_short = on_threads(search, count, |job, share| {
            // Useless overlaps are not spread evenly, so a job may have twice its part of them.
            let budget = &mut (2 * method.allowance / count + 1);
            let (moving, fixed) = (view(moving), view(fixed));
            if !method.is_all_at_once {
                return job.in_packets(moving, fixed, budget).is_break();
            }
            let mut offer = |a: u32, b: u32| job.offer_ids(a, b, budget);
            moving.try_for_each_pair_in(share, &mut offer).is_break()
                || moving.try_for_each_pair_with_in(fixed, share, &mut offer).is_break()
        });
        if is_cut_short && search.new_pairs() <= search.limit {
            search.note_layers_met([fixed, moving]);
            on_threads(search, count, |job, _| job.filtered(moving, fixed).is_break());
        }
    }

    fn sort(keys: &mut [u64]) {
        keys.par_sort_unstable();
    }
}

/// Runs a search as jobs, each with its portion of the changed bodies. Returns whether any was cut short.
fn on_threads<const D: usize>(
    search: &mut Search<'_, D>,
    count: usize,
    run: impl Fn(&mut Search<'_, D>, JobShare) -> bool + Sync,
) -> bool {
    let Search { records, slots, changed, limit, .. } = *search;
    let (len, outcomes) = fill(search.began.buffer, count, |share, part| {
        let (changed, began) = (portion(changed, share), EventWriter::new(part));
        let mut job = Search { records, slots, changed, began, unowned: 0, limit, work: 0 };
        let is_cut_short = run(&mut job, share);
        (job.began.len, (job.unowned, is_cut_short))
    });
    (search.began.len, search.unowned) = (len, outcomes.iter().map(|outcome| outcome.0).sum());
    outcomes.iter().any(|outcome| outcome.1)
}

/// Runs jobs that each write some events to a part of `buffer`, and count those that do not fit. Returns the number of
/// all, which then lie at its front in the jobs' order if it can hold them.
///
/// The parts start equal, which is ample for most steps. If one overflows, the jobs run again with what each needs.
fn fill<R: Send>(
    buffer: &mut [u64],
    count: usize,
    job: impl Fn(JobShare, &mut [u64]) -> (usize, R) + Sync,
) -> (usize, Vec<R>) {
    let run = |parts: Vec<&mut [u64]>| -> (Vec<usize>, Vec<R>) {
        parts.into_par_iter().enumerate().map(|(index, part)| job(JobShare::new(index, count), part)).unzip()
    };
    let room = buffer.len() / count;
    let (lens, results) = run(parts(buffer, core::iter::repeat_n(room, count)));
    let total = lens.iter().sum();
    if lens.iter().all(|&len| len <= room) {
        let mut end = 0;
        for (index, len) in lens.into_iter().enumerate() {
            buffer.copy_within(index * room..index * room + len, end);
            end += len;
        }
    } else if total <= buffer.len() {
        run(parts(buffer, lens));
    }
    (total, results)
}
