//! The plain tests that users write for a peer that leaves them to a callback.

use std::array;

use boxwood_geom::Aabb;

use crate::{RAY_REACH, Shot};

/// A ray or a swept cube, ready for the slab test.
#[derive(Clone, Copy)]
pub struct Slab<const D: usize> {
    front: [f32; D],
    back: [f32; D],
    inverse: [f32; D],
}

impl<const D: usize> Slab<D> {
    pub fn ray((origin, direction): Shot<D>) -> Self {
        Self { front: origin, back: origin, inverse: direction.map(f32::recip) }
    }

    pub fn sweep(shot: Shot<D>, half_size: f32) -> Self {
        Self { front: shot.0.map(|x| x + half_size), back: shot.0.map(|x| x - half_size), ..Self::ray(shot) }
    }

    #[inline]
    pub fn entry(&self, aabb: Aabb<D>) -> Option<f32> {
        let (mut enter, mut exit) = (0.0, RAY_REACH);
        for axis in 0..D {
            let low = (aabb.min[axis] - self.front[axis]) * self.inverse[axis];
            let high = (aabb.max[axis] - self.back[axis]) * self.inverse[axis];
            enter = max(enter, min(low, high));
            exit = min(exit, max(low, high));
        }
        (enter <= exit).then_some(enter)
    }
}

#[inline]
pub fn distance_sq<const D: usize>(aabb: Aabb<D>, point: [f32; D]) -> f32 {
    let gaps: [f32; D] = array::from_fn(|axis| min(max(point[axis], aabb.min[axis]), aabb.max[axis]) - point[axis]);
    gaps.iter().map(|gap| gap * gap).sum()
}

/// One instruction, where `f32::min` spends three on NaN.
#[inline]
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Whether two boxes overlap. `Aabb::overlaps` also validates them, and branches, which would slow a peer.
#[inline]
pub fn meet<const D: usize>(a: &Aabb<D>, b: &Aabb<D>) -> bool {
    (0..D).fold(true, |all, axis| all & (a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis]))
}
