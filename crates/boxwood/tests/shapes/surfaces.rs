//! Resting on surfaces and sliding along them, at any coordinates.

use boxwood::{Cuboid3, Hull3, Pose3, Shape3, Triangle3};
use boxwood_testkit::shape_oracle3::vector::{along, dot, length, narrow, scale, wide};
use boxwood_testkit::shape_oracle3::{AnyConvex, KINDS, random_rotation, random_shape};
use boxwood_testkit::{Rng, cases};

/// A tile with its top on y = 0, from x = `start` to `end` and 8 to each side, as one of three kinds of shape.
fn tile(kind: usize, start: f32, end: f32) -> Vec<AnyConvex> {
    let top = [[start, 0.0, -8.0], [end, 0.0, -8.0], [end, 0.0, 8.0], [start, 0.0, 8.0]];
    let cuboid = Cuboid3::new([0.5 * (start + end), -0.5, 0.0], [0.5 * (end - start), 0.5, 8.0]);
    let triangle = |[a, b, c]: [usize; 3]| AnyConvex::Shape(Triangle3::new(top[a], top[b], top[c]).unwrap().into());
    match kind {
        0 => vec![AnyConvex::Shape(cuboid.unwrap().into())],
        1 => vec![AnyConvex::Hull(Hull3::new(&[top, top.map(|[x, _, z]| [x, -1.0, z])].concat()).unwrap())],
        _ => vec![triangle([0, 1, 2]), triangle([0, 2, 3])],
    }
}

/// Where a floor lies: level or tilted, and up to 10,000 from the origin.
fn floor_pose(rng: &mut Rng) -> Pose3 {
    let reach = rng.pick(&[0.0, 1.0, 64.0, 1000.0, 10_000.0]);
    let rotation = if rng.chance(0.5) { random_rotation(rng) } else { Pose3::IDENTITY.rotation() };
    Pose3::new(rng.point(-reach, reach), rotation)
}

/// A shape, upright or turned, that has fallen onto the floor near its origin.
fn dropped(rng: &mut Rng, kind: usize, pose: Pose3, floor: &[AnyConvex]) -> AnyConvex {
    let rotation = if rng.chance(0.5) { random_rotation(rng) } else { Pose3::IDENTITY.rotation() };
    let place = [rng.range(-0.5, 0.5), 2.0, rng.range(-0.5, 0.5)];
    let shape = random_shape(rng, kind, 0.5).transformed(pose * Pose3::new(place, rotation));
    let fall = pose.rotate([0.0, -3.0, 0.0]);
    let t = floor.iter().filter_map(|tile| shape.sweep(fall, tile)).map(|hit| hit.t).reduce(f32::min);
    shape.translated(fall.map(|x| x * t.expect("it falls on the floor")))
}

/// Runs `check` on each kind of shape at rest on each kind of floor, which is made of tiles between the given ends.
fn on_floors(seed: u64, ends: &[f32], check: impl Fn(&mut Rng, AnyConvex, Pose3, &[AnyConvex])) {
    let mut rng = Rng::new(seed);
    for case in 0..cases(60) as usize * 3 * KINDS {
        let pose = floor_pose(&mut rng);
        let tiles = ends.windows(2).flat_map(|ends| tile(case % 3, ends[0], ends[1]));
        let floor: Vec<_> = tiles.map(|tile| tile.transformed(pose)).collect();
        let shape = dropped(&mut rng, case / 3 % KINDS, pose, &floor);
        check(&mut rng, shape, pose, &floor);
    }
}

#[test]
fn a_sweep_along_a_surface_or_off_it_does_not_hit_it_and_one_into_it_does() {
    on_floors(1, &[-8.0, 8.0], |rng, shape, pose, floor| {
        let (x, z) = (rng.range(-3.0, 3.0), rng.range(-3.0, 3.0));
        let hit = |y| floor.iter().find_map(|tile| shape.sweep(pose.rotate([x, y, z]), tile));
        assert_eq!((hit(0.0), hit(0.5)), (None, None), "{shape:?} by {:?} on {floor:?}", pose.rotate([x, 0.0, z]));
        assert!(hit(-0.5).is_some(), "{shape:?} by {:?} on {floor:?}", pose.rotate([x, -0.5, z]));
    });
}

#[test]
fn sliding_under_gravity_crosses_every_seam() {
    const FRAMES: u8 = 24;
    on_floors(2, &[-4.0, -2.0, -1.0, 0.0, 1.0, 2.0, 4.0], |rng, start, pose, floor| {
        let speed = rng.range(0.08, 0.11) * rng.pick(&[-1.0, 1.0]);
        let step = wide(pose.rotate([speed, -0.03, rng.range(-0.05, 0.05)]));
        // Between two tiles of no thickness, each of which answers alone, a segment has a true way through, end on.
        if matches!((&start, &floor[0]), (AnyConvex::Shape(Shape3::Segment(_)), AnyConvex::Shape(Shape3::Triangle(_))))
        {
            return;
        }
        let mut offset = [0.0; 3];
        for _ in 0..FRAMES {
            let mut rest = step;
            for _ in 0..4 {
                let shape = start.translated(narrow(offset));
                let hits = floor.iter().filter_map(|tile| shape.sweep(narrow(rest), tile));
                let hit = hits.min_by(|a, b| a.t.total_cmp(&b.t));
                let (t, normal) = hit.map_or((1.0, [0.0; 3]), |hit| (hit.t.into(), wide(hit.normal)));
                offset = along(offset, rest, t);
                rest = scale(along(rest, normal, -dot(rest, normal)), 1.0 - t);
            }
        }
        let [x, y, _] = pose.inverse().rotate(narrow(offset));
        let slack = 0.01 + 16.0 * f32::EPSILON * length(wide(pose.translation())) as f32;
        let is_there = (x - speed * f32::from(FRAMES)).abs() < 4.0 * slack && y.abs() < slack;
        assert!(is_there, "({x}, {y}) for {start:?} by {:?} on {:?}", narrow(step), floor[0]);
    });
}

#[test]
fn faces_along_the_axes_touch_exactly() {
    let mut rng = Rng::new(3);
    for case in 0..cases(2400) as usize {
        let eighths = |rng: &mut Rng, most: usize| (1 + rng.below(8 * most)) as f32 / 8.0;
        let far = rng.pick(&[1, 1000, 100_000]);
        let (place, height) = ([(); 3].map(|()| eighths(&mut rng, far)), eighths(&mut rng, 2));
        let floor = tile(case % 3, -8.0, 8.0).remove(0).translated(place);
        let cuboid = Cuboid3::new([3.0, height, -3.0], [eighths(&mut rng, 2), height, eighths(&mut rng, 2)]).unwrap();
        let aabb = cuboid.aabb();
        let corner = |bits: usize| [0, 1, 2].map(|axis| [aabb.min, aabb.max][bits >> axis & 1][axis]);
        let hull = Hull3::new(&(0..8).map(corner).collect::<Vec<_>>()).unwrap();
        for shape in [AnyConvex::Shape(cuboid.into()), AnyConvex::Hull(hull)].map(|shape| shape.translated(place)) {
            for answers in [shape.answers(&floor), floor.answers(&shape)] {
                assert!(answers.overlaps && answers.manifold.is_none(), "{answers:?} for {shape:?} on {floor:?}");
            }
        }
    }
}
