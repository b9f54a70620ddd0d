//! The one node format, which every tree uses and every query reads.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{LANES, Mask, SimdAabb, WideAabb, once_in_flash};
use bytemuck::Pod;

use crate::Layers;
use crate::memory::{Plain, plain_data};

/// A node's place in its tree's slice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct NodeId(pub u32);

impl Plain for NodeId {}

impl NodeId {
    /// The root never moves.
    pub const ROOT: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> LaneId {
        LaneId(self.0 * LANES as u32 + lane as u32)
    }
}

/// One lane of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct LaneId(pub u32);

impl Plain for LaneId {}

impl LaneId {
    #[inline(always)]
    pub fn node(self) -> NodeId {
        NodeId(self.0 / LANES as u32)
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

/// A box with what it stands for: an item, or inside a `Lane` perhaps a child.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))] // so that a slice of them can be lent as sort keys
pub struct Entry<const D: usize> {
    /// The box.
    pub aabb: Aabb<D>,
    /// The item's id, or the child's index.
    pub link: u32,
    /// The item's layers, or at least those of all items under the child.
    pub layers: Layers,
}
plain_data!(Entry<D> { aabb, link, layers });

impl<const D: usize> Entry<D> {
    #[inline(always)]
    pub(crate) fn bounds(&self) -> SimdAabb {
        self.aabb.into()
    }
}

/// All that a lane holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane<const D: usize> {
    pub entry: Entry<D>,
    /// 0 for an item; for a child, its levels of nodes.
    pub height: u8,
}

impl<const D: usize> Lane<D> {
    #[inline(always)]
    pub fn item(entry: Entry<D>) -> Self {
        Self { entry, height: 0 }
    }

    #[inline(always)]
    pub fn child(&self) -> Option<NodeId> {
        (self.height > 0).then_some(NodeId(self.entry.link))
    }
}

/// Eight lanes, each an item, a child or unused.
///
/// An item's lane holds its exact box, and a child's a box around everything under it. An unused lane holds
/// [`Aabb::EMPTY`] and no layer, so unions need no mask. A node that is not in the tree uses no lane.
///
/// A query without a filter reads the boxes and one more cache line, and never the last.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node<const D: usize> {
    pub boxes: WideAabb<D>,

    pub links: [u32; LANES],
    pub items: Mask,
    pub children: Mask,
    padding: [u8; 2],
    /// The lane that leads here. In a free node, the link of the free list.
    pub parent: LaneId,
    /// Each lane's [`Lane::height`]. Loose trees keep only whether it is zero.
    pub heights: [u8; LANES],
    /// The items under this node. Loose trees keep it for cells only.
    pub population: u32,
    /// What only the kind of tree knows the meaning of: see [`Node::own`].
    own: [u32; 3],

    pub layers: [Layers; LANES],
    /// Where an item may move without being placed anew.
    pub loose_bounds: SimdAabb,
}
plain_data!(Node<D> { boxes, links, items, children, padding, parent, heights, population, own, layers, loose_bounds });

impl<const D: usize> Node<D> {
    pub const EMPTY: Self = Self { boxes: WideAabb::EMPTY, ..bytemuck::zeroed() };

    /// Makes it [`EMPTY`](Self::EMPTY).
    #[inline(always)]
    pub fn clear(&mut self) {
        once_in_flash(
            #[inline(always)]
            || {
                *self = bytemuck::zeroed();
                self.boxes.clear();
            },
        );
    }

    /// The twelve bytes that a kind of tree keeps for itself, as its own type. They are zero in a new node.
    #[inline(always)]
    pub fn own<T: Pod>(&self) -> &T {
        bytemuck::cast_ref(&self.own)
    }

    #[inline(always)]
    pub fn own_mut<T: Pod>(&mut self) -> &mut T {
        bytemuck::cast_mut(&mut self.own)
    }

    #[inline(always)]
    pub fn used(&self) -> Mask {
        self.items | self.children
    }

    #[inline(always)]
    pub fn free(&self) -> Mask {
        Mask::ALL - self.used()
    }

    /// The used lanes that pass a filter.
    #[inline(always)]
    pub fn visible(&self, filter: Option<Layers>) -> Mask {
        let Some(filter) = filter else { return self.used() };
        self.used().sharing_bits(&self.layers, Layers::bits, filter.bits())
    }

    #[inline(always)]
    pub fn child(&self, lane: usize) -> NodeId {
        NodeId(self.links[lane % LANES])
    }

