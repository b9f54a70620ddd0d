//! The game: capsules roam an arena, bounce off each other, its fence and a level's walls, look ahead, and pick up coins.
//! A player chases the coins too.
//!
//! Nothing here depends on the board. Copy this file and `player.rs` to start from.

use boxwood_core::prelude::*;
use boxwood_core::{Aabb2, Body, Capsule2, Error, Hit, LooseConfig, LooseQuadtree, Mesh2, Ray2};
use fastrand::Rng;
use heapless::Vec;

use crate::player::Player;

/// The Cortex-M4F's board has RAM to spare. The Cortex-M0's has 16 KiB.
const ROOMY: bool = cfg!(target_abi = "eabihf");

/// The four walls, and then the runners.
pub const ACTORS: usize = if ROOMY { 64 } else { 12 };
pub const PAIRS: usize = 2 * ACTORS;
pub const COINS: usize = if ROOMY { 128 } else { 12 };
pub const WALLS: usize = 4;

/// From the middle of the arena to a wall's spine.
const REACH: f32 = if ROOMY { 20.0 } else { 8.0 };
/// The most that a runner moves in a frame along each axis: less than its radius, so it cannot pass a wall.
const SPEED: f32 = 0.2;
const RADIUS: f32 = 0.5;
const COIN_RADIUS: f32 = 0.25;
/// A runner sees this many frames ahead.
const SIGHT: f32 = 40.0;

/// The level's 3,000 walls, which `build.rs` baked. They stay in flash.
pub static LEVEL: &[u8] = boxwood_core::include_baked!(concat!(env!("OUT_DIR"), "/level.bin"));

/// The two have the same calls. The one without a tree leaves the small board's RAM to the stack.
#[cfg(target_abi = "eabihf")]
type Phase = boxwood_core::BroadPhase2<ACTORS, PAIRS>;
#[cfg(not(target_abi = "eabihf"))]
type Phase = boxwood_core::SweepAndPrune2<ACTORS, PAIRS>;

/// A wall or a runner. Its id is its index.
pub struct Actor {
    pub shape: Capsule2,
    pub velocity: [f32; 2],
}

/// All of the game's state. A new one is all zeros, so as a static it takes no flash and never passes through the stack.
pub struct Game {
    pub actors: Vec<Actor, ACTORS>,
    pub world: Phase,
    pub coins: LooseQuadtree<COINS>,
    pub player: Player,
    pub bounces: u32,
    pub wall_bounces: u32,
    pub swerves: u32,
    pub score: u32,
}

impl Game {
    pub const fn new() -> Self {
        Self {
            actors: Vec::new(),
            world: Phase::new(),
            coins: LooseQuadtree::empty(),
            player: Player::new(),
            bounces: 0,
            wall_bounces: 0,
            swerves: 0,
            score: 0,
        }
    }

    /// Sets up the level.
    pub fn start(&mut self, level: &Mesh2<'static>, rng: &mut Rng) -> Result<(), Error> {
        self.player.start(level)?;
        self.actors.clear();
        self.world.clear();
        for [x, y] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            let shape = Capsule2::new([x * REACH, y * REACH], 2.0 * REACH, 1.0, [-y, x]).expect("a wall is valid");
            self.spawn(Actor { shape, velocity: [0.0; 2] }, Body::fixed())?;
        }
        while !self.actors.is_full() {
            let shape = Capsule2::new(spot(rng), 1.0, RADIUS, [1.0, signed(rng)]).expect("a runner is valid");
            // A mesh is hollow, but no pillar has room for a runner that touches none of its walls.
            if !shape.overlaps(level) {
                self.spawn(Actor { shape, velocity: [SPEED * signed(rng), SPEED * signed(rng)] }, Body::moving())?;
            }
        }

