//! Quickhull (Barber, Dobkin and Huhdanpaa), with exact predicates.
//!
//! The triangles are exactly convex at every step, so nothing needs mending; coplanar ones are merged afterwards. The
//! point that is farthest out of all goes in first, so that any prefix of the work is a good coarse hull. A hull is
//! small, so the faces that a point sees are found by a scan, and none keeps its neighbours.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem;

use super::DVec3;
use super::nearest::{greatest, is_near_hull};
use super::precision::{Plane, Precision};
use crate::ShapeError;
use crate::convex::require;

/// A face of the hull so far.
#[derive(Debug)]
pub struct Triangle {
    /// Indices into [`Quickhull::points`], counter-clockwise from outside.
    pub corners: [usize; 3],
    pub plane: Plane,
    /// The points that wait above it. The last is the highest.
    outside: Vec<[f32; 3]>,
    /// The height of that one.
    height: f64,
}

impl Triangle {
    pub fn edges(&self) -> [(usize, usize); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }

    fn add_outside(&mut self, point: [f32; 3], height: f64) {
        self.outside.push(point);
        let last = self.outside.len() - 1;
        if last == 0 || height > self.height {
            self.height = height;
        } else {
            self.outside.swap(last - 1, last);
        }
    }
}

/// A convex hull that grows.
#[derive(Debug)]
pub struct Quickhull {
    /// Every point that has gone in. Some may be inside by now.
    pub points: Vec<[f32; 3]>,
    pub triangles: Vec<Triangle>,
    precision: Precision,
}

impl Quickhull {
    /// Grows the hull of a cloud until it has `most` corners, or no point is outside it by more than the tolerance.
    pub fn new(cloud: &[[f32; 3]], precision: Precision, most: usize) -> Result<Self, ShapeError> {
        let points = tetrahedron(cloud, precision)?.into();
        let mut hull = Self { points, triangles: Vec::new(), precision };
        hull.add_triangles([[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]], cloud.iter().copied());
        while hull.corner_count() < most
            && let Some(point) = hull.take_farthest()
        {
            hull.insert(point);
        }
        Ok(hull)
    }

    /// By Euler's formula.
    pub fn corner_count(&self) -> usize {
        self.triangles.len() / 2 + 2
    }

    /// The points that are corners now.
    pub fn corners(&self) -> Vec<[f32; 3]> {
        let mut is_corner = alloc::vec![false; self.points.len()];
        for corner in self.triangles.iter().flat_map(|triangle| triangle.corners) {
            is_corner[corner] = true;
        }
        self.points.iter().zip(is_corner).filter_map(|(&point, is_corner)| is_corner.then_some(point)).collect()
    }

    fn take_farthest(&mut self) -> Option<[f32; 3]> {
        let tolerance = self.precision.tolerance;
        let mut corners = None;
        loop {
            let waiting = (0..self.triangles.len()).filter(|&index| !self.triangles[index].outside.is_empty());
            let index = greatest(waiting, |&index| self.triangles[index].height)?;
            if self.triangles[index].height > tolerance {
                return self.triangles[index].outside.pop();
            }
            // Beyond a sharp edge, a point that is barely above the planes is far from the hull.
            let corners = corners.get_or_insert_with(|| self.corners());
            let triangle = &mut self.triangles[index];
            let start = triangle.corners.map(|corner| self.points[corner]);
            let outside = &mut triangle.outside;
            outside.retain(|&point| !is_near_hull(point, corners.iter().copied(), start, tolerance));
            let spread = |point| (DVec3::of(point) - DVec3::of(start[0])).length();
            if let Some(farthest) = greatest(0..outside.len(), |&index| spread(outside[index])) {
                return Some(outside.swap_remove(farthest));
            }
        }
    }

    /// Replaces the triangles that a point sees with a cone from their horizon.
    fn insert(&mut self, point: [f32; 3]) {
        let (apex, precision) = (self.points.len(), self.precision);
        self.points.push(point);
        let sees = |triangle: &mut Triangle| precision.is_above(&triangle.plane, point);
        let mut seen: Vec<_> = self.triangles.extract_if(.., sees).collect();
        let mut edges: Vec<_> = seen.iter().flat_map(Triangle::edges).collect();
        edges.sort_unstable();
        let horizon = edges.iter().filter(|&&(start, end)| edges.binary_search(&(end, start)).is_err());
        let orphans = seen.iter_mut().flat_map(|triangle| mem::take(&mut triangle.outside));
        self.add_triangles(horizon.map(|&(start, end)| [start, end, apex]), orphans);
    }

    /// Adds triangles, and gives each point to the one of them that it is highest above, if any.
    fn add_triangles(&mut self, new: impl IntoIterator<Item = [usize; 3]>, points: impl Iterator<Item = [f32; 3]>) {
        let (first, precision) = (self.triangles.len(), self.precision);
        self.triangles.extend(new.into_iter().map(|corners| {
            let plane = precision.plane(corners.map(|corner| self.points[corner]));
            Triangle { corners, plane, outside: Vec::new(), height: 0.0 }
        }));
        let new = &mut self.triangles[first..];
        points.for_each(|point| {
            // A huge cloud spends its time here, and no branch could guess which is highest.
            let (mut highest, mut height) = (0, f64::MIN);
            for (index, triangle) in new.iter().enumerate() {
                let above = triangle.plane.height(point);
                (highest, height) = (select_unpredictable(above > height, index, highest), height.max(above));
            }
            let below = match precision.is_plainly_above(height) {
                Some(is_above) => is_above.then_some(highest),
                None => new.iter().position(|triangle| precision.is_above(&triangle.plane, point)),
            };
            if let Some(index) = below {
                new[index].add_outside(point, height);
            }
        });
    }
}

/// Four points that are far apart, with the last above the counter-clockwise first three.
fn tetrahedron(cloud: &[[f32; 3]], precision: Precision) -> Result<[[f32; 3]; 4], ShapeError> {
    let farthest = |by: &dyn Fn(DVec3) -> f64| {
        greatest(cloud.iter().copied(), |&point| by(DVec3::of(point))).ok_or(ShapeError::ZeroVolume)
    };
    let square = |vector: DVec3| vector.dot(vector);
    // Whether a cloud is flat must not depend on its order, or a hull's own corners could be refused.
    let least = cloud.iter().fold(cloud[0], |least, &point| if point < least { point } else { least });
    let a = farthest(&|point| square(point - DVec3::of(least)))?;
    let origin = DVec3::of(a);
    let b = farthest(&|point| square(point - origin))?;
    let line = DVec3::of(b) - origin;
    let c = farthest(&|point| square(line.cross(point - origin)))?;
    let normal = line.cross(DVec3::of(c) - origin);
    require(normal.length() > precision.tolerance * line.length(), ShapeError::ZeroVolume)?;

    let d = farthest(&|point| normal.dot(point - origin).abs())?;
    let height = precision.plane([a, b, c]).height(d);
    require(height.abs() > precision.tolerance, ShapeError::ZeroVolume)?;
    Ok(if height > 0.0 { [a, b, c, d] } else { [a, c, b, d] })
}
