//! Four points at a time.

use core::ops::{Add, Mul, Sub};

use super::Vec2;
use crate::simd::f32x4;

/// The lanes of a vector. Four, not eight, so that a box or a triangle pays for one.
pub const QUAD: usize = 4;

/// A point or a vector in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vec2x4 {
    pub x: f32x4,
    pub y: f32x4,
}

impl Vec2x4 {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec2; QUAD]) -> Self {
        Self { x: f32x4::from_array([a.x, b.x, c.x, d.x]), y: f32x4::from_array([a.y, b.y, c.y, d.y]) }
    }

    #[inline(always)]
    pub fn splat(point: Vec2) -> Self {
        Self { x: f32x4::splat(point.x), y: f32x4::splat(point.y) }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane % QUAD], self.y.as_array()[lane % QUAD])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> f32x4 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn map(self, map: impl Fn(f32x4) -> f32x4) -> Self {
        Self { x: map(self.x), y: map(self.y) }
    }

    #[inline(always)]
    pub fn zip(self, other: Self, zip: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self { x: zip(self.x, other.x), y: zip(self.y, other.y) }
    }
}

impl Add for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32x4> for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// The lanes in another order.
#[inline(always)]
pub fn shuffle(lanes: f32x4, [a, b, c, d]: [usize; QUAD]) -> f32x4 {
    let lanes = lanes.to_array();
    f32x4::from_array([lanes[a], lanes[b], lanes[c], lanes[d]])
}

/// Swaps each lane with its neighbour.
#[inline(always)]
pub fn swap_pairs(lanes: f32x4) -> f32x4 {
    shuffle(lanes, [1, 0, 3, 2])
}

/// Swaps the first two lanes with the last two.
#[inline(always)]
pub fn swap_halves(lanes: f32x4) -> f32x4 {
    shuffle(lanes, [2, 3, 0, 1])
}

/// The lane after each, going on into `then`.
#[inline(always)]
pub fn following(lanes: f32x4, then: f32x4) -> f32x4 {
    let ([_, b, c, d], [e, ..]) = (lanes.to_array(), then.to_array());
    f32x4::from_array([b, c, d, e])
}

/// The first of eight lanes that `pick` prefers to all others, and its value.
#[inline(always)]
pub fn choose([low, high]: [f32x4; 2], pick: impl Fn(f32x4, f32x4) -> f32x4) -> (usize, f32) {
    let four = pick(low, high);
    let two = pick(four, swap_halves(four));
    let best = pick(two, swap_pairs(two));
    let lanes = low.simd_eq(best).to_bitmask() | high.simd_eq(best).to_bitmask() << QUAD;
    (lanes.trailing_zeros() as usize % (2 * QUAD), best.to_array()[0])
}
