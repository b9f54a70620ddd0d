//! Sliding along surfaces, and over floors of separate tiles.

use boxwood_geom::{Collide3, Pose3, Shape3};

use crate::helpers::*;

/// Sweeps and slides a shape that is kept about the origin. Of equal hits the first counts.
fn walk(shape: Shape3, mut position: Point, step: Point, frames: usize, tiles: &[Shape3]) -> Point {
    for _ in 0..frames {
        let mut rest = step;
        for _ in 0..4 {
            let body = shape + position;
            let near = tiles.iter().filter(|tile| tile.aabb().overlaps(body.aabb().expanded(0.5)));
            let first = near.filter_map(|tile| body.sweep(rest, tile)).min_by(|a, b| a.t.total_cmp(&b.t));
            position = sum(position, scaled(rest, first.map_or(1.0, |hit| hit.t)));
            let Some(hit) = first else { break };
            rest = scaled(rest, 1.0 - hit.t);
            rest = sum(rest, scaled(hit.normal, -dot(rest, hit.normal)));
        }
    }
    position
}

/// Two rows of unit tiles along x, with their tops at y = 0 and a seam at z = 0: as cuboids, and as triangles.
fn floors(pose: Pose3) -> [Vec<Shape3>; 2] {
    let cells = || (-5..7).flat_map(|x| [(x as f32, -1.0), (x as f32, 0.0)]);
    let cuboids = cells().map(|(x, z)| Shape3::from(cuboid([x + 0.5, -0.5, z + 0.5], [0.5; 3])));
    let triangles = cells().flat_map(|(x, z)| {
        [[x + 1.0, 0.0, z], [x, 0.0, z + 1.0]]
            .map(|tip| Shape3::from(triangle([x, 0.0, z], [x + 1.0, 0.0, z + 1.0], tip)))
    });
    [cuboids.map(|tile| tile.transformed(pose)).collect(), triangles.map(|tile| tile.transformed(pose)).collect()]
}

fn walkers(half_height: f32) -> [Shape3; 2] {
    let half_spine = [0.0, half_height - 0.2, 0.0];
    [cuboid(ORIGIN, [0.3, half_height, 0.3]).into(), capsule(scaled(half_spine, -1.0), half_spine, 0.2).into()]
}

/// Every `stride`th of some cases, or all in an optimised build.
fn sample(cases: std::ops::Range<u16>, stride: usize) -> impl Iterator<Item = f32> {
    cases.step_by(if boxwood_testkit::cases(2) == 2 { 1 } else { stride }).map(f32::from)
}

#[test]
fn a_walker_crosses_level_tiles_at_any_height() {
    for (top, half_height) in
        sample(20..120, 25).zip([0.0, 63.5, 128.0, 511.0].into_iter().cycle()).map(|(h, top)| (top, h / 100.0))
    {
        for tiles in floors(Pose3::from_translation([0.0, top, 0.0])) {
            for walker in walkers(half_height) {
                let end = walk(walker, [0.5, top + half_height + 0.1, 0.1], [0.1, -0.03, 0.0], 40, &tiles);
                assert_within(end, [4.5, top + half_height, 0.1], 1e-3);
            }
        }
    }
}

#[test]
fn a_low_step_still_stops_a_box() {
    for top in [0.0, 64.0, 511.0] {
        let [mut tiles, _] = floors(Pose3::from_translation([0.0, top, 0.0]));
        tiles.push(cuboid([2.5, top - 0.5 + 1.0 / 32.0, 0.0], [0.5; 3]).into());
        let end = walk(walkers(0.45)[0], [0.5, top + 0.55, 0.0], [0.1, -0.03, 0.0], 20, &tiles);
        assert_within(end, [1.7, top + 0.45, 0.0], 1e-3);
    }
}

#[test]
fn a_walker_climbs_a_slope_of_tiles_as_it_does_one_long_slope() {
    let pose = Pose3::from_axis_angle([-36.0, 96.0, 20.0], Z, 0.25f32.atan());
    let slope = [cuboid([0.0, -0.5, 0.0], [8.0, 0.5, 2.0]).transformed(pose).into()];
    for speed in sample(0..33, 11).map(|index| 0.08 + 0.06 * index / 32.0) {
        for walker in walkers(0.45) {
            let climb = |tiles: &[Shape3]| walk(walker, [-39.5, 95.8, 20.1], [speed, -0.03, 0.0], 60, tiles);
            let want = climb(&slope);
            floors(pose).iter().for_each(|tiles| assert_within(climb(tiles), want, 0.02));
        }
    }
}

#[test]
fn a_box_whose_edge_is_on_the_next_tiles_walks_on() {
    let walker = cuboid(ORIGIN, [0.25, 0.5, 0.25]).into();
    for mut tiles in floors(Pose3::IDENTITY) {
        for (speed, fall) in [(-0.125, 0.03125), (0.125, 0.03125), (-0.125, 0.375), (0.125, 0.375)] {
            let end = walk(walker, [0.5, 0.5, 0.25], [speed, -fall, 0.0], 16, &tiles);
            assert_within(end, [0.5 + 16.0 * speed, 0.5, 0.25], 1e-4);
            tiles.reverse();
            let end = walk(walker, [0.5, 0.5, -0.5], [speed, -fall, speed.abs()], 8, &tiles);
            assert_within(end, [0.5 + 8.0 * speed, 0.5, 0.5], 1e-4);
        }
    }
}

#[test]
fn a_sweep_along_a_surface_does_not_hit_it_at_any_coordinates() {
    for index in sample(0..600, 40).chain([927.0, 1570.0, 3793.0, 4165.0]) {
        let reach = [0.0, 30.0, 1000.0, 20_000.0][(index / 40.0) as usize % 4];
        let pose =
            turn(scaled([index.sin(), index.cos(), 0.7], reach), [1.0, index.sin(), (3.0 * index).cos()], 7.0 * index);
        let along = pose.rotate([3.0 * index.cos(), 0.0, 0.5 * index.sin()]);
        let whole = [cuboid([0.0, -1.0, 0.0], [8.0, 1.0, 8.0]).into(), sheet().into()]
            .map(|floor: Shape3| floor.transformed(pose));
        for shape in standing_shapes().map(|shape| (shape + [0.4, 0.0, 0.1]).transformed(pose)) {
            for tile in floors(pose).iter().flatten().chain(&whole) {
                assert_eq!(shape.sweep(along, tile), None, "{shape:?} by {along:?} on {tile:?}");
            }
        }
    }
}
