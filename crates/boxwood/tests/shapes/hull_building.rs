//! Making hulls.

use std::f32::consts::TAU;

use boxwood::{Hull3, Pose3, ShapeError};
use boxwood_testkit::shape_oracle3::{check_hull, random_direction, random_rotation};
use boxwood_testkit::{Rng, cases};

/// How far a cloud may stick out of its hull, in ulps of its largest coordinate.
const ULPS: f64 = 16.0;

fn lattice(side: usize) -> Vec<[f32; 3]> {
    (0..side.pow(3)).map(|index| [1, side, side * side].map(|step| (index / step % side) as f32)).collect()
}

fn sphere(rng: &mut Rng, count: usize) -> Vec<[f32; 3]> {
    (0..count).map(|_| random_direction(rng)).collect()
}

/// Points on a sphere, of which no two are near.
fn spiral(count: usize) -> Vec<[f32; 3]> {
    let point = |index: usize| {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        let (sin, cos) = (2.399_963 * index as f32).sin_cos();
        [cos * (1.0 - y * y).sqrt(), y, sin * (1.0 - y * y).sqrt()]
    };
    (0..count).map(point).collect()
}

fn placed(cloud: &[[f32; 3]], pose: Pose3) -> Vec<[f32; 3]> {
    cloud.iter().map(|&point| pose.apply(point)).collect()
}

fn counts(hull: &Hull3) -> (usize, usize) {
    (hull.corners().len(), hull.faces().len())
}

#[track_caller]
fn checked(cloud: &[[f32; 3]]) -> Hull3 {
    let hull = Hull3::new(cloud).unwrap_or_else(|error| panic!("{error}: {cloud:?}"));
    let outside = check_hull(&hull, cloud);
    assert!(outside <= ULPS, "{outside} ulps outside: {cloud:?}");
    hull
}

#[test]
fn a_lattice_turned_by_any_whole_degree_is_a_cube() {
    for degrees in 0..360_u16 {
        let turn = Pose3::from_axis_angle([0.0; 3], [1.0, 2.0, 3.0], f32::from(degrees).to_radians());
        let hull = Hull3::new(&placed(&lattice(5), turn)).unwrap();
        assert_eq!(counts(&hull), (8, 6), "{degrees} degrees");
        assert!((hull.volume() - 64.0).abs() < 1e-3, "{degrees} degrees: {}", hull.volume());
    }
}

#[test]
fn a_layer_of_it_has_no_volume_however_it_is_turned() {
    for (degrees, axis) in (0..360_u16).flat_map(|degrees| [(degrees, [1.0, 2.0, 3.0]), (degrees, [1.0, 0.0, 0.0])]) {
        let turn = Pose3::from_axis_angle([0.0; 3], axis, f32::from(degrees).to_radians());
        let layer = placed(&lattice(5)[..25], turn);
        assert_eq!(Hull3::new(&layer), Err(ShapeError::ZeroVolume), "{degrees} degrees");
        assert_eq!(Hull3::with_max_corners(&layer, 8), Err(ShapeError::ZeroVolume), "{degrees} degrees");
    }
}

#[test]
fn a_lattice_of_any_size_at_any_place_is_a_box() {
    let mut rng = Rng::new(1);
    for _ in 0..cases(1200) {
        let size = 10_f32.powf(rng.range(-4.0, 5.0));
        let sides = [(); 3].map(|()| size * 10_f32.powf(rng.range(-1.0, 1.0)));
        let mut cloud: Vec<_> =
            lattice(2 + rng.below(4)).iter().map(|at| [0, 1, 2].map(|i| at[i] * sides[i])).collect();
        rng.shuffle(&mut cloud);
        let reach = size * 10_f32.powf(rng.range(-1.0, 3.0));
        let cloud = placed(&cloud, Pose3::new(rng.point(-reach, reach), random_rotation(&mut rng)));
        let hull = checked(&cloud);
        assert_eq!(counts(&hull), (8, 6), "{cloud:?}");
        assert_eq!(Hull3::with_max_corners(&cloud, 8), Ok(hull));
    }
}

