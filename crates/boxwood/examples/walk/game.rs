//! The game: all that uses the world and the mover is here.

use std::f32::consts::TAU;

use boxwood::{Ball3, Body, Capsule3, Layers, Motion3, Mover3, Pose3, Ray3, World3};
use fastrand::Rng;
use glam::{Quat, Vec3};
use rayon::prelude::*;

use crate::{Result, level::Level};

pub const WALLS: Layers = Layers::bit(0);
pub const WALKERS: Layers = Layers::bit(1);
const TRIGGERS: Layers = Layers::bit(2);
pub const SOLID: Layers = WALLS.union(WALKERS);

/// Ids are yours to choose. A walker's is its index.
pub const LEVEL: u64 = 1 << 32;
pub const FIRST_TRIGGER: u64 = LEVEL + 1;

/// Times are in seconds, and lengths in a walker's heights.
const TICK: f32 = 1.0 / 30.0;
const GRAVITY: f32 = 9.0;
const SPEED: f32 = 1.0;
const RADIUS: f32 = 0.18;
const STEP: f32 = 0.25;

pub struct Walker {
    /// The middle of its capsule.
    pub position: Vec3,
    heading: Vec3,
    /// In radians a second.
    veer: f32,
    velocity: Vec3,
    pub is_grounded: bool,
    pub friend: usize,
    pub sees_friend: bool,
    /// How many times it has fallen out of the level.
    pub life: u32,
}

pub struct Game<'a> {
    level: &'a Level,
    pub world: World3,
    mover: Mover3,
    /// A walker's shape, about its middle.
    pub capsule: Capsule3,
    pub skin: f32,
    pub walkers: Vec<Walker>,
    pub triggers: Vec<Ball3>,
    pub alarms: usize,
    pub falls: usize,
    rng: Rng,
}

impl<'a> Game<'a> {
    pub fn new(level: &'a Level, walkers: usize) -> Result<Self> {
        let (height, bounds) = (level.height, level.mesh.aabb());
        let skin = height / 200.0;
        let farthest = Vec3::from(bounds.min).abs().max(Vec3::from(bounds.max).abs()).max_element();
        if skin < 16.0 * f32::EPSILON * farthest {
            return Err(
                format!("coordinates up to {farthest} are too coarse for walkers {height} tall; try --height").into()
            );
        }
        let mut game = Self {
            level,
            world: World3::new(),
            mover: Mover3::new(Vec3::Y).step_height(STEP * height).snap_distance(STEP * height).skin(skin),
            capsule: Capsule3::new(Vec3::ZERO, (1.0 - 2.0 * RADIUS) * height, RADIUS * height, Vec3::Y)?,
            skin,
            walkers: Vec::new(),
            triggers: Vec::new(),
            alarms: 0,
            falls: 0,
            rng: Rng::with_seed(16),
        };
        game.world.insert(LEVEL, level.mesh.clone(), Pose3::IDENTITY, Body::fixed().layers(WALLS))?;
        for id in (FIRST_TRIGGER..).take(24) {
            let ball = Ball3::new(level.random_spot(&mut game.rng), 1.2 * height)?;
            game.world.insert(id, ball, Pose3::IDENTITY, Body::fixed().layers(TRIGGERS))?;
            game.triggers.push(ball);
        }
        for id in 0..walkers {
            let position = game.free_place().ok_or(format!("only {id} walkers fit; try --walkers or --height"))?;
            // Its friend is whoever is nearest so far. The mover keeps walkers apart, so only triggers need pairs.
            let friend = game.world.only(WALKERS).closest(position, f32::INFINITY).map_or(id, |it| it.id as usize);
            let body = Body::moving().layers(WALKERS).meets(TRIGGERS);
            game.world.insert(id as u64, game.capsule, Pose3::from_translation(position), body)?;
            let heading = Quat::from_rotation_y(TAU * game.rng.f32()) * Vec3::X;
            let (veer, velocity, is_grounded, sees_friend) = (0.0, Vec3::ZERO, false, false);
            game.walkers.push(Walker { position, heading, veer, velocity, is_grounded, friend, sees_friend, life: 0 });
        }
        game.world.optimize();
        Ok(game)
    }

