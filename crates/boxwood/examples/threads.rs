//! Queries from many threads at once: each of a crowd looks for the nearest other agent that no wall hides.
//!
//! A `View` is a `Copy` borrow with no lock and no shared scratch memory, and queries on it may nest.

use boxwood::prelude::*;
use boxwood::{Aabb2, Bvh2, Layers, Ray2, View2};
use rayon::prelude::*;

const WALLS: Layers = Layers::bit(1);
const AGENTS: Layers = Layers::bit(2);
const SIGHT: f32 = 12.0;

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

fn main() -> Result<(), boxwood::Error> {
    let agents: Vec<[f32; 2]> = (0..20_000).map(scattered).collect();
    let bodies = (0..).zip(&agents).map(|(id, &at)| (id, Aabb2::from_point(at), AGENTS));
    let walls = (100_000..110_000).map(|id| (id, Aabb2::from_center_half_size(scattered(id), [0.2, 4.0]), WALLS));
    let mut level = Bvh2::new();
    level.rebuild(bodies.chain(walls))?;

    let view = level.view();
    let look = |me| nearest_visible(view, &agents, me);
    let seen: Vec<Option<u32>> = (0..agents.len()).into_par_iter().map(look).collect();

    let found = seen.iter().flatten().count();
    println!("{found} of {} agents see another, on {} threads", agents.len(), rayon::current_num_threads());
    assert!(found > 0 && (0..agents.len()).map(look).eq(seen), "one thread gives the same answers");
    Ok(())
}
