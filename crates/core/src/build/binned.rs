//! The best build, top down by binned SAH, with [size](super::cost) in the place of area. It bins a sample of a large
//! range, and tries every split of a small one.

use core::ops::Range;

use boxwood_geom::internal::{Packed, Pick, f32x4};

use super::builder::Arrangement;
use super::cost::size;
use super::layout::{Layout, Splitter};
use super::split::{self, center_bounds, half_center, weight};
use crate::tree::Entry;

/// More bins than this find hardly better splits.
const BINS: usize = 16;
/// The most items that are binned. A sample of this size finds as good a plane as all of them do.
const SAMPLE: usize = 1024;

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
        split::promote_big(&mut self.0[range])
    }

    fn split(&mut self, range: Range<usize>, least: usize) -> usize {
        let items = &mut self.0[range];
        if items.len() <= split::MAX_SORTED {
            split::thorough(items, least)
        } else {
            let stride = items.len().div_ceil(SAMPLE);
            let low = split_binned(items, stride).or_else(|| split_binned(items, 1));
            // Without a split, any order will do.
            low.unwrap_or(items.len() / 2).clamp(least, items.len() - least)
        }
    }
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Packed,
    len: u32,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Packed::EMPTY, len: 0 };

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
    let scale = f32x4::splat(BINS as f32) / (centers.max - centers.min);
    let mut bins = [[Bin::EMPTY; BINS]; D];
    for bounds in sample().map(Entry::bounds) {
        // On an axis without spread the product is NaN, which lands in the last bin.
        let at = ((bounds.half_center() - centers.min) * scale).lesser(f32x4::splat(BINS as f32 - 1.0));
        for (bins, bin) in bins.iter_mut().zip(at.fast_trunc_int().to_array()) {
            bins[bin as usize % BINS].add(Bin { bounds, len: stride as u32 });
        }
    }

    let (mut best, mut best_cost) = (None, f32::INFINITY);
    for (axis, bins) in bins.iter().enumerate() {
        let (mut low, mut high, mut high_costs) = (Bin::EMPTY, Bin::EMPTY, [0.0; BINS]);
        for first_high in (1..BINS).rev() {
            high.add(bins[first_high]);
            high_costs[first_high] = high.cost();
        }
        for first_high in 1..BINS {
            low.add(bins[first_high - 1]);
            let cost = low.cost() + high_costs[first_high];
            if cost < best_cost {
                (best, best_cost) = (Some((axis, first_high as f32)), cost);
            }
        }
    }
    let (axis, first_high) = best?;

    // Swapping every item, wanted or not, costs less than the branch would.
    let (origin, scale) = (centers.min.as_array()[axis], scale.as_array()[axis]);
    let mut low = 0;
    for index in 0..items.len() {
        let is_low = (half_center(&items[index], axis) - origin) * scale < first_high;
        items.swap(low, index);
        low += usize::from(is_low);
    }
    Some(low)
}
