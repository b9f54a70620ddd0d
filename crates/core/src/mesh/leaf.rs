//! A mesh's leaves: up to four pairs of parts, stored so that one vector holds a coordinate of all four.
//!
//! A *pair* is two triangles that share an edge, or two edges that share an end. It stores its `D + 1` vertices once:
//! the first `D` are its first part and the last `D` its second. A part without a partner repeats its last vertex.
//!
//! A leaf of `n` pairs is rows of `n` words: two of [`Tag`]s, and then one for each coordinate of each vertex. Nothing pads
//! a row, so a vector loaded from a short one ends in the next row's words, and those lanes are masked.

use boxwood_geom::Aabb;
use boxwood_geom::internal::baked::LeU32;
use boxwood_geom::internal::{Mask, Pick, SimdAabb, WideAabb, f32x4, per_axis};

use crate::space::Corners;

/// The most pairs in a leaf.
pub(super) const PAIRS: usize = 4;

/// The rows of a leaf, and so the words of a pair.
#[inline(always)]
pub(super) const fn rows(dimensions: usize) -> usize {
    2 + (dimensions + 1) * dimensions
}

/// The words of the largest leaf. Each leaf is lent so many, so that no read of it needs a check.
pub(super) const WINDOW: usize = PAIRS * rows(3);

/// Which of the stored vertices each corner of the input is. An edge has one of the first two orders.
pub(super) const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A part's index, above three bits that pick one of the [`ORDERS`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tag(pub u32);

impl Tag {
    /// The second part of a pair that has only one.
    pub const ABSENT: Self = Self(u32::MAX);

    #[cfg(feature = "alloc")]
    #[inline]
    pub fn new(part: u32, order: usize) -> Self {
        Self(part << 3 | order as u32)
    }

    #[inline(always)]
    pub fn part(self) -> u32 {
        self.0 >> 3
    }

    #[inline(always)]
    pub fn order(self) -> usize {
        self.0 as usize & 7
    }
}

/// What a node's lane holds for a leaf: the number of pairs before it, above two bits for its own number less one.
#[derive(Clone, Copy)]
pub(super) struct LeafLink(pub u32);

impl LeafLink {
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn new(start: usize, len: usize) -> Self {
        Self((start * PAIRS + len - 1) as u32)
    }

    #[inline(always)]
    pub fn start(self) -> usize {
        self.0 as usize / PAIRS
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0 as usize % PAIRS + 1
    }

    #[inline(always)]
    pub fn place(self, slot: usize) -> Place {
        Place(self.0 << 3 | slot as u32)
    }
}

/// Where a part is stored: its leaf's link, above three bits for its slot.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place(pub u32);

impl Place {
    /// That of a part of no size.
    pub const NOWHERE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn link(self) -> LeafLink {
        LeafLink(self.0 >> 3)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as usize & 7
    }
}

/// A leaf. Its *slots* 0 to 3 are the first parts of its pairs, and 4 to 7 the second.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a, const D: usize> {
    words: &'a [LeU32; WINDOW],
    link: LeafLink,
}

impl<'a, const D: usize> Leaf<'a, D> {
    #[inline(always)]
    pub fn new(all_words: &'a [LeU32], link: LeafLink) -> Self {
        let start = link.start() * rows(D);
        Self { words: &all_words[start..start + WINDOW].as_chunks().0[0], link }
    }

    /// The slots of its pairs, some of which may be [absent](Tag::ABSENT).
    #[inline(always)]
    pub fn slots(self) -> Mask {
        Mask(Mask::below(self.link.len()).0 * (1 << PAIRS | 1))
    }

    /// The slots that hold a part.
    #[inline(always)]
    pub fn parts(self) -> Mask {
        let absent = (0..PAIRS).fold(0, |mask, pair| mask | u8::from(self.tag(PAIRS + pair) == Tag::ABSENT) << pair);
        self.slots() - Mask(absent << PAIRS)
    }

    #[inline(always)]
    pub fn tag(self, slot: usize) -> Tag {
        Tag(self.words[slot / PAIRS % 2 * self.link.len() + slot % PAIRS].get())
    }

    /// One coordinate of one vertex of each pair.
    #[inline(always)]
    pub fn row(self, vertex: usize, axis: usize) -> f32x4 {
        let start = (2 + vertex * D + axis.min(D - 1)) * self.link.len();
        let word = |pair: usize| f32::from_bits(self.words[start + pair].get());
        f32x4::from_array([word(0), word(1), word(2), word(3)])
    }

    /// One of a part's `D` vertices, in the stored order.
    #[inline(always)]
    pub fn vertex(self, slot: usize, vertex: usize) -> [f32; D] {
        let len = self.link.len();
        let first = slot / PAIRS % 2 * (D * len) + slot % PAIRS;
        per_axis(|axis| f32::from_bits(self.words[first + (2 + vertex * D + axis) * len].get()))
    }

    /// A part with its corners in the stored order.
    #[inline(always)]
    pub fn vertices(self, slot: usize) -> Corners<D> {
        let mut vertices = [[0.0; D]; D];
        for vertex in 0..D {
            vertices[vertex] = self.vertex(slot, vertex);
        }
        vertices
    }

    /// A part as it was given.
    #[inline(always)]
    pub fn corners(self, slot: usize) -> Corners<D> {
        let order = ORDERS[self.tag(slot).order() % ORDERS.len()];
        let (vertices, mut corners) = (self.vertices(slot), [[0.0; D]; D]);
        for corner in 0..D {
            corners[corner] = vertices[usize::from(order[corner]).min(D - 1)];
        }
        corners
    }

    /// The box of one part.
    #[inline(always)]
    pub fn bounds(self, slot: usize) -> SimdAabb {
        let corner = |vertex| SimdAabb::from(Aabb::from_point(self.vertex(slot, vertex)));
        (1..D).fold(corner(0), |all, vertex| all.union(corner(vertex)))
    }

    /// The box of each slot, as a node has them.
    #[inline(always)]
    pub fn boxes(self) -> WideAabb<D> {
        WideAabb::from_halves(|upper, axis| {
            let pick = if upper { f32x4::pick_max } else { f32x4::pick_min };
            let shared = pick(self.row(1, axis), self.row(D - 1, axis));
            [pick(self.row(0, axis), shared), pick(self.row(D, axis), shared)]
        })
    }
}
