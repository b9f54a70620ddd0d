//! Sweeps against one shape.

use boxwood_geom::{Collide3, Shape3};

use crate::helpers::*;

#[test]
fn from_contact_only_a_move_that_goes_deeper_hits() {
    let floor = cuboid(ORIGIN, [4.0, 1.0, 4.0]);
    let player: Shape3 = capsule([0.0, 1.5, 0.0], [0.0, 2.5, 0.0], 0.5).into();
    for shape in standing_shapes().map(|shape| shape + Y).into_iter().chain([player]) {
        for shape in [shape, shape + [0.0, -0.125, 0.0]] {
            assert_eq!([shape.sweep([3.0, 0.0, 0.0], &floor), shape.sweep(Y, &floor)], [None; 2], "{shape:?}");
            let hit = shape.sweep([3.0, -0.01, 0.0], &floor).unwrap();
            assert_eq!((hit.t, hit.normal, hit.part), (0.0, Y, 0), "{shape:?}");
        }
    }
}

#[test]
fn a_fast_small_ball_does_not_pass_through_a_triangle() {
    let hit = ball([0.0, 1000.0, 0.0], 0.01).sweep([0.0, -2000.0, 0.0], &sheet()).unwrap();
    assert_within([hit.t], [0.499995], 1e-7);
    assert_eq!(hit.normal, Y);
}

#[test]
fn every_shape_lands_on_a_floor_from_any_height() {
    let floors: [Shape3; 3] = [
        sheet().into(),
        cuboid(ORIGIN, [4.0, 0.0, 4.0]).into(),
        cuboid([0.0, -1.0, 0.0], [5000.0, 1.0, 5000.0]).into(),
    ];
    for (shape, floor) in standing_shapes().into_iter().flat_map(|shape| floors.map(|floor| (shape, floor))) {
        for height in [0.25, 64.0, 4096.0] {
            let hit = (shape + [0.0, height, 0.0]).sweep([0.0, -2.0 * height, 0.0], &floor).unwrap();
            assert_near([hit.t], [0.5]);
            assert_within([hit.point[1]], [0.0], 1e-6 * height);
            assert_eq!(hit.normal, Y, "{shape:?} {floor:?} {height}");
        }
    }
}

#[test]
fn a_move_that_ends_at_the_surface_hits_and_a_shorter_one_does_not() {
    let (wall, block) = (cuboid([5.0, 0.0, 0.0], [1.0, 4.0, 4.0]), cube(ORIGIN, X, 30.0));
    let hit = block.sweep([3.0, 0.0, 0.0], &wall).unwrap();
    assert_eq!((hit.t, hit.normal), (1.0, [-1.0, 0.0, 0.0]));
    assert_near(hit.point, [4.0, 0.0, 0.0]);
    assert_eq!(block.sweep([2.999, 0.0, 0.0], &wall), None);
}

#[test]
fn round_shapes_meet_off_centre() {
    let hit = ball([-8.0, 3.0, 0.0], 2.0).sweep([16.0, 0.0, 0.0], &capsule([0.0, 0.0, -1.0], Z, 3.0)).unwrap();
    assert_near([hit.t], [0.25]);
    assert_near(hit.normal, [-0.8, 0.6, 0.0]);
    assert_near(hit.point, [-2.4, 1.8, 0.0]);
}

#[test]
fn shapes_of_no_thickness_hit_what_they_would_cross() {
    let point = segment(Y, Y);
    assert_eq!(point.sweep([0.0, -2.0, 0.0], &sheet()).map(|hit| (hit.t, hit.normal)), Some((0.5, Y)));
    let (wire, rail) = (segment([0.0, 1.0, -1.0], [0.0, 1.0, 1.0]), segment([-1.0, 0.0, 0.0], X));
    assert_eq!(wire.sweep([0.0, -4.0, 0.0], &rail).map(|hit| (hit.t, hit.normal)), Some((0.25, Y)));
    assert_eq!((sheet() + Y).sweep([1.0, -2.0, 0.0], &sheet()).map(|hit| (hit.t, hit.normal)), Some((0.5, Y)));
}

#[test]
fn and_do_so_however_gently_they_come_down() {
    let flat: [Shape3; 4] = [
        segment(ORIGIN, ORIGIN).into(),
        segment(ORIGIN, [0.25, 0.0, 0.5]).into(),
        cuboid(ORIGIN, [0.25, 0.0, 0.25]).into(),
        sheet().into(),
    ];
    for (shape, height) in flat.into_iter().flat_map(|shape| [1e-2, 1e-3, 1e-4, -1e-3].map(|height| (shape, height))) {
        let hit = (shape + [-0.5, height, 0.0]).sweep([1.0, -2.0 * height, 0.0], &sheet());
        let hit = hit.unwrap_or_else(|| panic!("{shape:?} passes through from {height}"));
        assert_within([hit.t], [0.5], 1e-3);
        assert_within(hit.normal, scaled(Y, height.signum()), 1e-6);
    }
}

#[test]
fn no_move_from_the_deepest_place_goes_deeper() {
    let block = cube(ORIGIN, Y, 0.0);
    for direction in [X, Y, Z, [1.0; 3]].into_iter().flat_map(|axis| [axis, scaled(axis, -1.0)]) {
        assert_eq!([block.sweep(direction, &block), ball(ORIGIN, 1.0).sweep(direction, &block)], [None; 2]);
    }
}

#[test]
fn a_displacement_that_is_zero_or_not_finite_hits_nothing() {
    for displacement in [ORIGIN, [0.0, f32::NEG_INFINITY, 0.0], [f32::NAN, -1.0, 0.0]] {
        assert_eq!(ball([0.0, 0.5, 0.0], 1.0).sweep(displacement, &sheet()), None);
    }
    for fall in [1e-40, 3e38] {
        assert_eq!(ball([0.0, 0.5, 0.0], 1.0).sweep([0.0, -fall, 0.0], &sheet()).unwrap().t, 0.0);
    }
}
