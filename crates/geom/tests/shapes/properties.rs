//! Seeded random shapes against the oracle. `BOXWOOD_SHAPE_ROUNDS` multiplies their number, for a longer run.

use boxwood_geom::{Collide2, Polygon2, Ray2, Shape2, ShapeError};
use boxwood_testkit::Rng;
use boxwood_testkit::shape_oracle::*;

const PLACINGS: [Placing; 10] = [
    Placing::PLAIN,
    Placing::GRID,
    Placing { scale: 0.1, ..Placing::GRID },
    Placing { squash: 1e-3, ..Placing::PLAIN },
    Placing { squash: 1e-6, ..Placing::PLAIN },
    Placing { squash: 1e-7, ..Placing::GRID },
    Placing { offset: [3e4, -1e5], ..Placing::PLAIN },
    Placing { scale: 4e37, ..Placing::PLAIN },
    Placing { scale: 1e-25, ..Placing::GRID },
    Placing { scale: 1e-42, ..Placing::PLAIN },
];

fn rounds(usual: usize) -> usize {
    boxwood_testkit::cases(usual as u32) as usize
        * std::env::var("BOXWOOD_SHAPE_ROUNDS").map_or(1, |factor| factor.parse().expect("a whole number"))
}

/// Calls `check` on pairs of every two kinds, in both orders and every placing.
fn for_pairs(seed: u64, usual: usize, placings: &[Placing], mut check: impl FnMut(Shape2, Shape2, Placing, &mut Rng)) {
    let mut rng = Rng::new(seed);
    for &placing in placings {
        for kinds in (0..KINDS * KINDS).cycle().take(KINDS * KINDS * rounds(usual)) {
            let [a, b] = [kinds / KINDS, kinds % KINDS].map(|kind| random_shape(&mut rng, kind, placing));
            check(a, b, placing, &mut rng);
        }
    }
}

#[test]
fn pairs_at_rest_agree_with_the_oracle() {
    for_pairs(1, 60, &PLACINGS, |a, b, _, _| check_pair(&a, &b, &a.into(), &b.into()));
}

#[test]
fn pairs_brought_just_into_touch_agree_with_the_oracle() {
    for_pairs(2, 30, &PLACINGS[..7], |a, b, placing, rng| {
        let toward = a.separation(&b).map(|apart| apart.normal().map(|x| -x * apart.distance()));
        let a = a + toward.or(a.manifold(&b).map(|manifold| manifold.push_out())).unwrap_or_default();
        let (ours, theirs) = (Figure::from(a), Figure::from(b));
        assert!(ours.gap(&theirs).abs() <= 1e-5 * ours.reach().max(theirs.reach()), "{a:?} {b:?}");
        check_pair(&a, &b, &ours, &theirs);
        check_sweep(&a, &b, &ours, &theirs, placing.vector(rng, 3.0));
    });
}

#[test]
fn shapes_of_very_different_sizes_agree_with_the_oracle() {
    for_pairs(3, 30, &PLACINGS[..2], |a, _, placing, rng| {
        let (kind, scale) = (rng.below(KINDS), rng.pick(&[1e-30, 1e-7, 1e-3, 1e3, 1e7, 1e30]));
        let b = random_shape(rng, kind, Placing { scale, ..placing });
        for (a, b) in [(a, b), (b, a)] {
            check_pair(&a, &b, &a.into(), &b.into());
            check_sweep(&a, &b, &a.into(), &b.into(), Placing { scale: scale.max(1.0), ..placing }.vector(rng, 8.0));
        }
    });
}

