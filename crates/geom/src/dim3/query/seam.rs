//! Which touches of a moving shape are hits, so that it can slide over a floor of separate tiles.
//!
//! A shape that rests on one tile has been rounded a little way into it, and so meets the side of the next. A touch is
//! therefore a hit only if going on would take the shape deeper than rounding explains. Conservative advancement decides
//! that too, aimed a little below the surface.

use super::ShapeProxy;
use super::shape_cast::{Impact, MOST_STEPS, ShapeCast};
use crate::math::{Vec3, Vector, max, min};

/// The sine of an angle that nobody notices in a slide.
const SLIGHT: f32 = 1.0 / 256.0;

/// The sine up to which a move that meets or leaves a surface still goes along it.
const ALONG: f32 = 1.0 / 8.0;

/// A touch that stops a move, and what to report of it.
pub struct CastImpact {
    pub touch: Impact,
    pub time: f32,
    pub normal: Vec3,
}

/// What rounding can have done to a pair.
#[derive(Clone, Copy)]
struct Margins {
    /// To a position, in one move.
    rounding: f32,
    /// To a depth, over several moves.
    slack: f32,
}

#[inline]
pub fn first_hit(cast: &ShapeCast<'_>) -> Option<CastImpact> {
    let (pair, motion) = (&cast.pair, &cast.motion);
    let rounding = f32::EPSILON * max(pair.a.position.largest(), pair.b.position.largest());
    let slack = 4.0 * rounding + pair.tolerance + pair.smaller_size() * (1.0 / 32768.0);

    // Any axis will do to show that it slides, and a face's is found sooner than the closest points.
    let mut start = cast.measure(0.0, cast.exact_within(-0.5 * slack - 2.0 * pair.tolerance));
    let closing = motion.closing(start.touch.normal)?;
    // A move between two points of a surface is only as parallel to it as those points are precise.
    if closing <= SLIGHT * motion.speed && closing * cast.end <= min(2.0 * rounding, start.gap + 0.5 * slack) {
        return None;
    }
    if (-0.5 * slack - pair.tolerance..=2.0 * pair.tolerance).contains(&start.gap) {
        start = cast.start();
    }
    judge(cast, cast.first_touch(&start)?, min(start.gap, 0.0), Margins { rounding, slack })
}

/// Whether a touch is a hit, for a shape that set out `from` a gap of zero or less.
#[inline(never)]
fn judge(cast: &ShapeCast<'_>, touch: Impact, from: f32, margins: Margins) -> Option<CastImpact> {
    let (mut time, mut normal) = (touch.time, touch.touch.normal);
    // The balls about the closest points of the cores go deep enough, unless they nearly graze.
    let sine = cast.motion.closing(normal)? / cast.motion.speed;
    if touch.touch.gap * sine * sine <= 2.0 * margins.slack {
        normal = normal_ahead(cast, touch, from, margins.slack)?;
        if from > -margins.slack {
            time += delay_at_corner(cast, touch, normal, margins);
        }
    }
    let has_sunk = (-4.0 * margins.slack..-0.25 * margins.slack).contains(&from);
    Some(CastImpact { touch, time, normal: if has_sunk { lifting(cast, normal, margins) } else { normal } })
}

/// The normal where the shape is `slack` deeper than it was, or `None` if it never is. Where a corner meets a corner
/// several normals hold, and that one takes the least from the move.
fn normal_ahead(cast: &ShapeCast<'_>, mut last: Impact, from: f32, slack: f32) -> Option<Vec3> {
    let first = last.touch.normal;
    let mut closing = cast.motion.closing(first)?;
    for _ in 0..MOST_STEPS {
        let next = cast.measure(last.time + max(last.gap - (from - slack), 0.25 * slack) / closing, 0.0);
        let Some(rate) = cast.motion.closing(next.touch.normal) else {
            // The two normals mix to one that is square to the move. The gap along that is the least on the way.
            let opening = max(next.touch.normal.dot(cast.motion.velocity), 0.0);
            let mixed = (last.touch.normal * opening + next.touch.normal * closing).length();
            let least = (from - slack) * opening + next.gap * closing;
            // Shapes of no thickness pass through each other without any depth.
            let has_passed_through = mixed < SLIGHT * (opening + closing);
            // Only a move along a surface is forgiven much. One that clips an edge would sink into the seam beyond.
            let forgiven = if min(opening, closing) < ALONG * cast.motion.speed {
                1.25 * slack
            } else {
                2.0 * cast.pair.tolerance
            };
            let is_hit = from > -slack && (has_passed_through || least < (from - forgiven) * mixed);
            let crossed = if has_passed_through { last.touch.normal } else { Vec3::ZERO };
            return (is_hit && !skims(cast, last.time, from - 0.75 * slack, crossed)).then_some(first);
        };
        (last, closing) = (next, rate);
        if last.gap <= from - 0.75 * slack {
            break;
        }
    }
    Some(last.touch.normal)
}

/// Whether a face of either shape runs along the move, and has the other above `least_gap` at a time. A shape that slides
/// past a tile's corner clips the edge between two sides, and never meets the top that it slides on. A face that has
/// been `crossed` does not count, however gently.
#[inline(never)]
fn skims(cast: &ShapeCast<'_>, time: f32, least_gap: f32, crossed: Vec3) -> bool {
    let (pair, motion) = (cast.pair_at(time), &cast.motion);
    let gap_along = |normal: Vec3| normal.dot(pair.offset + pair.a.support(-normal).0 - pair.b.support(normal).0);
    [pair.a, pair.b].into_iter().flat_map(ShapeProxy::face_normals).any(|normal| {
        normal.dot(motion.velocity).abs() <= SLIGHT * motion.speed
            && normal.dot(crossed).abs() < 0.99
            && max(gap_along(normal), gap_along(-normal)) - pair.radius() > least_gap
    })
}

/// A box that moves down and across, just where its tile ends, meets the next one edge to edge. That pair cannot tell
/// which side is the floor. So the hit is put a rounding later, and the tile that is hit squarely comes first.
fn delay_at_corner(cast: &ShapeCast<'_>, touch: Impact, normal: Vec3, Margins { rounding, slack }: Margins) -> f32 {
    let rate = |normal: Vec3| -normal.dot(cast.motion.velocity);
    let is_other_side = |other: Vec3| rate(other) > rate(normal) && other.dot(normal) < 0.99;
    let is_corner = if touch.came_along == Vec3::ZERO {
        // It is there from the start, so look at the way that it would have come.
        let back = 32.0 * slack / rate(normal);
        let behind = cast.measure(-back, 0.0);
        is_other_side(behind.touch.normal) && behind.gap - rate(behind.touch.normal) * back > -slack
    } else {
        is_other_side(touch.came_along)
    };
    if is_corner { (rounding + cast.pair.tolerance) / cast.motion.speed } else { 0.0 }
}

/// On a slope, a steady slide is rounded the same way in every frame, and may sink without end. This leans the normal
/// back just enough for the slide to rise instead, but only so far that it still parts the shapes.
fn lifting(cast: &ShapeCast<'_>, normal: Vec3, Margins { rounding, slack }: Margins) -> Vec3 {
    let is_slope = normal.largest() < normal.taxicab();
    let Some((forward, speed)) = cast.motion.velocity.rejected_from(normal).direction_and_length() else {
        return normal;
    };
    let lean = min(min(rounding / (speed * cast.end), 2.5 * slack / (cast.pair.a.size + cast.pair.b.size)), SLIGHT);
    (normal - forward * lean).direction().filter(|_| is_slope && speed > SLIGHT * cast.motion.speed).unwrap_or(normal)
}
