//! Moving boxes.

use super::probe::ToProbe;
use super::slabs::{Slabs, reciprocal};
use crate::math::{all_axes, assert_dimension, per_axis};
use crate::region::fault::Fault;
use crate::{Aabb, Cast, Region};

/// A box that moves in a straight line, as `t` runs from 0 to 1.
///
/// Like a [`Ray`](crate::Ray), it never slips past a box that it touches in exact arithmetic.
///
/// Touching counts, so it hits what it rests on at `t = 0`, even as it slides along that or leaves it. Use it to find
/// candidates, and move a character with a shape's [`sweep`](crate::Collide2::sweep), which hits only what it goes into.
///
/// ```
/// # use boxwood_geom::{Aabb2, Cast, Sweep2};
/// let (player, floor) = (Aabb2::new([0.0, 0.0], [1.0, 2.0]), Aabb2::new([-9.0, -1.0], [9.0, 0.0]));
/// let jump = Sweep2::new(player, [1.0, 1.0]);
/// assert_eq!((jump.entry(floor), jump.normal(floor)), (Some(0.0), None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sweep<const D: usize> {
    aabb: Aabb<D>,
    displacement: [f32; D],
}

/// A moving rectangle.
pub type Sweep2 = Sweep<2>;
/// A moving box in space.
pub type Sweep3 = Sweep<3>;

impl<const D: usize> Sweep<D> {
    /// A sweep that starts at `aabb` and ends `displacement` away.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Cast, Sweep2};
    /// let (player, wall) = (Aabb2::new([0.0, 0.0], [1.0, 2.0]), Aabb2::new([3.0, 0.0], [4.0, 9.0]));
    /// assert_eq!(Sweep2::new(player, [8.0, 0.0]).entry(wall), Some(0.25));
    /// ```
    #[inline]
    pub fn new(aabb: Aabb<D>, displacement: impl Into<[f32; D]>) -> Self {
        assert_dimension::<D>();
        Self { aabb, displacement: displacement.into() }
    }

    /// The box at the start.
    #[inline]
    pub fn aabb(&self) -> Aabb<D> {
        self.aabb
    }

    /// The whole move.
    #[inline]
    pub fn displacement(&self) -> [f32; D] {
        self.displacement
    }

    /// The box at `t`.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Cast, Sweep2};
    /// let fall = Sweep2::new(Aabb2::new([0.0, 2.0], [1.0, 3.0]), [0.0, -4.0]);
    /// let t = fall.entry(Aabb2::new([-9.0, -1.0], [9.0, 0.0])).unwrap();
    /// assert_eq!(fall.at(t).min, [0.0, 0.0]);
    /// ```
    #[inline]
    pub fn at(&self, t: f32) -> Aabb<D> {
        self.aabb.translated(per_axis::<D>(|i| t * self.displacement[i]))
    }

    /// Whether the box is valid and the displacement free of NaN. An invalid sweep touches nothing.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.aabb.is_valid() & all_axes::<D>(|i| !self.displacement[i].is_nan())
    }
}

impl<const D: usize> Region<D> for Sweep<D> {}

impl<const D: usize> Cast<D> for Sweep<D> {}

impl<const D: usize> ToProbe<D> for Sweep<D> {
    type Probe = Slabs<D>;

    #[inline(always)]
    fn to_probe(&self) -> Option<Slabs<D>> {
        self.is_valid().then(|| Slabs::new(self.aabb, reciprocal(self.displacement), 0.0, 1.0))
    }

    fn fault(&self) -> Option<Fault> {
        Fault::in_query(self.aabb).or(Fault::nan_in("displacement", &self.displacement))
    }
}
