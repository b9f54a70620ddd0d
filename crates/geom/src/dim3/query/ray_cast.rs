//! Rays against one shape.
//!
//! Closed forms find where a ray plainly enters or misses a ball, a capsule or a sharp polyhedron. A rounded shape, a
//! segment, and a ray that starts at the surface or within it are left to the shape cast of a point.

use super::closest::TrianglePlane;
use super::pair::{Pair, pair_up};
use super::shape_cast::{Motion, ShapeCast};
use super::{CoreKind, Routines, ShapeProxy};
use crate::math::{Vec3, Vec3x4, Vector, max, min, sqrt};
use crate::simd::{Pick, f32x4, greatest_lane};
use crate::{Ray3, RayHit3};

/// What a closed form knows of a whole line.
enum Crossing {
    Misses,
    /// It is inside from one time to another, and enters with this normal.
    Spans([f32; 2], Vec3),
    Unsure,
}

/// Where a ray first touches a shape. `routines` are those for a point and the shape.
pub fn cast_ray(routines: &Routines, shape: &mut ShapeProxy<'_>, ray: &Ray3) -> Option<RayHit3> {
    let motion = Motion::new(Vec3::of(ray.direction())).filter(|_| ray.is_valid())?;
    // A range that reaches far behind the origin is cut down to where the shape is, or its start would be a blur.
    let t_min = if ray.t_min() < 0.0 { max(shape.aabb().ray_interval(ray)?.0, f32::MIN) } else { ray.t_min() };
    let start = if t_min == 0.0 { ray.origin() } else { ray.at(t_min) };
    let mut point = ShapeProxy::point(start);
    let (pair, frame) = pair_up(&mut point, shape)?;
    let end = (ray.t_max() - t_min) / motion.scale / frame.unit;

    let doubt = 4.0 * pair.tolerance;
    let (time, point, normal) = match crossing(&pair, motion.velocity) {
        Crossing::Misses => return None,
        Crossing::Spans([_, exit], _) if exit * motion.speed < -doubt => return None,
        Crossing::Spans([entry, _], _) if (entry - end) * motion.speed > doubt => return None,
        Crossing::Spans([entry, _], normal) if entry * motion.speed > doubt && entry <= end => {
            (entry, pair.offset + motion.velocity * entry, normal)
        }
        _ => {
            let cast = ShapeCast { pair, routines, motion, end, bound: end };
            let first = cast.first_touch(&cast.start())?;
            (first.time, pair.offset + motion.velocity * first.time, first.touch.normal)
        }
    };
    let t = min(t_min + time * motion.scale * frame.unit, ray.t_max());
    // A ray that starts inside hits then and there, not at the surface.
    let point = if time == 0.0 { start } else { frame.point(point) };
    t.is_finite().then_some(RayHit3 { t, point, normal: normal.into(), part: 0 })
}

#[inline(always)]
fn crossing(pair: &Pair<'_>, velocity: Vec3) -> Crossing {
    let (shape, start) = (pair.b, pair.offset);
    match (shape.kind, shape.radius > 0.0) {
        _ if velocity == Vec3::ZERO => Crossing::Unsure,
        (CoreKind::Point, true) => through_ball(start, velocity, shape.radius),
        (CoreKind::Segment, true) => through_capsule(start, velocity, shape.vectors[1], shape.radius),
        (CoreKind::Triangle, false) => through_triangle(pair, velocity),
        (CoreKind::Cuboid, false) => through_cuboid(shape, start, velocity),
        (CoreKind::Hull, false) => through_hull(pair, velocity),
        _ => Crossing::Unsure,
    }
}

/// It measures from the line's closest point to the centre, which keeps a distant ray precise.
#[inline(always)]
fn through_ball(start: Vec3, velocity: Vec3, radius: f32) -> Crossing {
    let square = velocity.length_squared();
    let middle = -start.dot(velocity) / square;
    let closest = start + velocity * middle;
    let room = radius * radius - closest.length_squared();
    if room < 0.0 {
        return Crossing::Misses;
    }
    let half = sqrt(room / square);
    let normal = (closest - velocity * half).direction();
    normal.map_or(Crossing::Unsure, |normal| Crossing::Spans([middle - half, middle + half], normal))
}

