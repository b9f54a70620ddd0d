//! The cost of the 3D shapes, over pairs of which about half overlap.

use core::array;

use boxwood_core::{
    Ball3, Capsule3, Collide3, Cuboid3, Hull3, Pose3, Ray3, Segment3, Shape3, Triangle3, include_baked,
};
use fastrand::Rng;

use crate::ledger::Ledger;

/// The kinds of `Shape3`.
const KINDS: usize = 5;
/// Each kind meets each, four times.
const PAIRS: usize = 4 * KINDS * KINDS;

static PYRAMID: &[u8] = include_baked!("../../../../interop/saved/hull3.v1.bin");

#[inline(never)]
pub fn measure(ledger: &mut Ledger) {
    ledger.dimension = Some(3);
    let mut rng = Rng::with_seed(1);
    let mut point = || [(); 3].map(|()| 2.0 * rng.f32() - 1.0);
    let poses: [_; PAIRS + 1] = array::from_fn(|_| Pose3::from_axis_angle(point(), point(), 4.0 * point()[0]));
    let balls = poses.map(|pose| Ball3::new(pose.translation(), 0.6).unwrap());
    let capsules = poses.map(|pose| Capsule3::new([0.0; 3], 1.0, 0.5, [0.0, 1.0, 0.0]).unwrap().transformed(pose));
    let boxes = poses.map(|pose| Cuboid3::new([0.0; 3], [0.5; 3]).unwrap().transformed(pose));
    let hulls = poses.map(|pose| Hull3::from_bytes(PYRAMID).unwrap().transformed(pose));
    let any = |i: usize, kind: usize| -> Shape3 {
        let [a, b, c] = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|corner| poses[i].apply(corner));
        let (segment, triangle) = (Segment3::new(a, b).unwrap(), Triangle3::new(a, b, c).unwrap());
        [balls[i].into(), capsules[i].into(), boxes[i].into(), segment.into(), triangle.into()][kind % KINDS]
    };
    let ours: [_; PAIRS] = array::from_fn(|i| any(i, i));
    let theirs: [_; PAIRS] = array::from_fn(|i| any(i + 1, i / KINDS));
    let travel = poses.map(|pose| pose.rotate([2.0, 0.0, 0.0]));
    let rays: [_; PAIRS] = array::from_fn(|i| Ray3::between(travel[i], poses[i + 1].translation()));

    ledger.shapes("`manifold`, balls", PAIRS, |i| balls[i].manifold(&balls[i + 1]));
    ledger.shapes("`manifold`, 3D capsules", PAIRS, |i| capsules[i].manifold(&capsules[i + 1]));
    ledger.shapes("`manifold`, cuboids", PAIRS, |i| boxes[i].manifold(&boxes[i + 1]));
    ledger.shapes("`manifold`, small hulls", PAIRS, |i| hulls[i].manifold(&hulls[i + 1]));
    ledger.shapes("`manifold`, a hull and any `Shape3`", PAIRS, |i| hulls[i].manifold(&theirs[i]));
    ledger.shapes("`manifold`, any `Shape3`", PAIRS, |i| ours[i].manifold(&theirs[i]));
    ledger.shapes("`overlaps`, any `Shape3`", PAIRS, |i| ours[i].overlaps(&theirs[i]));
    ledger.shapes("`separation`, any `Shape3`", PAIRS, |i| ours[i].separation(&theirs[i]));
    ledger.shapes("`sweep`, any `Shape3`", PAIRS, |i| ours[i].sweep(travel[i], &theirs[i]));
    ledger.shapes("`sweep`, a hull and any `Shape3`", PAIRS, |i| hulls[i].sweep(travel[i], &theirs[i]));
    ledger.shapes("`cast_ray`, any `Shape3`", PAIRS, |i| theirs[i].cast_ray(&rays[i]));
    ledger.shapes("`closest_boundary_point`, any `Shape3`", PAIRS, |i| ours[i].closest_boundary_point(travel[i]));
}
