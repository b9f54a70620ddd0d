//! A convex hull as the kernel reads it.

use crate::baked::{LeF32, LeU16};
use crate::math::{Axes, Vec3, Vec3x4, Vector};
use crate::simd::{Pick, f32x4, greatest_lane};

/// One coordinate of four corners or faces.
pub type Quad = [LeF32; 4];

/// The arrays of a convex hull, in its own coordinates. A bad index gives a wrong answer, but no panic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Polyhedron<'a> {
    /// The x, y and z of up to 256 corners, four at a time. The last corner is repeated to fill its group.
    pub corners: &'a [[Quad; 3]],
    /// The unit outward normals and the offsets of up to 508 faces, grouped likewise.
    pub planes: &'a [[Quad; 4]],
    /// Each edge once: its tail and head corners, and its left and right faces.
    pub edges: &'a [[LeU16; 4]],
    /// Where each face starts in `loops`, and where the last ends.
    pub loop_starts: &'a [LeU16],
    /// The corners of each face, counter-clockwise as seen from outside.
    pub loops: &'a [u8],
    /// The number of corners.
    pub corner_count: u16,
    /// The greatest `|x| + |y| + |z|` of a corner.
    pub size: f32,
}

#[inline(always)]
fn lanes(quad: &Quad) -> f32x4 {
    f32x4::from_array(LeF32::get_all(quad))
}

#[inline(always)]
fn vectors([x, y, z]: [&Quad; 3]) -> Vec3x4 {
    Vec3x4::new(lanes(x), lanes(y), lanes(z))
}

#[inline(always)]
fn vector([x, y, z]: [&Quad; 3], index: usize) -> Vec3 {
    Vec3::new(x[index % 4].get(), y[index % 4].get(), z[index % 4].get())
}

#[inline(always)]
pub fn edge_indices([a, b, c, d]: &[LeU16; 4]) -> [usize; 4] {
    [a.get().into(), b.get().into(), c.get().into(), d.get().into()]
}

impl<'a> Polyhedron<'a> {
    #[inline(always)]
    pub(crate) fn corner(&self, index: usize) -> Vec3 {
        self.corners.get(index / 4).map_or(Vec3::ZERO, |[x, y, z]| vector([x, y, z], index))
    }

    #[inline(always)]
    pub(crate) fn normal(&self, face: usize) -> Vec3 {
        self.planes.get(face / 4).map_or(Vec3::Y, |[x, y, z, _]| vector([x, y, z], face))
    }

    /// The normals and the offsets, four at a time.
    #[inline(always)]
    pub(crate) fn plane_groups(&self) -> impl Iterator<Item = (Vec3x4, f32x4)> + use<'a> {
        self.planes.iter().map(|[x, y, z, offset]| (vectors([x, y, z]), lanes(offset)))
    }

    /// The normals, and a point's heights above their planes with the hull at a `scale`, four at a time.
    #[inline(always)]
    pub(crate) fn heights(&self, point: Vec3, scale: f32) -> impl Iterator<Item = (Vec3x4, f32x4)> + use<'a> {
        let point = point.wide();
        self.plane_groups().map(move |(normals, offsets)| (normals, normals.dot(point) - offsets * scale))
    }

    /// A face's distance from the origin.
    #[inline(always)]
    pub(crate) fn offset(&self, face: usize) -> f32 {
        self.planes.get(face / 4).map_or(0.0, |[.., offsets]| offsets[face % 4].get())
    }

    /// Whether a point in a face's plane is behind all other planes by `margin`, with the hull at a `scale`. Beyond a
    /// sharp edge, one that is only just behind them may be far from the hull.
    #[inline(always)]
    pub(crate) fn is_well_within(&self, face: usize, point: Vec3, scale: f32, margin: f32) -> bool {
        let own = self.normal(face).wide();
        self.heights(point, scale).all(|(normals, heights)| {
            let is_other = (normals - own).length_squared().simd_gt(f32x4::ZERO);
            (is_other & heights.simd_gt(f32x4::splat(-margin))).none()
        })
    }

    /// The tail, the head, the left face and the right face of each edge.
    #[inline(always)]
    pub(crate) fn edge_indices(&self) -> impl Iterator<Item = [usize; 4]> + Clone + use<'a> {
        self.edges.iter().map(edge_indices)
    }

    pub(crate) fn face_count(&self) -> usize {
        self.loop_starts.len().saturating_sub(1)
    }

    /// The corners round a face.
    #[inline]
    pub(crate) fn face_loop(&self, face: usize) -> &'a [u8] {
        let start = |face: usize| self.loop_starts.get(face).map_or(0, |start| usize::from(start.get()));
        self.loops.get(start(face)..start(face + 1)).unwrap_or_default()
    }

    /// The greatest taxicab distance of a corner from the first, or `size` if that is less.
    #[inline]
    pub(crate) fn width(&self) -> f32 {
        let (first, mut most) = (self.corner(0).wide(), f32x4::ZERO);
        for [x, y, z] in self.corners {
            let apart = vectors([x, y, z]) - first;
            most = (apart.x.abs() + apart.y.abs() + apart.z.abs()).pick_max(most);
            if most.simd_gt(f32x4::splat(self.size)).any() {
                return self.size;
            }
        }
        greatest_lane(most).1
    }

    /// A corner that is farthest along a direction.
    #[inline]
    pub(crate) fn support(&self, direction: Vec3) -> usize {
        let direction = direction.wide();
        let (index, _) = greatest_of(self.corners.iter().map(|[x, y, z]| vectors([x, y, z]).dot(direction)));
        index.min(usize::from(self.corner_count).saturating_sub(1))
    }

    /// The least and the greatest that a corner has along each of three directions.
    #[inline]
    pub(crate) fn extents(&self, Axes(directions): Axes) -> [Vec3; 2] {
        let directions = directions.map(Vec3::wide);
        let (mut low, mut high) = ([f32x4::splat(f32::INFINITY); 3], [f32x4::splat(f32::NEG_INFINITY); 3]);
        for [x, y, z] in self.corners {
            for axis in 0..3 {
                let along = vectors([x, y, z]).dot(directions[axis]);
                (low[axis], high[axis]) = (low[axis].pick_min(along), high[axis].pick_max(along));
            }
        }
        let across = |[x, y, z]: [f32x4; 3], pick: fn(Vec3, Vec3) -> Vec3| {
            let lane = |lane| Vec3x4::new(x, y, z).lane(lane);
            pick(pick(lane(0), lane(1)), pick(lane(2), lane(3)))
        };
        [across(low, Vec3::min), across(high, Vec3::max)]
    }
}

/// The index of a greatest value among groups of four, and that value.
#[inline(always)]
pub fn greatest_of(groups: impl Iterator<Item = f32x4>) -> (usize, f32) {
    let (mut best, mut best_group, mut group) = (f32x4::splat(f32::NEG_INFINITY), f32x4::ZERO, f32x4::ZERO);
    for values in groups {
        // Groups only count up, so the latest to win a lane is the greatest.
        best_group = best_group.pick_max(values.simd_gt(best) & group);
        best = values.pick_max(best);
        group += f32x4::ONE;
    }
    let (lane, value) = greatest_lane(best);
    (4 * usize::from(best_group.as_array()[lane] as u8) + lane, value)
}
