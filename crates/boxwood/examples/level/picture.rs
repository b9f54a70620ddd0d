//! The last frame from above: the level in grey, movers in teal, and some of their sight rays.
//! A mover is red if it touches another, and yellow if it touches the level.

use boxwood::{Aabb2, Aabb3, BroadPhase3, Projection};

use crate::mover::Mover;
use crate::support::picture::{Color, Picture};

const PIXELS: usize = 1600;
const SIGHT_RAYS: usize = 250;

const BACKGROUND: Color = [16, 20, 28];
const LOW: Color = [30, 37, 50];
const HIGH: Color = [196, 206, 224];
const FREE: Color = [52, 122, 134];
const SIGHT: Color = [140, 220, 210];
const ON_THE_LEVEL: Color = [250, 200, 90];
const ON_A_MOVER: Color = [255, 96, 96];

pub fn draw(world: &BroadPhase3, movers: &[Mover], level: &[Aabb3]) -> Picture {
    let bounds = level.iter().copied().fold(Aabb3::EMPTY, Aabb3::union);
    let [width, height, depth] = bounds.size();
    let mut picture = Picture::new(from_above(bounds).expanded(0.02 * width.max(depth)), PIXELS, BACKGROUND);

    // The higher a box reaches, the later and the lighter it is drawn.
    let mut level = level.to_vec();
    level.sort_by(|a, b| a.max[1].total_cmp(&b.max[1]));
    let shade = |aabb: Aabb3| if height > 0.0 { (aabb.max[1] - bounds.min[1]) / height } else { 1.0 };
    level.iter().for_each(|&aabb| picture.fill(from_above(aabb), blend(LOW, HIGH, 0.6 * shade(aabb))));
    level.iter().for_each(|&aabb| picture.outline(from_above(aabb), blend(LOW, HIGH, shade(aabb))));

    movers.iter().for_each(|mover| picture.fill(from_above(mover.aabb), FREE));
    for mover in movers.iter().take(SIGHT_RAYS) {
        if let Some(hit) = mover.sees {
            let ray = mover.line_of_sight().project(Projection::Xz);
            picture.line(ray.origin(), ray.at(hit.t), SIGHT);
            picture.fill(from_above(mover.aabb), SIGHT);
        }
    }
    for (low, high) in world.pairs() {
        let touched = movers.get(high as usize);
        let color = if touched.is_some() { ON_A_MOVER } else { ON_THE_LEVEL };
        for mover in touched.into_iter().chain([&movers[low as usize]]) {
            picture.fill(from_above(mover.aabb), color);
        }
    }
    picture
}

fn from_above(aabb: Aabb3) -> Aabb2 {
    aabb.project(Projection::Xz)
}

fn blend(from: Color, to: Color, share: f32) -> Color {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}
