//! Rays against one shape.

use boxwood_geom::{Ray3, Shape3};

use crate::helpers::*;

#[test]
fn a_ray_hits_every_shape_from_below_within_its_range() {
    for shape in standing_shapes() {
        let ray = Ray3::new([0.0, -8.0, 0.0], [0.0, 2.0, 0.0]);
        let hit = shape.cast_ray(&ray).unwrap_or_else(|| panic!("misses {shape:?}"));
        assert_near([hit.t], [4.0]);
        assert_near(hit.point, ORIGIN);
        assert!(hit.normal[1] < 0.0 && hit.part == 0, "{hit:?}");
        assert!(shape.cast_ray(&ray.with_max(4.0)).is_some(), "{shape:?}");
        assert_eq!([shape.cast_ray(&ray.with_max(3.99)), shape.cast_ray(&ray.with_range(5.0, 9.0))], [None; 2]);
        assert_eq!(shape.cast_ray(&Ray3::new([0.0, -8.0, 0.0], [0.0, -1.0, 0.0])), None);

        let backward = Ray3::new([0.0, 8.0, 0.0], Y).with_range(f32::NEG_INFINITY, 0.0);
        assert_near([shape.cast_ray(&backward).unwrap().t], [-8.0]);
    }
}

#[test]
fn a_ray_that_starts_inside_hits_there_with_the_nearest_way_out() {
    let shapes: [Shape3; 4] = [
        ball(ORIGIN, 1.0).into(),
        capsule([-1.0, 0.0, 0.0], X, 1.0).into(),
        cube(ORIGIN, Y, 30.0).into(),
        cuboid(ORIGIN, [0.5; 3]).rounded(0.5).unwrap().into(),
    ];
    for (shape, height) in shapes.into_iter().flat_map(|shape| [(shape, 0.75), (shape, 1.0)]) {
        for direction in [X, Y, [0.0, -1.0, 0.0], ORIGIN] {
            let hit = shape.cast_ray(&Ray3::new([0.0, height, 0.0], direction)).unwrap();
            assert_eq!((hit.t, hit.point, hit.normal), (0.0, [0.0, height, 0.0], Y), "{shape:?} {direction:?}");
        }
    }
}

#[test]
fn a_ray_along_a_face_or_through_a_corner_hits() {
    let along = Ray3::new([-20.0, 0.0, 0.0], X);
    assert_near([sheet().cast_ray(&along).unwrap().t], [15.0]);
    assert_eq!(cube([0.0, -1.0, 0.0], Y, 0.0).cast_ray(&along).unwrap().t, 19.0);
    assert_eq!(segment(ORIGIN, X).cast_ray(&along).unwrap().t, 20.0);
    assert_eq!(cube(ORIGIN, Y, 0.0).cast_ray(&Ray3::new([-2.0, 4.0, 1.0], [3.0, -3.0, 0.0])).unwrap().t, 1.0);
    assert_eq!(cube(ORIGIN, Y, 0.0).cast_ray(&Ray3::new([-2.0, 4.0, 0.0], [1.0, -1.0, 0.0])).unwrap().t, 3.0);
    assert_eq!(cube(ORIGIN, Y, 0.0).cast_ray(&Ray3::new([-2.0, -2.0, 0.0], [1.0, 3.0, 0.0])).unwrap().t, 1.0);
}

#[test]
fn no_ray_slips_between_triangles_that_share_an_edge() {
    let (a, b) = ([0.3, 0.1, -0.7], [1.9, 0.6, 2.3]);
    let halves = [triangle(a, b, [-2.0, 0.4, 1.0]), triangle([3.0, 0.2, -1.0], b, a)];
    for step in 1..200 {
        let (share, angle) = (step as f32 / 200.0, step as f32);
        let from = [3.0 * angle.sin(), 7.0, 3.0 * angle.cos()];
        let ray = Ray3::new(from, sum(sum(scaled(a, share), scaled(b, 1.0 - share)), scaled(from, -1.0)));
        assert_near([halves.iter().find_map(|half| half.cast_ray(&ray)).unwrap().t], [1.0]);
    }
}

#[test]
fn a_distant_ray_hits_a_small_ball_precisely() {
    let hit = ball(ORIGIN, 0.05).cast_ray(&Ray3::new([-10_000.0, 0.03, 0.0], X)).unwrap();
    assert_near(hit.normal, [-0.8, 0.6, 0.0]);
    assert_eq!(ball(ORIGIN, 0.05).cast_ray(&Ray3::new([-10_000.0, 0.051, 0.0], X)), None);
}

#[test]
fn an_invalid_ray_misses() {
    let rays = [
        Ray3::new([f32::NAN, 0.0, 0.0], X),
        Ray3::new([f32::INFINITY, 0.0, 0.0], [-1.0, 0.0, 0.0]),
        Ray3::new(ORIGIN, [f32::INFINITY, 0.0, 0.0]),
        Ray3::new(ORIGIN, X).with_range(1.0, 0.0),
    ];
    assert!(standing_shapes().iter().all(|shape| rays.iter().all(|ray| shape.cast_ray(ray).is_none())));
}
