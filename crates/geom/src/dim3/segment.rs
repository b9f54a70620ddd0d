//! Line segments.

use super::Pose3;
use super::methods::convex_shape;
use super::query::{CoreKind, ShapeProxy};
use crate::convex::{ShapeError, eq_by_value, require_finite};
use crate::math::Vec3;

/// The straight line between two points.
///
/// ```
/// use boxwood_geom::Segment3;
///
/// let rope = Segment3::new([0.0; 3], [4.0, 0.0, 0.0])?;
/// assert_eq!(rope.distance_to_point([2.0, 3.0, 4.0]), 5.0);
/// assert_eq!((rope.length(), rope.centroid()), (4.0, [2.0, 0.0, 0.0]));
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Segment3 {
    start: [f32; 3],
    end: [f32; 3],
}

impl Segment3 {
    /// A segment. If the ends are equal, it is a point.
    ///
    /// # Errors
    ///
    /// If a coordinate, or the difference of two, is not finite.
    #[inline]
    pub fn new(start: impl Into<[f32; 3]>, end: impl Into<[f32; 3]>) -> Result<Self, ShapeError> {
        let (start, end) = (start.into(), end.into());
        require_finite(&(Vec3::of(end) - Vec3::of(start)).to_array())?;
        Ok(Self { start, end })
    }

    /// The first end.
    #[inline]
    pub fn start(&self) -> [f32; 3] {
        self.start
    }

    /// The second end.
    #[inline]
    pub fn end(&self) -> [f32; 3] {
        self.end
    }

    /// The distance between the ends.
    pub fn length(&self) -> f32 {
        (Vec3::of(self.end) - Vec3::of(self.start)).safe_length()
    }

    #[inline(always)]
    pub(super) fn prepared(&self) -> ShapeProxy<'static> {
        ShapeProxy::segment(Vec3::of(self.start), Vec3::of(self.end))
    }

    #[inline]
    fn shifted(&self, offset: Vec3) -> Self {
        Self { start: (Vec3::of(self.start) + offset).into(), end: (Vec3::of(self.end) + offset).into() }
    }

    #[inline]
    fn moved(&self, pose: Pose3) -> Self {
        Self { start: pose.apply(self.start), end: pose.apply(self.end) }
    }

    fn numbers(&self) -> [f32; 6] {
        bytemuck::cast([self.start, self.end])
    }
}

convex_shape!(Segment3, Some(CoreKind::Segment));
eq_by_value!(Segment3);
