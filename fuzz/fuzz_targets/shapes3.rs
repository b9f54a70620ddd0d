//! 3D shapes from any bit patterns, and hulls from any clouds and bytes: no panic, no NaN, unit normals, and answers
//! within the promised error of the oracle's.
#![no_main]

use boxwood::{Ball3, Capsule3, Cuboid3, Hull3, Pose3, Ray3, Segment3, Shape3, ShapeError, Triangle3};
use boxwood_testkit::model::Tape;
use boxwood_testkit::shape_oracle3::{
    AnyConvex, check_hull, check_measures, check_pair, check_point, check_ray, check_sweep,
};
use boxwood_testkit::with_convex;
use libfuzzer_sys::arbitrary::Unstructured;
use libfuzzer_sys::fuzz_target;

fn finite<const N: usize>(tape: &mut Tape) -> [f32; N] {
    [(); N].map(|()| tape.finite())
}

fn any<const N: usize>(tape: &mut Tape) -> [f32; N] {
    [(); N].map(|()| tape.number())
}

/// Some points, of which a few are repeated or are nearly in the plane of those before.
fn cloud(tape: &mut Tape) -> Vec<[f32; 3]> {
    let mut points = vec![any(tape), finite(tape), finite(tape)];
    for _ in 0..tape.below(12) {
        let [a, b, c] = [1, 2, 3].map(|back| points[points.len() - back]);
        let [s, t] = [(); 2].map(|()| tape.fraction() * tape.pick(&[0.0, 1.0, -1.0]));
        let in_plane = [0, 1, 2].map(|axis| tape.nudged(a[axis] + s * (b[axis] - a[axis]) + t * (c[axis] - a[axis])));
        points.push(if tape.one_in(4) { in_plane } else { finite(tape) });
    }
    points
}

fn hull(tape: &mut Tape) -> Result<Hull3, ShapeError> {
    let cloud = cloud(tape);
    let hull = match tape.below(4) {
        0 => return Hull3::cylinder(tape.length(), tape.length(), tape.below(9)),
        1 => Hull3::with_max_corners(&cloud, tape.below(9))?,
        _ => {
            let hull = Hull3::new(&cloud)?;
            assert!(check_hull(&hull, &cloud) <= 16.0, "{cloud:?}");
            return Ok(hull);
        }
    };
    check_hull(&hull, &cloud);
    Ok(hull)
}

/// The hull with a few bytes or words changed, if that is still a hull.
fn damaged(hull: Hull3, tape: &mut Tape) -> Hull3 {
    let mut bytes = hull.as_bytes().to_vec();
    for _ in 0..=tape.below(3) {
        let at = tape.below(bytes.len());
        match tape.below(3) {
            0 => bytes[at] = tape.byte(),
            1 => bytes[at] ^= 1 << tape.below(8),
            _ => bytes[at & !3..][..4].copy_from_slice(&tape.number().to_le_bytes()),
        }
    }
    Hull3::from_bytes(&bytes).unwrap_or(hull)
}

fn shape(tape: &mut Tape) -> Result<AnyConvex, ShapeError> {
    let (a, b, radius) = (any::<3>(tape), finite::<3>(tape), tape.length());
    let rounding = if tape.one_in(3) { radius } else { 0.0 };
    Ok(AnyConvex::Shape(match tape.below(9) {
        0 => Ball3::new(a, radius)?.into(),
        1 => Capsule3::new(a, tape.length(), radius, b)?.into(),
        2 => Capsule3::from_spine(a, b, radius)?.into(),
        3 => Segment3::new(a, b)?.into(),
        4 => Triangle3::new(a, b, finite::<3>(tape))?.into(),
        5 | 6 => Cuboid3::new(a, [(); 3].map(|()| tape.length()))?.rounded(rounding)?.into(),
        7 => return hull(tape)?.rounded(rounding).map(AnyConvex::Hull),
        _ => return damaged(hull(tape)?, tape).rounded(rounding).map(AnyConvex::Hull),
    }))
}

fn check_alone(shape: &AnyConvex, tape: &mut Tape) {
    check_measures(shape);
    let is_drawn = with_convex!(shape, shape => shape.outline(tape.below(12)).flatten().flatten().all(|x| !x.is_nan()));
    assert!(is_drawn, "{shape:?}");
    let (origin, direction) = (finite::<3>(tape), finite::<3>(tape));
    check_point(shape, origin);
    check_ray(shape, &Ray3::new(origin, direction).with_max(tape.finite().abs()));

    let wild = Ray3::new(any::<3>(tape), any::<3>(tape)).with_range(tape.number(), tape.number());
    if let Some(hit) = with_convex!(shape, shape => shape.cast_ray(&wild)) {
        let is_unit = (hit.normal.iter().map(|x| x * x).sum::<f32>() - 1.0).abs() < 1e-4;
        let is_in_range = (wild.t_min()..=wild.t_max()).contains(&hit.t);
        assert!(is_unit && is_in_range && !hit.point.iter().any(|x| x.is_nan()), "{shape:?} {wild:?} {hit:?}");
    }
}

fn check(a: AnyConvex, b: AnyConvex, tape: &mut Tape) {
    let a = match tape.below(5) {
        0 => a.transformed(Pose3::new(any::<3>(tape), any::<4>(tape))),
        1 => a.transformed(Pose3::from_axis_angle([0.0; 3], finite::<3>(tape), tape.number())),
        _ => a,
    };
    let answers = a.answers(&b);
    let a = match (tape.one_in(2), answers.manifold, answers.separation) {
        (true, Some(manifold), _) => a.translated(manifold.push_out()),
        (true, _, Some(apart)) => a.translated(apart.normal().map(|x| -x * apart.distance())),
        _ => a,
    };
    if !a.solid().corners.as_flattened().iter().all(|x| x.is_finite()) {
        let is_nowhere = !a.answers(&b).overlaps && b.answers(&a).distance == f32::INFINITY;
        return assert!(is_nowhere && a.sweep(any(tape), &b).is_none(), "{a:?} {b:?}");
    }
    check_alone(&a, tape);
    check_pair(&a, &b);
    check_sweep(&a, finite(tape), &b);
}

fuzz_target!(|input: &[u8]| {
    let tape = &mut Tape::new(input).in_any_style();
    if tape.one_in(8) {
        let values = Unstructured::new(&input[input.len().min(4)..]).arbitrary();
        let (a, b, hull): (Shape3, Shape3, Hull3) = values.expect("any bytes give shapes");
        check(if tape.one_in(4) { AnyConvex::Hull(hull) } else { AnyConvex::Shape(a) }, AnyConvex::Shape(b), tape);
    } else if let (Ok(a), Ok(b)) = (shape(tape), shape(tape)) {
        check(a, b, tape);
    }
});
