//! A cell's entries, however many, in as few nodes as can hold them.
//!
//! A bucket starts in the cell's own node. When that is full, one of its lanes becomes an *overflow node*, which takes
//! the entry that was there and up to seven more. They are added in the order of a seven-way heap, and only the last is
//! ever partly filled: k entries take (k − 1)/7 nodes, rounded up. Lane 0 never leads to one, so the first entry stays
//! in the cell's node.

use boxwood_geom::internal::{LANES, Mask, SimdAabb};

use crate::Layers;
use crate::tree::{Entry, Lane, LaneId, NodeId, TreeMut, parent_of};

/// The entries that each overflow node adds to a bucket.
pub(super) const GAIN: usize = LANES - 1;
/// The levels of a bucket of [`MAX_CAPACITY`](crate::MAX_CAPACITY) entries.
pub(super) const MAX_BUCKET_HEIGHT: u32 = 10;
const _: () = assert!(GAIN.pow(MAX_BUCKET_HEIGHT) > crate::MAX_CAPACITY);

/// The index in the heap of the last node of a bucket of `len` entries.
#[inline(always)]
pub(super) fn last_node(len: u32) -> usize {
    len.saturating_sub(2) as usize / GAIN
}

impl<const D: usize> TreeMut<'_, D> {
    /// The node at an index of a cell's heap.
    #[inline(always)]
    pub(super) fn bucket_node(&self, cell: NodeId, index: usize) -> NodeId {
        if index == 0 {
            return cell;
        }
        let link = self.overflow_link(cell, index);
        self.nodes[link.node()].child(link.lane())
    }

    /// The lane that leads to that node, which is not the first.
    fn overflow_link(&self, cell: NodeId, index: usize) -> LaneId {
        self.bucket_node(cell, (index - 1) / GAIN).lane((index - 1) % GAIN + 1)
    }

    /// Makes a node with no lanes under `place`, as a part of `cell`, or else as a cell itself.
    pub(super) fn attach(&mut self, place: LaneId, loose_bounds: SimdAabb, cell: Option<NodeId>) -> NodeId {
        let id = self.allocate();
        self.nodes[id].loose_bounds = loose_bounds;
        self.nodes[id].part_mut().cell = cell.unwrap_or(id);
        let entry = Entry { aabb: loose_bounds.unpack(), link: id.0, layers: Layers::NONE };
        self.put_at(place, &Lane { entry, height: 1 });
        id
    }

    #[inline(always)]
    fn put_item(&mut self, place: LaneId, item: &Lane<D>) {
        self.nodes[place.node()].write(place.lane(), &Lane::item(item.entry));
        self.ids.set(item.entry.link, place.0);
        self.spread_layers(place.node(), item.entry.layers);
    }

    #[inline]
    pub(super) fn bucket_push(&mut self, cell: NodeId, item: &Lane<D>) {
        let last = last_node(self.nodes[cell].part().bucket_len);
        self.nodes[cell].part_mut().bucket_len += 1;
        let mut id = self.bucket_node(cell, last);
        if self.nodes[id].used() == Mask::ALL {
            let link = self.overflow_link(cell, last + 1);
            let displaced = self.take(link);
            id = self.attach(link, self.nodes[cell].loose_bounds, Some(cell));
            self.nodes[id].loose_bounds = self.nodes[cell].unchecked_bounds(last + 1);
            self.put_item(id.lane(0), &displaced);
        }
        self.put_item(id.lane(self.nodes[id].free().first()), item);
        self.relink(cell);
    }

    /// The last entry of a bucket that has one.
    #[inline(always)]
    pub(super) fn bucket_last(&self, cell: NodeId) -> LaneId {
        let len = self.nodes[cell].part().bucket_len;
        let last = last_node(len);
        self.bucket_node(cell, last).lane(len as usize - 1 - last * GAIN)
    }

    /// Takes an entry out, and fills its lane with the last. The layers above are left for the caller to refresh.
    pub(super) fn bucket_remove(&mut self, cell: NodeId, place: LaneId) -> Lane<D> {
        let last = self.bucket_last(cell);
        self.nodes[cell].part_mut().bucket_len -= 1;
        let removed = self.take(place);
        if place != last {
            let filler = self.take(last);
            self.put_item(place, &filler);
        }
        if last.lane() == 1 && last.node() != cell {
            let (lone, link) = (self.take(last.node().lane(0)), self.nodes[last.node()].parent);
            self.take(link);
            self.release(last.node());
            self.put_item(link, &lone);
        }
        self.relink(cell);
        removed
    }

    /// [`bucket_remove`](Self::bucket_remove), with a refresh of the layers above the two nodes that it changes.
    #[inline(always)]
    pub(super) fn bucket_remove_one(&mut self, cell: NodeId, place: LaneId) -> Lane<D> {
        let last = self.bucket_last(cell);
        let is_freed = last.lane() == 1 && last.node() != cell;
        let heir = if is_freed { self.nodes[last.node()].parent.node() } else { last.node() };
        let removed = self.bucket_remove(cell, place);
        self.refresh_layers(heir);
        if place.node() != last.node() {
            self.refresh_layers(place.node());
        }
        removed
    }

    /// Brings the layers and the bounds of a cell's overflow nodes up to date.
    pub(super) fn refresh_bucket(&mut self, cell: NodeId) {
        for index in (1..=last_node(self.nodes[cell].part().bucket_len)).rev() {
            let id = self.bucket_node(cell, index);
            self.nodes[id].loose_bounds = self.nodes[cell].unchecked_bounds(index);
            self.refresh_layers(id);
        }
    }

    /// Most split cells hold nothing but their branch. The lane that leads to such a cell links straight to the branch,
    /// which spares queries every other node.
    #[inline(always)]
    fn relink(&mut self, cell: NodeId) {
        let node = &self.nodes[cell];
        if let Some(place) = parent_of(self.nodes, cell).filter(|_| node.part().is_split != 0) {
            let link = node.only_child().unwrap_or(cell);
            self.nodes[place.node()].links[place.lane()] = link.0;
        }
    }
}
