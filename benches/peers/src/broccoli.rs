//! broccoli, a k-d tree with sweep and prune, which is made to be built anew each frame.

use boxwood_geom::Aabb2;
use broccoli::{Tree, rect};

use crate::{Job, Round, Task, pair_mark};

pub fn enter<'a>(job: &'a Job<2>) -> Option<Round<'a>> {
    let Task::FrameAll(motion) = &job.task else { return None };
    Some(job.frames(motion, Vec::new, |items, moves| {
        items.clear();
        items.extend(moves.iter().map(|&(id, Aabb2 { min, max })| (rect(min[0], max[0], min[1], max[1]), id)));
        let mut sum = 0;
        Tree::new(items).find_colliding_pairs(|a, b| sum += pair_mark(a.1, b.1));
        sum
    }))
}
