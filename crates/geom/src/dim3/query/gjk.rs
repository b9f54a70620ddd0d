//! The distance between two cores that are apart, by the method of Gilbert, Johnson and Keerthi.
//!
//! It differs from the textbook in what `f32` needs. The search direction is the normal of the simplex's closest
//! feature, not the closest point, which is all rounding when it is near the origin. A step need not shorten the
//! distance, since turning the normal shortens it only to second order. And the gap along each normal is kept as a proof.

use super::closest::{Closest, TrianglePlane, closest_on_segment};
use super::pair::{Pair, Touch};
use crate::math::{Vec3, Vector, max};

/// Hulls of 256 corners take about a third as many.
const MOST_STEPS: usize = 48;

/// How many steps in a row may bring neither bound closer. Then it is going round among points that tie.
const MOST_IDLE: usize = 4;

/// A corner of the Minkowski difference: one of `a` less one of `b`.
#[derive(Clone, Copy, Debug)]
struct Vertex {
    difference: Vec3,
    on_b: Vec3,
    corners: [u8; 2],
}

impl Vertex {
    /// The corner that is least far along `normal`.
    fn lowest(pair: &Pair<'_>, normal: Vec3) -> Self {
        let ((on_a, of_a), (on_b, of_b)) = (pair.a.support(-normal), pair.b.support(normal));
        Self { difference: (pair.offset - on_b) + on_a, on_b, corners: [of_a, of_b] }
    }
}

/// What the search found.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// The distance between two points of the cores.
    pub distance: f32,
    /// That point of `b`, the vector to that of `a`, and the normal of the simplex that holds them.
    point: Vec3,
    across: Vec3,
    direction: Vec3,
    /// The best axis, and the gap along it. The true distance is between this and `distance`.
    pub normal: Vec3,
    pub proven: f32,
}

impl Found {
    pub fn touch(&self) -> Touch {
        Touch { across: self.across, ..Touch::at(self.point, self.normal, self.distance) }
    }
}

/// Searches from a guess at the normal, until the distance is known or proven to be more than `within`.
pub fn search(pair: &Pair<'_>, guess: Vec3, within: f32) -> Found {
    let found = descend(pair, guess, within);
    if found.distance - found.proven <= pair.allowance() || found.distance <= pair.tolerance || found.proven > within {
        return found;
    }
    // The points are so close that rounding blurs the normal. It is the same, and sharper, from farther out.
    let normal =
        descend(&pair.moved(found.direction * (4.0 * pair.too_close())), found.direction, f32::INFINITY).normal;
    let proven = normal.dot(Vertex::lowest(pair, normal).difference);
    if proven > found.proven { Found { normal, proven, ..found } } else { found }
}

#[inline(never)]
fn descend(pair: &Pair<'_>, guess: Vec3, within: f32) -> Found {
    let (first, tolerance) = (Vertex::lowest(pair, guess), pair.tolerance);
    let (mut simplex, mut len) = ([first; 3], 1);
    let (direction, distance) = first.difference.direction_and_length().unwrap_or((guess, 0.0));
    let mut found = Found {
        distance,
        point: first.on_b,
        across: first.difference,
        direction,
        normal: guess,
        proven: guess.dot(first.difference),
    };
    let (mut narrowest, mut idle) = (f32::INFINITY, 0);
    for _ in 0..MOST_STEPS {
        let doubt = found.distance - found.proven;
        (narrowest, idle) = if doubt < narrowest { (doubt, 0) } else { (narrowest, idle + 1) };
        if found.distance <= tolerance || idle == MOST_IDLE {
            break;
        }
        let normal = found.direction;
        let new = Vertex::lowest(pair, normal);
        let gap = normal.dot(new.difference);
        let has_converged = found.distance - gap <= tolerance;
        if gap > found.proven || has_converged {
            (found.normal, found.proven) = (normal, gap);
        }
        if has_converged || gap > within || simplex[..len].iter().any(|old| old.corners == new.corners) {
            break;
        }
        let Some(([first, second], closest)) = closest_with(&new, &simplex[..len], tolerance) else {
            found.distance = 0.0;
            break;
        };
        if closest.distance > found.distance + 4.0 * tolerance {
            break;
        }
        let vertices = [new, simplex[first], simplex[second]];
        (len, found.point, found.across) = (0, Vec3::ZERO, Vec3::ZERO);
        for (vertex, &weight) in vertices.iter().zip(&closest.weights) {
            if weight > 0.0 {
                simplex[len] = *vertex;
                len += 1;
                found.point = found.point + vertex.on_b * weight;
                found.across = found.across + vertex.difference * weight;
            }
        }
        (found.direction, found.distance) = (-closest.normal, closest.distance);
    }
    found
}

/// The two old vertices that with a new one are closest to the origin, or `None` if all four hold it.
#[inline(never)]
fn closest_with(new: &Vertex, simplex: &[Vertex], tolerance: f32) -> Option<([usize; 2], Closest)> {
    let (origin, edge) = (-new.difference, |old: &Vertex| old.difference - new.difference);
    if let [only] = simplex {
        return Some(([0; 2], closest_on_segment(origin, edge(only), tolerance)));
    }
    let mut best: Option<([usize; 2], Closest)> = None;
    // The inside of a face beats an edge that is as close: it has the better normal.
    let rank = |closest: &Closest| closest.distance - if closest.weights.contains(&0.0) { 0.0 } else { tolerance };
    for (i, j, opposite) in [(0, 1, 2), (1, 2, 0), (0, 2, 1)] {
        let (Some(first), Some(second)) = (simplex.get(i), simplex.get(j)) else { break };
        let plane = TrianglePlane::new(edge(first), edge(second));
        if let Some(opposite) = simplex.get(opposite) {
            let (inward, height) = (plane.normal.dot(edge(opposite)), plane.normal.dot(origin));
            if inward.abs() > tolerance && height * inward > tolerance * inward.abs() {
                continue;
            }
        }
        let closest = plane.closest(origin, tolerance);
        if best.as_ref().is_none_or(|(_, best)| rank(&closest) < rank(best)) {
            best = Some(([i, j], closest));
        }
    }
    best
}

/// The signed distance between cores that the best separating `axis` does not show to overlap.
pub fn refine(pair: &Pair<'_>, axis: Touch, within: f32) -> Touch {
    combine(pair, axis, &search(pair, axis.normal, within), within)
}

/// The same, given a search.
#[inline(never)]
pub fn combine(pair: &Pair<'_>, axis: Touch, found: &Found, within: f32) -> Touch {
    if found.proven > within {
        return Touch::along(found.normal, found.proven);
    }
    if max(found.proven, axis.gap) <= pair.tolerance {
        return axis;
    }
    // The axis is exact, so it stands unless the search's normal is both better and different.
    let is_same = (found.normal - axis.normal).largest() * found.distance <= pair.tolerance
        && axis.gap >= found.proven - pair.allowance();
    let normal = if is_same || axis.gap > found.proven + pair.tolerance { axis.normal } else { found.normal };
    Touch { normal, gap: if is_same { max(axis.gap, found.proven) } else { found.distance }, ..found.touch() }
}

/// The point of `b`'s core at which the cores touch once `a` has moved along the normal so that they do.
pub fn witness(pair: &Pair<'_>, touch: &Touch) -> Vec3 {
    let parted = pair.moved(touch.normal * (64.0 * pair.tolerance - touch.gap));
    descend(&parted, touch.normal, f32::INFINITY).point
}
