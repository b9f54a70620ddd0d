//! rstar's R*-tree.

use std::ops::ControlFlow;

use boxwood_geom::Aabb;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::{Job, Move, NEIGHBORS, Round, Task, each, mark, or_miss};

type Item<const D: usize> = GeomWithData<Rectangle<[f32; D]>, u32>;

pub fn enter<'a, const D: usize>(job: &'a Job<D>) -> Option<Round<'a>> {
    let loaded = || RTree::bulk_load(job.items().map(item).collect());
    let inserted = || {
        let mut tree = RTree::new();
        job.items().map(item).for_each(|item| tree.insert(item));
        tree
    };
    let overlaps = |tree: RTree<_>, queries| each(queries, move |aabb| overlap(&tree, aabb) as f64);
    Some(match &job.task {
        Task::Build => job.builds(move |_| loaded(), |tree, aabb| overlap(tree, aabb)),
        Task::Insert => job.builds(move |_| inserted(), |tree, aabb| overlap(tree, aabb)),
        Task::Overlap(queries) => overlaps(loaded(), queries),
        Task::OverlapInserted(queries) => overlaps(inserted(), queries),
        Task::Within(spheres) => {
            let tree = loaded();
            each(spheres, move |sphere| {
                let found = tree.locate_within_distance(sphere.center(), sphere.radius().powi(2));
                found.map(|item| mark(item.data)).sum::<u64>() as f64
            })
        }
        Task::Nearest(points) => {
            let tree = loaded();
            each(points, move |point| or_miss(tree.nearest_neighbor_with_distance_2(point).map(|found| found.1)))
        }
        Task::Neighbors(points) => {
            let tree = loaded();
            each(points, move |point| {
                or_miss(tree.nearest_neighbor_iter_with_distance_2(point).nth(NEIGHBORS - 1).map(|found| found.1))
            })
        }
        _ => return None,
    })
}

fn item<const D: usize>((id, aabb): Move<D>) -> Item<D> {
    GeomWithData::new(Rectangle::from_corners(aabb.min, aabb.max), id)
}

fn overlap<const D: usize>(tree: &RTree<Item<D>>, aabb: Aabb<D>) -> u64 {
    let mut sum = 0;
    let _ = tree.locate_in_envelope_intersecting_int(AABB::from_corners(aabb.min, aabb.max), |item| {
        sum += mark(item.data);
        ControlFlow::<()>::Continue(())
    });
    sum
}
