//! Capsules and circles against concave outlines.

use boxwood_geom::{Collide2, Polygon2, Ray2, Shape2};
use boxwood_testkit::Rng;
use boxwood_testkit::shape_oracle::{Placing, random_shape};

use crate::helpers::*;

fn ell() -> Polygon2<[Point; 6]> {
    Polygon2::new(ELL).unwrap()
}

#[test]
fn a_circle_in_the_crook_of_an_outline_is_clear_of_it() {
    let ball = circle([4.0, 4.0], 1.0);
    assert!(!ball.overlaps(&ell()) && ball.manifold(&ell()).is_none() && !ell().contains_point([4.0, 4.0]));
    assert_eq!((ball.distance(&ell()), ell().distance(&ball)), (1.0, 1.0));
    assert!(circle([3.0, 5.0], 1.0).overlaps(&ell()) && circle([3.0, 5.0], 1.0).manifold(&ell()).is_none());
}

#[test]
fn a_spine_outside_is_as_deep_as_its_radius_less_its_distance() {
    let lying = assert_contact(capsule([4.0, 2.5], [9.0, 2.5], 1.0), ell(), 0.5, [0.0, 1.0]);
    assert_eq!(positions(lying), [[8.0, 2.0], [4.0, 2.0]]);
    assert_contact(circle([2.25, 2.5], 1.0), ell(), 0.75, [1.0, 0.0]);
}

#[test]
fn a_spine_across_an_edge_clears_it_the_shortest_way() {
    assert_contact(capsule([5.0, 1.5], [5.0, 5.0], 0.5), ell(), 1.0, [0.0, 1.0]);
    let spike =
        Polygon2::new([[-4.0, 0.0], [4.0, 0.0], [4.0, 1.0], [1.0, 1.0], [0.0, 6.0], [-1.0, 1.0], [-4.0, 1.0]]).unwrap();
    assert_contact(capsule([-3.0, 5.5], [3.0, 5.5], 0.25), spike, 0.75, [0.0, 1.0]);
}

#[test]
fn a_spine_inside_leaves_by_the_outline_and_not_by_a_seam() {
    // Any cut of the outline into convex pieces passes through (2, 2), and most of them near these centres.
    assert_contact(circle([2.0, 0.75], 0.25), ell(), 1.0, [0.0, -1.0]);
    assert_contact(circle([1.7, 1.6], 0.25), ell(), 0.75, [0.6, 0.8]);
    assert_contact(capsule([4.0, 1.5], [6.0, 1.5], 0.25), ell(), 0.75, [0.0, 1.0]);
}

#[test]
fn pushing_out_again_and_again_frees_a_capsule() {
    let (mut rng, ell) = (Rng::new(1), ell());
    for round in 0..3000 {
        let placing = Placing { offset: [3.0, 3.0], on_grid: round % 2 == 0, ..Placing::PLAIN };
        let Shape2::Capsule(start) = random_shape(&mut rng, 1, placing) else { unreachable!() };
        let freed =
            (0..12).fold(start, |body, _| body + body.manifold(&ell).map_or([0.0; 2], |manifold| manifold.push_out()));
        assert!(freed.manifold(&ell).is_none_or(|manifold| manifold.depth() < 1e-5), "{start:?} ends at {freed:?}");
    }
}

#[test]
fn a_slide_along_the_floor_stops_at_the_wall_of_the_same_outline() {
    for sunk in [0.0, 0.01] {
        let ball = circle([6.0, 3.0 - sunk], 1.0);
        let hit = ball.sweep([-6.0, 0.0], &ell()).unwrap();
        assert_eq!((hit.t, hit.normal), (0.5, [1.0, 0.0]));
        assert_eq!(ball.sweep([6.0, 0.0], &ell()), None);
        assert_eq!(ball.sweep([1.0, -1.0], &ell()).map(|hit| (hit.t, hit.normal)), Some((0.0, [0.0, 1.0])));
    }
}

#[test]
fn a_capsule_sunk_into_a_floor_slides_over_the_brow_of_a_slope() {
    let hill = Polygon2::new([[0.0, 0.0], [20.0, 0.0], [10.0, 2.0], [2.0, 2.0], [2.0, 8.0], [0.0, 8.0]]).unwrap();
    assert_eq!(capsule([6.0, 2.99], [6.0, 5.0], 1.0).sweep([9.0, 0.0], &hill), None);
}

#[test]
fn a_ray_passes_through_the_crook_and_never_between_two_edges() {
    let hit = ell().cast_ray(&Ray2::new([7.0, 7.0], [-1.0, -1.0])).unwrap();
    assert_near([hit.t, hit.point[0], hit.point[1]], [5.0, 2.0, 2.0]);
    assert_eq!(ell().cast_ray(&Ray2::new([3.0, 9.0], [1.0, -1.0])), None);
    assert_eq!(
        ell().cast_ray(&Ray2::new([1.0, 5.0], [1.0, 0.0])).map(|hit| (hit.t, hit.point)),
        Some((0.0, [1.0, 5.0]))
    );
}

#[test]
fn an_outline_too_small_to_have_edges_still_stops_a_sweep() {
    for (size, radius) in [(1e-8, 1.0), (1e-30, 1e20)] {
        let speck = Polygon2::new(ELL.map(|corner| corner.map(|x| x * size))).unwrap();
        for [x, y] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [0.6, 0.8], [-0.8, -0.6f32]] {
            let sweep_from = |away: f32| circle([x * away, y * away], radius).sweep([-x * away, -y * away], &speck);
            assert_eq!(sweep_from(0.9 * radius).map(|hit| hit.t), Some(0.0), "{size} from {x}, {y}");
            assert_near([sweep_from(2.0 * radius).unwrap().t], [0.5]);
        }
    }
}

#[test]
fn a_spine_whose_radius_is_lost_to_rounding_clears_an_edge_like_any_other() {
    let huge = Polygon2::new(ELL.map(|corner| corner.map(|x| x * 1e20))).unwrap();
    let [thin, thick] =
        [1e-40, 1.0].map(|radius| capsule([5e20, -1e20], [5e20, 2.5e20], radius).manifold(&huge).unwrap());
    assert_eq!((thin.normal(), thin.depth()), (thick.normal(), thick.depth()));
}
