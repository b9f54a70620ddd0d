//! Boxes and points as regions.

use super::probe::{Probe, ToProbe};
use crate::region::fault::Fault;
use crate::simd::{Mask, WideAabb};
use crate::{Aabb, Region};

impl<const D: usize> Region<D> for Aabb<D> {}

impl<const D: usize> ToProbe<D> for Aabb<D> {
    type Probe = Self;

    #[inline(always)]
    fn to_probe(&self) -> Option<Self> {
        self.is_valid().then_some(*self)
    }

    fn fault(&self) -> Option<Fault> {
        Fault::in_query(*self)
    }
}

impl<const D: usize> Probe<D> for Aabb<D> {
    #[inline(always)]
    fn test(&self, aabb: &Aabb<D>) -> bool {
        self.meets(aabb)
    }

    #[inline(always)]
    fn test_wide(&self, boxes: &WideAabb<D>) -> Mask {
        boxes.overlapping(self)
    }

    #[inline(always)]
    fn select(&self, boxes: &WideAabb<D>, lanes: Mask) -> Mask {
        boxes.overlapping_among(lanes, self)
    }
}

impl<const D: usize> Region<D> for [f32; D] {}

impl<const D: usize> ToProbe<D> for [f32; D] {
    type Probe = Aabb<D>;

    #[inline(always)]
    fn to_probe(&self) -> Option<Aabb<D>> {
        Aabb::from_point(*self).to_probe()
    }

    fn fault(&self) -> Option<Fault> {
        Fault::nan_in("point", self)
    }
}
