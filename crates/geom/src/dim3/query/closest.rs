//! Closest points between points, segments and triangles.
//!
//! The usual formulas solve for them with determinants, which cancel when edges are nearly parallel. These orthogonalise
//! first, so the points that they find are as close as any, to rounding, even on a sliver.

use crate::math::{NEGLIGIBLE_SQUARE, Real, Vec3, Vec3x4, Vector, max, sqrt};
use crate::simd::{f32x4, least_lane};

/// How far along a segment from zero the closest point to `point` is, from 0 to 1.
#[inline(always)]
pub fn share_along<V: Vector>(point: V, edge: V) -> V::Real {
    (point.dot(edge) / edge.length_squared().at_least(NEGLIGIBLE_SQUARE)).saturated()
}

/// For a segment from `start` along `first` and one from zero along `second`: how far along the second their closest
/// points are, and the vector from there to the first.
#[inline(always)]
pub fn between_segments<V: Vector>(start: V, first: V, second: V) -> (V::Real, V) {
    // Crossing with the second segment takes away what lies along it, as orthogonalising would.
    let on_first = share_along(second.cross(start), first.cross(second));
    let both = first.dot(second);
    let on_second = ((start.dot(second) + on_first * both) * second.inverse_square()).saturated();
    let on_first = ((on_second * both - start.dot(first)) * first.inverse_square()).saturated();
    (on_second, (start + first * on_first) - second * on_second)
}

/// A triangle with one corner at zero, and coordinates in its plane.
#[derive(Clone, Copy, Debug)]
pub struct TrianglePlane {
    first: Vec3,
    second: Vec3,
    has_area: bool,
    /// A unit normal, even if it has no area.
    pub normal: Vec3,
}

/// The point of a triangle that is closest to another.
#[derive(Clone, Copy, Debug)]
pub struct Closest {
    /// The barycentric coordinates of the point: zero for each corner that it does not need.
    pub weights: [f32; 3],
    /// The unit vector toward the other point.
    pub normal: Vec3,
    pub distance: f32,
}

impl TrianglePlane {
    #[inline(always)]
    pub fn new(first: Vec3, second: Vec3) -> Self {
        /// The squared sines above which the plain cross product is precise, and below which any is only rounding.
        const WIDE: f32 = 1.0 / 16.0;
        const FLAT: f32 = 16.0 * f32::EPSILON * f32::EPSILON;
        let (cross, most) = (first.cross(second), first.length_squared() * second.length_squared());
        let cross = if cross.length_squared() > WIDE * most { cross } else { first.stable_cross(second) };
        let square = cross.length_squared();
        let has_area = square > max(FLAT * most, NEGLIGIBLE_SQUARE);
        let normal = if has_area { cross / sqrt(square) } else { normal_of_line(first, second) };
        Self { first, second, has_area, normal }
    }

    /// The barycentric coordinates of a point's projection.
    #[inline(always)]
    pub fn weights(&self, point: Vec3) -> [f32; 3] {
        let per_first = self.first.inverse_square();
        let (slant, along) = (self.second.dot(self.first) * per_first, point.dot(self.first) * per_first);
        let across = self.second - self.first * slant;
        let third = (point - self.first * along).dot(across) * across.inverse_square();
        let second = along - third * slant;
        [1.0 - (second + third), second, third]
    }

    /// Whether barycentric coordinates are those of a point of the triangle.
    #[inline(always)]
    pub fn holds(&self, [first, second, third]: [f32; 3]) -> bool {
        self.has_area & (first >= 0.0) & (second >= 0.0) & (third >= 0.0)
    }

    #[inline(always)]
    pub fn point(&self, [_, second, third]: [f32; 3]) -> Vec3 {
        self.first * second + self.second * third
    }

    /// The starts and the ends of the edges.
    #[inline(always)]
    pub fn edges(&self) -> (Vec3x4, Vec3x4) {
        let (first, second) = (self.first, self.second);
        (Vec3x4::from_three([Vec3::ZERO, first, second]), Vec3x4::from_three([first, second, Vec3::ZERO]))
    }

