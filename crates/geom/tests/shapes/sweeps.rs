//! Moving shapes and rays whose answers are known.

use boxwood_geom::{Collide2, ConvexPolygon2, Pose2, Ray2, RayHit2, Segment2, Shape2, Triangle2};
use boxwood_testkit::Rng;
use boxwood_testkit::shape_oracle::check_ray;

use crate::helpers::*;

fn parts(hit: Option<RayHit2>) -> [f32; 5] {
    let RayHit2 { t, point: [x, y], normal, .. } = hit.expect("it hits");
    [t, x, y, normal[0], normal[1]]
}

/// Shapes that stand on y = 0, around x = 0.
fn standing() -> [Shape2; 4] {
    let crate_ = block([-0.5, 0.0], [0.5, 1.0]);
    let cushion = (crate_ + [0.0, 0.25]).rounded(0.25).unwrap();
    [capsule([0.0, 0.5], [0.0, 1.5], 0.5).into(), circle([0.0, 0.5], 0.5).into(), crate_.into(), cushion.into()]
}

#[test]
fn a_sweep_from_a_floor_hits_only_if_it_goes_deeper() {
    let floor = block([-9.0, -1.0], [9.0, 0.0]);
    for shape in standing().into_iter().flat_map(|shape| [shape, shape + [0.0, -0.125]]) {
        for free in [[30.0, 0.0], [-3.0, 0.0], [1.0, 1.0], [0.0, 0.0], [f32::NAN, -1.0], [0.0, f32::NEG_INFINITY]] {
            assert_eq!(shape.sweep(free, &floor), None, "{shape:?} by {free:?}");
        }
        let hit = shape.sweep([1.0, -0.001], &floor).unwrap();
        assert_eq!((hit.t, hit.normal, hit.point[1]), (0.0, [0.0, 1.0], 0.0));
    }
}

#[test]
fn the_next_tile_of_a_floor_takes_nothing_from_a_slide() {
    let mut rng = Rng::new(1);
    for round in 0..500 {
        let pose = if round == 0 { Pose2::IDENTITY } else { Pose2::new(rng.point(-1.0, 1.0), rng.range(-0.7, 0.7)) };
        let (tile, slide) = (block([2.0, -1.0], [3.0, 0.0]).transformed(pose), pose.rotate([4.0, 0.0]));
        for shape in standing() {
            let hit = shape.transformed(pose).sweep(slide, &tile);
            assert!(round > 0 || hit.is_some());
            hit.inspect(|hit| assert_near(hit.normal, pose.rotate([0.0, 1.0])));
        }
    }
    assert_eq!(block([0.0, 0.0], [2.0, 1.0]).sweep([1.0, 0.0], &block([2.0, -1.0], [3.0, 0.0])), None);
}

#[test]
fn a_fast_small_shape_does_not_pass_through_a_segment() {
    let wall = Segment2::new([50.0, -1.0], [50.0, 1.0]).unwrap();
    assert_near(parts(circle([0.0; 2], 0.001).sweep([1e6, 0.0], &wall)), [5e-5, 50.0, 0.0, -1.0, 0.0]);
    assert_near(
        parts(Segment2::new([0.0; 2], [0.0; 2]).unwrap().sweep([100.0, 1.0], &wall)),
        [0.5, 50.0, 0.5, -1.0, 0.0],
    );
}

#[test]
fn a_sweep_that_ends_touching_hits_at_one() {
    let (ball, wall) = (circle([0.0; 2], 1.0), block([4.0, -1.0], [5.0, 1.0]));
    assert_eq!(parts(ball.sweep([3.0, 0.0], &wall)), [1.0, 4.0, 0.0, -1.0, 0.0]);
    assert_eq!(ball.sweep([2.999, 0.0], &wall), None);
}

#[test]
fn a_sweep_meets_a_curve_where_the_normal_says() {
    let rock = circle([10.0, 0.0], 3.0);
    assert_near(parts(circle([0.0, 3.0], 2.0).sweep([12.0, 0.0], &rock)), [0.5, 7.6, 1.8, -0.8, 0.6]);
    assert_near(parts(circle([0.0, 5.0], 2.0).sweep([20.0, 0.0], &rock)), [0.5, 10.0, 3.0, 0.0, 1.0]);
}

#[test]
fn any_move_from_the_very_middle_is_a_way_out() {
    let square = block([-1.0, -1.0], [1.0, 1.0]);
    for way in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [-1.0, 2.0]] {
        assert_eq!(square.sweep(way, &square), None);
    }
}