    /// The child in the first lane, if no other lane is used. The lane that leads to this node may link to it instead.
    #[inline(always)]
    pub fn only_child(&self) -> Option<NodeId> {
        (self.children == Mask::lane(0) && self.items.is_empty()).then(|| self.child(0))
    }

    #[inline(always)]
    pub fn bounds_of(&self, lane: usize) -> SimdAabb {
        self.boxes.get(lane).into()
    }

    #[inline(always)]
    pub fn entry(&self, lane: usize) -> Entry<D> {
        Entry { aabb: self.boxes.get(lane), link: self.links[lane % LANES], layers: self.layers[lane % LANES] }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Lane<D> {
        once_in_flash(
            #[inline(always)]
            || Lane { entry: self.entry(lane), height: self.heights[lane % LANES] },
        )
    }

    /// The levels of nodes from this one down.
    #[inline(always)]
    pub fn height(&self) -> u8 {
        1 + self.heights.iter().fold(0, |tallest, &height| height.max(tallest))
    }

    /// Writes a lane's box, link and layers, but not what kind it is.
    #[inline(always)]
    pub fn write_entry(&mut self, lane: usize, entry: &Entry<D>) {
        self.boxes.set(lane, entry.aabb);
        self.links[lane % LANES] = entry.link;
        self.layers[lane % LANES] = entry.layers;
    }

    /// Fills a lane that is unused, or holds the same kind.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, value: &Lane<D>) {
        self.write_entry(lane, &value.entry);
        self.heights[lane % LANES] = value.height;
        let kind = if value.height == 0 { &mut self.items } else { &mut self.children };
        *kind = *kind | Mask::lane(lane);
    }

    /// Makes a lane unused, and returns what it held.
    #[inline(always)]
    pub fn take(&mut self, lane: usize) -> Lane<D> {
        once_in_flash(
            #[inline(always)]
            || {
                let taken = self.lane(lane);
                self.write_entry(lane, &Entry { aabb: Aabb::EMPTY, link: 0, layers: Layers::NONE });
                self.heights[lane % LANES] = 0;
                self.items = self.items - Mask::lane(lane);
                self.children = self.children - Mask::lane(lane);
                taken
            },
        )
    }

    #[inline(always)]
    pub fn all_layers(&self) -> Layers {
        self.layers.iter().fold(Layers::NONE, |all, &layers| all | layers)
    }

    /// The tightest lane that can lead to this node, whose index is `id`.
    #[inline(always)]
    pub fn summary(&self, id: NodeId) -> Lane<D> {
        let entry = Entry { aabb: self.boxes.union().unpack(), link: id.0, layers: self.all_layers() };
        Lane { entry, height: self.height() }
    }

    /// Grows the loose bounds to hold a box.
    #[inline(always)]
    pub fn loosen(&mut self, aabb: &Aabb<D>) {
        once_in_flash(
            #[inline(always)]
            || self.loose_bounds = self.loose_bounds.union((*aabb).into()),
        );
    }

    /// Makes the loose bounds tight, once all lanes are written. Returns the lane that should lead to the node.
    pub fn tighten(&mut self, id: NodeId) -> Lane<D> {
        let summary = self.summary(id);
        self.loose_bounds = summary.entry.bounds();
        summary
    }
}

impl<const D: usize> core::ops::Index<NodeId> for [Node<D>] {
    type Output = Node<D>;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Node<D> {
        &self[id.index()]
    }
}

impl<const D: usize> core::ops::IndexMut<NodeId> for [Node<D>] {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<D> {
        &mut self[id.index()]
    }
}

/// The lane that leads to a node, unless it is the root.
#[inline(always)]
pub(crate) fn parent_of<const D: usize>(nodes: &[Node<D>], id: NodeId) -> Option<LaneId> {
    (id != NodeId::ROOT).then(|| nodes[id].parent)
}

/// The number of nodes above this one.
pub(crate) fn depth_of<const D: usize>(nodes: &[Node<D>], id: NodeId) -> usize {
    core::iter::successors(parent_of(nodes, id), |place| parent_of(nodes, place.node())).count()
}

/// The box that queries test before they enter a node.
#[inline(always)]
pub(crate) fn bounds_of<const D: usize>(nodes: &[Node<D>], id: NodeId) -> SimdAabb {
    match parent_of(nodes, id) {
        Some(place) => nodes[place.node()].bounds_of(place.lane()),
        None => nodes[id].boxes.union(),
    }
}
