//! How segments, triangles and convex polygons are stored: four corners and four normals to a vector.

use super::convex::ROUNDING;
use crate::dim2::polyline::exact_hull;
use crate::dim2::pose::Pose2;
use crate::math::{Direction, QUAD, Vec2, Vec2x4, choose, following, shuffle};
use crate::simd::{Pick, f32x4, sqrt_lanes};

/// The directions out of four edges, each as a [`Direction`] is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Normals {
    pub out: Vec2x4,
    pub length: f32x4,
}

impl Normals {
    /// An edge of no length gets NaN.
    #[inline(always)]
    fn between(start: Vec2x4, end: Vec2x4) -> Self {
        let (infinity, half) = (f32x4::splat(f32::INFINITY), f32x4::splat(0.5));
        let whole = end - start;
        let fits = whole.x.abs().pick_max(whole.y.abs()).simd_lt(infinity);
        let edge = whole.zip(end * half - start * half, |whole, halved| fits.select(whole, halved));

        let size = edge.map(f32x4::abs);
        let largest = size.x.pick_max(size.y);
        // Infinity's bits are the exponent's, so this is the power of two at or below the larger component.
        let power = (largest & infinity).pick_max(f32x4::splat(f32::MIN_POSITIVE));
        let unit = size.x.pick_min(size.y).simd_eq(f32x4::ZERO).select(largest, power);
        let out = Vec2x4 { x: edge.y / unit, y: -edge.x / unit };
        Self { out, length: sqrt_lanes(out.dot(out)) }
    }

    #[inline(always)]
    fn zip(self, other: Self, zip: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self { out: self.out.zip(other.out, &zip), length: zip(self.length, other.length) }
    }
}

/// A convex polygon of up to `4 * QUADS` corners, with a radius. The queries take those of eight.
///
/// If it is finite, it turns left at every corner, or has just two corners, which may be equal. Lanes past `count`
/// repeat lane 0. All else follows from the corners and the radius.
#[derive(Clone, Copy, Debug)]
pub struct Polygon<const QUADS: usize = 2> {
    pub(super) corners: [Vec2x4; QUADS],
    pub(super) normals: [Normals; QUADS],
    pub(super) bounds: [Vec2; 2],
    pub(super) size: f32,
    pub(super) radius: f32,
    /// The largest coordinate of a corner, or infinity if one is not finite.
    pub(super) extent: f32,
    pub(super) count: u8,
}

impl<const QUADS: usize> Polygon<QUADS> {
    const LAST: usize = {
        assert!(QUADS == 1 || QUADS == 2);
        QUADS - 1
    };

    /// From one or more corners that keep the invariant.
    pub fn new(corners: &[Vec2], radius: f32) -> Self {
        if let [only] | [only, _] = *corners {
            return Self::segment(only, corners[corners.len() - 1]).with_radius(radius);
        }
        let corner = |index: usize| *corners.get(index).unwrap_or(&corners[0]);
        let quads = core::array::from_fn(|quad| Vec2x4::new(core::array::from_fn(|lane| corner(QUAD * quad + lane))));
        Self::of_lanes(quads, corners.len() as u8, radius)
    }

    /// Of two corners. Edge 0 faces to the right, looking from the start to the end.
    #[inline]
    pub fn segment(start: Vec2, end: Vec2) -> Self {
        let Direction { vector, length } = Direction::between(start, end).unwrap_or(Direction::X);
        let (right, left, length) = (vector.right(), (Vec2::ZERO - vector).right(), f32x4::splat(length));
        let mut corners = [Vec2x4::splat(start); QUADS];
        let mut normals = [Normals { out: Vec2x4::splat(right), length }; QUADS];
        (corners[0], normals[0].out) =
            (Vec2x4::new([start, end, start, start]), Vec2x4::new([right, left, right, right]));
        let (low, high) = (start.min(end), start.max(end));
        let extent =
            if start.is_finite() & end.is_finite() { start.abs().max(end.abs()).largest() } else { f32::INFINITY };
        Self { corners, normals, bounds: [low, high], size: (high - low).taxicab(), radius: 0.0, extent, count: 2 }
    }

