//! Boxes and regions: the eight-lane tests, monotonicity, exact rays, and the values of the `arbitrary` feature.
#![no_main]

use boxwood::{Aabb, Cast, Frustum, HalfSpace, Projection, Ray, Region, Sphere, Sweep};
use boxwood_testkit::model::{Tape, check_casts_are_exact, check_lanes_agree, check_monotone};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;

/// Unlike the boxes of a tree, these may be infinite or invalid.
fn check_arbitrary_values(u: &mut Unstructured) -> Result<()> {
    let (aabb, other, ray, sweep): (Aabb<3>, Aabb<3>, Ray<3>, Sweep<3>) = u.arbitrary()?;
    let (sphere, frustum, planes, projection): (Sphere<3>, Frustum, [HalfSpace<3>; 2], Projection) = u.arbitrary()?;

    let touched = [other.touches(aabb), ray.touches(aabb), sweep.touches(aabb), sphere.touches(aabb)];
    assert!(aabb.is_valid() || !(touched.contains(&true) || frustum.touches(aabb) || (&planes).touches(aabb)));
    assert_eq!(frustum.touches(aabb), (&frustum.planes()).touches(aabb));
    assert_eq!(aabb.intersection(other).is_some_and(|shared| aabb.contains(shared)), other.touches(aabb));

    match aabb.ray_interval(&ray) {
        Some((entry, exit)) => assert!([ray.t_min(), entry, exit, ray.t_max()].is_sorted()),
        None => assert!(!ray.touches(aabb) && ray.normal(aabb).is_none()),
    }
    assert!(!other.touches(aabb) || other.project(projection).touches(aabb.project(projection)));
    assert!(sweep.entry(aabb).is_none_or(|t| (0.0..=1.0).contains(&t)));
    Ok(())
}

fn check<const D: usize>(tape: &Tape) {
    check_lanes_agree::<D>(&mut tape.clone());
    check_monotone::<D>(&mut tape.clone());
    check_casts_are_exact::<D>(&mut tape.clone());
}

fuzz_target!(|input: &[u8]| {
    let tape = Tape::new(input).in_any_style();
    check::<2>(&tape);
    check::<3>(&tape);
    check_arbitrary_values(&mut Unstructured::new(input)).expect("any bytes make a value");
});
