//! The boxes that move.

use std::array;

use boxwood::{Aabb3, Hit, Ray3};
use boxwood_testkit::{Rng, scenes};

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
    let room = scenes::bounds(level);
    let span = room.size().into_iter().fold(0.0, f32::max);
    if !span.is_normal() {
        return Err(format!("the level is {span:e} across, which nothing can move through"));
    }
    // Small beside the level's boxes, and the smaller the more there are, so that pairs stay few.
    let size = (scenes::median_size(level) / 4.0).min(span / (4.5 * (count as f32).sqrt()));
    let mut rng = Rng::new(0);
    let mover = |_| {
        let around = rng.pick(level).expanded(25.0 * size);
        let center = rng.point_in(around.intersection(room).unwrap_or(room));
        let is_flat = |axis: usize| room.min[axis] == room.max[axis];
        let velocity = array::from_fn(|axis| if is_flat(axis) { 0.0 } else { rng.range(-0.1, 0.1) * size });
        Mover {
            aabb: Aabb3::from_center_half_size(center, rng.point(0.35 * size, 0.65 * size)),
            sees: None,
            velocity,
            room,
        }
    };
    Ok((0..count).map(mover).collect())
}
