//! Cores of up to eight corners, tested four faces at a time: those of segments, triangles and convex polygons.

use super::{Core, Face, ROUNDING, Solid};
use crate::shapes::plane::{Corners, Heading, Vec2, hull_corners};
use crate::simd::{Pick, f32x4};

/// The lanes of a [`Quad`].
const WIDTH: usize = 4;

/// Four corners, and the [`Heading`] out of the face that starts at each.
#[derive(Clone, Copy, Debug, Default)]
struct Quad {
    x: [f32; WIDTH],
    y: [f32; WIDTH],
    out_x: [f32; WIDTH],
    out_y: [f32; WIDTH],
    out_length: [f32; WIDTH],
}

impl Quad {
    /// How far `point` is in front of each face, times `out_length`. Subtracting first makes that exactly zero for both
    /// ends of the face, so shapes that share corners touch without overlapping.
    #[inline(always)]
    fn heights(&self, point: Vec2) -> f32x4 {
        let [x, y] =
            [f32x4::splat(point.x) - f32x4::from_array(self.x), f32x4::splat(point.y) - f32x4::from_array(self.y)];
        f32x4::from_array(self.out_x) * x + f32x4::from_array(self.out_y) * y
    }

    #[inline(always)]
    fn map_corners(&mut self, map: impl Fn(f32x4, usize) -> f32x4) {
        (self.x, self.y) = (map(f32x4::from_array(self.x), 0).to_array(), map(f32x4::from_array(self.y), 1).to_array());
    }
}

/// A convex polygon of up to `4 * QUADS` corners, with a radius.
///
/// If it is finite, it turns left at every corner, or has just two corners, which may be equal. Lanes past `count`
/// repeat lane 0. All else follows from the corners and the radius.
#[derive(Clone, Copy, Debug)]
pub struct Ring<const QUADS: usize> {
    quads: [Quad; QUADS],
    bounds: [Vec2; 2],
    radius: f32,
    /// The largest coordinate of a corner, or infinity if one is not finite.
    extent: f32,
    count: u8,
}

impl<const QUADS: usize> Ring<QUADS> {
    /// From corners that keep the invariant.
    #[inline]
    pub fn new(corners: &[Vec2], radius: f32) -> Self {
        let (first, count) = (corners[0], corners.len().max(2));
        let mut ring =
            Self { quads: [Quad::default(); QUADS], bounds: [first; 2], radius, extent: 0.0, count: count as u8 };
        let mut finite = true;
        for index in 0..count {
            let [corner, next] = [index, index + 1].map(|i| *corners.get(i).unwrap_or(&first));
            let along = Heading::between(corner, next);
            let along = along.unwrap_or(Heading { vector: if index == 0 { Vec2::X } else { -Vec2::X }, ..Heading::X });
            // The first face also fills the lanes that no other will.
            for lane in if index == 0 { 0..WIDTH * QUADS } else { index..index + 1 } {
                ring.set(lane, corner, along.vector.right(), along.length);
            }
            ring.bounds = [ring.bounds[0].min(corner), ring.bounds[1].max(corner)];
            finite &= corner.is_finite();
        }
        ring.extent = if finite { ring.bounds[0].abs().max(ring.bounds[1].abs()).largest() } else { f32::INFINITY };
        ring
    }

    /// The ring with each corner moved. Rounding may straighten a corner or dent it; such a corner is dropped.
    #[inline]
    pub fn moved(&self, place: impl Fn(Vec2) -> Vec2) -> Self {
        let corners: Corners = self.corners().map(place).collect();
        let ring = Self::new(&corners, self.radius);
        let turns_left = |i| ring.normal(i).left().dot(ring.normal(ring.next(i))) > ROUNDING;
        let has_length = |i| ring.corner(i) != ring.corner(ring.next(i));
        if ring.indices().all(|i| turns_left(i) && has_length(i)) || !ring.is_finite() { ring } else { ring.mended() }
    }

    #[cold]
    fn mended(&self) -> Self {
        let Ok(mut hull) = hull_corners(self.corners()) else { return *self };
        let first = self.corners().find_map(|corner| hull.iter().position(|&kept| kept == corner));
        hull.rotate_left(first.unwrap_or(0));
        Self::new(&hull, self.radius)
    }

    #[inline]
    pub fn with_radius(&self, radius: f32) -> Self {
        Self { radius, ..*self }
    }

    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<QUADS> {
        let ring = *self;
        (0..ring.count.into()).map(move |index| ring.corner(index))
    }

