//! What queries about shapes return.

use crate::convex::result_types;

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

    /// One to four points: the deepest, and those that span the most area with it. Their order is not by depth.
    #[inline]
    pub fn points(&self) -> &[Contact3] {
        self.points.get(..self.len as usize).unwrap_or_default()
    }
}

result_types!(
    3,
    Manifold3,
    /// A point of a [`Manifold3`].
    ///
    /// ```
    /// # use boxwood_geom::{Capsule3, Collide3, Cuboid3};
    /// let floor = Cuboid3::new([0.0, -1.0, 0.0], [8.0, 1.0, 8.0])?;
    /// let log = Capsule3::from_spine([-1.0, 0.75, 0.0], [1.0, 0.75, 0.0], 1.0)?;
    /// let [before, after] = [log, log + [0.5, 0.0, 0.0]].map(|log| log.manifold(&floor).unwrap().points()[0]);
    /// assert_eq!((before.position(), before.depth()), ([-1.0, 0.0, 0.0], 0.25));
    /// assert_eq!(before.feature(), after.feature());
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    Contact3,
    /// The space between two shapes that are apart, as [`Collide3::separation`](crate::Collide3::separation) gives it.
    Separation3,
    RayHit3
);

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
