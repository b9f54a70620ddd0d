//! Rays and sweeps, on inputs that break the plain slab test.

use boxwood_geom::{Aabb2, Aabb3, Cast, Projection, Ray2, Ray3, Region, Sweep2};

const INF: f32 = f32::INFINITY;
const K: Aabb3 = Aabb3 { min: [2.0, 1.0, -1.0], max: [4.0, 3.0, 1.0] };
const SQUARE: Aabb2 = Aabb2 { min: [2.0, 2.0], max: [4.0, 4.0] };

/// The interval, once every way of asking has agreed on it.
fn interval(aabb: Aabb3, ray: Ray3) -> Option<(f32, f32)> {
    let interval = aabb.ray_interval(&ray);
    assert_eq!(ray.entry(aabb), interval.map(|(entry, _)| entry));
    assert_eq!([aabb.intersects_ray(&ray), ray.touches(aabb)], [interval.is_some(); 2]);
    interval
}

#[test]
fn a_ray_along_a_face_or_an_edge_hits_and_one_an_ulp_outside_misses() {
    let along_x = |origin: [f32; 3]| interval(K, Ray3::new(origin, [1.0, 0.0, 0.0]));
    for origin in [[0.0, 1.0, 0.0], [0.0, 3.0, 0.0], [0.0, 3.0, 1.0]] {
        assert_eq!(along_x(origin), Some((2.0, 4.0)));
    }
    assert_eq!(along_x([0.0, 3f32.next_up(), 0.0]), None);
    assert_eq!(along_x([0.0, 1f32.next_down(), 0.0]), None);
}

#[test]
fn a_ray_that_starts_on_a_face_hits_at_zero() {
    for (direction, exit) in [([0.0, 0.0, 1.0], 1.0), ([1.0, 0.0, 0.0], 2.0), ([-1.0, 0.0, 0.0], 0.0)] {
        assert_eq!(interval(K, Ray3::new([2.0, 2.0, 0.0], direction)), Some((0.0, exit)));
    }
}

#[test]
fn the_sign_of_a_zero_in_the_direction_changes_nothing() {
    for origin in [[3.0, 2.0, -5.0], [2.0, 3.0, -5.0]] {
        for [x, y] in [[0.0, 0.0], [0.0, -0.0], [-0.0, 0.0], [-0.0, -0.0]] {
            assert_eq!(interval(K, Ray3::new(origin, [x, y, 1.0])), Some((4.0, 6.0)));
        }
    }
}

#[test]
fn a_ray_through_a_corner_hits_though_its_reciprocal_rounds_down() {
    assert_eq!(Aabb2::new([1.0, 0.0], [2.0, 41.0]).ray_interval(&Ray2::new([0.0, 0.0], [1.0, 41.0])), Some((1.0, 1.0)));
}

#[test]
fn a_ray_that_ends_on_a_face_hits_though_its_reciprocal_rounds_up() {
    for (speed, t) in (1..50u8).flat_map(|speed| (1..50u8).map(move |t| (f32::from(speed), f32::from(t)))) {
        let wall = Aabb2::new([speed * t, -1.0], [1e4, 1.0]);
        let entry = Ray2::new([0.0; 2], [speed, 0.0]).with_max(t).entry(wall);
        assert!(entry.is_some_and(|entry| (t.next_down()..=t).contains(&entry)), "{speed} {t} {entry:?}");
    }
}

#[test]
fn an_entry_at_zero_is_never_negative_zero() {
    let from_the_face = Ray2::new([4.0, 3.0], [-1.0, 0.0]).with_range(-1.0, 1.0);
    assert_eq!(from_the_face.entry(SQUARE).map(f32::to_bits), Some(0));
}

#[test]
fn a_flat_box_is_hit_through_its_face_and_within_its_plane() {
    let sheet = Aabb3::new([1.0, 2.0, 1.0], [3.0, 2.0, 3.0]);
    assert_eq!(interval(sheet, Ray3::new([2.0, 7.0, 2.0], [0.0, -1.0, 0.0])), Some((5.0, 5.0)));
    assert_eq!(interval(sheet, Ray3::new([0.0, 2.0, 2.0], [1.0, 0.0, 0.0])), Some((1.0, 3.0)));
}

#[test]
fn a_ray_of_no_length_is_a_point_query() {
    assert_eq!(interval(K, Ray3::new([3.0, 2.0, 0.0], [0.0; 3]).with_max(0.0)), Some((0.0, 0.0)));
    assert_eq!(interval(K, Ray3::new([0.0, 2.0, 0.0], [0.0; 3])), None);
    let outside = Ray3::new([0.0, 2.0, 0.0], [1.0, 0.0, 0.0]);
    assert_eq!(interval(K, outside.with_max(0.0)), None);
    assert_eq!(interval(K, outside.with_max(2.0)), Some((2.0, 2.0)));
}

#[test]
fn the_range_clips_the_interval_and_may_reach_behind_the_origin() {
    let away = Ray3::new([10.0, 2.0, 0.0], [2.0, 0.0, 0.0]);
    assert_eq!(interval(K, away), None);
    assert_eq!(interval(K, away.with_range(-INF, INF)), Some((-4.0, -3.0)));
    assert_eq!(interval(K, away.with_range(-3.5, -3.25)), Some((-3.5, -3.25)));
    assert_eq!(interval(K, away.with_range(-9.0, -4.5)), None);
}

