//! The core of a [`Ring`], which tests four faces at a time.

use super::lanes::{Vec2x4, WIDTH, choose, shuffle};
use super::ring::Faces;
use super::{Core, Face, Ring};
use crate::dim2::plane::Vec2;
use crate::simd::{Pick, f32x4};

/// A ring's corners, measured from some origin, and the rest of it borrowed.
#[derive(Clone, Copy)]
pub struct RingCore<'a, const QUADS: usize> {
    corners: [Vec2x4; QUADS],
    ring: &'a Ring<QUADS>,
}

impl<'a, const QUADS: usize> RingCore<'a, QUADS> {
    #[inline(always)]
    pub fn of(ring: &'a Ring<QUADS>) -> Self {
        Self { corners: ring.corners, ring }
    }

    /// `measure` of the first vector and of the last in use. The second is skipped for a box, the commonest polygon.
    #[inline(always)]
    fn both(&self, measure: impl Fn(usize) -> f32x4) -> [f32x4; 2] {
        let first = measure(0);
        [first, if Ring::<QUADS>::spills_with(self.ring.count) { measure(QUADS - 1) } else { first }]
    }
}

impl<const QUADS: usize> Core for RingCore<'_, QUADS> {
    #[inline(always)]
    fn radius(&self) -> f32 {
        self.ring.radius
    }

    #[inline(always)]
    fn size(&self) -> f32 {
        self.ring.size
    }

    #[inline(always)]
    fn indices(&self) -> impl Iterator<Item = usize> {
        0..self.ring.count.into()
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        core::hint::select_unpredictable(index + 1 == self.ring.count.into(), 0, index + 1)
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> Vec2 {
        self.corners[index / WIDTH % QUADS].lane(index)
    }

    #[inline(always)]
    fn normal(&self, index: usize) -> Vec2 {
        let faces = &self.ring.faces[index / WIDTH % QUADS];
        faces.out.lane(index) / faces.length.as_array()[index % WIDTH]
    }

    #[inline(always)]
    fn shifted(&self, offset: Vec2) -> Self {
        let mut core = *self;
        for quad in &mut core.corners {
            *quad = *quad + Vec2x4::splat(offset);
        }
        core
    }

    #[inline(always)]
    fn best_face(&self, other: &impl Core) -> Face {
        let gaps = self.both(
            #[inline(always)]
            |quad| {
                let (starts, faces) = (self.corners[quad], &self.ring.faces[quad]);
                // Subtracting first puts both ends of a face at exactly zero, so shapes that share corners only touch.
                let height = |corner| faces.out.dot(corner - starts);
                other.reduce_corners(height, f32x4::lesser) / faces.length
            },
        );
        let (index, gap) = choose(gaps, f32x4::greater);
        Face { index, gap }
    }

    #[inline(always)]
    fn face_toward(&self, direction: Vec2) -> usize {
        // Dividing first lets that go ahead while the direction is still being worked out.
        let cosine = |quad: usize| {
            let Faces { out, length } = self.ring.faces[quad];
            out.map(|lanes| lanes / length).dot(Vec2x4::splat(direction))
        };
        choose(self.both(cosine), f32x4::greater).0
    }

    #[inline(always)]
    fn reduce_corners(&self, map: impl Fn(Vec2x4) -> f32x4, join: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
        let four = |quad: Vec2x4| {
            let one = |lane| map(quad.map(|lanes| shuffle(lanes, [lane; WIDTH])));
            join(join(one(0), one(1)), join(one(2), one(3)))
        };
        let low = four(self.corners[0]);
        if Ring::<QUADS>::spills_with(self.ring.count) { join(low, four(self.corners[QUADS - 1])) } else { low }
    }

    #[inline(always)]
    fn span(&self, from: Vec2, direction: Vec2) -> [f32; 2] {
        let heights = self.both(|quad| Vec2x4::splat(direction).dot(self.corners[quad] - Vec2x4::splat(from)));
        [choose(heights, f32x4::lesser).1, choose(heights, f32x4::greater).1]
    }
}
