//! What constructors accept, and what they say when they refuse.

use std::f32::consts::TAU;

use boxwood_geom::ShapeError::*;
use boxwood_geom::{Aabb2, Capsule2, Circle2, ConvexPolygon2, Polygon2, Pose2, Segment2, Triangle2};
use boxwood_testkit::Rng;

use crate::helpers::*;

/// Corners that lie on a circle, with every other one `dent` of the way toward its centre.
fn gear(corners: usize, dent: f32) -> Vec<Point> {
    let corner = |i| (TAU * i as f32 / corners as f32, 1.0 - dent * (i % 2) as f32);
    (0..corners).map(corner).map(|(angle, radius)| [radius * angle.cos(), radius * angle.sin()]).collect()
}

/// The outline with each edge cut into `pieces`.
fn subdivided(corners: &[Point], pieces: usize) -> Vec<Point> {
    let point = |i: usize| {
        let [a, b] = [0, 1].map(|next| corners[(i / pieces + next) % corners.len()]);
        [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * ((i % pieces) as f32 / pieces as f32))
    };
    (0..corners.len() * pieces).map(point).collect()
}

#[test]
fn every_constructor_refuses_numbers_that_are_not_finite() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (point, zero, one) = ([0.0, bad], [0.0; 2], [1.0; 2]);
        let errors = [
            Circle2::new(point, 1.0).err(),
            Circle2::new(zero, bad).err(),
            Capsule2::new(point, 1.0, 1.0, one).err(),
            Capsule2::new(zero, bad, 1.0, one).err(),
            Capsule2::new(zero, 1.0, bad, one).err(),
            Capsule2::new(zero, 1.0, 1.0, point).err(),
            Capsule2::from_spine(zero, point, 1.0).err(),
            Capsule2::from_spine(point, zero, 1.0).err(),
            Segment2::new(zero, point).err(),
            Triangle2::new(zero, one, point).err(),
            ConvexPolygon2::new(&[zero, one, point]).err(),
            ConvexPolygon2::hull(&[zero, one, point]).err(),
            ConvexPolygon2::rectangle(zero, point).err(),
            ConvexPolygon2::regular(zero, bad, 5).err(),
            block(zero, one).rounded(bad).err(),
            Polygon2::new([zero, one, point]).err(),
        ];
        assert_eq!(errors, [Some(NonFinite); 16]);
    }
    assert_eq!(Capsule2::from_spine([f32::MIN, 0.0], [f32::MAX, 0.0], 1.0), Err(NonFinite));
}

#[test]
fn a_bad_size_is_named() {
    let (zero, x) = ([0.0; 2], [1.0, 0.0]);
    assert_eq!(Capsule2::new(zero, -1.0, 1.0, x), Err(NegativeSize));
    assert_eq!(Capsule2::new(zero, 1.0, 0.0, x), Err(NonPositiveRadius));
    assert_eq!(Capsule2::new(zero, 1.0, 1.0, zero), Err(ZeroOrientation));
    assert_eq!(Circle2::new(zero, -1.0), Err(NonPositiveRadius));
    assert_eq!(ConvexPolygon2::rectangle(zero, [1.0, -1.0]), Err(NegativeSize));
    assert_eq!(ConvexPolygon2::rectangle(zero, x), Err(ZeroArea));
    assert_eq!(
        [2, 9].map(|corners| ConvexPolygon2::regular(zero, 1.0, corners)),
        [Err(TooFewCorners), Err(TooManyCorners)]
    );
    assert_eq!(block(zero, [1.0; 2]).rounded(-1.0), Err(NegativeSize));
    assert_eq!(NonPositiveRadius.to_string(), "the radius must be greater than zero");
}

