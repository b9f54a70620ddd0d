//! Random shapes.

use std::f32::consts::TAU;

use boxwood::{Capsule2, Circle2, ConvexPolygon2, Segment2, Shape2, ShapeError, Triangle2};

use crate::Rng;

/// The kinds that [`random_shape`] makes: circle, capsule, segment, triangle, polygon and rounded polygon.
pub const KINDS: usize = 6;

/// Where random points fall.
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    /// Whether they keep to a coarse grid, where edges are often parallel and shapes touch exactly.
    pub on_grid: bool,
    /// The unit of length.
    pub scale: f32,
    /// The middle of the place.
    pub offset: [f32; 2],
    /// What heights are multiplied by, before all is turned by an angle: a small value makes slivers.
    pub squash: f32,
}

impl Placing {
    /// Anywhere within a few units of the origin.
    pub const PLAIN: Self = Self { on_grid: false, scale: 1.0, offset: [0.0; 2], squash: 1.0 };
    /// On whole numbers near the origin.
    pub const GRID: Self = Self { on_grid: true, ..Self::PLAIN };

    /// A vector of up to `most` units on each axis.
    pub fn vector(&self, rng: &mut Rng, most: f32) -> [f32; 2] {
        let [x, y] = rng.point(-most, most).map(|x: f32| if self.on_grid { x.round() } else { x } * self.scale);
        if self.squash == 1.0 { [x, y] } else { [0.8 * x - 0.6 * y * self.squash, 0.6 * x + 0.8 * y * self.squash] }
    }

    /// A point within `most` units of the middle.
    pub fn point(&self, rng: &mut Rng, most: f32) -> [f32; 2] {
        let [x, y] = self.vector(rng, most);
        [x + self.offset[0], y + self.offset[1]]
    }

    fn radius(&self, rng: &mut Rng) -> f32 {
        self.scale * if self.on_grid { rng.pick(&[0.5, 1.0, 2.0]) } else { rng.range(0.01, 1.5) }
    }
}

/// A shape of one of the [`KINDS`]. Two of them overlap about half of the time.
pub fn random_shape(rng: &mut Rng, kind: usize, placing: Placing) -> Shape2 {
    std::iter::repeat_with(|| attempt(rng, kind, placing)).find_map(Result::ok).expect("the attempts have no end")
}

fn attempt(rng: &mut Rng, kind: usize, placing: Placing) -> Result<Shape2, ShapeError> {
    let around = Placing { offset: placing.point(rng, 2.5), ..placing };
    let points: Vec<_> = (0..3 + rng.below(12)).map(|_| around.point(rng, 2.5)).collect();
    let radius = placing.radius(rng);
    Ok(match kind {
        0 => Circle2::new(points[0], radius)?.into(),
        1 => Capsule2::from_spine(points[0], points[1], radius)?.into(),
        2 => Segment2::new(points[0], points[1])?.into(),
        3 => Triangle2::new(points[0], points[1], points[2])?.into(),
        4 => ConvexPolygon2::hull(&points)?.into(),
        _ => ConvexPolygon2::hull(&points)?.rounded(radius)?.into(),
    })
}

/// Points around the middle of the place, in either winding, a few of them repeated. Most such outlines are simple.
pub fn random_outline(rng: &mut Rng, placing: Placing) -> Vec<[f32; 2]> {
    let (count, least) = (3 + rng.below(14), rng.pick(&[1.0, 3.0, 6.0]));
    let mut points = Vec::new();
    for i in 0..count {
        let (angle, distance) = (TAU * (i as f32 + rng.unit()) / count as f32, rng.range(least, 6.0));
        let point =
            [angle.cos(), angle.sin()].map(|x| x * distance).map(|x| if placing.on_grid { x.round() } else { x });
        let point = [0, 1].map(|axis| point[axis] * placing.scale + placing.offset[axis]);
        points.extend(std::iter::repeat_n(point, if rng.chance(0.03) { 2 } else { 1 }));
    }
    if rng.chance(0.5) {
        points.reverse();
    }
    points
}
