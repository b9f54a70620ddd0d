//! Building the whole tree anew from the staging area, fast or well.

use boxwood_geom::internal::Packed;

use super::engine::{Engine, State};
use crate::build::binned::Binned;
use crate::build::builder::Builder;
use crate::build::morton::{self, Morton};
use crate::build::split;
use crate::keyed::{OnSkip, add_until_full};
use crate::tree::Entry;
use crate::{Error, Layers};

/// Items on their way in. Dropping it builds the tree, which is thus whole even if the caller's iterator panics.
struct Loading<'a, const D: usize>(Engine<'a, D>);

impl<const D: usize> Loading<'_, D> {
    #[inline(always)]
    fn add(&mut self, id: u32, bounds: Packed, layers: Layers) -> Result<(), Error> {
        let Engine { tree, staged, .. } = &mut self.0;
        tree.register(id)?;
        tree.ids.set(id, 0);
        staged[tree.len() - 1] = Entry { aabb: bounds.unpack(), link: id, layers };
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
        add_until_full(items, on_skip, |id, bounds, layers| loading.add(id, bounds, layers))
    }

    pub fn rebuild(&mut self) {
        self.stage();
        self.build_fast();
    }

    pub fn optimize(&mut self) {
        self.stage();
        let len = self.tree.len();
        let items = Binned(&mut self.staged[..len]);
        Builder { nodes: self.tree.nodes, pool: &mut self.tree.counts.nodes, items }.build(len);
        self.finish_build();
    }

    /// Copies the items from the nodes to the staging area.
    fn stage(&mut self) {
        let mut staged = self.staged.iter_mut();
        for node in &self.tree.nodes[..self.tree.counts.nodes.end()] {
            node.items.zip(&mut staged).for_each(|(lane, slot)| *slot = node.entry(lane));
        }
    }

    /// Sorting needs memory that is idle just now: the id table's for the keys, and the nodes' to shuffle them.
    fn build_fast(&mut self) {
        let len = self.tree.len();
        let (nodes, pool) = (&mut *self.tree.nodes, &mut self.tree.counts.nodes);
        self.tree.ids.clear_listed(len, self.staged[..len].iter().map(|item| item.link));
        self.tree.ids.lend(len, |keys| {
            let items = &self.staged[..len];
            let boxes = (0..).zip(items.iter().map(Entry::bounds));
            morton::sort::<D>(
                boxes,
                split::center_bounds(items.iter().map(Entry::bounds)),
                keys,
                bytemuck::cast_slice_mut(nodes),
            );
            Builder { nodes, pool, items: Morton { items, keys } }.build(len);
        });
        self.finish_build();
    }

    pub fn finish_build(&mut self) {
        self.tree.index_items();
        *self.state = State::with_margin(self.state.margin);
    }
}
