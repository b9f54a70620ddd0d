//! A ray against the parts of a leaf, by the watertight test of Woop, Benthin and Wald.
//!
//! Vertices are sheared so that the ray runs along one axis through the origin. A part is hit if the origin is on the
//! same side of all its edges: if its barycentric weights have one sign.
//!
//! Theirs is watertight where parts share whole edges. Ours also bounds the rounding in the weights. Where that leaves a
//! sign in doubt, it hits an edge or a corner that passes within rounding of the ray. So nothing slips through a
//! T-junction either, and parts that share the edge agree on `t`, which lets the lowest win.

use core::hint::select_unpredictable;

use boxwood_geom::internal::{Mask, Pick, RaySlabs, SimdAabb, Vec3, f32x4, inverse_power_of_two, max, min, per_axis};
use boxwood_geom::{Aabb, Ray};

use super::leaf::{Leaf, PAIRS};
use super::sheared::{BLUR, crossed_depth, stays_near, touched_depths};

/// A weight is two products of two coordinates, and rounds itself too.
const WEIGHT_BLUR: f32 = 8.0 * BLUR;

/// A depth takes products of three coordinates. Below this weight they could vanish, so the part is left to `graze`.
const LEAST_WEIGHT: f32 = 1e-19;

/// With this factor the doubt overflows before those products can.
const HEADROOM: f32 = 1e16;

/// A finite ray that moves, ready to test parts.
#[derive(Clone, Copy)]
pub(super) struct ShearedRay<'a, const D: usize> {
    ray: &'a Ray<D>,
    /// The axes across the ray, and last the one along which it moves fastest. In the plane the first two are the same.
    axes: [usize; 3],
    /// The origin on those axes.
    start: [f32; 3],
    slopes: [f32; 2],
    inverse_speed: f32,
}

/// Four vertices: two coordinates across the ray, and one along it.
type Sheared = [f32x4; 3];

impl<'a, const D: usize> ShearedRay<'a, D> {
    #[inline(always)]
    pub fn new(ray: &'a Ray<D>) -> Self {
        let (origin, direction) = (ray.origin(), ray.direction());
        let speed = |axis: usize| direction[axis].abs();
        let is_last = speed(D - 1) > max(speed(0), speed(1));
        let along = select_unpredictable(is_last, D - 1, usize::from(speed(1) > speed(0)));
        let axes = if D == 2 { [1 - along, 1 - along, along] } else { [usize::from(along == 0), 2 - along / 2, along] };
        let slopes = [direction[axes[0]] / direction[along], direction[axes[1]] / direction[along]];
        let start = [origin[axes[0]], origin[axes[1]], origin[along]];
        Self { ray, axes, start, slopes, inverse_speed: 1.0 / direction[along] }
    }

    /// Offers `hit` the slot and `t` of each part of a leaf that the ray meets from the start of its range on.
    #[inline(always)]
    pub fn cast(&self, leaf: Leaf<'_, D>, mut hit: impl FnMut(usize, f32)) {
        let shear = |vertex: usize| -> Sheared {
            let relative = |i: usize| leaf.row(vertex.min(D), self.axes[i]) - self.start[i];
            let z = relative(2);
            [relative(0) - z * self.slopes[0], if D == 2 { f32x4::ZERO } else { relative(1) - z * self.slopes[1] }, z]
        };
        let [a, b, c, d] = [shear(0), shear(1), shear(2), shear(3)];
        let largest = |i: usize| a[i].abs().pick_max(b[i].abs()).pick_max(c[i].abs().pick_max(d[i].abs()));
        let across = largest(0).pick_max(largest(1));
        let (weights, doubt) = if D == 2 {
            ([[b[0], -a[0], -a[0]], [c[0], -b[0], -b[0]]], (across + largest(2)) * (2.0 * BLUR))
        } else {
            let edge = |p: Sheared, q: Sheared| p[0] * q[1] - p[1] * q[0];
            let shared = edge(b, c);
            let doubt = (across + largest(2)) * (across * HEADROOM) * (WEIGHT_BLUR / HEADROOM) + LEAST_WEIGHT;
            ([[shared, edge(c, a), edge(a, b)], [edge(c, d), edge(d, b), shared]], doubt)
        };
        let misses = |[u, v, w]: [f32x4; 3]| {
            let (least, most) = (u.pick_min(v).pick_min(w), u.pick_max(v).pick_max(w));
            (least.simd_lt(-doubt) & most.simd_gt(doubt)).to_bitmask() as u8
        };

        let profile = [[a[0], a[2]], [b[0], b[2]], [c[0], c[2]], [d[0], d[2]]];
        for slot in leaf.slots() - Mask(misses(weights[0]) | misses(weights[1]) << PAIRS) {
            let (half, lane) = (slot / PAIRS, |lanes: &f32x4| lanes.as_array()[slot % PAIRS]);
            let weight = |i: usize| lane(&weights[half][i]);
            let t = if min(min(weight(0).abs(), weight(1).abs()), weight(2).abs()) > lane(&doubt) {
                let corner = |i: usize| per_axis(|axis| lane(&profile[(half + i) % 4][axis]));
                self.within(leaf, slot, crossed_depth::<D>(corner, weight) * self.inverse_speed)
            } else {
                Self::graze(self.ray, leaf, slot)
            };
            if t >= max(self.ray.t_min(), f32::MIN) {
                hit(slot, t);
            }
        }
    }

