//! obvhs's binary tree, and its compressed eight-wide one.

use std::time::Duration;

use boxwood_geom::Aabb3;
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, reinsertion::ReinsertionOptimizer};
use obvhs::cwbvh::builder::build_cwbvh;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};
use obvhs::ray::{Ray, RayHit};

use crate::slab::{distance_sq, max};
use crate::{Job, RAY_REACH, Round, Shot, Task, each, mark, pair_mark};

pub fn enter<'a>(job: &'a Job<3>) -> Option<Round<'a>> {
    let natives = || job.boxes.iter().copied().map(native).collect::<Vec<_>>();
    let inserted = || {
        let mut tree = Bvh2::default();
        tree.nodes.reserve(2 * job.boxes.len());
        for (id, aabb) in job.items() {
            tree.insert_primitive(native(aabb), id);
        }
        tree
    };
    let overlaps = |tree: Bvh2, queries| each(queries, move |aabb| overlap(&tree, aabb) as f64);
    Some(match &job.task {
        Task::Build => {
            let (boxes, mut builder) = (natives(), PlocBuilder::with_capacity(job.boxes.len()));
            let build = move |last: &mut Option<Bvh2>| {
                let mut tree = last.take().unwrap_or_default();
                rebuild(&mut tree, &mut builder, &boxes, PlocSearchDistance::Minimum);
                tree
            };
            job.builds(build, |tree, aabb| overlap(tree, aabb))
        }
        Task::Insert => job.builds(move |_| inserted(), |tree, aabb| overlap(tree, aabb)),
        Task::Overlap(queries) => overlaps(optimized(&natives()), queries),
        Task::OverlapInserted(queries) => overlaps(inserted(), queries),
        Task::Within(spheres) => {
            let tree = optimized(&natives());
            each(spheres, move |sphere| {
                let mut sum = 0;
                visit(&tree, sphere.aabb(), |id, aabb| {
                    if distance_sq(Aabb3::new(aabb.min, aabb.max), sphere.center()) <= sphere.radius().powi(2) {
                        sum += mark(id);
                    }
                });
                sum as f64
            })
        }
        Task::Cast(shots) => {
            let tree = optimized(&natives());
            let leaves = in_leaf_order(job, &tree.primitive_indices);
            each(shots, move |shot| {
                let mut hit = RayHit::none();
                tree.ray_traverse(ray(shot), &mut hit, |ray, leaf| max(leaves[leaf].intersect_ray(ray), 0.0));
                hit.t.into()
            })
        }
        Task::FrameAll(motion) => job.frames(
            motion,
            move || (Bvh2::default(), PlocBuilder::with_capacity(job.boxes.len()), natives()),
            |(tree, builder, boxes), moves| {
                moves.iter().for_each(|&(id, aabb)| boxes[id as usize] = native(aabb));
                rebuild(tree, builder, boxes, PlocSearchDistance::Minimum);
                let mut sum = 0;
                for &(a, aabb) in moves {
                    visit(tree, aabb, |b, _| sum += if a < b { pair_mark(a, b) } else { 0 });
                }
                sum
            },
        ),
        Task::FrameFew(motion) => {
            let mut start = optimized(&natives());
            start.init_parents_if_uninit();
            start.init_primitives_to_nodes_if_uninit();
            job.frames(
                motion,
                move || start.clone(),
                |tree, moves| {
                    for &(id, aabb) in moves {
                        tree.resize_node(tree.primitives_to_nodes[id as usize] as usize, native(aabb));
                    }
                    moves.iter().map(|&(_, aabb)| overlap(tree, aabb)).sum()
                },
            )
        }
        _ => return None,
    })
}

pub fn enter_wide<'a>(job: &'a Job<3>) -> Option<Round<'a>> {
    let (Task::Cast(shots) | Task::Pierce(shots)) = &job.task else { return None };
    let boxes: Vec<_> = job.boxes.iter().copied().map(native).collect();
    let tree = build_cwbvh(&boxes, BvhBuildParams::medium_build(), &mut Duration::default());
    let leaves = in_leaf_order(job, &tree.primitive_indices);
    Some(if let Task::Cast(_) = job.task {
        each(shots, move |shot| {
            let mut hit = RayHit::none();
            tree.ray_traverse(ray(shot), &mut hit, |ray, leaf| max(leaves[leaf].intersect_ray(ray), 0.0));
            hit.t.into()
        })
    } else {
        each(shots, move |shot| {
            let mut sum = 0;
            tree.ray_traverse_anyhit(ray(shot), |ray, leaf| {
                if leaves[leaf].intersect_ray(ray) <= RAY_REACH {
                    sum += mark(tree.primitive_indices[leaf]);
                }
            });
            sum as f64
        })
    })
}

fn native(aabb: Aabb3) -> Aabb {
    Aabb::new(aabb.min.into(), aabb.max.into())
}

fn ray((origin, direction): Shot<3>) -> Ray {
    Ray::new(origin.into(), direction.into(), 0.0, RAY_REACH)
}

fn in_leaf_order(job: &Job<3>, ids: &[u32]) -> Vec<Aabb> {
    ids.iter().map(|&id| native(job.boxes[id as usize])).collect()
}

fn rebuild(tree: &mut Bvh2, builder: &mut PlocBuilder, boxes: &[Aabb], search: PlocSearchDistance) {
    let mut ids = std::mem::take(&mut tree.primitive_indices);
    ids.clear();
    ids.extend(0..boxes.len() as u32);
    builder.build_with_bvh(tree, search, boxes, ids, SortPrecision::U64, 0);
}

fn optimized(boxes: &[Aabb]) -> Bvh2 {
    let mut tree = Bvh2::default();
    rebuild(&mut tree, &mut PlocBuilder::new(), boxes, PlocSearchDistance::Medium);
    ReinsertionOptimizer::default().run(&mut tree, BvhBuildParams::medium_build().reinsertion_batch_ratio, None);
    tree.reorder_in_stack_traversal_order();
    tree
}

/// Each leaf of these trees is one item, with its exact box.
fn visit(tree: &Bvh2, aabb: Aabb3, mut found: impl FnMut(u32, &Aabb)) {
    tree.aabb_traverse(native(aabb), |tree, node| {
        let leaf = &tree.nodes[node as usize];
        found(tree.primitive_indices[leaf.first_index as usize], leaf.aabb());
        true
    });
}

fn overlap(tree: &Bvh2, aabb: Aabb3) -> u64 {
    let mut sum = 0;
    visit(tree, aabb, |id, _| sum += mark(id));
    sum
}