/// A line that enters the endless cylinder beyond an end of the spine can only enter the capsule by that end's ball.
fn through_capsule(start: Vec3, velocity: Vec3, half: Vec3, radius: f32) -> Crossing {
    let (across, sideways) = (start.rejected_from(half), velocity.rejected_from(half));
    let mut end = -velocity.dot(half);
    if sideways.length_squared() > f32::EPSILON * f32::EPSILON * velocity.length_squared() {
        let cylinder = through_ball(across.rejected_from(half), sideways, radius);
        let Crossing::Spans([entry, exit], normal) = cylinder else { return cylinder };
        end = (start + velocity * entry).dot(half);
        if end.abs() <= half.length_squared() {
            return Crossing::Spans([entry, exit], normal.rejected_from(half).normalized().unwrap_or(normal));
        }
    }
    match through_ball(start - half.signed(end), velocity, radius) {
        // Having left the ball, it may still be in the capsule.
        Crossing::Spans([entry, _], normal) => Crossing::Spans([entry, f32::INFINITY], normal),
        other => other,
    }
}

fn through_triangle(pair: &Pair<'_>, velocity: Vec3) -> Crossing {
    /// The sine below which the point where a line meets the plane is too blurred to judge by.
    const SHALLOW: f32 = 1.0 / 64.0;
    let plane = TrianglePlane::new(pair.b.vectors[1], pair.b.vectors[2]);
    let rate = plane.normal.dot(velocity);
    if rate.abs() < SHALLOW * velocity.largest() {
        return Crossing::Unsure;
    }
    let time = -plane.normal.dot(pair.offset) / rate;
    let point = pair.offset + velocity * time;
    // An edge is as wide as rounding, so that no ray slips between two triangles that share it.
    match plane.toward(point, 0.0).1 / pair.tolerance {
        ..=2.0 => Crossing::Spans([time; 2], plane.normal.signed(-rate)),
        128.0.. => Crossing::Misses,
        _ => Crossing::Unsure,
    }
}

fn through_cuboid(shape: &ShapeProxy<'_>, start: Vec3, velocity: Vec3) -> Crossing {
    let (axes, half) = (shape.axes(), shape.half_size);
    let lanes = |vector: Vec3| f32x4::from_array([vector.x(), vector.y(), vector.z(), vector.z()]);
    let (start, rates, half) = (lanes(axes.to_local(start)), lanes(axes.to_local(velocity)), lanes(half));
    let faces = [(start - half, rates), (f32x4::ZERO - start - half, f32x4::ZERO - rates)];
    through_planes(faces.into_iter(), |face, times| {
        Crossing::Spans(times, axes.0[(face % 4).min(2)].signed(3.5 - face as f32))
    })
}

/// Rounding moves the line in which two planes meet by far more than itself if the edge is sharp. So a miss must miss
/// the planes pushed out, and a hit must be well within its face.
fn through_hull(pair: &Pair<'_>, velocity: Vec3) -> Crossing {
    let (hull, axes, scale, blur) = (pair.b.polyhedron(), pair.b.axes(), pair.b.hull_scale(), 2.0 * pair.tolerance);
    let (start, velocity) = (axes.to_local(pair.offset), axes.to_local(velocity));
    let pushed_out = |(normals, heights): (Vec3x4, f32x4)| (heights - blur, normals.dot(velocity.wide()));
    through_planes(hull.heights(start, scale).map(pushed_out), |face, [_, exit]| {
        let normal = hull.normal(face);
        let entry = (hull.offset(face) * scale - normal.dot(start)) / normal.dot(velocity);
        if exit < 0.0 {
            Crossing::Misses
        } else if entry > 0.0 && hull.is_well_within(face, start + velocity * entry, scale, blur) {
            Crossing::Spans([entry, exit], axes.to_world(normal))
        } else {
            Crossing::Unsure
        }
    })
}

/// Clips a line to half-spaces, given four at a time by its height above each and the rate at which that grows.
/// `enter` gets the face by which it enters, and the times at which it is inside.
#[inline(always)]
fn through_planes(
    faces: impl Iterator<Item = (f32x4, f32x4)>,
    enter: impl Fn(usize, [f32; 2]) -> Crossing,
) -> Crossing {
    let never = f32x4::splat(f32::NEG_INFINITY);
    // The exits are negated, to find the first as the last entry is found.
    let (mut exits, mut is_beside) = (never, f32x4::ZERO);
    let (face, entry) = super::polyhedron::greatest_of(faces.map(|(heights, rates)| {
        let ago = heights / rates;
        is_beside |= rates.simd_eq(f32x4::ZERO) & heights.simd_gt(f32x4::ZERO);
        exits = rates.simd_gt(f32x4::ZERO).select(ago, never).pick_max(exits);
        rates.simd_lt(f32x4::ZERO).select(f32x4::ZERO - ago, never)
    }));
    let exit = -greatest_lane(exits).1;
    if is_beside.any() || entry - exit > 8.0 * f32::EPSILON * entry.abs() {
        Crossing::Misses
    } else if entry > exit {
        Crossing::Unsure
    } else {
        enter(face, [entry, exit])
    }
}
