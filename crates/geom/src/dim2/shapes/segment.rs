//! Line segments.

use core::borrow::Borrow;

use super::methods::convex_methods;
use crate::convex::{ShapeError, eq_by_value, require_finite};
use crate::dim2::collide::AsConvex;
use crate::dim2::pose::Pose2;
use crate::dim2::proxy::Polygon;
use crate::math::Vec2;

/// The straight line between two points. It has two sides and no area, so its perimeter is twice its length.
///
/// ```
/// use boxwood_geom::Segment2;
///
/// let ledge = Segment2::new([0.0, 0.0], [4.0, 0.0])?;
/// assert_eq!(ledge.distance_to_point([7.0, 4.0]), 5.0);
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Segment2 {
    start: [f32; 2],
    end: [f32; 2],
}

impl Segment2 {
    /// A segment. If the ends are equal, it is a point.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite.
    #[inline]
    pub fn new(start: impl Into<[f32; 2]>, end: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        let segment = Self { start: start.into(), end: end.into() };
        require_finite(&segment.numbers())?;
        Ok(segment)
    }

    #[inline]
    pub(super) fn between([start, end]: [Vec2; 2]) -> Self {
        Self { start: start.into(), end: end.into() }
    }

    /// The first end.
    #[inline]
    pub fn start(&self) -> [f32; 2] {
        self.start
    }

    /// The second end.
    #[inline]
    pub fn end(&self) -> [f32; 2] {
        self.end
    }

    /// The distance between the ends.
    pub fn length(&self) -> f32 {
        (Vec2::of(self.end) - Vec2::of(self.start)).length()
    }

    #[inline]
    fn moved(&self, pose: Pose2) -> Self {
        Self { start: pose.apply(self.start), end: pose.apply(self.end) }
    }

    fn numbers(&self) -> [f32; 4] {
        [self.start[0], self.start[1], self.end[0], self.end[1]]
    }
}

convex_methods!(Segment2, "Segment2::new([-1.0, -2.0], [-1.0, 2.0])?");
eq_by_value!(Segment2);

/// A segment whose ends are not checked.
#[inline]
pub fn segment2([start, end]: [[f32; 2]; 2]) -> Segment2 {
    Segment2 { start, end }
}

impl AsConvex for Segment2 {
    type Kind = Polygon;

    #[inline]
    fn as_convex(&self) -> impl Borrow<Polygon> {
        Polygon::segment(Vec2::of(self.start), Vec2::of(self.end))
    }
}
