//! The iterators of a baked BVH.

use core::fmt;
use core::iter::FusedIterator;

use boxwood_geom::internal::Mask;
use boxwood_geom::{Aabb, Region};

use super::node::StoredTree;
use crate::query::{Forest, Links, NodeSource, Selector, WideNode};
use crate::tree::NodeId;
use crate::{Buffer, Error, Layers};

/// The ids of the items of a [`BakedBvh`](crate::BakedBvh) that a region `R` touches. It acts as
/// [`Matches`](crate::Matches) does.
#[must_use = "a query does nothing until it is iterated"]
pub struct BakedMatches<'a, const D: usize, R: Selector<D>> {
    /// `None` for an invalid region.
    test: Option<R::Test>,
    links: Links<D, StoredTree<'a, D>>,
}

impl<'a, const D: usize, R: Selector<D>> BakedMatches<'a, D, R> {
    #[inline(always)]
    pub(super) fn new(forest: Forest<D, StoredTree<'a, D>>, test: Option<R::Test>) -> Self {
        Self { test, links: Links::new(forest) }
    }

    /// See [`Matches::fill`](crate::Matches::fill).
    pub fn fill<'b>(&mut self, buffer: &'b mut [u32]) -> &'b [u32] {
        let written = buffer.iter_mut().zip(self).map(|(slot, id)| *slot = id).count();
        &buffer[..written]
    }

    /// See [`Matches::append_to`](crate::Matches::append_to).
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if a match does not fit. It is not lost.
    pub fn append_to(&mut self, buffer: &mut (impl Buffer<u32> + ?Sized)) -> Result<(), Error> {
        while let Some(id) = self.test.as_mut().and_then(|test| self.links.peek::<R>(test)) {
            buffer.push_match(id)?;
            self.links.advance();
        }
        Ok(())
    }
}

impl<const D: usize, R: Selector<D>> Iterator for BakedMatches<'_, D, R> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        self.links.peek::<R>(self.test.as_mut()?).inspect(|_| self.links.advance())
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, u32) -> B>(mut self, all: B, add: F) -> B {
        let Some(test) = &mut self.test else { return all };
        self.links.fold::<R, B>(test, all, add)
    }
}

impl<const D: usize, R: Selector<D>> FusedIterator for BakedMatches<'_, D, R> {}

impl<const D: usize, R: Region<D>> Clone for BakedMatches<'_, D, R> {
    fn clone(&self) -> Self {
        Self { test: self.test, links: self.links.clone() }
    }
}

impl<const D: usize, R: Selector<D>> fmt::Debug for BakedMatches<'_, D, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BakedMatches").finish_non_exhaustive()
    }
}

/// The id and box of each item of a [`BakedBvh`](crate::BakedBvh), in no useful order.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct BakedIter<'a, const D: usize> {
    tree: StoredTree<'a, D>,
    filter: Option<Layers>,
    /// The nodes that have been begun, and what is left of the last.
    begun: u32,
    lanes: Mask,
    remaining: usize,
}

impl<'a, const D: usize> BakedIter<'a, D> {
    /// Goes through the `len` items that pass a filter.
    pub(super) fn new(tree: StoredTree<'a, D>, filter: Option<Layers>, len: usize) -> Self {
        Self { tree, filter, begun: 0, lanes: Mask::NONE, remaining: len }
    }
}

impl<const D: usize> Iterator for BakedIter<'_, D> {
    type Item = (u32, Aabb<D>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        while self.lanes.is_empty() {
            self.lanes = self.tree.node(NodeId(self.begun)).visible_items(self.filter);
            self.begun += 1;
        }
        let (node, lane) = (self.tree.node(NodeId(self.begun - 1)), self.lanes.next()?);
        Some((node.link(lane), node.aabb(lane)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<const D: usize> ExactSizeIterator for BakedIter<'_, D> {}

impl<const D: usize> FusedIterator for BakedIter<'_, D> {}

impl<const D: usize> fmt::Debug for BakedIter<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.clone()).finish()
    }
}
