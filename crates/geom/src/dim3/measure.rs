//! Volumes and centroids.
//!
//! By Steiner's formula, a core grown by a radius is the core, a slab on each face, a wedge of a cylinder on each edge,
//! and a piece of a ball on each corner.

use core::f32::consts::{PI, TAU};

use super::query::{CoreKind, Polyhedron, ShapeProxy};
use crate::math::{Vec3, Vector, inverse_power_of_two, max, min};

impl ShapeProxy<'_> {
    /// The volume.
    pub fn volume(&self) -> f32 {
        let (radius, [x, y, z]) = (self.radius, self.half_size.to_array());
        // Leaving out a part of no volume keeps a huge factor from making NaN.
        let product = |a: f32, b: f32, c: f32| if min(min(a, b), c) > 0.0 { a * b * c } else { 0.0 };
        let (core, slabs, length) = match self.kind {
            CoreKind::Point | CoreKind::Triangle => (0.0, 0.0, 0.0),
            CoreKind::Segment => (0.0, 0.0, (self.vectors[1] - self.vectors[0]).safe_length()),
            CoreKind::Cuboid => {
                let slabs = product(x, y, radius) + product(y, z, radius) + product(z, x, radius);
                (8.0 * product(x, y, z), 8.0 * slabs, 2.0 * (x + y + z))
            }
            CoreKind::Hull => return Mass::of(&self.polyhedron(), radius).0,
        };
        min(core + slabs + PI * product(length + 4.0 / 3.0 * radius, radius, radius), f32::MAX)
    }

    /// The centre of the volume, or of the area or the length if there is none.
    pub fn centroid(&self) -> [f32; 3] {
        let [first, second, third] = self.vectors;
        let offset = match self.kind {
            CoreKind::Point | CoreKind::Cuboid => Vec3::ZERO,
            CoreKind::Segment => (first + second) * 0.5,
            CoreKind::Triangle => second / 3.0 + third / 3.0,
            CoreKind::Hull => self.axes().to_world(Mass::of(&self.polyhedron(), self.radius).1),
        };
        (self.position + offset).into()
    }
}

/// A sum of volumes, and of their moments.
#[derive(Default)]
struct Mass {
    volume: f32,
    moment: Vec3,
}

impl Mass {
    fn add(&mut self, volume: f32, at: Vec3) {
        self.volume += volume;
        self.moment = self.moment + at * volume;
    }

    /// The volume and the centroid of a rounded hull. Each part counts where it touches the core: how far they stand out
    /// from there cancels in the sum.
    fn of(hull: &Polyhedron<'_>, radius: f32) -> (f32, Vec3) {
        let (origin, scale) = (hull.corner(0), inverse_power_of_two(min(hull.size + radius, f32::MAX)));
        let (corner, radius) = (|index: usize| hull.corner(index) * scale - origin * scale, radius * scale);
        let ball_sector = radius * radius * radius / 3.0;
        let mut mass = Self::default();
        for face in 0..hull.face_count() {
            let indices = hull.face_loop(face);
            let around = |index: usize| corner(indices[index % indices.len()].into());
            for index in 0..indices.len() {
                let (first, [a, b, c]) = (around(0), [index, index + 1, index + 2].map(around));
                let cross = (a - first).cross(b - first);
                // In a needle, rounding can turn a tetrahedron inside out.
                mass.add(max(cross.dot(first) / 6.0, 0.0), (first + a + b) / 4.0);
                if radius > 0.0 {
                    mass.add(0.5 * cross.length() * radius, (first + a + b) / 3.0);
                    // The solid angle at a corner is a full turn, less the angles of its faces.
                    mass.add(-angle(a - b, c - b) * ball_sector, b);
                }
            }
        }
        if radius > 0.0 {
            (0..hull.corner_count.into()).for_each(|index| mass.add(TAU * ball_sector, corner(index)));
            for [tail, head, left, right] in hull.edge_indices() {
                let sector = 0.5 * angle(hull.normal(left), hull.normal(right)) * radius * radius;
                mass.add(sector * (corner(head) - corner(tail)).length(), (corner(tail) + corner(head)) * 0.5);
            }
        }
        let centroid = Some(mass.moment / mass.volume / scale + origin).filter(|centroid| centroid.is_finite());
        (min(mass.volume / scale / scale / scale, f32::MAX), centroid.unwrap_or(origin))
    }
}

/// The angle between two vectors.
pub fn angle(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b))
}
