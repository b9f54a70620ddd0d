//! Areas, perimeters and centroids. Sums are in `f64`, where no finite shape overflows or cancels.

use core::borrow::Borrow;
use core::f64::consts::TAU;

use crate::Aabb2;
use crate::dim2::collide::AsConvex;
use crate::dim2::proxy::{Capsule, ConvexShape, Polygon, Proxy};
use crate::math::Vec2;

/// What can be said about one shape alone.
pub trait Measure {
    fn area(&self) -> f32;
    fn perimeter(&self) -> f32;
    fn centroid(&self) -> [f32; 2];
    fn aabb(&self) -> Aabb2;
}

impl<S: AsConvex<Kind: MeasureKind>> Measure for S {
    fn area(&self) -> f32 {
        self.as_convex().borrow().mass().area()
    }

    fn perimeter(&self) -> f32 {
        self.as_convex().borrow().way_around()
    }

    fn centroid(&self) -> [f32; 2] {
        let shape = self.as_convex();
        shape.borrow().mass().centroid(shape.borrow().anchors())
    }

    #[inline]
    fn aabb(&self) -> Aabb2 {
        self.as_convex().borrow().bounds()
    }
}

/// The measures of a kind of convex shape.
pub trait MeasureKind {
    fn mass(&self) -> Mass;
    fn way_around(&self) -> f32;
    fn bounds(&self) -> Aabb2;
}

impl MeasureKind for Capsule {
    fn mass(&self) -> Mass {
        let (radius, length) = (f64::from(self.radius), f64::from(self.length));
        Mass { origin: self.center, area: radius * (TAU / 2.0 * radius + 2.0 * length), moment: [0.0; 2] }
    }

    fn way_around(&self) -> f32 {
        core::f32::consts::TAU * self.radius + 2.0 * self.length
    }

    #[inline]
    fn bounds(&self) -> Aabb2 {
        Aabb2::from_center_half_size(self.center, self.half().abs() + Vec2::new(self.radius, self.radius))
    }
}

impl MeasureKind for Polygon {
    /// A rounded polygon also has a strip along each edge and a sector at each corner. How far out of the polygon their
    /// centroids lie cancels around the outline, so each counts as being on it.
    fn mass(&self) -> Mass {
        let (mut mass, radius) = (Mass::of_edges(self.edges()), f64::from(self.radius()));
        for (index, ends) in self.edges().enumerate().filter(|_| radius > 0.0) {
            let [[ax, ay], [bx, by]] = ends.map(|end| mass.origin.wide_offset_to(end));
            mass.add(perimeter([ends].into_iter(), 0.0) * radius, [(ax + bx) / 2.0, (ay + by) / 2.0]);
            mass.add(f64::from(turn_after(&self.proxy(Vec2::ZERO), index)) * radius * radius / 2.0, [bx, by]);
        }
        mass
    }

    fn way_around(&self) -> f32 {
        perimeter(self.edges(), self.radius()) as f32
    }

    #[inline]
    fn bounds(&self) -> Aabb2 {
        let [low, high] = self.anchors();
        if self.is_finite() { Aabb2::new(low, high).expanded(self.radius()) } else { Aabb2::EMPTY }
    }
}

/// The perimeter of a polygon grown by a radius.
pub fn perimeter(edges: impl Iterator<Item = [Vec2; 2]>, radius: f32) -> f64 {
    let length = |[start, end]: [Vec2; 2]| {
        let [x, y] = start.wide_offset_to(end);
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
            let [[ax, ay], [bx, by]] = ends.map(|end| origin.wide_offset_to(end));
            mass.add((ax * by - ay * bx) / 2.0, [(ax + bx) / 3.0, (ay + by) / 3.0]);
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

/// The angle from an edge to the next.
pub fn turn_after(proxy: &impl Proxy, index: usize) -> f32 {
    let (before, after) = (proxy.normal(index), proxy.normal(proxy.next(index)));
    libm::atan2f(before.left().dot(after).abs(), before.dot(after))
}
