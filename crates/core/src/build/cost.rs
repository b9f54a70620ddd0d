//! What a box costs the queries that may enter it: the measure behind insertion, splits and `optimize`.
//!
//! The surface area heuristic (SAH) takes a box's area for the chance that a query enters it. We take its *size*, the
//! square of the sum of its sides. That grows as area does, but does not vanish for a flat box or a line, and is the
//! same formula in 2D and 3D. Its eight-lane form is `WideAabb::squared_spans`, which must change with it. Baking has
//! time to spare, and measures true area.

use boxwood_geom::internal::{SimdAabb, WideAabb, f32x8, min};

/// Sums of sides stop here, so that a size times any number of items is finite.
const MAX_SPAN: f32 = 1e15;

/// The sum of the sides.
#[inline(always)]
pub(crate) fn span(bounds: SimdAabb) -> f32 {
    let [x, y, z, _] = bounds.sides();
    min(x + y + z, MAX_SPAN)
}

#[inline(always)]
pub(crate) fn size(bounds: SimdAabb) -> f32 {
    span(bounds) * span(bounds)
}

/// The size of each lane.
#[inline(always)]
pub(crate) fn sizes<const D: usize>(boxes: &WideAabb<D>) -> f32x8 {
    boxes.squared_spans(None, MAX_SPAN)
}

/// The size of each lane once it has grown to hold `bounds`.
#[inline(always)]
pub(crate) fn grown_sizes<const D: usize>(boxes: &WideAabb<D>, bounds: SimdAabb) -> f32x8 {
    boxes.squared_spans(Some(bounds), MAX_SPAN)
}
