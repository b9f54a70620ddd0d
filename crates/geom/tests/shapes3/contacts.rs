//! Manifolds and separations with known answers.

use std::f32::consts::SQRT_2;

use boxwood_geom::{Collide3, Manifold3, Pose3, Shape3};

use crate::helpers::*;

#[test]
fn crossed_edges_part_along_an_axis_that_no_face_has() {
    let (a, b) = (cube([0.0, 2.0 * SQRT_2 - 0.1, 0.0], X, 45.0), cube(ORIGIN, Z, 45.0));
    assert_points(assert_contact(a, b, 0.1, Y), &[[0.0, SQRT_2, 0.0]]);
}

#[test]
fn a_twisted_stack_has_four_points_spread_round_the_octagon() {
    let manifold = assert_contact(cube([0.0, 1.9, 0.0], Y, 45.0), cube(ORIGIN, Y, 0.0), 0.1, Y);
    let points: Vec<Point> = manifold.points().iter().map(|point| point.position()).collect();
    assert_eq!(points.len(), 4);
    for (index, &[x, y, z]) in points.iter().enumerate() {
        assert_near([y, x.abs().max(z.abs()), x.abs().min(z.abs())], [1.0, 1.0, SQRT_2 - 1.0]);
        assert!(points[..index].iter().all(|other| (other[0] - x).hypot(other[2] - z) > 1.5), "{points:?}");
    }
}

#[test]
fn a_triangle_that_a_move_has_made_a_point_has_no_depth_in_a_segment() {
    let speck = triangle(ORIGIN, [1e-12, 0.0, 0.0], [0.0, 1e-12, 0.0]) + [3.0, 1.0, -2.0];
    assert_touch(speck, segment([6.0, 3.0, -5.0], [0.0, -1.0, 1.0]));
}

#[test]
fn shapes_at_one_place_part_by_the_shortest_way() {
    let manifold = cube(ORIGIN, Y, 0.0).manifold(&cube(ORIGIN, Y, 0.0)).unwrap();
    assert_eq!((manifold.depth(), manifold.normal().map(f32::abs).iter().sum::<f32>()), (2.0, 1.0));
    assert_eq!(manifold.points().len(), 4);

    let manifold = ball(ORIGIN, 1.0).manifold(&ball(ORIGIN, 2.0)).unwrap();
    assert_eq!((manifold.depth(), dot(manifold.normal(), manifold.normal())), (3.0, 1.0));
}

#[test]
fn a_ball_with_its_centre_inside_leaves_by_the_nearest_face() {
    let manifold = assert_contact(ball([0.5, 0.75, 0.0], 0.5), cuboid(ORIGIN, [2.0, 1.0, 3.0]), 0.75, Y);
    assert_points(manifold, &[[0.5, 1.0, 0.0]]);
}

#[test]
fn a_lying_capsule_has_a_point_under_each_end() {
    let (log, floor) = (capsule([-1.0, 1.4, 0.0], [1.0, 1.4, 0.0], 0.5), cuboid(ORIGIN, [4.0, 1.0, 4.0]));
    assert_points(assert_contact(log, floor, 0.1, Y), &[[-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]]);
    assert_points(floor.manifold(&log).unwrap(), &[[-1.0, 0.9, 0.0], [1.0, 0.9, 0.0]]);
    assert_points(assert_contact(log + [0.0, -1.0, 0.0], sheet(), 0.1, Y), &[[-1.0, 0.0, 0.0], X]);
    // One end hangs over the edge.
    assert_points(assert_contact(log + [3.5, 0.0, 0.0], floor, 0.1, Y), &[[2.5, 1.0, 0.0], [4.0, 1.0, 0.0]]);
}

