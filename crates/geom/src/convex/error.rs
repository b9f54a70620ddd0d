//! Why a shape is refused.

use core::fmt;

/// What is wrong with the input to a shape's constructor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ShapeError {
    /// A number is NaN or infinite, or a corner or length worked out from the input overflows.
    NonFinite,
    /// A length, a half size or a rounding radius is below zero.
    NegativeSize,
    /// A radius is zero or below.
    NonPositiveRadius,
    /// The orientation is the zero vector.
    ZeroOrientation,
    /// There are fewer than three points, or than four for a hull in space.
    TooFewCorners,
    /// There are more corners than the shape holds. Repeated and collinear ones are not counted.
    TooManyCorners,
    /// All the corners lie on one line.
    ZeroArea,
    /// The outline has a dent, or winds more than once.
    NotConvex,
    /// The outline crosses or touches itself.
    /// [`Polygon2::self_intersection`](crate::Polygon2::self_intersection) says where.
    SelfIntersecting,
    /// All the points of a hull lie in one plane, as far as rounding can tell.
    ZeroVolume,
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NonFinite => "a coordinate or size is NaN or infinite, or overflows",
            Self::NegativeSize => "a length, half size or rounding radius is negative",
            Self::NonPositiveRadius => "the radius must be greater than zero",
            Self::ZeroOrientation => "the orientation is the zero vector",
            Self::TooFewCorners => "a polygon needs at least 3 corners, and a Hull3 at least 4 to have a volume",
            Self::TooManyCorners => {
                "too many corners: a ConvexPolygon2 holds 8, a Polygon2 4096, and a Hull3 256 (see with_max_corners)"
            }
            Self::ZeroArea => "the corners lie on one line, so the shape has no area",
            Self::NotConvex => "the outline is not convex: use ConvexPolygon2::hull or Polygon2",
            Self::SelfIntersecting => "the outline crosses or touches itself",
            Self::ZeroVolume => "the points are flat: they lie in one plane, so the hull has no volume",
        })
    }
}

impl core::error::Error for ShapeError {}

/// `Ok` if the condition holds.
#[inline]
pub fn require(condition: bool, otherwise: ShapeError) -> Result<(), ShapeError> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Refuses NaN and infinities.
#[inline]
pub fn require_finite(numbers: &[f32]) -> Result<(), ShapeError> {
    require(numbers.iter().all(|number| number.is_finite()), ShapeError::NonFinite)
}
