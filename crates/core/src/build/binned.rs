//! The best build, top down by binned SAH, with [size](super::cost) in the place of area. It bins a sample of a large
//! range, and tries every split of a small one.

use core::ops::Range;

use boxwood_geom::internal::{SimdAabb, min};

use super::builder::Arrangement;
use super::cost::size;
use super::layout::{Layout, Splitter};
use super::split::{self, center_bounds, half_center, weight, widest_axis};
use crate::tree::Entry;

/// More bins than this find hardly better splits.
const BINS: usize = 16;
/// So many items and an eighth of all are binned. Such a sample finds nearly as good a plane as all of them do.
const MIN_SAMPLE: usize = 64;
/// The most that are binned. In a range of more, trying every axis costs little beside moving the items.
const MAX_SAMPLE: usize = 1024;
/// In a smaller range, an axis is tried if the centres spread along it by this share of the most.
const WIDE_SHARE: f32 = 0.8;

pub(crate) struct Binned<'a, const D: usize>(pub &'a mut [Entry<D>]);

impl<const D: usize> Arrangement<D> for Binned<'_, D> {
    #[inline(always)]
    fn layout(&mut self, range: Range<usize>, levels: u8) -> Layout {
        Layout::new(self, range, levels)
    }

    #[inline(always)]
    fn item(&self, position: usize) -> &Entry<D> {
        &self.0[position]
    }
}

impl<const D: usize> Splitter for Binned<'_, D> {
    fn promote(&mut self, range: Range<usize>) -> usize {
        let are_many = range.len() > split::MAX_SORTED;
        split::promote_big(&mut self.0[range], are_many)
    }

    fn split(&mut self, range: Range<usize>, least: usize) -> usize {
        let items = &mut self.0[range];
        if items.len() <= split::MAX_SORTED {
            split::by_sweep(items, least)
        } else {
            let stride = items.len().div_ceil((MIN_SAMPLE + items.len() / 8).min(MAX_SAMPLE));
            let low = split_binned(items, stride).or_else(|| split_binned(items, 1));
            // Without a split, any order will do.
            low.unwrap_or(items.len() / 2).clamp(least, items.len() - least)
        }
    }
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: SimdAabb,
    len: u32,
}

impl Bin {
    const EMPTY: Self = Self { bounds: SimdAabb::EMPTY, len: 0 };

    #[inline(always)]
    fn add(&mut self, other: Self) {
        *self = Self { bounds: self.bounds.union(other.bounds), len: self.len + other.len };
    }

    /// Infinite for an empty bin, so that no split leaves a side empty.
    #[inline(always)]
    fn cost(&self) -> f32 {
        size(self.bounds) * weight(self.len)
    }
}

/// Moves the items below the best plane to the front, judging by every `stride`-th. Returns their number, unless the
/// centres that it looked at are all as one.
#[inline(never)]
fn split_binned<const D: usize>(items: &mut [Entry<D>], stride: usize) -> Option<usize> {
    let sample = || items.iter().step_by(stride);
    let centers = center_bounds(sample().map(Entry::bounds));
    let spread = centers.sides();
    let least_spread = if items.len() > MAX_SAMPLE { 0.0 } else { WIDE_SHARE * spread[widest_axis::<D>(centers)] };
    let place = |axis: usize| {
        let (origin, scale) = (centers.min.as_array()[axis], BINS as f32 / spread[axis]);
        move |item: &Entry<D>| (half_center(item, axis) - origin) * scale
    };

    let (mut best, mut best_cost) = (None, f32::INFINITY);
    for axis in (0..D).filter(|&axis| spread[axis] >= least_spread) {
        let (place, mut bins) = (place(axis), [Bin::EMPTY; BINS]);
        for item in sample() {
            // On an axis without spread the place is NaN, which lands in the last bin.
            let bin = min(place(item), BINS as f32 - 1.0) as u8;
            bins[usize::from(bin) % BINS].add(Bin { bounds: item.bounds(), len: stride as u32 });
        }
        let (mut low, mut high, mut high_costs) = (Bin::EMPTY, Bin::EMPTY, [0.0; BINS]);
        for first_high in (1..BINS).rev() {
            high.add(bins[first_high]);
            high_costs[first_high] = high.cost();
        }
        // Costs are not negative, so their bits are in order.
        let mut least = u64::MAX;
        for first_high in 1..BINS {
            low.add(bins[first_high - 1]);
            least = least.min(u64::from((low.cost() + high_costs[first_high]).to_bits()) << 32 | first_high as u64);
        }
        let cost = f32::from_bits((least >> 32) as u32);
        if cost < best_cost {
            (best, best_cost) = (Some((axis, f32::from(least as u8))), cost);
        }
    }
    let (axis, first_high) = best?;

    // Swapping every item, wanted or not, costs less than the branch would.
    let (place, mut low) = (place(axis), 0);
    for index in 0..items.len() {
        let item = items[index];
        let is_low = place(&item) < first_high;
        items[index] = items[low];
        items[low] = item;
        low += usize::from(is_low);
    }
    Some(low)
}