    /// A place just above a floor where a walker touches nothing. At first it also looks for ground on every side, which
    /// the top of a wall lacks.
    fn free_place(&mut self) -> Option<Vec3> {
        let (height, solids) = (self.level.height, self.world.only(SOLID));
        let is_over_ground = |point: Vec3| solids.blocks(&Ray3::new(point, Vec3::NEG_Y).with_max(height));
        (0..2000).find_map(|attempt| {
            let place = self.level.random_spot(&mut self.rng) + Vec3::Y * 0.6 * height;
            let mut around =
                [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().map(|side| place + side * 0.3 * height);
            let is_free = solids.overlapping(&self.capsule.translated(place)).next().is_none();
            (is_free && (attempt >= 100 || around.all(is_over_ground))).then_some(place)
        })
    }

    /// Each walker wanders, and veers toward a friend that it sees far off.
    pub fn steer(&mut self) -> Result<()> {
        for index in 0..self.walkers.len() {
            let to_friend = self.walkers[self.walkers[index].friend].position - self.walkers[index].position;
            let walker = &mut self.walkers[index];
            walker.veer = 0.98 * walker.veer + 0.25 * (self.rng.f32() - 0.5);
            if walker.sees_friend && to_friend.length() > 4.0 * self.level.height {
                walker.veer += 0.03 * walker.heading.cross(to_friend).y.signum();
            }
            walker.heading = (Quat::from_rotation_y(walker.veer * TICK) * walker.heading).normalize();
            let rise = walker.velocity.y - GRAVITY * self.level.height * TICK;
            walker.velocity = (walker.heading * SPEED * self.level.height).with_y(rise);
        }
        Ok(())
    }

    fn slide(&self, index: usize) -> Motion3 {
        let (walker, others) = (&self.walkers[index], self.world.only(SOLID).except(index as u64));
        self.mover.slide(others, &self.capsule.translated(walker.position), walker.velocity * TICK)
    }

    /// `slide` changes nothing, so all the moves are found at once, on any number of threads. They are then made in
    /// order, and a walker whose new place another has just taken slides again.
    pub fn walk(&mut self) -> Result<()> {
        let motions: Vec<_> = (0..self.walkers.len()).into_par_iter().map(|index| self.slide(index)).collect();
        let abyss = self.level.mesh.aabb().min[1] - self.level.height;
        for ((index, mut motion), id) in motions.into_iter().enumerate().zip(0..) {
            let there = self.capsule.translated(self.walkers[index].position + Vec3::from(motion.translation()));
            if self.world.only(WALKERS).except(id).overlapping(&there).next().is_some() {
                motion = self.slide(index);
            }
            let walker = &mut self.walkers[index];
            walker.position += Vec3::from(motion.translation());
            walker.velocity = motion.clip(walker.velocity).into();
            walker.is_grounded = motion.ground().is_some();

            // It turns away from whatever is in its way.
            if let Some(wall) = motion.hits().iter().find(|hit| !self.mover.is_walkable(hit.normal)) {
                let away = Vec3::from(wall.normal).with_y(0.0).normalize_or(walker.heading);
                walker.heading = Quat::from_rotation_y(0.2f32.copysign(walker.heading.cross(away).y)) * walker.heading;
            }
            if walker.position.y < abyss
                && let Some(position) = self.free_place()
            {
                let walker = &mut self.walkers[index];
                (walker.position, walker.velocity, walker.life) = (position, Vec3::ZERO, walker.life + 1);
                self.falls += 1;
            }
            self.world.set_pose(id, Pose3::from_translation(self.walkers[index].position))?;
        }
        Ok(())
    }

    pub fn set_off_triggers(&mut self) -> Result<()> {
        self.world.step()?;
        self.alarms += self.world.began().count();
        Ok(())
    }

    /// The line from a walker's eyes to its friend's.
    pub fn sight_line(&self, walker: &Walker) -> [Vec3; 2] {
        [walker, &self.walkers[walker.friend]].map(|it| it.position + Vec3::Y * 0.4 * self.level.height)
    }

    pub fn look(&mut self) -> Result<()> {
        let sees = |[from, to]: [Vec3; 2]| !self.world.only(WALLS).blocks(&Ray3::between(from, to));
        let seen: Vec<_> = self.walkers.par_iter().map(|walker| sees(self.sight_line(walker))).collect();
        self.walkers.iter_mut().zip(seen).for_each(|(walker, sees)| walker.sees_friend = sees);
        Ok(())
    }
}
