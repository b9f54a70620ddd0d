//! A convex hull that owns its bytes.

use std::hash::{Hash, Hasher};
use std::{fmt, ops::Add};

use boxwood_core::internal::baked::SharedBytes;
use boxwood_core::internal::{
    Convex3, CoreKind, ShapeProxy, bake_coarse_hull, bake_cylinder, bake_hull, hull_over, hull_proxy,
};

use crate::{BakedError, BakedKind, HullFace3, Pose3, ShapeError, fixed};

/// A solid convex polyhedron of up to 256 corners.
///
/// Its clones and placed copies share its bytes, so make it once about the origin and take
/// [`transformed`](Self::transformed) of that. [`fixed::Hull3`] is the same over borrowed bytes.
///
/// ```
/// use boxwood::{Ball3, Collide3, Hull3};
///
/// let barrel = Hull3::cylinder(2.0, 0.5, 16)?.translated([0.0, 1.0, 0.0]);
/// let manifold = Ball3::new([0.0, 2.25, 0.0], 0.5)?.manifold(&barrel).unwrap();
/// assert_eq!(manifold.push_out(), [0.0, 0.25, 0.0]);
/// # Ok::<(), boxwood::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct Hull3 {
    block: SharedBytes,
    pose: Pose3,
    radius: f32,
}

impl Hull3 {
    /// The most corners that it holds.
    pub const MAX_CORNERS: usize = fixed::Hull3::MAX_CORNERS;

    /// The convex hull of the points.
    ///
    /// Its corners are some of the points, unchanged. Repeated and inner ones are dropped, and so are those that only
    /// rounding keeps off a face or an edge.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite, the points span no volume, or the hull has more than 256 corners.
    ///
    /// ```
    /// use boxwood::{Hull3, ShapeError};
    ///
    /// let mut points = vec![[0.0, 0.0, 0.0], [3.0, 0.0, 0.0], [0.0, 2.0, 0.0], [1.0, 0.5, 0.0]];
    /// assert_eq!(Hull3::new(&points), Err(ShapeError::ZeroVolume));
    ///
    /// points.push([0.0, 0.0, 1.0]);
    /// assert_eq!(Hull3::new(&points)?.corners().len(), 4);
    /// # Ok::<(), ShapeError>(())
    /// ```
    pub fn new<V: Copy + Into<[f32; 3]>>(points: &[V]) -> Result<Self, ShapeError> {
        bake_hull(&arrays(points)).map(|block| Self::over(SharedBytes::new(&block)))
    }

    /// The hull of at most `max_corners` of the points, and never of more than 256.
    ///
    /// Each corner is the point that stood farthest out of the hull of those before it, so the result lies within the
    /// true hull. It is the true hull if that has few enough corners.
    ///
    /// # Errors
    ///
    /// If `max_corners` is below 4, a coordinate is not finite, or the points span no volume.
    ///
    /// ```
    /// use boxwood::Hull3;
    ///
    /// let spiral = |i: u16| [f32::from(i).cos(), f32::from(i).sin(), (0.37 * f32::from(i)).sin()];
    /// let scan: Vec<_> = (0..2000).map(spiral).collect();
    /// assert!(Hull3::new(&scan).is_err());
    /// assert_eq!(Hull3::with_max_corners(&scan, 32)?.corners().len(), 32);
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    pub fn with_max_corners<V: Copy + Into<[f32; 3]>>(points: &[V], max_corners: usize) -> Result<Self, ShapeError> {
        bake_coarse_hull(&arrays(points), max_corners).map(|block| Self::over(SharedBytes::new(&block)))
    }

    /// A prism of 3 to 128 sides about the origin, along y. Its corners lie on the radius, with an edge toward +x.
    ///
    /// # Errors
    ///
    /// If a size is not finite or not positive, or the number of sides is out of range.
    ///
    /// ```
    /// let nut = boxwood::Hull3::cylinder(1.0, 2.0, 6)?;
    /// assert_eq!((nut.corners().len(), nut.faces().len()), (12, 8));
    /// assert!(nut.corners().any(|corner| corner == [2.0, 0.5, 0.0]));
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    pub fn cylinder(height: f32, radius: f32, sides: usize) -> Result<Self, ShapeError> {
        bake_cylinder(height, radius, sides).map(|block| Self::over(SharedBytes::new(&block)))
    }

