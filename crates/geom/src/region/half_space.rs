//! Convex regions, as the planes around them.

use super::probe::{Probe, ToProbe};
use crate::math::{all_axes, assert_dimension};
use crate::region::fault::Fault;
use crate::simd::{Mask, WideAabb, f32x8};
use crate::{Aabb, Region};

/// The points `p` where `normal · p + offset >= 0`.
///
/// A borrowed slice or array of these is a [`Region`]. A box touches it unless one of them excludes the whole box, so
/// a large box just outside a corner may be kept. No half-space at all excludes nothing.
///
/// ```
/// use boxwood_geom::{Aabb2, HalfSpace2, Region};
///
/// let wedge = &[HalfSpace2::new([1.0, 1.0], 0.0), HalfSpace2::new([1.0, -1.0], 0.0)];
/// assert!(wedge.touches(Aabb2::new([2.0, 1.0], [3.0, 5.0])));
/// assert!(!wedge.touches(Aabb2::new([2.0, 4.0], [3.0, 5.0])));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HalfSpace<const D: usize> {
    normal: [f32; D],
    offset: f32,
}

/// A half-plane.
pub type HalfSpace2 = HalfSpace<2>;
/// One side of a plane.
pub type HalfSpace3 = HalfSpace<3>;

impl<const D: usize> HalfSpace<D> {
    /// The side that `normal` points to. The normal may have any length.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, HalfSpace2, Region};
    /// let above_3 = &[HalfSpace2::new([0.0, 1.0], -3.0)];
    /// assert!(above_3.touches(Aabb2::from_point([0.0, 3.0])) && !above_3.touches(Aabb2::from_point([0.0, 2.0])));
    /// ```
    #[inline]
    pub fn new(normal: impl Into<[f32; D]>, offset: f32) -> Self {
        assert_dimension::<D>();
        Self { normal: normal.into(), offset }
    }

    /// The normal, which points inward.
    #[inline]
    pub fn normal(self) -> [f32; D] {
        self.normal
    }

    /// The value of `normal · p + offset` at the origin.
    #[inline]
    pub fn offset(self) -> f32 {
        self.offset
    }

    /// Whether it is free of NaN.
    #[inline]
    pub fn is_valid(self) -> bool {
        all_axes::<D>(|i| !self.normal[i].is_nan()) & !self.offset.is_nan()
    }

    /// Whether even the farthest corner along the normal is outside. A sum that overflows to NaN excludes nothing.
    #[inline(always)]
    fn excludes(&self, aabb: &Aabb<D>) -> bool {
        let on = |i: usize| match self.normal[i] {
            0.0 => 0.0, // even if the box is infinite
            normal => normal * if normal > 0.0 { aabb.max[i] } else { aabb.min[i] },
        };
        (1..D).fold(on(0), |sum, i| sum + on(i)) + self.offset < 0.0
    }

    #[inline(always)]
    fn excludes_wide(&self, boxes: &WideAabb<D>) -> f32x8 {
        let on = |i: usize| boxes.faces(self.normal[i].is_sign_positive(), i) * self.normal[i];
        ((1..D).fold(on(0), |sum, i| sum + on(i)) + self.offset).simd_lt(f32x8::ZERO)
    }
}

impl<const D: usize> Probe<D> for &[HalfSpace<D>] {
    #[inline(always)]
    fn test(&self, aabb: &Aabb<D>) -> bool {
        !self.iter().any(|plane| plane.excludes(aabb))
    }

    #[inline(always)]
    fn test_wide(&self, boxes: &WideAabb<D>) -> Mask {
        Mask::ALL - Mask::of(self.iter().fold(f32x8::ZERO, |out, plane| out | plane.excludes_wide(boxes)))
    }
}

impl<const D: usize> Region<D> for &[HalfSpace<D>] {}

impl<const D: usize> ToProbe<D> for &[HalfSpace<D>] {
    type Probe = Self;

    #[inline]
    fn to_probe(&self) -> Option<Self> {
        self.iter().all(|plane| plane.is_valid()).then_some(self)
    }

    fn fault(&self) -> Option<Fault> {
        self.iter().find_map(|plane| Fault::nan_in("normal", &plane.normal).or(Fault::nan("offset", plane.offset)))
    }
}

impl<const D: usize, const N: usize> Region<D> for &[HalfSpace<D>; N] {}

impl<'a, const D: usize, const N: usize> ToProbe<D> for &'a [HalfSpace<D>; N] {
    type Probe = &'a [HalfSpace<D>];

    #[inline]
    fn to_probe(&self) -> Option<Self::Probe> {
        (*self).as_slice().to_probe()
    }

    fn fault(&self) -> Option<Fault> {
        self.as_slice().fault()
    }
}
