//! Boxwood's side of each job, through the public API of the growing trees.

mod broad_phase;
pub mod bvh;
mod dynamic;
pub mod loose;

use boxwood::prelude::*;
use boxwood::{Aabb, Neighbor, Ray, Region, Sweep};
use boxwood_peers::{Contender, NEIGHBORS, RAY_REACH, Round, Shot, Task, each, mark, or_miss, pair_mark};

/// Why the calls here cannot fail.
pub const VALID: &str = "the scenes hold only valid boxes and ids";

#[derive(Clone, Copy, Debug)]
pub enum Structure {
    Bvh,
    Loose,
    Dynamic,
    BroadPhase,
}

impl Structure {
    pub const fn named<const D: usize>(self, name: &'static str) -> Contender<D> {
        match self {
            Self::Bvh => Contender { name, enter: bvh::enter },
            Self::Loose => Contender { name, enter: loose::enter },
            Self::Dynamic => Contender { name, enter: dynamic::enter },
            Self::BroadPhase => Contender { name, enter: broad_phase::enter },
        }
    }
}

/// The checksum of the items in `region`.
pub fn select<const D: usize>(tree: &impl Queries<D, Id = u32>, region: impl Region<D>) -> u64 {
    tree.query(region).map(mark).sum()
}

fn pairs<const D: usize>(tree: &impl Queries<D, Id = u32>) -> u64 {
    let mut sum = 0;
    tree.for_each_pair(|a, b| sum += pair_mark(a, b));
    sum
}

fn ray<const D: usize>((origin, direction): Shot<D>) -> Ray<D> {
    Ray::new(origin, direction).with_max(RAY_REACH)
}

/// The round for a task of queries alone, which every structure answers in the same way.
fn queries<'a, const D: usize, T: Queries<D, Id = u32> + 'a>(
    task: &'a Task<D>,
    tree: impl FnOnce() -> T,
) -> Option<Round<'a>> {
    fn on<'a, T: 'a, Q: Copy>(tree: T, queries: &'a [Q], answer: impl Fn(&T, Q) -> f64 + 'a) -> Option<Round<'a>> {
        Some(each(queries, move |query| answer(&tree, query)))
    }
    match task {
        Task::Overlap(boxes) | Task::OverlapInserted(boxes) => {
            on(tree(), boxes, |tree, aabb| select(tree, aabb) as f64)
        }
        Task::Within(spheres) => on(tree(), spheres, |tree, sphere| select(tree, sphere) as f64),
        Task::Pierce(shots) => on(tree(), shots, |tree, shot| select(tree, ray(shot)) as f64),
        Task::Cast(shots) => on(tree(), shots, |tree, shot| or_miss(tree.cast(ray(shot)).map(|hit| hit.t))),
        Task::Sweep { shots, half_size } => on(tree(), shots, |tree, (origin, direction)| {
            let sweep = Sweep::new(Aabb::from_point(origin).expanded(*half_size), direction.map(|x| x * RAY_REACH));
            or_miss(tree.cast(sweep).map(|hit| hit.t * RAY_REACH))
        }),
        Task::Nearest(points) => {
            on(tree(), points, |tree, point| or_miss(tree.nearest(point).map(|found| found.distance_sq)))
        }
        Task::Neighbors(points) => on(tree(), points, |tree, point| {
            let mut buffer = [Neighbor::default(); NEIGHBORS];
            or_miss(tree.k_nearest(point, f32::INFINITY, &mut buffer).last().map(|found| found.distance_sq))
        }),
        _ => None,
    }
}
