//! Merging the triangles of a convex hull into flat faces, by growing regions from the largest.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::DVec3;
use super::quickhull::Quickhull;

/// A strictly convex polygon. No point of the hull is more than the tolerance above any of its corners.
#[derive(Debug)]
pub struct Face {
    /// Indices into [`Quickhull::points`], counter-clockwise from outside.
    pub corners: Vec<usize>,
    pub normal: DVec3,
}

/// The faces of a hull. Every corner is on three or more.
pub fn merge_coplanar(hull: &Quickhull, tolerance: f64) -> Vec<Face> {
    let mut merger = Merger {
        points: hull.points.iter().map(|&point| DVec3::of(point)).collect(),
        free: BTreeMap::new(),
        degrees: alloc::vec![0; hull.points.len()],
        tolerance,
    };
    for triangle in &hull.triangles {
        for (side, edge) in triangle.edges().into_iter().enumerate() {
            merger.free.insert(edge, triangle.corners[(side + 2) % 3]);
            merger.degrees[edge.0] += 1;
        }
    }
    let mut seeds: Vec<_> = hull.triangles.iter().collect();
    seeds.sort_by(|a, b| b.plane.area.total_cmp(&a.plane.area));
    seeds.into_iter().filter_map(|seed| merger.grow(seed.corners, seed.plane.normal)).collect()
}

struct Merger {
    points: Vec<DVec3>,
    /// For each directed edge of a triangle that no face has taken, the third corner.
    free: BTreeMap<(usize, usize), usize>,
    /// How many edges meet at each point.
    degrees: Vec<usize>,
    tolerance: f64,
}

impl Merger {
    /// The face that grows from a triangle, unless another has taken it.
    fn grow(&mut self, seed: [usize; 3], normal: DVec3) -> Option<Face> {
        self.free.get(&(seed[0], seed[1]))?;
        self.take(seed);
        let mut face = Face { corners: seed.into(), normal };
        // A larger face has a better normal, so each side gets another try until a whole round adds nothing.
        let (mut side, mut failures) = (0, 0);
        while failures < face.corners.len() {
            if self.extend(&mut face, side).is_some() {
                failures = 0;
            } else {
                (side, failures) = ((side + 1) % face.corners.len(), failures + 1);
            }
        }
        Some(face)
    }

    fn take(&mut self, [a, b, c]: [usize; 3]) {
        for edge in [(a, b), (b, c), (c, a)] {
            self.free.remove(&edge);
        }
    }

    /// Adds the triangle across one side, if the face stays flat and convex.
    fn extend(&mut self, face: &mut Face, side: usize) -> Option<()> {
        let (start, end) = (face.corners[side], face.corners[(side + 1) % face.corners.len()]);
        let &tip = self.free.get(&(end, start))?;
        if self.degrees[start] == 3 || self.degrees[end] == 3 || face.corners.contains(&tip) {
            return None;
        }
        let mut corners = face.corners.clone();
        corners.insert(side + 1, tip);
        let normals = [self.newell_normal(&corners), face.normal];
        let normal = normals.into_iter().find(|&normal| self.is_face(&corners, normal))?;
        *face = Face { corners, normal };
        self.take([end, start, tip]);
        self.degrees[start] -= 1;
        self.degrees[end] -= 1;
        Some(())
    }

    fn newell_normal(&self, corners: &[usize]) -> DVec3 {
        let spoke = |corner: usize| self.points[corner] - self.points[corners[0]];
        corners.windows(2).fold(DVec3::default(), |sum, pair| sum + spoke(pair[0]).cross(spoke(pair[1]))).unit()
    }

    fn is_face(&self, corners: &[usize], normal: DVec3) -> bool {
        let corner = |index: usize| self.points[corners[index % corners.len()]];
        let lowest = (0..corners.len()).map(|index| normal.dot(corner(index))).fold(f64::INFINITY, f64::min);
        let turns_left = |at| (corner(at + 1) - corner(at)).cross(corner(at + 2) - corner(at + 1)).dot(normal) > 0.0;
        (0..corners.len()).all(turns_left)
            && self.points.iter().all(|&point| normal.dot(point) <= lowest + self.tolerance)
    }
}
