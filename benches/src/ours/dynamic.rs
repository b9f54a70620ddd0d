//! `DynamicAabbTree`, with each item's id as its payload.

use boxwood::prelude::*;
use boxwood::{Aabb, DynamicAabbTree, Proxy};
use boxwood_peers::{Job, Move, Round, Task, each, mark, or_miss};

use super::{VALID, ray};

pub fn enter<'a, const D: usize>(job: &'a Job<D>) -> Option<Round<'a>> {
    Some(match &job.task {
        Task::Insert => job.builds(|_| Tree::inserted(job, 0.0), Tree::overlap),
        Task::FatMove(motion, margin) => {
            job.moves(motion, || Tree::inserted(job, *margin), Tree::update, Tree::overlap)
        }
        Task::FatOverlap(motion, margin, queries) => {
            let mut tree = job.after(motion, Tree::inserted(job, *margin), Tree::update);
            each(queries, move |aabb| tree.overlap(aabb) as f64)
        }
        Task::OverlapInserted(queries) => {
            let mut tree = Tree::inserted(job, 0.0);
            each(queries, move |aabb| tree.overlap(aabb) as f64)
        }
        Task::Cast(shots) => {
            let Tree { tree, .. } = Tree::inserted(job, 0.0);
            each(shots, move |shot| or_miss(tree.cast(ray(shot)).map(|hit| hit.t)))
        }
        _ => return None,
    })
}

struct Tree<const D: usize> {
    tree: DynamicAabbTree<D, u32>,
    proxies: Vec<Proxy>,
}

impl<const D: usize> Tree<D> {
    fn inserted(job: &Job<D>, margin: f32) -> Self {
        let mut tree = DynamicAabbTree::with_capacity(margin, job.boxes.len()).expect(VALID);
        let proxies = job.items().map(|(id, aabb)| tree.insert(aabb, id).expect(VALID)).collect();
        Self { tree, proxies }
    }

    fn update(&mut self, moves: &[Move<D>]) {
        for &(id, aabb) in moves {
            self.tree.update(self.proxies[id as usize], aabb).expect(VALID);
        }
    }

    fn overlap(&mut self, aabb: Aabb<D>) -> u64 {
        self.tree.query(aabb).filter_map(|proxy| self.tree.payload(proxy)).map(|&id| mark(id)).sum()
    }
}