#[test]
fn a_capsule_along_an_edge_or_another_capsule_has_two_points() {
    let log = capsule([-1.0, 1.3, 1.4], [3.0, 1.3, 1.4], 0.75);
    let manifold = assert_contact(log, cuboid(ORIGIN, [2.0, 1.0, 1.0]), 0.25, [0.0, 0.6, 0.8]);
    assert_points(manifold, &[[-1.0, 1.0, 1.0], [2.0, 1.0, 1.0]]);

    let (upper, lower) = (capsule([-1.0, 0.75, 0.0], [3.0, 0.75, 0.0], 0.5), capsule([-2.0, 0.0, 0.0], X, 0.5));
    assert_points(assert_contact(upper, lower, 0.25, Y), &[[-1.0, 0.5, 0.0], [1.0, 0.5, 0.0]]);
}

#[test]
fn a_capsule_through_a_triangle_leaves_by_its_shorter_end() {
    assert_contact(capsule([0.0, -0.25, 0.0], [0.0, 2.0, 0.0], 0.5), sheet(), 0.75, Y);
}

#[test]
fn crossing_spines_part_square_to_both() {
    let (a, b) = (capsule([0.0, 0.0, -1.0], Z, 0.5), capsule([-1.0, 0.0, 0.0], X, 0.5));
    let normal = a.manifold(&b).unwrap().normal();
    assert_eq!(normal.map(f32::abs), Y);
    assert_contact(a, b, 1.0, normal);
}

#[test]
fn triangles_in_one_plane_only_touch() {
    assert_touch(sheet(), sheet() + [1.0, 0.0, 1.0]);
    let slanted = triangle([3.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 3.0]);
    assert_touch(slanted, slanted + [0.5, 0.25, -0.75]);
    assert_touch(slanted, triangle([3.0, 0.0, 0.0], [0.0, 3.0, 0.0], [2.3, 1.9, -0.7]));
}

#[test]
fn a_small_ball_sinks_into_a_huge_floor_or_a_sliver_by_the_right_depth() {
    assert_contact(ball([1234.5, 1.4, -987.25], 0.5), cuboid(ORIGIN, [5000.0, 1.0, 5000.0]), 0.1, Y);
    let sliver = triangle(ORIGIN, [1000.0, 0.0, 0.0], [500.0, 0.0, 0.001]);
    assert_contact(ball([500.0, 0.4, 0.0005], 0.5), sliver, 0.1, Y);
    assert_within([sliver.distance_to_point([1050.0, 0.0, 0.0])], [50.0], 1e-3);
}

#[test]
fn faces_along_the_axes_touch_exactly() {
    let floors: [Shape3; 4] = [
        cuboid([0.1, -1.0, 0.0], [4.0, 1.0, 4.0]).into(),
        cuboid(ORIGIN, [0.7, 3.0, 2.0]).transformed(turn([0.0, -0.7, 0.0], Z, 90.0)).into(),
        cuboid(ORIGIN, [3.0, 0.0, 3.0]).transformed(turn(ORIGIN, Y, 33.0)).into(),
        sheet().into(),
    ];
    for (shape, floor) in standing_shapes().into_iter().flat_map(|shape| floors.map(|floor| (shape, floor))) {
        assert_touch(shape, floor);
        let hair = 1.0 / 8_388_608.0;
        let gap = (shape + [0.0, hair, 0.0]).separation(&floor).unwrap();
        assert_eq!(gap.distance(), hair, "{shape:?} {floor:?}");
        assert_eq!((shape + [0.0, -hair, 0.0]).manifold(&floor).unwrap().depth(), hair, "{shape:?} {floor:?}");
    }
}

#[test]
fn features_hold_still_while_a_box_rocks_and_creeps() {
    let features = |manifold: Manifold3| {
        let mut features: Vec<u32> = manifold.points().iter().map(|point| point.feature()).collect();
        features.sort_unstable();
        features.dedup();
        features
    };
    // Wholly on the lower box, over its corner, and twisted. Of those eight corners the deepest must stay the same.
    for (x, z, half, twist) in [(0.0, 0.0, 4.0, 10.0), (0.7, 0.6, 1.0, 0.0), (0.0, 0.0, 1.0, 45.0)] {
        let lower = cuboid(ORIGIN, [half, 1.0, half]);
        let at = |step: f32| {
            let rock = turn([x + 1e-5 * step, 1.95, z], [step.sin(), 0.0, step.cos()], 1e-5 * step);
            features(
                cube(ORIGIN, Y, twist)
                    .transformed(rock * turn(ORIGIN, [1.0, 0.0, 0.3], twist / 1000.0))
                    .manifold(&lower)
                    .unwrap(),
            )
        };
        assert_eq!(at(0.0).len(), 4);
        (1..20).for_each(|step| assert_eq!(at(step as f32), at(0.0), "step {step} with twist {twist}"));
    }
}

