//! How far one convex shape can move in a straight line before it touches another.
//!
//! The signed distance is a convex function of the distance travelled. So Newton's method, which steps to where the
//! present gap would close at the present rate, never steps past the first touch, and lands on a flat face at once.

use super::touch::{Touch, measure};
use super::{Core, ROUNDING, gap_along, tolerance};
use crate::dim2::plane::{Heading, Vec2, clamp};
use crate::math::{max, min};

/// Enough for the slowest case: a curve that is only grazed, to which each step halves the way.
const MOST_STEPS: usize = 32;

/// A straight move.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub heading: Heading,
    /// How far it goes, which may be infinity.
    pub limit: f32,
    /// Whether it is a ray, which hits what it starts in or grazes like anything else.
    pub is_ray: bool,
}

/// Where a move ends.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub travelled: f32,
    /// On the surface of the shape at rest.
    pub point: Vec2,
    pub normal: Vec2,
    /// The signed distance there: zero but for rounding, unless the shapes overlap from the start.
    pub gap: f32,
}

impl Impact {
    pub fn new(travelled: f32, touch: &Touch) -> Self {
        Self { travelled, point: touch.position(), normal: touch.normal, gap: touch.gap }
    }
}

impl Course {
    /// How fast a gap along `normal` closes, or `None` if it does so by no more than rounding.
    pub fn closing(&self, normal: Vec2) -> Option<f32> {
        Some(-normal.dot(self.heading.unit())).filter(|&rate| rate > ROUNDING)
    }

    /// How `a` and `b` lie once `a` has gone so far.
    fn probe(&self, a: &impl Core, b: &impl Core, travelled: f32) -> Impact {
        Impact::new(travelled, &measure(&a.shifted(self.heading.unit() * travelled), b))
    }
}

/// Where `a` first touches `b`.
pub fn travel(a: &impl Core, b: &impl Core, course: Course) -> Option<Impact> {
    let (tolerance, radius) = (tolerance(a, b), a.radius() + b.radius());

    // Moving never changes the gap across the course, so that says whether the whole line hits, grazes or misses.
    let left = course.heading.vector.left();
    let across = |side| gap_along(a, b, a.corner(0), side) / course.heading.length - radius;
    let (on_left, on_right) = (across(left), across(-left));
    let clearance = max(on_left, on_right);
    if clearance > 0.0 {
        return None;
    }

    let start = measure(a, b);
    if course.is_ray && start.gap <= 0.0 {
        return Some(Impact::new(0.0, &start));
    }
    if !course.is_ray && start.gap <= tolerance && clearance >= min(start.gap, 0.0) - tolerance {
        return None;
    }
    course.closing(start.normal)?;
    if start.gap <= 0.0 {
        // Deep inside, several ways out may be equally short. A little way on, the one that matters is the shortest.
        let ahead = course.heading.unit() * (2.0 * tolerance);
        let deepens = start.gap >= -tolerance || course.closing(measure(&a.shifted(ahead), b).normal).is_some();
        return deepens.then(|| Impact::new(0.0, &start));
    }

    let (impact, came_along) = approach(a, b, course, &start)?;
    let facing = |normal| Impact { point: impact.point + (normal - impact.normal) * b.radius(), normal, ..impact };
    let forward = course.heading.unit();
    if clearance >= -tolerance && min(on_left, on_right) < -tolerance && (radius > 0.0 || !course.is_ray) {
        // A graze touches where the normal is square to the course. Saying so lets a box slide over the seam between
        // two tiles, where it could as well be said to hit the second one's side.
        let side = forward.left() * if on_left > on_right { 1.0 } else { -1.0 };
        let travelled = clamp(impact.travelled - impact.normal.dot(forward) * radius, 0.0, course.limit);
        return Some(Impact { travelled, ..facing(side) });
    }
    // Rounding may have carried it onto a corner or through a segment. The way that it came still holds.
    Some(if course.closing(impact.normal).is_some() { impact } else { facing(came_along) })
}

/// Steps `a` toward `b`, given that they start apart and that the line of the course leads to a touch. Also gives the
/// normal of the last step.
fn approach(a: &impl Core, b: &impl Core, course: Course, start: &Touch) -> Option<(Impact, Vec2)> {
    let mut last = Impact::new(0.0, start);
    let mut closing = course.closing(start.normal)?;
    for _ in 0..MOST_STEPS {
        let target = last.travelled + last.gap / closing;
        if target > course.limit + ROUNDING * course.limit {
            return None;
        }
        let travelled = min(target, course.limit);
        let next = course.probe(a, b, travelled);
        let Some(rate) = course.closing(next.normal) else {
            let next = retreat(a, b, course, next, closing);
            return Some((if next.gap <= last.gap { next } else { last }, last.normal));
        };
        if next.gap <= rate * ROUNDING * travelled {
            return Some((next, last.normal));
        }
        if travelled == course.limit {
            return (next.gap <= tolerance(a, b) + ROUNDING * travelled).then_some((next, last.normal));
        }
        (last, closing) = (next, rate);
    }
    Some((last, last.normal))
}

/// Steps back to the touch from beyond it. A gap that was `closing` slowly turns its own rounding into a long way, which
/// can carry a step past the end of a face.
fn retreat(a: &impl Core, b: &impl Core, course: Course, mut past: Impact, closing: f32) -> Impact {
    for _ in 0..MOST_STEPS {
        let opening = past.normal.dot(course.heading.unit());
        if past.gap <= tolerance(a, b) || opening <= 0.0 {
            break;
        }
        match course.probe(a, b, max(past.travelled - past.gap / (opening + closing), 0.0)) {
            nearer if nearer.gap < past.gap => past = nearer,
            _ => break,
        }
    }
    past
}
