//! The tests that a region query runs on a node's lanes.

use boxwood_geom::internal::{Mask, Probe, WideAabb};
use boxwood_geom::{Aabb, Region};

/// What decides the lanes that a [`Matches`](crate::Matches) enters: any region, or a [`Predicate`].
pub trait Selector<const D: usize> {
    /// The prepared form.
    type Test;

    /// Those of `lanes` that pass.
    fn select(test: &mut Self::Test, boxes: &WideAabb<D>, lanes: Mask) -> Mask;
}

impl<const D: usize, R: Region<D>> Selector<D> for R {
    type Test = R::Probe;

    #[inline(always)]
    fn select(probe: &mut R::Probe, boxes: &WideAabb<D>, lanes: Mask) -> Mask {
        probe.select(boxes, lanes)
    }
}

/// Stands for the closure of [`query_by`](crate::Queries::query_by) in the type of its [`Matches`](crate::Matches).
#[derive(Debug)]
pub struct Predicate<F>(core::marker::PhantomData<F>);

impl<const D: usize, F: FnMut(Aabb<D>) -> bool> Selector<D> for Predicate<F> {
    type Test = F;

    #[inline(always)]
    fn select(test: &mut F, boxes: &WideAabb<D>, lanes: Mask) -> Mask {
        lanes.retain(|lane| test(boxes.get(lane)))
    }
}
