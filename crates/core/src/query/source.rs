//! What the traversals read: any source of eight-wide nodes.

use core::borrow::Borrow;

use boxwood_geom::internal::{Mask, WideAabb};

use crate::Layers;
use crate::tree::{Node, NodeId, prefetch};

/// The nodes of one tree. If there is any, [`NodeId::ROOT`] is its root. The default has none.
pub(crate) trait NodeSource<const D: usize>: Copy + Default {
    type Node: WideNode<D>;

    /// No such tree has more levels. A low bound spares a program the code for deep trees.
    const MAX_HEIGHT: usize = usize::MAX;

    /// One past the highest id. Each id below it is a node of the tree, or one that uses no lane.
    fn len(self) -> usize;

    fn node(self, id: NodeId) -> Self::Node;

    /// Starts to load what a traversal reads of a node.
    fn prefetch(self, id: NodeId);

    /// The memory that a traversal ranges over, in bytes.
    fn bytes(self) -> usize;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Prefetches some children of a node, if the tree takes more than so many MiB. While it stays in the caches, that
    /// costs more than it saves.
    #[inline(always)]
    fn prefetch_beyond(self, mebibytes: usize, node: Self::Node, lanes: impl FnOnce() -> Mask) {
        if crate::tree::CAN_PREFETCH && self.bytes() > mebibytes << 20 {
            (lanes() & node.children()).for_each(|lane| self.prefetch(node.child(lane)));
        }
    }
}

/// A reference to a node whose lanes are each an item, a child or unused. A child's box holds all that is under it.
pub(crate) trait WideNode<const D: usize>: Copy {
    fn boxes(self) -> impl Borrow<WideAabb<D>>;

    fn items(self) -> Mask;

    fn children(self) -> Mask;

    /// The used lanes that may hold an item in one of the filter's layers.
    fn visible(self, filter: Option<Layers>) -> Mask;

    /// What names the item in a lane. Any lane may be asked, whatever it holds.
    fn link(self, lane: usize) -> u32;

    #[inline(always)]
    fn child(self, lane: usize) -> NodeId {
        NodeId(self.link(lane))
    }
}

impl<'a, const D: usize> NodeSource<D> for &'a [Node<D>] {
    type Node = &'a Node<D>;

    #[inline(always)]
    fn len(self) -> usize {
        <[_]>::len(self)
    }

    #[inline(always)]
    fn node(self, id: NodeId) -> &'a Node<D> {
        &self[id]
    }

    /// The boxes take a cache line for each axis, and the links one more.
    #[inline(always)]
    fn prefetch(self, id: NodeId) {
        let start = self.as_ptr().wrapping_add(id.index()).cast::<[u8; 64]>();
        (0..=D).for_each(|line| prefetch(start.wrapping_add(line)));
    }

    #[inline(always)]
    fn bytes(self) -> usize {
        size_of_val(self)
    }
}

impl<const D: usize> WideNode<D> for &Node<D> {
    #[inline(always)]
    fn boxes(self) -> impl Borrow<WideAabb<D>> {
        &self.boxes
    }

    #[inline(always)]
    fn items(self) -> Mask {
        self.items
    }

    #[inline(always)]
    fn children(self) -> Mask {
        self.children
    }

    #[inline(always)]
    fn visible(self, filter: Option<Layers>) -> Mask {
        Node::visible(self, filter)
    }

    #[inline(always)]
    fn link(self, lane: usize) -> u32 {
        Node::child(self, lane).0
    }
}

/// The trees behind a query, and which of their items it sees.
#[derive(Clone, Copy)]
pub(crate) struct Forest<const D: usize, S> {
    /// Only a broad phase has a second.
    pub trees: [S; 2],
    pub filter: Option<Layers>,
    /// No tree has more levels than this, which is less than [`FRAMES`](super::FRAMES).
    pub height_bound: u8,
    /// Whether a child's box is the exact union of its lanes, and not just around them.
    pub is_tight: bool,
}

/// The forest of a structure that can change.
pub(crate) type LiveForest<'a, const D: usize> = Forest<D, &'a [Node<D>]>;

impl<const D: usize, S> Forest<D, S> {
    #[inline(always)]
    pub fn max_height(&self) -> usize {
        self.height_bound.into()
    }

    /// See [`Queries::only`](crate::Queries::only).
    #[inline(always)]
    pub fn only(self, layers: Layers) -> Self {
        Self { filter: Some(self.filter.unwrap_or(Layers::ALL) & layers), ..self }
    }
}
