//! parry's `Bvh`.

use std::cell::Cell;

use boxwood_geom::Aabb;

use super::D;
use super::parry::bounding_volume::Aabb as ParryAabb;
use super::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace, TraversalAction};
use super::parry::query::Ray;
use crate::slab::{Slab, distance_sq};
use crate::{Job, NEIGHBORS, RAY_REACH, Round, Task, each, mark, or_miss, pair_mark};

pub fn enter<'a>(job: &'a Job<D>) -> Option<Round<'a>> {
    let binned = || Bvh::from_iter(BvhBuildStrategy::Binned, job.boxes.iter().copied().map(native).enumerate());
    let inserted = || {
        let mut tree = Bvh::new();
        job.items().for_each(|(id, aabb)| tree.insert(native(aabb), id));
        tree
    };
    let overlaps = |tree: Bvh, queries| each(queries, move |aabb| overlap(&tree, aabb) as f64);
    Some(match &job.task {
        Task::Build | Task::BuildBest => job.builds(move |_| binned(), |tree, aabb| overlap(tree, aabb)),
        Task::Insert => job.builds(move |_| inserted(), |tree, aabb| overlap(tree, aabb)),
        Task::Overlap(queries) => overlaps(binned(), queries),
        Task::OverlapInserted(queries) => overlaps(inserted(), queries),
        Task::Within(spheres) => {
            let tree = binned();
            each(spheres, move |sphere| {
                select(&tree, |aabb| distance_sq(aabb, sphere.center()) <= sphere.radius() * sphere.radius())
            })
        }
        Task::Cull(frusta) => {
            let tree = binned();
            each(frusta, move |frustum| {
                select(&tree, |aabb| {
                    frustum.planes().iter().all(|plane| {
                        let normal = plane.normal();
                        let reach = |i: usize| normal[i] * if normal[i] < 0.0 { aabb.min[i] } else { aabb.max[i] };
                        (0..D).map(reach).sum::<f32>() + plane.offset() >= 0.0
                    })
                })
            })
        }
        Task::Cast(shots) => {
            let tree = binned();
            each(shots, move |shot| {
                let slab = Slab::ray(shot);
                // `cast_ray` has a SIMD test in 3D. In 2D it divides at every node.
                if D == 2 {
                    return least(&tree, job.boxes, |aabb| slab.entry(aabb));
                }
                let ray = Ray::new(shot.0.into(), shot.1.into());
                or_miss(tree.cast_ray(&ray, RAY_REACH, |id, _| slab.entry(job.boxes[id as usize])).map(|(_, t)| t))
            })
        }
        Task::Pierce(shots) => {
            let tree = binned();
            each(shots, move |shot| {
                let slab = Slab::ray(shot);
                select(&tree, |aabb| slab.entry(aabb).is_some())
            })
        }
        Task::Sweep { shots, half_size } => {
            let tree = binned();
            each(shots, move |shot| {
                let slab = Slab::sweep(shot, *half_size);
                least(&tree, job.boxes, |aabb| slab.entry(aabb))
            })
        }
        Task::Nearest(points) => {
            let tree = binned();
            each(points, move |point| least(&tree, job.boxes, |aabb| Some(distance_sq(aabb, point))))
        }
        Task::Neighbors(points) => {
            let tree = binned();
            each(points, move |point| last_neighbor(&tree, job.boxes, point))
        }
        Task::FrameAll(motion) => job.frames(
            motion,
            move || (binned(), BvhWorkspace::default()),
            |(tree, workspace), moves| {
                for &(id, aabb) in moves {
                    tree.insert_or_update_partially(native(aabb), id, 0.0);
                }
                tree.optimize_incremental(workspace);
                tree.refit(workspace);
                let mut sum = 0;
                tree.traverse_bvtt_single_tree::<false>(workspace, &mut |a, b| sum += pair_mark(a, b));
                sum
            },
        ),
        Task::FrameFew(motion) => job.frames(motion, binned, |tree, moves| {
            moves.iter().for_each(|&(id, aabb)| tree.insert(native(aabb), id));
            moves.iter().map(|&(_, aabb)| overlap(tree, aabb)).sum()
        }),
        _ => return None,
    })
}

/// The other builder is slower, but on some scenes its tree is the better one for box queries.
pub fn enter_ploc<'a>(job: &'a Job<D>) -> Option<Round<'a>> {
    let Task::Overlap(queries) = &job.task else { return None };
    let tree = Bvh::from_iter(BvhBuildStrategy::Ploc, job.boxes.iter().copied().map(native).enumerate());
    Some(each(queries, move |aabb| overlap(&tree, aabb) as f64))
}

fn native(aabb: Aabb<D>) -> ParryAabb {
    ParryAabb::new(aabb.min.into(), aabb.max.into())
}

fn bounds(node: &BvhNode) -> Aabb<D> {
    Aabb::new(node.mins(), node.maxs())
}

/// `traverse` is faster than the iterator of `intersect_aabb`.
fn overlap(tree: &Bvh, aabb: Aabb<D>) -> u64 {
    let (query, mut sum) = (BvhNode::leaf(native(aabb), 0), 0);
    tree.traverse(|node| {
        if !node.intersects(&query) {
            return TraversalAction::Prune;
        }
        sum += node.leaf_data().map_or(0, mark);
        TraversalAction::Continue
    });
    sum
}

fn select(tree: &Bvh, test: impl Fn(Aabb<D>) -> bool) -> f64 {
    tree.leaves(|node| test(bounds(node))).map(mark).sum::<u64>() as f64
}

fn least(tree: &Bvh, boxes: &[Aabb<D>], cost: impl Fn(Aabb<D>) -> Option<f32>) -> f64 {
    let node_cost = |node: &BvhNode, _| cost(bounds(node)).unwrap_or(f32::MAX);
    or_miss(tree.find_best(f32::MAX, node_cost, |id, _| cost(boxes[id as usize])).map(|(_, cost)| cost))
}

/// `find_best` prunes by the cost of a leaf, so each leaf reports the last of the nearest so far.
fn last_neighbor(tree: &Bvh, boxes: &[Aabb<D>], point: [f32; D]) -> f64 {
    let nearest = [const { Cell::new(f32::MAX) }; NEIGHBORS];
    let leaf_cost = |id: u32, _| {
        let distance = distance_sq(boxes[id as usize], point);
        let mut place = NEIGHBORS - 1;
        while place > 0 && nearest[place - 1].get() > distance {
            nearest[place].set(nearest[place - 1].get());
            place -= 1;
        }
        nearest[place].set(distance);
        Some(nearest[NEIGHBORS - 1].get())
    };
    or_miss(tree.find_best(f32::MAX, |node, _| distance_sq(bounds(node), point), leaf_cost).map(|(_, cost)| cost))
}
