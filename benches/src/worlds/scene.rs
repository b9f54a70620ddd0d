//! A level, the bodies in it, how they move and what is asked.

use std::cell::OnceCell;
use std::f32::consts::TAU;

use boxwood::Aabb;
use boxwood::internal::space::vector::{cross, length, normalized, step, sub, times};
use boxwood_peers::{Clock, Round};
use boxwood_testkit::Rng;
use boxwood_testkit::mesh_oracle::Level;

pub const BODIES: usize = 10_000;
const FRAMES: usize = 24;
const QUERIES: usize = 10_000;

/// A body is about one unit across. The level is scaled so that its surface gives each body this much room: area in
/// space, and length of wall in the plane.
const ROOM: f32 = 4.0;

#[derive(Clone, Copy)]
pub enum Task {
    /// This percentage of the bodies move.
    Step(usize),
    Ray,
    Sweep,
}

/// A convex shape about its origin.
#[derive(Clone, Copy)]
pub enum Figure<const D: usize> {
    Ball {
        radius: f32,
    },
    /// Along y.
    Capsule {
        half_spine: f32,
        radius: f32,
    },
    Box {
        half_size: [f32; D],
    },
    /// One of [`Scene::hulls`].
    Hull(usize),
}

/// What `world-sweep` moves.
pub const SWEPT_HALF_SPINE: f32 = 0.3;
pub const SWEPT_RADIUS: f32 = 0.25;

/// A position and a turn: a quaternion in space, and in the plane a unit direction followed by zeros.
pub type Place<const D: usize> = ([f32; D], [f32; 4]);

/// An origin, and a direction or a displacement.
pub type Shot<const D: usize> = ([f32; D], [f32; D]);

pub struct Scene<const D: usize> {
    pub task: Task,
    /// Its body has the id [`BODIES`].
    pub level: Level<D>,
    /// The corners of each hull: 16 in space, and 6 in the plane.
    pub hulls: Vec<Vec<[f32; D]>>,
    /// By id.
    pub bodies: Vec<(Figure<D>, Place<D>)>,
    /// For each frame, where the first bodies go.
    pub frames: Vec<Vec<Place<D>>>,
    /// The queries, once the first contender has said where there is room for them.
    pub shots: OnceCell<Vec<Shot<D>>>,
}

fn direction<const D: usize>(rng: &mut Rng) -> [f32; D] {
    loop {
        if let Some(unit) = Some(rng.point(-1.0, 1.0)).filter(|&point| length(point) <= 1.0).and_then(normalized) {
            return unit;
        }
    }
}

fn turn<const D: usize>(axis: [f32; 3], angle: f32) -> [f32; 4] {
    let [x, y, z] = times(axis, (0.5 * angle).sin());
    if D == 2 { [angle.cos(), angle.sin(), 0.0, 0.0] } else { [x, y, z, (0.5 * angle).cos()] }
}

/// The area of a triangle, or the length of an edge.
fn measure<const D: usize>(corners: [[f32; D]; D]) -> f32 {
    let (first, last) = (sub(corners[1], corners[0]), sub(corners[D - 1], corners[0]));
    if D == 2 { length(first) } else { 0.5 * length(cross(first, last)) }
}

/// What picks points of a level's surface, evenly.
fn surface_sampler<const D: usize>(level: &Level<D>) -> impl Fn(&mut Rng) -> [f32; D] + use<D> {
    let parts = Vec::from_iter(level.corners());
    let mut total = 0.0;
    let ends = Vec::from_iter(parts.iter().map(|&part| {
        total += measure(part);
        total
    }));
    move |rng| {
        let at = rng.unit() * total;
        let (part, u, v) = (parts[ends.partition_point(|&end| end < at)], rng.unit(), rng.unit());
        let (u, v) = if D == 2 {
            (u, 0.0)
        } else if u + v > 1.0 {
            (1.0 - u, 1.0 - v)
        } else {
            (u, v)
        };
        step(step(part[0], sub(part[1], part[0]), u), sub(part[D - 1], part[0]), v)
    }
}

