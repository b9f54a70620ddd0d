//! Small scenes.

use boxwood::{Ball3, Body, Collider3, Cuboid3, Hull3, Mesh3, Pose3, World3};
use boxwood_testkit::Rng;
use boxwood_testkit::mesh_oracle::Level;

/// The id of a [`crowd`]'s floor.
pub const FLOOR: u64 = u64::MAX;

pub fn ball(radius: f32) -> Ball3 {
    Ball3::new([0.0; 3], radius).unwrap()
}

pub fn at(x: f32, y: f32, z: f32) -> Pose3 {
    Pose3::from_translation([x, y, z])
}

/// The square at y = 0 from 0 to 16 in x and z.
pub fn floor() -> Mesh3 {
    Level::floor(2).mapped(|point| point.map(|x| 8.0 * x)).bake()
}

/// A pose on or just above the floor.
pub fn anywhere(rng: &mut Rng) -> Pose3 {
    Pose3::from_axis_angle([rng.range(0.0, 16.0), rng.unit(), rng.range(0.0, 16.0)], [1.0, 2.0, 3.0], rng.unit())
}

/// A stepped world of a floor and moving balls, boxes and hulls, with ids from 0.
pub fn crowd(count: u64) -> World3 {
    let (cube, drum) = (Cuboid3::new([0.0; 3], [0.4; 3]).unwrap(), Hull3::cylinder(1.0, 0.5, 6).unwrap());
    let shapes: [Collider3; 3] = [ball(0.5).into(), cube.into(), drum.into()];
    let (mut world, mut rng) = (World3::new(), Rng::new(count));
    world.insert(FLOOR, floor(), Pose3::IDENTITY, Body::fixed()).unwrap();
    let bodies = (0..count).map(|id| (id, shapes[id as usize % 3].clone(), anywhere(&mut rng), Body::moving()));
    world.insert_many(bodies).and(world.step()).unwrap();
    world
}

/// All that a world tells of its bodies and its last step, in the order in which it does.
pub fn describe(world: &World3) -> String {
    world.validate().unwrap();
    format!("{:?}", (Vec::from_iter(world.iter()), world.began(), world.ended(), world.pairs()))
}
