//! Distances and crossings of segments and triangles in `f64`, which owe nothing to Boxwood.

use glam::DVec3;

pub type Segment = [DVec3; 2];
pub type Triangle = [DVec3; 3];

fn edges([a, b, c]: Triangle) -> [Segment; 3] {
    [[a, b], [b, c], [c, a]]
}

fn point_to_segment(point: DVec3, [from, to]: Segment) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// The distance between two segments: from an end of one, or between the middles of both.
pub fn between_segments(first: Segment, second: Segment) -> f64 {
    let ends = [(first[0], second), (first[1], second), (second[0], first), (second[1], first)];
    let (along, across) = (first[1] - first[0], second[1] - second[0]);
    let square = along.cross(across);
    let share = (second[0] - first[0]).cross(across).dot(square) / square.length_squared().max(f64::MIN_POSITIVE);
    let middle = (first[0] + along * share.clamp(0.0, 1.0), second);
    ends.into_iter().chain([middle]).map(|(point, to)| point_to_segment(point, to)).fold(f64::INFINITY, f64::min)
}

/// A point's signed height over a triangle's plane, and whether it is over the triangle.
fn over(point: DVec3, triangle: Triangle) -> (f64, bool) {
    let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalize_or_zero();
    let is_inside = |[from, to]: Segment| (to - from).cross(point - from).dot(normal) >= 0.0;
    (normal.dot(point - triangle[0]), normal != DVec3::ZERO && edges(triangle).into_iter().all(is_inside))
}

/// Whether a segment passes through a triangle.
pub fn crosses([from, to]: Segment, triangle: Triangle) -> bool {
    let (start, end) = (over(from, triangle).0, over(to, triangle).0);
    start * end < 0.0 && over(from.lerp(to, start / (start - end)), triangle).1
}

/// The distance from a segment to a triangle.
pub fn distance(segment: Segment, triangle: Triangle) -> f64 {
    let to_face = segment.map(|end| over(end, triangle)).into_iter().filter(|it| it.1).map(|it| it.0.abs());
    let to_edges = edges(triangle).map(|edge| between_segments(segment, edge));
    if crosses(segment, triangle) { 0.0 } else { to_face.chain(to_edges).fold(f64::INFINITY, f64::min) }
}
