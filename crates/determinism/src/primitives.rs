//! Boxes and regions, without a tree.

use core::{array, fmt};

use boxwood_core::prelude::*;
use boxwood_core::{Aabb, Aabb3, Bvh3, ClipDepth, Frustum, Projection};

use crate::{Draw, Log};

const ROUNDS: usize = 100;

pub fn any_dimension<const D: usize>(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    for _ in 0..ROUNDS {
        let (a, b, point) = (draw.aabb::<D>(1.0), draw.aabb(1.0), draw.point(1.0));
        log.value("measures", (a.center(), a.size(), a.half_size(), a.is_valid(), a.is_finite()))?;
        log.value("two boxes", (a.union(b), a.intersection(b), a.overlaps(b), a.contains(b)))?;
        log.value("new boxes", (a.expanded(draw.length(0.1)), a.translated(point), Aabb::from_points([point, b.max])))?;
        log.value("a point", (a.contains_point(point), a.closest_point(point), a.distance_sq_to_point(point)))?;

        let (ray, sweep, sphere) = (draw.ray(), draw.sweep(), draw.sphere());
        log.value("a ray", (ray, ray.at(draw.share()), a.ray_interval(&ray), ray.entry(a), ray.normal(a)))?;
        log.value("a sweep", (sweep.at(draw.share()), sweep.entry(a), sweep.normal(a)))?;
        log.value("regions", (sphere.aabb(), sphere.touches(a), (&draw.half_spaces()).touches(a)))?;
    }
    Ok(())
}

pub fn frustums(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let mut tree = Bvh3::<64>::new();
    log.value("rebuild", tree.rebuild((0..64).map(|id| (id, draw.aabb(0.5)))))?;
    for _ in 0..ROUNDS {
        let columns = array::from_fn(|_| draw.direction::<2>()[0]);
        let frustum =
            Frustum::from_view_projection(columns, draw.pick(&[ClipDepth::ZeroToOne, ClipDepth::NegOneToOne]));
        let (aabb, plane): (Aabb3, _) = (draw.aabb(1.0), draw.pick(&[Projection::Xy, Projection::Xz, Projection::Yz]));
        log.value("a frustum", (frustum, frustum.touches(aabb)))?;
        log.list("query", tree.query(frustum))?;
        log.value("project", (aabb.project(plane), draw.ray::<3>().project(plane)))?;
    }
    Ok(())
}
