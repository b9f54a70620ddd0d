//! static_aabb2d_index, a port of Flatbush: a packed Hilbert R-tree that cannot change.

use boxwood_geom::Aabb2;
use static_aabb2d_index::{Control, NeighborPriorityQueue, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::slab::distance_sq;
use crate::{Job, Move, NEIGHBORS, Round, Task, each, mark, pair_mark};

pub fn enter<'a>(job: &'a Job<2>) -> Option<Round<'a>> {
    let neighbor = |points, rank: usize| {
        let (index, mut queue) = (Index::new(job.items()), NeighborPriorityQueue::new());
        each(points, move |[x, y]: [f32; 2]| {
            let (mut seen, mut last) = (0, f32::INFINITY);
            let mut visit = |_, distance_sq| {
                (seen, last) = (seen + 1, distance_sq);
                if seen == rank { Control::Break(()) } else { Control::Continue }
            };
            index.tree.visit_neighbors_with_queue(x, y, &mut visit, &mut queue);
            last.into()
        })
    };
    Some(match &job.task {
        Task::Build => job.builds(|_| Index::new(job.items()), |index, aabb| index.sum(aabb, mark)),
        Task::Overlap(queries) => {
            let mut index = Index::new(job.items());
            each(queries, move |aabb| index.sum(aabb, mark) as f64)
        }
        Task::Within(spheres) => {
            let mut index = Index::new(job.items());
            each(spheres, move |sphere| {
                let touches = |id| distance_sq(job.boxes[id as usize], sphere.center()) <= sphere.radius().powi(2);
                index.sum(sphere.aabb(), |id| if touches(id) { mark(id) } else { 0 }) as f64
            })
        }
        Task::Nearest(points) => neighbor(points, 1),
        Task::Neighbors(points) => neighbor(points, NEIGHBORS),
        Task::FrameAll(motion) => job.frames(
            motion,
            || (),
            |(), moves| {
                let mut index = Index::new(moves.iter().copied());
                moves.iter().map(|&(a, aabb)| index.sum(aabb, |b| if a < b { pair_mark(a, b) } else { 0 })).sum()
            },
        ),
        _ => return None,
    })
}

struct Index {
    tree: StaticAABB2DIndex<f32>,
    stack: Vec<usize>,
}

impl Index {
    /// `items` are in order of id, from 0.
    fn new(items: impl ExactSizeIterator<Item = Move<2>>) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new(items.len());
        for (_, Aabb2 { min, max }) in items {
            builder.add(min[0], min[1], max[0], max[1]);
        }
        Self { tree: builder.build().expect("the count is exact"), stack: Vec::new() }
    }

    fn sum(&mut self, Aabb2 { min, max }: Aabb2, value: impl Fn(u32) -> u64) -> u64 {
        let mut sum = 0;
        let mut visit = |id: usize| sum += value(id as u32);
        self.tree.visit_query_with_stack(min[0], min[1], max[0], max[1], &mut visit, &mut self.stack);
        sum
    }
}