#[test]
fn each_point_of_a_tilted_box_has_its_own_depth() {
    let manifold = cube([0.0, 1.9, 0.0], Z, 2.0).manifold(&cuboid(ORIGIN, [4.0, 1.0, 4.0])).unwrap();
    let (sin, cos) = 2f32.to_radians().sin_cos();
    assert_eq!(manifold.points().len(), 4);
    for point in manifold.points() {
        assert_near([point.depth(), point.position()[1]], [cos - 0.9 - sin.copysign(point.position()[0]), 1.0]);
    }
}

#[test]
fn corners_and_edges_that_are_apart_give_their_closest_points() {
    let gap = cube([5.0, 6.0, 14.0], Y, 0.0).separation(&cube(ORIGIN, Y, 0.0)).unwrap();
    assert_near([gap.distance()], [13.0]);
    assert_near(gap.normal(), scaled([3.0, 4.0, 12.0], 1.0 / 13.0));
    assert_near(gap.point(), [1.0; 3]);

    let gap = cube([0.25, 4.0, 0.5], X, 45.0).separation(&cube(ORIGIN, Z, 45.0)).unwrap();
    assert_near([gap.distance()], [4.0 - 2.0 * SQRT_2]);
    assert_near(gap.point(), [0.0, SQRT_2, 0.5]);

    // No face or pair of edges shows how far apart the tips of two needles are.
    let needle = |tip: f32, base: f32| triangle([tip, 0.0, 0.0], [base, 1e-6, 0.0], [base, -1e-6, 0.0]);
    assert_near([needle(0.5, 9.0).distance(&needle(-0.5, -9.0))], [1.0]);
}

#[test]
fn pairs_of_any_size_or_place_have_the_same_depth() {
    for size in [1e-30, 1e-10, 1e-4, 1e6, 1e15, 1e37] {
        let block = |y: f32| cuboid(ORIGIN, [size; 3]).transformed(turn([0.0, y * size, 0.0], Y, 20.0 * y));
        assert_near([block(1.75).manifold(&block(0.0)).unwrap().depth() / size], [0.25]);
        assert_near([ball([0.0, 3.0 * size, 0.0], size).distance(&block(0.0)) / size], [1.0]);
        assert_near([block(4.0).sweep([0.0, -4.0 * size, 0.0], &block(0.0)).unwrap().t], [0.5]);
    }
    let far = [1e6, -2e6, 3e6];
    assert_contact(cube(sum(far, [0.0, 2.75, 0.0]), X, 45.0), cube(far, Z, 45.0), 2.0 * SQRT_2 - 2.75, Y);
}

#[test]
fn a_shape_that_is_not_finite_touches_nothing() {
    let spoilt = [
        Pose3::from_translation([f32::INFINITY, 0.0, 0.0]),
        Pose3::new(ORIGIN, [f32::NAN, 0.0, 0.0, 1.0]),
        Pose3::from_axis_angle(ORIGIN, Y, f32::INFINITY),
        Pose3::from_axis_angle(ORIGIN, [f32::NAN, 0.0, 0.0], 1.0),
    ];
    for (shape, pose) in standing_shapes().into_iter().flat_map(|shape| spoilt.map(|pose| (shape, pose))) {
        let lost = shape.transformed(pose);
        for (a, b) in [(lost, shape), (shape, lost), (lost, lost)] {
            assert_eq!((a.overlaps(&b), a.manifold(&b), a.separation(&b)), (false, None, None));
            assert_eq!((a.distance(&b), a.sweep(X, &b)), (f32::INFINITY, None));
        }
    }
}
