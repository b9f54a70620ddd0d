//! The scratch memory of a traversal.

use core::ops::{Index, IndexMut};

use boxwood_geom::internal::HAS_SIMD;

/// A power of two, so that wrapping an index costs nothing.
pub(super) const SLOTS: usize = 64;

/// Slots that are first written in order, and indexed modulo their number.
///
/// With SIMD they are all cleared at once. Without it that would be a third of a small query, so there each is made by
/// its first write. One of the two fields is always empty.
#[derive(Clone)]
pub(super) struct Slots<T> {
    cleared: [T; if HAS_SIMD { SLOTS } else { 0 }],
    grown: heapless::Vec<T, { if HAS_SIMD { 0 } else { SLOTS } }>,
}

impl<T: Copy + Default> Slots<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { cleared: [T::default(); _], grown: heapless::Vec::new() }
    }

    /// Writes a slot. All before it must have been written.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        if HAS_SIMD || index % SLOTS < self.grown.len() {
            self[index] = value;
        } else {
            _ = self.grown.push(value);
        }
    }

    /// The slots that exist: with SIMD, all of them.
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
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
