//! 2D shapes from any bit patterns: no panic, no NaN, unit normals, and answers within the promised error of the oracle's.
#![no_main]

use boxwood::{
    Capsule2, Circle2, Collide2, ConvexPolygon2, Polygon2, Pose2, Ray2, Segment2, Shape2, ShapeError, Triangle2,
};
use boxwood_testkit::model::Tape;
use boxwood_testkit::shape_oracle::{Figure, check_outline, check_pair, check_point, check_ray, check_sweep};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;

fn point(tape: &mut Tape) -> [f32; 2] {
    [tape.number(), tape.number()]
}

fn finite_point(tape: &mut Tape) -> [f32; 2] {
    [tape.finite(), tape.finite()]
}

/// Some points, of which a few are repeated or are nearly in line with those before.
fn points(tape: &mut Tape) -> Vec<[f32; 2]> {
    let mut points = vec![point(tape), finite_point(tape)];
    for _ in 0..tape.below(9) {
        let ([a, b], fraction) = ([1, 2].map(|back| points[points.len() - back]), tape.fraction());
        let in_line = [0, 1].map(|axis| tape.nudged(a[axis] + (a[axis] - b[axis]) * fraction));
        points.push(if tape.one_in(4) { in_line } else { finite_point(tape) });
    }
    points
}

fn shape(tape: &mut Tape) -> std::result::Result<Shape2, ShapeError> {
    let (a, b, radius) = (point(tape), finite_point(tape), tape.length());
    let polygon = match tape.below(9) {
        0 => return Circle2::new(a, radius).map(Into::into),
        1 => return Capsule2::new(a, tape.length(), radius, b).map(Into::into),
        2 => return Capsule2::from_spine(a, b, radius).map(Into::into),
        3 => return Segment2::new(a, b).map(Into::into),
        4 => return Triangle2::new(a, b, finite_point(tape)).map(Into::into),
        5 => ConvexPolygon2::new(&points(tape)),
        6 => ConvexPolygon2::hull(&points(tape)),
        7 => ConvexPolygon2::rectangle(a, [radius, tape.length()]),
        _ => ConvexPolygon2::regular(a, radius, tape.below(10)),
    };
    polygon?.rounded(if tape.one_in(2) { tape.length() } else { 0.0 }).map(Into::into)
}

fn is_finite(shape: Shape2) -> bool {
    Figure::from(shape).corners.as_flattened().iter().all(|x| x.is_finite())
}

fn check_alone(shape: Shape2, tape: &mut Tape) {
    let points = shape.outline(tape.below(12)).chain([shape.centroid(), [shape.area(), shape.perimeter()]]);
    assert!(points.flatten().all(|x| !x.is_nan()) && shape.aabb().is_valid(), "{shape:?}");
    let (origin, direction) = (finite_point(tape), finite_point(tape));
    check_point(shape, origin);
    check_ray(shape, &Ray2::new(origin, direction).with_max(tape.finite().abs()));

    let wild = Ray2::new(point(tape), point(tape)).with_range(tape.number(), tape.number());
    if let Some(hit) = shape.cast_ray(&wild) {
        assert!((wild.t_min()..=wild.t_max()).contains(&hit.t), "{shape:?} {wild:?} {hit:?}");
        assert!(hit.point.iter().all(|x| x.is_finite()), "{shape:?} {wild:?} {hit:?}");
        assert!((hit.normal[0].hypot(hit.normal[1]) - 1.0).abs() < 1e-6, "{shape:?} {wild:?} {hit:?}");
    }
}

fn check(a: Shape2, b: Shape2, tape: &mut Tape) {
    let a = match tape.below(4) {
        0 => a.transformed(Pose2::new(point(tape), tape.number())),
        1 => a + a.manifold(&b).map_or([0.0; 2], |manifold| manifold.push_out()),
        2 => a + a.separation(&b).map_or([0.0; 2], |apart| apart.normal().map(|x| -x * apart.distance())),
        _ => a,
    };
    if !is_finite(a) {
        assert!(!a.overlaps(&b) && b.distance(&a) == f32::INFINITY && a.sweep(point(tape), &b).is_none(), "{a:?}");
        return assert!(!a.contains_point(point(tape)) && a.outline(4).count() > 0, "{a:?}");
    }
    let (ours, theirs) = (Figure::from(a), Figure::from(b));
    check_alone(a, tape);
    check_pair(&a, &b, &ours, &theirs);
    check_pair(&b, &a, &theirs, &ours);
    check_sweep(&a, &b, &ours, &theirs, finite_point(tape));
}

fn check_arbitrary_values(u: &mut Unstructured, tape: &mut Tape) -> Result<()> {
    let (a, b, capsule, outline): (Shape2, Shape2, Capsule2, Polygon2<[[f32; 2]; 6]>) = u.arbitrary()?;
    check(a, b, tape);
    check_outline(capsule, &outline, finite_point(tape));
    Ok(())
}

fuzz_target!(|input: &[u8]| {
    let tape = &mut Tape::new(input).in_any_style();
    match tape.below(8) {
        0 => check_arbitrary_values(&mut Unstructured::new(&input[input.len().min(4)..]), tape)
            .expect("any bytes give shapes"),
        1 | 2 => {
            let capsule = Capsule2::from_spine(point(tape), finite_point(tape), tape.length());
            if let (Ok(capsule), Ok(outline)) = (capsule, Polygon2::new(points(tape))) {
                check_outline(capsule, &outline, finite_point(tape));
            }
        }
        _ => {
            if let (Ok(a), Ok(b)) = (shape(tape), shape(tape)) {
                check(a, b, tape);
            }
        }
    }
});
