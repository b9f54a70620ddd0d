//! The straight move of a shape, and a quick way to tell that it misses a part.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Pick, f32x4, max, min, per_axis, sqrt_lanes};

use super::search::search_box;
use crate::space::vector::{cross, dot, largest, normalized, step, sub, times};
use crate::space::{Corners, Impact, ShapeProxy};

/// A move closes on a surface only if the cosine between them is above this. The rest is rounding.
const CLOSING: f32 = 4.0 * f32::EPSILON;

/// More than any test of a shape errs, as a share of its size.
const SLACK: f32 = 1.0 / 1024.0;
/// The same, as a share of the lengths that a test adds up.
const ROUNDING: f32 = 32.0 * f32::EPSILON;

/// A shape's box, and how it moves.
pub(super) struct Course<const D: usize> {
    pub aabb: Aabb<D>,
    pub displacement: [f32; D],
    heading: [f32; D],
    /// The shape lies in the box of this centre and half size, once that is rounded by the radius.
    center: [f32; D],
    half_size: [f32; D],
    radius: f32,
}

impl<const D: usize> Course<D> {
    /// `None` if the shape is not finite, or the move is zero or not finite.
    #[inline]
    pub fn new(shape: &impl ShapeProxy<D>, displacement: [f32; D]) -> Option<Self> {
        let (aabb, radius, heading) = (search_box(shape)?, shape.radius(), normalized(displacement)?);
        let (center, half) = (aabb.center(), aabb.half_size());
        let slack = SLACK * largest(half) + ROUNDING * (largest(center) + largest(displacement));
        let half_size = per_axis(|i| max(half[i] - radius, 0.0));
        Some(Self { aabb, displacement, heading, center, half_size, radius: radius + slack })
    }

    #[inline]
    pub fn closes_on(&self, normal: [f32; D]) -> bool {
        dot(self.heading, normal) < -CLOSING
    }

    /// The move to where the shape is `gap` short of a hit's plane, or its own size short of the hit if that is nearer.
    pub fn shortly_before(&self, hit: &Impact<D>, gap: f32) -> [f32; D] {
        let back = min(gap / -dot(self.heading, hit.normal), max(largest(self.aabb.half_size()), gap));
        step(times(self.displacement, hit.t), self.heading, -back)
    }

    /// `false` only if the shape stays clear of a part up to `max_t`.
    ///
    /// It tries separating axes, one in each lane: the part's normal, and those square to both the move and an edge. The
    /// rounded box that stands for the shape is exact for a ball, an upright capsule and an unturned box.
    #[inline(always)]
    pub fn may_meet(&self, part: &Corners<D>, max_t: f32) -> bool {
        let [a, b, c] = [sub(part[0], self.center), sub(part[1], self.center), sub(part[D - 1], self.center)];
        let lanes = |[p, q, r, s]: [[f32; D]; 4]| -> [f32x4; D] {
            core::array::from_fn(|i| f32x4::from_array([p[i], q[i], r[i], s[i]]))
        };
        let (edges, way) = ([sub(b, a), sub(c, b), sub(a, c)], self.heading);
        let axes = if D == 2 {
            lanes([cross(edges[0], way), cross(way, way), way, way])
        } else {
            let (u, v) = (lanes([edges[0], edges[0], edges[1], edges[2]]), lanes([edges[1], way, way, way]));
            core::array::from_fn(|i| u[(i + 1) % D] * v[(i + 2) % D] - u[(i + 2) % D] * v[(i + 1) % D])
        };
        let sum = |term: &dyn Fn(usize) -> f32x4| (1..D).fold(term(0), |sum, i| sum + term(i));
        let along = |point: [f32; D]| sum(&|i| axes[i] * point[i]);

        let length_sq = sum(&|i| axes[i] * axes[i]);
        let radius = self.radius + ROUNDING * max(largest(a), max(largest(b), largest(c)));
        let extent = sum(&|i| axes[i].abs() * self.half_size[i]) + sqrt_lanes(length_sq) * radius;
        let (travel, [a, b, c]) = (along(self.displacement) * max_t, [along(a), along(b), along(c)]);
        let ahead = a.pick_min(b).pick_min(c).simd_gt(travel.pick_max(f32x4::ZERO) + extent);
        let behind = a.pick_max(b).pick_max(c).simd_lt(travel.pick_min(f32x4::ZERO) - extent);
        // An axis so short or so long that its products lose their bits says nothing.
        let is_sound =
            length_sq.simd_gt(f32x4::splat(1e-30)) & (a + b + c + travel).abs().simd_lt(f32x4::splat(f32::MAX));
        !((ahead | behind) & is_sound).any()
    }
}