#[test]
fn a_hit_counts_when_its_time_overflows_or_underflows() {
    let far = Aabb2::new([1e30, -1.0], [2e30, 1.0]);
    assert_eq!(Ray2::new([0.0, 0.0], [1e-30, 0.0]).entry(far), Some(INF));
    assert_eq!(Ray2::new([0.0, 2.0], [1e-30, 0.0]).entry(far), None);
    assert_eq!(Ray2::new([0.0, 0.0], [1e30, 1e30]).entry(Aabb2::from_point([1e-30, 1e-30])), Some(0.0));
}

#[test]
fn every_constructor_keeps_what_it_was_given() {
    let parts = |ray: Ray2| (ray.origin(), ray.direction(), ray.inv_direction(), ray.t_min(), ray.t_max());
    let (origin, direction, inverse) = ([1.0, 2.0], [4.0, -0.5], [0.25, -2.0]);
    assert_eq!(parts(Ray2::new(origin, direction)), (origin, direction, inverse, 0.0, INF));
    assert_eq!(parts(Ray2::between(origin, [5.0, 1.5])), (origin, direction, inverse, 0.0, 1.0));
    assert_eq!(
        parts(Ray2::from_inverse(origin, inverse).with_range(-2.0, 3.0)),
        (origin, direction, inverse, -2.0, 3.0)
    );
    assert_eq!(Ray2::from_inverse(origin, [1.0, -INF]).direction(), [1.0, 0.0]);
    assert_eq!(Ray2::new(origin, direction).at(3.0), [13.0, 0.5]);

    let sweep = Sweep2::new(SQUARE, direction);
    assert_eq!((sweep.aabb(), sweep.displacement()), (SQUARE, direction));
    assert_eq!(sweep.at(0.5), Aabb2::new([4.0, 1.75], [6.0, 3.75]));
}

#[test]
fn a_ray_from_a_reciprocal_uses_that_very_reciprocal() {
    for inverse in (1..100).map(|i| [i as f32, -1.0 / i as f32]) {
        assert_eq!(Ray2::from_inverse([0.0; 2], inverse).inv_direction(), inverse);
    }
}

#[test]
fn a_projected_ray_keeps_its_range() {
    let ray = Ray3::new([1.0, 2.0, 3.0], [4.0, 5.0, 6.0]).with_range(-1.0, 7.0);
    assert_eq!(ray.project(Projection::Yz), Ray2::new([2.0, 3.0], [5.0, 6.0]).with_range(-1.0, 7.0));
}

#[test]
fn the_normal_is_of_the_face_entered() {
    let normal = |from: [f32; 2]| Ray2::between(from, [3.0, 3.0]).normal(SQUARE);
    assert_eq!(normal([-1.0, 1.0]), Some([-1.0, 0.0]));
    assert_eq!(normal([9.0, 3.0]), Some([1.0, 0.0]));
    assert_eq!(normal([1.0, -1.0]), Some([0.0, -1.0]));
    assert_eq!(normal([5.0, 11.0]), Some([0.0, 1.0]));
    assert_eq!(
        Ray2::new([-6.0, 1.0], [8.0, 0.5]).with_max(9.0).normal(Aabb2::new([2.0, 2.0], [40.0, 4.0])),
        Some([0.0, -1.0]),
        "the later face, not the farther"
    );
    assert_eq!(normal([1.0, 1.0]), Some([-1.0, 0.0]), "at a corner, the lowest axis");
    assert_eq!(normal([3.0, 4.0]), Some([0.0, 1.0]), "from the face itself");
    assert_eq!(normal([2.5, 3.5]), None, "from inside");
    assert_eq!(Ray2::new([0.0, 0.0], [1.0, 0.1]).normal(SQUARE), None, "a miss");
    assert_eq!(Ray2::new([0.0, 2.0], [1.0, 0.0]).normal(SQUARE), Some([-1.0, 0.0]), "along another face");
}

#[test]
fn a_sweep_hits_with_its_front_and_slides_with_its_side() {
    let entry = |min: [f32; 2], by: [f32; 2]| Sweep2::new(Aabb2::new(min, min.map(|x| x + 1.0)), by).entry(SQUARE);
    assert_eq!(entry([-1.0, 2.5], [8.0, 0.0]), Some(0.25));
    assert_eq!(entry([8.0, 2.5], [-8.0, 0.0]), Some(0.5));
    assert_eq!(entry([-1.0, 4.0], [2.0, 0.0]), Some(1.0));
    assert_eq!(entry([-1.0, 4.0], [1.9, 0.0]), None);
    assert_eq!(entry([-1.0, 4f32.next_up()], [8.0, 0.0]), None);
    assert_eq!(entry([1.0, 1.0], [0.0, 0.0]), Some(0.0));
    assert_eq!(entry([1.0, 1.0], [-1.0, -1.0]), Some(0.0));
}
