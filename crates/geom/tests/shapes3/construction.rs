//! Constructors and poses.

use std::collections::HashSet;

use boxwood_geom::ShapeError::{NegativeSize, NonFinite, NonPositiveRadius, ZeroArea, ZeroOrientation};
use boxwood_geom::{Aabb3, Ball3, Capsule3, Cuboid3, Pose3, Ray3, Segment3, Triangle3};

use crate::helpers::*;

#[test]
fn bad_input_is_refused_with_its_cause() {
    let (nan, huge) = ([0.0, f32::NAN, 0.0], [3e38, 0.0, 0.0]);
    assert_eq!([Ball3::new(nan, 1.0), Ball3::new(X, 0.0)], [NonFinite, NonPositiveRadius].map(Err));
    assert_eq!(
        [(-1.0, 1.0, Y), (1.0, -1.0, Y), (1.0, 1.0, ORIGIN), (1.0, 1.0, nan)]
            .map(|(l, r, o)| Capsule3::new(X, l, r, o)),
        [NegativeSize, NonPositiveRadius, ZeroOrientation, NonFinite].map(Err)
    );
    assert_eq!(Capsule3::from_spine(huge, scaled(huge, -1.0), 1.0), Err(NonFinite));
    assert_eq!([Segment3::new(X, nan), Segment3::new(huge, scaled(huge, -1.0))], [Err(NonFinite); 2]);
    assert_eq!(
        [nan, X, [3.0, -2.0, 0.0]].map(|tip| Triangle3::new(X, Y, tip)),
        [NonFinite, ZeroArea, ZeroArea].map(Err)
    );
    assert_eq!([Cuboid3::new(nan, X), Cuboid3::new(X, [1.0, -1.0, 1.0])], [NonFinite, NegativeSize].map(Err));
    let block = cuboid(ORIGIN, X);
    assert_eq!([block.rounded(f32::INFINITY), block.rounded(-1.0)], [NonFinite, NegativeSize].map(Err));
    assert_eq!(block.with_rotation([0.0; 4]), Err(ZeroOrientation));
    assert_eq!(
        [Aabb3::EVERYTHING, Aabb3 { min: X, max: Y }].map(Cuboid3::try_from),
        [NonFinite, NegativeSize].map(Err)
    );
}

#[test]
fn the_least_shapes_are_accepted() {
    assert_eq!(capsule(Y, Y, 1.0).length(), 0.0);
    assert_eq!(Capsule3::new(Y, 1.0, 1.0, [0.0, 0.0, -1e-44]).unwrap().orientation(), [0.0, 0.0, -1.0]);
    assert_eq!(triangle(ORIGIN, X, [2.0, 1e-30, 0.0]).normal(), Z);
    assert_touch(cuboid(Y, ORIGIN), segment(Y, Y));
}

#[test]
fn poses_compose_and_undo() {
    let (outer, inner) =
        (turn([1.0, 2.0, 3.0], [3.0, 1.0, 2.0], 50.0), turn([-1.0, 0.5, 0.0], [0.0, 1.0, 1.0], -130.0));
    let point = [0.3, -0.8, 1.1];
    assert_near((outer * inner).apply(point), outer.apply(inner.apply(point)));
    assert_near(outer.inverse().apply(outer.apply(point)), point);
    assert_near(turn(ORIGIN, [1.0; 3], 120.0).rotate(X), Y);
    assert_eq!([Pose3::new(ORIGIN, [0.0; 4]), turn(ORIGIN, ORIGIN, 40.0), Pose3::default()], [Pose3::IDENTITY; 3]);
    assert_eq!(Pose3::new(outer.translation(), outer.rotation()), outer);
    assert_eq!(Pose3::new(ORIGIN, [3e38, 0.0, 0.0, 0.0]).rotation(), [1.0, 0.0, 0.0, 0.0]);

    let [x, y, z, w] = (0..10_000).fold(Pose3::IDENTITY, |pose, _| inner * pose).rotation();
    assert_within([x * x + y * y + z * z + w * w], [1.0], 1e-6);
}

#[test]
fn quarter_turns_are_exact() {
    let turns =
        [X, Y, Z].into_iter().flat_map(|axis| [-90.0, 90.0, 180.0, 270.0, 360.0].map(|by| turn(ORIGIN, axis, by)));
    for pose in turns.clone().flat_map(|outer| turns.clone().map(move |inner| outer * inner)) {
        let mut sizes = pose.rotate([0.1, 0.7, 1.3]).map(f32::abs);
        sizes.sort_by(f32::total_cmp);
        assert_eq!(sizes, [0.1, 0.7, 1.3], "{pose:?}");
    }
}

#[test]
fn boxes_and_rays_follow_a_pose() {
    let (pose, block) = (turn([1.0, 2.0, 3.0], [3.0, 1.0, 2.0], 50.0), cuboid(X, [1.0, 2.0, 0.5]));
    let (got, want) = (block.aabb().transformed(pose), Aabb3::from_points(block.transformed(pose).corners()));
    assert_near(got.min, want.min);
    assert_near(got.max, want.max);
    assert_eq!([Aabb3::EMPTY, Aabb3::EVERYTHING].map(|aabb| aabb.transformed(pose)), [Aabb3::EMPTY, Aabb3::EVERYTHING]);

    let ray = Ray3::new(X, [0.0, 2.0, 0.0]).with_range(1.0, 3.0).transformed(pose);
    assert_eq!((ray.t_min(), ray.t_max()), (1.0, 3.0));
    assert_near(ray.at(2.0), pose.apply([1.0, 4.0, 0.0]));
}

#[test]
fn shapes_are_equal_by_value() {
    let mut shapes = HashSet::from(standing_shapes());
    shapes.extend(standing_shapes().map(|shape| shape + [-0.0; 3]));
    assert_eq!(shapes.len(), 7);
    shapes.extend(standing_shapes().map(|shape| shape + X));
    assert_eq!(shapes.len(), 14);
}
