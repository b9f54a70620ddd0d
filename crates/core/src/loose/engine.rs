//! The loose tree apart from its storage: where items go.
//!
//! It is Ulrich's loose octree: an item belongs to the deepest cell that has its centre, and whose widened bounds hold
//! it. Ours differs in that cells exist only where items are crowded, so the depth is found by descent and not from the
//! item's size; and an item stays in its cell for as long as it fits.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Pick, SimdAabb};

use super::LooseConfig;
use crate::tree::{Entry, Lane, LaneId, Node, NodeId, TreeMut, parent_of, storable};
use crate::{Error, Layers};

#[derive(Clone, Copy, Debug)]
pub(crate) struct State<const D: usize> {
    pub config: LooseConfig<D>,
    pub loose_root: Aabb<D>,
    /// The cells below the root, and the branches.
    pub cell_nodes: u32,
    /// How often the items that a cell holds before it splits have been doubled, for lack of nodes.
    pub coarseness: u8,
    /// Whether a crowded cell was refused a node, in the call that is under way.
    pub is_starved: bool,
    /// The items that left their cell since the coarseness was last chosen.
    pub departures: u32,
}

impl<const D: usize> State<D> {
    pub const UNSET: Self = Self::empty(LooseConfig::UNSET, bytemuck::zeroed());

    /// The state of a tree with no nodes.
    pub const fn empty(config: LooseConfig<D>, loose_root: Aabb<D>) -> Self {
        Self { config, loose_root, cell_nodes: 0, coarseness: 0, is_starved: false, departures: 0 }
    }

    pub fn configure(&mut self, config: LooseConfig<D>) {
        (self.config, self.loose_root) = (config, config.loose_root());
    }
}

/// A loose tree of any storage, open for changes. Between calls:
///
/// - A *cell* is a node at the head of a [bucket](super::bucket). It has the cell's loose bounds, and so has the lane
///   that leads to each node of the bucket. An item thus moves within them without touching any other box.
/// - The first entry of a split cell is its *branch*: a node whose `loose_bounds` are the cell's tight bounds, and
///   whose lanes are the child cells, each at the number of its octant. A child's loose bounds are cut to its parent's.
/// - A cell's population counts the items in it and below it. Only the root's is ever 0.
/// - The lane that leads to a node has just the layers of that node's lanes.
/// - Cells and branches stay within their [budget](super::budget).
pub(super) struct Engine<'a, const D: usize> {
    pub state: &'a mut State<D>,
    pub tree: TreeMut<'a, D>,
}

