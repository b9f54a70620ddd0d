//! The nodes of a tree and the table of its ids, kept in step. Trees differ only in where they put an item.

mod ids;
mod node;
mod pool;
mod prefetch;
mod validate;

use boxwood_geom::Aabb;
use boxwood_geom::internal::{SimdAabb, assert_dimension, once_in_flash};
use bytemuck::Pod;

pub(crate) use ids::{IdReader, IdTable, Ids};
pub use node::Entry;
pub(crate) use node::{Lane, LaneId, Node, NodeId, bounds_of, depth_of, parent_of};
pub(crate) use pool::Pool;
pub(crate) use prefetch::{CAN_PREFETCH, prefetch};

use crate::memory::{Column, Inline, OwnedStorage, Source, Storage, total_bytes};
use crate::{Error, Layers};

/// Refuses a box that no tree can hold.
#[inline(always)]
pub(crate) fn storable<const D: usize>(aabb: Aabb<D>) -> Result<SimdAabb, Error> {
    let is_storable = once_in_flash(
        #[inline(always)]
        || SimdAabb::from(aabb).is_storable(),
    );
    if is_storable { Ok(aabb.into()) } else { Err(Error::InvalidBounds) }
}

/// Nodes and ids, with `Share` bytes of nodes for each item of capacity and `Extra` more.
pub(crate) struct Tree<const D: usize, S: Storage, Share: Pod, Extra: Pod> {
    counts: Counts,
    ids: IdTable<S>,
    nodes: Column<S, Node<D>, Share, Extra>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts {
    pub nodes: Pool,
    pub items: u32,
}

impl Counts {
    pub const EMPTY: Self = Self { nodes: Pool::EMPTY, items: 0 };
}

impl<const D: usize, const N: usize, Share: Pod, Extra: Pod> Tree<D, Inline<N>, Share, Extra> {
    pub const ZEROED: Self = {
        assert_dimension::<D>();
        Self { counts: Counts::EMPTY, ids: IdTable::ZEROED, nodes: Column::ZEROED }
    };
}

#[cfg(feature = "alloc")]
impl<const D: usize, Share: Pod, Extra: Pod> Tree<D, crate::Heap, Share, Extra> {
    pub const UNALLOCATED: Self = {
        assert_dimension::<D>();
        Self { counts: Counts::EMPTY, ids: IdTable::UNALLOCATED, nodes: Column::UNALLOCATED }
    };
}

impl<const D: usize, S: OwnedStorage, Share: Pod, Extra: Pod> Clone for Tree<D, S, Share, Extra> {
    fn clone(&self) -> Self {
        Self { counts: self.counts, ids: self.ids.clone(), nodes: self.nodes.clone() }
    }

    /// Costs by what the two trees hold, and not by their capacity.
    fn clone_from(&mut self, source: &Self) {
        self.edit().clear();
        self.counts = source.counts;
        self.nodes.copy_prefix_from(&source.nodes, source.nodes().len());
        if source.ids.is_sparse(source.len()) {
            self.ids.resize_like(&source.ids);
            self.edit().index_items();
        } else {
            self.ids.clone_from(&source.ids);
        }
    }
}

impl<const D: usize, S: Storage, Share: Pod, Extra: Pod> Tree<D, S, Share, Extra> {
    pub fn new(source: &mut impl Source<S>, capacity: usize) -> Result<Self, Error> {
        assert_dimension::<D>();
        Ok(Self { counts: Counts::EMPTY, nodes: source.column(capacity)?, ids: IdTable::new(source, capacity)? })
    }

    pub const fn bytes_for(capacity: usize) -> u64 {
        total_bytes(&[Column::<S, Node<D>, Share, Extra>::bytes_for(capacity), IdTable::<S>::bytes_for(capacity)])
            as u64
    }

    pub fn outside_bytes(&self) -> usize {
        self.nodes.outside_bytes() + self.ids.outside_bytes()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.counts.items as usize
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.ids.capacity()
    }

    /// See [`IdTable::reserved`].
    pub fn reserved(&self) -> usize {
        self.ids.reserved()
    }

    /// How many nodes there is memory for.
    pub fn node_capacity(&self) -> usize {
        self.nodes.len()
    }

    /// Every node that has been in use since the last clearing or build. If there is any, the first is the root.
    #[inline(always)]
    pub fn nodes(&self) -> &[Node<D>] {
        &self.nodes[..self.counts.nodes.end()]
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Option<Entry<D>> {
        self.read().get(id)
    }

    #[inline(always)]
    pub fn read(&self) -> TreeRef<'_, D> {
        TreeRef { counts: &self.counts, ids: self.ids.read(), nodes: self.nodes() }
    }

    #[inline(always)]
    pub fn edit(&mut self) -> TreeMut<'_, D> {
        TreeMut { counts: &mut self.counts, ids: self.ids.edit(), nodes: &mut self.nodes }
    }

    /// Takes over another tree's nodes as they are. They must fit.
    pub fn copy_nodes_from(&mut self, other: &Tree<D, impl Storage, Share, Extra>) {
        self.edit().clear();
        self.counts = other.counts;
        self.nodes[..other.nodes().len()].copy_from_slice(other.nodes());
        self.edit().index_items();
    }
}

