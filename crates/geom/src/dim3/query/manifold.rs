//! The points of a contact, given its normal and its depth: face clipping, and then contact reduction to four points.
//!
//! The faces are chosen by the normal alone, whichever axis gave it. So crossed edges that lie nearly flat get the points
//! that keep them from rocking, and steep ones get just their crossing.

use heapless::Vec;

use super::capsule::spine;
use super::clip::{Clipped, LEAST_ALIGNMENT, clip};
use super::closest::share_along;
use super::face::{Face, Feature, cuboid_face};
use super::pair::{Pair, Routine, Touch};
use super::{CoreKind, ShapeProxy, ball, gjk};
use crate::math::{Axes, Vec3, Vector, max, min};

/// A point of contact.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// On the surface of `b`.
    pub position: Vec3,
    /// How much shallower the overlap is here than at the deepest point. It is less than the depth.
    pub rise: f32,
    pub feature: u32,
}

/// One to four points, of which one has no rise.
pub type Points = Vec<Point, 4>;

/// Points that are yet to be reduced to four.
type Candidates = Vec<Point, 16>;

#[inline(always)]
fn closest(pair: &Pair<'_>, on_core: Vec3, normal: Vec3) -> Point {
    Point { position: on_core + normal * pair.b.radius, rise: 0.0, feature: Feature::CLOSEST.with(Feature::CLOSEST) }
}

/// For a pair with a ball.
#[inline(always)]
pub fn one_point(pair: &Pair<'_>, touch: &Touch, _: f32, points: &mut Points) {
    let on_core = touch.point.unwrap_or_else(|| {
        if pair.b.kind == CoreKind::Point { Vec3::ZERO } else { pair.offset - touch.normal * touch.gap }
    });
    let _ = points.push(closest(pair, on_core, touch.normal));
}

/// The squared sine of the greatest angle between segments that lie side by side: about six degrees.
const PARALLEL: f32 = 0.01;

/// For two segments: their closest point and, if they lie side by side, the ends of the span over which they do.
#[inline(always)]
pub fn along_segments(pair: &Pair<'_>, touch: &Touch, depth: f32, points: &mut Points) {
    let (first, second) = (spine(pair).1, pair.b.vectors[1] - pair.b.vectors[0]);
    if first.cross(second).length_squared() < PARALLEL * first.length_squared() * second.length_squared() {
        *points = ends_of_span(pair, touch.normal, touch.gap, depth);
    }
    if points.iter().all(|point| point.rise > 0.0) {
        let _ = points.push(closest(pair, touch.point.unwrap_or(Vec3::ZERO), touch.normal));
    }
}

#[inline(never)]
fn ends_of_span(pair: &Pair<'_>, normal: Vec3, core_gap: f32, depth: f32) -> Points {
    let (start, first) = spine(pair);
    let (base, second) = (pair.b.vectors[0], pair.b.vectors[1] - pair.b.vectors[0]);
    let share_of_b = |point: Vec3| share_along(point - base, second);
    let mut points = Points::new();
    for (index, end) in [(0, start), (1, start + first)] {
        let on_a = start + first * share_along(base + second * share_of_b(end) - start, first);
        let share = share_of_b(on_a);
        let on_b = base + second * share;
        // Only past an end does the surface lean. Rounding tilts a short vector, and where the spines touch the normal
        // may be square to the first alone.
        let outward = if core_gap > 4.0 * pair.tolerance { on_a - on_b } else { normal };
        let is_past_end = share == f32::from(outward.dot(second) > 0.0);
        let outward = if is_past_end { outward } else { outward.rejected_from(second) }.direction().unwrap_or(normal);
        let position = on_b + outward * pair.b.radius;
        let is_new = points.iter().all(|old| (old.position - position).largest() > 4.0 * pair.tolerance);
        if is_new && outward.dot(normal) > 1.0 - PARALLEL {
            let rise = way_to_surface(pair.a, position - normal * depth - pair.offset, normal, pair, ball::to_segment);
            if rise < depth {
                let _ =
                    points.push(Point { position, rise, feature: Feature::corner(index).with(Feature::edge(0, 1)) });
            }
        }
    }
    points
}

