//! `Bvh`.

use std::any::Any;

use boxwood::{Aabb, Bvh, Bvh3};
use boxwood_peers::{Job, Move, Round, Task, each};

use super::{VALID, pairs, queries, select};

pub fn enter<'a, const D: usize>(job: &'a Job<D>) -> Option<Round<'a>> {
    let inserted = || {
        let mut tree = Bvh::<D>::with_capacity(job.boxes.len()).expect(VALID);
        job.items().for_each(|(id, aabb)| tree.insert(id, aabb).expect(VALID));
        tree
    };
    let best = || optimized(job.boxes);
    let overlap = |tree: &mut Bvh<D>, aabb: Aabb<D>| select(tree, aabb);
    Some(match &job.task {
        Task::Build | Task::BuildBest => {
            let build = |last: &mut Option<Bvh<D>>| {
                let mut tree = last.take().unwrap_or_default();
                tree.rebuild(job.items()).expect(VALID);
                if let Task::BuildBest = job.task {
                    tree.optimize();
                }
                tree
            };
            job.builds(build, overlap)
        }
        Task::Insert => job.builds(move |_| inserted(), overlap),
        Task::OverlapInserted(_) => return queries(&job.task, inserted),
        Task::Cull(frusta) => {
            // Only a 3D tree takes a frustum.
            let tree = (Box::new(best()) as Box<dyn Any>).downcast::<Bvh3>().ok()?;
            each(frusta, move |frustum| select(&*tree, frustum) as f64)
        }
        Task::Move(motion) => job.moves(motion, best, update, overlap),
        Task::FrameAll(motion) => job.frames(motion, best, |tree, moves| {
            tree.update_many(moves.iter().copied()).expect(VALID);
            pairs(tree)
        }),
        Task::FrameFew(motion) => job.frames(motion, best, |tree, moves| {
            update(tree, moves);
            moves.iter().map(|&(_, aabb)| select(tree, aabb)).sum()
        }),
        task => return queries(task, best),
    })
}

pub fn optimized<const D: usize>(boxes: &[Aabb<D>]) -> Bvh<D> {
    let mut tree = Bvh::<D>::with_capacity(boxes.len()).expect(VALID);
    tree.rebuild((0..).zip(boxes.iter().copied())).expect(VALID);
    tree.optimize();
    tree
}

fn update<const D: usize>(tree: &mut Bvh<D>, moves: &[Move<D>]) {
    moves.iter().for_each(|&(id, aabb)| tree.update(id, aabb).expect(VALID));
}
