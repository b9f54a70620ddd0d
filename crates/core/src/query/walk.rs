//! The traversal that finds the items in a region.

use boxwood_geom::internal::{Boxes, Mask};

use super::frontier::{Found, Frame, Frontier};
use crate::Layers;
use crate::store::{Node, NodeId};

/// Some lanes of one node.
#[derive(Clone, Copy, Default)]
pub(super) struct Lanes {
    pub node: NodeId,
    pub lanes: Mask,
}

impl Frame for Lanes {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.lanes.is_empty()
    }

    #[inline(always)]
    fn rest(self) -> Self {
        Self { lanes: self.lanes.rest(), ..self }
    }
}

/// A search of one subtree, which can stop after any item and go on later.
#[derive(Clone)]
pub(super) struct Walk<'a, const D: usize> {
    nodes: &'a [Node<D>],
    filter: Option<Layers>,
    start: Option<NodeId>,
    frontier: Frontier<Lanes>,
    found: Found<Lanes>,
}

impl<'a, const D: usize> Walk<'a, D> {
    /// A walk with nothing to search yet.
    #[inline(always)]
    pub fn new(filter: Option<Layers>, max_height: usize) -> Self {
        Self { nodes: &[], filter, start: None, frontier: Frontier::new(max_height), found: Found::new() }
    }

    /// Turns a new or finished walk to a subtree.
    #[inline(always)]
    pub fn begin(&mut self, nodes: &'a [Node<D>], start: NodeId) {
        (self.nodes, self.start) = (nodes, (!nodes.is_empty()).then_some(start));
    }

    /// The node and lane of the next item that `select` keeps, which stays next until [`advance`](Self::advance).
    #[inline(always)]
    pub fn peek(&mut self, select: impl FnMut(&Boxes<D>, Mask) -> Mask) -> Option<(&'a Node<D>, usize)> {
        if self.found.is_empty() {
            if self.start.is_none() && !self.found.was_full() {
                return None;
            }
            self.search(select);
            if self.found.is_empty() {
                return None;
            }
        }
        let next = self.found.peek();
        Some((&self.nodes[next.node], next.lanes.first()))
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.found.advance();
    }

    #[inline(never)]
    fn search(&mut self, mut select: impl FnMut(&Boxes<D>, Mask) -> Mask) {
        let (nodes, filter, mut start) = (self.nodes, self.filter, self.start.take());
        self.frontier.open(|frontier| {
            self.found.refill(|| {
                let id = match frontier.pop() {
                    Some(waiting) => nodes[waiting.node].child(waiting.lanes.first()),
                    None => start.take()?,
                };
                let node = &nodes[id];
                let hits = select(&node.boxes, node.visible(filter));
                frontier.push(Lanes { node: id, lanes: hits & node.children });
                Some(Lanes { node: id, lanes: hits & node.items })
            });
        });
    }
}
