//! What a camera sees.

use super::probe::{Probe, ToProbe};
use crate::region::fault::Fault;
use crate::simd::{Mask, WideAabb};
use crate::{Aabb3, HalfSpace3, Region};

/// The range of depth after a projection's divide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ClipDepth {
    /// As in Vulkan, Direct3D, Metal and WebGPU.
    ZeroToOne,
    /// As in OpenGL.
    NegOneToOne,
}

/// The six planes around a camera's view. It touches boxes as its [half-spaces](HalfSpace3) do.
///
/// ```
/// use boxwood_geom::{Aabb3, ClipDepth, Frustum, Region};
///
/// // Looks along +z through 90 degrees, from z = 1 to infinity, with reversed depth.
/// let columns = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 0., 1., 0., 0., 1., 0.];
/// let view = Frustum::from_view_projection(columns, ClipDepth::ZeroToOne);
/// assert!(view.touches(Aabb3::from_point([3.0, 0.0, 1e6])));
/// assert!(!view.touches(Aabb3::from_point([3.0, 0.0, 2.0])));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Frustum {
    planes: [HalfSpace3; 6],
}

impl Frustum {
    /// The frustum of a column-major matrix from world to clip space. Depth may be reversed or infinite.
    pub fn from_view_projection(columns: [f32; 16], depth: ClipDepth) -> Self {
        let row = |r: usize| [0, 4, 8, 12].map(|column| columns[column + r]);
        let plane = |[x, y, z, w]: [f32; 4]| HalfSpace3::new([x, y, z], w);
        // A point is in view where -w <= x <= w in clip space, and so on: each bound is a sum of two rows.
        let bound = |r: usize, sign: f32| plane([0, 1, 2, 3].map(|c| row(3)[c] + sign * row(r)[c]));
        let least_depth = match depth {
            ClipDepth::ZeroToOne => plane(row(2)),
            ClipDepth::NegOneToOne => bound(2, 1.0),
        };
        Self::from_planes([bound(0, 1.0), bound(0, -1.0), bound(1, 1.0), bound(1, -1.0), least_depth, bound(2, -1.0)])
    }

    /// The frustum inside six half-spaces, in any order.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb3, Frustum, HalfSpace3, Region};
    /// // The cube from -1 to 1: each normal points inward.
    /// let normals = [[1., 0., 0.], [-1., 0., 0.], [0., 1., 0.], [0., -1., 0.], [0., 0., 1.], [0., 0., -1.]];
    /// let view = Frustum::from_planes(normals.map(|normal| HalfSpace3::new(normal, 1.0)));
    /// assert!(view.touches(Aabb3::from_point([1.0; 3])) && !view.touches(Aabb3::from_point([2.0; 3])));
    /// ```
    pub fn from_planes(planes: [HalfSpace3; 6]) -> Self {
        Self { planes }
    }

    /// The half-spaces, not normalised. From a matrix: the least and the greatest x in clip space, then y, then depth.
    pub fn planes(&self) -> [HalfSpace3; 6] {
        self.planes
    }

    /// Whether it is free of NaN.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.planes.iter().all(|plane| plane.is_valid())
    }
}

impl Region<3> for Frustum {}

impl ToProbe<3> for Frustum {
    type Probe = Self;

    #[inline]
    fn to_probe(&self) -> Option<Self> {
        self.is_valid().then_some(*self)
    }

    fn fault(&self) -> Option<Fault> {
        self.planes.as_slice().fault()
    }
}

impl Probe<3> for Frustum {
    #[inline(always)]
    fn test(&self, aabb: &Aabb3) -> bool {
        self.planes.as_slice().test(aabb)
    }

    #[inline(always)]
    fn test_wide(&self, boxes: &WideAabb<3>) -> Mask {
        self.planes.as_slice().test_wide(boxes)
    }
}
