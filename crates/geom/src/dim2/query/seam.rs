//! What keeps a sliding shape from catching on the seam between two tiles: the *ghost collision*.
//!
//! ```text
//!      +-------+
//!      |   a   | -->     Rounding has sunk `a` into the first tile, so it meets the second one's side.
//!   ---+-------+----
//!      | first | second
//! ```
//!
//! Box2D cures this with chains, whose segments know their neighbours, and with a skin. A cast here sees one tile and
//! keeps no skin. It goes by how deep rounding can have sunk the shape, which depends on its coordinates.

use super::motion::{Impact, Motion};
use crate::dim2::proxy::{Proxy, ROUNDING, tolerance};
use crate::math::{Vec2, max, min};

/// A ledge of up to this many roundings of a coordinate is no obstacle. It is within the promised error of 1e-5.
const SLACK: f32 = 40.0;
/// But one above this share of the smaller shape's size is meant, however far from the origin it is.
const VISIBLE: f32 = 1.0 / 128.0;
/// The roundings between a shape's position and a surface that it has landed on.
const RESTING: f32 = 2.0;
/// The sine of an angle that rounding may put between the tops of two tiles.
const PARALLEL: f32 = 1.0 / 64.0;

/// What a tile does to a move that reaches it.
#[derive(Clone, Copy, PartialEq)]
pub enum Passage {
    Free,
    /// It is hit, with a normal that is square to the move.
    Graze,
    Hit,
}

/// The rules for a sweep of `a` against `b`.
pub struct Seams<'a> {
    a: &'a dyn Proxy,
    b: &'a dyn Proxy,
    motion: Motion,
    /// The largest world coordinate of `a` on each axis.
    reach: Vec2,
    /// The sizes of the smaller shape, unless that is a point, and of the larger.
    sizes: [f32; 2],
    radius: f32,
    tolerance: f32,
}

impl<'a> Seams<'a> {
    #[inline]
    pub fn new(a: &'a impl Proxy, b: &'a impl Proxy, motion: Motion) -> Self {
        let reach = |axis| Vec2::of(a.project(-motion.origin, axis)).largest() + a.radius();
        let (of_a, of_b) = (a.size() + 2.0 * a.radius(), b.size() + 2.0 * b.radius());
        let (smaller, larger) = (min(of_a, of_b), max(of_a, of_b));
        let sizes = [if smaller > 0.0 { smaller } else { larger }, larger];
        let (reach, radius) = (Vec2::new(reach(Vec2::X), reach(Vec2::X.left())), a.radius() + b.radius());
        Self { a, b, motion, reach, sizes, radius, tolerance: tolerance(a, b) }
    }

    /// How far one rounding of its coordinates can move `a` along a normal.
    fn rounding(&self, normal: Vec2) -> f32 {
        f32::EPSILON * normal.abs().dot(self.reach)
    }

    /// How near to a surface with this normal `a` can be put.
    fn resolution(&self, normal: Vec2) -> f32 {
        min(RESTING * self.rounding(normal), VISIBLE * self.sizes[1] / 2.0)
    }

    /// How deep a slide along such a surface may have sunk it.
    fn slack(&self, normal: Vec2) -> f32 {
        max(min(SLACK * self.rounding(normal), VISIBLE * self.sizes[0]), max(self.resolution(normal), self.tolerance))
    }

    /// What becomes of a move whose line passes `depth` deep through that `side` of `b`, and deeper through the other.
    #[inline(never)]
    pub fn passage(&self, start: &Impact, side: Vec2, [depth, other_depth]: [f32; 2]) -> Passage {
        let slack = self.slack(side);
        if depth > slack || other_depth <= slack {
            return if depth <= self.tolerance && other_depth > self.tolerance { Passage::Graze } else { Passage::Hit };
        }
        let is_parallel = |normal: Vec2| normal.dot(side.left()).abs() <= PARALLEL;
        let has_edge = |shape: &dyn Proxy, out| shape.size() > 0.0 && is_parallel(shape.normal(shape.edge_toward(out)));
        let (passes, grazes) = if has_edge(self.b, side) || has_edge(self.a, -side) {
            // A slide along an edge. Once `a` is there, a graze would get it nowhere, and one that is sunk had better
            // not halt on the seam. But if it is on top and sinking, it is stopped halfway to where it would catch.
            let is_there = start.separation <= self.slack(start.normal);
            let is_shallow = depth <= slack / 2.0;
            (
                if is_there { is_shallow || !is_parallel(start.normal) } else { is_shallow && depth > self.tolerance },
                true,
            )
        } else if self.radius > slack {
            // A curve deflects a shape and never stops it.
            (false, depth <= self.tolerance)
        } else if self.rests(start) {
            // This may be the end of the floor that it stands on, which must hold it to the last.
            (depth <= self.resolution(side), false)
        } else {
            // The tip of a tile that lies under the floor.
            (depth > self.tolerance, true)
        };
        if passes {
            Passage::Free
        } else if grazes {
            Passage::Graze
        } else {
            Passage::Hit
        }
    }

    /// Whether `a` starts as close to `b` as its coordinates let it come.
    pub fn rests(&self, start: &Impact) -> bool {
        start.separation <= min(self.resolution(start.normal), self.slack(start.normal) / 2.0)
    }

