//! What one shape says about itself.

use std::f32::consts::PI;

use boxwood_geom::{Aabb3, Shape3};

use crate::helpers::*;

#[test]
fn volumes_and_centroids_follow_the_formulas() {
    let die = cuboid(X, [1.0, 0.5, 0.25]).rounded(0.5).unwrap();
    let known: [(Shape3, f32, Point); 6] = [
        (ball(Y, 0.5).into(), PI / 6.0, Y),
        (capsule(ORIGIN, [0.0, 0.0, 2.0], 0.5).into(), PI / 2.0 + PI / 6.0, Z),
        (segment(ORIGIN, [2.0, 0.0, 0.0]).into(), 0.0, X),
        (triangle([3.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 3.0]).into(), 0.0, [1.0; 3]),
        (cuboid(X, [1.0, 0.5, 0.25]).into(), 1.0, X),
        (die.into(), 1.0 + 3.5 + 3.5 * PI / 4.0 + PI / 6.0, X),
    ];
    let pose = turn([1.0, 2.0, 3.0], [3.0, 1.0, 2.0], 50.0);
    for (shape, volume, centroid) in known {
        assert_near([shape.volume(), shape.transformed(pose).volume()], [volume; 2]);
        assert_near(shape.transformed(pose).centroid(), pose.apply(centroid));
    }
    assert_eq!(cuboid(ORIGIN, [3e38, 3e38, 0.0]).volume(), 0.0);
}

#[test]
fn an_outline_lies_on_the_surface_and_fills_the_box() {
    let pose = turn([1.0, 2.0, 3.0], [3.0, 1.0, 2.0], 50.0);
    for shape in standing_shapes().map(|shape| shape.transformed(pose)) {
        let points: Vec<Point> = shape.outline(32).flatten().collect();
        points.iter().for_each(|&point| assert_near(shape.closest_boundary_point(point), point));
        let drawn = Aabb3::from_points(points);
        assert!(
            shape.aabb().expanded(1e-5).contains(drawn) && drawn.expanded(0.06).contains(shape.aabb()),
            "{shape:?}"
        );
    }
    // Three circles; with two rings and four sides; and so on.
    assert_eq!(standing_shapes().map(|shape| shape.outline(16).count()), [48, 68, 68, 1, 3, 12, 120]);
    assert_eq!(ball(ORIGIN, 1.0).outline(0).count(), 12);
}

#[test]
fn the_closest_boundary_point_is_found_from_either_side() {
    let block = cuboid(ORIGIN, [2.0, 1.0, 3.0]);
    assert_eq!(block.closest_boundary_point([0.5, -0.75, 0.0]), [0.5, -1.0, 0.0]);
    assert_eq!(block.closest_boundary_point([5.0, 5.0, 0.0]), [2.0, 1.0, 0.0]);
    assert_eq!([[5.0, 5.0, 0.0], ORIGIN].map(|point| block.distance_to_point(point)), [5.0, 0.0]);
    assert_eq!(block.closest_boundary_point([1e30, 0.0, 0.0]), [2.0, 0.0, 0.0]);
    assert_eq!(block.distance_to_point([f32::NAN, 0.0, 0.0]), f32::INFINITY);
    // From the spine, any way square to it is as short.
    let [x, y, z] = capsule([-1.0, 0.0, 0.0], X, 0.5).closest_boundary_point([0.25, 0.0, 0.0]);
    assert_near([x, y.hypot(z)], [0.25, 0.5]);
}

#[test]
fn a_shape_contains_its_boundary_and_no_more() {
    let block = cuboid(ORIGIN, [2.0, 1.0, 3.0]);
    assert!(block.corners().into_iter().all(|corner| block.contains_point(corner)));
    assert!(!block.contains_point([0.0, 1f32.next_up(), 0.0]));
    let slanted = triangle([0.3, 0.1, -0.7], [1.9, 0.6, 2.3], [-2.0, 0.4, 1.0]);
    assert!(slanted.corners().into_iter().chain([slanted.centroid()]).all(|point| slanted.contains_point(point)));
    assert!(!slanted.contains_point(sum(slanted.centroid(), scaled(slanted.normal(), 1e-5))));
    assert!(segment(ORIGIN, [3.0, 6.0, 9.0]).contains_point([1.0, 2.0, 3.0]));
    assert!(ball(ORIGIN, 13.0).contains_point([3.0, 4.0, 12.0]));
}
