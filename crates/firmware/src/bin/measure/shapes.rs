//! The cost of the 2D shapes, over pairs of which about half overlap.

use core::array;

use boxwood_core::{Capsule2, Circle2, Collide2, ConvexPolygon2, Polygon2, Pose2, Ray2, Shape2};
use fastrand::Rng;

use crate::ledger::Ledger;

const PAIRS: usize = 64;
/// A concave outline.
const CROWN: [[f32; 2]; 7] = [[-1.0, -1.0], [1.0, -1.0], [1.5, 1.0], [0.5, 0.0], [0.0, 1.0], [-0.5, 0.0], [-1.5, 1.0]];

#[inline(never)]
pub fn measure(ledger: &mut Ledger) {
    ledger.dimension = Some(2);
    let mut rng = Rng::with_seed(1);
    let poses: [_; PAIRS + 1] = array::from_fn(|_| Pose2::new([3.0 * rng.f32(), 3.0 * rng.f32()], 7.0 * rng.f32()));
    let circles = poses.map(|pose| Circle2::new(pose.translation(), 0.75).unwrap());
    let capsules = poses.map(|pose| Capsule2::new(pose.translation(), 1.0, 0.5, pose.direction()).unwrap());
    let octagons = poses.map(|pose| ConvexPolygon2::regular([0.0; 2], 0.8, 8).unwrap().transformed(pose));
    let any: [Shape2; PAIRS + 1] =
        array::from_fn(|i| [circles[i].into(), capsules[i].into(), octagons[i].into(), octagons[i].into()][i % 4]);
    let outlines = poses.map(|pose| CROWN.map(|corner| pose.apply(corner)));
    let crowns = outlines.map(|outline| Polygon2::new(outline).unwrap());
    let rays = poses.map(|pose| Ray2::new(pose.translation(), pose.direction()));
    let travel = |i: usize| poses[i].direction();

    ledger.shapes("`manifold`, circles", PAIRS, |i| circles[i].manifold(&circles[i + 1]));
    ledger.shapes("`manifold`, capsules", PAIRS, |i| capsules[i].manifold(&capsules[i + 1]));
    ledger.shapes("`manifold`, octagons", PAIRS, |i| octagons[i].manifold(&octagons[i + 1]));
    ledger.shapes("`manifold`, a capsule and a `Polygon2`", PAIRS, |i| capsules[i].manifold(&crowns[i + 1]));
    ledger.shapes("`manifold`, any `Shape2`", PAIRS, |i| any[i].manifold(&any[i + 1]));
    ledger.shapes("`separation`, any `Shape2`", PAIRS, |i| any[i].separation(&any[i + 1]));
    ledger.shapes("`sweep`, any `Shape2`", PAIRS, |i| any[i].sweep(travel(i), &any[i + 1]));
    ledger.shapes("`sweep`, a capsule and a `Polygon2`", PAIRS, |i| capsules[i].sweep(travel(i), &crowns[i + 1]));
    ledger.shapes("`cast_ray`, any `Shape2`", PAIRS, |i| any[i].cast_ray(&rays[i + 1]));
    ledger.call("`ConvexPolygon2::hull`", PAIRS, |i| ConvexPolygon2::hull(&outlines[i]).unwrap());
    ledger.call("`Polygon2::new`", PAIRS, |i| Polygon2::new(&outlines[i]).unwrap());
}
