//! A crowd on every core: it optimises its tree, looks around, finds who bumps into whom, and steps a broad phase.
//!
//! The `par_` calls need the `rayon` feature. The rest needs none: a `View` is a `Copy` borrow with no lock and no shared
//! scratch memory, and a `JobShare` divides a search for pairs among jobs of your own.

use std::sync::atomic::{AtomicUsize, Ordering};

use boxwood::prelude::*;
use boxwood::{Aabb2, Body, BroadPhase2, Bvh2, JobShare, Layers, Ray2, View2};
use rayon::prelude::*;

const WALLS: Layers = Layers::bit(1);
const AGENTS: Layers = Layers::bit(2);
const SIGHT: f32 = 12.0;
const REACH: f32 = 3.0;

/// The nearest other agent that no wall hides. Queries may nest.
fn nearest_visible(level: View2<'_>, agents: &[[f32; 2]], me: usize) -> Option<u32> {
    let eye = agents[me];
    let nearest = level.only(AGENTS).nearest_with(eye, SIGHT, |id| {
        let other = agents[id as usize];
        let is_visible = id as usize != me && level.only(WALLS).cast(Ray2::between(eye, other)).is_none();
        is_visible.then(|| Aabb2::from_point(other).distance_sq_to_point(eye))
    });
    nearest.map(|neighbor| neighbor.id)
}

/// Points that cover a square evenly, in no pattern that a grid has.
fn scattered(i: u32) -> [f32; 2] {
    [0.754_877_666, 0.569_840_291].map(|step: f64| (f64::from(i) * step).fract() as f32 * 1000.0)
}

/// What an engine with its own job system does: each job fills a list of its own.
fn pairs_by_shares(view: View2<'_>, jobs: usize) -> Vec<(u32, u32)> {
    let mut lists = vec![Vec::new(); jobs];
    std::thread::scope(|scope| {
        for (index, list) in lists.iter_mut().enumerate() {
            scope.spawn(move || view.for_each_pair_in(JobShare::new(index, jobs), |a, b| list.push((a, b))));
        }
    });
    lists.concat()
}

fn main() -> Result<(), boxwood::Error> {
    let agents: Vec<[f32; 2]> = (0..20_000).map(scattered).collect();
    let bodies = (0..).zip(&agents).map(|(id, &at)| (id, Aabb2::from_point(at), AGENTS));
    let walls = (100_000..110_000).map(|id| (id, Aabb2::from_center_half_size(scattered(id), [0.2, 4.0]), WALLS));
    let mut level = Bvh2::new();
    level.rebuild(bodies.chain(walls))?;
    level.par_optimize();

    let view = level.view();
    let look = |me| nearest_visible(view, &agents, me);
    let seen: Vec<Option<u32>> = (0..agents.len()).into_par_iter().map(look).collect();

    let found = seen.iter().flatten().count();
    println!("{found} of {} agents see another, on {} threads", agents.len(), rayon::current_num_threads());
    assert!(found > 0 && (0..agents.len()).map(look).eq(seen), "one thread gives the same answers");

    let reaches = || (0..).zip(agents.iter().map(|&at| Aabb2::from_point(at).expanded(REACH)));
    let mut crowd = Bvh2::new();
    crowd.rebuild(reaches())?;
    let bumps = AtomicUsize::new(0);
    crowd.par_for_each_pair(|_, _| _ = bumps.fetch_add(1, Ordering::Relaxed));
    let mut pairs = pairs_by_shares(crowd.view(), 4);
    println!("{} pairs of agents are within reach", pairs.len());
    assert!(!pairs.is_empty() && pairs.len() == bumps.into_inner(), "both ways find every pair once");

    // Events come sorted, as from `step`.
    let mut phase = BroadPhase2::new();
    phase.insert_many(reaches().map(|(id, aabb)| (id, aabb, Body::moving())))?;
    phase.par_step()?;
    pairs.sort_unstable();
    assert!(phase.began().eq(pairs), "the first step begins them all");
    Ok(())
}
