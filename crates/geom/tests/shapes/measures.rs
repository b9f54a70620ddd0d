//! What one shape says about itself, and how it moves.

use std::collections::HashSet;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use boxwood_geom::{Aabb2, Capsule2, Collide2, ConvexPolygon2, Polygon2, Pose2, Segment2, Shape2};
use boxwood_testkit::Rng;
use boxwood_testkit::shape_oracle::{Figure, KINDS, Placing, check_pair, random_shape};

use crate::helpers::*;

fn pill() -> Capsule2 {
    Capsule2::new([0.0, 0.0], 4.0, 1.0, [1.0, 0.0]).unwrap()
}

#[test]
fn a_capsule_knows_its_size_and_its_spine() {
    let pill = pill();
    assert_near([pill.perimeter(), pill.area()], [TAU + 8.0, PI + 8.0]);
    assert_eq!([pill.spine_start(), pill.center(), pill.spine_end()], [[-2.0, 0.0], [0.0, 0.0], [2.0, 0.0]]);
    assert_eq!((pill.length(), pill.radius(), pill.aabb()), (4.0, 1.0, Aabb2::new([-3.0, -1.0], [3.0, 1.0])));
    assert_near(Capsule2::new([0.0; 2], 5.0, 1.0, [3e30, 4e30]).unwrap().orientation(), [0.6, 0.8]);
}

#[test]
fn a_capsule_answers_about_points_and_circles() {
    let pill = pill();
    assert!(pill.contains_point([3.0, 0.0]) && pill.contains_point([0.0, 0.8]) && !pill.contains_point([0.0, 1.5]));
    assert_eq!([[10.0, 0.0], [1.0, 0.5]].map(|point| pill.distance_to_point(point)), [7.0, 0.0]);
    assert_eq!([[0.0, 3.0], [1.0, -0.5]].map(|point| pill.closest_boundary_point(point)), [[0.0, 1.0], [1.0, -1.0]]);
    assert_eq!(pill.closest_boundary_point([1.0, 0.0]).map(f32::abs), [1.0, 1.0]);
    assert!(pill.overlaps(&circle([0.0, 1.5], 1.0)));
    assert!(!pill.contains_point([f32::NAN, 0.0]) && pill.distance_to_point([f32::NAN, 0.0]) == f32::INFINITY);
}

#[test]
fn the_closest_point_is_right_from_far_away() {
    let square = block([0.0; 2], [1.0; 2]);
    assert_near(square.closest_boundary_point([0.3, 1e4]), [0.3, 1.0]);
    assert_near(square.closest_boundary_point([1.3, 1e4]), [1.0, 1.0]);
}

#[test]
fn a_move_changes_only_the_centre_of_a_capsule() {
    let slanted = Capsule2::new([1.0, 2.0], 0.3, 0.1, [1.0, 7.0]).unwrap();
    for moved in [slanted + [1e7, 0.0], slanted.with_center([1e7 + 1.0, 2.0])] {
        assert_eq!(moved.center(), [1e7 + 1.0, 2.0]);
        assert_eq!(moved.with_center([1.0, 2.0]), slanted);
    }
}

#[test]
fn equal_shapes_hash_alike() {
    let same =
        [pill(), capsule([-2.0, 0.0], [2.0, 0.0], 1.0), Capsule2::new([-0.0; 2], 4.0, 1.0, [9.0, -0.0]).unwrap()];
    assert_eq!(HashSet::from(same).len(), 1);
    let lost = Shape2::from(block([0.0; 2], [1.0; 2])) + [f32::NAN; 2];
    assert_eq!(HashSet::from([lost, lost, pill().into(), (pill() + [1.0, 0.0]).into()]).len(), 3);
}

