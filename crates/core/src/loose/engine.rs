//! The loose tree apart from its storage: where items go, and when cells split and merge.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{LANES, Packed, per_axis};

use super::LooseConfig;
use super::bag::{GAIN, last_node};
use crate::memory::plain_data;
use crate::tree::{Entry, Lane, LaneId, Node, NodeId, TreeMut, parent_of, storable};
use crate::{Error, Layers};

#[derive(Clone, Copy, Debug)]
pub(crate) struct State<const D: usize> {
    pub config: LooseConfig<D>,
    pub loose_root: Aabb<D>,
    /// The cells below the root, and the forks.
    pub skeleton: u32,
}

/// The most cells and forks that leave nodes enough for any `capacity` items: beside the root, bags add at most one
/// node for every seven items.
pub(super) fn skeleton_budget(node_capacity: usize, capacity: usize) -> usize {
    node_capacity.saturating_sub(capacity / GAIN + 2)
}

/// A loose tree of any storage, open for changes. Between calls:
///
/// - A *cell* is a node at the head of a [bag](super::bag). Every node of the bag has the cell's loose bounds as its
///   `home` and in the lane that leads to it, so an item moves within them without touching any other box.
/// - The first entry of a split cell is its *fork*: a node whose `home` is the cell's tight bounds, and whose lanes are
///   the child cells, each at the number of its corner. A child's loose bounds are cut to its parent's.
/// - A cell's population counts the items in it and below it. Only the root's is ever 0.
/// - Cells and forks stay within [`skeleton_budget`]. When it is spent, items stay higher.
pub(super) struct Engine<'a, const D: usize> {
    pub state: &'a mut State<D>,
    pub tree: TreeMut<'a, D>,
}

/// What a loose tree keeps in each node.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct CellPart {
    /// The cell that the node is part of.
    pub cell: NodeId,
    /// The entries in the cell's bag.
    pub bag_len: u32,
    pub depth: u8,
    /// Whether the cell has been split, as 0 or 1.
    pub is_split: u8,
    padding: [u8; 2],
}
plain_data!(CellPart { cell, bag_len, depth, is_split, padding });

impl<const D: usize> Node<D> {
    #[inline(always)]
    pub(super) fn part(&self) -> &CellPart {
        self.own()
    }

    #[inline(always)]
    pub(super) fn part_mut(&mut self) -> &mut CellPart {
        self.own_mut()
    }

    #[inline(always)]
    pub(super) fn fork(&self) -> Option<NodeId> {
        (self.part().is_split != 0).then(|| self.child(0))
    }
}

/// The tight bounds of one corner of a cell.
#[inline(always)]
fn corner_of<const D: usize>(cell: Aabb<D>, corner: usize) -> Aabb<D> {
    let middle = cell.closest_point(cell.center());
    let is_high = |axis: usize| corner >> axis & 1 == 1;
    Aabb {
        min: per_axis(|i| if is_high(i) { middle[i] } else { cell.min[i] }),
        max: per_axis(|i| if is_high(i) { cell.max[i] } else { middle[i] }),
    }
}

