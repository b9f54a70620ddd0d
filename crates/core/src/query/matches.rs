//! The iterator over a region's items.

use core::fmt;
use core::iter::FusedIterator;

use boxwood_geom::Region;

use super::overlap::Links;
use super::selector::Selector;
use super::{Buffer, ItemId, View};
use crate::Error;
use crate::tree::Node;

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
    links: Links<D, &'a [Node<D>]>,
    generations: &'a [u32],
    id: core::marker::PhantomData<Id>,
}

impl<'a, const D: usize, R: Selector<D>, Id: ItemId> Matches<'a, D, R, Id> {
    #[inline(always)]
    pub(super) fn new(view: View<'a, D, Id>, test: Option<R::Test>) -> Self {
        Self { test, links: Links::new(view.forest), generations: view.generations, id: core::marker::PhantomData }
    }

    #[inline(always)]
    fn peek(&mut self) -> Option<Id> {
        Some(Id::from_link(self.links.peek::<R>(self.test.as_mut()?)?, self.generations))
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
    /// ```
    /// # use boxwood_core::{Aabb2, Bvh2, prelude::*};
    /// let mut tree = Bvh2::<8>::new();
    /// tree.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
    /// let mut found = heapless::Vec::<u32, 4>::new();
    /// tree.query_point([0.5; 2]).append_to(&mut found)?;
    /// assert_eq!(found, [7]);
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if one does not fit. It is not lost: make room, and call this again.
    pub fn append_to(&mut self, buffer: &mut (impl Buffer<Id> + ?Sized)) -> Result<(), Error> {
        while let Some(id) = self.peek() {
            buffer.push_match(id)?;
            self.links.advance();
        }
        Ok(())
    }
}

impl<const D: usize, R: Selector<D>, Id: ItemId> Iterator for Matches<'_, D, R, Id> {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        let id = self.peek()?;
        self.links.advance();
        Some(id)
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, Id) -> B>(mut self, all: B, mut add: F) -> B {
        let Some(test) = &mut self.test else { return all };
        self.links.fold::<R, B>(test, all, |all, link| add(all, Id::from_link(link, self.generations)))
    }
}

impl<const D: usize, R: Selector<D>, Id: ItemId> FusedIterator for Matches<'_, D, R, Id> {}

impl<const D: usize, R: Region<D>, Id> Clone for Matches<'_, D, R, Id> {
    fn clone(&self) -> Self {
        Self { links: self.links.clone(), ..*self }
    }
}

impl<const D: usize, R: Selector<D>, Id> fmt::Debug for Matches<'_, D, R, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matches").finish_non_exhaustive()
    }
}
