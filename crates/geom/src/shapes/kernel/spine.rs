//! Cores of two corners: those of capsules, circles and points.

use super::{Core, Face, Solid};
use crate::float::max;
use crate::shapes::plane::Vec2;

/// All points within `radius` of a segment, which is kept as a centre and an offset so that a move never bends it.
#[derive(Clone, Copy, Debug)]
pub struct Stadium {
    pub center: Vec2,
    /// A unit vector.
    pub axis: Vec2,
    pub length: f32,
    pub radius: f32,
}

impl Stadium {
    #[inline(always)]
    pub fn disc(center: Vec2, radius: f32) -> Self {
        Self { center, axis: Vec2::X, length: 0.0, radius }
    }

    /// From the centre to the end of the spine.
    #[inline(always)]
    pub fn half(&self) -> Vec2 {
        self.axis * (0.5 * self.length)
    }
}

impl Solid for Stadium {
    type Core = Spine;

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
    fn core(&self, origin: Vec2) -> Spine {
        let (center, half) = (self.center - origin, self.half());
        Spine {
            ends: [center - half, center + half],
            normal: self.axis.right(),
            size: self.length,
            radius: self.radius,
        }
    }
}

/// The core of a [`Stadium`].
#[derive(Clone, Copy, Debug)]
pub struct Spine {
    ends: [Vec2; 2],
    /// Of face 0.
    normal: Vec2,
    size: f32,
    radius: f32,
}

impl Core for Spine {
    #[inline(always)]
    fn radius(&self) -> f32 {
        self.radius
    }

    #[inline(always)]
    fn size(&self) -> f32 {
        self.size
    }

    #[inline(always)]
    fn indices(&self) -> impl Iterator<Item = usize> {
        0..2
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        index ^ 1
    }

    #[inline(always)]
    fn previous(&self, index: usize) -> usize {
        index ^ 1
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> Vec2 {
        self.ends[index % 2]
    }

    #[inline(always)]
    fn normal(&self, index: usize) -> Vec2 {
        self.normal * [1.0, -1.0][index % 2]
    }

    #[inline(always)]
    fn shifted(&self, offset: Vec2) -> Self {
        Self { ends: [self.ends[0] + offset, self.ends[1] + offset], ..*self }
    }

    #[inline(always)]
    fn best_face(&self, other: &impl Core) -> Face {
        let front = other.lowest(self.ends[0], self.normal).1;
        let back = other.lowest(self.ends[0], -self.normal).1;
        Face { index: usize::from(back >= front), gap: max(front, back) }
    }
}