/// For a segment and a triangle or a cuboid. Unless a capsule lies nearly flat on the face, all that overlaps is so near
/// the closest point that it alone will do.
pub fn along_spine(pair: &Pair<'_>, touch: &Touch, depth: f32, points: &mut Points) {
    let is_first = pair.a.kind == CoreKind::Segment;
    let (capsule, solid, outward) =
        if is_first { (pair.a, pair.b, touch.normal) } else { (pair.b, pair.a, -touch.normal) };
    let (face, normal) = if solid.kind == CoreKind::Cuboid {
        let face = cuboid_face(solid.axes().to_local(outward));
        (face, solid.vectors[face / 2])
    } else {
        (0, solid.vectors[1].cross(solid.vectors[2]))
    };
    let along = capsule.vectors[1] - capsule.vectors[0];
    let climb = along.dot(normal);
    let reach = 0.5 * capsule.radius / depth;
    let is_steep = (climb / normal.length() * reach).abs() > along.length();
    let Some(on_core) = touch.point.filter(|_| is_steep) else { return between_faces(pair, touch, depth, points) };
    let (end, face) = (Feature::corner(u8::from((climb < 0.0) == (normal.dot(outward) > 0.0))), Feature::face(face));
    let feature = if is_first { end.with(face) } else { face.with(end) };
    let _ = points.push(Point { feature, ..closest(pair, on_core, touch.normal) });
}

/// For any other pair: the corners of the region that their facing faces share, where those overlap.
pub fn between_faces(pair: &Pair<'_>, touch: &Touch, depth: f32, points: &mut Points) {
    let (frame, mut candidates) = (Axes::around(touch.normal), Candidates::new());
    let slack = 2.0 * pair.tolerance;
    // A hull's face is only nearly flat.
    let margin = pair.tolerance + pair.allowance();
    let gaps = [touch.gap - 4.0 * margin, touch.gap + depth + margin];
    let [tilt_of_a, tilt_of_b] = gather(pair, &frame, touch.gap, gaps, &mut candidates);

    let mut least = candidates.iter().fold(f32::INFINITY, |least, point| min(point.rise, least));
    if least > margin {
        // The faces only meet at an edge or a corner, and rounding or their slant has hidden it.
        let on_core = touch.point.unwrap_or_else(|| gjk::witness(pair, touch));
        candidates.truncate(candidates.capacity() - 1);
        let _ = candidates.push(Point { position: frame.to_local(on_core), ..closest(pair, on_core, touch.normal) });
        least = 0.0;
    }
    candidates.retain(|point| point.rise - least < depth);
    if candidates.len() > 1 {
        reduce(&mut candidates, slack);
    }
    let least = candidates.iter().fold(f32::INFINITY, |least, point| min(point.rise, least));
    for point in candidates.iter().take(4) {
        let (on_b, rise) = (frame.to_world(point.position), point.rise - least);
        let on_a = on_b + touch.normal * (touch.gap + rise) - pair.offset;
        let (under_a, over_b) = if rise > slack && pair.radius() > 0.0 {
            (
                bulge(pair, pair.a, tilt_of_a, on_a, -touch.normal, rise),
                bulge(pair, pair.b, tilt_of_b, on_b, touch.normal, rise),
            )
        } else {
            (0.0, 0.0)
        };
        let position = on_b + touch.normal * (pair.b.radius + over_b);
        let _ = points.push(Point { position, rise: max(rise - under_a - over_b, 0.0), ..*point });
    }
}

/// Adds the corners at which the gap between the cores is within a range, in the coordinates of `frame`. Returns the
/// cosine of each face's tilt.
#[inline(never)]
fn gather(
    pair: &Pair<'_>,
    frame: &Axes,
    least_gap: f32,
    [low, high]: [f32; 2],
    candidates: &mut Candidates,
) -> [f32; 2] {
    let (turn, slack) = (frame.inverse(), 2.0 * pair.tolerance);
    let of_a = Face::toward(pair.a, pair.offset, &turn, -1.0);
    let of_b = Face::toward(pair.b, Vec3::ZERO, &turn, 1.0);
    // Either face will do as the reference, so parallel ones never swap, and nor do their features.
    let b_is_reference = of_b.alignment() >= 0.75 * of_a.alignment();
    let (incident, reference) = if b_is_reference { (&of_a, &of_b) } else { (&of_b, &of_a) };
    if reference.alignment() >= LEAST_ALIGNMENT {
        // A height is the gap there, or its opposite.
        let (sense, heights) = if b_is_reference { (1.0, [low, high]) } else { (-1.0, [-high, -low]) };
        clip(incident, reference, slack, heights, |clipped| {
            let Clipped { on_incident, height, incident_feature, reference_feature } = clipped;
            let (position, feature) = if b_is_reference {
                (on_incident - Vec3::Z * height, incident_feature.with(reference_feature))
            } else {
                (on_incident, reference_feature.with(incident_feature))
            };
            if candidates.is_full() {
                reduce(candidates, slack);
            }
            let _ = candidates.push(Point { position, rise: height * sense - least_gap, feature });
        });
    }
    [of_a.normal.z().abs(), of_b.normal.z().abs()]
}

