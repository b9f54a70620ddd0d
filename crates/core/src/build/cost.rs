//! What a box costs the queries that may enter it.
//!
//! The *size* of a box is the square of the sum of its sides. It grows as surface area does, but unlike that it does
//! not vanish for a flat box or a line.

use boxwood_geom::internal::{Boxes, HAS_SIMD, LANES, Mask, Packed, Pick, f32x4, f32x8, min, reduce, u32x8};

/// Sums of sides stop here, so that a size times any number of items is finite.
const MAX_SPAN: f32 = 1e15;

/// The sum of the sides.
#[inline(always)]
pub(crate) fn span(bounds: Packed) -> f32 {
    let [x, y, z, _] = bounds.sides();
    min(x + y + z, MAX_SPAN)
}

#[inline(always)]
pub(crate) fn size(bounds: Packed) -> f32 {
    span(bounds) * span(bounds)
}

#[inline(always)]
fn square_of_sum<const D: usize>(side: impl Fn(usize) -> f32x8) -> f32x8 {
    let span = (1..D).fold(side(0), |sum, axis| sum + side(axis)).lesser(f32x8::splat(MAX_SPAN));
    span * span
}

/// The size of each lane.
#[inline(always)]
pub(crate) fn sizes<const D: usize>(boxes: &Boxes<D>) -> f32x8 {
    if !HAS_SIMD {
        return grown_sizes_by_lane(boxes, Packed::EMPTY);
    }
    square_of_sum::<D>(|axis| boxes.max(axis) - boxes.min(axis))
}

/// The size of each lane once it has grown to hold `bounds`.
#[inline(always)]
pub(crate) fn grown_sizes<const D: usize>(boxes: &Boxes<D>, bounds: Packed) -> f32x8 {
    if !HAS_SIMD {
        return grown_sizes_by_lane(boxes, bounds);
    }
    let (low, high) = (bounds.min.to_array(), bounds.max.to_array());
    square_of_sum::<D>(|axis| {
        boxes.max(axis).greater(f32x8::splat(high[axis])) - boxes.min(axis).lesser(f32x8::splat(low[axis]))
    })
}

/// [`grown_sizes`] without SIMD, as a loop that exists once in flash.
#[inline(never)]
fn grown_sizes_by_lane<const D: usize>(boxes: &Boxes<D>, bounds: Packed) -> f32x8 {
    let mut sizes = [0.0; LANES];
    for lane in 0..LANES {
        let sides = Packed::from(boxes.get(lane)).union(bounds).sides();
        let span = min((1..D).fold(sides[0], |sum, axis| sum + sides[axis]), MAX_SPAN);
        sizes[lane] = span * span;
    }
    f32x8::from_array(sizes)
}

/// The one of `lanes`, which must not be empty, whose cost is least. Costs must be finite and not negative.
#[inline(always)]
pub(crate) fn cheapest(costs: f32x8, lanes: Mask) -> usize {
    // The lane's number takes the place of the cost's last bits, so one minimum finds both. Adding the least normal
    // number keeps those bits safe where subnormals are flushed to zero.
    if !HAS_SIMD {
        let key = |lane: usize| (costs.as_array()[lane] + f32::MIN_POSITIVE).to_bits() as usize / LANES * LANES + lane;
        return lanes.map(key).fold(usize::MAX, usize::min) % LANES;
    }
    let costs = lanes.to_vector().select(costs + f32::MIN_POSITIVE, f32x8::splat(f32::MAX));
    let numbers = u32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
    let keys = (bytemuck::cast::<_, u32x8>(costs) & u32x8::splat(!(LANES as u32 - 1))) | numbers;
    reduce(bytemuck::cast(keys), f32x4::lesser).to_bits() as usize % LANES
}
