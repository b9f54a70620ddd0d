//! The BVH's calls on rayon's threads.
//!
//! `optimize` numbers its nodes depth first, so a subtree's place depends on the sizes of all before it. To give the same
//! tree, the threads first plan their subtrees, and then write each where it belongs.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::Bvh;
use super::engine::Engine;
use super::state::Audit;
use crate::build::MAX_HEIGHT;
use crate::build::binned::Binned;
use crate::build::builder::Builder;
use crate::build::layout::Layout;
use crate::build::plan::{Planned, record};
use crate::jobs::{JOB_ITEMS, job_count, parts};
use crate::memory::Storage;
use crate::tree::{Entry, Lane, LaneId, Node, NodeId, Pool};
use crate::{JobShare, Queries};

impl<const D: usize, S: Storage> Bvh<D, S> {
    #[doc(hidden)]
    pub fn par_for_each_pair(&self, visit: impl Fn(u32, u32) + Sync) {
        let (view, count) = (self.view(), job_count(self.len()));
        (0..count).into_par_iter().for_each(|index| view.for_each_pair_in(JobShare::new(index, count), &visit));
    }

    #[doc(hidden)]
    pub fn par_optimize(&mut self) {
        if self.len() <= JOB_ITEMS { self.optimize() } else { self.engine().par_optimize() }
    }
}

impl<const D: usize> Engine<'_, D> {
    fn par_optimize(&mut self) {
        self.par_stage();
        let len = self.tree.len();
        let (nodes, pool, items) = (&mut *self.tree.nodes, &mut self.tree.counts.nodes, &mut self.staged[..len]);
        self.tree.ids.clear_listed(len, items.iter().map(|item| item.link));
        self.tree.ids.lend(len, |words| {
            let subtree = Subtree::plan(items, words, MAX_HEIGHT);
            *pool = Pool::full(subtree.nodes);
            subtree.write(&mut nodes[..subtree.nodes], NodeId::ROOT, items, words);
        });
        self.finish_build();
        self.state.audit = Audit::NEW;
    }

    /// [`stage`](Self::stage), in the same order.
    fn par_stage(&mut self) {
        let runs = self.tree.nodes[..self.tree.counts.nodes.end()].par_chunks(JOB_ITEMS);
        let lens: Vec<usize> = runs.clone().map(|run| run.iter().map(|node| node.items.len()).sum()).collect();
        runs.zip(parts(self.staged, lens)).for_each(|(run, staged)| super::rebuild::stage(run, staged));
    }
}

/// A lane of the planned tree, with all that is under it.
struct Subtree {
    items: usize,
    nodes: usize,
    /// The lanes of its top node. It has none if it is one job's, and the [plan](crate::build::plan) has the rest.
    lanes: Vec<Subtree>,
}

impl Subtree {
    fn plan<const D: usize>(items: &mut [Entry<D>], words: &mut [u64], levels: u8) -> Self {
        let len = items.len();
        if len <= JOB_ITEMS {
            let nodes = record(&mut Binned(items), 0..len, levels, &mut words.iter_mut());
            return Self { items: len, nodes, lanes: Vec::new() };
        }
        let layout = Layout::new(&mut Binned(items), 0..len, levels);
        let lens = || layout.groups().map(|group| group.len());
        let groups = parts(items, lens()).into_par_iter().zip(parts(words, lens()));
        let lanes: Vec<_> = groups.map(|(items, words)| Self::plan(items, words, levels - 1)).collect();
        Self { items: len, nodes: 1 + lanes.iter().map(|lane| lane.nodes).sum::<usize>(), lanes }
    }

    /// Writes its nodes, of which the first has this id, and returns the lane that should lead to them.
    fn write<const D: usize>(&self, nodes: &mut [Node<D>], id: NodeId, items: &[Entry<D>], words: &[u64]) -> Lane<D> {
        if let [item] = items {
            return Lane::item(*item);
        }
        if self.lanes.is_empty() {
            let items = Planned { items, plan: words.iter() };
            Builder { nodes, pool: &mut { Pool::EMPTY }, items }.build(self.items);
            for node in &mut *nodes {
                node.parent = LaneId(node.parent.0 + id.lane(0).0);
                node.children.for_each(|lane| node.links[lane] += id.0);
            }
            let top = nodes[0].summary(id);
            return Lane { entry: Entry { aabb: nodes[0].loose_bounds.unpack(), ..top.entry }, ..top };
        }

        let (mut next, mut start) = (id.0 + 1, 0);
        let below = parts(&mut nodes[1..], self.lanes.iter().map(|lane| lane.nodes));
        let jobs = Vec::from_iter(self.lanes.iter().zip(below).map(|(lane, nodes)| {
            let (child, range) = (NodeId(next), start..start + lane.items);
            (next, start) = (next + lane.nodes as u32, range.end);
            (lane, nodes, child, range)
        }));
        let lanes = jobs.into_par_iter().enumerate().map(|(index, (lane, nodes, child, range))| {
            let written = lane.write(nodes, child, &items[range.clone()], &words[range]);
            if let Some(top) = nodes.first_mut() {
                top.parent = id.lane(index);
            }
            written
        });
        let lanes: Vec<_> = lanes.collect();
        nodes[0] = Node::EMPTY;
        nodes[0].population = self.items as u32;
        lanes.iter().enumerate().for_each(|(index, lane)| nodes[0].write(index, lane));
        nodes[0].tighten(id)
    }
}
