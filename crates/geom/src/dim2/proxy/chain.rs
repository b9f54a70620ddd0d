//! The outline of a polygon of any number of corners, read from the caller's list.

use super::convex::{ConvexShape, EdgeSeparation, Proxy};
use super::polygon::Polygon;
use crate::dim2::polyline::Path;
use crate::math::{Direction, Vec2};

/// A [`Path`] as a shape. It is its own proxy, which is only right if it is convex.
#[derive(Clone, Copy, Debug)]
pub struct Chain<'a> {
    pub path: Path<'a>,
    bounds: [Vec2; 2],
    /// A point is multiplied by this, and then moved by each offset in turn: the first takes it near zero, where the
    /// second is not lost to rounding.
    scale: f32,
    offsets: [Vec2; 2],
}

impl<'a> Chain<'a> {
    pub fn new(path: Path<'a>, bounds: [Vec2; 2]) -> Self {
        Self { path, bounds, scale: 1.0, offsets: [Vec2::ZERO; 2] }
    }

    pub fn measured_from(&self, origin: Vec2) -> Self {
        Self { offsets: [-origin, Vec2::ZERO], ..*self }
    }

    /// One edge, as a segment whose edge 0 looks out of the polygon.
    pub fn edge(&self, index: usize) -> Polygon {
        Polygon::segment(self.corner(index), self.corner(self.next(index)))
    }

    /// The direction of an edge.
    fn along(&self, index: usize) -> Direction {
        Direction::between(self.path.point(index), self.path.point(self.next(index))).unwrap_or(Direction::X)
    }
}

impl ConvexShape for Chain<'_> {
    fn reach(&self) -> f32 {
        self.bounds[0].abs().max(self.bounds[1].abs()).largest()
    }

    fn is_finite(&self) -> bool {
        true
    }

    fn anchors(&self) -> [Vec2; 2] {
        self.bounds
    }

    fn scaled(&self, scale: f32) -> Self {
        Self { bounds: self.bounds.map(|bound| bound * scale), scale, ..*self }
    }

    fn proxy(&self, origin: Vec2) -> impl Proxy {
        self.measured_from(origin)
    }
}

impl Proxy for Chain<'_> {
    fn radius(&self) -> f32 {
        0.0
    }

    fn size(&self) -> f32 {
        (self.bounds[1] - self.bounds[0]).taxicab()
    }

    fn first_and_count(&self) -> (usize, usize) {
        self.path.first_and_count()
    }

    fn previous(&self, index: usize) -> usize {
        self.path.previous(index)
    }

    #[inline]
    fn next(&self, index: usize) -> usize {
        self.path.next(index)
    }

    #[inline]
    fn corner(&self, index: usize) -> Vec2 {
        self.path.point(index) * self.scale + self.offsets[0] + self.offsets[1]
    }

    fn normal(&self, index: usize) -> Vec2 {
        self.along(index).unit().right()
    }

    fn translated(&self, offset: Vec2) -> Self {
        Self { offsets: [self.offsets[0], self.offsets[1] + offset], ..*self }
    }

    fn max_separation(&self, other: &impl Proxy) -> EdgeSeparation {
        self.path.indices().fold(EdgeSeparation { edge: 0, separation: f32::NEG_INFINITY }, |best, index| {
            let along = self.along(index);
            let separation = other.project(self.corner(index), along.vector.right())[0] / along.length;
            if separation > best.separation { EdgeSeparation { edge: index, separation } } else { best }
        })
    }

    fn edge_toward(&self, direction: Vec2) -> usize {
        // Differences tell apart normals that are too close for their cosines to.
        let misses = self.path.indices().map(|index| (index, self.normal(index) - direction));
        let squares = misses.map(|(index, miss)| (index, miss.dot(miss)));
        squares.fold((0, f32::INFINITY), |best, next| if next.1 < best.1 { next } else { best }).0
    }
}
