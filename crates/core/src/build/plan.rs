//! A build in two passes: the first groups the items, and the second writes the nodes.
//!
//! A plan has the length of each group of each branch, in the order of building, in the high halves of some words. A
//! leaf has at least four items, so a word for each item is enough.

use core::ops::Range;
use core::slice;

use boxwood_geom::internal::LANES;

use super::builder::Arrangement;
use super::layout::{Layout, Splitter};
use crate::tree::Entry;

/// Writes the plan of a subtree, and returns the number of its nodes.
pub(crate) fn record(
    splitter: &mut impl Splitter,
    range: Range<usize>,
    levels: u8,
    plan: &mut slice::IterMut<'_, u64>,
) -> usize {
    if range.len() <= LANES {
        return usize::from(range.len() > 1);
    }
    let layout = Layout::new(splitter, range, levels);
    layout.groups().zip(&mut *plan).for_each(|(group, word)| *word = (group.len() as u64) << 32);
    1 + layout.groups().map(|group| record(splitter, group, levels - 1, plan)).sum::<usize>()
}

/// Items in their final order, with what is left of their plan.
pub(crate) struct Planned<'a, const D: usize> {
    pub items: &'a [Entry<D>],
    pub plan: slice::Iter<'a, u64>,
}

impl<const D: usize> Arrangement<D> for Planned<'_, D> {
    #[inline(always)]
    fn layout(&mut self, range: Range<usize>, _: u8) -> Layout {
        Layout::of_groups(range, self.plan.by_ref().map(|word| (word >> 32) as usize))
    }

    #[inline(always)]
    fn item(&self, position: usize) -> &Entry<D> {
        &self.items[position]
    }
}
