//! Every 3D shape, alone and in every pair, and the making of hulls.

use core::{array, fmt};

use boxwood_core::{
    Ball3, Capsule3, Collide3, Cuboid3, Hull3, Pose3, Ray3, Segment3, Shape3, ShapeError, Triangle3, include_baked,
};

use crate::{Draw, Log};

const ROUNDS: usize = 6;
/// Shapes lie in this part of the range, so that many pairs meet.
const PART: f32 = 0.25;

static PYRAMID: &[u8] = include_baked!("../../interop/saved/hull3.v1.bin");

pub fn pose(draw: &mut Draw, part: f32) -> Pose3 {
    let translation = draw.point::<3>(part);
    match draw.below(4) {
        0 => Pose3::from_translation(translation),
        1 => Pose3::new(translation, draw.direction::<4>()),
        2 => Pose3::from_axis_angle(translation, draw.direction::<3>(), core::f32::consts::FRAC_PI_2),
        _ => Pose3::from_axis_angle(translation, draw.direction::<3>(), 7.0 * draw.share()),
    }
}

/// A shape from each constructor.
pub fn convex(draw: &mut Draw) -> [Result<Shape3, ShapeError>; 7] {
    let [a, b, c, d, e, f] = array::from_fn(|_| draw.point::<3>(PART));
    let [r, s, t] = array::from_fn(|_| draw.length(PART));
    let pose = pose(draw, PART);
    [
        Ball3::new(a, r).map(Shape3::from),
        Capsule3::new(b, r, s, draw.direction::<3>()).map(Shape3::from),
        Capsule3::from_spine(c, d, t).map(Shape3::from),
        Segment3::new(e, f).map(Shape3::from),
        Triangle3::new(a, d, f).map(Shape3::from),
        Cuboid3::new(c, [r, s, t]).map(Shape3::from),
        Cuboid3::new([0.0; 3], [t, r, s])
            .and_then(|cuboid| cuboid.transformed(pose).rounded(0.25 * t))
            .map(Shape3::from),
    ]
}

/// The baked hull, which is of one size, near the origin and perhaps rounded.
pub fn pyramid(draw: &mut Draw) -> Hull3<'static> {
    let hull = Hull3::from_bytes(PYRAMID).expect("version 1 opens").transformed(pose(draw, 0.25 * PART));
    hull.rounded(if draw.one_in(2) { draw.length(PART) } else { 0.0 }).unwrap_or(hull)
}

/// The methods that every shape has, under the same names but in no trait.
macro_rules! describe {
    ($log:ident, $draw:ident, $shape:ident) => {
        let point: [f32; 3] = $draw.point(PART);
        $log.value("measures", ($shape.volume(), $shape.centroid(), $shape.aabb()))?;
        $log.list("outline", $shape.outline(4).step_by(5))?;
        $log.value("inside", ($shape.contains_point(point), $shape.distance_to_point(point)))?;
        $log.value("boundary", $shape.closest_boundary_point(point))?;
        let rays = [$draw.ray(), Ray3::between($draw.point::<3>(1.0), $shape.centroid())];
        $log.list("cast_ray", rays.map(|ray| $shape.cast_ray(&ray)))?;
    };
}

pub fn singles(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    for _ in 0..ROUNDS {
        let (pose, point) = (pose(draw, PART), draw.point::<3>(1.0));
        log.value("a pose", (pose, pose.inverse(), pose * pose, pose.apply(point), pose.rotate(point)))?;
        log.value("posed regions", (draw.aabb::<3>(PART).transformed(pose), draw.ray::<3>().transformed(pose)))?;
        let shapes = convex(draw);
        log.list("new", shapes)?;
        for shape in shapes.iter().flatten() {
            log.value("moved", (shape.translated(point), shape.transformed(pose)))?;
            describe!(log, draw, shape);
        }
        let hull = pyramid(draw);
        log.list("faces", hull.faces())?;
        describe!(log, draw, hull);
    }
    Ok(())
}

pub fn pairs(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    for _ in 0..ROUNDS {
        let (ours, theirs, hulls) = (convex(draw), convex(draw), [pyramid(draw), pyramid(draw)]);
        for a in ours.iter().flatten() {
            theirs.iter().flatten().try_for_each(|b| collide(log, draw, a, b))?;
            collide(log, draw, a, &hulls[0])?;
            collide(log, draw, &hulls[1], a)?;
        }
        collide(log, draw, &hulls[0], &hulls[1])?;
    }
    Ok(())
}

/// The bytes of hulls of each kind of number, and contacts between those.
#[cfg(feature = "std")]
pub fn baking(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    use boxwood::Hull3;

    for _ in 0..ROUNDS {
        let cloud: [[f32; 3]; 40] = array::from_fn(|_| draw.point(PART));
        let cylinder = Hull3::cylinder(draw.length(PART), draw.length(PART), 3 + draw.below(30) as usize);
        let hulls = [Hull3::new(&cloud), Hull3::with_max_corners(&cloud, 9), cylinder];
        hulls.iter().try_for_each(|hull| log.value("bytes", hull.as_ref().map(Hull3::as_bytes)))?;
        for a in hulls.iter().flatten() {
            let a = a.transformed(pose(draw, PART));
            describe!(log, draw, a);
            hulls.iter().flatten().try_for_each(|b| collide(log, draw, &a, b))?;
            convex(draw).iter().flatten().try_for_each(|b| collide(log, draw, &a, b))?;
        }
    }
    Ok(())
}

fn collide<B>(log: &mut Log<'_>, draw: &mut Draw, a: &impl Collide3<B>, b: &B) -> fmt::Result {
    log.value("at rest", (a.overlaps(b), a.manifold(b), a.distance(b), a.separation(b)))?;
    log.value("sweep", a.sweep(draw.direction::<3>(), b))
}
