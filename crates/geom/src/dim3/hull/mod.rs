//! Convex hulls: the shape, its stored form, and with an allocator its builder.

#[cfg(feature = "alloc")]
mod build;
mod face;
mod stored;
mod vector;

use core::{fmt, ops::Add};

#[cfg(feature = "alloc")]
pub use build::{bake_coarse_hull, bake_cylinder, bake_hull};
pub use face::HullFace3;

use super::Pose3;
use super::collide::Convex3;
use super::query::{CoreKind, ShapeProxy};
use crate::convex::{require, require_finite};
use crate::math::canonical_bits;
use crate::{BakedError, ShapeError};

/// A solid convex polyhedron of up to 256 corners, over baked bytes that it borrows.
///
/// `boxwood::Hull3` makes the bytes, in a build script say, and this queries them where they lie. Beside them it keeps
/// only a pose and a rounding radius, so placing it takes constant time.
///
/// ```
/// use boxwood_geom::{Ball3, Collide3, Hull3, include_baked};
///
/// // A pyramid, whose tip is at (0, 2, 0).
/// static PYRAMID: &[u8] = include_baked!(concat!(env!("CARGO_MANIFEST_DIR"), "/../interop/saved/hull3.v1.bin"));
///
/// let pyramid = Hull3::from_bytes(PYRAMID)?.translated([0.0, 1.0, 0.0]);
/// assert_eq!(Ball3::new([0.0, 5.0, 0.0], 0.5)?.distance(&pyramid), 1.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Hull3<'a> {
    /// Has passed [`stored::open`], or comes from the builder.
    block: &'a [u8],
    pose: Pose3,
    radius: f32,
}

/// A hull over a block that has been opened before or has just been baked, with a valid radius.
#[inline]
pub fn hull_over(block: &[u8], pose: Pose3, radius: f32) -> Hull3<'_> {
    Hull3 { block, pose, radius }
}

impl<'a> Hull3<'a> {
    /// The most corners that it holds.
    pub const MAX_CORNERS: usize = stored::MAX_CORNERS;

    /// Opens the bytes that `as_bytes` gave, and checks all of them without allocating. Any that follow are ignored.
    ///
    /// # Errors
    ///
    /// If they are truncated, not aligned to 16, of a newer version or another kind, or no convex polyhedron.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Ok(hull_over(stored::open(bytes)?, Pose3::IDENTITY, 0.0))
    }

    /// Its baked form, which is the same on every target and leaves out the pose and the radius.
    #[inline]
    pub fn as_bytes(&self) -> &'a [u8] {
        self.block
    }

    /// The same corners, grown outward by `radius` in place of any radius that it had.
    ///
    /// # Errors
    ///
    /// If the radius is negative or not finite.
    pub fn rounded(&self, radius: f32) -> Result<Self, ShapeError> {
        require_finite(&[radius])?;
        require(radius >= 0.0, ShapeError::NegativeSize)?;
        Ok(Self { radius, ..*self })
    }

    /// How far it is grown beyond its corners.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// All the moves that have placed it since it was made or opened.
    #[inline]
    pub fn pose(&self) -> Pose3 {
        self.pose
    }

    /// The corners, placed and without the radius.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + Clone + use<'a> {
        let pose = self.pose;
        unplaced_corners(self).map(move |corner| pose.apply(corner))
    }

    /// The faces, placed and without the radius. Each is a convex polygon, and coplanar ones are merged.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = HullFace3<'a>> + Clone + use<'a> {
        let (polyhedron, pose) = (stored::reopen(self.block), self.pose);
        (0..stored::face_count(&polyhedron)).map(move |index| HullFace3::new(&polyhedron, index, pose))
    }

    /// The hull, moved by `offset`. `hull + offset` does the same.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: impl Into<[f32; 3]>) -> Self {
        Self { pose: self.pose.translated(offset), ..*self }
    }

    /// The hull, turned about the origin and then translated.
    #[inline]
    #[must_use]
    pub fn transformed(&self, pose: Pose3) -> Self {
        Self { pose: pose * self.pose, ..*self }
    }

    crate::convex_queries3!();

    /// All that tells it from another.
    fn identity(&self) -> (&[u8], [u32; 8]) {
        let ([x, y, z], [i, j, k, w]) = (self.pose.translation(), self.pose.rotation());
        (self.block, [x, y, z, i, j, k, w, self.radius].map(canonical_bits))
    }
}

impl Convex3 for Hull3<'_> {
    const KIND: Option<CoreKind> = Some(CoreKind::Hull);

    #[inline]
    fn proxy(&self) -> ShapeProxy<'_> {
        hull_proxy(*self)
    }
}

/// The proxy of a hull, which may outlive it.
#[inline]
pub fn hull_proxy(hull: Hull3<'_>) -> ShapeProxy<'_> {
    ShapeProxy::hull(stored::reopen(hull.block), hull.pose, hull.radius)
}

impl<P: Into<[f32; 3]>> Add<P> for Hull3<'_> {
    type Output = Self;

    #[inline]
    fn add(self, offset: P) -> Self {
        self.translated(offset)
    }
}

/// By its bytes, its pose and its radius.
impl PartialEq for Hull3<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Hull3<'_> {}

impl core::hash::Hash for Hull3<'_> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// The corners are those before the pose.
impl fmt::Debug for Hull3<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corners = fmt::from_fn(|f| f.debug_list().entries(unplaced_corners(self)).finish());
        f.debug_struct("Hull3")
            .field("corners", &corners)
            .field("pose", &self.pose)
            .field("radius", &self.radius)
            .finish()
    }
}

/// The corners as they are stored.
pub fn unplaced_corners<'a>(hull: &Hull3<'a>) -> impl ExactSizeIterator<Item = [f32; 3]> + Clone + use<'a> {
    let polyhedron = stored::reopen(hull.block);
    (0..polyhedron.corner_count.into()).map(move |index| stored::row(polyhedron.corners, index))
}