        self.coins.reset(LooseConfig::new(Aabb2::new([-REACH; 2], [REACH; 2])))?;
        (0..COINS as u32).try_for_each(|id| self.coins.insert(id, coin(rng)))
    }

    fn spawn(&mut self, actor: Actor, body: Body) -> Result<(), Error> {
        self.world.insert(self.actors.len() as u32, actor.shape.aabb(), body)?;
        self.actors.push(actor).map_err(|_| Error::Full)
    }

    /// Plays one frame. Its halves are calls of their own, so that they take turns with the stack.
    pub fn frame(&mut self, level: &Mesh2<'_>, rng: &mut Rng) -> Result<(), Error> {
        if let Some(goal) = self.coins.get(self.player.goal % COINS as u32) {
            self.player.run_toward(goal.center());
        }
        self.pick_up_coins(self.player.shape(), rng)?;
        self.move_runners(level, rng)
    }

    #[inline(never)]
    fn move_runners(&mut self, level: &Mesh2<'_>, rng: &mut Rng) -> Result<(), Error> {
        self.resolve_contacts();
        for actor in &mut self.actors[WALLS..] {
            if let Some(contact) = actor.shape.manifold(level) {
                actor.shape = actor.shape + contact.push_out();
                actor.bounce(contact.normal());
                self.wall_bounces += 1;
            }
            actor.shape = actor.shape + actor.velocity;
        }
        self.world.update_many((0..).zip(&self.actors).skip(WALLS).map(|(id, actor)| (id, actor.shape.aabb())))?;
        self.world.step()?;

        for id in WALLS as u32..ACTORS as u32 {
            self.steer(id);
            self.pick_up_coins(self.actors[id as usize].shape, rng)?;
        }
        Ok(())
    }

    /// The broad phase knows whose boxes overlap. Those whose capsules do are pushed apart, and bounce.
    fn resolve_contacts(&mut self) {
        for (low, high) in self.world.pairs() {
            let Ok([other, runner]) = self.actors.get_disjoint_mut([low as usize, high as usize]) else { continue };
            let Some(contact) = runner.shape.manifold(&other.shape) else { continue };
            runner.shape = runner.shape + contact.push_out();
            runner.bounce(contact.normal());
            other.bounce(contact.normal().map(|n| -n));
            self.bounces += 1;
        }
    }

    /// The first other capsule in an actor's way.
    pub fn look_ahead(&self, id: u32) -> Option<Hit> {
        let gaze = self.actors[id as usize].gaze();
        self.world.cast_with(gaze, |seen, _| {
            let shape = (seen != id).then(|| &self.actors[seen as usize].shape)?;
            Some(shape.cast_ray(&gaze)?.t)
        })
    }

    /// Turns left a little, if something is close ahead.
    fn steer(&mut self, id: u32) {
        const TURN: (f32, f32) = (0.96, 0.28); // a cosine and its sine
        if self.look_ahead(id).is_some_and(|hit| hit.t < SIGHT / 4.0) {
            let [x, y] = self.actors[id as usize].velocity;
            self.actors[id as usize].velocity = [x * TURN.0 - y * TURN.1, x * TURN.1 + y * TURN.0];
            self.swerves += 1;
        }
    }

    /// Each coin that a shape touches scores, and turns up elsewhere.
    fn pick_up_coins(&mut self, shape: Capsule2, rng: &mut Rng) -> Result<(), Error> {
        // The tree cannot change while a query borrows it. Any coins beyond these wait for the next frame.
        let mut nearby = [0; 8];
        for &near in self.coins.query(shape.aabb()).fill(&mut nearby) {
            if self.coins.get(near).is_some_and(|aabb| shape.distance_to_point(aabb.center()) <= COIN_RADIUS) {
                self.coins.update(near, coin(rng))?;
                self.score += 1;
            }
        }
        Ok(())
    }
}

impl Actor {
    /// Where it is going, with `t` in frames.
    pub fn gaze(&self) -> Ray2 {
        Ray2::new(self.shape.center(), self.velocity).with_max(SIGHT)
    }

    /// Mirrors the velocity, if it goes against `normal`.
    fn bounce(&mut self, normal: [f32; 2]) {
        let [x, y] = self.velocity;
        let approach = x * normal[0] + y * normal[1];
        if approach < 0.0 {
            self.velocity = [x - 2.0 * approach * normal[0], y - 2.0 * approach * normal[1]];
        }
    }
}

/// A number from -1 to 1.
fn signed(rng: &mut Rng) -> f32 {
    2.0 * rng.f32() - 1.0
}

/// A place clear of the walls.
fn spot(rng: &mut Rng) -> [f32; 2] {
    [signed(rng), signed(rng)].map(|x| x * (REACH - 2.0))
}

fn coin(rng: &mut Rng) -> Aabb2 {
    Aabb2::from_center_half_size(spot(rng), [COIN_RADIUS; 2])
}
