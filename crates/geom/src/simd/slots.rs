//! The scratch memory of a traversal.

use core::ops::{Index, IndexMut};

use super::{HAS_SIMD, LANES, Mask, once_in_flash};

/// A power of two, so that wrapping an index costs nothing.
pub const SLOTS: usize = 64;

/// Slots that are first written in order, and indexed modulo their number.
///
/// With SIMD they are all cleared at once. Without it that would be a third of a small query, so there each is made by
/// its first write. One of the two fields is always empty.
#[derive(Clone, Debug)]
pub struct Slots<T> {
    cleared: [T; if HAS_SIMD { SLOTS } else { 0 }],
    grown: heapless::Vec<T, { if HAS_SIMD { 0 } else { SLOTS } }>,
}

impl<T: Copy + Default> Default for Slots<T> {
    #[inline(always)]
    fn default() -> Self {
        Self { cleared: [T::default(); _], grown: heapless::Vec::new() }
    }
}

impl<T: Copy + Default> Slots<T> {
    /// Writes a slot. All before it must have been written.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        if HAS_SIMD || index % SLOTS < self.grown.len() {
            self[index] = value;
        } else {
            _ = self.grown.push(value);
        }
    }

    /// Writes a value for each of `lanes` from `start` on, and returns their number. There must be room for eight, and
    /// `value` may be asked about any lane.
    #[inline(always)]
    pub fn set_each(&mut self, start: usize, lanes: Mask, value: impl Fn(usize) -> T) -> usize {
        if !HAS_SIMD {
            let mut end = start;
            for lane in lanes {
                self.set(end, value(lane));
                end += 1;
            }
            return end - start;
        }
        // Writing every lane and counting only some costs less than one mispredicted branch.
        let (lanes, count) = lanes.listed();
        for (slot, &lane) in self.as_mut_slice()[start..start + LANES].iter_mut().zip(lanes) {
            *slot = value(usize::from(lane) % LANES);
        }
        count
    }

    /// The slots that exist: with SIMD, all of them.
    #[inline(always)]
    fn as_mut_slice(&mut self) -> &mut [T] {
        if HAS_SIMD { &mut self.cleared } else { &mut self.grown }
    }
}

impl<T> Index<usize> for Slots<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        let slots: &[T] = if HAS_SIMD { &self.cleared } else { &self.grown };
        &slots[index % SLOTS]
    }
}

impl<T: Copy + Default> IndexMut<usize> for Slots<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.as_mut_slice()[index % SLOTS]
    }
}

/// Puts at each position the item that was at `order[position]`. There are at most [`SLOTS`].
#[inline(always)]
pub fn permute<T: Copy>(items: &mut [T], order: &[u8; SLOTS]) {
    if HAS_SIMD {
        let mut before = heapless::Vec::<_, SLOTS>::new();
        before.extend(items.iter().copied());
        items.iter_mut().zip(order).for_each(|(slot, &index)| *slot = before[usize::from(index)]);
        return;
    }
    // Here stack is dearer than branches. An item that was swapped away is found by following the order from its place.
    for position in 0..items.len() {
        let mut from = usize::from(order[position % SLOTS]);
        while from < position {
            from = usize::from(order[from % SLOTS]);
        }
        swap(items, position, from);
    }
}

/// `items.swap(a, b)`. Without SIMD that one links `memmove`, which takes 1.5 KB of flash.
#[inline(always)]
pub fn swap<T>(items: &mut [T], a: usize, b: usize) {
    if HAS_SIMD {
        items.swap(a, b);
    } else {
        once_in_flash(|| items.get_disjoint_mut([a, b]).map_or((), |[a, b]| core::mem::swap(a, b)));
    }
}
