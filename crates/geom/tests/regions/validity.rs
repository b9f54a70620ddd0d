//! Invalid regions match nothing and can say why; infinite ones are valid.

use boxwood_geom::internal::Fault;
use boxwood_geom::{Aabb2, Aabb3, Cast, Frustum, HalfSpace2, HalfSpace3, Ray2, Region, Sphere2, Sweep2};

const INF: f32 = f32::INFINITY;
const NAN: f32 = f32::NAN;
const UNIT: Aabb2 = Aabb2 { min: [0.0; 2], max: [1.0; 2] };

#[track_caller]
fn assert_invalid<const D: usize>(region: impl Region<D>, why: &str) {
    assert!(!region.touches(boxwood_geom::Aabb::EVERYTHING));
    assert_eq!(region.fault().map(|fault| fault.to_string()).as_deref(), Some(why));
}

#[test]
fn an_invalid_region_touches_nothing_and_names_its_fault() {
    let ray = Ray2::new([0.0; 2], [1.0; 2]);
    assert_invalid(Aabb2::new([0.0, 5.0], [1.0, 2.0]), "max.y (2) is below min.y (5)");
    assert_invalid(Aabb2::new([NAN, 0.0], [1.0, 1.0]), "min.x is NaN");
    assert_invalid(Aabb3::new([0.0; 3], [1.0, 1.0, NAN]), "max.z is NaN");
    assert_invalid([0.0, NAN], "point.y is NaN");
    assert_invalid(Sphere2::new([0.0; 2], -1.0), "radius (-1) must be zero or more");
    assert_invalid(Sphere2::new([0.0; 2], NAN), "radius (NaN) must be zero or more");
    assert_invalid(Sphere2::new([NAN, 0.0], 1.0), "center.x is NaN");
    assert_invalid(Ray2::new([0.0, NAN], [1.0; 2]), "origin.y is NaN");
    assert_invalid(Ray2::new([0.0; 2], [NAN, 1.0]), "direction.x is NaN");
    assert_invalid(Ray2::from_inverse([0.0; 2], [NAN, 1.0]), "direction.x is NaN");
    assert_invalid(ray.with_range(NAN, 1.0), "t_min (NaN) must be a number");
    assert_invalid(ray.with_max(NAN), "t_max (NaN) must be a number");
    assert_invalid(ray.with_range(2.0, 1.0), "t_max (1) is below t_min (2)");
    assert_invalid(Sweep2::new(Aabb2::new([1.0, 0.0], [0.0, 0.0]), [1.0; 2]), "max.x (0) is below min.x (1)");
    assert_invalid(Sweep2::new(UNIT, [1.0, NAN]), "displacement.y is NaN");
    assert_invalid(&[HalfSpace2::new([1.0, 0.0], 0.0), HalfSpace2::new([1.0, NAN], 0.0)], "normal.y is NaN");
    assert_invalid(Frustum::from_planes([HalfSpace3::new([1.0; 3], NAN); 6]), "offset (NaN) must be a number");
}

#[test]
fn no_region_touches_an_invalid_box() {
    let ray = Ray2::new([-5.0, 0.5], [1.0, 0.0]);
    for aabb in [Aabb2::EMPTY, Aabb2::new([1.0, 0.0], [1f32.next_down(), 1.0]), Aabb2::new([0.0, NAN], [1.0, 1.0])] {
        assert!(!Aabb2::EVERYTHING.touches(aabb));
        assert!(!Sphere2::new([0.0; 2], INF).touches(aabb));
        assert!(!(&[] as &[HalfSpace2]).touches(aabb));
        assert_eq!(
            (ray.touches(aabb), ray.entry(aabb), ray.normal(aabb), aabb.ray_interval(&ray)),
            (false, None, None, None)
        );
    }
}

#[test]
fn infinite_regions_are_valid() {
    let far = Aabb2::from_point([f32::MAX, f32::MIN]);
    assert!(Aabb2::EVERYTHING.touches(far));
    assert!(Sphere2::new([f32::MIN, f32::MAX], INF).touches(far));
    assert!((&[HalfSpace2::new([0.0, 1.0], INF)]).touches(far));
    assert_eq!(Sweep2::new(Aabb2::EVERYTHING, [1.0, 0.0]).entry(far), Some(0.0));
}

#[test]
fn a_sphere_touches_what_lies_within_its_radius_and_no_more() {
    let sphere = Sphere2::new([4.0, 5.0], 5.0);
    assert_eq!(
        (sphere.center(), sphere.radius(), sphere.aabb()),
        ([4.0, 5.0], 5.0, Aabb2::new([-1.0, 0.0], [9.0, 10.0]))
    );
    assert!(sphere.touches(UNIT));
    assert!(!Sphere2::new([4.0, 5.0], 5f32.next_down()).touches(UNIT));
    assert!(Sphere2::new([1.0, 1.0], 0.0).touches(UNIT));
    assert!(Sphere2::new([1.0, 1.0], -0.0).touches(UNIT));
}

#[test]
fn a_box_that_no_tree_can_store_names_its_fault() {
    let why = |aabb: Aabb2| Fault::in_item(aabb).map(|fault| fault.to_string());
    assert_eq!(why(UNIT), None);
    assert_eq!(why(Aabb2::new([0.0, -INF], [1.0, 1.0])).as_deref(), Some("min.y (-inf) is not finite"));
    assert_eq!(why(Aabb2::new([0.0, 0.0], [NAN, 1.0])).as_deref(), Some("max.x is NaN"));
    assert_eq!(why(Aabb2::new([3.0, 0.0], [1.0, 1.0])).as_deref(), Some("max.x (1) is below min.x (3)"));
}