    /// The normal toward a point, its distance, and the edge that it is nearest to, if that is not the face.
    ///
    /// The Voronoi region is found by signs, since distances tie over a far wider band than rounding. A point that
    /// projects within `tolerance` of the face counts as over it.
    #[inline(always)]
    pub fn toward(&self, point: Vec3, tolerance: f32) -> (Vec3, f32, Option<usize>) {
        if !self.has_area {
            return toward_line(self.first, self.second, point, tolerance);
        }
        let previous = |lanes: u32| lanes << 1 & 6 | lanes >> 2 & 1;
        let (starts, ends) = self.edges();
        let (edges, from_starts) = (ends - starts, point.wide() - starts);
        let (along, beyond) = (from_starts.dot(edges), edges.cross(self.normal.wide()).dot(from_starts));
        let is_clear = (beyond * beyond).simd_gt(edges.length_squared() * f32x4::splat(tolerance * tolerance));
        let (is_clear, is_outside) = (is_clear.to_bitmask(), beyond.simd_gt(f32x4::ZERO).to_bitmask());
        let is_before = along.simd_le(f32x4::ZERO);
        let is_after = (point.wide() - ends).dot(edges).simd_ge(f32x4::ZERO).to_bitmask();
        let not_inside = is_outside | !is_clear;
        let at_starts = is_before.to_bitmask() & previous(is_after) & (not_inside | previous(not_inside));
        let regions = (at_starts | is_outside & is_clear & !is_before.to_bitmask() & !is_after) & 7;
        if regions == 0 {
            let height = self.normal.dot(point);
            return (self.normal.signed(height), height.abs(), None);
        }

        // The second time takes away the rounding of the first, which would tilt a short vector.
        let beside = from_starts.rejected_from(edges).rejected_from(edges);
        let edge = regions.trailing_zeros() as usize;
        let found = Vec3x4::select(is_before, from_starts, beside).lane(edge).direction_and_length();
        let (normal, distance) = found.unwrap_or((self.normal, 0.0));
        (normal, distance, Some(edge))
    }

    /// The same, with the closest point.
    #[inline(always)]
    pub fn closest(&self, point: Vec3, tolerance: f32) -> Closest {
        let (normal, distance, edge) = self.toward(point, tolerance);
        let weights = self.weights(point);
        if edge.is_none() && self.holds(weights) {
            return Closest { weights, normal, distance };
        }
        let (starts, ends) = self.edges();
        let edges = ends - starts;
        let from_starts = (point - self.normal * self.normal.dot(point)).wide() - starts;
        let shares = share_along(from_starts, edges);
        let edge = edge.unwrap_or_else(|| least_lane((from_starts - edges * shares).length_squared())).min(2);
        let mut weights = [0.0; 3];
        weights[(edge + 1) % 3] = shares.as_array()[edge];
        weights[edge] = 1.0 - shares.as_array()[edge];
        Closest { weights, normal, distance }
    }
}

/// [`TrianglePlane::toward`] for a triangle of no area, which is its longest edge.
#[cold]
fn toward_line(first: Vec3, second: Vec3, point: Vec3, tolerance: f32) -> (Vec3, f32, Option<usize>) {
    let edge =
        Vec3::new(first.length_squared(), (second - first).length_squared(), second.length_squared()).greatest_axis();
    let (start, end) = [(Vec3::ZERO, first), (first, second), (second, Vec3::ZERO)][edge.min(2)];
    let closest = closest_on_segment(point - start, end - start, tolerance);
    (closest.normal, closest.distance, Some(edge))
}

#[cold]
fn normal_of_line(first: Vec3, second: Vec3) -> Vec3 {
    if first.length_squared() > second.length_squared() { first } else { second }.perpendicular()
}

/// The closest point of a segment from zero along `edge`.
#[inline(always)]
pub fn closest_on_segment(point: Vec3, edge: Vec3, tolerance: f32) -> Closest {
    let share = share_along(point, edge);
    let outward = point - edge * share;
    // What is left along the edge is only rounding, but would tilt a short vector.
    let along = outward.dot(edge);
    let outward = if (share > 0.0 || along > 0.0) && (share < 1.0 || along < 0.0) {
        outward.rejected_from(edge)
    } else {
        outward
    };
    let (normal, distance) = match outward.direction_and_length() {
        Some(found) if found.1 > tolerance => found,
        blurred => (edge.perpendicular(), blurred.map_or(0.0, |(_, distance)| distance)),
    };
    Closest { weights: [1.0 - share, share, 0.0], normal, distance }
}