#[test]
fn a_ray_is_cast_in_units_of_its_direction_and_within_its_range() {
    let (pill, ray) = (capsule([-2.0, 0.0], [2.0, 0.0], 1.0), Ray2::new([-9.0, 0.0], [2.0, 0.0]));
    assert_eq!(parts(pill.cast_ray(&ray)), [3.0, -3.0, 0.0, -1.0, 0.0]);
    assert_eq!(parts(pill.cast_ray(&ray.with_range(1.0, 3.0)))[0], 3.0);
    assert_eq!(parts(pill.cast_ray(&ray.with_range(4.0, 9.0)))[..3], [4.0, -1.0, 0.0]);
    for range in [[0.0, 2.5], [6.5, 9.0], [5.0, 4.0], [f32::NAN, 9.0], [f32::INFINITY; 2]] {
        assert_eq!(pill.cast_ray(&ray.with_range(range[0], range[1])), None);
    }
    let line = Ray2::new([9.0, 0.0], [2.0, 0.0]).with_range(f32::NEG_INFINITY, f32::INFINITY);
    assert_near(parts(pill.cast_ray(&line)), [-6.0, -3.0, 0.0, -1.0, 0.0]);
}

#[test]
fn a_ray_hits_from_inside_from_the_surface_and_along_an_edge() {
    let square = ConvexPolygon2::rectangle([0.0; 2], [1.0; 2]).unwrap();
    assert_eq!(parts(square.cast_ray(&Ray2::new([0.0, 0.5], [1.0, 0.0]))), [0.0, 0.0, 0.5, 0.0, 1.0]);
    assert_eq!(parts(square.cast_ray(&Ray2::new([1.0, 0.0], [1.0, 0.0]))), [0.0, 1.0, 0.0, 1.0, 0.0]);
    assert_eq!(parts(square.cast_ray(&Ray2::new([-3.0, 1.0], [1.0, -0.0])))[..3], [2.0, -1.0, 1.0]);
    assert!(square.cast_ray(&Ray2::new([0.5; 2], [0.0; 2])).is_some());
    assert!(square.cast_ray(&Ray2::new([-2.0, 0.0], [0.0; 2])).is_none());
    let in_line =
        Segment2::new([3.0, 4.0], [6.0, 8.0]).unwrap().cast_ray(&Ray2::new([0.0; 2], [0.6, 0.8].map(|x| x * 5.0)));
    assert_near(parts(in_line), [1.0, 3.0, 4.0, -0.6, -0.8]);
}

#[test]
fn a_ray_never_slips_between_shapes_that_share_a_corner() {
    let mut rng = Rng::new(2);
    for _ in 0..3000 {
        let (shared, origin) = (rng.point(-1.0, 1.0), [rng.range(-1.0, 1.0), rng.range(5.0, 50.0)]);
        let sides = [-4.0, 4.0].map(|x| Triangle2::new(shared, [x, rng.range(-1.0, 1.0)], [x, -3.0]).unwrap());
        let ray = Ray2::between(origin, shared).with_max(2.0);
        assert!(sides.iter().any(|side| side.cast_ray(&ray).is_some()), "{sides:?} {ray:?}");
    }
}

#[test]
fn a_hit_just_round_the_corner_of_a_rounded_sliver_is_on_the_ray() {
    let xs = [-31.843136, 88.26794, 77.77807, 64.60113, 48.048805, 27.256464];
    let ys = [-63.685875, -63.685898, -63.68589, -63.685883, -63.68588, -63.685875];
    let corners: Vec<_> = xs.into_iter().zip(ys).map(Point::from).collect();
    let sliver = boxwood_geom::ConvexPolygon2::hull(&corners).and_then(|sharp| sharp.rounded(31.842737)).unwrap();
    let ray = boxwood_geom::Ray2::new([-3.2941175, -3.29427], [-3.2945442, -3.2941175]);
    let hit = sliver.cast_ray(&ray).unwrap();
    assert!((hit.point[0] - ray.at(hit.t)[0]).abs() < 1e-4, "{hit:?}");
}

#[test]
fn a_ray_that_slants_into_the_far_end_of_a_face_hits_on_the_face() {
    let wall = Segment2::new([0.09264705, -0.09264705], [866_685_800.0, 865_309_600.0]).unwrap();
    let ray = Ray2::new([865_309_600.0; 2], [f32::MIN; 2]);
    assert!(wall.distance_to_point(ray.at(wall.cast_ray(&ray).unwrap().t)) < 1e3);

    let mut rng = Rng::new(3);
    for _ in 0..300 {
        let (start, slant) = (rng.point(1.0, 9.0), rng.pick(&[1e-2, 1e-3, 1e-4]));
        let wall = Segment2::new([1e-6, -1e-6], [start[0] * (1.0 + slant), start[1]]).unwrap();
        check_ray(wall.into(), &Ray2::new(start, start.map(|x| -x)));
    }
}