impl<const D: usize> Engine<'_, D> {
    #[inline(always)]
    fn node(&self, id: NodeId) -> &Node<D> {
        &self.tree.nodes[id]
    }

    #[inline(always)]
    fn parent_cell(&self, cell: NodeId) -> Option<NodeId> {
        parent_of(self.tree.nodes, cell).map(|place| self.node(place.node()).part().cell)
    }

    fn can_afford(&self, nodes: usize) -> bool {
        self.state.skeleton as usize + nodes <= skeleton_budget(self.tree.nodes.len(), self.tree.ids.capacity())
    }

    #[inline(always)]
    fn check_root(&self, bounds: Packed) -> Result<(), Error> {
        let is_set = self.state.config.max_items_per_node > 0;
        if is_set && Packed::from(self.state.loose_root).contains(bounds) { Ok(()) } else { Err(Error::OutsideRoot) }
    }

    /// Inserts a [`storable`] box.
    pub fn insert(&mut self, id: u32, bounds: Packed, layers: Layers) -> Result<(), Error> {
        self.check_root(bounds)?;
        self.tree.register(id)?;
        if self.tree.counts.nodes.len() == 0 {
            let root = self.tree.allocate();
            self.tree.nodes[root].loose_bounds = self.state.loose_root.into();
        }
        self.place(id, bounds, layers);
        Ok(())
    }

    pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        let place = self.tree.unregister(id)?;
        Some(self.detach(place).aabb)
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
        self.relocate(place, bounds)
    }

    #[inline(never)]
    fn relocate(&mut self, place: LaneId, bounds: Packed) -> Result<(), Error> {
        self.check_root(bounds)?;
        let item = self.detach(place);
        self.place(item.link, bounds, item.layers);
        Ok(())
    }

    /// Puts an item in the deepest cell that holds it.
    #[inline(always)]
    fn place(&mut self, id: u32, bounds: Packed, layers: Layers) {
        // A link may skip a cell and lead to its fork, and then the way down need not wait for the cell.
        let mut link = NodeId::ROOT;
        let mut cell = loop {
            let cell = self.node(link).part().cell;
            self.tree.nodes[cell].population += 1;
            let fork = if link == cell { self.node(cell).fork() } else { Some(link) };
            let Some(next) = fork.and_then(|fork| self.link_for(fork, bounds)) else { break cell };
            link = next;
        };
        self.tree.bag_push(cell, &Lane::item(Entry { aabb: bounds.unpack(), link: id, layers }));
        while self.should_split(cell) {
            let Some(crowded) = self.split(cell) else { break };
            cell = crowded;
        }
    }

    /// A fork's link to the child in the corner of a box's centre, if the box fits it. The child is made if need be.
    #[inline(always)]
    fn link_for(&mut self, fork_id: NodeId, bounds: Packed) -> Option<NodeId> {
        let fork = self.node(fork_id);
        let corner = fork.loose_bounds.half_center().simd_lt(bounds.half_center()).to_bitmask() as usize % LANES;
        if fork.children.has(corner) {
            fork.bounds_of(corner).contains(bounds).then(|| fork.child(corner))
        } else {
            self.new_child(fork.part().cell, fork_id.lane(corner), bounds)
        }
    }

    fn new_child(&mut self, cell: NodeId, place: LaneId, bounds: Packed) -> Option<NodeId> {
        let tight = corner_of(self.node(place.node()).loose_bounds.unpack(), place.lane());
        let loose = self.state.config.loosen(tight, self.node(cell).loose_bounds.unpack());
        if !Packed::from(loose).contains(bounds) || !self.can_afford(1) {
            return None;
        }
        self.state.skeleton += 1;
        let child = self.tree.attach(place, loose, None);
        self.tree.nodes[child].part_mut().depth = self.node(cell).part().depth + 1;
        Some(child)
    }

    #[inline(always)]
    fn should_split(&self, cell: NodeId) -> bool {
        let (node, config) = (self.node(cell), &self.state.config);
        node.part().bag_len as usize > config.max_items_per_node
            && node.fork().is_none()
            && u32::from(node.part().depth) < config.max_depth
            && self.can_afford(2)
    }

    /// Gives a cell a fork, and hands down the items that fit its children. Returns the child that got the last, which
    /// is the one that can be over the limit in turn.
    #[inline(never)]
    fn split(&mut self, cell: NodeId) -> Option<NodeId> {
        let tight = match parent_of(self.tree.nodes, cell) {
            Some(place) => corner_of(self.node(place.node()).loose_bounds.unpack(), place.lane()),
            None => self.state.config.root,
        };
        let first = self.node(cell).lane(0);
        self.tree.bag_push(cell, &first);
        self.tree.take(cell.lane(0));
        let fork = self.tree.attach(cell.lane(0), self.node(cell).loose_bounds.unpack(), Some(cell));
        self.tree.nodes[fork].loose_bounds = tight.into();
        self.tree.nodes[cell].part_mut().is_split = 1;
        self.state.skeleton += 1;

        // The new children have no forks, so their links lead to the cells. Going backward, whatever fills a hole has
        // been looked at already.
        let mut last_child = None;
        for index in (0..=last_node(self.node(cell).part().bag_len)).rev() {
            for lane in (0..LANES).rev() {
                if index > last_node(self.node(cell).part().bag_len) {
                    break;
                }
                let id = self.tree.bag_node(cell, index);
                if self.node(id).items.has(lane)
                    && let Some(child) = self.link_for(fork, self.node(id).bounds_of(lane))
                {
                    let item = self.tree.bag_remove(cell, id.lane(lane));
                    self.tree.bag_push(child, &item);
                    self.tree.nodes[child].population += 1;
                    last_child = Some(child);
                }
            }
        }
        last_child
    }

    /// Takes an item out of its cell. A split cell merges at half of what split it, so that none flickers.
    fn detach(&mut self, place: LaneId) -> Entry<D> {
        let cell = self.node(place.node()).part().cell;
        let item = self.tree.bag_remove(cell, place).entry;
        let (mut above, mut sparse) = (Some(cell), cell);
        while let Some(cell) = above {
            self.tree.nodes[cell].population -= 1;
            if self.node(cell).population as usize <= self.state.config.max_items_per_node / 2 {
                sparse = cell;
            }
            above = self.parent_cell(cell);
        }
        if self.node(sparse).population as usize <= self.state.config.max_items_per_node / 2 {
            self.merge(sparse);
            if self.node(sparse).population == 0 && sparse != NodeId::ROOT {
                self.release_cell(sparse);
            }
        }
        item
    }

    /// Gathers all items below a cell into it, and frees the cells that they were in.
    fn merge(&mut self, top: NodeId) {
        let mut cell = top;
        loop {
            if let Some(fork) = self.node(cell).fork() {
                if let Some(corner) = { self.node(fork).children }.next() {
                    cell = self.node(self.node(fork).child(corner)).part().cell;
                    continue;
                }
                self.tree.bag_remove(cell, cell.lane(0));
                self.tree.release(fork);
                self.tree.nodes[cell].part_mut().is_split = 0;
                self.state.skeleton -= 1;
            }
            let Some(parent) = self.parent_cell(cell).filter(|_| cell != top) else { return };
            while self.node(cell).part().bag_len > 0 {
                let item = self.tree.bag_remove(cell, self.tree.bag_last(cell));
                self.tree.bag_push(top, &item);
            }
            self.release_cell(cell);
            cell = parent;
        }
    }

    fn release_cell(&mut self, cell: NodeId) {
        self.tree.take(self.node(cell).parent);
        self.tree.release(cell);
        self.state.skeleton -= 1;
    }
}
