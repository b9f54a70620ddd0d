//! The fast build, a linear BVH (LBVH): sort once along the Z-order curve, and split where the highest bit of the Morton
//! code changes. Unlike the usual one, it gives items that share a code a finer grid, so an outlier does not spoil it.

use core::ops::Range;

use boxwood_geom::internal::{Pick, SimdAabb, f32x4, max, sort_keys, u32x4};

use super::builder::Arrangement;
use super::layout::{Layout, Splitter};
use super::split::center_bounds;
use crate::tree::{Entry, LaneId, Node, prefetch};

const CODE_BITS: u32 = 30;
/// A code is sorted in three digits.
const DIGIT_BITS: u32 = CODE_BITS / 3;
const BUCKETS: usize = 1 << DIGIT_BITS;
/// Below this many items, clearing the buckets costs more than comparing does.
const MIN_RADIX_SORTED: usize = 256;

pub(crate) struct Morton<'a, const D: usize, T: Holder<D>> {
    pub items: &'a [T],
    /// A code above an item's number, in order.
    pub keys: &'a mut [u64],
}

/// What holds numbered items: staged entries by their index, or nodes by their lanes' places.
pub(crate) trait Holder<const D: usize>: Sized {
    fn bounds_in(holders: &[Self], number: u32) -> SimdAabb;
}

impl<const D: usize> Holder<D> for Entry<D> {
    fn bounds_in(entries: &[Self], index: u32) -> SimdAabb {
        entries[index as usize].bounds()
    }
}

impl<const D: usize> Holder<D> for Node<D> {
    fn bounds_in(nodes: &[Self], place: u32) -> SimdAabb {
        nodes[LaneId(place).node()].bounds_of(LaneId(place).lane())
    }
}

/// Fills `keys` with the sorted codes of some boxes, each above the number that came with it. Their half centres must
/// be within `centers`.
#[inline(always)]
pub(crate) fn sort<const D: usize>(
    boxes: impl Iterator<Item = (u32, SimdAabb)>,
    centers: SimdAabb,
    keys: &mut [u64],
    scratch: &mut [u64],
) {
    let grid = Grid::<D>::over(centers);
    let mut len = 0;
    boxes.for_each(|(number, bounds)| {
        keys[len] = key(grid.code(bounds), number);
        len += 1;
    });
    match scratch.split_first_chunk_mut::<{ 3 * BUCKETS / 2 }>() {
        Some((counts, spare)) if (MIN_RADIX_SORTED..=spare.len()).contains(&len) => {
            radix_sort(keys, &mut spare[..len], bytemuck::cast_mut(counts));
        }
        _ => sort_keys(keys),
    }
}

impl<const D: usize, T: Holder<D>> Morton<'_, D, T> {
    /// Gives items that share a code new ones on a grid of their own. One far outlier puts all the rest in one cell.
    #[inline(never)]
    fn refine(&mut self, range: Range<usize>) {
        let (items, keys) = (self.items, &mut self.keys[range]);
        let bounds_of = |key: u64| T::bounds_in(items, key as u32);
        let grid = Grid::<D>::over(center_bounds(keys.iter().map(|&key| bounds_of(key))));
        keys.iter_mut().for_each(|slot| *slot = key(grid.code(bounds_of(*slot)), *slot as u32));
        sort_keys(keys);
        if differing_bits(keys) == 0 {
            // The centres are as one. Counting them off makes even groups.
            (0..).zip(keys).for_each(|(position, slot)| *slot = key(position, *slot as u32));
        }
    }
}