    /// The impact, made fit for a slide.
    #[inline(never)]
    pub fn settle(&self, impact: Impact) -> Impact {
        let slack = self.slack(impact.normal);
        if impact.separation < -slack {
            return impact;
        }
        // A curve that comes from a distance has only one normal.
        let impact = if self.radius > slack && impact.travelled > 0.0 { impact } else { self.at_corner(impact) };
        if impact.travelled > 0.0 { self.stop_short(impact) } else { self.lift(impact) }
    }

    /// Where corner meets corner, several normals are right, and nothing here tells the floor's from the seam's. So such
    /// an impact comes a rounding late, and the neighbouring tile, which is hit more squarely, comes first.
    fn at_corner(&self, impact: Impact) -> Impact {
        let Self { a, b, motion, .. } = *self;
        let edge = b.edge_toward(impact.normal);
        let (start, end, point) = (b.corner(edge), b.corner(b.next(edge)), impact.point);
        let corner = if (point - start).taxicab() < (point - end).taxicab() { start } else { end };
        if (point - corner).largest() > self.radius + self.slack(Vec2::new(1.0, 1.0)) / PARALLEL {
            return impact;
        }
        let forward = motion.direction.unit();
        let offset = forward * impact.travelled;
        let of_a = self.edges_met(a, offset, b, -1.0, impact.normal);
        let of_b = self.edges_met(b, -offset, a, 1.0, impact.normal);

        // A sharp shape takes the normal of an edge of `b`, as its own edges say nothing of the floor. First comes an
        // edge that no neighbour could stand in for, as `a` would pass over that neighbour; else the shallower edge.
        // Of equals, it is the one that takes less from the move.
        let rank = |&(normal, separation): &(Vec2, f32)| {
            let over = if forward.left().dot(normal) > 0.0 { forward.left() } else { forward.right() };
            let clears = a.project(corner - offset, over)[0] >= -self.slack(over);
            (if clears || -normal.dot(forward) <= PARALLEL { f32::INFINITY } else { separation }, normal.dot(forward))
        };
        let best = of_b.iter().flatten().reduce(|best, next| if rank(next) > rank(best) { next } else { best });
        let normal = best.filter(|best| self.radius <= self.slack(best.0)).map_or(impact.normal, |best| best.0);

        // Two edges that meet end to end are in more doubt than a corner that meets the end of an edge.
        let is_other = |other: &(Vec2, f32)| other.0.dot(normal) < 1.0 - ROUNDING;
        let (is_flush, a_has_other) = (!of_a.iter().flatten().all(is_other), of_a.iter().flatten().any(is_other));
        let is_end_to_end = of_b.iter().flatten().any(is_other) || (is_flush && a_has_other);
        let delay = if is_end_to_end {
            0.5
        } else if a_has_other {
            0.25
        } else {
            0.0
        } * self.tolerance;
        Impact { travelled: min(impact.travelled + delay, motion.length), normal, ..impact }
    }

    /// The edges of `own` about the normal `near` that the move closes on, and that `other` is no deeper behind than the
    /// slack: the normal toward `a` and the separation of each. `own` is moved by `offset`, and `sign` turns its normals
    /// toward `a`.
    fn edges_met(
        &self,
        own: &dyn Proxy,
        offset: Vec2,
        other: &dyn Proxy,
        sign: f32,
        near: Vec2,
    ) -> [Option<(Vec2, f32)>; 3] {
        if own.size() == 0.0 {
            return [None; 3];
        }
        let edge = own.edge_toward(near * sign);
        let met = |edge| {
            let out = own.normal(edge);
            self.motion.closing(out * sign)?;
            let separation = other.project(own.corner(edge) + offset, out)[0] - self.radius;
            (separation >= -self.slack(out)).then_some((out * sign, separation))
        };
        [met(edge), met(own.previous(edge)), met(own.next(edge))]
    }

    /// A long move toward the origin is rounded more coarsely than the place where it ends, and could sink `a` by more
    /// than the slack there. So it ends that much early.
    fn stop_short(&self, impact: Impact) -> Impact {
        let rounding = self.rounding(impact.normal);
        let there = impact.normal.abs().dot((impact.point + self.motion.origin).abs()) + self.sizes[0];
        match self.motion.closing(impact.normal) {
            Some(rate) if RESTING * rounding > SLACK / 2.0 * f32::EPSILON * there => {
                let early = min(RESTING * rounding / rate, ROUNDING * impact.travelled);
                Impact { travelled: impact.travelled - early, ..impact }
            }
            _ => impact,
        }
    }

    /// On a slope, each frame's position is rounded the same way, which can sink a shape without end. Once it is a
    /// quarter of the slack deep, the normal leans back just so far that the slide lifts it by one rounding.
    fn lift(&self, impact: Impact) -> Impact {
        let (normal, slack) = (impact.normal, self.slack(impact.normal));
        if normal.x == 0.0 || normal.y == 0.0 || impact.separation > -slack / 4.0 {
            return impact;
        }
        let along = normal.left().dot(self.motion.direction.unit());
        let most = min(2.0 * slack / (self.sizes[0] + self.sizes[1]), along.abs());
        let lean = min(self.rounding(normal) / (along.abs() * self.motion.length), most).copysign(along);
        Impact { normal: (normal - normal.left() * lean).normalized().unwrap_or(normal), ..impact }
    }
}
