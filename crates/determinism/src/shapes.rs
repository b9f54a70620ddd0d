//! Every 2D shape, alone and in every pair.

use core::{array, fmt};

use boxwood_core::{
    Aabb2, Capsule2, Circle2, Collide2, ConvexPolygon2, Polygon2, Pose2, Segment2, Shape2, ShapeError, Triangle2,
};

use crate::{Draw, Log};

const ROUNDS: usize = 12;
/// Shapes lie in this part of the range, so that many pairs meet.
const PART: f32 = 0.25;

type Outline = Polygon2<[[f32; 2]; 8]>;

pub fn pose(draw: &mut Draw) -> Pose2 {
    let angles = [0.0, core::f32::consts::FRAC_PI_2, 7.0 * draw.share(), draw.length(1.0)];
    Pose2::new(draw.point(PART), draw.pick(&angles))
}

/// A shape from each constructor.
pub fn convex(draw: &mut Draw) -> [Result<Shape2, ShapeError>; 9] {
    let [a, b, c, d, e, f, g, h] = array::from_fn(|_| draw.point::<2>(PART));
    let [r, s, t] = array::from_fn(|_| draw.length(PART));
    [
        Circle2::new(a, r).map(Shape2::from),
        Capsule2::new(b, r, s, draw.direction()).map(Shape2::from),
        Capsule2::from_spine(c, d, t).map(Shape2::from),
        Segment2::new(e, f).map(Shape2::from),
        Triangle2::new(f, g, h).map(Shape2::from),
        ConvexPolygon2::rectangle(g, [s, t]).map(Shape2::from),
        ConvexPolygon2::hull(&[a, b, c, d, e, f, g, h]).map(Shape2::from),
        ConvexPolygon2::regular(h, r, 3 + draw.below(6) as usize).map(Shape2::from),
        ConvexPolygon2::new(&[a, c, e]).and_then(|polygon| polygon.rounded(0.25 * t)).map(Shape2::from),
    ]
}

/// A star, which is simple whatever the lengths of its points, and most often concave.
fn outline(draw: &mut Draw) -> Result<Outline, ShapeError> {
    let spokes = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
    let least = draw.length(PART);
    Polygon2::new(spokes.map(|spoke| {
        let length = 0.5 * (least + draw.length(PART));
        spoke.map(|x| x as f32 * length)
    }))
}

/// The methods that every shape has, under the same names but in no trait.
macro_rules! describe {
    ($log:ident, $draw:ident, $shape:ident) => {
        $log.value("measures", ($shape.area(), $shape.perimeter(), $shape.centroid(), $shape.aabb()))?;
        $log.list("outline", $shape.outline(7))?;
        let point: [f32; 2] = $draw.point(PART);
        $log.value("a point", ($shape.contains_point(point), $shape.distance_to_point(point)))?;
        $log.value("closest_boundary_point", $shape.closest_boundary_point(point))?;
        $log.value("cast_ray", $shape.cast_ray(&$draw.ray()))?;
        $log.value("cast_ray", $shape.cast_ray(&boxwood_core::Ray2::between($draw.point(1.0), point)))?;
    };
}

pub fn singles(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    for _ in 0..ROUNDS {
        let pose = pose(draw);
        log.value("a pose", (pose, pose.inverse(), pose.angle(), pose.apply(draw.point(1.0))))?;
        let (aabb, ray) = (Aabb2::from_points([draw.point(1.0), draw.point(1.0)]), draw.ray::<2>());
        log.value("posed", (aabb.transformed(pose), ray.transformed(pose)))?;
        let cloud: [_; 12] = array::from_fn(|i| pose.apply([(i % 4) as f32, (i / 4) as f32]));
        log.value("a cloud", (ConvexPolygon2::hull(&cloud), Polygon2::self_intersection(cloud)))?;
        for shape in convex(draw) {
            log.value("new", shape)?;
            let Ok(shape) = shape else { continue };
            log.value("moved", (shape.translated(draw.point(1.0)), shape.transformed(pose)))?;
            describe!(log, draw, shape);
        }
        let polygon = outline(draw);
        log.value("new", polygon)?;
        let Ok(polygon) = polygon else { continue };
        log.value("is_convex", polygon.is_convex())?;
        describe!(log, draw, polygon);
    }
    Ok(())
}

pub fn pairs(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    for _ in 0..ROUNDS {
        let (ours, theirs, polygon) = (convex(draw), convex(draw), outline(draw));
        for a in ours.iter().flatten() {
            theirs
                .iter()
                .flatten()
                .try_for_each(|b| collide(log, draw, a, b).and_then(|()| slides(log, draw, a, b)))?;
            match (a, &polygon) {
                (Shape2::Circle(circle), Ok(polygon)) => both_ways(log, draw, circle, polygon)?,
                (Shape2::Capsule(capsule), Ok(polygon)) => both_ways(log, draw, capsule, polygon)?,
                _ => {}
            }
        }
    }
    Ok(())
}

fn both_ways<A: Collide2<B>, B: Collide2<A>>(log: &mut Log<'_>, draw: &mut Draw, a: &A, b: &B) -> fmt::Result {
    collide(log, draw, a, b)?;
    collide(log, draw, b, a)
}

fn collide<B>(log: &mut Log<'_>, draw: &mut Draw, a: &impl Collide2<B>, b: &B) -> fmt::Result {
    log.value("manifold", (a.overlaps(b), a.manifold(b)))?;
    log.value("separation", (a.distance(b), a.separation(b)))?;
    log.value("sweep", a.sweep(draw.direction(), b))
}

/// Sweeps that start in contact, which go by the rules for seams.
fn slides(log: &mut Log<'_>, draw: &mut Draw, a: &Shape2, b: &Shape2) -> fmt::Result {
    let Some(manifold) = a.manifold(b) else { return Ok(()) };
    let (resting, [x, y]) = (*a + manifold.push_out(), manifold.normal());
    log.value("slide", (resting.sweep([y, -x], b), resting.sweep(draw.direction(), b)))
}
