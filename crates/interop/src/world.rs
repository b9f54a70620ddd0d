//! The worlds as [`Structure`]s.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use boxwood::{
    Ball3, Body, Capsule2, Circle2, Collider2, Collider3, CollisionWorld, ConvexPolygon2, Cuboid3, Hull3, Layers,
    LoadError, Mesh2, Mesh3, Pose2, Pose3, Shape2, fixed,
};
use boxwood_testkit::Rng;
use boxwood_testkit::mesh_oracle::Level;
use serde::Deserializer;

use crate::structure::outcome;
use crate::{CAPACITY, Structure, WORLD_PAIRS};

fn pose2(rng: &mut Rng) -> Pose2 {
    Pose2::new(rng.point::<2>(-7.0, 7.0), rng.range(0.0, 7.0))
}

fn pose3(rng: &mut Rng) -> Pose3 {
    Pose3::new(rng.point::<3>(-3.0, 3.0), rng.point::<4>(-1.0, 1.0))
}

fn shape2(rng: &mut Rng) -> Shape2 {
    let (center, size) = (rng.point::<2>(-1.0, 1.0), rng.range(0.5, 2.0));
    match rng.below(3) {
        0 => Circle2::new(center, size).unwrap().into(),
        1 => Capsule2::new(center, size, 0.5, [1.0, 2.0]).unwrap().into(),
        _ => ConvexPolygon2::regular(center, size, 3).unwrap().into(),
    }
}

fn collider2(rng: &mut Rng) -> Collider2 {
    static MESH: LazyLock<Mesh2> = LazyLock::new(|| Level::cube(1).bake());
    if rng.chance(0.3) { MESH.scaled([2.0, -0.3]).transformed(pose2(rng)).into() } else { shape2(rng).into() }
}

fn collider3(rng: &mut Rng) -> Collider3 {
    static MESH: LazyLock<Mesh3> = LazyLock::new(|| Level::floor(1).bake());
    static HULL: LazyLock<Hull3> = LazyLock::new(|| Hull3::cylinder(2.0, 1.0, 3).unwrap());
    match rng.below(4) {
        0 => MESH.scaled([3.0, 1.0, -2.0]).transformed(pose3(rng)).into(),
        1 => HULL.rounded(rng.unit()).unwrap().transformed(pose3(rng)).into(),
        2 => Ball3::new([0.0; 3], 1.5).unwrap().into(),
        _ => Cuboid3::new([0.0; 3], rng.point::<3>(0.0, 2.0)).unwrap().transformed(pose3(rng)).into(),
    }
}

macro_rules! worlds {
    ($($world:ty: $shape:ident, $pose:ident;)*) => {$(
        impl Structure for $world {
            fn blank() -> Self {
                Self::new()
            }

            fn load<'de, De: Deserializer<'de>>(&mut self, deserializer: De) -> Result<(), LoadError<De::Error>> {
                self.load_from(deserializer)
            }

            fn describe(&self) -> String {
                self.validate().unwrap();
                let bodies = self.iter().map(|body| (body.0, (body, BTreeSet::from_iter(self.pairs_of(body.0)))));
                let pairs = BTreeSet::from_iter(self.pairs());
                format!("{:?}", (BTreeMap::from_iter(bodies), pairs, self.began(), self.ended()))
            }

            fn random_call(&mut self, rng: &mut Rng) -> String {
                let id = (rng.below(CAPACITY / 2) as u64) << (40 * rng.below(2));
                let body = rng.pick(&[Body::moving(), Body::moving().meets(Layers::bit(0)), Body::fixed()]);
                match rng.below(9) {
                    0 => format!("{} {:?} {:?}", outcome(self.step()), self.began(), self.ended()),
                    1 => format!("{:?}", self.remove(id)),
                    2 => outcome(self.set_body(id, body.layers(Layers::from_bits(rng.u32() & 3)))),
                    3 => outcome(self.set_shape(id, $shape(rng))),
                    4 | 5 => outcome(self.set_pose(id, $pose(rng))),
                    _ => outcome(self.insert(id, $shape(rng), $pose(rng), body)),
                }
            }
        }
    )*};
}
worlds! {
    CollisionWorld<2, Shape2>: shape2, pose2;
    fixed::World2<Shape2, CAPACITY, WORLD_PAIRS>: shape2, pose2;
    boxwood::World2: collider2, pose2;
    boxwood::World3: collider3, pose3;
}