#[test]
fn measures_are_those_of_a_fine_outline() {
    let mut rng = Rng::new(1);
    for kind in (0..KINDS).cycle().take(120).filter(|&kind| kind != 2) {
        let shape = random_shape(&mut rng, kind, Placing::PLAIN);
        let points: Vec<_> = shape.outline(1024).collect();
        let (mut area, mut perimeter, mut moment) = (0.0, 0.0, [0.0; 2]);
        for i in 0..points.len() {
            let [a, b] = [points[i], points[(i + 1) % points.len()]].map(|point| point.map(f64::from));
            let piece = (a[0] * b[1] - a[1] * b[0]) / 2.0;
            (area, perimeter) = (area + piece, perimeter + (b[0] - a[0]).hypot(b[1] - a[1]));
            moment = [0, 1].map(|axis| moment[axis] + piece * (a[axis] + b[axis]) / 3.0);
        }
        let ([x, y], bounds) = (shape.centroid(), Aabb2::from_points(points.iter().copied()));
        let errors =
            [(shape.area(), area), (shape.perimeter(), perimeter), (x, moment[0] / area), (y, moment[1] / area)];
        assert!(errors.iter().all(|&(got, want)| (f64::from(got) - want).abs() < 1e-3), "{shape:?} {errors:?}");
        assert!(shape.aabb().expanded(1e-5).contains(bounds) && bounds.expanded(1e-4).contains(shape.aabb()));
        let figure = Figure::from(shape);
        assert!(points.iter().step_by(37).all(|&point| figure.gap_to(point).abs() < 1e-5), "{shape:?}");
    }
}

#[test]
fn an_outline_has_as_many_points_as_were_asked_for() {
    assert_eq!([0, 3, 16].map(|segments| circle([0.0; 2], 1.0).outline(segments).count()), [3, 3, 16]);
    assert_eq!(
        [pill().outline(16).count(), block([0.0; 2], [1.0; 2]).rounded(1.0).unwrap().outline(16).count()],
        [18, 20]
    );
    assert_eq!(pill().outline(usize::MAX).take(5).count(), 5);
    let ledge = Segment2::new([0.0, 0.0], [3.0, 4.0]).unwrap();
    assert_eq!(ledge.outline(16).collect::<Vec<_>>(), [[0.0, 0.0], [3.0, 4.0]]);
    assert_eq!((ledge.area(), ledge.length(), ledge.perimeter(), ledge.centroid()), (0.0, 5.0, 10.0, [1.5, 2.0]));
}

#[test]
fn a_concave_outline_is_measured_in_either_winding() {
    for points in [ELL.to_vec(), ELL.into_iter().rev().collect()] {
        let ell = Polygon2::new(points).unwrap();
        assert_eq!((ell.area(), ell.perimeter(), ell.aabb()), (28.0, 32.0, Aabb2::new([0.0; 2], [8.0; 2])));
        assert_near(ell.centroid(), [19.0 / 7.0; 2]);
        assert!(ell.edges().any(|edge| (edge.start(), edge.end()) == (ELL[0], ELL[1])) && ell.edges().count() == 6);
    }
}

#[test]
fn a_pose_turns_then_translates_and_its_inverse_undoes_that() {
    let (pose, other) = (Pose2::new([10.0, 0.0], FRAC_PI_2), Pose2::new([1.0, 2.0], -0.3));
    assert_near(pose.apply([1.0, 2.0]), [8.0, 1.0]);
    assert_near(pose.inverse().apply([8.0, 1.0]), [1.0, 2.0]);
    assert_near((pose * other).apply([3.0, 4.0]), pose.apply(other.apply([3.0, 4.0])));
    assert_near(pill().transformed(pose).spine_end(), [10.0, 2.0]);
    assert_near([other.angle()], [-0.3]);
    assert_eq!(Pose2::from_direction([10.0, 0.0], [0.0, 5.0]).unwrap().apply([1.0, 2.0]), [8.0, 1.0]);
}

#[test]
fn a_polygon_that_a_move_flattens_still_answers() {
    let mut rng = Rng::new(2);
    for _ in 0..3000 {
        let (far, kind) = (Pose2::new(rng.point(-9e7, 9e7), rng.range(0.0, TAU)), 3 + rng.below(3));
        let flattened = random_shape(&mut rng, kind, Placing::PLAIN).transformed(far);
        // Back near the origin, the oracle's tolerance is tight again.
        let (a, b) = (flattened + far.translation().map(|x| -x), random_shape(&mut rng, kind - 3, Placing::PLAIN));
        check_pair(&a, &b, &a.into(), &b.into());
    }
    assert_eq!((ConvexPolygon2::regular([0.0; 2], 1.0, 8).unwrap() + [1e9; 2]).area(), 0.0);
}

#[test]
fn an_outline_stops_at_the_greatest_number() {
    let vast = boxwood_geom::Capsule2::new([1.7e38, -2.9e38], 1e7, f32::MAX, [-1e-23, 1.0000001]).unwrap();
    assert!(vast.outline(8).flatten().all(f32::is_finite));
    assert_eq!(vast.outline(8).next().map(|[x, _]| x.abs() >= 1.7e38), Some(true));
}
