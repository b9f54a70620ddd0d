//! A level's triangles, and the queries that are made of it.

use std::array;

use boxwood::Aabb3;
use boxwood::internal::space::vector::{largest, normalized, step, sub, times};
use boxwood_testkit::Rng;

const QUERIES: usize = 10_000;

/// A character is this share of the level's longest side tall, which fits the corridors of both real levels.
const HEIGHT: f32 = 0.02;

/// An origin, and a direction or a displacement.
pub type Shot = ([f32; 3], [f32; 3]);

/// Triangles, with y up.
pub struct Level {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    /// A character's height. Its capsule stands upright, and its radius is a sixth of this.
    pub height: f32,
}

impl Level {
    pub fn new(vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>) -> Self {
        let height = HEIGHT * largest(Aabb3::from_points(vertices.iter().copied()).size());
        Self { vertices, triangles, height }
    }

    pub fn radius(&self) -> f32 {
        self.height / 6.0
    }

    /// Half the length of the capsule's spine.
    pub fn half_spine(&self) -> f32 {
        self.height / 3.0
    }

    /// A random point of a random triangle, and the normal of its front.
    fn on_surface(&self, rng: &mut Rng) -> ([f32; 3], [f32; 3]) {
        loop {
            let [a, b, c] = rng.pick(&self.triangles).map(|index| self.vertices[index as usize]);
            let (u, v, ab, ac) = (rng.unit(), rng.unit(), sub(b, a), sub(c, a));
            let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
            let cross = array::from_fn(|i| ab[(i + 1) % 3] * ac[(i + 2) % 3] - ab[(i + 2) % 3] * ac[(i + 1) % 3]);
            if let Some(normal) = normalized(cross) {
                return (step(step(a, ab, u), ac, v), normal);
            }
        }
    }

    fn off_surface(&self, rng: &mut Rng) -> [f32; 3] {
        let (point, normal) = self.on_surface(rng);
        step(point, normal, 0.01 * self.height)
    }

    /// Rays from just off a triangle, in any direction.
    pub fn rays(&self) -> Vec<Shot> {
        sample(|rng| Some((self.off_surface(rng), direction(rng))))
    }

    /// Segments between two points that are just off triangles.
    pub fn sight_lines(&self) -> Vec<Shot> {
        sample(|rng| {
            let from = self.off_surface(rng);
            Some((from, sub(self.off_surface(rng), from)))
        })
    }

    /// Moves of so many heights in any direction, by the middle of a character that is just above a floor, where it
    /// `is_clear` of the level.
    pub fn moves(&self, heights: f32, is_clear: impl Fn([f32; 3]) -> bool) -> Vec<Shot> {
        sample(|rng| {
            let (point, normal) = self.on_surface(rng);
            let middle = step(point, [0.0, 1.0, 0.0], rng.range(0.52, 0.6) * self.height);
            (normal[1] > 0.7 && is_clear(middle)).then(|| (middle, times(direction(rng), heights * self.height)))
        })
    }
}

fn direction(rng: &mut Rng) -> [f32; 3] {
    let (y, angle) = (rng.range(-1.0, 1.0), rng.range(0.0, std::f32::consts::TAU));
    let across = (1.0 - y * y).sqrt();
    [across * angle.cos(), y, across * angle.sin()]
}

/// Up to [`QUERIES`] of what `one` gives, which may be fewer in a level with little room.
fn sample(mut one: impl FnMut(&mut Rng) -> Option<Shot>) -> Vec<Shot> {
    let mut rng = Rng::new(14);
    (0..100 * QUERIES).filter_map(|_| one(&mut rng)).take(QUERIES).collect()
}
