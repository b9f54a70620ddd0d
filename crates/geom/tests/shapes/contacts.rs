//! Pairs at rest whose answers are known, most of them of a kind that has broken other libraries.

use boxwood_geom::{Capsule2, Collide2, ConvexPolygon2, Polygon2, Pose2, Ray2, Segment2, Shape2, Triangle2};
use boxwood_testkit::Rng;
use boxwood_testkit::shape_oracle::{KINDS, Placing, random_shape};

use crate::helpers::*;

const UP: Point = [0.0, 1.0];

fn base(radius: f32) -> Capsule2 {
    capsule([0.0, 0.0], [6.0, 0.0], radius)
}

#[test]
fn parallel_spines_touch_over_their_shared_span() {
    let manifold = assert_contact(capsule([2.0, 1.5], [9.0, 1.5], 1.0), base(1.0), 0.5, UP);
    assert_eq!(positions(manifold), [[6.0, 1.0], [2.0, 1.0]]);
    assert!(manifold.points().iter().all(|point| point.depth() == 0.5));
}

#[test]
fn parallel_spines_that_share_no_span_touch_at_their_caps() {
    assert_contact(capsule([9.0, 4.0], [15.0, 4.0], 3.0), base(3.0), 1.0, [0.6, 0.8]);
    let in_line = assert_contact(capsule([7.5, 0.0], [12.0, 0.0], 1.0), base(1.0), 0.5, [1.0, 0.0]);
    assert_eq!(positions(in_line), [[7.0, 0.0]]);
}

#[test]
fn crossing_spines_are_uncrossed_the_shortest_way() {
    assert_contact(capsule([2.0, -1.0], [2.0, 5.0], 0.5), base(0.5), 2.0, UP);
}

#[test]
fn coincident_spines_part_sideways() {
    for (start, end) in [(0.0, 6.0), (6.0, 0.0), (4.0, 9.0)] {
        let manifold = capsule([start, 0.0], [end, 0.0], 1.0).manifold(&base(0.5)).unwrap();
        assert_eq!((manifold.depth(), manifold.normal().map(f32::abs)), (1.5, UP));
    }
}

#[test]
fn a_capsule_of_no_length_is_a_circle() {
    let dot = |at, radius| capsule(at, at, radius);
    assert_contact(dot([3.0, 4.0], 3.0), dot([0.0, 0.0], 3.0), 1.0, [0.6, 0.8]);
    assert_contact(dot([2.0, 1.0], 1.0), base(0.5), 0.5, UP);
    let concentric = dot([1.0, 1.0], 1.0).manifold(&dot([1.0, 1.0], 2.0)).unwrap();
    assert_near([concentric.depth(), concentric.normal()[0].hypot(concentric.normal()[1])], [3.0, 1.0]);
}

#[test]
fn all_of_a_capsule_inside_a_polygon_must_clear_the_wall() {
    let (inside, room) = (capsule([2.0, 3.0], [3.0, 5.0], 0.5), block([0.0, 0.0], [10.0, 8.0]));
    assert_contact(inside, room, 3.5, [-1.0, 0.0]);
    assert_contact(inside, Polygon2::new(room.corners().collect::<Vec<_>>()).unwrap(), 3.5, [-1.0, 0.0]);
}

#[test]
fn a_capsule_touches_a_polygon_with_the_middle_of_its_spine() {
    let square = block([0.0, 0.0], [4.0, 4.0]);
    let corner = assert_contact(capsule([3.0, 11.0], [11.0, 5.0], 5.5), square, 0.5, [0.6, 0.8]);
    assert_eq!(positions(corner), [[4.0, 4.0]]);
    let face = assert_contact(capsule([-3.0, 4.5], [9.0, 4.5], 1.0), square, 0.5, UP);
    assert_eq!(positions(face), [[4.0, 4.0], [0.0, 4.0]]);
}

#[test]
fn touching_is_an_overlap_without_a_manifold_down_to_the_last_bit() {
    let at = |y: f32| capsule([0.0, y], [6.0, y], 1.0);
    assert!(
        at(2.0).overlaps(&base(1.0))
            && at(2.0).manifold(&base(1.0)).is_none()
            && at(2.0).separation(&base(1.0)).is_none()
    );
    let manifold = at(2f32.next_down()).manifold(&base(1.0)).unwrap();
    assert_eq!((manifold.depth(), manifold.normal()), (f32::EPSILON, UP));
    assert!(!at(2f32.next_up()).overlaps(&base(1.0)));
    assert!(circle([3.0, 4.0], 2.0).overlaps(&circle([0.0; 2], 3.0)));
    assert!(circle([3.0, 4.0], 2.0).manifold(&circle([0.0; 2], 3.0)).is_none());
}

#[test]
fn shapes_that_share_an_edge_or_a_corner_only_touch() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let quadrants = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
        let corners = quadrants.map(|signs| signs.map(|sign: f32| sign * rng.range(1.0, 2.0) + 0.3));
        let [a, b, c, d] = corners;
        let (first, second) = (Triangle2::new(a, b, c).unwrap(), Triangle2::new(c, d, a).unwrap());
        assert!(first.overlaps(&second) && first.manifold(&second).is_none(), "{corners:?}");
        assert!([a, b, c].iter().all(|&corner| first.contains_point(corner)), "{corners:?}");
    }
}

