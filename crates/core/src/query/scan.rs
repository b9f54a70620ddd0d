//! Iterators that read the nodes in memory order.

use core::fmt;
use core::iter::FusedIterator;

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Mask, SimdAabb};

use super::source::LiveForest;
use super::{ItemId, View};
use crate::tree::{Entry, Node, NodeId, bounds_of, depth_of};

/// The items of a forest.
#[derive(Clone)]
pub(crate) struct Entries<'a, const D: usize> {
    /// The first tree starts with the node being read.
    rest: LiveForest<'a, D>,
    read: Mask,
}

impl<const D: usize> Iterator for Entries<'_, D> {
    type Item = Entry<D>;

    #[inline]
    fn next(&mut self) -> Option<Entry<D>> {
        loop {
            let [nodes, second] = &mut self.rest.trees;
            let Some((node, later)) = nodes.split_first() else {
                *nodes = Some(core::mem::take(second)).filter(|second| !second.is_empty())?;
                continue;
            };
            if let Some(lane) = ((node.items & node.visible(self.rest.filter)) - self.read).next() {
                self.read = self.read | Mask::lane(lane);
                return Some(node.entry(lane));
            }
            (*nodes, self.read) = (later, Mask::NONE);
        }
    }
}

impl<'a, const D: usize> LiveForest<'a, D> {
    pub fn entries(self) -> Entries<'a, D> {
        Entries { rest: self, read: Mask::NONE }
    }
}

/// The id and box of each item of a structure, in no useful order.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct Iter<'a, const D: usize, Id = u32> {
    entries: Entries<'a, D>,
    view: View<'a, D, Id>,
    remaining: usize,
}

impl<'a, const D: usize, Id: ItemId> Iter<'a, D, Id> {
    /// Goes through the `len` items of a view.
    pub(crate) fn new(view: View<'a, D, Id>, len: usize) -> Self {
        Self { entries: view.forest.entries(), view, remaining: len }
    }
}

impl<const D: usize, Id: ItemId> Iterator for Iter<'_, D, Id> {
    type Item = (Id, Aabb<D>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.entries.next().map(|entry| (self.view.id(entry.link), entry.aabb))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<const D: usize, Id: ItemId> ExactSizeIterator for Iter<'_, D, Id> {}

impl<const D: usize, Id: ItemId> FusedIterator for Iter<'_, D, Id> {}

impl<const D: usize, Id: ItemId> fmt::Debug for Iter<'_, D, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.clone()).finish()
    }
}

/// The box and depth of each node of a structure, for debug drawing.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is iterated"]
pub struct Nodes<'a, const D: usize> {
    rest: LiveForest<'a, D>,
    next: NodeId,
}

impl<const D: usize> Iterator for Nodes<'_, D> {
    type Item = (Aabb<D>, usize);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let ([nodes, second], id) = (self.rest.trees, self.next);
            match nodes.get(id.index()) {
                Some(node) => {
                    self.next.0 += 1;
                    if !node.visible(self.rest.filter).is_empty() {
                        return Some((bounds_of(nodes, id).unpack(), depth_of(nodes, id)));
                    }
                }
                None if second.is_empty() => return None,
                None => (self.rest.trees, self.next) = ([second, &[]], NodeId::ROOT),
            }
        }
    }
}

impl<const D: usize> FusedIterator for Nodes<'_, D> {}

impl<const D: usize> fmt::Debug for Nodes<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'a, const D: usize, Id: ItemId> View<'a, D, Id> {
    /// See [`Queries::bounds`](crate::Queries::bounds).
    pub fn bounds(self) -> Option<Aabb<D>> {
        let forest = self.forest;
        let union = if forest.is_tight && forest.filter.is_none() {
            let roots = forest.trees.into_iter().filter_map(<[Node<D>]>::first);
            roots.fold(SimdAabb::EMPTY, |all, root| all.union(root.boxes.union()))
        } else {
            forest.entries().fold(SimdAabb::EMPTY, |all, entry| all.union(entry.bounds()))
        };
        Some(union.unpack()).filter(|union| union.is_valid())
    }

    /// See [`Queries::nodes`](crate::Queries::nodes).
    pub fn nodes(self) -> Nodes<'a, D> {
        Nodes { rest: self.forest, next: NodeId::ROOT }
    }
}
