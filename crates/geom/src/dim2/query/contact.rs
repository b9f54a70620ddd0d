//! How two shapes lie to each other, whether they are apart or overlap.

use crate::dim2::proxy::Proxy;
use crate::math::Vec2;

/// How much of a [`Contact`] the caller will read, so that a query can stop early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// Only whether the separation is above zero.
    Overlap,
    /// All of it, unless the shapes are apart.
    Manifold,
    /// All of it, at any distance.
    Distance,
}

/// How two shapes `a` and `b` lie to each other.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The unit vector from `b` toward `a`.
    pub normal: Vec2,
    /// Their signed distance: below zero if they overlap.
    pub separation: f32,
    /// The right and the left end of the span over which they face each other, looking along the normal.
    pub points: [ManifoldPoint; 2],
    /// The point where they are closest, or deepest in each other. The other counts only if its separation is negative.
    pub nearest: usize,
}

/// A point on the surface of `b`.
#[derive(Clone, Copy, Debug)]
pub struct ManifoldPoint {
    pub position: Vec2,
    pub separation: f32,
    pub features: FeaturePair,
}

impl Contact {
    #[inline(always)]
    pub fn single(normal: Vec2, separation: f32, position: Vec2, features: FeaturePair) -> Self {
        let point = ManifoldPoint { position, separation, features };
        Self { normal, separation, points: [point, ManifoldPoint { separation: f32::INFINITY, ..point }], nearest: 0 }
    }

    #[inline(always)]
    pub fn position(&self) -> Vec2 {
        self.points[self.nearest % 2].position
    }

    #[inline]
    pub fn distance(&self) -> f32 {
        crate::math::max(self.separation, 0.0)
    }
}

/// A corner or an edge of a core: twice its index, plus one for an edge.
pub type Feature = u16;

#[inline(always)]
pub fn corner_feature(index: usize) -> Feature {
    (index as Feature) << 1
}

#[inline(always)]
pub fn edge_feature(index: usize) -> Feature {
    corner_feature(index) | 1
}

/// The features of `a` and of `b` that meet at a point.
#[derive(Clone, Copy, Debug)]
pub struct FeaturePair(pub u32);

impl FeaturePair {
    #[inline(always)]
    pub fn new(of_a: Feature, of_b: Feature) -> Self {
        Self(u32::from(of_a) << Feature::BITS | u32::from(of_b))
    }

    /// The same, given that all the features of a core of no size are one.
    #[inline(always)]
    pub fn of(self, sizes: [f32; 2]) -> Self {
        let mask = |size: f32| Feature::from(size > 0.0).wrapping_neg();
        Self(self.0 & Self::new(mask(sizes[0]), mask(sizes[1])).0)
    }

    pub fn split(self) -> [Feature; 2] {
        [(self.0 >> Feature::BITS) as Feature, self.0 as Feature]
    }
}

/// A candidate separating axis: the normal of an edge of `a` or of `b`.
#[derive(Clone, Copy)]
pub struct Axis {
    /// From `b` toward `a`.
    pub normal: Vec2,
    /// Of the cores, along it.
    pub separation: f32,
    /// A corner of that edge, to measure from.
    pub from: Vec2,
}

/// How far `a`'s core is beyond `b`'s along `axis`, times the length of that. It is at most their signed distance.
pub fn separation_along(a: &dyn Proxy, b: &dyn Proxy, from: Vec2, axis: Vec2) -> f32 {
    a.project(from, axis)[0] - b.project(from, axis)[1]
}