#[test]
fn the_winding_of_a_polygon_makes_no_difference() {
    for points in [[[0.0, 9.0], [12.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [12.0, 0.0], [0.0, 9.0]]] {
        let (near, far) = (circle([4.0, -0.5], 1.0), circle([4.0, -3.0], 1.0));
        let triangle = Triangle2::new(points[0], points[1], points[2]).unwrap();
        assert_contact(near, triangle, 0.5, [0.0, -1.0]);
        assert_contact(near, ConvexPolygon2::new(&points).unwrap(), 0.5, [0.0, -1.0]);
        assert_contact(near, Polygon2::new(points).unwrap(), 0.5, [0.0, -1.0]);
        assert_eq!((far.manifold(&triangle), far.distance(&triangle)), (None, 2.0));
    }
}

#[test]
fn repeated_and_collinear_points_make_no_difference() {
    let points = [[0.0, 0.0], [2.0, 0.0], [4.0, 0.0], [4.0, 4.0], [4.0, 4.0], [0.0, 4.0], [0.0, 0.0]];
    assert_contact(circle([2.0, -0.5], 1.0), ConvexPolygon2::new(&points).unwrap(), 0.5, [0.0, -1.0]);
    assert_contact(circle([2.0, -0.5], 1.0), Polygon2::new(points).unwrap(), 0.5, [0.0, -1.0]);
}

#[test]
fn segments_in_line_and_the_tips_of_slivers_keep_their_distance() {
    let ledge = Segment2::new([0.0, 0.0], [3.0, 4.0]).unwrap();
    assert_eq!(ledge.distance(&(ledge + [6.0, 8.0])), 5.0);
    let sliver = Triangle2::new([0.0, 0.0], [10.0, 1e-9], [10.0, -1e-9]).unwrap();
    assert_eq!(circle([-3.0, 0.0], 1.0).distance(&sliver), 2.0);
}

#[test]
fn features_hold_while_a_crate_rocks_and_slides_on_a_floor() {
    let (floor, crate_) = (block([-9.0, -1.0], [9.0, 0.0]), block([-1.0, -0.01], [1.0, 2.0]));
    let features = |shape: Shape2| -> Vec<_> {
        shape.manifold(&floor).unwrap().points().iter().map(|point| point.feature()).collect()
    };
    let at_rest = features(crate_.into());
    assert!(at_rest.len() == 2 && at_rest[0] != at_rest[1]);
    for step in -20..=20 {
        let (x, angle) = (step as f32 * 0.3, step as f32 * 2e-4);
        assert_eq!(features(crate_.transformed(Pose2::new([x, 0.0], angle)).into()), at_rest);
        for shape in [Shape2::from(circle([0.0, 0.9], 1.0)), capsule([0.0, 0.9], [0.0, 3.0], 1.0).into()] {
            assert_eq!(features(shape.transformed(Pose2::new([x, 0.0], angle))), features(shape));
        }
    }
    assert_ne!(features((crate_ + [8.5, 0.0]).into()), at_rest);
}

#[test]
fn a_shape_that_a_move_makes_non_finite_touches_nothing() {
    let (mut rng, all, ell) = (Rng::new(2), circle([0.0; 2], f32::MAX), Polygon2::new(ELL).unwrap());
    for kind in 0..KINDS {
        let shape = random_shape(&mut rng, kind, Placing::PLAIN);
        let (overflowed, spun) =
            (shape + [f32::MAX, 0.0] + [f32::MAX, 0.0], shape.transformed(Pose2::new([0.0; 2], f32::INFINITY)));
        for lost in [shape + [f32::NAN, 0.0], shape + [0.0, f32::NEG_INFINITY], overflowed, spun] {
            assert!(!lost.overlaps(&all) && !all.overlaps(&lost) && !lost.overlaps(&lost), "{lost:?}");
            assert_eq!((lost.manifold(&all), lost.separation(&all), lost.sweep([1.0, 1.0], &all)), (None, None, None));
            assert!(lost.distance(&all) == f32::INFINITY && !lost.contains_point([0.0; 2]));
            assert!(lost.cast_ray(&Ray2::new([0.0; 2], [1.0, 0.0])).is_none() && !lost.aabb().is_finite());
        }
    }
    assert!(!ell.overlaps(&(circle([1.0; 2], 1.0) + [f32::NAN, 0.0])));
}

#[test]
fn shapes_within_rounding_of_touching_get_one_verdict_in_both_orders() {
    let speck = Capsule2::new([-38.43137, 38.431374], 7.6293945e-6, 38.43137, [0.0, 1.0]).unwrap();
    let below = Capsule2::new([-38.43137, -39.215683], 1.5686226, 38.43137, [0.0, -1.0]).unwrap();
    for ulps in -4..=4 {
        let moved = speck + [0.0, ulps as f32 * 3.8e-6];
        assert_eq!(moved.overlaps(&below), below.overlaps(&moved), "{ulps}");
        assert_eq!(moved.manifold(&below).is_some(), below.manifold(&moved).is_some(), "{ulps}");
    }
}

#[test]
fn the_nearest_point_just_past_the_end_of_a_far_spine_is_the_corner() {
    let far = Capsule2::new([5.2374103e36, -2.6169373e36], 5.2338745e36, 2.4651903e-32, [-7.496127e-5, 1.0]).unwrap();
    let corner = [1.23010875e33, -2.5612402e31];
    let points = [[-1.4376698e-6, -6.2197036e32], [6.2357995e32, -3.1965819e32], corner, [-6.2865562e32, 6.2238163e32]];
    let [x, y] = far.separation(&boxwood_geom::Polygon2::new(points).unwrap()).unwrap().point();
    assert!((x - corner[0]).abs() < 5e31 && (y - corner[1]).abs() < 5e31, "{x}, {y}");
}
