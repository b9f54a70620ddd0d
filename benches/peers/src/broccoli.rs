//! broccoli, a k-d tree with sweep and prune, which is made to be built anew each frame.

use boxwood_geom::Aabb2;
use broccoli::axgeom::Rect;
use broccoli::{Tree, rect};

use crate::{Job, Move, Round, Task, mark, pair_mark};

type Item = (Rect<f32>, u32);

pub fn enter<'a>(job: &'a Job<2>) -> Option<Round<'a>> {
    match &job.task {
        // The tree borrows its items, which `Job::builds` cannot keep for it.
        Task::Build => {
            let mut items = Vec::new();
            Some(Box::new(move |clock| {
                let items = &mut items;
                let tree = clock.lap(move |_| build(items, job.items()));
                clock.answers.extend(job.probes.iter().map(|&probe| overlap(&tree, job.boxes, probe) as f64));
            }))
        }
        Task::FrameAll(motion) => Some(job.frames(motion, Vec::new, |items, moves| {
            let mut sum = 0;
            build(items, moves.iter().copied()).find_colliding_pairs(|a, b| sum += pair_mark(a.1, b.1));
            sum
        })),
        _ => None,
    }
}

fn native(Aabb2 { min, max }: Aabb2) -> Rect<f32> {
    rect(min[0], max[0], min[1], max[1])
}

fn build(items: &mut Vec<Item>, boxes: impl Iterator<Item = Move<2>>) -> Tree<'_, Item> {
    items.clear();
    items.extend(boxes.map(|(id, aabb)| (native(aabb), id)));
    Tree::new(items)
}

/// Checks that a build holds every item. Its own query misses boxes that are flat or only touch, so this scans the
/// nodes; the pairs of a frame check their order.
fn overlap(tree: &Tree<'_, Item>, boxes: &[Aabb2], aabb: Aabb2) -> u64 {
    let ids = tree.get_nodes().iter().flat_map(|node| node.range.iter()).map(|item| item.1);
    ids.filter(|&id| boxes[id as usize].overlaps(aabb)).map(mark).sum()
}
