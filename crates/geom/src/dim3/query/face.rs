//! The face that a core turns toward a contact.

use super::closest::TrianglePlane;
use super::{CoreKind, Polyhedron, ShapeProxy};
use crate::math::{Axes, Vec3, Vector};

/// A corner, an edge or a face of one core, as half of a contact's feature.
#[derive(Clone, Copy, Debug)]
pub struct Feature(u16);

impl Feature {
    /// For a point that no clipping found.
    pub const CLOSEST: Self = Self::face(511);

    #[inline(always)]
    pub const fn corner(index: u8) -> Self {
        Self::edge(index, index)
    }

    /// The lower corner is in the high byte.
    #[inline(always)]
    pub const fn edge(a: u8, b: u8) -> Self {
        Self(u16::from_be_bytes(if a < b { [a, b] } else { [b, a] }))
    }

    /// The high byte is above the low one, as no edge's is.
    #[inline(always)]
    pub const fn face(index: usize) -> Self {
        Self(u16::from_be_bytes([255 - (index >> 7) as u8, (index & 127) as u8]))
    }

    /// The feature of a contact between this part of `a` and a part of `b`.
    #[inline(always)]
    pub const fn with(self, of_b: Self) -> u32 {
        (self.0 as u32) << 16 | of_b.0 as u32
    }
}

/// A polygon or a segment, in the coordinates of a contact: its normal is z.
#[derive(Clone, Copy, Debug)]
pub struct Face<'a> {
    /// The first corners, with the very first again after the last.
    corners: [Vec3; 4],
    indices: &'a [u8],
    /// A hull's face may have a hundred corners, so the others are placed as they are needed.
    rest: Option<(&'a Polyhedron<'a>, Axes, Vec3)>,
    /// The unit normal about which the corners go counter-clockwise. A segment's is as near to z as it can be.
    pub normal: Vec3,
    pub feature: Feature,
}

/// The corners round the lower and the upper face of a cuboid, on each axis.
static CUBOID_FACES: [[u8; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// The face of a cuboid whose normal is nearest to a direction in its own coordinates.
#[inline(always)]
pub fn cuboid_face(direction: Vec3) -> usize {
    let axis = direction.abs().greatest_axis().min(2);
    2 * axis + (direction.exceeds(Vec3::ZERO) >> axis & 1) as usize
}

impl<'a> Face<'a> {
    /// The face that holds the core's farthest corners along `sense` times z. The core is at `position`, and `turn` takes
    /// it to the contact's coordinates.
    #[inline]
    pub fn toward(shape: &'a ShapeProxy<'a>, position: Vec3, turn: &Axes, sense: f32) -> Self {
        let (vectors, position) = (turn.after(Axes(shape.vectors)), turn.to_world(position));
        let [a, b, c] = vectors.0;
        let direction = Vec3::new(a.z(), b.z(), c.z()) * sense;
        let flat = |indices, normal| Self {
            corners: [position + a, position + b, position + c, position + a],
            indices,
            rest: None,
            normal,
            feature: Feature::face(0),
        };
        match (shape.kind, &shape.hull) {
            (_, Some(hull)) => Self::of_hull(hull, vectors, shape.hull_scale(), position, direction),
            (CoreKind::Cuboid, _) => Self::of_cuboid(vectors, shape.half_size, position, direction),
            (CoreKind::Triangle, _) => flat(&[0, 1, 2], TrianglePlane::new(b, c).normal),
            _ => flat(&[0, 1], Vec3::Z.rejected_from(b - a).direction().unwrap_or(Vec3::X)),
        }
    }

    #[inline(always)]
    fn of_cuboid(Axes(axes): Axes, half_size: Vec3, position: Vec3, direction: Vec3) -> Self {
        let face = cuboid_face(direction);
        let axis = face / 2;
        // The lower face takes the other two axes in the other order, to go counter-clockwise too.
        let [first, second]: [u8; 2] = [[2, 1], [1, 2], [0, 2], [2, 0], [1, 0], [0, 1]][face];
        let reach = [axes[0] * half_size.x(), axes[1] * half_size.y(), axes[2] * half_size.z()];
        let side = (face & 1) as f32 - 0.5;
        let (center, u, v) =
            (position + reach[axis].signed(side), reach[usize::from(first)], reach[usize::from(second)]);
        Self {
            corners: [center - u - v, center + u - v, center + u + v, center - u + v],
            indices: &CUBOID_FACES[face],
            rest: None,
            normal: axes[axis].signed(side),
            feature: Feature::face(face),
        }
    }

    /// The face whose normal is nearest need not hold the farthest corner. This takes the most level edge at that
    /// corner, and the better of its two faces.
    #[inline(never)]
    fn of_hull(hull: &'a Polyhedron<'a>, axes: Axes, scale: f32, position: Vec3, direction: Vec3) -> Self {
        let corner = hull.support(direction);
        let (mut faces, mut least_slope) = ([0; 2], f32::INFINITY);
        for [tail, head, left, right] in hull.edge_indices().filter(|edge| (edge[0] == corner) | (edge[1] == corner)) {
            let along = (hull.corner(head) - hull.corner(tail)) * scale;
            let slope = along.dot(direction) * along.dot(direction) * along.inverse_square();
            if slope < least_slope {
                (faces, least_slope) = ([left, right], slope);
            }
        }
        let face = faces[usize::from(hull.normal(faces[1]).dot(direction) > hull.normal(faces[0]).dot(direction))];
        let indices = hull.face_loop(face);
        let scaled = Axes([axes.0[0] * scale, axes.0[1] * scale, axes.0[2] * scale]);
        let corner = |index: usize| {
            let corner = indices.get(index).or(indices.first()).map_or(0, |&corner| corner.into());
            scaled.to_world(hull.corner(corner)) + position
        };
        Self {
            corners: [corner(0), corner(1), corner(2), corner(3)],
            indices,
            rest: Some((hull, scaled, position)),
            normal: axes.to_world(hull.normal(face)),
            feature: Feature::face(face),
        }
    }

    /// The number of corners.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.indices.len()
    }

    /// A corner. The one after the last is the first.
    #[inline(always)]
    pub fn corner(&self, index: usize) -> Vec3 {
        if index < 4 || self.count() <= 4 { self.corners[index % 4] } else { self.later_corner(index) }
    }

    #[inline(never)]
    fn later_corner(&self, index: usize) -> Vec3 {
        let place = |(hull, axes, at): &(&Polyhedron<'_>, Axes, Vec3)| {
            axes.to_world(hull.corner(self.index(index).into())) + *at
        };
        self.rest.as_ref().map_or(self.corners[0], place)
    }

    /// Which of the core's corners that is.
    #[inline(always)]
    fn index(&self, index: usize) -> u8 {
        self.indices.get(if index < self.count() { index } else { 0 }).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn corner_feature(&self, index: usize) -> Feature {
        Feature::corner(self.index(index))
    }

    /// The edge from a corner to the next.
    #[inline(always)]
    pub fn edge_feature(&self, index: usize) -> Feature {
        Feature::edge(self.index(index), self.index(index + 1))
    }

    /// How squarely a polygon faces along z, from 0 to 1. A segment covers nothing, and gets 0.
    #[inline(always)]
    pub fn alignment(&self) -> f32 {
        if self.count() > 2 { self.normal.z().abs() } else { 0.0 }
    }

    /// How far above the face's plane each point is, along z.
    #[inline(always)]
    pub fn heights<V: Vector>(&self, points: V, spread: impl Fn(Vec3) -> V) -> V::Real {
        (points - spread(self.corners[0])).dot(spread(self.normal / self.normal.z()))
    }
}
