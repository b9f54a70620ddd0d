//! How segments, triangles and convex polygons are stored: four corners and faces to a vector.

use super::lanes::{Vec2x4, WIDTH, choose, following, shuffle, sqrt};
use super::ring_core::RingCore;
use super::{Core, ROUNDING, Solid};
use crate::dim2::Pose2;
use crate::dim2::plane::{Vec2, hull_corners};
use crate::simd::{Pick, f32x4};

/// The directions out of four faces, each as a [`Heading`](crate::dim2::plane::Heading) is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Faces {
    pub out: Vec2x4,
    pub length: f32x4,
}

impl Faces {
    /// A face of no length gets NaN.
    #[inline(always)]
    fn between(start: Vec2x4, end: Vec2x4) -> Self {
        let (infinity, half) = (f32x4::splat(f32::INFINITY), f32x4::splat(0.5));
        let whole = end - start;
        let fits = whole.x.abs().greater(whole.y.abs()).simd_lt(infinity);
        let edge = whole.zip(end * half - start * half, |whole, halved| fits.select(whole, halved));

        let size = edge.map(f32x4::abs);
        let largest = size.x.greater(size.y);
        // Infinity's bits are the exponent's, so this is the power of two at or below the larger component.
        let power = (largest & infinity).greater(f32x4::splat(f32::MIN_POSITIVE));
        let unit = size.x.lesser(size.y).simd_eq(f32x4::ZERO).select(largest, power);
        let out = Vec2x4 { x: edge.y / unit, y: -edge.x / unit };
        Self { out, length: sqrt(out.dot(out)) }
    }

    #[inline(always)]
    fn zip(self, other: Self, zip: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self { out: self.out.zip(other.out, &zip), length: zip(self.length, other.length) }
    }
}

/// A convex polygon of up to `4 * QUADS` corners, with a radius.
///
/// If it is finite, it turns left at every corner, or has just two corners, which may be equal. Lanes past `count`
/// repeat lane 0. All else follows from the corners and the radius.
#[derive(Clone, Copy, Debug)]
pub struct Ring<const QUADS: usize> {
    pub(super) corners: [Vec2x4; QUADS],
    pub(super) faces: [Faces; QUADS],
    pub(super) bounds: [Vec2; 2],
    pub(super) size: f32,
    pub(super) radius: f32,
    /// The largest coordinate of a corner, or infinity if one is not finite.
    extent: f32,
    pub(super) count: u8,
}

impl<const QUADS: usize> Ring<QUADS> {
    const LAST: usize = {
        assert!(QUADS == 1 || QUADS == 2);
        QUADS - 1
    };

    /// From one or more corners that keep the invariant.
    pub fn new(corners: &[Vec2], radius: f32) -> Self {
        let corner = |index: usize| *corners.get(index).unwrap_or(&corners[0]);
        let quads = core::array::from_fn(|quad| Vec2x4::new(core::array::from_fn(|lane| corner(WIDTH * quad + lane))));
        let mut ring = Self::of_lanes(quads, corners.len().max(2) as u8, radius);
        if corner(0) == corner(1) {
            let up = Vec2::X.left();
            ring.faces[0] = Faces { out: Vec2x4::new([-up, up, -up, -up]), length: f32x4::ONE };
        }
        ring
    }

