//! Splitting a few entries by full-sweep SAH: sort them along their widest axis, and try every place.

use boxwood_geom::internal::{LANES, SLOTS, SimdAabb, max, order_of, permute, swap};

use super::MIN_LANES;
use super::cost::{size, span};
use crate::tree::Entry;

/// The most entries that are split this way. Sorting by counting is quadratic, and the fastest way up to about here.
pub(crate) const MAX_SORTED: usize = SLOTS;

/// An entry above this share of its node's size gets a lane of that node.
const PROMOTE_SHARE: f32 = 0.3;
/// The same among many items, where it would swell a whole chain of nodes.
const PROMOTE_SHARE_OF_MANY: f32 = 0.2;

/// About how many nodes `len` entries make, so that splits favour sides that fill theirs.
#[inline(always)]
pub(crate) const fn weight(len: u32) -> f32 {
    /// The lanes in use that larger groups average.
    const TYPICAL_FILL: f32 = 6.5;
    if len <= LANES as u32 { 1.0 } else { (len.div_ceil(LANES as u32) as f32).max(len as f32 * (1.0 / TYPICAL_FILL)) }
}

static WEIGHTS: [f32; MAX_SORTED] = {
    let (mut weights, mut len) = ([0.0; MAX_SORTED], 0);
    while len < MAX_SORTED {
        weights[len] = weight(len as u32);
        len += 1;
    }
    weights
};

/// One coordinate of [`SimdAabb::half_center`].
#[inline(always)]
pub(crate) fn half_center<const D: usize>(entry: &Entry<D>, axis: usize) -> f32 {
    entry.aabb.min[axis] * 0.25 + entry.aabb.max[axis] * 0.25
}

/// The box around the [half centres](SimdAabb::half_center) of some boxes.
#[inline]
pub(crate) fn center_bounds(boxes: impl Iterator<Item = SimdAabb>) -> SimdAabb {
    boxes.fold(SimdAabb::EMPTY, |all, bounds| all.union(SimdAabb::point(bounds.half_center())))
}

/// [`Splitter::promote`](super::layout::Splitter::promote) for entries in a slice, which may stand for many items.
pub(crate) fn promote_big<const D: usize>(entries: &mut [Entry<D>], are_many: bool) -> usize {
    let share = if are_many { PROMOTE_SHARE_OF_MANY } else { PROMOTE_SHARE };
    let widen = |(all, most): (SimdAabb, f32), bounds| (all.union(bounds), max(most, span(bounds)));
    let (all, widest) = entries.iter().map(Entry::bounds).fold((SimdAabb::EMPTY, 0.0), widen);
    let threshold = share * size(all);
    if widest * widest <= threshold {
        return 0;
    }
    let mut promoted = 0;
    for index in 0..entries.len() {
        if size(entries[index].bounds()) > threshold {
            swap(entries, promoted, index);
            promoted += 1;
        }
    }
    // Among many big ones, none stands out.
    if 2 * promoted <= entries.len() { promoted } else { LANES - MIN_LANES }
}

/// The axis on which some centres spread most.
#[inline(always)]
pub(crate) fn widest_axis<const D: usize>(centers: SimdAabb) -> usize {
    let spread = centers.sides();
    (1..D).fold(0, |widest, axis| if spread[axis] > spread[widest] { axis } else { widest })
}

/// Orders centres by their offsets from the least, which are not negative. The index makes each key unique.
#[inline(always)]
pub(crate) fn sort_key(offset: f32, index: usize) -> i32 {
    (offset.abs().to_bits() & !(MAX_SORTED as u32 - 1) | index as u32) as i32
}

/// Returns the length of the first side. Trying the other axes too would take twice as long, to speed queries by 1%.
pub(crate) fn by_sweep<const D: usize>(entries: &mut [Entry<D>], least: usize) -> usize {
    let centers = center_bounds(entries.iter().map(Entry::bounds));
    let (len, order) = (entries.len(), sorted(entries, centers, widest_axis::<D>(centers)));
    let bounds_at = |position: usize| entries[usize::from(order[position % MAX_SORTED])].bounds();

    // Both sides grow in one loop, whose two chains of unions overlap.
    let (mut low_costs, mut high_costs) = ([0.0; MAX_SORTED], [0.0; MAX_SORTED]);
    let (mut low_side, mut high_side) = (SimdAabb::EMPTY, SimdAabb::EMPTY);
    for count in 1..len - least + 1 {
        low_side = low_side.union(bounds_at(count - 1));
        high_side = high_side.union(bounds_at(len - count));
        low_costs[count % MAX_SORTED] = size(low_side) * WEIGHTS[count % MAX_SORTED];
        high_costs[(len - count) % MAX_SORTED] = size(high_side) * WEIGHTS[count % MAX_SORTED];
    }
    let mut best = u64::MAX;
    for low in least..len - least + 1 {
        // Costs are not negative, so their bits are in order. Of equal splits the most even wins.
        let cost = low_costs[low % MAX_SORTED] + high_costs[low % MAX_SORTED];
        best = best.min(u64::from(cost.to_bits()) << 32 | ((2 * low).abs_diff(len) << 8 | low) as u64);
    }
    permute(entries, &order);
    usize::from(best as u8)
}

/// The entries' indices in the order of their centres.
#[inline(always)]
fn sorted<const D: usize>(entries: &[Entry<D>], centers: SimdAabb, axis: usize) -> [u8; MAX_SORTED] {
    let origin = centers.min.as_array()[axis];
    let mut keys = [0; MAX_SORTED];
    for (index, (key, entry)) in keys.iter_mut().zip(entries).enumerate() {
        *key = sort_key(half_center(entry, axis) - origin, index);
    }
    order_of(&keys, entries.len())
}
