//! What queries about shapes return.

use core::fmt;

/// How two shapes overlap: the way to part them, and one to four points of contact.
///
/// ```
/// use boxwood_geom::{Collide3, Cuboid3};
///
/// let floor = Cuboid3::new([0.0, -1.0, 0.0], [8.0, 1.0, 8.0])?;
/// let block = Cuboid3::new([0.0, 0.75, 0.0], [1.0; 3])?;
/// let manifold = block.manifold(&floor).unwrap();
/// assert_eq!(manifold.push_out(), [0.0, 0.25, 0.0]);
/// assert_eq!(manifold.points().len(), 4);
/// assert!((block + manifold.push_out()).manifold(&floor).is_none());
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Manifold3 {
    normal: [f32; 3],
    depth: f32,
    points: [Contact3; 4],
    len: u32,
}

impl Manifold3 {
    #[inline(always)]
    pub(super) fn new(normal: [f32; 3], depth: f32, points: impl Iterator<Item = Contact3>) -> Self {
        let mut manifold =
            Self { normal, depth, points: [Contact3 { position: [0.0; 3], depth: 0.0, feature: 0 }; 4], len: 0 };
        for (slot, point) in manifold.points.iter_mut().zip(points) {
            *slot = point;
            manifold.len += 1;
        }
        manifold
    }

    /// The unit vector from `other` toward `self`.
    #[inline]
    pub fn normal(&self) -> [f32; 3] {
        self.normal
    }

    /// How far `self` must move along the normal to only touch `other`. It is above zero.
    #[inline]
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// The normal times the depth: for convex shapes, the shortest move of `self` that parts them.
    #[inline]
    pub fn push_out(&self) -> [f32; 3] {
        self.normal.map(|component| component * self.depth)
    }

    /// One to four points: the deepest, and those that span the most area with it. Their order is not by depth.
    #[inline]
    pub fn points(&self) -> &[Contact3] {
        self.points.get(..self.len as usize).unwrap_or_default()
    }
}

impl PartialEq for Manifold3 {
    fn eq(&self, other: &Self) -> bool {
        (self.normal, self.depth, self.points()) == (other.normal, other.depth, other.points())
    }
}

impl fmt::Debug for Manifold3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Manifold3")
            .field("normal", &self.normal)
            .field("depth", &self.depth)
            .field("points", &self.points())
            .finish()
    }
}

/// A point of a [`Manifold3`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Contact3 {
    pub(super) position: [f32; 3],
    pub(super) depth: f32,
    pub(super) feature: u32,
}

impl Contact3 {
    /// Where it is, on the surface of `other`.
    #[inline]
    pub fn position(&self) -> [f32; 3] {
        self.position
    }

    /// The overlap here, along the normal: above zero, and at most the manifold's.
    #[inline]
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// A number that stays the same while the same corners, edges and faces touch, to carry impulses from step to step.
    #[inline]
    pub fn feature(&self) -> u32 {
        self.feature
    }
}

/// The space between two shapes that are apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Separation3 {
    pub(super) distance: f32,
    pub(super) normal: [f32; 3],
    pub(super) point: [f32; 3],
}

impl Separation3 {
    /// The shortest distance between them. It is above zero.
    #[inline]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The unit vector from `other` toward `self`.
    #[inline]
    pub fn normal(&self) -> [f32; 3] {
        self.normal
    }

    /// The point of `other` nearest to `self`. The nearest point of `self` is the distance on from it, along the normal.
    #[inline]
    pub fn point(&self) -> [f32; 3] {
        self.point
    }
}

/// Where a ray or a moving shape first touches a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RayHit3 {
    /// When: in units of the ray's direction, or as a share of the displacement.
    pub t: f32,
    /// Where, on the shape that is hit. A ray that starts inside hits where it starts.
    pub point: [f32; 3],
    /// The unit vector out of the shape that is hit.
    pub normal: [f32; 3],
    /// Which triangle of a mesh is hit. It is 0 for a convex shape.
    pub part: u32,
}

/// A manifold of the first four `(position, depth, feature)`.
#[inline]
pub fn manifold3(normal: [f32; 3], depth: f32, points: impl IntoIterator<Item = ([f32; 3], f32, u32)>) -> Manifold3 {
    let points = points.into_iter().map(|(position, depth, feature)| Contact3 { position, depth, feature });
    Manifold3::new(normal, depth, points)
}

/// A separation, from its parts.
#[inline]
pub fn separation3(distance: f32, normal: [f32; 3], point: [f32; 3]) -> Separation3 {
    Separation3 { distance, normal, point }
}

/// A hit, from its parts.
#[inline]
pub fn ray_hit3(t: f32, point: [f32; 3], normal: [f32; 3], part: u32) -> RayHit3 {
    RayHit3 { t, point, normal, part }
}
