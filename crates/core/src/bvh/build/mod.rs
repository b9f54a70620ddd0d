//! Building a whole tree from the top down, fast or well.
//!
//! The items wait in the staging area. A [`Splitter`] cuts ranges of them in two, [`Layout`] turns its cuts into the
//! lanes of one node, and [`Builder`] writes the nodes, parents first.

mod binned;
pub(super) mod cut;
pub(super) mod layout;
mod morton;

use core::ops::Range;

use boxwood_geom::internal::{LANES, Mask, Packed};

use binned::Binned;
use layout::{Layout, Splitter};
use morton::Morton;

use super::engine::{Engine, MAX_HEIGHT, Presort, State};
use crate::keyed::{OnSkip, add_until_full};
use crate::store::{Entry, Lane, Node, NodeId, Place, Pool, storable};
use crate::{Error, Layers};

/// A [`Splitter`] of items.
trait Arrangement<const D: usize>: Splitter {
    /// The item that is now at a position.
    fn item(&self, position: usize) -> &Entry<D>;
}

struct Builder<'a, const D: usize, A> {
    nodes: &'a mut [Node<D>],
    pool: &'a mut Pool,
    items: A,
}

impl<const D: usize, A: Arrangement<D>> Builder<'_, D, A> {
    /// Replaces all nodes with a tree of the first `len` items.
    fn build(&mut self, len: usize) {
        *self.pool = Pool::EMPTY;
        if len > 0 {
            self.subtree(0..len, Place(0), MAX_HEIGHT);
        }
    }

    /// Builds a subtree of at most `levels`, and returns the lane that leads to it.
    #[inline(always)]
    fn subtree(&mut self, range: Range<usize>, parent: Place, levels: u8) -> Lane<D> {
        let id = NodeId(self.pool.acquire(|_| 0) as u32);
        let node = &mut self.nodes[id];
        *node = Node::EMPTY;
        (node.parent, node.population) = (parent, range.len() as u32);
        if range.len() > LANES {
            return self.fill_branch(id, range, levels);
        }
        // Most nodes are leaves. Summing them up on the way spares reading back lanes that were just written.
        let (mut bounds, mut layers) = (Packed::EMPTY, Layers::NONE);
        node.items = Mask::below(range.len());
        for (lane, position) in range.enumerate() {
            let item = self.items.item(position);
            node.write_entry(lane, item);
            (bounds, layers) = (bounds.union(item.bounds()), layers | item.layers);
        }
        node.home = bounds;
        Lane { entry: Entry { aabb: bounds.unpack(), link: id.0, layers }, height: 1 }
    }

    #[inline(never)]
    fn fill_branch(&mut self, id: NodeId, range: Range<usize>, levels: u8) -> Lane<D> {
        for (index, group) in Layout::new(&mut self.items, range, levels).groups().enumerate() {
            let lane = match group.len() {
                1 => Lane::item(*self.items.item(group.start)),
                _ => self.subtree(group, id.lane(index), levels - 1),
            };
            self.nodes[id].write(index, &lane);
        }
        self.nodes[id].settle(id)
    }
}

/// Items on their way in. Dropping it builds the tree, which is thus whole even if the caller's iterator panics.
struct Loading<'a, const D: usize>(Engine<'a, D>);

impl<const D: usize> Loading<'_, D> {
    #[inline(always)]
    fn add(&mut self, item: Entry<D>) -> Result<(), Error> {
        let Engine { store, staged, .. } = &mut self.0;
        storable(item.aabb)?;
        store.admit(item.link)?;
        store.ids.set(item.link, 0);
        staged[store.len() - 1] = item;
        Ok(())
    }
}

impl<const D: usize> Drop for Loading<'_, D> {
    fn drop(&mut self) {
        self.0.build_fast();
    }
}

impl<const D: usize> Engine<'_, D> {
    /// Builds a tree of the present items and these.
    pub fn load(mut self, items: impl Iterator<Item = Entry<D>>, on_skip: impl OnSkip<D>) -> Option<Entry<D>> {
        self.stage();
        let mut loading = Loading(self);
        add_until_full(items, on_skip, |item| loading.add(item))
    }

    pub fn rebuild(&mut self) {
        self.stage();
        self.build_fast();
    }

    pub fn optimize(&mut self) {
        self.stage();
        let len = self.store.len();
        let items = Binned(&mut self.staged[..len]);
        Builder { nodes: self.store.nodes, pool: &mut self.store.census.nodes, items }.build(len);
        self.finish_build();
    }

    /// Copies the items from the nodes to the staging area.
    fn stage(&mut self) {
        let mut staged = self.staged.iter_mut();
        for node in &self.store.nodes[..self.store.census.nodes.end()] {
            node.items.zip(&mut staged).for_each(|(lane, slot)| *slot = node.entry(lane));
        }
    }

    /// Sorting needs memory that is idle just now: the id table's for the keys, and the nodes' to shuffle them.
    fn build_fast(&mut self) {
        let len = self.store.len();
        let (nodes, pool) = (&mut *self.store.nodes, &mut self.store.census.nodes);
        self.store.ids.clear_and_lend(len, |keys| {
            let items = &self.staged[..len];
            let boxes = (0..).zip(items.iter().map(Entry::bounds));
            morton::sort::<D>(boxes, cut::center_bounds(items), keys, bytemuck::cast_slice_mut(nodes));
            Builder { nodes, pool, items: Morton { items, keys } }.build(len);
        });
        self.finish_build();
    }

    /// The first half of a [`rebuild`](Self::rebuild), which leaves the tree as it is: sorts the items' places into the
    /// staging area.
    pub fn presort(&mut self) {
        let (nodes, len) = (&self.store.nodes[..self.store.census.nodes.end()], self.store.len());
        let root = nodes[NodeId::ROOT].boxes.union();
        let places = (0..).map(NodeId).zip(nodes);
        let boxes = places.flat_map(|(id, node)| node.items.map(move |lane| (id.lane(lane).0, node.bounds_of(lane))));
        let (keys, scratch) = bytemuck::cast_slice_mut(&mut self.staged[..len]).split_at_mut(len);
        let centers = Packed { min: Packed::point(root.min).half_center(), max: Packed::point(root.max).half_center() };
        morton::sort::<D>(boxes, centers, keys, scratch);
        self.state.presort = Presort::Ready;
    }

    /// The second half: builds in that order, from the boxes as they are now.
    pub fn build_presorted(&mut self) {
        let len = self.store.len();
        let (nodes, pool) = (&mut *self.store.nodes, &mut self.store.census.nodes);
        self.store.ids.clear_and_lend(len, |keys| {
            let items = &mut self.staged[..len];
            keys.copy_from_slice(&bytemuck::cast_slice(items)[..len]);
            for (index, (key, item)) in (0..).zip(keys.iter_mut().zip(&mut *items)) {
                let place = Place(*key as u32);
                *item = nodes[place.node()].entry(place.lane());
                *key = morton::key((*key >> 32) as u32, index);
            }
            Builder { nodes, pool, items: Morton { items, keys } }.build(len);
        });
        self.finish_build();
    }

    fn finish_build(&mut self) {
        self.store.index_items();
        *self.state = State::with_margin(self.state.margin);
    }
}
