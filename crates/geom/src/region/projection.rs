//! From three dimensions to two.

use crate::{Aabb2, Aabb3};

/// The two axes that a 2D view of space keeps.
///
/// ```
/// use boxwood_geom::{Aabb2, Aabb3, Projection};
///
/// let tower = Aabb3::new([1.0, 0.0, 5.0], [2.0, 30.0, 6.0]);
/// assert_eq!(tower.project(Projection::Xz), Aabb2::new([1.0, 5.0], [2.0, 6.0]));
/// assert_eq!(Projection::Xz.point([1.0, 2.0, 3.0]), [1.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Projection {
    /// Drops z.
    Xy,
    /// Drops y: the ground, where y is up.
    Xz,
    /// Drops x.
    Yz,
}

impl Projection {
    /// Projects a point or a direction.
    #[inline]
    pub fn point(self, point: impl Into<[f32; 3]>) -> [f32; 2] {
        let [x, y, z] = point.into();
        match self {
            Self::Xy => [x, y],
            Self::Xz => [x, z],
            Self::Yz => [y, z],
        }
    }
}

impl Aabb3 {
    /// The box's shadow on a plane.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb3, Projection};
    /// let bridge = Aabb3::new([0.0, 5.0, 0.0], [9.0, 6.0, 2.0]);
    /// assert!(bridge.project(Projection::Xz).contains_point([4.0, 1.0])); // seen from above
    /// ```
    #[inline]
    pub fn project(self, projection: Projection) -> Aabb2 {
        Aabb2::new(projection.point(self.min), projection.point(self.max))
    }
}
