//! What a tree can be asked about, and the traits that join those shapes to the traversals.

mod aabb;
mod boxes;
#[allow(missing_docs, reason = "hidden, and the fields of its variants explain themselves")]
pub(crate) mod fault;
mod frustum;
mod half_space;
pub(crate) mod probe;
mod projection;
mod ray;
pub(crate) mod slabs;
mod sphere;
mod sweep;

pub use aabb::{Aabb, Aabb2, Aabb3};
pub use frustum::{ClipDepth, Frustum};
pub use half_space::{HalfSpace, HalfSpace2, HalfSpace3};
pub use projection::Projection;
pub use ray::{Ray, Ray2, Ray3};
pub use sphere::{Sphere, Sphere2, Sphere3};
pub use sweep::{Sweep, Sweep2, Sweep3};

use probe::{Probe, ToProbe};
use slabs::Slabs;

/// A part of space that a tree can be searched with.
///
/// Regions are [`Aabb`], a point as `[f32; D]`, [`Sphere`], [`Ray`], [`Sweep`], [`Frustum`], a borrowed slice or
/// array of [`HalfSpace`]s, and references to any of these. The trait is sealed.
///
/// ```
/// use boxwood_geom::{Aabb2, Region, Sphere2};
///
/// let blast = Sphere2::new([0.0, 0.0], 5.0);
/// assert!(blast.touches(Aabb2::new([3.0, 4.0], [9.0, 9.0])));
/// ```
pub trait Region<const D: usize>: ToProbe<D> {
    /// Whether the region touches the box. A tree's query returns exactly the items for which this is true.
    ///
    /// It is false if the region or the box is invalid.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Region};
    /// let button = Aabb2::new([0.0, 0.0], [4.0, 1.0]);
    /// assert!([4.0, 0.5].touches(button)); // a point is a region
    /// ```
    #[inline]
    fn touches(&self, aabb: Aabb<D>) -> bool {
        self.to_probe().is_some_and(|probe| probe.test(&aabb)) && aabb.is_valid()
    }
}

impl<const D: usize, R: Region<D>> Region<D> for &R {}

/// A region that travels, so that one box is met before another: [`Ray`] and [`Sweep`]. The trait is sealed.
///
/// ```
/// use boxwood_geom::{Aabb2, Cast, Sweep2};
///
/// let falling = Sweep2::new(Aabb2::new([0.0, 2.0], [1.0, 3.0]), [0.0, -4.0]);
/// let floor = Aabb2::new([-9.0, -1.0], [9.0, 0.0]);
/// assert_eq!(falling.entry(floor), Some(0.5));
/// assert_eq!(falling.normal(floor), Some([0.0, 1.0]));
/// ```
pub trait Cast<const D: usize>: Region<D> + ToProbe<D, Probe = Slabs<D>> {
    /// The first `t` at which it touches the box: the start of its range, if it begins inside.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Cast, Ray2};
    /// let (room, ray) = (Aabb2::new([0.0, 0.0], [4.0, 4.0]), Ray2::new([1.0, 1.0], [1.0, 0.0]));
    /// assert_eq!(ray.entry(room), Some(0.0));
    /// assert_eq!(ray.entry(room.translated([6.0, 0.0])), Some(5.0));
    /// ```
    #[inline]
    fn entry(&self, aabb: Aabb<D>) -> Option<f32> {
        self.to_probe()?.entry(&aabb).filter(|_| aabb.is_valid())
    }

    /// The outward normal of the face that it enters by; at an edge, of the face on the lowest axis.
    ///
    /// `None` if it misses, or begins in the box and so enters by no face.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Cast, Ray2};
    /// let brick = Aabb2::new([2.0, 0.0], [4.0, 1.0]);
    /// assert_eq!(Ray2::new([0.0, 0.5], [1.0, 0.0]).normal(brick), Some([-1.0, 0.0]));
    /// assert_eq!(Ray2::new([3.0, 0.5], [1.0, 0.0]).normal(brick), None);
    /// ```
    #[inline]
    fn normal(&self, aabb: Aabb<D>) -> Option<[f32; D]> {
        self.entry(aabb)?;
        self.to_probe()?.entry_normal(&aabb)
    }
}

impl<const D: usize, C: Cast<D>> Cast<D> for &C {}
