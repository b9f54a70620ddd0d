//! Areas, perimeters and centroids. Sums are in `f64`, where no finite shape overflows or cancels.

use core::f64::consts::TAU;

use super::kernel::{Core, Ring, Solid};
use super::plane::Vec2;

fn difference(from: Vec2, to: Vec2) -> [f64; 2] {
    [f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y)]
}

/// The perimeter of a polygon grown by a radius.
pub fn perimeter(edges: impl Iterator<Item = [Vec2; 2]>, radius: f32) -> f64 {
    let length = |[start, end]: [Vec2; 2]| {
        let [x, y] = difference(start, end);
        libm::sqrt(x * x + y * y)
    };
    edges.map(length).sum::<f64>() + TAU * f64::from(radius)
}

/// An area and its first moment, summed from pieces.
pub struct Mass {
    origin: Vec2,
    area: f64,
    moment: [f64; 2],
}

impl Mass {
    /// Of a polygon, as a fan of signed triangles from its first corner.
    pub fn of_edges(edges: impl Iterator<Item = [Vec2; 2]> + Clone) -> Self {
        let origin = edges.clone().next().map_or(Vec2::ZERO, |[start, _]| start);
        let mut mass = Self { origin, area: 0.0, moment: [0.0; 2] };
        for ends in edges {
            let [[ax, ay], [bx, by]] = ends.map(|end| difference(origin, end));
            mass.add((ax * by - ay * bx) / 2.0, [(ax + bx) / 3.0, (ay + by) / 3.0]);
        }
        mass
    }

    /// Of a rounded polygon, which also has a strip along each edge and a sector at each corner. How far out of the
    /// polygon their centroids lie cancels around the outline, so each counts as being on it.
    pub fn of_ring<const QUADS: usize>(ring: &Ring<QUADS>) -> Self {
        let (mut mass, radius) = (Self::of_edges(ring.edges()), f64::from(ring.radius()));
        for (index, ends) in ring.edges().enumerate().filter(|_| radius > 0.0) {
            let [[ax, ay], [bx, by]] = ends.map(|end| difference(mass.origin, end));
            mass.add(perimeter([ends].into_iter(), 0.0) * radius, [(ax + bx) / 2.0, (ay + by) / 2.0]);
            mass.add(f64::from(turn_after(&ring.core(Vec2::ZERO), index)) * radius * radius / 2.0, [bx, by]);
        }
        mass
    }

    fn add(&mut self, area: f64, [x, y]: [f64; 2]) {
        self.area += area;
        self.moment = [self.moment[0] + area * x, self.moment[1] + area * y];
    }

    pub fn area(&self) -> f32 {
        self.area.abs() as f32
    }

    /// The centre of the area, kept within `bounds` in case that area is lost to rounding.
    pub fn centroid(&self, [low, high]: [Vec2; 2]) -> [f32; 2] {
        if self.area <= 0.0 {
            return (low * 0.5 + high * 0.5).into();
        }
        let on = |origin: f32, axis: usize| (f64::from(origin) + self.moment[axis] / self.area) as f32;
        Vec2::new(on(self.origin.x, 0), on(self.origin.y, 1)).max(low).min(high).into()
    }
}

/// The angle from a face to the next.
pub fn turn_after(core: &impl Core, index: usize) -> f32 {
    let (before, after) = (core.normal(index), core.normal(core.next(index)));
    libm::atan2f(before.left().dot(after).abs(), before.dot(after))
}
