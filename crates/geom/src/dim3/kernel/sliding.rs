//! Which touches of a moving shape are hits, so that it can slide over a floor of separate tiles.
//!
//! A shape that rests on one tile has been rounded a little way into it, and so meets the side of the next. A touch is
//! therefore a hit only if going on would take the shape deeper than rounding explains. Conservative advancement decides
//! that too, aimed a little below the surface.

use super::shape_cast::{Cast, MOST_STEPS, Moment};
use crate::math::{Vec3, Vector, max, min};

/// The sine of an angle that nobody notices in a slide.
const SLIGHT: f32 = 1.0 / 256.0;

/// The sine up to which a move that meets or leaves a surface still goes along it.
const ALONG: f32 = 1.0 / 8.0;

/// A touch that stops a move, and what to report of it.
pub struct Hit {
    pub touch: Moment,
    pub time: f32,
    pub normal: Vec3,
}

/// What rounding can have done to a pair.
#[derive(Clone, Copy)]
struct Rounding {
    /// To a position, in one move.
    blur: f32,
    /// To a depth, over several moves.
    slop: f32,
}

#[inline]
pub fn first_hit(cast: &Cast<'_>) -> Option<Hit> {
    let (pair, course) = (&cast.pair, &cast.course);
    let blur = f32::EPSILON * max(pair.a.position.largest(), pair.b.position.largest());
    let slop = 4.0 * blur + pair.tolerance + pair.smaller_size() * (1.0 / 32768.0);

    // Any axis will do to show that it slides, and a face's is found sooner than the closest points.
    let mut start = cast.measure(0.0, cast.reach(-0.5 * slop - 2.0 * pair.tolerance));
    let closing = course.closing(start.touch.normal)?;
    // A move between two points of a surface is only as parallel to it as those points are precise.
    if closing <= SLIGHT * course.speed && closing * cast.end <= min(2.0 * blur, start.gap + 0.5 * slop) {
        return None;
    }
    if (-0.5 * slop - pair.tolerance..=2.0 * pair.tolerance).contains(&start.gap) {
        start = cast.start();
    }
    judge(cast, cast.first_touch(&start)?, min(start.gap, 0.0), Rounding { blur, slop })
}

/// Whether a touch is a hit, for a shape that set out `from` a gap of zero or less.
#[inline(never)]
fn judge(cast: &Cast<'_>, touch: Moment, from: f32, rounding: Rounding) -> Option<Hit> {
    let (mut time, mut normal) = (touch.time, touch.touch.normal);
    // The balls about the closest points of the cores go deep enough, unless they nearly graze.
    let sine = cast.course.closing(normal)? / cast.course.speed;
    if touch.touch.gap * sine * sine <= 2.0 * rounding.slop {
        normal = normal_ahead(cast, touch, from, rounding.slop)?;
        if from > -rounding.slop {
            time += delay_at_corner(cast, touch, normal, rounding);
        }
    }
    let has_sunk = (-4.0 * rounding.slop..-0.25 * rounding.slop).contains(&from);
    Some(Hit { touch, time, normal: if has_sunk { lifting(cast, normal, rounding) } else { normal } })
}

/// The normal where the shape is `slop` deeper than it was, or `None` if it never is. Where a corner meets a corner
/// several normals hold, and that one takes the least from the move.
fn normal_ahead(cast: &Cast<'_>, mut last: Moment, from: f32, slop: f32) -> Option<Vec3> {
    let first = last.touch.normal;
    let mut closing = cast.course.closing(first)?;
    for _ in 0..MOST_STEPS {
        let next = cast.measure(last.time + max(last.gap - (from - slop), 0.25 * slop) / closing, 0.0);
        let Some(rate) = cast.course.closing(next.touch.normal) else {
            // The two normals mix to one that is square to the move. The gap along that is the least on the way.
            let opening = max(next.touch.normal.dot(cast.course.velocity), 0.0);
            let mixed = (last.touch.normal * opening + next.touch.normal * closing).length();
            let least = (from - slop) * opening + next.gap * closing;
            // Shapes of no thickness pass through each other without any depth.
            let has_passed_through = mixed < SLIGHT * (opening + closing);
            // Only a move along a surface is forgiven much. One that clips an edge would sink into the seam beyond.
            let forgiven =
                if min(opening, closing) < ALONG * cast.course.speed { 1.25 * slop } else { 2.0 * cast.pair.tolerance };
            let is_hit = from > -slop && (has_passed_through || least < (from - forgiven) * mixed);
            return is_hit.then_some(first);
        };
        (last, closing) = (next, rate);
        if last.gap <= from - 0.75 * slop {
            break;
        }
    }
    Some(last.touch.normal)
}

/// A box that moves down and across, just where its tile ends, meets the next one edge to edge. That pair cannot tell
/// which side is the floor. So the hit is put a rounding later, and the tile that is hit squarely comes first.
fn delay_at_corner(cast: &Cast<'_>, touch: Moment, normal: Vec3, Rounding { blur, slop }: Rounding) -> f32 {
    let rate = |normal: Vec3| -normal.dot(cast.course.velocity);
    let is_other_side = |other: Vec3| rate(other) > rate(normal) && other.dot(normal) < 0.99;
    let is_corner = if touch.came_along == Vec3::ZERO {
        // It is there from the start, so look at the way that it would have come.
        let back = 32.0 * slop / rate(normal);
        let behind = cast.measure(-back, 0.0);
        is_other_side(behind.touch.normal) && behind.gap - rate(behind.touch.normal) * back > -slop
    } else {
        is_other_side(touch.came_along)
    };
    if is_corner { (blur + cast.pair.tolerance) / cast.course.speed } else { 0.0 }
}

/// On a slope, a steady slide is rounded the same way in every frame, and may sink without end. This leans the normal
/// back just enough for the slide to rise instead, but only so far that it still parts the shapes.
fn lifting(cast: &Cast<'_>, normal: Vec3, Rounding { blur, slop }: Rounding) -> Vec3 {
    let is_slope = normal.largest() < normal.taxicab();
    let Some((forward, speed)) = cast.course.velocity.rejected_from(normal).direction_and_length() else {
        return normal;
    };
    let lean = min(min(blur / (speed * cast.end), 2.5 * slop / (cast.pair.a.size + cast.pair.b.size)), SLIGHT);
    (normal - forward * lean).direction().filter(|_| is_slope && speed > SLIGHT * cast.course.speed).unwrap_or(normal)
}
