//! Manifold points, by clipping the reference edge and the incident edge to each other.
//!
//! The usual method asks which shape owns the reference edge, and clips the other's edge to its sides. A branch
//! predictor cannot guess that, so here the four ends take a lane each and both edges are clipped at once.

use super::contact::{Axis, Contact, FeaturePair, ManifoldPoint, corner_feature, edge_feature};
use crate::dim2::proxy::{NEGLIGIBLE, Proxy, ROUNDING, tolerance};
use crate::math::{Vec2, Vec2x4, choose, max, min, shuffle, sqrt, swap_halves, swap_pairs};
use crate::simd::{Pick, f32x4};

/// The edge of each core that faces the other most squarely along an [`Axis`].
///
/// The lanes are the right and the left end of `a`'s edge, then those of `b`'s, looking along the normal.
#[derive(Clone, Copy)]
pub struct EdgePair {
    axis: Axis,
    /// Of `a` and of `b`, as are the other pairs.
    edges: [usize; 2],
    sizes: [f32; 2],
    radii: [f32; 2],
    tolerance: f32,
    /// Out of `b`'s edge.
    normal_b: Vec2,
    /// The corner in each lane.
    corners: [usize; 4],
    ends: Vec2x4,
}

impl EdgePair {
    #[inline(always)]
    pub fn new(a: &impl Proxy, b: &impl Proxy, axis: Axis) -> Self {
        let edges = [a.edge_toward(-axis.normal), b.edge_toward(axis.normal)];
        let corners = [a.next(edges[0]), edges[0], edges[1], b.next(edges[1])];
        let ends = [a.corner(corners[0]), a.corner(corners[1]), b.corner(corners[2]), b.corner(corners[3])];
        Self {
            axis,
            edges,
            sizes: [a.size(), b.size()],
            radii: [a.radius(), b.radius()],
            tolerance: tolerance(a, b),
            normal_b: b.normal(edges[1]),
            corners,
            ends: Vec2x4::new(ends),
        }
    }

    /// How far each end is to the left of the axis, and along it.
    #[inline(always)]
    fn left_and_height(&self) -> (f32x4, f32x4) {
        let (offsets, normal) = (self.ends - Vec2x4::splat(self.axis.from), Vec2x4::splat(self.axis.normal));
        (normal.cross(offsets), normal.dot(offsets))
    }

    /// Cuts both edges down to the span that they share. `None` if the cores do not come closest within it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn clip(&self) -> Option<Contact> {
        let Self { axis: Axis { normal, separation, .. }, sizes, radii: [radius_a, radius_b], tolerance, .. } = *self;
        let (left, height) = self.left_and_height();
        // Measure each end toward the middle of its edge, so that one maximum finds both limits of the span.
        let inward = left * f32x4::from_array([1.0, -1.0, 1.0, -1.0]);
        let inward = inward.pick_min(-swap_pairs(inward));
        let limit = inward.pick_max(swap_halves(inward));
        let width = -(limit + swap_pairs(limit)).to_array()[0];
        let cut = limit - inward;
        // An edge that lies along the normal gives 0 / 0, and keeps both its ends.
        let fraction = (cut / -(inward + swap_pairs(inward))).pick_max(f32x4::ZERO).pick_min(f32x4::ONE);
        let cut_back = |lanes: f32x4| lanes + (swap_pairs(lanes) - lanes) * fraction;

        let height = cut_back(height);
        // From here on, the last two lanes are the right point and the left.
        let separations = swap_halves(height) - height;
        let least = separations.pick_min(swap_pairs(separations));
        if !((width >= 0.0) & (least.to_array()[2] <= separation + tolerance)) {
            return None;
        }

        let right_is_nearest = shuffle(separations.simd_le(least), [2; 4]);
        let is_nearest = right_is_nearest ^ f32x4::from_array([0, u32::MAX, 0, u32::MAX].map(f32::from_bits));
        let nearest = is_nearest.to_bitmask() as usize >> 3;
        let (mut positions, mut rise) = (self.ends.map(cut_back), separations - least);
        if radius_b > 0.0 {
            // Away from its nearest point, the surface of `b` lies out along its edge's own normal.
            let outward =
                Vec2x4::splat(normal).zip(Vec2x4::splat(self.normal_b), |near, far| is_nearest.select(near, far));
            positions = positions + outward * f32x4::splat(radius_b);
            rise += f32x4::splat(radius_b * max(1.0 - self.normal_b.dot(normal), 0.0));
        }
        let is_wide = f32x4::splat(width).simd_gt(f32x4::splat(ROUNDING * min(sizes[0], sizes[1])));
        let rises = is_nearest.select(f32x4::ZERO, is_wide.select(rise, f32x4::splat(f32::INFINITY)));
        let separation = separation - (radius_a + radius_b);
        let separations = (rises + separation).to_array();

        // Where corners of both line up, call it the corner of `a`, so that rounding does not flip the name.
        let a_is_whole = cut.simd_le(f32x4::splat(tolerance)).to_bitmask();
        let point = |side: usize| ManifoldPoint {
            position: positions.lane(2 + side),
            separation: separations[2 + side],
            features: core::hint::select_unpredictable(
                a_is_whole >> side & 1 != 0,
                FeaturePair::new(corner_feature(self.corners[side]), edge_feature(self.edges[1])),
                FeaturePair::new(edge_feature(self.edges[0]), corner_feature(self.corners[2 + side])),
            )
            .of(sizes),
        };
        Some(Contact { normal, separation, points: [point(0), point(1)], nearest })
    }

    /// The ends of `a`'s edge and of `b`'s that are nearest to each other.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn nearest_ends(&self) -> [usize; 2] {
        let (left, height) = self.left_and_height();
        // Square distances, less the separation's square: from far away, that would drown their differences.
        let (of_a, of_b) = (|lanes| shuffle(lanes, [0, 1, 0, 1]), |lanes| shuffle(lanes, [2, 2, 3, 3]));
        let retreat = ((height - swap_pairs(height)) * f32x4::from_array([1.0, 1.0, -1.0, -1.0])).pick_max(f32x4::ZERO);
        let (across, back) = (of_a(left) - of_b(left), of_a(retreat) + of_b(retreat));
        let squares = across * across + back * (back + 2.0 * self.axis.separation);
        let (pair, _) = choose([squares; 2], f32x4::pick_min);
        [self.corners[pair % 2], self.corners[2 + pair / 2 % 2]]
    }

    /// Joins the nearest ends of the two edges. `None` if those turn out not to be the closest points of the cores.
    #[inline(always)]
    pub fn join_corners(&self, a: &impl Proxy, b: &impl Proxy) -> Option<Contact> {
        let (Self { axis, tolerance, .. }, [end_a, end_b]) = (*self, self.nearest_ends());
        let (on_a, on_b) = (a.corner(end_a), b.corner(end_b));
        let between = on_a - on_b;
        let distance = sqrt(between.dot(between));
        // How much nearer other corners are along this line: not at all, if these are the closest.
        let shortfall = -(a.project(on_a, between)[0] - b.project(on_b, between)[1]) / distance;
        if axis.separation < -tolerance || (distance > NEGLIGIBLE && shortfall > tolerance + ROUNDING * distance) {
            return None;
        }
        let (normal, separation) = match distance > NEGLIGIBLE {
            true => (between / distance, max(distance - shortfall, axis.separation)),
            false => (axis.normal, axis.separation),
        };
        let features = FeaturePair::new(corner_feature(end_a), corner_feature(end_b)).of(self.sizes);
        Some(Contact::single(normal, separation - (a.radius() + b.radius()), on_b + normal * b.radius(), features))
    }
}
