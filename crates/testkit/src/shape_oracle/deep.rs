//! Checks of the manifold of a capsule whose spine is across a concave outline or inside it, by the documented rules.

use super::checks::Judge;
use super::figure::{Figure, Point, along, dot, length};

/// An angle that rounding may hide.
const SLIGHT: f64 = 1e-5;

fn unit(vector: Point) -> Point {
    vector.map(|x| x / length(vector))
}

fn right_of(from: Point, to: Point) -> Point {
    unit([to[1] - from[1], from[0] - to[0]])
}

/// Takes the corners of the outline counter-clockwise, and the normal that points out of it.
pub(super) fn check_deep_contact(judge: &Judge<'_>, capsule: &Figure, outline: &Figure, normal: Point, depth: f32) {
    let edges: Vec<_> = outline.edges().map(|ends| Figure { corners: ends.to_vec(), radius: 0.0 }).collect();
    let spine_gap = |edge: &Figure| capsule.gap(edge) + capsule.radius;
    let (depth, tolerance) = (f64::from(depth), judge.tolerance);
    let least = edges.iter().map(spine_gap).fold(f64::INFINITY, f64::min);
    // Within rounding of the outline, either rule may apply.
    if judge.saturates || depth == f64::from(f32::MAX) || least.abs() <= tolerance {
        return;
    }
    if least > 0.0 {
        return check_inside(judge, capsule, &edges, normal, depth);
    }

    let crossed = |margin: f64| (0..edges.len()).filter(|&i| spine_gap(&edges[i]) <= margin).collect::<Vec<_>>();
    let clears_one = |i: usize| (capsule.gap_along(&edges[i], normal) + depth).abs() <= 2.0 * tolerance;
    judge.holds("the push just clears a crossed edge", crossed(tolerance).into_iter().any(clears_one), (normal, depth));
    let deepest = |margin: f64, doubt: f64| {
        crossed(margin).into_iter().map(|i| way_off(capsule, &edges, i, doubt, tolerance)).fold(0.0, f64::max)
    };
    let (low, high) = (deepest(-tolerance, 1.0), deepest(tolerance, -1.0));
    let is_between = low - 2.0 * tolerance <= depth && depth <= high + 2.0 * tolerance;
    judge.holds("the depth is that of the edge that is hardest to clear", is_between, (low, depth, high));
}

/// The shortest move off an edge: straight out of it, or square to the spine, not inward, over an end where the outline
/// falls away. A move that is in doubt counts if `doubt` is 1, and not if it is -1.
fn way_off(capsule: &Figure, edges: &[Figure], index: usize, doubt: f64, tolerance: f64) -> f64 {
    let corner = |offset: usize| edges[(index + edges.len() + offset - 1) % edges.len()].corners[0];
    let out = right_of(corner(1), corner(2));
    let falls_away = |end: usize| {
        dot(right_of(corner(end - 1), corner(end)), unit(along(corner(end + 1), corner(end), -1.0))) < doubt * SLIGHT
    };
    let [start, end] = [capsule.corners[0], capsule.corners[1]];
    let is_allowed = |&way: &Point| {
        let passes_over = |end: usize| dot(way, along(corner(end), corner(3 - end), -1.0)) >= -tolerance;
        let mut ends = [1, 2].into_iter().filter(|&end| passes_over(end));
        dot(way, out) >= -doubt * SLIGHT && if doubt > 0.0 { ends.any(falls_away) } else { ends.all(falls_away) }
    };
    let sideways = [right_of(start, end), right_of(end, start)].into_iter().filter(is_allowed);
    sideways.chain([out]).map(|way| -capsule.gap_along(&edges[index], way)).fold(f64::INFINITY, f64::min)
}

/// The push takes all of the capsule past a point of the outline that is nearest to its middle, straight toward it.
fn check_inside(judge: &Judge<'_>, capsule: &Figure, edges: &[Figure], normal: Point, depth: f64) {
    let middle = along(capsule.corners[0], along(capsule.corners[1], capsule.corners[0], -1.0), 0.5);
    let distance_from = |point| edges.iter().map(|edge| Figure::point(point).gap(edge)).fold(f64::INFINITY, f64::min);
    let exit = along(middle, normal, distance_from(middle));
    judge.near("the way from the nearest exit to the outline", distance_from(exit), 0.0);
    judge.near("depth", depth, -capsule.gap_along(&Figure::point(exit), normal));
}
