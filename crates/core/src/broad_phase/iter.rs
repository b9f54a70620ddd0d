//! The iterators over pairs and events.

use core::fmt;
use core::iter::FusedIterator;
use core::slice;

use super::graph::{Edge, ids};

/// The pairs that began or ended in a step, as `(low id, high id)`, sorted.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct Events<'a>(pub(crate) slice::Iter<'a, u64>);

impl Iterator for Events<'_> {
    type Item = (u32, u32);

    #[inline]
    fn next(&mut self) -> Option<(u32, u32)> {
        self.0.next().copied().map(ids)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Events<'_> {}

impl FusedIterator for Events<'_> {}

impl fmt::Debug for Events<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// All pairs of a step, as `(low id, high id)`, in no useful order.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct Pairs<'a> {
    pub(crate) slots: slice::Iter<'a, [Edge; 2]>,
    pub(crate) remaining: usize,
}

impl Iterator for Pairs<'_> {
    type Item = (u32, u32);

    #[inline]
    fn next(&mut self) -> Option<(u32, u32)> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.slots.by_ref().map(|[low, high]| (low.id, high.id)).find(|(low, high)| low != high)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Pairs<'_> {}

impl FusedIterator for Pairs<'_> {}

impl fmt::Debug for Pairs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
