//! Convex polygons of up to eight corners.

use core::borrow::Borrow;
use core::fmt;

use super::methods::convex_methods;
use super::segment::Segment2;
use crate::Aabb2;
use crate::convex::{ShapeError, eq_by_value, require, require_finite};
use crate::dim2::collide::AsConvex;
use crate::dim2::polyline::{MAX_CONVEX_CORNERS, convex_corners, hull};
use crate::dim2::pose::Pose2;
use crate::dim2::proxy::Polygon;
use crate::math::Vec2;

/// A convex polygon of up to eight corners, which may be rounded.
///
/// A move rounds each corner to `f32`. To follow a body for long, keep its shape about the origin and take
/// [`transformed`](Self::transformed) of that at each step, so that the rounding does not build up.
///
/// ```
/// use boxwood_geom::{ConvexPolygon2, Pose2};
///
/// let crate_ = ConvexPolygon2::rectangle([0.0, 0.0], [1.0, 0.5])?;
/// assert_eq!(crate_.area(), 2.0);
/// assert_eq!(crate_.rounded(0.25)?.aabb().max, [1.25, 0.75]);
/// assert!(crate_.transformed(Pose2::new([9.0, 0.0], 1.5)).contains_point([9.0, 0.9]));
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct ConvexPolygon2(pub(super) Polygon);

impl ConvexPolygon2 {
    /// The most corners that it holds.
    pub const MAX_CORNERS: usize = MAX_CONVEX_CORNERS;

    /// The polygon with this outline, in either winding. Repeated and collinear points are dropped, and do not count.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite, or the outline is not convex, has no area or has too many corners.
    ///
    /// ```
    /// # use boxwood_geom::ConvexPolygon2;
    /// let ramp = ConvexPolygon2::new(&[[0.0, 0.0], [2.0, 0.0], [4.0, 0.0], [4.0, 2.0], [0.0, 0.0]])?;
    /// assert_eq!(ramp.corners().len(), 3);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn new(points: &[[f32; 2]]) -> Result<Self, ShapeError> {
        Ok(Self(Polygon::new(&convex_corners(points)?, 0.0)))
    }

    /// The smallest convex polygon around any number of points, in any order. Points that only rounding keeps off
    /// an edge are no corners.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite, or the hull has no area or too many corners.
    ///
    /// ```
    /// # use boxwood_geom::ConvexPolygon2;
    /// let cloud = [[2.0, 2.0], [0.0, 0.0], [1.0, 1.5], [2.0, 0.0], [0.0, 2.0]];
    /// assert_eq!(ConvexPolygon2::hull(&cloud)?, ConvexPolygon2::rectangle([1.0, 1.0], [1.0, 1.0])?);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn hull(points: &[[f32; 2]]) -> Result<Self, ShapeError> {
        require_finite(points.as_flattened())?;
        require(points.len() >= 3, ShapeError::TooFewCorners)?;
        let corners = hull(points)?;
        require(corners.len() >= 3, ShapeError::ZeroArea)?;
        Ok(Self(Polygon::new(&corners, 0.0)))
    }

    /// A rectangle along the axes.
    ///
    /// # Errors
    ///
    /// If a corner is not finite, a half size is negative, or a side has no length.
    ///
    /// ```
    /// # use boxwood_geom::ConvexPolygon2;
    /// assert_eq!(ConvexPolygon2::rectangle([5.0, 0.0], [2.0, 1.0])?.aabb().size(), [4.0, 2.0]);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn rectangle(center: impl Into<[f32; 2]>, half_size: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        let (center, half) = (Vec2::of(center), Vec2::of(half_size));
        let aabb = Aabb2::from_center_half_size(center, half);
        require(!aabb.is_finite() || (half.x >= 0.0 && half.y >= 0.0), ShapeError::NegativeSize)?;
        aabb.try_into()
    }

    /// A regular polygon whose first corner is `circumradius` along x from the centre.
    ///
    /// # Errors
    ///
    /// If a corner is not finite, the radius is not above zero or is lost to rounding, or `corners` is not 3 to 8.
    ///
    /// ```
    /// # use boxwood_geom::ConvexPolygon2;
    /// let diamond = ConvexPolygon2::regular([0.0, 0.0], 2.0, 4)?;
    /// assert!(diamond.corners().eq([[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -2.0]]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn regular(center: impl Into<[f32; 2]>, circumradius: f32, corners: usize) -> Result<Self, ShapeError> {
        let center = Vec2::of(center);
        require_finite(&[center.x, center.y, circumradius])?;
        require(circumradius > 0.0, ShapeError::NonPositiveRadius)?;
        require(corners >= 3, ShapeError::TooFewCorners)?;
        require(corners <= Self::MAX_CORNERS, ShapeError::TooManyCorners)?;
        let points: [[f32; 2]; Self::MAX_CORNERS] = core::array::from_fn(|index| {
            let (sin, cos) = libm::sincos(core::f64::consts::TAU * index as f64 / corners as f64);
            // Adding and taking away 4 turns the remainder of a quarter turn, about 1e-16, into zero.
            let [x, y] = [cos, sin].map(|part| (part + 4.0 - 4.0) as f32);
            (center + Vec2::new(x, y) * circumradius).into()
        });
        Self::new(&points[..corners]).or_else(|_| Self::hull(&points[..corners]))
    }

    /// The same corners, grown outward by `radius` in place of any radius that it had.
    ///
    /// # Errors
    ///
    /// If the radius is negative or not finite.
    ///
    /// ```
    /// # use boxwood_geom::ConvexPolygon2;
    /// // To round a box and keep its size, shrink it by the radius first.
    /// let cushion = ConvexPolygon2::rectangle([0.0, 0.0], [0.75, 0.75])?.rounded(0.25)?;
    /// assert!(cushion.aabb().max == [1.0, 1.0] && !cushion.contains_point([1.0, 1.0]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn rounded(&self, radius: f32) -> Result<Self, ShapeError> {
        require_finite(&[radius])?;
        require(radius >= 0.0, ShapeError::NegativeSize)?;
        Ok(Self(self.0.with_radius(radius)))
    }

    /// How far it is grown beyond its corners.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.0.radius()
    }

    /// The corners, counter-clockwise, before rounding.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [f32; 2]> + Clone + use<> {
        self.0.corners().map(Into::into)
    }

    /// The edges between those corners.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2, ConvexPolygon2};
    /// let room = ConvexPolygon2::rectangle([0.0, 0.0], [4.0, 4.0])?;
    /// let ball = Circle2::new([0.0, 0.0], 1.0)?; // kept in by the walls
    /// assert_eq!(room.edges().find_map(|wall| ball.sweep([6.0, 0.0], &wall)).unwrap().t, 0.5);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn edges(&self) -> impl Iterator<Item = Segment2> + Clone + use<> {
        self.0.edges().map(Segment2::between)
    }

    #[inline]
    fn moved(&self, pose: Pose2) -> Self {
        Self(self.0.transformed(pose))
    }

    fn numbers(&self) -> impl Iterator<Item = f32> {
        self.corners().flatten().chain([self.radius()])
    }
}

