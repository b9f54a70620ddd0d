//! What queries about shapes return.

use core::fmt;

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
    /// The unit vector from `other` toward `self`.
    #[inline]
    pub fn normal(&self) -> [f32; 2] {
        self.normal
    }

    /// How far `self` must move along the normal to only touch `other`. It is above zero.
    #[inline]
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// The normal times the depth: for convex shapes, the shortest move of `self` that parts them.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2, ConvexPolygon2};
    /// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
    /// let ball = Circle2::new([0.0, 0.25], 1.0)?;
    /// assert_eq!((ball + ball.manifold(&floor).unwrap().push_out()).center(), [0.0, 1.0]);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    #[inline]
    pub fn push_out(&self) -> [f32; 2] {
        self.normal.map(|component| component * self.depth)
    }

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

impl PartialEq for Manifold2 {
    fn eq(&self, other: &Self) -> bool {
        (self.normal, self.depth, self.points()) == (other.normal, other.depth, other.points())
    }
}

impl fmt::Debug for Manifold2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { normal, depth, .. } = self;
        f.debug_struct("Manifold2")
            .field("normal", normal)
            .field("depth", depth)
            .field("points", &self.points())
            .finish()
    }
}

/// A point of a [`Manifold2`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Contact2 {
    pub(super) position: [f32; 2],
    pub(super) depth: f32,
    pub(super) feature: u32,
}

impl Contact2 {
    /// Where it is, on the surface of `other`.
    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The overlap here, along the normal: above zero, and at most the manifold's.
    #[inline]
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// A number that stays the same while the same corners and edges touch, to carry impulses from step to step.
    ///
    /// ```
    /// # use boxwood_geom::{Capsule2, Collide2, ConvexPolygon2};
    /// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
    /// let log = Capsule2::from_spine([-1.0, 0.75], [1.0, 0.75], 1.0)?;
    /// let [before, after] = [log, log + [0.5, 0.0]].map(|log| log.manifold(&floor).unwrap().points()[0].feature());
    /// assert_eq!(before, after);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    #[inline]
    pub fn feature(&self) -> u32 {
        self.feature
    }
}

/// The space between two shapes that are apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Separation2 {
    pub(super) distance: f32,
    pub(super) normal: [f32; 2],
    pub(super) point: [f32; 2],
}

impl Separation2 {
    /// The shortest distance between them. It is above zero.
    #[inline]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The unit vector from `other` toward `self`.
    #[inline]
    pub fn normal(&self) -> [f32; 2] {
        self.normal
    }

    /// The point of `other` nearest to `self`. The nearest point of `self` is the distance on from it, along the normal.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2, ConvexPolygon2};
    /// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
    /// let gap = Circle2::new([3.0, 5.0], 1.0)?.separation(&floor).unwrap();
    /// assert_eq!((gap.point(), gap.normal(), gap.distance()), ([3.0, 0.0], [0.0, 1.0], 4.0));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    #[inline]
    pub fn point(&self) -> [f32; 2] {
        self.point
    }
}

/// Where a ray or a moving shape first touches a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RayHit2 {
    /// When: in units of the ray's direction, or as a share of the displacement.
    pub t: f32,
    /// Where, on the shape that is hit. A ray that starts inside hits where it starts.
    pub point: [f32; 2],
    /// The unit vector out of the shape that is hit.
    pub normal: [f32; 2],
    /// Which edge of a mesh is hit. It is 0 for every other shape.
    pub part: u32,
}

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
