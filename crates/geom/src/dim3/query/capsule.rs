//! The signed distance from a segment, which is `a`'s core, to a segment, a triangle or a cuboid.
//!
//! Closed forms serve while the cores are apart, as those of capsules nearly always are. The rest is left to `sat`.

use super::closest::{TrianglePlane, between_segments};
use super::pair::{Pair, Touch};
use super::sat;
use crate::math::{Axes, Real, Vec3, Vec3x4, Vector, max, min};
use crate::simd::{Pick, f32x4, greatest_lane, least_lane};

/// The start of `a`'s spine, and the vector along it.
#[inline(always)]
pub fn spine(pair: &Pair<'_>) -> (Vec3, Vec3) {
    let [start, end, _] = pair.a.vectors;
    (pair.offset + start, end - start)
}

#[inline(always)]
pub fn to_segment(pair: &Pair<'_>, _: f32) -> Touch {
    let (start, first) = spine(pair);
    let (base, second) = (pair.b.vectors[0], pair.b.vectors[1] - pair.b.vectors[0]);
    let (share, between) = between_segments(start - base, first, second);
    let (point, size) = (base + second * share, pair.a.size + pair.b.size);
    match between.direction_and_length() {
        // Rounding tilts a short vector, and the tilt counts along the whole of a segment.
        Some((normal, gap)) if gap * pair.allowance() > 2.0 * f32::EPSILON * size * size => {
            Touch::at(point, normal, gap)
        }
        _ => {
            let best = squared_up(pair, between, second);
            Touch { across: between, ..Touch::at(point, best.normal, max(best.gap, 0.0)) }
        }
    }
}

/// The best of the axes that `between`, from an edge of `b` to the spine, may be but for rounding.
#[inline(never)]
fn squared_up(pair: &Pair<'_>, between: Vec3, edge: Vec3) -> Touch {
    let along = spine(pair).1;
    let square_to = |edge: Vec3| between.rejected_from(edge).rejected_from(edge);
    let across = TrianglePlane::new(edge, along).normal;
    sat::best_of(pair, &Vec3x4::from_lanes([between, across, square_to(edge), square_to(along)]))
}

pub fn to_triangle(pair: &Pair<'_>, within: f32) -> Touch {
    let (start, along) = spine(pair);
    let plane = TrianglePlane::new(pair.b.vectors[1], pair.b.vectors[2]);
    let (first, second) = (plane.normal.dot(start), plane.normal.dot(start + along));
    let normal = plane.normal.signed(first + second);
    let height = max(min(first, second), -max(first, second));
    if height > within {
        return Touch::along(normal, height);
    }
    // Unless the point of the spine that is nearest to the plane is over the face, an edge is closest.
    let lowest = if height < 0.0 { first / (first - second) } else { f32::from(second.abs() < first.abs()) };
    let weights = plane.weights(start + along * lowest);
    if plane.holds(weights) {
        return if height < 0.0 {
            sat::distance(pair, within)
        } else {
            Touch::at(plane.point(weights), normal, height)
        };
    }
    let (starts, ends) = plane.edges();
    let edges = ends - starts;
    let (shares, between) = between_segments(start.wide() - starts, along.wide(), edges);
    let edge = least_lane(between.length_squared());
    let (point, between) = (starts.lane(edge) + edges.lane(edge) * shares.as_array()[edge], between.lane(edge));
    if height >= 0.0 && (between - normal * height).largest() <= pair.tolerance {
        return Touch::at(point, normal, height);
    }
    let Some((normal, gap)) = between.direction_and_length().filter(|found| found.1 > 4.0 * pair.tolerance) else {
        return sat::distance(pair, within);
    };
    // The gap along the normal proves it.
    let proven = min(normal.dot(start), normal.dot(start + along)) - Axes(pair.b.vectors).to_local(normal).greatest();
    if proven >= gap - pair.allowance() {
        return Touch::at(point, normal, gap);
    }
    let best = squared_up(pair, between, edges.lane(edge));
    let is_proven = best.gap >= gap - pair.allowance() && best.gap > pair.tolerance;
    if is_proven {
        Touch { across: between, ..Touch::at(point, best.normal, gap) }
    } else {
        sat::distance(pair, within)
    }
}

/// Along the spine, the slope of the squared distance to a box rises, and is linear between the places where the spine
/// crosses the plane of a face. So the two of those on either side of its zero give the closest point exactly.
pub fn to_cuboid(pair: &Pair<'_>, within: f32) -> Touch {
    let (axes, half_size) = (pair.b.axes(), pair.b.half_size);
    let (start, along) = spine(pair);
    let (start, along) = (axes.to_local(start), axes.to_local(along));

    // The fourth lanes hold the ends of the spine.
    let lanes = |vector: Vec3, last: f32| f32x4::from_array([vector.x(), vector.y(), vector.z(), last]);
    let crossing = |faces: Vec3, end: f32| (lanes(faces - start, end) / lanes(along, 1.0)).saturated();
    let slope = |shares: f32x4| {
        let (point, half) = (start.wide() + along.wide() * shares, half_size.wide());
        let beyond = |x: f32x4, half: f32x4| x - x.pick_min(half).pick_max(f32x4::ZERO - half);
        Vec3x4::new(beyond(point.x, half.x), beyond(point.y, half.y), beyond(point.z, half.z)).dot(along.wide())
    };
    let (mut falling, mut rising) = (f32x4::ZERO, f32x4::ZERO);
    for shares in [crossing(-half_size, 0.0), crossing(half_size, 1.0)] {
        let falls = slope(shares).simd_lt(f32x4::ZERO);
        falling = falling.pick_max(falls & shares);
        rising = rising.pick_max(falls.select(f32x4::ZERO, f32x4::ONE - shares));
    }
    let (low, high) = (greatest_lane(falling).1, 1.0 - greatest_lane(rising).1);
    let [at_low, at_high, ..] = slope(f32x4::from_array([low, high, low, high])).to_array();
    let share = low + (high - low) * (at_low / (at_low - at_high)).saturated();

    let closest = start + along * share;
    let nearest = closest.max(-half_size).min(half_size);
    // Within rounding of a face's outline, it is over that face.
    let is_clear = |beyond: f32| f32::from(beyond.abs() > pair.tolerance);
    let beyond = closest - nearest;
    let outward = beyond.times(Vec3::new(is_clear(beyond.x()), is_clear(beyond.y()), is_clear(beyond.z())));
    if let Some((normal, gap)) = outward.direction_and_length() {
        // The normal must not lead along the spine.
        let slope = normal.dot(along);
        if max(slope * share, slope * (share - 1.0)) <= min(pair.allowance(), 0.5 * gap) && gap > 4.0 * pair.tolerance {
            return Touch::at(axes.to_world(nearest), axes.to_world(normal), gap);
        }
    }
    sat::distance(pair, within)
}