    /// Moves `t` into the range in which the ray is in a part's box. That makes it exact on a face along the axes, and
    /// never less than the `t` by which the traversal prunes.
    #[inline(always)]
    fn within(&self, leaf: Leaf<'_, D>, slot: usize, t: f32) -> f32 {
        let (origin, inverse) = (SimdAabb::from(Aabb::from_point(self.ray.origin())).min, self.ray.inv_direction());
        let (part, inverse) = (leaf.bounds(slot), SimdAabb::from(Aabb::from_point(inverse)).min);
        let (low, high) = ((part.min - origin) * inverse, (part.max - origin) * inverse);
        // An axis without motion sets no limit: NaN, which `min` and `max` ignore.
        let is_still = inverse.abs().simd_eq(f32x4::splat(f32::INFINITY));
        let (entries, exits) = ((low.pick_min(high) | is_still).to_array(), (low.pick_max(high) | is_still).to_array());
        let exit = (0..D).fold(f32::INFINITY, |first, i| min(exits[i], first));
        max((0..D).fold(f32::NEG_INFINITY, |last, i| max(entries[i], last)), min(exit, t)) + 0.0
    }

    /// The `t` of a part with a weight in doubt, or NaN if it is missed. It takes the ray, so that the prepared form need
    /// not be kept in memory.
    #[cold]
    #[inline(never)]
    fn graze(ray: &Ray<D>, leaf: Leaf<'_, D>, slot: usize) -> f32 {
        if !leaf.parts().has(slot) || RaySlabs::new(ray).entry(&leaf.bounds(slot).unpack(), f32::MAX).is_none() {
            return f32::NAN;
        }
        ShearedRay::new(ray).graze_in_box(leaf, slot)
    }

    fn graze_in_box(&self, leaf: Leaf<'_, D>, slot: usize) -> f32 {
        // At about unit size no product overflows or vanishes. Halving first keeps the differences finite.
        let relative = |vertex: usize| {
            let vertex = leaf.vertex(slot, vertex.min(D - 1));
            per_axis::<3>(|i| vertex[self.axes[i]] * 0.5 - self.start[i] * 0.5)
        };
        let corners = [relative(0), relative(1), relative(2)];
        let scale = inverse_power_of_two(corners.as_flattened().iter().fold(0.0, |most, x| max(x.abs(), most)));
        let corners = corners.map(|corner| {
            let [x, y, z] = corner.map(|x| x * scale);
            Vec3::new(x - z * self.slopes[0], if D == 2 { 0.0 } else { y - z * self.slopes[1] }, z)
        });
        let Some(depths) = touched_depths::<D>(&corners) else { return f32::NAN };
        let [one, other] = depths.map(|z| self.within(leaf, slot, z / scale * self.inverse_speed * 2.0));
        // A ray that all but runs along a face of the part's box may pass the part outside the box, and enter far away.
        if one == other && !stays_near(&corners, depths, one * 0.5 / self.inverse_speed * scale) {
            return f32::NAN;
        }
        // A ray in the part's own plane is on it for a while, and may start there.
        min(max(min(one, other), self.ray.t_min()), max(one, other))
    }
}