impl<const D: usize> Arrangement<D> for Morton<'_, D, Entry<D>> {
    #[inline(always)]
    fn layout(&mut self, range: Range<usize>, levels: u8) -> Layout {
        Layout::new(self, range, levels)
    }

    #[inline(always)]
    fn item(&self, position: usize) -> &Entry<D> {
        /// Items are read in the order of the keys, and so from all over memory. This is a few leaves on.
        const AHEAD: usize = 24;
        /// The keys of the next few subtrees are about to be bisected, in no order that the processor could foresee.
        const KEYS_AHEAD: usize = 2048;
        if let Some(&key) = self.keys.get(position + AHEAD) {
            // An entry may lie across two cache lines.
            let entry = self.items.as_ptr().wrapping_add(key as u32 as usize);
            prefetch(entry);
            prefetch(entry.wrapping_add(1).wrapping_byte_sub(1));
        }
        prefetch(self.keys.as_ptr().wrapping_add(position + KEYS_AHEAD));
        &self.items[self.keys[position] as u32 as usize]
    }
}

impl<const D: usize, T: Holder<D>> Splitter for Morton<'_, D, T> {
    #[inline(always)]
    fn promote(&mut self, _: Range<usize>) -> usize {
        0
    }

    #[inline(always)]
    fn split(&mut self, range: Range<usize>, least: usize) -> usize {
        if differing_bits(&self.keys[range.clone()]) == 0 {
            self.refine(range.clone());
        }
        let keys = &self.keys[range];
        let bit = 1 << (32 + differing_bits(keys).ilog2());
        keys.partition_point(|key| key & bit == 0).clamp(least, keys.len() - least)
    }
}

#[inline(always)]
pub(crate) fn key(code: u32, index: u32) -> u64 {
    u64::from(code) << 32 | u64::from(index)
}

/// The bits in which the first and the last of some sorted codes differ.
#[inline(always)]
fn differing_bits(keys: &[u64]) -> u32 {
    ((keys[0] ^ keys[keys.len() - 1]) >> 32) as u32
}

/// Square cells over some centres, so that a flat world is not split along its thin axis.
struct Grid<const D: usize> {
    origin: f32x4,
    scale: f32,
}

impl<const D: usize> Grid<D> {
    const CELLS: f32 = (1 << (CODE_BITS / D as u32)) as f32;

    fn over(centers: SimdAabb) -> Self {
        let [x, y, z, _] = centers.sides();
        Self { origin: centers.min, scale: Self::CELLS / max(x, max(y, z)).abs() }
    }

    /// Interleaves the bits of the cell's coordinates. Without any spread the product is NaN, which is the last cell.
    #[inline(always)]
    fn code(&self, bounds: SimdAabb) -> u32 {
        let cell = ((bounds.half_center() - self.origin) * self.scale).pick_min(f32x4::splat(Self::CELLS - 1.0));
        let steps = if D == 2 {
            [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)]
        } else {
            [(16, 0x0300_00FF), (8, 0x0300_F00F), (4, 0x030C_30C3), (2, 0x0924_9249)]
        };
        let mut bits: u32x4 = bytemuck::cast(cell.fast_trunc_int());
        for (shift, mask) in steps {
            bits = (bits | bits << (shift as u32)) & u32x4::splat(mask);
        }
        bits.as_array()[..D].iter().fold(0, |code, bits| code << 1 | bits)
    }
}

/// Sorts by code, lowest digit first. It is stable, so it agrees with sorting whole keys whose numbers were in order.
fn radix_sort(keys: &mut [u64], spare: &mut [u64], counts: &mut [[u32; BUCKETS]; 3]) {
    let digit = |key: u64, place: usize| (key >> (32 + DIGIT_BITS * place as u32)) as usize % BUCKETS;
    counts.as_flattened_mut().fill(0);
    for (slot, &key) in spare.iter_mut().zip(&*keys) {
        *slot = key;
        (0..3).for_each(|place| counts[place][digit(key, place)] += 1);
    }
    let mut totals = [0; 3];
    for bucket in 0..BUCKETS {
        for place in 0..3 {
            totals[place] += core::mem::replace(&mut counts[place][bucket], totals[place]);
        }
    }
    let mut scatter = |place: usize, from: &[u64], to: &mut [u64]| {
        for &key in from {
            let next = &mut counts[place][digit(key, place)];
            to[*next as usize] = key;
            *next += 1;
        }
    };
    scatter(0, spare, keys);
    scatter(1, keys, spare);
    scatter(2, spare, keys);
}
