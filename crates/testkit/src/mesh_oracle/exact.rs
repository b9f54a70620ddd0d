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
        let normal = unit(cross(sub(b, a), if D == 2 { [0.0, 0.0, 1.0] } else { sub(c, a) }));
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
        if self.is_edge { longest } else { length(cross(sub(b, a), sub(c, a))) / longest }
    }

    /// Where a line passes through it, rim included, and is not in its plane.
    pub fn crossing(&self, origin: Point, direction: Point) -> Option<f64> {
        let [a, b, c] = self.corners.map(|corner| sub(corner, origin));
        let turns = if self.is_edge {
            [cross(a, direction)[2], cross(direction, b)[2], 0.0]
        } else {
            [[a, b], [b, c], [c, a]].map(|[from, to]| dot(cross(from, to), direction))
        };
        let is_inside = turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0);
        let t = -self.height(origin) / dot(direction, self.normal?);
        // The turns lose a gap of 1e-45 beside a part of size 1. On an axis without motion it can be told exactly.
        let is_beside = |axis: usize| {
            let all = |side: fn(&f64) -> bool| [a[axis], b[axis], c[axis]].iter().all(side);
            direction[axis] == 0.0 && (all(|&x| x > 0.0) || all(|&x| x < 0.0))
        };
        (is_inside && t.is_finite() && !(0..3).any(is_beside)).then_some(t)
    }
}
