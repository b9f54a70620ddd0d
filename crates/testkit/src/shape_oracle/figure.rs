//! Convex figures in `f64`, measured by trying every corner against every edge.

use boxwood::Shape2;

/// A point or a vector.
pub type Point = [f64; 2];

pub(super) fn wide(point: [f32; 2]) -> Point {
    point.map(f64::from)
}

pub(super) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub(super) fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

/// `a + b * factor`.
pub(super) fn along(a: Point, b: Point, factor: f64) -> Point {
    [a[0] + b[0] * factor, a[1] + b[1] * factor]
}

fn distance_to_edge(point: Point, [start, end]: [Point; 2]) -> f64 {
    let (edge, offset) = (along(end, start, -1.0), along(point, start, -1.0));
    let fraction = if edge == [0.0; 2] { 0.0 } else { (dot(offset, edge) / dot(edge, edge)).clamp(0.0, 1.0) };
    length(along(offset, edge, -fraction))
}

/// All points within a radius of a convex polygon, a segment or a point.
#[derive(Clone, Debug)]
pub struct Figure {
    /// In order around it.
    pub corners: Vec<Point>,
    /// How far it is grown.
    pub radius: f64,
}

impl From<Shape2> for Figure {
    fn from(shape: Shape2) -> Self {
        match shape {
            Shape2::Circle(circle) => Self::new([circle.center()], circle.radius()),
            Shape2::Segment(segment) => Self::new([segment.start(), segment.end()], 0.0),
            Shape2::Triangle(triangle) => Self::new(triangle.corners(), 0.0),
            Shape2::ConvexPolygon(polygon) => Self::new(polygon.corners(), polygon.radius()),
            Shape2::Capsule(capsule) => {
                let end = |side| {
                    along(wide(capsule.center()), wide(capsule.orientation()), f64::from(capsule.length()) * side)
                };
                Self { corners: vec![end(-0.5), end(0.5)], radius: capsule.radius().into() }
            }
            other => panic!("the oracle does not know {other:?}"),
        }
    }
}

impl Figure {
    /// The figure with these corners.
    pub fn new(corners: impl IntoIterator<Item = [f32; 2]>, radius: f32) -> Self {
        Self { corners: corners.into_iter().map(wide).collect(), radius: radius.into() }
    }

    /// One point.
    pub fn point(point: Point) -> Self {
        Self { corners: vec![point], radius: 0.0 }
    }

    /// The figure, moved by `factor` times `offset`.
    pub fn moved(&self, offset: Point, factor: f64) -> Self {
        Self { corners: self.corners.iter().map(|&corner| along(corner, offset, factor)).collect(), ..*self }
    }

    /// The largest coordinate of any of its points.
    pub fn reach(&self) -> f64 {
        self.corners.as_flattened().iter().fold(0.0, |largest, x| x.abs().max(largest)) + self.radius
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        (0..self.corners.len()).map(|i| [self.corners[i], self.corners[(i + 1) % self.corners.len()]])
    }

    /// How far it is beyond `other` along a unit vector.
    pub fn gap_along(&self, other: &Self, normal: Point) -> f64 {
        let lowest = |figure: &Self, sign: f64| {
            let heights =
                figure.corners.iter().map(|&corner| sign * dot(along(corner, other.corners[0], -1.0), normal));
            heights.fold(f64::INFINITY, f64::min) - figure.radius
        };
        lowest(self, 1.0) + lowest(other, -1.0)
    }

    /// The distance to `other`, or minus the shortest move that parts them.
    pub fn gap(&self, other: &Self) -> f64 {
        let radius = self.radius + other.radius;
        let sides = self.edges().chain(other.edges()).map(|[start, end]| along(end, start, -1.0));
        let normals = sides.filter(|&side| side != [0.0; 2]).map(|[x, y]| [y, -x].map(|part| part / length([x, y])));
        let gaps = normals.flat_map(|[x, y]| [self.gap_along(other, [x, y]), self.gap_along(other, [-x, -y])]);
        let crossing = gaps.reduce(f64::max).filter(|gap| gap + radius < -1e-13 * (self.reach() + other.reach()));
        crossing.unwrap_or_else(|| self.nearest_corner(other).min(other.nearest_corner(self)) - radius)
    }

    /// The distance from a point to the surface: negative inside.
    pub fn gap_to(&self, point: [f32; 2]) -> f64 {
        Self::point(wide(point)).gap(self)
    }

    /// The least gap while it moves by up to `most` times `velocity`. The gap is convex in time.
    pub fn least_gap(&self, other: &Self, velocity: Point, most: f64) -> f64 {
        const GOLDEN: f64 = 0.618_033_988_749_895;
        let gap = |time| self.moved(velocity, time).gap(other);
        // By this time it has passed all of the other.
        let passed = 4.0 * (self.reach() + other.reach()) / length(velocity).max(f64::MIN_POSITIVE);
        let (mut from, mut to) = (0.0, most.min(passed).min(1e100));
        let mut inner = from + (to - from) * GOLDEN;
        let mut least = gap(inner);
        for _ in 0..48 {
            let probe = to + (from - to) * GOLDEN;
            match gap(probe) {
                lower if lower < least => (to, inner, least) = (inner, probe, lower),
                _ => (from, to) = (to, probe),
            }
        }
        least.min(gap(0.0))
    }

    fn nearest_corner(&self, other: &Self) -> f64 {
        let distances =
            other.edges().flat_map(|edge| self.corners.iter().map(move |&corner| distance_to_edge(corner, edge)));
        distances.fold(f64::INFINITY, f64::min)
    }
}