#[test]
fn swapping_the_shapes_negates_the_normal() {
    for_pairs(4, 100, &PLACINGS[..2], |a, b, _, _| {
        let (Some(forth), back) = (a.manifold(&b), b.manifold(&a)) else { return assert!(b.manifold(&a).is_none()) };
        let back = back.expect("the order does not matter");
        assert_eq!(forth.depth(), back.depth(), "{a:?} {b:?}");
        // Two shapes of one size, each as deep behind the same face of the other, have no way to tell who is who.
        let is_even = Figure::from(a).gap_along(&b.into(), forth.normal().map(|x| -f64::from(x)))
            > -f64::from(forth.depth()) - 1e-5;
        assert!(forth.normal() == back.normal().map(|x| -x) || is_even, "{a:?} {b:?} {forth:?} {back:?}");
    });
}

#[test]
fn a_pair_far_from_the_origin_has_the_same_depth_and_normal() {
    for_pairs(5, 30, &[Placing::GRID], |a, b, _, rng| {
        let (far, displacement) = ([1_048_576.0, -3_000_000.0], Placing::GRID.vector(rng, 8.0));
        let answers = |a: Shape2, b: Shape2| {
            let push = a.manifold(&b).map_or(0.0, |manifold| manifold.depth());
            [push, a.distance(&b), a.sweep(displacement, &b).map_or(2.0, |hit| hit.t)]
        };
        let (near, far) = (answers(a, b), answers(a + far, b + far));
        assert!((0..2).all(|i| (near[i] - far[i]).abs() < 1e-5), "{a:?} {b:?} {near:?} {far:?}");
        // Whether a curve is grazed or missed is up to rounding.
        let is_curved = Figure::from(a).radius + Figure::from(b).radius > 0.0;
        assert!(is_curved || (near[2] - far[2]).abs() < 1e-5, "{a:?} {b:?} {displacement:?} {near:?} {far:?}");
    });
}

#[test]
fn sweeps_agree_with_the_oracle() {
    for_pairs(6, 20, &PLACINGS, |a, b, placing, rng| {
        check_sweep(&a, &b, &a.into(), &b.into(), placing.vector(rng, 8.0))
    });
}

#[test]
fn points_and_rays_agree_with_the_oracle() {
    for_pairs(7, 15, &PLACINGS, |shape, _, placing, rng| {
        let origin = placing.point(rng, 6.0);
        check_point(shape, origin);
        let ray = Ray2::new(origin, placing.vector(rng, 4.0));
        check_ray(shape, &ray.with_max(rng.pick(&[0.0, 1.0, f32::INFINITY])));
    });
}

#[test]
fn capsules_and_outlines_agree_with_the_oracle() {
    let mut rng = Rng::new(8);
    for placing in PLACINGS {
        for _ in 0..rounds(200) {
            let Ok(polygon) = Polygon2::new(random_outline(&mut rng, placing)) else { continue };
            let Shape2::Capsule(capsule) = random_shape(&mut rng, 1, placing) else { unreachable!() };
            let capsule = capsule.with_center(placing.point(&mut rng, 8.0));
            check_outline(capsule, &polygon, placing.vector(&mut rng, 8.0));
        }
    }
}

#[test]
fn an_outline_is_accepted_exactly_when_it_is_simple() {
    let (mut rng, mut accepted) = (Rng::new(9), 0);
    for _ in 0..rounds(20_000) {
        let mut corners: Vec<[i32; 2]> = (0..3 + rng.below(5)).map(|_| [0; 2].map(|_| rng.below(5) as i32)).collect();
        let points: Vec<[f32; 2]> = corners.iter().map(|corner| corner.map(|x| x as f32)).collect();
        let edges = Polygon2::self_intersection(&points);
        assert!(edges.is_none_or(|[i, j]| i < j && edges_clash(&corners, i, j)), "{points:?} {edges:?}");
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        let polygon = Polygon2::new(&points);
        assert_eq!(polygon.is_ok(), corners.len() >= 3 && is_simple(&corners), "{points:?} {polygon:?}");
        assert_eq!(edges.is_some(), polygon == Err(ShapeError::SelfIntersecting), "{points:?}");
        accepted += usize::from(polygon.is_ok());
    }
    assert!(accepted > rounds(4_000));
}
