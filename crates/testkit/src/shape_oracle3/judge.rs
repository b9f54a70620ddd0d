//! The promised error, and assertions that say what was asked.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use super::Solid;
use super::vector::{Point, length, wide};

/// The extents for which an error is promised, and the most that one may be of the other.
const SIZES: RangeInclusive<f64> = 1e-4..=1e6;
const RATIO: f64 = 1e4;
/// Far beyond where a shape of those sizes is a single `f32`.
const MAX_REACH: f64 = 1e15;

/// Holds answers against the truth.
#[derive(Clone, Copy, Debug)]
pub struct Judge<'a> {
    /// The promised error: 1e-4 of the smaller extent and 16 ulps of the largest coordinate. Infinite if there is none.
    pub tolerance: f64,
    question: &'a dyn Debug,
}

impl<'a> Judge<'a> {
    /// For a question about two solids, in which another coordinate may be as large as `reach`. A point has no say in
    /// the extent.
    pub fn new(a: &Solid, b: &Solid, reach: f64, question: &'a dyn Debug) -> Self {
        let larger = a.extent().max(b.extent());
        let smaller = Some(a.extent().min(b.extent())).filter(|&extent| extent > 0.0).unwrap_or(larger);
        let reach = a.reach().max(b.reach()).max(reach);
        let ulp = reach.log2().floor().exp2() * f64::from(f32::EPSILON);
        let is_promised =
            SIZES.contains(&smaller) && SIZES.contains(&larger) && larger <= RATIO * smaller && reach <= MAX_REACH;
        Self { tolerance: if is_promised { 1e-4 * smaller + 16.0 * ulp } else { f64::INFINITY }, question }
    }

    /// Whether the sizes are those for which an error is promised.
    pub fn is_promised(&self) -> bool {
        self.tolerance.is_finite()
    }

    /// Panics unless a claim about an answer holds.
    #[track_caller]
    pub fn holds(&self, claim: &str, holds: bool, answer: impl Debug) {
        assert!(holds, "not so that {claim}: {answer:?}\nwithin {} for {:?}", self.tolerance, self.question);
    }

    /// Panics unless a length is right.
    #[track_caller]
    pub fn near(&self, what: &str, got: f64, want: f64) {
        self.holds(&format!("{what} is right"), (got - want).abs() <= self.tolerance, (got, want));
    }

    /// Panics unless a normal is of unit length, and returns it.
    #[track_caller]
    pub fn unit(&self, normal: [f32; 3]) -> Point {
        self.holds("the normal is of unit length", (length(wide(normal)) - 1.0).abs() < 1e-5, normal);
        wide(normal)
    }

    /// Panics unless a point is on the surface of a solid.
    #[track_caller]
    pub fn on_surface(&self, what: &str, point: [f32; 3], solid: &Solid) {
        self.holds("the point is no NaN", !point.iter().any(|x| x.is_nan()), point);
        if self.is_promised() {
            let gap = solid.gap_to(point);
            self.holds(&format!("{what} is on the surface"), gap.abs() <= self.tolerance, (point, gap));
        }
    }
}
