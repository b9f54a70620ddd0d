//! One face of a hull.

use core::fmt;

use super::stored::{face_loop, row};
use crate::Pose3;
use crate::dim3::query::{Polyhedron, Quad};

/// A face of a placed hull: a convex polygon, flat to rounding.
#[derive(Clone, Copy)]
pub struct HullFace3<'a> {
    all_corners: &'a [[Quad; 3]],
    indices: &'a [u8],
    normal: [f32; 3],
    pose: Pose3,
}

impl<'a> HullFace3<'a> {
    pub(super) fn new(polyhedron: &Polyhedron<'a>, index: usize, pose: Pose3) -> Self {
        let [x, y, z, _] = row(polyhedron.planes, index);
        Self { all_corners: polyhedron.corners, indices: face_loop(polyhedron, index), normal: [x, y, z], pose }
    }

    /// The unit vector that points out of the hull.
    pub fn normal(&self) -> [f32; 3] {
        self.pose.rotate(self.normal)
    }

    /// Its three or more corners, counter-clockwise as seen from outside.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + Clone + use<'a> {
        let Self { all_corners, pose, .. } = *self;
        self.indices().map(move |index| pose.apply(row(all_corners, index)))
    }

    /// Where those come among the hull's `corners()`, for an indexed mesh.
    pub fn indices(&self) -> impl ExactSizeIterator<Item = usize> + Clone + use<'a> {
        self.indices.iter().map(|&index| index.into())
    }
}

impl fmt::Debug for HullFace3<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corners = fmt::from_fn(|f| f.debug_list().entries(self.corners()).finish());
        f.debug_struct("HullFace3").field("normal", &self.normal()).field("corners", &corners).finish()
    }
}