impl<const D: usize> Engine<'_, D> {
    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &Node<D> {
        &self.tree.nodes[id]
    }

    #[inline(always)]
    fn check_root(&self, bounds: SimdAabb) -> Result<(), Error> {
        let is_inside = self.state.config.is_set() && SimdAabb::from(self.state.loose_root).contains(bounds);
        if is_inside { Ok(()) } else { Err(Error::OutsideRoot) }
    }

    /// Inserts a [`storable`] box.
    pub fn insert(&mut self, id: u32, bounds: SimdAabb, layers: Layers) -> Result<(), Error> {
        self.check_root(bounds)?;
        self.tree.register(id)?;
        if self.tree.counts.nodes.len() == 0 {
            let root = self.tree.allocate();
            self.tree.nodes[root].loose_bounds = self.state.loose_root.into();
        }
        self.place(NodeId::ROOT, id, bounds, layers);
        if self.state.is_starved {
            self.rebalance();
        }
        Ok(())
    }

    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        let place = self.tree.unregister(id)?;
        let (item, _) = self.detach(place, Aabb::<D>::EVERYTHING.into());
        self.rebalance_if_due();
        Some(item.aabb)
    }

    #[inline(always)]
    pub fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        let bounds = storable(aabb)?;
        let place = self.tree.find(id)?;
        let node = &mut self.tree.nodes[place.node()];
        if node.loose_bounds.contains(bounds) {
            node.boxes.set(place.lane(), aabb);
            return Ok(());
        }
        self.update_checked(place, bounds)
    }

    /// Moves an item that has left its cell, or is one of many in a split cell.
    #[inline(never)]
    fn update_checked(&mut self, place: LaneId, bounds: SimdAabb) -> Result<(), Error> {
        let cell = self.tree.cell_of(place.node());
        if self.node(cell).loose_bounds.contains(bounds) && !self.may_sink(cell, bounds) {
            self.tree.nodes[place.node()].boxes.set(place.lane(), bounds.unpack());
            return Ok(());
        }
        self.check_root(bounds)?;
        self.reinsert(place, bounds);
        self.rebalance_if_due();
        Ok(())
    }

    /// Whether a box in a split cell fits one of its children, or is small enough for one of the neighbour's to which
    /// its centre has crossed.
    #[inline(always)]
    fn may_sink(&mut self, cell: NodeId, bounds: SimdAabb) -> bool {
        let id = self.node(cell).child(0);
        let octant = self.node(id).octant_of(bounds);
        if !self.node(id).children.has(octant) && !self.may_have(cell, 1) {
            return self.state.is_starved;
        }
        let branch = self.node(id);
        let child = if branch.children.has(octant) { branch.bounds_of(octant) } else { self.loosen(branch, octant) };
        // Beyond the root there is no neighbour.
        let root = SimdAabb::from(self.state.config.root);
        let center = (bounds.half_center() * 2.0).pick_max(root.min).pick_min(root.max);
        let has_crossed = !branch.loose_bounds.contains(SimdAabb::point(center));
        child.contains(bounds) | (has_crossed & (bounds.max - bounds.min).simd_le(child.max - child.min).all())
    }

    #[inline(always)]
    pub fn reinsert(&mut self, place: LaneId, bounds: SimdAabb) {
        let (item, top) = self.detach(place, bounds);
        self.place(top, item.link, bounds, item.layers);
    }

    /// Puts an item in the deepest cell that holds it, from `top` down.
    #[inline(always)]
    fn place(&mut self, top: NodeId, id: u32, bounds: SimdAabb, layers: Layers) {
        // A link may skip a cell and lead to its branch, and then the way down need not wait for the cell.
        let mut link = top;
        let mut cell = loop {
            let cell = self.tree.cell_of(link);
            self.tree.nodes[cell].population += 1;
            let branch = if link == cell { self.node(cell).branch() } else { Some(link) };
            let Some(next) = branch.and_then(|branch| self.link_for(branch, bounds)) else { break cell };
            link = next;
        };
        self.tree.bucket_push(cell, &Lane::item(Entry { aabb: bounds.unpack(), link: id, layers }));
        while self.should_split(cell) {
            let Some(crowded) = self.split(cell) else { break };
            cell = crowded;
        }
    }

    /// Takes an item out of its cell, and counts it out up to the root, or to a cell whose tight bounds hold the box
    /// that it is bound for. Returns that cell too. A split cell merges at half of what split it, so that none
    /// flickers.
    fn detach(&mut self, place: LaneId, destination: SimdAabb) -> (Entry<D>, NodeId) {
        let mut cell = self.tree.cell_of(place.node());
        let item = self.tree.bucket_remove_one(cell, place).entry;
        self.state.departures = self.state.departures.saturating_add(1);
        let (mut sparse, few) = (None, self.split_limit() / 2);
        self.tree.nodes[cell].population -= 1;
        loop {
            if self.node(cell).population <= few {
                sparse = Some(cell);
            }
            let Some(branch) = parent_of(self.tree.nodes, cell).map(LaneId::node) else { break };
            cell = self.tree.cell_of(branch);
            self.tree.nodes[cell].population -= 1;
            if self.node(branch).loose_bounds.contains(destination) {
                break;
            }
        }
        if let Some(sparse) = sparse {
            self.merge(sparse);
            if self.node(sparse).population == 0 && sparse != NodeId::ROOT {
                self.release_cell(sparse);
            }
        }
        (item, cell)
    }
}
