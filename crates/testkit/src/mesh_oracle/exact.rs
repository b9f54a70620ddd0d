//! Points, rays and parts in `f64`. The plane is space with z = 0.

use std::array;

pub use crate::shape_oracle3::vector::{Point, along, cross, dot, length, sub, unit};
use crate::shape_oracle3::vector::{from_face, from_segment};

pub fn wide<const D: usize>(point: [f32; D]) -> Point {
    array::from_fn(|i| point.get(i).copied().unwrap_or(0.0).into())
}

/// A triangle, or an edge with its end repeated.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    corners: [Point; 3],
    is_edge: bool,
    /// Its unit normal, on either side, unless it has collapsed.
    pub normal: Option<Point>,
}

impl Facet {
    pub fn new<const D: usize>(corners: [[f32; D]; D]) -> Self {
        let [a, b, c] = [0, 1, D - 1].map(|i| wide(corners[i]));
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let normal = unit(axes.map(|axis| turn(a, axis, b, if D == 2 { above(a) } else { c })));
        Self { corners: [a, b, c], is_edge: D == 2, normal }
    }

    fn sides(&self) -> [[Point; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// The distance from its edges or, if it is an edge, from its ends.
    pub fn distance_to_rim(&self, point: Point) -> f64 {
        let to = |side: [Point; 2]| length(if self.is_edge { sub(point, side[0]) } else { from_segment(point, side) });
        self.sides().map(to).into_iter().fold(f64::INFINITY, f64::min)
    }

    pub fn distance(&self, point: Point) -> f64 {
        let face = if self.is_edge { None } else { from_face(point, self.corners) };
        let sides = self.sides().map(|side| from_segment(point, side));
        sides.into_iter().chain(face).map(length).fold(f64::INFINITY, f64::min)
    }

    /// The signed distance from its plane.
    pub fn height(&self, point: Point) -> f64 {
        self.normal.map_or(0.0, |normal| dot(sub(point, self.corners[0]), normal))
    }

    /// Its least height, or an edge's length.
    pub fn width(&self) -> f64 {
        let [a, b, c] = self.corners;
        let longest = self.sides().map(|[from, to]| length(sub(to, from))).into_iter().fold(0.0, f64::max);
        if self.is_edge || longest == 0.0 { longest } else { length(cross(sub(b, a), sub(c, a))) / longest }
    }

    /// Where a line passes through it, rim included, and is not in its plane.
    pub fn crossing(&self, origin: Point, direction: Point) -> Option<f64> {
        let [a, b, _] = self.corners;
        let sides = if self.is_edge { [[a, above(a)], [above(b), b], [a; 2]] } else { self.sides() };
        let turns = sides.map(|[from, to]| turn(origin, direction, from, to));
        let is_inside = turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0);
        let t = -self.height(origin) / dot(direction, self.normal?);
        (is_inside && t.is_finite()).then_some(t)
    }
}

/// In space an edge of the plane is a wall, whose sides are upright.
fn above([x, y, _]: Point) -> Point {
    [x, y, 1.0]
}

/// The triple product that tells on which side of a line an edge passes, to nine digits however small it is. Each
/// coordinate must be an `f32`.
fn turn(origin: Point, direction: Point, from: Point, to: Point) -> f64 {
    let (a, b) = (sub(from, origin), sub(to, origin));
    let rough = dot(cross(a, b), direction);
    if from == to || rough * rough > 1e-12 * dot(a, a) * dot(b, b) * dot(direction, direction) {
        return rough;
    }
    // Shewchuk's expansion: terms that do not overlap, smallest first, whose sum is exact.
    let mut terms = Vec::new();
    for [p, q] in [[from, to], [to, origin], [origin, from]] {
        for [i, j, k] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            for pair in [p[i] * q[j], -p[j] * q[i]] {
                let product = pair * direction[k];
                grow(&mut terms, product);
                grow(&mut terms, pair.mul_add(direction[k], -product));
            }
        }
    }
    terms.into_iter().sum()
}

/// Adds to an expansion, and leaves no zero in it.
fn grow(terms: &mut Vec<f64>, mut sum: f64) {
    for term in &mut *terms {
        let (small, large) = if term.abs() < sum.abs() { (*term, sum) } else { (sum, *term) };
        sum = large + small;
        *term = small - (sum - large);
    }
    terms.push(sum);
    terms.retain(|&term| term != 0.0);
}