#[test]
fn dents_bow_ties_and_stars_are_not_convex() {
    let bow_tie = [[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]];
    let star = [[0.0, 5.0], [-3.0, -4.0], [5.0, 2.0], [-5.0, 2.0], [3.0, -4.0]];
    let twice_around = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].repeat(2);
    let whisker = [[0.0, 0.0], [6.0, 0.0], [4.0, 0.0], [4.0, 4.0]];
    for tangle in [&bow_tie[..], &star, &twice_around, &whisker] {
        assert_eq!(
            (ConvexPolygon2::new(tangle), Polygon2::new(tangle).err()),
            (Err(NotConvex), Some(SelfIntersecting))
        );
    }
    assert_eq!(ConvexPolygon2::new(&ELL), Err(NotConvex));
    assert_eq!(ConvexPolygon2::new(&ELL.map(|[x, y]| [x + 1e7, y + 1e7])), Err(NotConvex));
    assert!(!Polygon2::new(ELL).unwrap().is_convex());
}

#[test]
fn points_on_one_line_have_no_area() {
    for line in
        [&[[1.0, 2.0], [7.0, 5.0], [3.0, 3.0], [5.0, 4.0]][..], &[[1.0, 1.0]; 3], &[[1e-30; 2], [1.0; 2], [1e30; 2]]]
    {
        let errors = [
            ConvexPolygon2::new(line).err(),
            ConvexPolygon2::hull(line).err(),
            Polygon2::new(line).err(),
            Triangle2::new(line[0], line[1], line[2]).err(),
        ];
        assert_eq!(errors, [Some(ZeroArea); 4]);
    }
    assert!(Triangle2::new([1e-30, 0.0], [1.0; 2], [1e30; 2]).is_ok());
    assert_eq!([ConvexPolygon2::new(&[]), ConvexPolygon2::hull(&ELL[..2])], [Err(TooFewCorners); 2]);
}

#[test]
fn collinear_and_repeated_points_do_not_count_toward_a_limit() {
    let square = block([0.0; 2], [4.0; 2]);
    let mut points = subdivided(&square.corners().collect::<Vec<_>>(), 2048);
    points.push(points[0]);
    assert_eq!([ConvexPolygon2::new(&points), ConvexPolygon2::hull(&points)], [Ok(square); 2]);
    assert!(Polygon2::new(&points).unwrap().corners().eq(square.corners()));
    assert_eq!(Polygon2::new(subdivided(&ELL, 1024)).unwrap(), Polygon2::new(ELL).unwrap());
}

#[test]
fn points_rounded_off_a_slanted_edge_still_count_as_collinear() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let pose = Pose2::new(rng.point(-9.0, 9.0), rng.range(0.0, TAU));
        let octagon = ConvexPolygon2::regular([0.0; 2], 2.0, 8).unwrap().transformed(pose);
        assert_eq!(ConvexPolygon2::new(&subdivided(&octagon.corners().collect::<Vec<_>>(), 7)), Ok(octagon));
    }
}

#[test]
fn corners_are_limited_to_8_and_to_4096() {
    assert_eq!(ConvexPolygon2::new(&gear(8, 0.0)).unwrap().corners().len(), 8);
    assert_eq!([ConvexPolygon2::new(&gear(9, 0.0)), ConvexPolygon2::hull(&gear(9, 0.0))], [Err(TooManyCorners); 2]);
    assert_eq!(ConvexPolygon2::hull(&gear(16, 0.5)).unwrap().corners().len(), 8);
    assert_eq!(Polygon2::new(gear(4096, 0.1)).unwrap().edges().count(), 4096);
    assert_eq!(Polygon2::new(gear(4098, 0.1)).err(), Some(TooManyCorners));
}

#[test]
fn one_stray_corner_of_a_long_outline_is_found_wherever_it_is() {
    for stray in 0..150 {
        let mut points = gear(150, 0.1);
        points[stray] = points[(stray + 70) % 150].map(|x| x * 1.5);
        assert_eq!(Polygon2::new(&points).err(), Some(SelfIntersecting), "{stray}");
        let edges = Polygon2::self_intersection(&points).unwrap();
        assert!(edges.contains(&stray) || edges.contains(&((stray + 149) % 150)), "{edges:?} for {stray}");
    }
}

