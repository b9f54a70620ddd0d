//! The level from above and aside, traced with the world's own rays, and the walkers' paths on it.

use boxwood::{Aabb2, Ray3, ShapeHit3};
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rayon::prelude::*;

use crate::game::{Game, LEVEL, SOLID};
use crate::level::{Level, area_vector};
use crate::support::picture::Picture;

const BACKGROUND: Vec3 = vec3(0.012, 0.016, 0.026);
const STONE: Vec3 = vec3(0.2, 0.23, 0.29);
const TRIGGER: Vec3 = vec3(0.5, 0.34, 0.08);
const PALETTE: [Vec3; 5] =
    [vec3(1.0, 0.2, 0.13), vec3(1.0, 0.62, 0.08), vec3(0.08, 0.8, 0.5), vec3(0.1, 0.55, 1.0), vec3(0.95, 0.3, 0.75)];

/// The rays along each side of a pixel.
const FINE: usize = 2;

/// Where each walker's feet have been, in its present life.
pub struct Trails {
    /// A point is kept in every so many frames.
    period: usize,
    paths: Vec<(u32, Vec<Vec3>)>,
}

impl Trails {
    pub fn new(game: &Game, frames: usize) -> Self {
        Self { period: frames.div_ceil(200), paths: vec![(0, Vec::new()); game.walkers.len()] }
    }

    pub fn extend(&mut self, game: &Game, frame: usize) {
        for (walker, (life, path)) in game.walkers.iter().zip(&mut self.paths) {
            if *life != walker.life {
                (*life, *path) = (walker.life, Vec::new());
            }
            if frame.is_multiple_of(self.period) {
                path.push(walker.position + Vec3::Y * 0.9 * game.capsule.aabb().min[1]);
            }
        }
    }
}

/// The first surface that faces a ray. The backs of roofs and outer walls are cut away.
fn first_front(level: &Level, game: &Game, mut ray: Ray3) -> Option<ShapeHit3> {
    let is_front = |hit: &ShapeHit3| area_vector(level.triangles[hit.part as usize]).dot(hit.normal.into()) > 0.0;
    for _ in 0..16 {
        let hit = game.world.only(SOLID).cast_ray(&ray)?;
        if hit.id != LEVEL || is_front(&hit) || level.is_plan {
            return Some(hit);
        }
        ray = ray.with_range(hit.t + game.skin, f32::MAX);
    }
    None
}

fn shade(level: &Level, game: &Game, hit: &ShapeHit3) -> Vec3 {
    let (point, normal, sun) = (Vec3::from(hit.point), Vec3::from(hit.normal), vec3(-0.6, 0.66, 0.45));
    let shadow = Ray3::new(point + normal * 4.0 * game.skin, sun).with_max(3.0 * level.height);
    let is_lit = normal.dot(sun) > 0.0 && !game.world.only(SOLID).blocks(&shadow);
    let light = 0.2 + 0.08 * normal.y + 0.08 * normal.z + if is_lit { 0.85 * normal.dot(sun) } else { 0.0 };
    if hit.id != LEVEL {
        return PALETTE[hit.id as usize % PALETTE.len()] * (light + 0.3);
    }
    // Higher ground is paler.
    let bounds = level.mesh.aabb();
    let altitude = (point.y - bounds.min[1]) / bounds.size()[1].max(level.height);
    let is_trigger = game.triggers.iter().any(|it| point.distance_squared(it.center().into()) < it.radius().powi(2));
    light * if is_trigger { TRIGGER } else { STONE * (0.45 + 2.2 * altitude) }
}

pub fn draw(level: &Level, game: &Game, trails: &Trails, size: usize) -> Picture {
    // The camera's x is to the right, its y is up, and it looks down its z.
    let camera = Mat3::from_rotation_y(0.62) * Mat3::from_rotation_x(-0.7);
    let seen = || level.triangles.as_flattened().iter().map(|&corner| camera.transpose() * corner);
    let view = Aabb2::from_points(seen().map(|corner| corner.xy())).expanded(2.0 * level.height);
    let nearest = seen().map(|corner| corner.z).fold(f32::MIN, f32::max) + 2.0 * level.height;
    let mut picture = Picture::new(view, size, [0; 3]);
    let (width, height) = (FINE * picture.width(), FINE * picture.height());
    let (corner, pitch) = (vec2(view.min[0], view.max[1]), view.size()[0] / width as f32 * vec2(1.0, -1.0));

    // A colour and a depth for each ray.
    let trace = |index: usize| {
        let on_screen = corner + vec2((index % width) as f32, (index / width) as f32) * pitch;
        let hit = first_front(level, game, Ray3::new(camera * on_screen.extend(nearest), -camera.z_axis));
        hit.map_or((BACKGROUND, f32::MAX), |hit| (shade(level, game, &hit), hit.t))
    };
    let mut samples: Vec<_> = (0..width * height).into_par_iter().map(trace).collect();

    // A path fades toward its start, and is hidden where something is in front of it.
    for ((_, path), color) in trails.paths.iter().zip(PALETTE.iter().cycle()) {
        for (age, leg) in path.windows(2).enumerate() {
            let [from, to] = [leg[0], leg[1]].map(|point| camera.transpose() * point);
            let dots = ((to - from).xy().length() / pitch.x).ceil().min(width as f32);
            let opacity = 0.04 + 0.4 * (age as f32 / path.len() as f32).powi(2);
            for point in (0..dots as usize).map(|dot| from.lerp(to, dot as f32 / dots)) {
                for offset in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                    let [column, row] = ((point.xy() - corner) / pitch + offset).to_array().map(|it| it as usize);
                    if let Some((shown, depth)) = samples.get_mut(row * width + column.min(width - 1))
                        && nearest - point.z < *depth + 2.0 * pitch.x
                    {
                        *shown = shown.lerp(*color, opacity);
                    }
                }
            }
        }
    }

    for (column, row) in (0..height / FINE).flat_map(|row| (0..width / FINE).map(move |column| (column, row))) {
        let sample = |i: usize| samples[(FINE * row + i / FINE) * width + FINE * column + i % FINE].0;
        let mean = (0..FINE * FINE).map(sample).sum::<Vec3>() / (FINE * FINE) as f32;
        picture.set_pixel(column, row, mean.to_array().map(|linear| (255.0 * linear.powf(1.0 / 2.2)) as u8));
    }
    picture
}
