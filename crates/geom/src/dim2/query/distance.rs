//! The distance between two cores by brute force: every corner against every edge.
//!
//! It is the slow, sure way, for when rounding has led the separating axis test to the wrong one of two edges that are
//! nearly as good. One compiled copy serves all pairs.

use super::contact::{Axis, Contact, Feature, FeaturePair, corner_feature, edge_feature, separation_along};
use crate::dim2::proxy::{Proxy, indices, tolerance};
use crate::math::{Vec2, max};

/// The contact of shapes whose best edge normal is `axis`.
#[cold]
#[inline(never)]
pub fn search(a: &dyn Proxy, b: &dyn Proxy, axis: Axis, ties_to_a: bool) -> Contact {
    let (Axis { mut normal, mut separation, from }, tolerance) = (axis, tolerance(a, b));
    let ([on_a, on_b], _) = closest_points((a, Vec2::ZERO), (b, Vec2::ZERO), ties_to_a);
    if let Some(direction) = (on_a - on_b).normalized() {
        let along = separation_along(a, b, from, direction);
        // Just round a corner, an edge's normal gives the same separation, but would carry the point aside.
        if along > separation || (separation > tolerance && along >= separation - tolerance) {
            (normal, separation) = (direction, max(along, separation));
        }
    }
    // Brought just into touch, the cores are closest where they meet.
    let ([_, on_b], features) = closest_points((a, normal * -separation), (b, Vec2::ZERO), ties_to_a);
    let separation = separation - (a.radius() + b.radius());
    Contact::single(normal, separation, on_b + normal * b.radius(), features.of([a.size(), b.size()]))
}

/// A core, and how far it is moved.
type Moved<'a> = (&'a dyn Proxy, Vec2);

/// The closest points of two outlines that do not cross, and the features that they are on.
fn closest_points(a: Moved<'_>, b: Moved<'_>, ties_to_a: bool) -> ([Vec2; 2], FeaturePair) {
    let (square, points, [first, second]) = closest_corner(a, b);
    let (other_square, [on_b, on_a], [of_b, of_a]) = closest_corner(b, a);
    if square < other_square || (square == other_square && ties_to_a) {
        (points, FeaturePair::new(first, second))
    } else {
        ([on_a, on_b], FeaturePair::new(of_a, of_b))
    }
}

/// The corner of `a` closest to the outline of `b`: the square of its distance, both points and their features.
fn closest_corner((a, offset_a): Moved<'_>, (b, offset_b): Moved<'_>) -> (f32, [Vec2; 2], [Feature; 2]) {
    let mut best = (f32::INFINITY, [Vec2::ZERO; 2], [0; 2]);
    for edge in indices(b) {
        let (start, end) = (b.corner(edge) + offset_b, b.corner(b.next(edge)) + offset_b);
        for index in indices(a) {
            let corner = a.corner(index) + offset_a;
            let point = corner.nearest_on(start, end);
            let square = (corner - point).dot(corner - point);
            if square < best.0 {
                let at_end = [(start, edge), (end, b.next(edge))].into_iter().find(|&(end, _)| end == point);
                let feature = at_end.map_or(edge_feature(edge), |(_, end)| corner_feature(end));
                best = (square, [corner, point], [corner_feature(index), feature]);
            }
        }
    }
    best
}
