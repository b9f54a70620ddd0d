//! The stored tree that baked BVHs and meshes share, as the traversals read it.

use core::borrow::Borrow;

use boxwood_geom::Aabb;
use boxwood_geom::internal::baked::{BakedError, LeU32, Reader};
use boxwood_geom::internal::{LANES, Mask, WideAabb};

use crate::Layers;
use crate::memory::{Plain, plain_data};
use crate::query::{Forest, NodeSource, WideNode};
use crate::tree::{NodeId, prefetch};

/// No stored tree has more levels of nodes, so a nearest-first search always has room for them.
pub(crate) const MAX_HEIGHT: usize = 16;

/// Nodes start at a multiple of this from the block's start, so that each lies on the fewest cache lines.
pub(super) const NODE_ALIGNMENT: usize = 64;

impl Plain for LeU32 {}

/// Eight boxes, each with an item's link or a child's index. All its words are little-endian.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct StoredNode<const D: usize> {
    boxes: WideAabb<D>,
    links: [LeU32; LANES],
}
plain_data!(StoredNode<D> { boxes, links });

impl<const D: usize> StoredNode<D> {
    #[cfg(feature = "alloc")]
    pub fn new(boxes: WideAabb<D>, links: [u32; LANES]) -> Self {
        Self { boxes: Self { boxes, links: [LeU32::new(0); LANES] }.swapped(), links: links.map(LeU32::new) }
    }

    /// The boxes in the other of the two byte orders: the stored one and the target's.
    #[cfg(any(feature = "alloc", target_endian = "big"))]
    #[inline(always)]
    fn swapped(mut self) -> WideAabb<D> {
        let words: &mut [u32] = bytemuck::cast_slice_mut(core::slice::from_mut(&mut self));
        words.iter_mut().for_each(|word| *word = u32::from_le(*word));
        self.boxes
    }
}

/// Which lanes of a node hold items, and which hold children. They lie apart from the node, which is then a whole number
/// of vectors long.
pub(crate) type Kinds = [u8; 2];

/// The layers of each lane of a node.
pub(crate) type LaneLayers = [LeU32; LANES];

/// A tree in a baked block.
///
/// Once [checked](Self::check): nodes are in breadth-first order from the root; each uses a lane; a child's lane holds
/// the exact union of that child's boxes and layers; an unused lane holds [`Aabb::EMPTY`]; there are at most
/// [`MAX_HEIGHT`] levels.
#[derive(Clone, Copy, Default)]
pub(crate) struct StoredTree<'a, const D: usize> {
    pub nodes: &'a [StoredNode<D>],
    pub kinds: &'a [Kinds],
    /// Empty if all items are in the same layers.
    pub layers: &'a [LaneLayers],
}

impl<'a, const D: usize> StoredTree<'a, D> {
    /// Lends the arrays of `len` nodes, without reading them.
    #[inline(always)]
    pub fn read(reader: &mut Reader<'a>, len: usize, has_layers: bool) -> Result<Self, BakedError> {
        let kinds = reader.slice(len)?;
        reader.align(NODE_ALIGNMENT)?;
        Ok(Self { kinds, nodes: reader.slice(len)?, layers: reader.slice(if has_layers { len } else { 0 })? })
    }

    /// The tree as the traversals take it. A filter needs `layers`.
    #[inline(always)]
    pub fn forest(self, filter: Option<Layers>) -> Forest<D, Self> {
        Forest { trees: [self, Self::default()], filter, height_bound: MAX_HEIGHT as u8, is_tight: true }
    }

    /// The union of all boxes.
    #[inline]
    pub fn bounds(self) -> Aabb<D> {
        if self.is_empty() { Aabb::EMPTY } else { self.node(NodeId::ROOT).bounds() }
    }
}

impl<'a, const D: usize> NodeSource<D> for StoredTree<'a, D> {
    type Node = NodeRef<'a, D>;

    const MAX_HEIGHT: usize = MAX_HEIGHT;

    #[inline(always)]
    fn len(self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    fn node(self, id: NodeId) -> NodeRef<'a, D> {
        // With one length for both arrays, one check does for both.
        let kinds = self.kinds[..self.nodes.len()][id.index()];
        NodeRef { node: &self.nodes[id.index()], kinds, layers: self.layers.get(id.index()) }
    }

    #[inline(always)]
    fn prefetch(self, id: NodeId) {
        let start = self.nodes.as_ptr().wrapping_add(id.index()).cast::<[u8; 64]>();
        (0..=D).for_each(|line| prefetch(start.wrapping_add(line)));
    }

    #[inline(always)]
    fn bytes(self) -> usize {
        size_of_val(self.nodes)
    }
}

/// One node of a [`StoredTree`].
#[derive(Clone, Copy)]
pub(crate) struct NodeRef<'a, const D: usize> {
    node: &'a StoredNode<D>,
    kinds: Kinds,
    layers: Option<&'a LaneLayers>,
}

impl<const D: usize> NodeRef<'_, D> {
    #[inline(always)]
    pub fn used(self) -> Mask {
        self.items() | self.children()
    }

    #[inline(always)]
    pub fn visible_items(self, filter: Option<Layers>) -> Mask {
        self.items() & self.visible(filter)
    }

    #[inline(always)]
    pub fn aabb(self, lane: usize) -> Aabb<D> {
        self.boxes().borrow().get(lane)
    }

    /// The union of its lanes.
    #[inline]
    pub fn bounds(self) -> Aabb<D> {
        self.boxes().borrow().union().unpack()
    }

    /// The layers of a lane, if the tree stores any.
    #[inline(always)]
    pub fn layers(self, lane: usize) -> Option<Layers> {
        self.layers.map(|layers| Layers::from_bits(layers[lane % LANES].get()))
    }
}

impl<const D: usize> WideNode<D> for NodeRef<'_, D> {
    #[inline(always)]
    fn boxes(self) -> impl Borrow<WideAabb<D>> {
        cfg_select! {
            target_endian = "little" => { &self.node.boxes }
            _ => { self.node.swapped() }
        }
    }

    #[inline(always)]
    fn items(self) -> Mask {
        Mask(self.kinds[0])
    }

    #[inline(always)]
    fn children(self) -> Mask {
        Mask(self.kinds[1])
    }

    #[inline(always)]
    fn visible(self, filter: Option<Layers>) -> Mask {
        let (Some(filter), Some(layers)) = (filter, self.layers) else { return self.used() };
        let shares = |lane: usize| u8::from(layers[lane].get() & filter.bits() != 0) << lane;
        self.used() & Mask((0..LANES).fold(0, |mask, lane| mask | shares(lane)))
    }

    #[inline(always)]
    fn link(self, lane: usize) -> u32 {
        self.node.links[lane % LANES].get()
    }
}
