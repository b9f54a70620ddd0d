//! A game loop on hecs and glam: a runner collects coins and passes a gate, and a camera behind it culls the scenery.
//!
//! An entity's bits are its body's id, so a coin that takes over another's index is a new body, and no map leads back.

use boxwood::{Ball3, Body, ClipDepth, Collider3, Cuboid3, Frustum, Layers, Pose3, World3};
use glam::camera::rh::{proj::directx::perspective, view::look_to_mat4};
use glam::{Vec3, vec3};
use hecs::{DynamicBundle, Entity, World};

const TRIGGERS: Layers = Layers::bit(1);
const SCENERY: Layers = Layers::bit(2);

struct Position(Vec3);
struct Velocity(Vec3);
struct Coin;

#[derive(Default)]
struct Game {
    entities: World,
    shapes: World3,
}

impl Game {
    fn spawn(&mut self, at: Vec3, shape: Collider3, body: Body, rest: impl DynamicBundle) -> anyhow::Result<u64> {
        let entity = self.entities.spawn(rest);
        self.entities.insert_one(entity, Position(at))?;
        self.shapes.insert(entity.to_bits().get(), shape, Pose3::from_translation(at), body)?;
        Ok(entity.to_bits().get())
    }
}

fn main() -> anyhow::Result<()> {
    let mut game = Game::default();
    let (ball, block) = (Ball3::new(Vec3::ZERO, 0.4)?, Cuboid3::new(Vec3::ZERO, Vec3::splat(2.0))?);
    let trigger = Body::fixed().layers(TRIGGERS);
    let runner = game.spawn(Vec3::ZERO, ball.into(), Body::moving().meets(TRIGGERS), (Velocity(Vec3::X),))?;
    let gate = game.spawn(vec3(50.0, 0.0, 0.0), block.into(), trigger, ())?;
    game.spawn(vec3(10.0, 0.0, 0.0), ball.into(), trigger, (Coin,))?;
    for i in 0..2500 {
        let tree = vec3((i % 50 * 8) as f32, 0.0, (i / 50 * 8 - 196) as f32);
        game.spawn(tree, block.into(), Body::fixed().layers(SCENERY), ())?;
    }

    let (mut coins, mut in_gate, mut drawn) = (0, Vec::new(), 0);
    for frame in 1..=100 {
        let movers = game.entities.query_mut::<(Entity, &mut Position, &Velocity)>();
        game.shapes.set_poses(movers.into_iter().map(|(entity, position, velocity)| {
            position.0 += velocity.0;
            (entity.to_bits().get(), Pose3::from_translation(position.0))
        }))?;
        game.shapes.step()?;
        in_gate.extend(game.shapes.pairs_of(gate).map(|_| frame));

        // A coin that is touched goes, and another comes ten steps ahead.
        let touched = game.shapes.began().flat_map(<[u64; 2]>::from).filter_map(Entity::from_bits);
        for coin in Vec::from_iter(touched.filter(|&entity| game.entities.get::<&Coin>(entity).is_ok())) {
            let ahead = game.entities.get::<&Position>(coin)?.0 + 10.0 * Vec3::X;
            game.shapes.remove(coin.to_bits().get());
            game.entities.despawn(coin)?;
            game.spawn(ahead, ball.into(), trigger, (Coin,))?;
            coins += 1;
        }

        let eye = game.shapes.pose(runner).unwrap_or_default().apply([-5.0, 3.0, 0.0]);
        let camera = perspective(1.0, 16.0 / 9.0, 0.1, 60.0) * look_to_mat4(eye.into(), Vec3::X, Vec3::Y);
        let frustum = Frustum::from_view_projection(camera.to_cols_array(), ClipDepth::ZeroToOne);
        drawn = game.shapes.only(SCENERY).in_region(frustum).count();
    }

    println!("{coins} coins, in the gate at frames {in_gate:?}, {drawn} of 2500 trees in the last view");
    assert_eq!((coins, in_gate), (10, vec![48, 49, 50, 51, 52]));
    Ok(())
}
