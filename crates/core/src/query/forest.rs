//! What the traversals know of a structure.

use crate::Layers;
use crate::store::Node;

/// The nodes behind a view, and which of their items it shows.
#[derive(Clone, Copy)]
pub(crate) struct Forest<'a, const D: usize> {
    /// Each starts with its root, or is empty. Only a broad phase has a second.
    pub trees: [&'a [Node<D>]; 2],
    pub filter: Option<Layers>,
    /// No tree has more levels than this, which is less than [`FRAMES`](super::FRAMES).
    pub height_bound: u8,
    /// Whether a child's box is the exact union of its lanes, and not just around them.
    pub is_tight: bool,
}

impl<const D: usize> Forest<'_, D> {
    #[inline(always)]
    pub fn max_height(&self) -> usize {
        self.height_bound.into()
    }
}