#[test]
fn a_regular_polygon_has_exact_quarter_turns() {
    let diamond = ConvexPolygon2::regular([0.0; 2], 2.0, 4).unwrap();
    assert!(diamond.corners().eq([[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -2.0]]));
}

#[test]
fn a_hull_leaves_out_corners_that_only_rounding_makes() {
    let mut rng = Rng::new(2);
    let outline = subdivided(&[[-2.0, -1.0], [2.0, -1.0], [2.0, 1.0], [-2.0, 1.0]], 8);
    let octagon: Vec<_> = ConvexPolygon2::regular([0.0; 2], 2.0, 8).unwrap().corners().collect();
    let plank = subdivided(&[[-50.0, 0.0], [50.0, 0.0], [50.0, 0.08], [-50.0, 0.08]], 3);
    for degrees in 0..90 {
        let pose = Pose2::new(rng.pick(&[[0.0; 2], [7.0, -90.0]]), (degrees as f32).to_radians());
        let mut hull = |points: &[Point]| {
            let mut points: Vec<_> = points.iter().map(|&point| pose.apply(point)).collect();
            rng.shuffle(&mut points);
            let hull = ConvexPolygon2::hull(&points)?;
            assert!(points.iter().all(|&point| hull.distance_to_point(point) < 1e-4), "{hull:?}");
            Ok((hull.corners().len(), (hull.area() * 100.0).round()))
        };
        assert_eq!([hull(&outline), hull(&plank)], [Ok((4, 800.0)); 2], "{degrees}");
        assert_eq!(hull(&subdivided(&octagon, 9)), Ok((8, 1131.0)), "{degrees}");
        assert_eq!([9, 12].map(|corners| hull(&subdivided(&gear(corners, 0.0), 3))), [Err(TooManyCorners); 2]);
    }
}

#[test]
fn a_hull_keeps_the_corners_of_a_sliver() {
    let sliver = block([1000.0, 0.0], [2000.0, 1e-5]);
    assert_eq!(ConvexPolygon2::hull(&sliver.corners().collect::<Vec<_>>()), Ok(sliver));
}

#[test]
fn a_box_becomes_a_rectangle_or_says_why_not() {
    let rectangle = |min, max| ConvexPolygon2::try_from(Aabb2::new(min, max));
    assert_eq!(rectangle([0.1, 0.2], [0.7, 0.9]), Ok(block([0.1, 0.2], [0.7, 0.9])));
    let errors = [[f32::NAN, 1.0], [-1.0, 1.0], [0.0, 1.0]].map(|max| rectangle([0.0; 2], max));
    assert_eq!(errors, [Err(NonFinite), Err(NegativeSize), Err(ZeroArea)]);
}

#[test]
fn the_winding_of_three_points_is_exact_at_any_size() {
    let mut rng = Rng::new(3);
    for _ in 0..20_000 {
        // Nearly in line, with coordinates of very different sizes that are all whole multiples of one unit.
        let whole = |rng: &mut Rng| (rng.range(-1.0, 1.0) * 2f32.powi(rng.below(60) as i32)).round();
        let (a, b) = ([whole(&mut rng), whole(&mut rng)], [whole(&mut rng), whole(&mut rng)]);
        let share = rng.pick(&[0.5, 2.0, -1.0, 0.3]);
        let c = [0, 1].map(|axis| (a[axis] + (b[axis] - a[axis]) * share).round());
        let [ab, ac] = [b, c].map(|to| [0, 1].map(|axis| to[axis] as i128 - a[axis] as i128));
        let unit = rng.pick(&[f32::from_bits(1), 2f32.powi(-80), 1.0, 2f32.powi(65)]);
        let [a, b, c] = [a, b, c].map(|point| point.map(|x| x * unit));
        let sign = Triangle2::new(a, b, c).map_or(0, |triangle| if triangle.corners()[1] == b { 1 } else { -1 });
        assert_eq!(sign, (ab[0] * ac[1] - ab[1] * ac[0]).signum(), "{a:?} {b:?} {c:?}");
    }
}