    /// The ends of each face.
    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        (0..self.count.into()).map(|index| [self.corner(index), self.corner(self.next(index))])
    }

    #[inline(always)]
    fn set(&mut self, index: usize, corner: Vec2, out: Vec2, out_length: f32) {
        let (quad, lane) = (&mut self.quads[index / WIDTH % QUADS], index % WIDTH);
        (quad.x[lane], quad.y[lane]) = (corner.x, corner.y);
        (quad.out_x[lane], quad.out_y[lane], quad.out_length[lane]) = (out.x, out.y, out_length);
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> (&Quad, usize) {
        (&self.quads[index / WIDTH % QUADS], index % WIDTH)
    }

    /// `measure` of the first quad and of the last in use. The second is skipped for a box, the commonest polygon.
    #[inline(always)]
    fn both(&self, measure: impl Fn(&Quad) -> f32x4) -> [f32x4; 2] {
        let first = measure(&self.quads[0]);
        [first, if self.spills() { measure(&self.quads[QUADS - 1]) } else { first }]
    }

    #[inline(always)]
    fn spills(&self) -> bool {
        const { assert!(QUADS == 1 || QUADS == 2) };
        QUADS == 2 && usize::from(self.count) > WIDTH
    }

    #[inline(always)]
    fn map_corners(&self, map: impl Fn(f32x4, usize) -> f32x4) -> [Quad; QUADS] {
        let mut quads = self.quads;
        quads.iter_mut().for_each(|quad| quad.map_corners(&map));
        quads
    }
}

/// The first of eight lanes that `pick` prefers to all others, and its value.
#[inline(always)]
fn choose([low, high]: [f32x4; 2], pick: impl Fn(f32x4, f32x4) -> f32x4) -> (usize, f32) {
    let four = pick(low, high);
    let [a, b, c, d] = four.to_array();
    let two = pick(four, f32x4::from_array([c, d, a, b]));
    let [a, b, c, d] = two.to_array();
    let best = pick(two, f32x4::from_array([b, a, d, c]));
    let lanes = low.simd_eq(best).to_bitmask() | high.simd_eq(best).to_bitmask() << WIDTH;
    (lanes.trailing_zeros() as usize % (2 * WIDTH), best.to_array()[0])
}

impl<const QUADS: usize> Solid for Ring<QUADS> {
    type Core = Self;

    #[inline(always)]
    fn reach(&self) -> f32 {
        self.extent + self.radius
    }

    fn is_finite(&self) -> bool {
        self.extent.is_finite()
    }

    #[inline(always)]
    fn anchors(&self) -> [Vec2; 2] {
        self.bounds
    }

    fn scaled(&self, scale: f32) -> Self {
        Self {
            quads: self.map_corners(|lanes, _| lanes * scale),
            bounds: self.bounds.map(|bound| bound * scale),
            radius: self.radius * scale,
            extent: self.extent * scale,
            count: self.count,
        }
    }

    #[inline(always)]
    fn core(&self, origin: Vec2) -> Self {
        self.shifted(-origin)
    }
}

impl<const QUADS: usize> Core for Ring<QUADS> {
    #[inline(always)]
    fn radius(&self) -> f32 {
        self.radius
    }

    #[inline(always)]
    fn size(&self) -> f32 {
        let size = self.bounds[1] - self.bounds[0];
        size.x + size.y
    }

    #[inline(always)]
    fn indices(&self) -> impl Iterator<Item = usize> {
        0..self.count.into()
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        if index + 1 == self.count.into() { 0 } else { index + 1 }
    }

    #[inline(always)]
    fn previous(&self, index: usize) -> usize {
        (if index == 0 { self.count.into() } else { index }) - 1
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> Vec2 {
        let (quad, lane) = self.lane(index);
        Vec2::new(quad.x[lane], quad.y[lane])
    }

    #[inline(always)]
    fn normal(&self, index: usize) -> Vec2 {
        let (quad, lane) = self.lane(index);
        Vec2::new(quad.out_x[lane], quad.out_y[lane]) / quad.out_length[lane]
    }

    /// Leaves the bounds where they were: a core needs only their size.
    #[inline(always)]
    fn shifted(&self, offset: Vec2) -> Self {
        Self { quads: self.map_corners(|lanes, axis| lanes + [offset.x, offset.y][axis]), ..*self }
    }

    #[inline(always)]
    fn best_face(&self, other: &impl Core) -> Face {
        let gaps = self.both(
            #[inline(always)]
            |quad| {
                let nearest =
                    other.fold_corners(f32x4::splat(f32::INFINITY), |low, corner| quad.heights(corner).lesser(low));
                nearest / f32x4::from_array(quad.out_length)
            },
        );
        let (index, gap) = choose(gaps, f32x4::greater);
        Face { index, gap }
    }

    #[inline(always)]
    fn fold_corners<T>(&self, start: T, fold: impl Fn(T, Vec2) -> T) -> T {
        let low = (0..WIDTH).fold(start, |sum, index| fold(sum, self.corner(index)));
        if self.spills() { (WIDTH..2 * WIDTH).fold(low, |sum, index| fold(sum, self.corner(index))) } else { low }
    }

    #[inline(always)]
    fn lowest(&self, from: Vec2, direction: Vec2) -> (usize, f32) {
        let heights = self.both(|quad| {
            (f32x4::from_array(quad.x) - from.x) * direction.x + (f32x4::from_array(quad.y) - from.y) * direction.y
        });
        choose(heights, f32x4::lesser)
    }
}
