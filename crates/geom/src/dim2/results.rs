//! What queries about shapes return.

use crate::convex::result_types;

/// How two shapes overlap: the way to part them, and one or two points of contact.
///
/// ```
/// use boxwood_geom::{Capsule2, Collide2, ConvexPolygon2};
///
/// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
/// let log = Capsule2::from_spine([-2.0, 0.75], [2.0, 0.75], 1.0)?;
/// let manifold = log.manifold(&floor).unwrap();
/// assert_eq!(manifold.push_out(), [0.0, 0.25]);
/// assert_eq!(manifold.points().len(), 2);
/// assert!((log + manifold.push_out()).manifold(&floor).is_none());
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Manifold2 {
    pub(super) normal: [f32; 2],
    pub(super) depth: f32,
    pub(super) points: [Contact2; 2],
    /// The start and end of the points that are in contact.
    pub(super) range: [u8; 2],
}

impl Manifold2 {
    /// One point, or both ends of the span over which two edges overlap: from right to left, looking along the normal.
    ///
    /// ```
    /// # use boxwood_geom::{Collide2, ConvexPolygon2};
    /// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
    /// let manifold = ConvexPolygon2::rectangle([0.0, 0.75], [1.0, 1.0])?.manifold(&floor).unwrap();
    /// assert!(manifold.points().iter().map(|point| point.position()).eq([[1.0, 0.0], [-1.0, 0.0]]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    #[inline]
    pub fn points(&self) -> &[Contact2] {
        self.points.get(self.range[0].into()..self.range[1].into()).unwrap_or_default()
    }
}

result_types!(
    2,
    Manifold2,
    /// A point of a [`Manifold2`].
    ///
    /// ```
    /// # use boxwood_geom::{Capsule2, Collide2, ConvexPolygon2};
    /// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
    /// let log = Capsule2::from_spine([-1.0, 0.75], [1.0, 0.75], 1.0)?;
    /// let [before, after] = [log, log + [0.5, 0.0]].map(|log| log.manifold(&floor).unwrap().points()[0].feature());
    /// assert_eq!(before, after);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    Contact2,
    /// The space between two shapes that are apart.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2, ConvexPolygon2};
    /// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
    /// let gap = Circle2::new([3.0, 5.0], 1.0)?.separation(&floor).unwrap();
    /// assert_eq!((gap.point(), gap.normal(), gap.distance()), ([3.0, 0.0], [0.0, 1.0], 4.0));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    Separation2,
    RayHit2
);

/// A hit.
#[inline]
pub fn ray_hit2(t: f32, point: [f32; 2], normal: [f32; 2], part: u32) -> RayHit2 {
    RayHit2 { t, point, normal, part }
}

/// A separation. The distance must be above zero.
#[inline]
pub fn separation2(distance: f32, normal: [f32; 2], point: [f32; 2]) -> Separation2 {
    Separation2 { distance, normal, point }
}

/// A manifold with the first two of `points`: each a position, a depth and a feature.
#[inline]
pub fn manifold2(normal: [f32; 2], depth: f32, points: impl IntoIterator<Item = ([f32; 2], f32, u32)>) -> Manifold2 {
    let unused = Contact2 { position: [0.0; 2], depth: 0.0, feature: 0 };
    let mut manifold = Manifold2 { normal, depth, points: [unused; 2], range: [0, 0] };
    for (slot, (position, depth, feature)) in manifold.points.iter_mut().zip(points) {
        *slot = Contact2 { position, depth, feature };
        manifold.range[1] += 1;
    }
    manifold
}