/// How much thicker than its radius a shape is along `outward` from a point of a tilted face. It is at most the `rise`.
#[inline(never)]
fn bulge(pair: &Pair<'_>, shape: &ShapeProxy<'_>, cosine: f32, on_core: Vec3, outward: Vec3, rise: f32) -> f32 {
    let most = min(shape.radius / cosine - shape.radius, rise);
    if shape.radius == 0.0 || most <= pair.tolerance {
        return 0.0;
    }
    let above = on_core + outward * (shape.radius + most);
    max(most - way_to_surface(shape, above, -outward, pair, ball::routine(shape.kind)), 0.0)
}

/// How far a point just outside a shape, and measured from its position, is from its surface along `direction`. It is
/// infinite if it would miss.
fn way_to_surface(shape: &ShapeProxy<'_>, from: Vec3, direction: Vec3, pair: &Pair<'_>, distance: Routine) -> f32 {
    /// Newton's method starts so close that two or three steps are enough.
    const MOST_STEPS: usize = 8;
    let (point, mut way) = (ShapeProxy::point([0.0; 3]), 0.0);
    for _ in 0..MOST_STEPS {
        let pair = Pair { a: &point, b: shape, offset: from + direction * way, tolerance: pair.tolerance };
        let touch = distance(&pair, f32::INFINITY);
        if touch.gap - shape.radius <= 2.0 * pair.tolerance {
            return way;
        }
        let closing = -touch.normal.dot(direction);
        if closing < 0.125 {
            break;
        }
        way += (touch.gap - shape.radius) / closing;
    }
    f32::INFINITY
}

/// Keeps, in their order, the deepest point and up to three that span the most area with it. Points within `slack` of
/// what those span are dropped.
#[inline(never)]
fn reduce(candidates: &mut Candidates, slack: f32) {
    /// A later point must be this much better, so that rounding does not choose between equals.
    const CLEARLY: f32 = 1.0 + 1.0 / 256.0;
    let best = |floor: f32, score: &dyn Fn(Vec3) -> f32| {
        let (mut best, mut floor) = (None, floor);
        for (index, point) in candidates.iter().enumerate() {
            if score(point.position) > floor {
                (best, floor) = (Some((index, point.position)), score(point.position) * CLEARLY);
            }
        }
        best
    };
    let area = |a: Vec3, b: Vec3, c: Vec3| (b.x() - a.x()) * (c.y() - a.y()) - (b.y() - a.y()) * (c.x() - a.x());
    let square = |a: Vec3, b: Vec3| (b.x() - a.x()) * (b.x() - a.x()) + (b.y() - a.y()) * (b.y() - a.y());

    let least = candidates.iter().fold(f32::INFINITY, |least, point| min(point.rise, least));
    let Some(first) = candidates.iter().position(|point| point.rise <= least + 0.5 * slack) else { return };
    let (a, mut kept) = (candidates[first].position, 1u32 << first);
    if let Some((second, b)) = best(4.0 * slack * slack, &|point| square(a, point)) {
        kept |= 1 << second;
        let sliver = 2.0 * slack * ((b.x() - a.x()).abs() + (b.y() - a.y()).abs());
        if let Some((third, c)) = best(sliver, &|point| area(a, b, point).abs()) {
            kept |= 1 << third;
            let (b, c) = if area(a, b, c) > 0.0 { (b, c) } else { (c, b) };
            let added = |point| max(max(area(b, a, point), area(c, b, point)), area(a, c, point));
            kept |= best(sliver, &added).map_or(0, |(fourth, _)| 1 << fourth);
        }
    }
    candidates.retain(|_| {
        kept = kept.rotate_right(1);
        kept >> 31 == 1
    });
}
