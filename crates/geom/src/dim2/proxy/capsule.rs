//! Capsules, which also stand for circles and points.

use super::convex::{ConvexShape, EdgeSeparation, Proxy};
use crate::math::{Vec2, max, min};

/// All points within `radius` of a segment, which is kept as a centre and an offset so that a move never bends it.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub center: Vec2,
    /// A unit vector.
    pub axis: Vec2,
    pub length: f32,
    pub radius: f32,
}

impl Capsule {
    #[inline(always)]
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self { center, axis: Vec2::X, length: 0.0, radius }
    }

    #[inline(always)]
    pub fn point(position: impl Into<[f32; 2]>) -> Self {
        Self::circle(Vec2::of(position), 0.0)
    }

    /// From the centre to the end of the spine.
    #[inline(always)]
    pub fn half(&self) -> Vec2 {
        self.axis * (0.5 * self.length)
    }
}

impl ConvexShape for Capsule {
    const CENTERED: bool = true;

    #[inline(always)]
    fn reach(&self) -> f32 {
        self.center.taxicab() + (self.length + self.radius)
    }

    fn is_finite(&self) -> bool {
        self.center.is_finite()
    }

    #[inline(always)]
    fn anchors(&self) -> [Vec2; 2] {
        [self.center; 2]
    }

    fn scaled(&self, scale: f32) -> Self {
        Self { center: self.center * scale, axis: self.axis, length: self.length * scale, radius: self.radius * scale }
    }

    #[inline(always)]
    fn proxy(&self, origin: Vec2) -> impl Proxy {
        CapsuleProxy::new(self, origin)
    }
}

/// A [`Capsule`], measured from some origin.
#[derive(Clone, Copy, Debug)]
pub struct CapsuleProxy {
    center: Vec2,
    /// From the centre to corner 1.
    half: Vec2,
    /// Of edge 0.
    normal: Vec2,
    size: f32,
    radius: f32,
}

impl CapsuleProxy {
    #[inline(always)]
    pub fn new(capsule: &Capsule, origin: Vec2) -> Self {
        let Capsule { center, axis, length, radius } = *capsule;
        Self { center: center - origin, half: capsule.half(), normal: axis.right(), size: length, radius }
    }
}

/// Unlike a comparison, this is never compiled to a branch.
#[inline(always)]
fn sign_bit(x: f32) -> usize {
    (x.to_bits() >> (u32::BITS - 1)) as usize
}

/// 1 for index 0 and -1 for index 1, without a branch or a look-up.
#[inline(always)]
fn sign(index: usize) -> f32 {
    f32::from_bits(1f32.to_bits() | (index as u32) << (u32::BITS - 1))
}

impl Proxy for CapsuleProxy {
    #[inline(always)]
    fn radius(&self) -> f32 {
        self.radius
    }

    #[inline(always)]
    fn size(&self) -> f32 {
        self.size
    }

    #[inline(always)]
    fn first_and_count(&self) -> (usize, usize) {
        (0, 2)
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        index ^ 1
    }

    fn previous(&self, index: usize) -> usize {
        index ^ 1
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> Vec2 {
        self.center - self.half * sign(index)
    }

    #[inline(always)]
    fn normal(&self, index: usize) -> Vec2 {
        self.normal * sign(index)
    }

    #[inline(always)]
    fn edge_toward(&self, direction: Vec2) -> usize {
        sign_bit(self.normal.dot(direction))
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn project(&self, from: Vec2, axis: Vec2) -> [f32; 2] {
        let (start, end) = (axis.dot(self.center - self.half - from), axis.dot(self.center + self.half - from));
        [min(start, end), max(start, end)]
    }

    #[inline(always)]
    fn translated(&self, offset: Vec2) -> Self {
        Self { center: self.center + offset, ..*self }
    }

    #[inline(always)]
    fn max_separation(&self, other: &impl Proxy) -> EdgeSeparation {
        let [front, behind] = other.project(self.center, self.normal);
        EdgeSeparation { edge: sign_bit(-behind - front) ^ 1, separation: max(front, -behind) }
    }

    #[inline(always)]
    fn as_capsule(&self) -> Option<[Vec2; 3]> {
        Some([self.center, self.half, self.normal])
    }
}
