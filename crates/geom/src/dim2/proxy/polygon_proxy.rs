//! A [`Polygon`] as the queries see it, four edges at a time.

use super::convex::{ConvexShape, EdgeSeparation, Proxy};
use super::polygon::{Normals, Polygon};
use crate::math::{QUAD, Vec2, Vec2x4, choose, shuffle};
use crate::simd::{Pick, f32x4};

impl ConvexShape for Polygon {
    #[inline(always)]
    fn reach(&self) -> f32 {
        self.extent + self.radius
    }

    #[inline]
    fn is_finite(&self) -> bool {
        self.extent.is_finite()
    }

    #[inline(always)]
    fn anchors(&self) -> [Vec2; 2] {
        self.bounds
    }

    fn scaled(&self, scale: f32) -> Self {
        let bounds = self.bounds.map(|bound| bound * scale);
        Self {
            corners: self.corners.map(|quad| quad * f32x4::splat(scale)),
            bounds,
            size: (bounds[1] - bounds[0]).taxicab(),
            radius: self.radius * scale,
            extent: self.extent * scale,
            ..*self
        }
    }

    #[inline(always)]
    fn proxy(&self, origin: Vec2) -> impl Proxy {
        PolygonProxy { corners: self.corners, polygon: self }.translated(-origin)
    }
}

/// A polygon's corners, measured from some origin, and the rest of it borrowed.
#[derive(Clone, Copy)]
struct PolygonProxy<'a> {
    corners: [Vec2x4; 2],
    polygon: &'a Polygon,
}

impl PolygonProxy<'_> {
    /// `measure` of the first vector and of the last in use. The second is skipped for a box, the commonest polygon.
    #[inline(always)]
    fn both(&self, measure: impl Fn(usize) -> f32x4) -> [f32x4; 2] {
        let first = measure(0);
        [first, if <Polygon>::spills_with(self.polygon.count) { measure(1) } else { first }]
    }
}

impl Proxy for PolygonProxy<'_> {
    #[inline(always)]
    fn radius(&self) -> f32 {
        self.polygon.radius
    }

    #[inline(always)]
    fn size(&self) -> f32 {
        self.polygon.size
    }

    #[inline(always)]
    fn first_and_count(&self) -> (usize, usize) {
        (0, self.polygon.count.into())
    }

    fn previous(&self, index: usize) -> usize {
        index.checked_sub(1).unwrap_or(usize::from(self.polygon.count) - 1)
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        core::hint::select_unpredictable(index + 1 == self.polygon.count.into(), 0, index + 1)
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> Vec2 {
        self.corners[index / QUAD % 2].lane(index)
    }

    #[inline(always)]
    fn normal(&self, index: usize) -> Vec2 {
        let normals = &self.polygon.normals[index / QUAD % 2];
        normals.out.lane(index) / normals.length.as_array()[index % QUAD]
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn translated(&self, offset: Vec2) -> Self {
        Self { corners: [self.corners[0] + Vec2x4::splat(offset), self.corners[1] + Vec2x4::splat(offset)], ..*self }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn max_separation(&self, other: &impl Proxy) -> EdgeSeparation {
        let separations = self.both(
            #[inline(always)]
            |quad| {
                let (starts, normals) = (self.corners[quad], &self.polygon.normals[quad]);
                // Subtracting first puts both ends of an edge at exactly zero, so shapes that share corners only touch.
                let height = |corner| normals.out.dot(corner - starts);
                other.reduce_corners(height, f32x4::pick_min) / normals.length
            },
        );
        let (edge, separation) = choose(separations, f32x4::pick_max);
        EdgeSeparation { edge, separation }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn edge_toward(&self, direction: Vec2) -> usize {
        // Dividing first lets that go ahead while the direction is still being worked out.
        let cosine = |quad: usize| {
            let Normals { out, length } = self.polygon.normals[quad];
            out.map(|lanes| lanes / length).dot(Vec2x4::splat(direction))
        };
        choose(self.both(cosine), f32x4::pick_max).0
    }

    #[inline(always)]
    fn reduce_corners(&self, map: impl Fn(Vec2x4) -> f32x4, join: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
        let four = |quad: Vec2x4| {
            let one = |lane| map(quad.map(|lanes| shuffle(lanes, [lane; QUAD])));
            join(join(one(0), one(1)), join(one(2), one(3)))
        };
        let low = four(self.corners[0]);
        if <Polygon>::spills_with(self.polygon.count) { join(low, four(self.corners[1])) } else { low }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn project(&self, from: Vec2, axis: Vec2) -> [f32; 2] {
        let heights = self.both(|quad| Vec2x4::splat(axis).dot(self.corners[quad] - Vec2x4::splat(from)));
        [choose(heights, f32x4::pick_min).1, choose(heights, f32x4::pick_max).1]
    }
}
