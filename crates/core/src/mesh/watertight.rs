//! A ray against the parts of a leaf, by the watertight test of Woop, Benthin and Wald.
//!
//! Vertices are sheared so that the ray runs along one axis through the origin. A part is hit if the origin is on the
//! same side of all its edges: if its barycentric weights have one sign.
//!
//! Theirs is watertight where parts share whole edges. Ours also bounds the rounding in the weights. Where that leaves a
//! sign in doubt, it hits an edge or a corner that passes within rounding of the ray. So nothing slips through a
//! T-junction either, and parts that share the edge agree on `t`, which lets the lowest win.

use core::hint::select_unpredictable;

use boxwood_geom::internal::{Mask, Pick, RaySlabs, SimdAabb, clamp, f32x4, inverse_power_of_two, max, min, per_axis};
use boxwood_geom::{Aabb, Ray};

use super::leaf::{Leaf, PAIRS};
use crate::space::vector::{cross, dot, largest, negated, step, sub};

/// The rounding in a sheared coordinate, as a share of the vertex's distance along the ray and across it.
const BLUR: f32 = 2.0 * f32::EPSILON;

/// A weight is two products of two coordinates, and rounds itself too.
const WEIGHT_BLUR: f32 = 8.0 * BLUR;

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

/// A vertex, or four: two coordinates across the ray, and one along it.
type Sheared<T> = [T; 3];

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
        let shear = |vertex: usize| -> Sheared<f32x4> {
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
            let edge = |p: Sheared<f32x4>, q: Sheared<f32x4>| p[0] * q[1] - p[1] * q[0];
            let shared = edge(b, c);
            let doubt = (across + largest(2)) * across * WEIGHT_BLUR + f32::MIN_POSITIVE;
            ([[shared, edge(c, a), edge(a, b)], [edge(c, d), edge(d, b), shared]], doubt)
        };
        let misses = |[u, v, w]: [f32x4; 3]| {
            let (least, most) = (u.pick_min(v).pick_min(w), u.pick_max(v).pick_max(w));
            (least.simd_lt(-doubt) & most.simd_gt(doubt)).to_bitmask() as u8
        };

        for slot in leaf.slots() - Mask(misses(weights[0]) | misses(weights[1]) << PAIRS) {
            let (half, lane) = (slot / PAIRS, |lanes: &f32x4| lanes.as_array()[slot % PAIRS]);
            let ([u, v, w], depths) = (&weights[half], [a[2], b[2], c[2], d[2]]);
            let (weights, doubt) = ([lane(u), lane(v), lane(w)], lane(&doubt));
            let t = if min(min(weights[0].abs(), weights[1].abs()), weights[2].abs()) > doubt {
                let depths = [lane(&depths[half]), lane(&depths[half + 1]), lane(&depths[half + 2])];
                self.within(leaf, slot, blend::<D>(weights, depths) * self.inverse_speed)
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
        (0..D).fold((0..D).fold(t, |t, i| min(exits[i], t)), |t, i| max(entries[i], t)) + 0.0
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
        let [a, b, c] = corners.map(|corner| {
            let [x, y, z] = corner.map(|x| x * scale);
            [x - z * self.slopes[0], if D == 2 { 0.0 } else { y - z * self.slopes[1] }, z]
        });
        let Some(depths) = touched_depths::<D>(a, b, c) else { return f32::NAN };
        let times = depths.map(|z| z / scale * self.inverse_speed * 2.0);
        let [one, other] = times.map(|t| self.within(leaf, slot, t));
        // A ray that all but runs along a face of the part's box may pass the part outside the box, and enter far away.
        let is_astray = one == other && !(min(times[0], times[1])..=max(times[0], times[1])).contains(&one);
        if is_astray && !holds_depth([a, b, c], one * 0.5 / self.inverse_speed * scale) {
            return f32::NAN;
        }
        // A ray in the part's own plane is on it for a while, and may start there.
        min(max(min(one, other), self.ray.t_min()), max(one, other))
    }
}

