//! Boxwood's manifolds, with both shapes placed on the clock.

use std::hint::black_box;

use boxwood::{Collide3, Manifold3};
use boxwood_peers::Round;

use super::scene::{Scene, ball, capsule, cuboid, hull, triangle};

pub fn enter<'a>(scene: &'a Scene<'a>) -> Round<'a> {
    macro_rules! pass {
        ($first:ident, $second:ident) => {
            scene.pass($first, $second, std::convert::identity, |a, &at_a, b, &at_b| {
                black_box(&a.transformed(at_a).manifold(&b.transformed(at_b))).as_ref().map_or(0.0, Manifold3::depth)
            })
        };
    }
    match scene.kinds {
        ("ball", _) => pass!(ball, ball),
        ("capsule", _) => pass!(capsule, capsule),
        ("box", "ball") => pass!(cuboid, ball),
        ("box", "capsule") => pass!(cuboid, capsule),
        ("box", _) => pass!(cuboid, cuboid),
        ("triangle", "ball") => pass!(triangle, ball),
        ("triangle", "capsule") => pass!(triangle, capsule),
        ("triangle", _) => pass!(triangle, cuboid),
        _ => pass!(hull, hull),
    }
}
