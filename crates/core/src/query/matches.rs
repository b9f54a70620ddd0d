//! The iterator over a region's items.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use boxwood_geom::internal::{Boxes, Mask, Probe};
use boxwood_geom::{Aabb, Region};

use super::walk::Walk;
use super::{Buffer, ItemId, View};
use crate::Error;
use crate::store::{Node, NodeId};

/// What decides the lanes that a [`Matches`] enters: any region, or a [`Predicate`].
pub trait Selector<const D: usize> {
    /// The prepared form.
    type Test;

    /// Those of `lanes` that pass.
    fn select(test: &mut Self::Test, boxes: &Boxes<D>, lanes: Mask) -> Mask;
}

impl<const D: usize, R: Region<D>> Selector<D> for R {
    type Test = R::Probe;

    #[inline(always)]
    fn select(probe: &mut R::Probe, boxes: &Boxes<D>, lanes: Mask) -> Mask {
        probe.select(boxes, lanes)
    }
}

/// Stands for the closure of [`query_by`](crate::Queries::query_by) in the type of its [`Matches`].
#[derive(Debug)]
pub struct Predicate<F>(core::marker::PhantomData<F>);

impl<const D: usize, F: FnMut(Aabb<D>) -> bool> Selector<D> for Predicate<F> {
    type Test = F;

    #[inline(always)]
    fn select(test: &mut F, boxes: &Boxes<D>, lanes: Mask) -> Mask {
        lanes.retain(|lane| test(boxes.get(lane)))
    }
}

/// The ids of the items that a region `R` touches, found as they are asked for.
///
/// ```
/// use boxwood_core::{Aabb2, Bvh2, prelude::*};
///
/// let mut tree = Bvh2::<8>::new();
/// tree.rebuild((0..5).map(|i| (i, Aabb2::from_point([i as f32, 0.0]))))?;
///
/// let mut matches = tree.query(Aabb2::EVERYTHING);
/// let mut page = [0; 3];
/// assert_eq!(matches.fill(&mut page).len(), 3);
/// assert_eq!(matches.fill(&mut page).len(), 2);
/// # Ok::<(), boxwood_core::Error>(())
/// ```
#[must_use = "a query does nothing until it is iterated"]
pub struct Matches<'a, const D: usize, R: Selector<D>, Id = u32> {
    /// `None` for an invalid region.
    test: Option<R::Test>,
    walk: Walk<'a, D>,
    /// What is left of the walk's last batch.
    unread: Range<usize>,
    second_tree: &'a [Node<D>],
    generations: &'a [u32],
    id: core::marker::PhantomData<Id>,
}

impl<'a, const D: usize, R: Selector<D>, Id: ItemId> Matches<'a, D, R, Id> {
    #[inline(always)]
    pub(super) fn new(view: View<'a, D, Id>, test: Option<R::Test>) -> Self {
        let [first_tree, second_tree] = view.forest.trees;
        let mut walk = Walk::new(view.forest.filter, view.forest.max_height());
        walk.begin(first_tree, NodeId::ROOT);
        Self { test, walk, unread: 0..0, second_tree, generations: view.generations, id: core::marker::PhantomData }
    }

    #[inline(always)]
    fn peek(&mut self) -> Option<Id> {
        if self.unread.is_empty() {
            self.unread = 0..self.next_batch()?;
        }
        Some(Id::from_link(self.walk.found(self.unread.start), self.generations))
    }

    /// Finds more items, if there are any, and returns their number.
    #[inline(always)]
    fn next_batch(&mut self) -> Option<usize> {
        let test = self.test.as_mut()?;
        loop {
            if self.walk.is_finished() {
                let nodes = Some(core::mem::take(&mut self.second_tree)).filter(|nodes| !nodes.is_empty())?;
                self.walk.begin(nodes, NodeId::ROOT);
            }
            let select = |boxes: &_, lanes| R::select(test, boxes, lanes);
            if let found @ 1.. = self.walk.search(select, |node, place| node.links[place.lane()]) {
                return Some(found);
            }
        }
    }

    /// Writes the next matches to `buffer`, and returns the part that it wrote.
    ///
    /// If that is all of the buffer there may be more: call it again.
    pub fn fill<'b>(&mut self, buffer: &'b mut [Id]) -> &'b [Id] {
        let written = buffer.iter_mut().zip(self).map(|(slot, id)| *slot = id).count();
        &buffer[..written]
    }

    /// Pushes the remaining matches on a vector.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if one does not fit. It is not lost: make room, and call this again.
    pub fn append_to(&mut self, buffer: &mut (impl Buffer<Id> + ?Sized)) -> Result<(), Error> {
        while let Some(id) = self.peek() {
            buffer.push_match(id)?;
            self.unread.start += 1;
        }
        Ok(())
    }
}

impl<const D: usize, R: Selector<D>, Id: ItemId> Iterator for Matches<'_, D, R, Id> {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        let id = self.peek()?;
        self.unread.start += 1;
        Some(id)
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, Id) -> B>(mut self, mut all: B, mut add: F) -> B {
        let mut unread = self.unread.clone();
        loop {
            for index in unread {
                all = add(all, Id::from_link(self.walk.found(index), self.generations));
            }
            let Some(found) = self.next_batch() else { return all };
            unread = 0..found;
        }
    }
}

impl<const D: usize, R: Selector<D>, Id: ItemId> FusedIterator for Matches<'_, D, R, Id> {}

impl<const D: usize, R: Region<D>, Id> Clone for Matches<'_, D, R, Id> {
    fn clone(&self) -> Self {
        Self { walk: self.walk.clone(), unread: self.unread.clone(), ..*self }
    }
}

impl<const D: usize, R: Selector<D>, Id> fmt::Debug for Matches<'_, D, R, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matches").finish_non_exhaustive()
    }
}