#[test]
fn rough_thin_and_repeated_clouds_are_wrapped() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(1200) {
        let count = 8 + rng.below(60);
        let mut cloud = match rng.below(4) {
            0 => sphere(&mut rng, count),
            1 => (0..count).map(|_| rng.point(-1.0, 1.0)).collect(),
            2 => lattice(4),
            _ => Hull3::cylinder(1.0, 1.0, count / 2).unwrap().corners().collect(),
        };
        cloud.extend_from_within(..rng.below(cloud.len()));
        let roughness = 10_f32.powf(rng.range(-8.0, -4.0));
        let sides = [1.0, rng.pick(&[1.0, 1.0, 1e-2, 1e-4]), rng.pick(&[1.0, 1.0, 1e-2, 1e-4])];
        for point in &mut cloud {
            *point = [0, 1, 2].map(|axis| point[axis] * sides[axis] + rng.range(-roughness, roughness));
        }
        let pose = if rng.chance(0.5) { Pose3::new([0.0; 3], random_rotation(&mut rng)) } else { Pose3::IDENTITY };
        checked(&placed(&cloud, pose));
    }
}

#[test]
fn a_knife_edge_keeps_a_corner_that_is_barely_above_its_faces() {
    let mut blade = vec![[0.0, 0.0, -1.0], [0.0, 0.0, 1.0], [-1.0, 1e-5, 0.0], [-1.0, -1e-5, 0.0]];
    blade.push([0.01, 0.0, 0.0]);
    assert_eq!(checked(&blade).aabb().max[0], 0.01);
}

#[test]
fn the_order_of_the_points_does_not_change_the_bytes() {
    let mut rng = Rng::new(3);
    for mut cloud in [lattice(4), spiral(40)] {
        let hull = checked(&cloud);
        for _ in 0..8 {
            rng.shuffle(&mut cloud);
            assert_eq!(Hull3::new(&cloud).unwrap().as_bytes(), hull.as_bytes());
        }
    }
}

#[test]
fn any_finite_size_is_wrapped_or_refused() {
    for size in [f32::from_bits(1), 1e-40, 1e-30, 1e-10, 1e10, 1e30, 1e38] {
        let cube: Vec<_> = lattice(2).iter().map(|point| point.map(|x| x * size)).collect();
        assert_eq!(counts(&checked(&cube)), (8, 6), "{size}");
    }
    let too_large: Vec<_> = lattice(2).iter().map(|point| point.map(|x| x * f32::MAX)).collect();
    assert_eq!(Hull3::new(&too_large), Err(ShapeError::NonFinite));
    assert_eq!(counts(&checked(&placed(&lattice(2), Pose3::from_translation([8e6; 3])))), (8, 6));
}

#[test]
fn bad_clouds_are_refused_with_the_reason() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let mut cloud = lattice(3);
        cloud[13][1] = bad;
        assert_eq!(Hull3::new(&cloud), Err(ShapeError::NonFinite));
        assert_eq!(Hull3::with_max_corners(&cloud, 4), Err(ShapeError::NonFinite));
    }
    for count in 0..4 {
        assert_eq!(Hull3::new(&spiral(4)[..count]), Err(ShapeError::TooFewCorners));
    }
    assert_eq!(Hull3::new(&[[0.0; 3]; 9]), Err(ShapeError::ZeroVolume));
    assert_eq!(Hull3::new(&[[7.0; 3]; 9]), Err(ShapeError::ZeroVolume));
    assert_eq!(Hull3::new(&[0.0, 0.1, 0.2, 0.7].map(|t| [t, 2.0 * t, 3.0 * t])), Err(ShapeError::ZeroVolume));
    assert_eq!(Hull3::with_max_corners(&lattice(2), 3), Err(ShapeError::TooFewCorners));
    let hull = Hull3::new(&lattice(2)).unwrap();
    assert_eq!(hull.rounded(-1.0), Err(ShapeError::NegativeSize));
    assert_eq!(hull.rounded(f32::NAN), Err(ShapeError::NonFinite));
}

#[test]
fn only_true_corners_count_toward_the_limit() {
    let mut cloud = spiral(256);
    cloud.extend(spiral(500).iter().map(|point| point.map(|x| 0.9 * x)));
    assert_eq!(counts(&checked(&cloud)), (256, 508));
    assert_eq!(Hull3::new(&spiral(257)), Err(ShapeError::TooManyCorners));
    assert_eq!(Hull3::new(&spiral(2000)), Err(ShapeError::TooManyCorners));
}

