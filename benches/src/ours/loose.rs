//! `LooseQuadtree` and `LooseOctree`, with their default settings.

use boxwood::{Aabb, LooseConfig, LooseTree};
use boxwood_peers::{Job, Move, Round, Task};
use boxwood_testkit::scenes;

use super::{VALID, pairs, queries, select};

pub fn enter<'a, const D: usize>(job: &'a Job<D>) -> Option<Round<'a>> {
    let root = scenes::bounds(job.boxes);
    let start = move || inserted(root, job.boxes);
    let overlap = |tree: &mut LooseTree<D>, aabb: Aabb<D>| select(tree, aabb);
    Some(match &job.task {
        Task::Insert => job.builds(move |_| start(), overlap),
        Task::Move(motion) => job.moves(motion, start, update, overlap),
        Task::FrameAll(motion) => job.frames(motion, start, |tree, moves| {
            tree.update_many(moves.iter().copied()).expect(VALID);
            pairs(tree)
        }),
        task => return queries(task, start),
    })
}

pub fn inserted<const D: usize>(root: Aabb<D>, boxes: &[Aabb<D>]) -> LooseTree<D> {
    let mut tree = LooseTree::<D>::with_capacity(LooseConfig::new(root), boxes.len()).expect(VALID);
    (0..).zip(boxes).for_each(|(id, &aabb)| tree.insert(id, aabb).expect(VALID));
    tree
}

pub fn update<const D: usize>(tree: &mut LooseTree<D>, moves: &[Move<D>]) {
    moves.iter().for_each(|&(id, aabb)| tree.update(id, aabb).expect("nothing drifts out of the loose root"));
}
