//! Lines on a convex shape, for drawing.
//!
//! A sharp shape gives its edges. A rounded one gives each edge twice, lifted along the normal of either face, and the
//! arcs that join those at both ends. Balls and capsules are drawn as rounded cuboids with no width.

use core::f32::consts::TAU;

use super::measure::angle;
use super::query::{CoreKind, ShapeProxy};
use crate::math::{Axes, Vec3, Vector, sin_cos};

/// The iterator behind every convex shape's `outline`.
#[derive(Clone, Debug)]
pub struct Outline3<'a> {
    shape: ShapeProxy<'a>,
    segments: usize,
    edge: usize,
    /// The next of the edge's two lines, and then of the pieces of its arcs.
    piece: usize,
}

/// An edge of the core, measured from the shape's position.
struct Edge {
    ends: [Vec3; 2],
    normals: [Vec3; 2],
    /// Whether the line along each face is drawn from this edge. Where a cuboid is flat, two edges share it.
    has_line: [bool; 2],
}

impl<'a> Outline3<'a> {
    /// Arcs are cut as finely as a full circle of `segments` pieces.
    pub fn new(shape: ShapeProxy<'a>, segments: usize) -> Self {
        Self { shape, segments, edge: 0, piece: 0 }
    }

    fn edge(&self) -> Option<Edge> {
        let shape = &self.shape;
        let sharp = |ends| Edge { ends, normals: [Vec3::ZERO; 2], has_line: [true, false] };
        match shape.kind {
            CoreKind::Hull => {
                let (hull, axes) = (shape.polyhedron(), shape.axes());
                let [tail, head, left, right] = hull.edges.get(self.edge)?.map(|index| usize::from(index.get()));
                Some(Edge {
                    ends: [tail, head].map(|corner| axes.to_world(hull.corner(corner))),
                    normals: [left, right].map(|face| axes.to_world(hull.normal(face))),
                    has_line: [true, shape.radius > 0.0],
                })
            }
            CoreKind::Cuboid => self.cuboid_edge(shape.axes(), shape.half_size),
            CoreKind::Triangle => Some(sharp([*shape.vectors.get(self.edge)?, shape.vectors[(self.edge + 1) % 3]])),
            _ if shape.radius == 0.0 => (self.edge == 0).then(|| sharp([shape.vectors[0], shape.vectors[1]])),
            _ => {
                let half = shape.vectors[1];
                self.cuboid_edge(Axes::around(half.normalized().unwrap_or(Vec3::Z)), Vec3::Z * half.safe_length())
            }
        }
    }

    fn cuboid_edge(&self, Axes(axes): Axes, half_size: Vec3) -> Option<Edge> {
        let (axis, half) = (Some(self.edge / 4).filter(|&axis| axis < 3)?, half_size.to_array());
        let (across, is_upper) = ([(axis + 1) % 3, (axis + 2) % 3], [self.edge & 1 == 0, self.edge & 2 == 0]);
        let normals = [0, 1].map(|side| if is_upper[side] { axes[across[side]] } else { -axes[across[side]] });
        let (middle, along) = (normals[0] * half[across[0]] + normals[1] * half[across[1]], axes[axis] * half[axis]);
        let [first, second] = [0, 1].map(|side| is_upper[side] || half[across[side]] > 0.0);
        let has_line = if self.shape.radius > 0.0 { [second, first] } else { [first && second, false] };
        Some(Edge { ends: [middle - along, middle + along], normals, has_line })
    }
}

impl Iterator for Outline3<'_> {
    type Item = [[f32; 3]; 2];

    fn next(&mut self) -> Option<Self::Item> {
        /// Keeps rounding from adding a piece to an arc that holds a whole number of them.
        const NEARLY_ONE: f32 = 1.0 - 1e-5;
        let (position, radius) = (self.shape.position, self.shape.radius);
        let place = |on_core: Vec3, outward: Vec3| (position + (on_core + outward * radius)).to_array();
        loop {
            let Edge { ends, normals: [from, to], has_line } = self.edge()?;
            let (piece, has_length) = (self.piece, ends[0] != ends[1]);
            self.piece += 1;
            if piece < 2 {
                if has_line[piece] && (has_length || self.shape.kind == CoreKind::Segment && radius == 0.0) {
                    return Some(ends.map(|end| place(end, [from, to][piece])));
                }
                continue;
            }
            let turn = angle(from, to);
            let steps = (libm::ceilf(turn / TAU * self.segments as f32 * NEARLY_ONE) as usize).max(1);
            let (end, step) = ((piece - 2) / steps, (piece - 2) % steps);
            if radius > 0.0 && end <= usize::from(has_length) {
                let toward = to.rejected_from(from).direction().unwrap_or(to);
                return Some([step, step + 1].map(|step| {
                    let (sin, cos) = sin_cos(turn * step as f32 / steps as f32);
                    place(ends[end], if step == steps { to } else { from * cos + toward * sin })
                }));
            }
            (self.edge, self.piece) = (self.edge + 1, 0);
        }
    }
}
