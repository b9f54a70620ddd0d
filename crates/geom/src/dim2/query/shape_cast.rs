//! The shape cast, by conservative advancement: how far one convex shape can move before it touches another.
//!
//! The signed distance is a convex function of the distance travelled. So Newton's method, which steps to where the
//! present separation would close at the present rate, never steps past the first touch, and lands on an edge at once.
//! Unlike Box2D's, this cast aims for a separation of zero and may start in contact; `seam` has what that takes.

use super::motion::{Impact, Motion};
use super::sat::contact;
use super::seam::{Passage, Seams};
use crate::dim2::proxy::{Proxy, ROUNDING, tolerance};
use crate::math::{Vec2, clamp, max, min};

/// Enough for the slowest case: a curve that is only grazed, to which each step halves the way.
const MOST_STEPS: usize = 32;

/// Where `a` first touches `b`.
#[inline]
pub fn shape_cast(a: &impl Proxy, b: &impl Proxy, motion: Motion) -> Option<Impact> {
    // Moving never changes the separation across the move, so that says whether the whole line hits, grazes or misses.
    let (left, radius) = (motion.direction.vector.left(), a.radius() + b.radius());
    let ([low_a, high_a], [low_b, high_b]) = (a.project(a.corner(0), left), b.project(a.corner(0), left));
    let passes = [low_a - high_b, low_b - high_a].map(|across| across / motion.direction.length - radius);
    if max(passes[0], passes[1]) > 0.0 {
        return None;
    }
    let forward = motion.direction.unit();
    let probe = |travelled| Impact::new(travelled, &contact(&a.translated(forward * travelled), b));
    let cast = ShapeCast { probe: &probe, motion, radii: [a.radius(), b.radius()], tolerance: tolerance(a, b) };
    let side = if passes[0] > passes[1] { forward.left() } else { forward.right() };
    let depths = [-max(passes[0], passes[1]), -min(passes[0], passes[1])];
    if motion.is_ray { cast.ray(side, depths) } else { cast.sweep(side, depths, &Seams::new(a, b, motion)) }
}

/// A cast with the types of its shapes erased, so that it is compiled once.
struct ShapeCast<'a> {
    /// How the shapes lie once `a` has gone so far.
    probe: &'a dyn Fn(f32) -> Impact,
    motion: Motion,
    radii: [f32; 2],
    tolerance: f32,
}

impl ShapeCast<'_> {
    /// The line of the move passes so deep through that `side` of `b`, and so much deeper through the other.
    fn ray(&self, side: Vec2, depths: [f32; 2]) -> Option<Impact> {
        let start = (self.probe)(0.0);
        let grazes = self.radii[1] > 0.0 && depths[0] <= self.tolerance && depths[1] > self.tolerance;
        if start.separation <= 0.0 { Some(start) } else { self.advance(start, grazes.then_some(side)) }
    }

    /// Unlike a ray, a sweep that starts in contact hits only if it goes deeper.
    fn sweep(&self, side: Vec2, depths: [f32; 2], seams: &Seams<'_>) -> Option<Impact> {
        let Self { probe, motion, tolerance, .. } = *self;
        let start = probe(0.0);
        if start.separation <= tolerance && -depths[0] >= min(start.separation, 0.0) - tolerance {
            return None;
        }
        motion.closing(start.normal)?;
        let grazed = match seams.passage(&start, side, depths) {
            Passage::Free => return None,
            Passage::Graze => Some(side),
            Passage::Hit => None,
        };
        // Deep inside, several ways out may be equally short. A little way on, the one that matters is the shortest.
        if start.separation < -tolerance {
            motion.closing(probe(2.0 * tolerance).normal)?;
        }
        let impact = if start.separation <= 0.0 { start } else { self.advance(start, grazed)? };
        Some(match (seams.rests(&start), grazed) {
            (true, _) => seams.settle(start),
            (false, None) => seams.settle(impact),
            (false, Some(_)) => impact,
        })
    }

    /// The impact of shapes that start apart. If the move only grazes `b`, it takes the side on which it does.
    fn advance(&self, start: Impact, grazed: Option<Vec2>) -> Option<Impact> {
        let Self { motion, radii: [radius_a, radius_b], .. } = *self;
        let (impact, came_along) = self.approach(start)?;
        let facing = |normal| Impact { point: impact.point + (normal - impact.normal) * radius_b, normal, ..impact };
        if let Some(side) = grazed {
            // A graze touches where the normal is square to the move, and so takes nothing from a slide.
            let rest = -impact.normal.dot(motion.direction.unit()) * (radius_a + radius_b);
            return Some(Impact { travelled: clamp(impact.travelled + rest, 0.0, motion.length), ..facing(side) });
        }
        // Rounding may have carried it onto a corner or through a segment. The way that it came still holds.
        Some(if motion.closing(impact.normal).is_some() { impact } else { facing(came_along) })
    }

    /// Steps `a` toward `b` until they touch. Also gives the normal of the last step.
    fn approach(&self, mut last: Impact) -> Option<(Impact, Vec2)> {
        let Self { probe, motion, tolerance, .. } = *self;
        let mut closing = motion.closing(last.normal)?;
        for _ in 0..MOST_STEPS {
            let target = last.travelled + last.separation / closing;
            if target > motion.length + ROUNDING * motion.length {
                return None;
            }
            let travelled = min(target, motion.length);
            let next = probe(travelled);
            let Some(rate) = motion.closing(next.normal) else {
                let next = self.retreat(next, closing);
                return Some((if next.separation <= last.separation { next } else { last }, last.normal));
            };
            if next.separation <= rate * ROUNDING * travelled {
                return Some((next, last.normal));
            }
            if travelled == motion.length {
                return (next.separation <= tolerance + ROUNDING * travelled).then_some((next, last.normal));
            }
            (last, closing) = (next, rate);
        }
        Some((last, last.normal))
    }

    /// Steps back to the touch from beyond it. A separation that was `closing` slowly turns its own rounding into a
    /// long way, which can carry a step past the end of an edge.
    fn retreat(&self, mut past: Impact, closing: f32) -> Impact {
        for _ in 0..MOST_STEPS {
            let opening = past.normal.dot(self.motion.direction.unit());
            if past.separation <= self.tolerance || opening <= 0.0 {
                break;
            }
            match (self.probe)(max(past.travelled - past.separation / (opening + closing), 0.0)) {
                nearer if nearer.separation < past.separation => past = nearer,
                _ => break,
            }
        }
        past
    }
}