    /// Checks and copies the bytes that [`as_bytes`](Self::as_bytes) gave, at any alignment. Any that follow are ignored.
    ///
    /// # Errors
    ///
    /// If they are truncated, of a newer version or another kind, or no convex polyhedron.
    ///
    /// ```
    /// use boxwood::{BakedError, Hull3};
    ///
    /// let hull = Hull3::cylinder(1.0, 1.0, 8)?;
    /// let file = hull.as_bytes().to_vec();
    /// assert_eq!(Hull3::from_bytes(&file)?, hull);
    /// assert!(matches!(Hull3::from_bytes(&file[..100]), Err(BakedError::Truncated { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BakedError> {
        let block = SharedBytes::copy_block(bytes, BakedKind::Hull3)?;
        fixed::Hull3::from_bytes(&block)?;
        Ok(Self::over(block))
    }

    fn over(block: SharedBytes) -> Self {
        Self { block, pose: Pose3::IDENTITY, radius: 0.0 }
    }

    /// These bytes, with the pose and the radius of another hull.
    #[inline]
    pub(crate) fn placed_as(&self, other: fixed::Hull3<'_>) -> Self {
        Self { block: self.block.clone(), pose: other.pose(), radius: other.radius() }
    }

    /// Its baked form, which is the same on every target and leaves out the pose and the radius.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.block
    }

    /// The same hull, placed and rounded, over a borrow of its bytes. Placing that touches no reference count.
    ///
    /// ```
    /// let hull = boxwood::Hull3::cylinder(2.0, 1.0, 8)?;
    /// let row = [0.0, 4.0, 8.0].map(|x| hull.as_fixed().translated([x, 0.0, 0.0]));
    /// assert!(row[2].contains_point([8.5, 0.0, 0.0]));
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    #[inline]
    pub fn as_fixed(&self) -> fixed::Hull3<'_> {
        hull_over(&self.block, self.pose, self.radius)
    }

    /// The same corners, grown outward by `radius` in place of any radius that it had.
    ///
    /// # Errors
    ///
    /// If the radius is negative or not finite.
    ///
    /// ```
    /// let pebble = boxwood::Hull3::cylinder(2.0, 1.0, 8)?.rounded(0.25)?;
    /// assert_eq!(pebble.distance_to_point([0.0, 2.0, 0.0]), 0.75);
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    pub fn rounded(&self, radius: f32) -> Result<Self, ShapeError> {
        self.as_fixed().rounded(radius).map(|hull| self.placed_as(hull))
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
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + Clone {
        self.as_fixed().corners()
    }

    /// The faces, placed and without the radius. Each is a convex polygon, and coplanar ones are merged.
    ///
    /// ```
    /// // Triangles to draw it with, as indices into `corners()`.
    /// let hull = boxwood::Hull3::cylinder(1.0, 1.0, 4)?;
    /// let mut triangles = Vec::new();
    /// for face in hull.faces() {
    ///     let corners: Vec<_> = face.indices().collect();
    ///     triangles.extend(corners[1..].windows(2).map(|side| [corners[0], side[0], side[1]]));
    /// }
    /// assert_eq!(triangles.len(), 12);
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    pub fn faces(&self) -> impl ExactSizeIterator<Item = HullFace3<'_>> + Clone {
        self.as_fixed().faces()
    }

    /// The hull, moved by `offset`, in constant time. `hull + offset` does the same.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: impl Into<[f32; 3]>) -> Self {
        self.placed_as(self.as_fixed().translated(offset))
    }

    /// The hull, turned about the origin and then translated, in constant time.
    ///
    /// ```
    /// use boxwood::{Hull3, Pose3};
    ///
    /// let on_its_side = Pose3::from_axis_angle([0.0, 0.5, 0.0], [0.0, 0.0, 1.0], 90_f32.to_radians());
    /// let log = Hull3::cylinder(4.0, 0.5, 12)?.transformed(on_its_side);
    /// assert!(log.contains_point([1.9, 0.5, 0.0]));
    /// # Ok::<(), boxwood::ShapeError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn transformed(&self, pose: Pose3) -> Self {
        self.placed_as(self.as_fixed().transformed(pose))
    }

    boxwood_core::convex_queries3!();
}

fn arrays<V: Copy + Into<[f32; 3]>>(points: &[V]) -> Vec<[f32; 3]> {
    points.iter().map(|&point| point.into()).collect()
}

impl Convex3 for Hull3 {
    const KIND: Option<CoreKind> = Some(CoreKind::Hull);

    #[inline]
    fn proxy(&self) -> ShapeProxy<'_> {
        hull_proxy(self.as_fixed())
    }
}

/// Copies the bytes, and keeps the pose and the radius.
impl From<fixed::Hull3<'_>> for Hull3 {
    fn from(hull: fixed::Hull3<'_>) -> Self {
        Self { block: SharedBytes::new(hull.as_bytes()), pose: hull.pose(), radius: hull.radius() }
    }
}

impl<P: Into<[f32; 3]>> Add<P> for Hull3 {
    type Output = Self;

    #[inline]
    fn add(self, offset: P) -> Self {
        Self { pose: self.as_fixed().translated(offset).pose(), ..self }
    }
}

/// By its bytes, its pose and its radius.
impl PartialEq for Hull3 {
    fn eq(&self, other: &Self) -> bool {
        self.as_fixed() == other.as_fixed()
    }
}

impl Eq for Hull3 {}

impl Hash for Hull3 {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_fixed().hash(state);
    }
}

impl fmt::Debug for Hull3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_fixed().fmt(f)
    }
}

/// As its corners, its pose and its radius.
#[cfg(feature = "serde")]
impl serde::Serialize for Hull3 {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_fixed().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Hull3 {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        boxwood_core::internal::load_hull(deserializer)
    }
}

/// A valid hull of up to 32 corners, of any size, perhaps placed and rounded.
#[cfg(feature = "arbitrary")]
impl<'a> arbitrary::Arbitrary<'a> for Hull3 {
    fn arbitrary(u: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
        boxwood_core::internal::arbitrary_hull(u)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Hull3 {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.as_fixed().format(f);
    }
}
