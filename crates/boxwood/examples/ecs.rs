//! A game loop on hecs and glam: a runner passes through coins and a gate, and a camera behind it culls the scenery.
//!
//! One broad phase gives both the trigger events and what is in view.

use boxwood::prelude::*;
use boxwood::{Aabb3, Body, BroadPhase3, ClipDepth, Frustum, Layers};
use glam::camera::rh::{proj::directx::perspective, view::look_to_mat4};
use glam::{Vec3, vec3};
use hecs::{DynamicBundle, Entity, World};
use std::collections::HashMap;

const PLAYERS: Layers = Layers::bit(0);
const TRIGGERS: Layers = Layers::bit(1);
const SCENERY: Layers = Layers::bit(2);

#[derive(Clone, Copy)]
struct Collider {
    center: Vec3,
    half_size: Vec3,
}
struct Velocity(Vec3);
struct Coin;
struct Gate;

impl Collider {
    fn aabb(self) -> Aabb3 {
        Aabb3::from_center_half_size(self.center, self.half_size)
    }
}

#[derive(Default)]
struct Game {
    world: World,
    broad_phase: BroadPhase3,
    /// `Entity::id` is unique among live entities, so it serves as the body's id. This leads back.
    entities: HashMap<u32, Entity>,
}

impl Game {
    fn spawn(&mut self, center: Vec3, size: f32, body: Body, rest: impl DynamicBundle) -> anyhow::Result<Entity> {
        let collider = Collider { center, half_size: Vec3::splat(size / 2.0) };
        let entity = self.world.spawn(rest);
        self.world.insert_one(entity, collider)?;
        self.broad_phase.insert(entity.id(), collider.aabb(), body)?;
        self.entities.insert(entity.id(), entity);
        Ok(entity)
    }

    /// Whichever of a pair has the component. One that was despawned since the last step has none.
    fn with<T: hecs::Component>(&self, (a, b): (u32, u32)) -> Option<Entity> {
        [a, b].into_iter().map(|id| self.entities[&id]).find(|&entity| self.world.get::<&T>(entity).is_ok())
    }
}

fn main() -> anyhow::Result<()> {
    let mut game = Game::default();
    let runner = game.spawn(Vec3::ZERO, 1.0, Body::moving().layers(PLAYERS).meets(TRIGGERS), (Velocity(Vec3::X),))?;
    let trigger = Body::fixed().layers(TRIGGERS);
    game.spawn(vec3(50.0, 0.0, 0.0), 4.0, trigger, (Gate,))?;
    for i in 1..=8 {
        game.spawn(vec3(10.0 * i as f32, 0.0, 0.0), 0.5, trigger, (Coin,))?;
    }
    for i in 0..2500 {
        let tree = vec3((i % 50 * 4) as f32, 0.0, (i / 50 * 4 - 98) as f32);
        game.spawn(tree, 2.0, Body::fixed().layers(SCENERY), ())?;
    }

    let (mut coins, mut gate_events, mut drawn) = (0, Vec::new(), 0);
    for frame in 1..=100 {
        for (entity, collider, velocity) in game.world.query_mut::<(Entity, &mut Collider, &Velocity)>() {
            collider.center += velocity.0;
            game.broad_phase.update(entity.id(), collider.aabb())?;
        }

        game.broad_phase.step()?;
        gate_events.extend(game.broad_phase.began().filter_map(|pair| game.with::<Gate>(pair)).map(|_| ("in", frame)));
        gate_events.extend(game.broad_phase.ended().filter_map(|pair| game.with::<Gate>(pair)).map(|_| ("out", frame)));
        for coin in Vec::from_iter(game.broad_phase.began().filter_map(|pair| game.with::<Coin>(pair))) {
            game.broad_phase.remove(coin.id());
            game.world.despawn(coin)?;
            coins += 1;
        }

        let eye = game.world.get::<&Collider>(runner)?.center + vec3(-5.0, 3.0, 0.0);
        let camera = perspective(1.0, 16.0 / 9.0, 0.1, 60.0) * look_to_mat4(eye, Vec3::X, Vec3::Y);
        let frustum = Frustum::from_view_projection(camera.to_cols_array(), ClipDepth::ZeroToOne);
        drawn = game.broad_phase.only(SCENERY).query(frustum).count();

        let mut scenery = game.world.query::<&Collider>().without::<&Coin>().without::<&Gate>().without::<&Velocity>();
        assert_eq!(drawn, scenery.iter().filter(|collider| frustum.touches(collider.aabb())).count());
    }

    println!("{coins} coins, gate {gate_events:?}, {drawn} of 2500 trees in the last view");
    assert_eq!((coins, gate_events), (8, vec![("in", 48), ("out", 53)]));
    Ok(())
}