    #[inline(always)]
    fn of_lanes(corners: [Vec2x4; QUADS], count: u8, radius: f32) -> Self {
        let (first, last) = (corners[0], corners[Self::LAST]);
        let low = Faces::between(first, first.zip(last, following));
        let padding = low.zip(low, |lanes, _| shuffle(lanes, [0; WIDTH]));
        let pad = |faces: Faces, indices| {
            let is_used = f32x4::from_array(indices).simd_lt(f32x4::splat(count.into()));
            faces.zip(padding, |face, padding| is_used.select(face, padding))
        };
        let mut faces = [padding; QUADS];
        faces[0] = pad(low, [0.0, 1.0, 2.0, 3.0]);
        if Self::spills_with(count) {
            faces[Self::LAST] = pad(Faces::between(last, last.zip(first, following)), [4.0, 5.0, 6.0, 7.0]);
        }

        let bound = |pick: fn(f32x4, f32x4) -> f32x4| {
            Vec2::new(choose([first.x, last.x], pick).1, choose([first.y, last.y], pick).1)
        };
        let (low, high) = (bound(f32x4::lesser), bound(f32x4::greater));
        let is_finite = (first.x.is_finite() & first.y.is_finite() & last.x.is_finite() & last.y.is_finite()).all();
        let extent = if is_finite { low.abs().max(high.abs()).largest() } else { f32::INFINITY };
        Self { corners, faces, bounds: [low, high], size: (high - low).taxicab(), radius, extent, count }
    }

    /// The ring with each corner moved. Rounding may straighten a corner or dent it; such a corner is dropped.
    #[inline]
    pub fn transformed(&self, pose: Pose2) -> Self {
        let [along, translation] = [pose.direction(), pose.translation()].map(Vec2::of);
        let mut corners = self.corners;
        for quad in &mut corners {
            *quad = Vec2x4::splat(along) * quad.x + Vec2x4::splat(along.left()) * quad.y + Vec2x4::splat(translation);
        }
        let ring = Self::of_lanes(corners, self.count, self.radius);
        let left_turns = |faces: Faces, then: Faces| {
            let next = faces.zip(then, following);
            (faces.out.x * next.out.y - faces.out.y * next.out.x)
                .simd_gt(faces.length * next.length * ROUNDING)
                .to_bitmask()
        };
        let (first, last) = (ring.faces[0], ring.faces[Self::LAST]);
        let (turns, wanted) = (left_turns(first, last) | left_turns(last, first) << WIDTH, (1 << self.count) - 1);
        if turns & wanted == wanted { ring } else { Self::mended(corners, self.count, self.radius) }
    }

    #[cold]
    #[inline(never)]
    fn mended(corners: [Vec2x4; QUADS], count: u8, radius: f32) -> Self {
        let ring = Self::of_lanes(corners, count, radius);
        let Some(Ok(mut hull)) = ring.is_finite().then(|| hull_corners(ring.corners())) else { return ring };
        let first = ring.corners().find_map(|corner| hull.iter().position(|&kept| kept == corner));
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
        self.corners[index / WIDTH % QUADS].lane(index)
    }

    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<QUADS> {
        let corners = self.corners;
        (0..self.count.into()).map(move |index: usize| corners[index / WIDTH % QUADS].lane(index))
    }

    /// The ends of each face.
    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone + use<QUADS> {
        let ring = *self;
        (0..ring.count.into()).map(move |index| [ring.corner(index), ring.corner(index + 1)])
    }

    /// Whether so many corners need a second vector.
    #[inline(always)]
    pub(super) fn spills_with(count: u8) -> bool {
        Self::LAST > 0 && usize::from(count) > WIDTH
    }
}

impl<const QUADS: usize> Solid for Ring<QUADS> {
    #[inline(always)]
    fn reach(&self) -> f32 {
        self.extent + self.radius
    }

    #[inline]
    fn is_finite(&self) -> bool {
        self.extent.is_finite()
    }

    #[inline(always)]
    fn anchors(&self) -> [Vec2; 2] {
        self.bounds
    }

    fn scaled(&self, scale: f32) -> Self {
        let bounds = self.bounds.map(|bound| bound * scale);
        Self {
            corners: self.corners.map(|quad| quad * f32x4::splat(scale)),
            bounds,
            size: (bounds[1] - bounds[0]).taxicab(),
            radius: self.radius * scale,
            extent: self.extent * scale,
            ..*self
        }
    }

    #[inline(always)]
    fn core(&self, origin: Vec2) -> impl Core {
        RingCore::of(self).shifted(-origin)
    }
}
