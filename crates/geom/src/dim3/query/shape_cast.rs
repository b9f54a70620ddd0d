//! How far one convex shape can move in a straight line before it touches another, by conservative advancement.
//!
//! The signed distance is a convex function of the distance moved. So Newton's method, which steps to where the present
//! gap would close at the present rate, never steps past the first touch, and lands on a flat face at once.
//! To stop short of a surface, grow the mover's radius.

use super::Routines;
use super::pair::{Pair, Touch};
use crate::math::{Vec3, Vector, inverse_power_of_two, min};

/// Enough for the slowest case: a curve that is only grazed, to which each step halves the way.
pub const MOST_STEPS: usize = 40;

/// The steps that may go by a separating axis in place of the distance. Beside a rounded corner, an axis can show so
/// little of the gap that the steps would run out.
const ROUGH_STEPS: usize = 4;

/// The sine up to which a move is along a surface: what rounding does to a normal and a direction.
const PARALLEL: f32 = 8.0 * f32::EPSILON;

/// The direction of a straight move. It is only scaled by a power of two, which rounds nothing.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// How far the shape goes in one unit of time.
    pub velocity: Vec3,
    pub speed: f32,
    /// One unit of time, in the caller's `t`.
    pub scale: f32,
}

impl Motion {
    /// `None` if the direction is not finite.
    #[inline]
    pub fn new(direction: Vec3) -> Option<Self> {
        let scale = inverse_power_of_two(direction.largest());
        let velocity = direction * scale;
        direction.is_finite().then(|| Self { velocity, speed: velocity.length(), scale })
    }

    /// How fast a gap along `normal` closes, or `None` if it does so by no more than rounding.
    #[inline(always)]
    pub fn closing(&self, normal: Vec3) -> Option<f32> {
        Some(-normal.dot(self.velocity)).filter(|&rate| rate > PARALLEL * self.speed)
    }
}

/// How the shapes lie at one time.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub time: f32,
    /// The signed distance between the shapes, or a lower bound if that is above zero.
    pub gap: f32,
    pub touch: Touch,
    /// The normal of the step that led here, or zero.
    pub came_along: Vec3,
}

/// A pair of which `a` moves.
pub struct ShapeCast<'a> {
    pub pair: Pair<'a>,
    pub routines: &'a Routines,
    pub motion: Motion,
    /// When the move ends, which may be never.
    pub end: f32,
    /// The time after which a hit is of no interest.
    pub bound: f32,
}

impl<'a> ShapeCast<'a> {
    #[inline(always)]
    pub fn pair_at(&self, time: f32) -> Pair<'a> {
        self.pair.moved(self.motion.velocity * time)
    }

    /// How they lie at a time, exactly if they are within `within`.
    #[inline(never)]
    pub fn measure(&self, time: f32, within: f32) -> Impact {
        let pair = self.pair_at(time);
        let touch = self.routines.touch(&pair, within);
        Impact { time, gap: touch.gap - pair.radius(), touch, came_along: Vec3::ZERO }
    }

    /// How exactly to measure shapes that are likely to be apart. For small ones the axis that is found first serves to
    /// step by. For hulls it may be a poor one, and is found no sooner than the best.
    #[inline(always)]
    pub fn exact_within(&self, least: f32) -> f32 {
        if self.pair.a.hull.is_some() | self.pair.b.hull.is_some() { f32::INFINITY } else { least }
    }

    /// How they lie at the start, just as the other queries say.
    #[inline(always)]
    pub fn start(&self) -> Impact {
        let start = self.measure(0.0, self.exact_within(0.0));
        Impact { gap: self.pair.gap(start.touch.gap), ..start }
    }

    /// Advances to the first touch. Its normal opposes the move, unless it only grazes or touches from the start.
    #[inline(never)]
    pub fn first_touch(&self, start: &Impact) -> Option<Impact> {
        let (mut last, mut allowance) = (*start, 0.0);
        for step in 0..MOST_STEPS {
            if last.gap <= allowance {
                break;
            }
            let closing = self.motion.closing(last.touch.normal)?;
            let time = min(last.time + last.gap / closing, self.end);
            allowance = f32::EPSILON * (8.0 * self.pair.smaller_size() + 2.0 * time * self.motion.speed);
            if time > self.bound || last.gap - closing * (self.end - last.time) > allowance {
                return None;
            }
            let noise = allowance + self.pair.tolerance + self.pair.allowance();
            let within = if step < ROUGH_STEPS { self.exact_within(noise) } else { f32::INFINITY };
            let next = Impact { came_along: last.touch.normal, ..self.measure(time, within) };
            if self.motion.closing(next.touch.normal).is_none() {
                // Rounding may have carried it onto a corner, or through a triangle. The way that it came still holds.
                let touch = Touch { normal: last.touch.normal, gap: self.pair.radius(), ..next.touch };
                let is_graze = next.touch.normal.dot(last.touch.normal) > 0.99;
                return (next.gap <= noise).then_some(if is_graze { next } else { Impact { gap: 0.0, touch, ..next } });
            }
            if next.gap <= noise && next.gap > 0.5 * last.gap {
                return Some(next);
            }
            last = next;
        }
        Some(last)
    }
}