convex_methods!(ConvexPolygon2, "ConvexPolygon2::rectangle([0.0, 0.0], [1.0, 2.0])?");
eq_by_value!(ConvexPolygon2);

/// The rectangle with exactly the box's corners. It fails if the box is not finite, is inside out or has no area.
///
/// ```
/// # use boxwood_geom::{Aabb2, ConvexPolygon2};
/// let tile = Aabb2::new([0.1, 0.0], [0.7, 1.0]);
/// assert_eq!(ConvexPolygon2::try_from(tile).unwrap().aabb(), tile);
/// ```
impl TryFrom<Aabb2> for ConvexPolygon2 {
    type Error = ShapeError;

    fn try_from(aabb: Aabb2) -> Result<Self, ShapeError> {
        let (low, high) = (Vec2::of(aabb.min), Vec2::of(aabb.max));
        require(aabb.is_finite(), ShapeError::NonFinite)?;
        require(aabb.is_valid(), ShapeError::NegativeSize)?;
        require(low.x < high.x && low.y < high.y, ShapeError::ZeroArea)?;
        Ok(Self(Polygon::new(&[low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)], 0.0)))
    }
}

impl AsConvex for ConvexPolygon2 {
    type Kind = Polygon;

    #[inline(always)]
    fn as_convex(&self) -> impl Borrow<Polygon> {
        &self.0
    }
}

impl fmt::Debug for ConvexPolygon2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corners = fmt::from_fn(|f| f.debug_list().entries(self.corners()).finish());
        f.debug_struct("ConvexPolygon2").field("corners", &corners).field("radius", &self.radius()).finish()
    }
}
