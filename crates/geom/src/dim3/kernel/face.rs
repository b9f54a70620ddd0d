//! The face that a core turns toward a contact.

use super::closest::TrianglePlane;
use super::{CoreKind, Polyhedron, ShapeProxy};
use crate::math::{Axes, Vec3};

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
    corners: Corners<'a>,
    pub len: usize,
    /// The unit normal about which the corners go counter-clockwise. A segment's is as near to z as it can be.
    pub normal: Vec3,
    pub feature: Feature,
}

#[derive(Clone, Copy, Debug)]
enum Corners<'a> {
    Few([Vec3; 4], [u8; 4]),
    /// A hull's face may have a hundred corners, so they are placed as they are needed.
    Loop {
        hull: &'a Polyhedron<'a>,
        indices: &'a [u8],
        axes: Axes,
        position: Vec3,
    },
}

impl<'a> Face<'a> {
    /// The face that holds the core's farthest corners along `sense` times the z of `frame`. The core is at `position`.
    #[inline]
    pub fn toward(shape: &'a ShapeProxy<'a>, position: Vec3, frame: Axes, sense: f32) -> Self {
        let (vectors, position) = (Axes(shape.vectors).seen_from(frame), frame.to_local(position));
        let [a, b, c] = vectors.0;
        let direction = Vec3::new(a.z, b.z, c.z) * sense;
        let few = |len, normal| Self {
            corners: Corners::Few([position + a, position + b, position + c, position + a], [0, 1, 2, 0]),
            len,
            normal,
            feature: Feature::face(0),
        };
        match (shape.kind, &shape.hull) {
            (_, Some(hull)) => Self::of_hull(hull, vectors, shape.hull_scale(), position, direction),
            (CoreKind::Cuboid, _) => Self::of_cuboid(vectors, shape.half_size, position, direction),
            (CoreKind::Triangle, _) => few(3, TrianglePlane::new(b, c).normal),
            _ => few(2, Vec3::Z.rejected_from(b - a).direction().unwrap_or(Vec3::X)),
        }
    }

    #[inline(always)]
    fn of_cuboid(axes: Axes, half_size: Vec3, position: Vec3, direction: Vec3) -> Self {
        let axis = direction.abs().greatest_axis();
        let is_upper = direction.to_array()[axis] > 0.0;
        // The lower face takes the other two axes in the other order, to go counter-clockwise too.
        let (first, second) = [(2, 1), (1, 2), (0, 2), (2, 0), (1, 0), (0, 1)][2 * axis + usize::from(is_upper)];
        let (normal, half) = (axes.0[axis].signed(f32::from(is_upper) - 0.5), half_size.to_array());
        let (center, u, v) =
            (position + normal * half[axis], axes.0[first] * half[first], axes.0[second] * half[second]);
        let (base, u_bit, v_bit) = (u8::from(is_upper) << axis, 1 << first, 1 << second);
        Self {
            corners: Corners::Few(
                [center - u - v, center + u - v, center + u + v, center - u + v],
                [base, base | u_bit, base | u_bit | v_bit, base | v_bit],
            ),
            len: 4,
            normal,
            feature: Feature::face(2 * axis + usize::from(is_upper)),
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
        Self {
            corners: Corners::Loop { hull, indices, axes: Axes(axes.0.map(|axis| axis * scale)), position },
            len: indices.len(),
            normal: axes.to_world(hull.normal(face)),
            feature: Feature::face(face),
        }
    }

    /// A corner and its index in the core. From `len` on, it is the first.
    #[inline(always)]
    pub fn corner(&self, index: usize) -> (Vec3, u8) {
        let index = if index < self.len { index } else { 0 };
        match &self.corners {
            Corners::Few(points, indices) => (points[index % 4], indices[index % 4]),
            Corners::Loop { hull, indices, axes, position } => {
                let corner = indices.get(index).copied().unwrap_or(0);
                (place(hull, corner, axes, position), corner)
            }
        }
    }

    /// How squarely a polygon faces along z, from 0 to 1. A segment covers nothing, and gets 0.
    #[inline(always)]
    pub fn alignment(&self) -> f32 {
        if self.len > 2 { self.normal.z.abs() } else { 0.0 }
    }

    /// The vector whose product with a step across gives the rise of the face's plane.
    #[inline(always)]
    pub fn gradient(&self) -> Vec3 {
        Vec3::new(self.normal.x, self.normal.y, 0.0) * (-1.0 / self.normal.z)
    }
}

#[inline]
fn place(hull: &Polyhedron<'_>, corner: u8, axes: &Axes, position: &Vec3) -> Vec3 {
    axes.to_world(hull.corner(corner.into())) + *position
}
