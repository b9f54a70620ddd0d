//! The methods of a box.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use boxwood_geom::{Aabb2, Aabb3, Projection, Region};
use boxwood_testkit::model::Tape;

const INF: f32 = f32::INFINITY;
const ROOM: Aabb2 = Aabb2 { min: [1.0, -2.0], max: [7.0, 6.0] };

#[test]
fn measures_are_those_of_the_corners() {
    assert_eq!((ROOM.center(), ROOM.size(), ROOM.half_size()), ([4.0, 2.0], [6.0, 8.0], [3.0, 4.0]));
    assert_eq!(Aabb2::from_center_half_size([4.0, 2.0], [3.0, 4.0]), ROOM);
    assert_eq!(ROOM.expanded(0.5), Aabb2::new([0.5, -2.5], [7.5, 6.5]));
    assert_eq!(ROOM.translated([2.0, -3.0]), Aabb2::new([3.0, -5.0], [9.0, 3.0]));
}

#[test]
fn the_centre_and_half_size_of_the_largest_boxes_are_finite() {
    let huge = Aabb2::new([f32::MIN, f32::MAX], [f32::MAX, f32::MAX]);
    assert_eq!((huge.center(), huge.half_size()), ([0.0, f32::MAX], [f32::MAX, 0.0]));
}

#[test]
fn a_box_around_points_is_empty_for_none_and_invalid_for_a_nan() {
    assert_eq!(Aabb2::from_points([[7.0, 0.0], [1.0, 6.0], [3.0, -2.0]]), ROOM);
    assert_eq!(Aabb2::from_points([[0.0; 2]; 0]), Aabb2::EMPTY);
    for place in 0..3 {
        let points = (0..3).map(|i| [1.0, if i == place { f32::NAN } else { 1.0 }]);
        assert!(!Aabb2::from_points(points).is_valid());
    }
}

#[test]
fn valid_and_finite_are_separate_questions() {
    let verdict = |aabb: Aabb2| (aabb.is_valid(), aabb.is_finite());
    assert_eq!(verdict(Aabb2::new([0.0, 1.0], [-0.0, 1.0])), (true, true));
    assert_eq!(verdict(Aabb2::new([0.0, 2.0], [1.0, 1.0])), (false, true));
    assert_eq!(verdict(Aabb2::new([0.0, 0.0], [1.0, INF])), (true, false));
    assert_eq!(verdict(Aabb2::new([-INF, 0.0], [1.0, 1.0])), (true, false));
    assert_eq!(verdict(Aabb2::new([0.0, 0.0], [f32::NAN, 1.0])), (false, false));
    assert_eq!(verdict(Aabb2::default()), (false, false));
}

#[test]
fn the_closest_point_is_on_the_box_or_the_point_itself() {
    for (point, closest, distance_sq) in
        [([2.0, 3.0], [2.0, 3.0], 0.0), ([-2.0, 3.0], [1.0, 3.0], 9.0), ([10.0, -6.0], [7.0, -2.0], 25.0)]
    {
        assert_eq!((ROOM.closest_point(point), ROOM.distance_sq_to_point(point)), (closest, distance_sq));
        assert_eq!(ROOM.contains_point(point), distance_sq == 0.0);
    }
    assert_eq!(Aabb3::from_point([1.0; 3]).distance_sq_to_point([3.0, -2.0, 7.0]), 49.0);
    assert!(ROOM.distance_sq_to_point([f32::NAN, 0.0]).is_nan());
}

#[test]
fn set_operations_agree_with_intervals_on_each_axis() {
    for seed in 0..20_000 {
        let mut tape = Tape::seeded(seed).in_any_style();
        let a = tape.any_box::<3>();
        let b = tape.box_near(a);
        let are_valid = [a, b].iter().all(|aabb| (0..3).all(|i| aabb.min[i] <= aabb.max[i]));
        let corner = |pick: fn(f32, f32) -> f32, p: [f32; 3], q: [f32; 3]| [0, 1, 2].map(|i| pick(p[i], q[i]));
        let shared = Aabb3::new(corner(f32::max, a.min, b.min), corner(f32::min, a.max, b.max));
        let shared = Some(shared).filter(|shared| are_valid && shared.is_valid());
        assert_eq!(a.intersection(b), shared, "{a:?} {b:?}");
        assert_eq!([a.overlaps(b), b.overlaps(a), a.touches(b)], [shared.is_some(); 3], "{a:?} {b:?}");
        assert_eq!(a.contains(b), shared == Some(b), "{a:?} {b:?}");
        if are_valid {
            assert_eq!(a.union(b), Aabb3::new(corner(f32::min, a.min, b.min), corner(f32::max, a.max, b.max)));
            assert_eq!([a.union(Aabb3::EMPTY), Aabb3::EMPTY.union(a)], [a; 2]);
        }
    }
}

#[test]
fn both_zeros_are_one_value_and_all_nans_another() {
    let hash = |aabb: Aabb2| BuildHasherDefault::<DefaultHasher>::default().hash_one(aabb);
    let (one, other) = (Aabb2::new([0.0, f32::NAN], [1.0, 1.0]), Aabb2::new([-0.0, -f32::NAN], [1.0, 1.0]));
    assert_eq!((one, hash(one)), (other, hash(other)));
    for different in [ROOM, Aabb2::new(one.min, [1.0, 2.0]), Aabb2::new([0.0, 0.0], one.max)] {
        assert_ne!(one, different);
        assert_ne!(hash(one), hash(different));
    }
}

#[test]
fn a_box_is_its_two_corners_in_memory() {
    assert_eq!(bytemuck::cast::<Aabb2, [f32; 4]>(ROOM), [1.0, -2.0, 7.0, 6.0]);
}

#[test]
fn a_projection_drops_one_axis() {
    let aabb = Aabb3::new([1.0, 2.0, 3.0], [4.0, 5.0, 6.0]);
    assert_eq!(aabb.project(Projection::Xy), Aabb2::new([1.0, 2.0], [4.0, 5.0]));
    assert_eq!(aabb.project(Projection::Xz), Aabb2::new([1.0, 3.0], [4.0, 6.0]));
    assert_eq!(aabb.project(Projection::Yz), Aabb2::new([2.0, 3.0], [5.0, 6.0]));
}

#[test]
fn a_posed_box_is_the_box_of_its_posed_corners() {
    use boxwood_geom::{Aabb2, Pose2};
    let mut rng = boxwood_testkit::Rng::new(1);
    for _ in 0..1000 {
        let pose = Pose2::new(rng.point(-9.0, 9.0), rng.range(-4.0, 4.0));
        let aabb @ Aabb2 { min, max } = Aabb2::from_points([rng.point(-9.0, 9.0), rng.point(-9.0, 9.0)]);
        let corners = [min, max, [min[0], max[1]], [max[0], min[1]]];
        assert_eq!(aabb.transformed(pose), Aabb2::from_points(corners.map(|corner| pose.apply(corner))));
        for pose in [pose, Pose2::IDENTITY] {
            assert_eq!(
                [Aabb2::EMPTY, Aabb2::EVERYTHING].map(|aabb| aabb.transformed(pose)),
                [Aabb2::EMPTY, Aabb2::EVERYTHING]
            );
        }
    }
}