/// A [`Tree`] of any storage, to read.
#[derive(Clone, Copy)]
pub(crate) struct TreeRef<'a, const D: usize> {
    pub counts: &'a Counts,
    pub ids: IdReader<'a>,
    /// See [`Tree::nodes`].
    pub nodes: &'a [Node<D>],
}

impl<const D: usize> TreeRef<'_, D> {
    pub fn len(self) -> usize {
        self.counts.items as usize
    }

    #[inline(always)]
    pub fn get(self, id: u32) -> Option<Entry<D>> {
        let place = LaneId(self.ids.get(id)?);
        Some(self.nodes[place.node()].entry(place.lane()))
    }

    /// The levels of nodes of a BVH.
    pub fn height(self) -> usize {
        self.nodes.first().filter(|_| self.len() > 0).map_or(0, |root| root.height().into())
    }
}

/// A [`Tree`] of any storage, open for changes.
pub(crate) struct TreeMut<'a, const D: usize> {
    pub counts: &'a mut Counts,
    pub ids: Ids<'a>,
    pub nodes: &'a mut [Node<D>],
}

impl<const D: usize> TreeMut<'_, D> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.counts.items as usize
    }

    #[inline(always)]
    pub fn find(&self, id: u32) -> Result<LaneId, Error> {
        self.ids.get(id).map(LaneId).ok_or(Error::UnknownId)
    }

    /// Counts in a new item, if its id is free and there is room.
    #[inline(always)]
    pub fn register(&mut self, id: u32) -> Result<(), Error> {
        if self.ids.get(id).is_some() {
            return Err(Error::DuplicateId);
        }
        if self.len() == self.ids.capacity() {
            return Err(Error::Full);
        }
        self.counts.items += 1;
        Ok(())
    }

    /// Counts out an item, and returns the lane that it has still to be taken from.
    #[inline(always)]
    pub fn unregister(&mut self, id: u32) -> Option<LaneId> {
        let place = self.find(id).ok()?;
        self.ids.remove(id);
        self.counts.items -= 1;
        Some(place)
    }

    pub fn clear(&mut self) {
        self.clear_ids();
        *self.counts = Counts::EMPTY;
    }

    /// Empties the id table, and leaves the nodes.
    pub fn clear_ids(&mut self) {
        let nodes = self.nodes[..self.counts.nodes.end()].iter();
        self.ids.clear_listed(self.len(), nodes.flat_map(|node| node.items.map(|lane| node.links[lane])));
    }

    /// A node with no lanes. Each tree's invariants see to it that one is left.
    pub fn allocate(&mut self) -> NodeId {
        let index = self.counts.nodes.acquire(|index| self.nodes[index].parent.0);
        self.nodes[index].clear();
        NodeId(index as u32)
    }

    /// Frees a node, whose lanes must have been moved elsewhere or copied.
    pub fn release(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        (node.items, node.children) = Default::default();
        node.layers.fill(Layers::NONE);
        node.parent = LaneId(self.counts.nodes.release(id.index()));
    }

    /// Fills a lane, and tells the item's id or the child where it now is.
    #[inline]
    pub fn put_at(&mut self, place: LaneId, lane: &Lane<D>) {
        once_in_flash(
            #[inline(always)]
            || {
                self.nodes[place.node()].write(place.lane(), lane);
                self.point_to(place, lane.entry.link, lane.child().is_some());
            },
        );
    }

    /// Tells a child or an item's id which lane holds it.
    #[inline]
    pub fn point_to(&mut self, place: LaneId, link: u32, is_child: bool) {
        if is_child { self.nodes[NodeId(link)].parent = place } else { self.ids.set(link, place.0) }
    }

    /// Fills the first unused lane of a node that has one.
    pub fn put(&mut self, id: NodeId, lane: &Lane<D>) {
        self.put_at(id.lane(self.nodes[id].free().first()), lane);
    }

    #[inline(always)]
    pub fn take(&mut self, place: LaneId) -> Lane<D> {
        self.nodes[place.node()].take(place.lane())
    }

    /// Adds `layers` to the lanes that lead to a node.
    #[inline]
    pub fn spread_layers(&mut self, mut id: NodeId, layers: Layers) {
        while let Some(place) = parent_of(self.nodes, id) {
            let above = &mut self.nodes[place.node()].layers[place.lane()];
            if above.contains(layers) {
                break;
            }
            *above |= layers;
            id = place.node();
        }
    }

    pub fn set_layers(&mut self, id: u32, layers: Layers) -> Result<(), Error> {
        let place = self.find(id)?;
        self.nodes[place.node()].layers[place.lane()] = layers;
        self.refresh_layers(place.node());
        Ok(())
    }

    /// Makes the layers of the lanes that lead to a node exact, after its own have changed.
    pub fn refresh_layers(&mut self, mut id: NodeId) {
        while let Some(place) = parent_of(self.nodes, id) {
            let layers = self.nodes[id].all_layers();
            if core::mem::replace(&mut self.nodes[place.node()].layers[place.lane()], layers) == layers {
                break;
            }
            id = place.node();
        }
    }

    /// Enters every item in the id table, after the nodes were written without it.
    pub fn index_items(&mut self) {
        for (id, node) in (0..).map(NodeId).zip(&self.nodes[..self.counts.nodes.end()]) {
            for lane in node.items {
                self.ids.set(node.links[lane], id.lane(lane).0);
            }
        }
    }
}
