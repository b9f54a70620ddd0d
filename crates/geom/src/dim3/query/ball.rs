//! The signed distance from a point, which is `a`'s core, to each kind of core.

use super::closest::{TrianglePlane, closest_on_segment};
use super::pair::{Pair, Routine, Touch};
use super::polyhedron::greatest_of;
use super::{CoreKind, gjk};
use crate::math::{Vec3, Vector};

#[inline(always)]
pub const fn routine(other: CoreKind) -> Routine {
    match other {
        CoreKind::Point => to_point,
        CoreKind::Segment => to_segment,
        CoreKind::Triangle => to_triangle,
        CoreKind::Cuboid => to_cuboid,
        CoreKind::Hull => to_hull,
    }
}

#[inline(always)]
fn to_point(pair: &Pair<'_>, _: f32) -> Touch {
    let (normal, gap) = pair.offset.direction_and_length().unwrap_or((Vec3::Y, 0.0));
    Touch::at(Vec3::ZERO, normal, gap)
}

#[inline(always)]
pub fn to_segment(pair: &Pair<'_>, _: f32) -> Touch {
    let [start, end, _] = pair.b.vectors;
    let closest = closest_on_segment(pair.offset - start, end - start, pair.tolerance);
    Touch::at(start + (end - start) * closest.weights[1], closest.normal, closest.distance)
}

#[inline(always)]
fn to_triangle(pair: &Pair<'_>, within: f32) -> Touch {
    let plane = TrianglePlane::new(pair.b.vectors[1], pair.b.vectors[2]);
    let height = plane.normal.dot(pair.offset);
    if height.abs() > within {
        return Touch::along(plane.normal.signed(height), height.abs());
    }
    let (normal, gap, _) = plane.toward(pair.offset, pair.tolerance);
    Touch::at(pair.offset - normal * gap, normal, gap)
}

#[inline(always)]
fn to_cuboid(pair: &Pair<'_>, _: f32) -> Touch {
    let (axes, half_size) = (pair.b.axes(), pair.b.half_size);
    let local = axes.to_local(pair.offset);
    let nearest = local.max(-half_size).min(half_size);
    if let Some((normal, gap)) = (local - nearest).direction_and_length() {
        return Touch::at(axes.to_world(nearest), axes.to_world(normal), gap);
    }
    let beyond_faces = local.abs() - half_size;
    let (axis, gap) = (beyond_faces.greatest_axis(), beyond_faces.greatest());
    let normal = axes.0[axis].signed(local.to_array()[axis]);
    Touch::at(pair.offset - normal * gap, normal, gap)
}

fn to_hull(pair: &Pair<'_>, within: f32) -> Touch {
    let (hull, axes, scale) = (pair.b.polyhedron(), pair.b.axes(), pair.b.hull_scale());
    let local = axes.to_local(pair.offset);
    let (face, gap) = greatest_of(hull.heights(local, scale).map(|(_, heights)| heights));
    let (local_normal, normal) = (hull.normal(face), axes.to_world(hull.normal(face)));
    let on_face = Touch::at(pair.offset - normal * gap, normal, gap);
    if gap < -pair.tolerance || gap > within {
        return on_face;
    }
    if hull.is_well_within(face, local - local_normal * gap, scale, 2.0 * pair.tolerance) {
        return on_face;
    }
    // From afar, the way from the closest point is more precise than the normal of a small face.
    let touch = gjk::refine(pair, on_face, within);
    Touch { normal: touch.across.direction().filter(|_| touch.gap > pair.b.size).unwrap_or(touch.normal), ..touch }
}
