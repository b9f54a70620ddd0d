//! Segments, triangles and cuboids in the form of a hull, to test them against one.

use super::closest::TrianglePlane;
use super::{CoreKind, Polyhedron, Quad, ShapeProxy};
use crate::baked::{LeF32, LeU16};
use crate::math::{Axes, Vec3, Vector};

const fn edges<const N: usize>(indices: [[u16; 4]; N]) -> [[LeU16; 4]; N] {
    let (mut edges, mut index) = ([[LeU16::new(0); 4]; N], 0);
    while index < 4 * N {
        edges[index / 4][index % 4] = LeU16::new(indices[index / 4][index % 4]);
        index += 1;
    }
    edges
}

/// Bit `i` of a corner's index is set on the upper side of axis `i`, where face `2i + 1` is.
#[rustfmt::skip]
static CUBOID_EDGES: [[LeU16; 4]; 12] = edges([
    [0, 1, 2, 4], [2, 3, 3, 4], [4, 5, 2, 5], [6, 7, 3, 5],
    [0, 2, 0, 4], [1, 3, 1, 4], [4, 6, 0, 5], [5, 7, 1, 5],
    [0, 4, 0, 2], [1, 5, 1, 2], [2, 6, 0, 3], [3, 7, 1, 3],
]);

/// A triangle is a prism of no height, and a segment one of no width, so that no edge turns by half a circle.
static TRIANGLE_EDGES: [[LeU16; 4]; 6] =
    edges([[0, 1, 0, 2], [0, 1, 1, 2], [1, 2, 0, 3], [1, 2, 1, 3], [2, 0, 0, 4], [2, 0, 1, 4]]);
static SEGMENT_EDGES: [[LeU16; 4]; 4] = edges([[0, 1, 0, 2], [0, 1, 1, 2], [0, 1, 0, 3], [0, 1, 1, 3]]);

/// Room for the corners and planes of a small polyhedron. It has no face loops.
#[derive(Default)]
pub struct SmallArrays {
    corners: [[Quad; 3]; 2],
    planes: [[Quad; 4]; 2],
}

/// Stores up to eight rows of numbers by columns, repeating the last.
fn transpose<const N: usize>(rows: &[[f32; N]], groups: &mut [[Quad; N]; 2]) {
    for index in 0..8 {
        for (quad, number) in groups[index / 4].iter_mut().zip(rows[index.min(rows.len() - 1)]) {
            quad[index % 4] = LeF32::new(number);
        }
    }
}

impl SmallArrays {
    /// A cuboid about the origin.
    #[inline(never)]
    pub fn cuboid(&mut self, half_size: Vec3) -> Polyhedron<'_> {
        let half = half_size.to_array();
        let side = |bit: usize| if bit & 1 == 1 { 1.0 } else { -1.0 };
        let corners: [_; 8] = core::array::from_fn(|index| core::array::from_fn(|i| half[i] * side(index >> i)));
        let planes: [_; 6] =
            core::array::from_fn(|face| plane(Axes::IDENTITY.0[face / 2] * side(face), half[face / 2]));
        self.fill(&corners, &planes, &CUBOID_EDGES)
    }

    /// The core of a segment or a triangle.
    #[inline(never)]
    pub fn flat(&mut self, shape: &ShapeProxy<'_>) -> Polyhedron<'_> {
        let [a, b, c] = shape.vectors;
        let up = TrianglePlane::new(b - a, c - a).normal;
        let touching = |normal: Vec3| plane(normal, Axes(shape.vectors).to_local(normal).greatest());
        let beside = |edge: Vec3| touching(edge.cross(up).direction().unwrap_or(up));
        let corners = shape.vectors.map(Vec3::to_array);
        if shape.kind == CoreKind::Segment {
            self.fill(&corners, &[touching(up), touching(-up), beside(b - a), beside(a - b)], &SEGMENT_EDGES)
        } else {
            let planes = [touching(up), touching(-up), beside(b - a), beside(c - b), beside(a - c)];
            self.fill(&corners, &planes, &TRIANGLE_EDGES)
        }
    }

    fn fill(&mut self, corners: &[[f32; 3]], planes: &[[f32; 4]], edges: &'static [[LeU16; 4]]) -> Polyhedron<'_> {
        transpose(corners, &mut self.corners);
        transpose(planes, &mut self.planes);
        Polyhedron {
            corners: &self.corners[..corners.len().div_ceil(4)],
            planes: &self.planes[..planes.len().div_ceil(4)],
            edges,
            corner_count: corners.len() as u16,
            ..Polyhedron::default()
        }
    }
}

fn plane(normal: Vec3, offset: f32) -> [f32; 4] {
    [normal.x(), normal.y(), normal.z(), offset]
}
