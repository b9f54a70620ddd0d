//! Triangles.

use core::borrow::Borrow;
use core::fmt;

use super::methods::convex_methods;
use super::segment::Segment2;
use crate::convex::{ShapeError, eq_by_value, require_finite};
use crate::dim2::collide::AsConvex;
use crate::dim2::pose::Pose2;
use crate::dim2::proxy::Polygon;
use crate::math::{Turn, Vec2, orient2d};

/// A solid triangle.
///
/// ```
/// use boxwood_geom::Triangle2;
///
/// let ramp = Triangle2::new([0.0, 0.0], [4.0, 3.0], [4.0, 0.0])?;
/// assert_eq!((ramp.area(), ramp.perimeter()), (6.0, 12.0));
/// assert!(ramp.contains_point([2.0, 1.5]));
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Triangle2(Polygon<1>);

impl Triangle2 {
    /// A triangle, from corners in either winding.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite, or the corners lie on one line.
    pub fn new(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>, c: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        let corners = [a.into(), b.into(), c.into()];
        require_finite(corners.as_flattened())?;
        let [a, b, c] = corners.map(Vec2::of);
        match orient2d(a, b, c) {
            Turn::Left => Ok(Self(Polygon::new(&[a, b, c], 0.0))),
            Turn::Right => Ok(Self(Polygon::new(&[a, c, b], 0.0))),
            Turn::Straight => Err(ShapeError::ZeroArea),
        }
    }

    /// The corners, counter-clockwise from the first that was given.
    ///
    /// ```
    /// # use boxwood_geom::Triangle2;
    /// let clockwise = Triangle2::new([0.0, 0.0], [0.0, 1.0], [1.0, 0.0])?;
    /// assert_eq!(clockwise.corners(), [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    #[inline]
    pub fn corners(&self) -> [[f32; 2]; 3] {
        [0, 1, 2].map(|index| self.0.corner(index).into())
    }

    /// The edges between those corners.
    pub fn edges(&self) -> impl Iterator<Item = Segment2> + Clone + use<> {
        self.0.edges().map(Segment2::between)
    }

    #[inline]
    fn moved(&self, pose: Pose2) -> Self {
        Self(self.0.transformed(pose))
    }

    fn numbers(&self) -> impl Iterator<Item = f32> {
        self.corners().into_iter().flatten()
    }
}

convex_methods!(Triangle2, "Triangle2::new([-1.0, -2.0], [3.0, 0.0], [-1.0, 2.0])?");
eq_by_value!(Triangle2);

impl AsConvex for Triangle2 {
    type Kind = Polygon;

    #[inline]
    fn as_convex(&self) -> impl Borrow<Polygon> {
        self.0.widened()
    }
}

impl fmt::Debug for Triangle2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Triangle2").field("corners", &self.corners()).finish()
    }
}
