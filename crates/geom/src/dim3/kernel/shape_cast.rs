//! How far one convex shape can move in a straight line before it hits another, by conservative advancement.
//!
//! The signed distance is a convex function of the distance moved. So Newton's method, which steps to where the present
//! gap would close at the present rate, never steps past the first touch, and lands on a flat face at once.
//!
//! A touch is a hit only if going on would take the shape deeper than rounding explains. The same method decides that,
//! aimed a little below the surface. It is what lets a shape cross the seam between two tiles, far from the origin too,
//! where its position has been rounded into the floor.

use super::Routines;
use super::pair::{Pair, Touch};
use crate::math::{Vec3, inverse_power_of_two, max, min};

/// Enough for the slowest case: a curve that is only grazed, to which each step halves the way.
const MOST_STEPS: usize = 40;

/// The sine up to which a move is along a surface: what rounding does to a normal and a direction.
const PARALLEL: f32 = 8.0 * f32::EPSILON;

/// The direction of a straight move. It is only scaled by a power of two, which rounds nothing.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// How far the shape goes in one unit of time.
    pub velocity: Vec3,
    pub speed: f32,
    /// One unit of time, in the caller's `t`.
    pub scale: f32,
}

impl Course {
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
pub struct Moment {
    pub time: f32,
    /// The signed distance between the shapes, or a lower bound if that is above zero.
    pub gap: f32,
    pub touch: Touch,
}

/// A pair of which `a` moves.
pub struct Cast<'a> {
    pub pair: Pair<'a>,
    pub routines: &'a Routines,
    pub course: Course,
    /// When the move ends, which may be never.
    pub end: f32,
    /// The time after which a hit is of no interest.
    pub bound: f32,
}

impl<'a> Cast<'a> {
    #[inline(always)]
    pub fn pair_at(&self, time: f32) -> Pair<'a> {
        self.pair.moved(self.course.velocity * time)
    }

    /// How they lie at a time, exactly if they are within `within`.
    #[inline(never)]
    fn measure(&self, time: f32, within: f32) -> Moment {
        let pair = self.pair_at(time);
        // The first axis that parts two hulls may be a poor one, and lead to many short steps.
        let is_slow = pair.a.hull.is_some() | pair.b.hull.is_some();
        let touch = self.routines.touch(&pair, if is_slow { f32::INFINITY } else { within });
        Moment { time, gap: touch.gap - pair.radius(), touch }
    }

    /// How they lie at the start, just as the other queries say.
    #[inline(always)]
    pub fn start(&self) -> Moment {
        let start = self.measure(0.0, 0.0);
        Moment { gap: self.pair.gap(start.touch.gap), ..start }
    }

    /// Advances to the first touch. Its normal opposes the move, unless the shapes touch from the start.
    pub fn first_touch(&self, start: Moment) -> Option<Moment> {
        let (mut last, mut allowance) = (start, 0.0);
        for _ in 0..MOST_STEPS {
            if last.gap <= allowance {
                break;
            }
            let closing = self.course.closing(last.touch.normal)?;
            let time = min(last.time + last.gap / closing, self.end);
            allowance = f32::EPSILON * (8.0 * self.pair.smaller_size() + 2.0 * time * self.course.speed);
            if time > self.bound || last.gap - closing * (self.end - last.time) > allowance {
                return None;
            }
            let next = self.measure(time, allowance);
            let noise = allowance + 2.0 * self.pair.tolerance;
            if self.course.closing(next.touch.normal).is_none() {
                // Rounding may have carried it onto a corner, or through a triangle. The way that it came still holds.
                let touch = Touch::along(last.touch.normal, self.pair.radius());
                return (next.gap <= noise).then_some(Moment { time, gap: 0.0, touch });
            }
            if next.gap <= noise && next.gap > 0.5 * last.gap {
                return Some(next);
            }
            last = next;
        }
        Some(last)
    }

    /// The first touch that is a hit, and the normal to report.
    #[inline]
    pub fn first_hit(&self) -> Option<(Moment, Vec3)> {
        // What rounding can have done to the positions, and then to any depth.
        let blur = 2.0 * f32::EPSILON * max(self.pair.a.position.largest(), self.pair.b.position.largest());
        let slop = 2.0 * blur + 1.5 * self.pair.tolerance + self.pair.smaller_size() * (1.0 / 32768.0);

        // Any axis will do to show that it slides, and a face's is found sooner than the closest points.
        let mut start = self.measure(0.0, -0.5 * slop - 2.0 * self.pair.tolerance);
        let closing = self.course.closing(start.touch.normal)?;
        let is_shallow = closing <= self.course.speed * (1.0 / 256.0);
        if is_shallow && closing * self.end <= min(blur, start.gap + 0.5 * slop) {
            return None;
        }
        if (-0.5 * slop - self.pair.tolerance..=2.0 * self.pair.tolerance).contains(&start.gap) {
            start = self.start();
        }
        let touch = self.first_touch(start)?;
        Some((touch, self.normal_ahead(touch, min(start.gap, 0.0), slop)?))
    }

    /// The normal where the shape is `slop` deeper than the gap `from` which it set out, or `None` if it never is.
    ///
    /// Where a corner meets a corner several normals hold. That one takes the least from the move.
    fn normal_ahead(&self, mut last: Moment, from: f32, slop: f32) -> Option<Vec3> {
        let mut closing = self.course.closing(last.touch.normal)?;
        // The balls about the closest points of the cores go deep enough, unless they nearly graze.
        let sine = closing / self.course.speed;
        if last.touch.gap * sine * sine > 2.0 * slop {
            return Some(last.touch.normal);
        }
        for _ in 0..MOST_STEPS {
            let next = self.measure(last.time + max(last.gap - (from - slop), 0.25 * slop) / closing, 0.0);
            let Some(rate) = self.course.closing(next.touch.normal) else {
                // The two normals mix to one that is square to the move. The gap along it is the least on the way.
                let opening = max(next.touch.normal.dot(self.course.velocity), 0.0);
                let mixed = (last.touch.normal * opening + next.touch.normal * closing).length();
                let least = (from - slop) * opening + next.gap * closing;
                // Shapes of no thickness pass through each other without any depth.
                let has_passed_through = mixed < (opening + closing) * (1.0 / 256.0);
                let is_hit = from > -slop && (has_passed_through || least < (from - 1.5 * slop) * mixed);
                return is_hit.then_some(last.touch.normal);
            };
            (last, closing) = (next, rate);
            if last.gap <= from - 0.75 * slop {
                break;
            }
        }
        Some(last.touch.normal)
    }
}