impl<const D: usize> Scene<D> {
    /// Bodies lie within two units of the level's surface. A mover keeps a velocity of up to 0.05 on each axis, and
    /// spins.
    pub fn new(level: Level<D>, task: Task) -> Self {
        let rng = &mut Rng::new(15);
        let middle = Aabb::from_points(level.vertices.iter().copied()).center();
        let scale = (ROOM * BODIES as f32 / level.corners().map(measure).sum::<f32>()).powf(1.0 / (D - 1) as f32);
        let level = level.mapped(|point| times(sub(point, middle), scale));
        let on_surface = surface_sampler(&level);

        let hull = |_| Vec::from_iter((0..if D == 2 { 6 } else { 16 }).map(|_| times(direction(rng), 0.55)));
        let hulls = Vec::from_iter((0..8).map(hull));
        let (mut bodies, mut motions) = (Vec::new(), Vec::new());
        for _ in 0..BODIES {
            let figure = match rng.below(4) {
                0 => Figure::Ball { radius: rng.range(0.3, 0.6) },
                1 => Figure::Capsule { half_spine: rng.range(0.2, 0.5), radius: rng.range(0.2, 0.35) },
                2 => Figure::Box { half_size: rng.point(0.25, 0.55) },
                _ => Figure::Hull(rng.below(hulls.len())),
            };
            let (start, velocity) =
                (step(on_surface(rng), direction(rng), rng.range(0.0, 2.0)), rng.point(-0.05, 0.05));
            let (axis, angle, spin) = (direction(rng), rng.range(0.0, TAU), rng.range(-0.05, 0.05));
            let motion = move |time: f32| (step(start, velocity, time), turn::<D>(axis, angle + spin * time));
            bodies.push((figure, motion(0.0)));
            motions.push(motion);
        }
        let movers = &motions[..if let Task::Step(percent) = task { BODIES * percent / 100 } else { 0 }];
        let frames = (1..=FRAMES).map(|frame| movers.iter().map(|motion| motion(frame as f32)).collect()).collect();
        Self { task, level, hulls, bodies, frames, shots: OnceCell::new() }
    }

    pub fn operations(&self) -> usize {
        if matches!(self.task, Task::Step(_)) { FRAMES * self.frames[0].len() } else { QUERIES }
    }

    /// Rays in any direction, or moves of up to ten units. They start within three units of a body, where the swept
    /// capsule `is_clear` of everything.
    pub fn draw_shots(&self, is_clear: impl Fn([f32; D]) -> bool) -> Vec<Shot<D>> {
        let rng = &mut Rng::new(16);
        let shot = || {
            let from = step(rng.pick(&self.bodies).1.0, direction(rng), rng.range(0.0, 3.0));
            (from, times(direction(rng), rng.range(0.1, 10.0)))
        };
        std::iter::repeat_with(shot).filter(|shot| is_clear(shot.0)).take(QUERIES).collect()
    }

    /// A round that plays the frames on a world from `start`. `frame` notes each event, and is timed. The answers are
    /// each mover's pairs gained less those lost, after every frame.
    pub fn play<'a, World>(
        &'a self,
        start: impl Fn() -> World + 'a,
        frame: impl Fn(&mut World, &[Place<D>], &mut Tally) + 'a,
    ) -> Round<'a> {
        Box::new(move |clock: &mut Clock| {
            let (mut world, mut tally) = (start(), Tally(vec![0; BODIES + 1]));
            for places in &self.frames {
                clock.lap(|_| frame(&mut world, places, &mut tally));
                clock.answers.extend(tally.0[..places.len()].iter().map(|&count| f64::from(count)));
            }
        })
    }
}

/// For each body, the pairs that began less those that ended.
pub struct Tally(Vec<i32>);

impl Tally {
    #[inline]
    pub fn note(&mut self, (a, b): (u64, u64), began: bool) {
        [a, b].into_iter().for_each(|id| self.0[id as usize] += if began { 1 } else { -1 });
    }
}