/// The depth at which the weights put the ray. The order of the corners does not change its bits.
#[inline(always)]
fn blend<const D: usize>([u, v, w]: [f32; 3], [a, b, c]: [f32; 3]) -> f32 {
    let sum = |x: f32, y: f32, z: f32| {
        let (low, high) = (min(x, y), max(x, y));
        if D == 2 { x + y } else { (min(low, z) + max(high, z)) + max(low, min(high, z)) }
    };
    let share = 1.0 / sum(u, v, w);
    sum(u * share * a, v * share * b, w * share * c)
}

/// Whether the ray is on a sheared part at a depth, to rounding.
fn holds_depth(corners: [Sheared<f32>; 3], depth: f32) -> bool {
    let blur = 6.0 * BLUR * corners.into_iter().fold(0.0, |most, corner| max(largest(corner), most));
    let [a, b, c] = corners.map(|corner| sub(corner, [0.0, 0.0, depth]));
    let edges = [(a, sub(b, a), c), (b, sub(c, b), a), (c, sub(a, c), b)];
    let nearest = |from, edge| step(from, edge, clamp(-dot(from, edge) / dot(edge, edge), 0.0, 1.0));
    if edges.iter().any(|&(from, edge, _)| largest(nearest(from, edge)) <= blur) {
        return true;
    }
    let normal = cross(edges[0].1, edges[1].1);
    let is_over_face = edges.iter().all(|&(from, edge, _)| dot(cross(from, edge), normal) > 0.0);
    // A sliver's normal is too blurred to measure by. Its plane is also swept by its height along its longest edge.
    let longer =
        |best: usize, i: usize| if dot(edges[i].1, edges[i].1) > dot(edges[best].1, edges[best].1) { i } else { best };
    let (from, edge, apex) = edges[longer(longer(0, 1), 2)];
    let height = negated(nearest(sub(from, apex), edge));
    is_over_face && largest(nearest(nearest(from, edge), height)) <= blur
}

/// The least and the greatest depth at which the ray is on a sheared part, to rounding.
fn touched_depths<const D: usize>(a: Sheared<f32>, b: Sheared<f32>, c: Sheared<f32>) -> Option<[f32; 2]> {
    let blur = |[x, y, z]: Sheared<f32>| (max(x.abs(), y.abs()) + z.abs()) * (2.0 * BLUR);
    let is_near = |[x, y, _]: Sheared<f32>, blur: f32| max(x.abs(), y.abs()) <= blur;
    let mut depths = [f32::INFINITY, f32::NEG_INFINITY];
    for ends in [[a, b], [b, c], [c, a]] {
        // Every part that shares the edge takes it the same way round.
        let [from, to] = if ends[0] < ends[1] { ends } else { [ends[1], ends[0]] };
        let near_ends = [from, to].map(|end| is_near(end, blur(end)).then_some(end));
        let between = || {
            let step = per_axis::<3>(|i| to[i] - from[i]);
            let share = -(from[0] * step[0] + from[1] * step[1]) / (step[0] * step[0] + step[1] * step[1]);
            let nearest = per_axis(|i| from[i] + step[i] * clamp(share, 0.0, 1.0));
            is_near(nearest, max(blur(from), blur(to))).then_some(nearest)
        };
        let touched = if near_ends == [None; 2] { [between(), None] } else { near_ends };
        for [.., z] in touched.into_iter().flatten() {
            depths = [min(z, depths[0]), max(z, depths[1])];
        }
    }
    if depths[0] <= depths[1] {
        return Some(depths);
    }
    let weights = [[b, c], [c, a], [a, b]].map(|[p, q]| p[0] * q[1] - p[1] * q[0]);
    let is_inside = weights.iter().all(|&weight| weight > 0.0) || weights.iter().all(|&weight| weight < 0.0);
    is_inside.then(|| [blend::<D>(weights, [a[2], b[2], c[2]]); 2])
}
