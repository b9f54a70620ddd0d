//! All the questions to ask of one pair.

use boxwood::Ray3;

use super::vector::{along, cross, narrow, scale, sub, unit, wide};
use super::{AnyConvex, check_measures, check_pair, check_point, check_ray, check_sweep, random_direction};
use crate::Rng;

/// Checks every query on a pair, whose smaller shape is of about the given size. Sweeps and rays are random, along an
/// axis, aimed at the other shape, or at a tangent to it.
pub fn check_case(rng: &mut Rng, a: &AnyConvex, b: &AnyConvex, size: f32) {
    check_measures(a);
    check_pair(a, b);

    let (ours, theirs) = (a.solid(), b.solid());
    let (corner, normal) = (rng.pick(&ours.corners), ours.nearness(&theirs).normal);
    let random = wide(random_direction(rng));
    let tangent = unit(cross(normal, random)).unwrap_or(random);
    let direction = match rng.below(5) {
        0 => random,
        1 => scale(rng.pick(&[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]), rng.pick(&[-1.0, 1.0])),
        2 => unit(sub(rng.pick(&theirs.corners), corner)).unwrap_or(random),
        3 => along(tangent, normal, -rng.pick(&[0.0, 1e-6, 1e-4, 1e-2])),
        _ => scale(normal, -1.0),
    };
    let displacement = scale(direction, f64::from(size) * rng.pick(&[0.125, 4.0, 4.0, 64.0]));
    let back = -rng.pick(&[0.0, 0.5]);
    check_sweep(&a.translated(narrow(scale(displacement, back))), narrow(displacement), b);

    let point = along(corner, normal, -ours.radius);
    check_point(b, narrow(point));
    let ray = Ray3::new(narrow(along(point, displacement, back)), narrow(displacement));
    check_ray(b, &if rng.chance(0.5) { ray } else { ray.with_max(1.0) });
}