#[test]
fn points_all_over_the_largest_prism_give_that_prism() {
    let mut rng = Rng::new(4);
    let rim = |side: u8| (TAU * f32::from(side) / 128.0).sin_cos();
    let on_edges = (0..128).flat_map(|side| (0..=cases(24)).map(move |up| [rim(side).0, up as f32, rim(side).1]));
    let cloud: Vec<_> = on_edges.map(|[x, y, z]| [x, y / cases(24) as f32, z]).collect();
    let cloud = placed(&cloud, Pose3::new([0.0; 3], random_rotation(&mut rng)));
    assert_eq!(counts(&checked(&cloud)), (256, 130));
}

#[test]
fn a_coarse_hull_takes_the_most_telling_corners() {
    let cloud = spiral(600);
    let volumes = [4, 8, 32, 256, usize::MAX].map(|most| {
        let hull = Hull3::with_max_corners(&cloud, most).unwrap();
        check_hull(&hull, &cloud[..]);
        assert_eq!(hull.corners().len(), most.min(256));
        hull.volume() / (2.0 / 3.0 * TAU)
    });
    // The best that 4, 8 and 32 points can do is 0.12, 0.43 and 0.84 of the ball.
    assert!(volumes.iter().zip([0.07, 0.33, 0.77, 0.96, 0.96]).all(|(&got, least)| got > least), "{volumes:?}");

    let mut spiked = sphere(&mut Rng::new(5), 300);
    spiked.push([0.0, 3.0, 0.0]);
    assert_eq!(Hull3::with_max_corners(&spiked, 4).unwrap().aabb().max[1], 3.0);
}

#[test]
fn a_cylinder_is_a_regular_prism() {
    for sides in (3..=20).chain([127, 128]) {
        let hull = Hull3::cylinder(3.0, 2.0, sides).unwrap();
        let corners: Vec<_> = hull.corners().collect();
        check_hull(&hull, &corners);
        assert_eq!(counts(&hull), (2 * sides, sides + 2));
        assert!(corners.iter().all(|&[x, y, z]| (x.hypot(z) - 2.0).abs() < 1e-6 && y.abs() == 1.5));
        assert!(corners.iter().all(|&[x, y, z]| corners.contains(&[x, y, -z])));
        let volume = 6.0 * sides as f32 * (TAU / sides as f32).sin();
        assert!((hull.volume() - volume).abs() < 1e-4 * volume, "{sides}");
    }
    let refusal = |height, radius, sides| Hull3::cylinder(height, radius, sides).unwrap_err();
    assert_eq!(refusal(1.0, 1.0, 2), ShapeError::TooFewCorners);
    assert_eq!(refusal(1.0, 1.0, 129), ShapeError::TooManyCorners);
    assert_eq!(refusal(1.0, 1.0, usize::MAX), ShapeError::TooManyCorners);
    assert_eq!(refusal(0.0, 1.0, 8), ShapeError::ZeroVolume);
    assert_eq!(refusal(-1.0, 1.0, 8), ShapeError::NegativeSize);
    assert_eq!(refusal(1.0, 0.0, 8), ShapeError::NonPositiveRadius);
    assert_eq!(refusal(1.0, f32::NAN, 8), ShapeError::NonFinite);
}

#[test]
fn placing_shares_the_bytes_and_moves_corners_and_faces() {
    fn is_shareable(_: &(impl Send + Sync + 'static)) {}
    let hull = Hull3::new(&lattice(2)).unwrap();
    let turn = Pose3::from_axis_angle([0.0; 3], [0.0, 0.0, 1.0], TAU / 4.0);
    let moved = hull.translated([1.0, 0.0, 0.0]).transformed(turn).rounded(0.5).unwrap();
    is_shareable(&moved);
    assert!(std::ptr::eq(hull.as_bytes(), moved.as_bytes()));
    assert_eq!((Hull3::from(moved.as_fixed()), moved.radius()), (moved.clone(), 0.5));

    let is_near = |a: [f32; 3], b: [f32; 3]| (0..3).all(|axis| (a[axis] - b[axis]).abs() < 1e-6);
    assert!(hull.corners().zip(moved.corners()).all(|([x, y, z], got)| is_near(got, [-y, x + 1.0, z])));
    let corners: Vec<_> = moved.corners().collect();
    for (before, after) in hull.faces().zip(moved.faces()) {
        assert!(is_near(after.normal(), turn.rotate(before.normal())));
        assert!(after.corners().eq(after.indices().map(|index| corners[index])));
    }
}
