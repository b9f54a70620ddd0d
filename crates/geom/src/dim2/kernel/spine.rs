//! Cores of two corners: those of capsules, circles and points.

use super::lanes::{Vec2x4, swap_halves, swap_pairs};
use super::{Core, Face, Solid, tolerance};
use crate::dim2::plane::Vec2;
use crate::math::{max, min};
use crate::simd::{Pick, f32x4};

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
    fn core(&self, origin: Vec2) -> impl Core {
        Spine::new(self, origin)
    }
}

/// The core of a [`Stadium`].
#[derive(Clone, Copy, Debug)]
pub struct Spine {
    center: Vec2,
    /// From the centre to corner 1.
    half: Vec2,
    /// Of face 0.
    normal: Vec2,
    size: f32,
    radius: f32,
}

impl Spine {
    #[inline(always)]
    pub fn new(stadium: &Stadium, origin: Vec2) -> Self {
        let Stadium { center, axis, length, radius } = *stadium;
        Self { center: center - origin, half: stadium.half(), normal: axis.right(), size: length, radius }
    }

    /// Whether two capsules are surely apart. Near their caps no face shows that, and this is quicker than finding the
    /// nearest corners: spines that do not cross are nearest at one of their four ends, which take a lane each.
    #[inline(always)]
    pub fn is_clear_of(&self, other: &Self) -> bool {
        let pair = |ours, theirs| Vec2x4::new([ours, ours, theirs, theirs]);
        let outward = pair(self.half, other.half) * f32x4::from_array([-1.0, 1.0, -1.0, 1.0]);
        let ends = pair(self.center - other.center, other.center - self.center) + outward;
        let normals = pair(other.normal, self.normal);
        let across = normals.dot(ends);
        let along = (normals.x * ends.y - normals.y * ends.x).abs();
        let beyond =
            (along - f32x4::from_array([other.size, other.size, self.size, self.size]) * 0.5).greater(f32x4::ZERO);

        let reach = self.radius + other.radius + tolerance(self, other);
        let is_near = (across * across + beyond * beyond).simd_le(f32x4::splat(reach * reach));
        let is_behind = across.simd_lt(f32x4::ZERO);
        let straddles = is_behind ^ swap_pairs(is_behind);
        (is_near | (straddles & swap_halves(straddles))).to_bitmask() == 0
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

impl Core for Spine {
    #[inline(always)]
    fn as_spine(&self) -> Option<&Spine> {
        Some(self)
    }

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
    fn corner(&self, index: usize) -> Vec2 {
        self.center - self.half * sign(index)
    }

    #[inline(always)]
    fn normal(&self, index: usize) -> Vec2 {
        self.normal * sign(index)
    }

    #[inline(always)]
    fn shifted(&self, offset: Vec2) -> Self {
        Self { center: self.center + offset, ..*self }
    }

    #[inline(always)]
    fn best_face(&self, other: &impl Core) -> Face {
        let [front, behind] = other.span(self.center, self.normal);
        Face { index: sign_bit(-behind - front) ^ 1, gap: max(front, -behind) }
    }

    #[inline(always)]
    fn face_toward(&self, direction: Vec2) -> usize {
        sign_bit(self.normal.dot(direction))
    }

    #[inline(always)]
    fn span(&self, from: Vec2, direction: Vec2) -> [f32; 2] {
        let [start, end] = [self.center - self.half, self.center + self.half].map(|end| direction.dot(end - from));
        [min(start, end), max(start, end)]
    }
}
