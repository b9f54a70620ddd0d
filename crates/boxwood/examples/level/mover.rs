//! The boxes that move.

use std::array;

use boxwood::{Aabb3, Hit, Ray3};
use fastrand::Rng;

/// A mover sees as far as it would fly in this many frames.
const SIGHT: f32 = 200.0;

pub struct Mover {
    pub aabb: Aabb3,
    /// What it saw ahead in the last frame.
    pub sees: Option<Hit<u32>>,
    velocity: [f32; 3],
    /// The level's bounds, which turn it back where no wall does.
    room: Aabb3,
}

impl Mover {
    pub fn advance(&mut self) {
        for (axis, position) in self.aabb.center().into_iter().enumerate() {
            if position < self.room.min[axis] || position > self.room.max[axis] {
                self.velocity[axis] = self.velocity[axis].copysign(self.room.min[axis] - position);
            }
        }
        self.aabb = self.aabb.translated(self.velocity);
    }

    /// Turns away from `wall` along the axis that leads out of it soonest.
    pub fn bounce_off(&mut self, wall: Aabb3) {
        let ways_out = (0..3).flat_map(|axis| {
            [(axis, wall.max[axis] - self.aabb.min[axis], 1.0), (axis, self.aabb.max[axis] - wall.min[axis], -1.0)]
        });
        if let Some((axis, _, sign)) = ways_out.min_by(|a, b| a.1.total_cmp(&b.1)) {
            self.velocity[axis] = self.velocity[axis].copysign(sign);
        }
    }

    pub fn line_of_sight(&self) -> Ray3 {
        Ray3::new(self.aabb.center(), self.velocity).with_max(SIGHT)
    }
}

/// Movers around the level's boxes, sized to the level. In a flat level they keep to its plane.
pub fn scatter(level: &[Aabb3], count: usize) -> Result<Vec<Mover>, String> {
    let room = level.iter().copied().fold(Aabb3::EMPTY, Aabb3::union);
    let span = longest_side(&room);
    if !span.is_normal() {
        return Err(format!("the level is {span:e} across, which nothing can move through"));
    }
    // Small beside the level's boxes, and the smaller the more there are, so that pairs stay few.
    let mut sides: Vec<f32> = level.iter().map(longest_side).filter(|&side| side > 0.0).collect();
    sides.sort_unstable_by(f32::total_cmp);
    let median = sides.get(sides.len() / 2).unwrap_or(&1.0);
    let size = (median / 4.0).min(span / (4.5 * (count as f32).sqrt()));
    let mut rng = Rng::with_seed(0);
    let mover = |_| {
        let around = level[rng.usize(..level.len())].expanded(25.0 * size).intersection(room).unwrap_or(room);
        let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
        let center: [f32; 3] = array::from_fn(|axis| between(around.min[axis], around.max[axis]));
        let half_size = [(); 3].map(|()| between(0.35, 0.65) * size);
        let is_flat = |axis: usize| room.min[axis] == room.max[axis];
        let velocity = array::from_fn(|axis| if is_flat(axis) { 0.0 } else { between(-0.1, 0.1) * size });
        Mover { aabb: Aabb3::from_center_half_size(center, half_size), sees: None, velocity, room }
    };
    Ok((0..count).map(mover).collect())
}

fn longest_side(aabb: &Aabb3) -> f32 {
    aabb.size().into_iter().fold(0.0, f32::max)
}