    #[inline(always)]
    fn of_lanes(corners: [Vec2x4; QUADS], count: u8, radius: f32) -> Self {
        let (first, last) = (corners[0], corners[Self::LAST]);
        let low = Normals::between(first, first.zip(last, following));
        let padding = low.zip(low, |lanes, _| shuffle(lanes, [0; QUAD]));
        let pad = |normals: Normals, indices| {
            let is_used = f32x4::from_array(indices).simd_lt(f32x4::splat(count.into()));
            normals.zip(padding, |used, padding| is_used.select(used, padding))
        };
        let mut normals = [padding; QUADS];
        normals[0] = pad(low, [0.0, 1.0, 2.0, 3.0]);
        if Self::spills_with(count) {
            normals[Self::LAST] = pad(Normals::between(last, last.zip(first, following)), [4.0, 5.0, 6.0, 7.0]);
        }

        let bound = |pick: fn(f32x4, f32x4) -> f32x4| {
            Vec2::new(choose([first.x, last.x], pick).1, choose([first.y, last.y], pick).1)
        };
        let (low, high) = (bound(f32x4::pick_min), bound(f32x4::pick_max));
        let is_finite = (first.x.is_finite() & first.y.is_finite() & last.x.is_finite() & last.y.is_finite()).all();
        let extent = if is_finite { low.abs().max(high.abs()).largest() } else { f32::INFINITY };
        Self { corners, normals, bounds: [low, high], size: (high - low).taxicab(), radius, extent, count }
    }

    /// The polygon with each corner moved. Rounding may straighten a corner or dent it; such a corner is dropped.
    #[inline]
    pub fn transformed(&self, pose: Pose2) -> Self {
        let [along, translation] = [pose.direction(), pose.translation()].map(Vec2::of);
        let mut corners = self.corners;
        for quad in &mut corners {
            *quad = Vec2x4::splat(along) * quad.x + Vec2x4::splat(along.left()) * quad.y + Vec2x4::splat(translation);
        }
        let polygon = Self::of_lanes(corners, self.count, self.radius);
        let left_turns = |normals: Normals, then: Normals| {
            let next = normals.zip(then, following);
            normals.out.cross(next.out).simd_gt(normals.length * next.length * ROUNDING).to_bitmask()
        };
        let (first, last) = (polygon.normals[0], polygon.normals[Self::LAST]);
        let (turns, wanted) = (left_turns(first, last) | left_turns(last, first) << QUAD, (1 << self.count) - 1);
        if turns & wanted == wanted { polygon } else { Self::rebuilt(corners, self.count, self.radius) }
    }

    #[cold]
    #[inline(never)]
    fn rebuilt(corners: [Vec2x4; QUADS], count: u8, radius: f32) -> Self {
        let polygon = Self::of_lanes(corners, count, radius);
        let Some(Ok(mut hull)) = polygon.extent.is_finite().then(|| exact_hull(polygon.corners())) else {
            return polygon;
        };
        let first = polygon.corners().find_map(|corner| hull.iter().position(|&kept| kept == corner));
        hull.rotate_left(first.unwrap_or(0));
        Self::new(&hull, radius)
    }

    #[inline]
    pub fn with_radius(&self, radius: f32) -> Self {
        Self { radius, ..*self }
    }

    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// A corner, or the first for any lane past the last.
    #[inline]
    pub fn corner(&self, index: usize) -> Vec2 {
        self.corners[index / QUAD % QUADS].lane(index)
    }

    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<QUADS> {
        let corners = self.corners;
        (0..self.count.into()).map(move |index: usize| corners[index / QUAD % QUADS].lane(index))
    }

    /// The ends of each edge.
    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone + use<QUADS> {
        let polygon = *self;
        (0..polygon.count.into()).map(move |index| [polygon.corner(index), polygon.corner(index + 1)])
    }

    /// Whether so many corners need a second vector.
    #[inline(always)]
    pub(super) fn spills_with(count: u8) -> bool {
        Self::LAST > 0 && usize::from(count) > QUAD
    }
}

impl Polygon<1> {
    /// The same, with room for eight corners.
    #[inline]
    pub fn widened(&self) -> Polygon {
        let Self { corners: [corners], normals: [normals], bounds, size, radius, extent, count } = *self;
        let first = |lanes, _| shuffle(lanes, [0; QUAD]);
        let (corners, normals) = ([corners, corners.zip(corners, first)], [normals, normals.zip(normals, first)]);
        Polygon { corners, normals, bounds, size, radius, extent, count }
    }
}
