//! Building the whole tree anew from the staging area, fast or well.

use boxwood_geom::Aabb;
use boxwood_geom::internal::SimdAabb;

use super::engine::Engine;
use super::state::{Audit, State};
use crate::build::binned::Binned;
use crate::build::builder::Builder;
use crate::build::morton::{self, Morton};
use crate::build::split;
use crate::keyed::{OnSkip, add_until_full};
use crate::tree::{Entry, Node};
use crate::{Error, Layers};

/// Once there is one new item for this many old ones, a rebuild is cheaper than inserting each.
const REBUILD_ONE_IN: usize = 4;

/// Items on their way in. The first few may be inserted. The rest are staged, and dropping this builds the tree, which
/// is thus whole even if the caller's iterator panics.
struct Loading<'a, const D: usize> {
    engine: Engine<'a, D>,
    singles_left: usize,
    is_staged: bool,
}

impl<const D: usize> Loading<'_, D> {
    #[inline(always)]
    fn add(&mut self, id: u32, aabb: Aabb<D>, layers: Layers) -> Result<(), Error> {
        if !self.is_staged {
            if let Some(left) = self.singles_left.checked_sub(1) {
                self.singles_left = left;
                return self.engine.insert(&Entry { aabb, link: id, layers });
            }
            self.engine.stage();
            self.is_staged = true;
        }
        let Engine { tree, staged, .. } = &mut self.engine;
        tree.register(id)?;
        tree.ids.set(id, 0);
        staged[tree.len() - 1] = Entry { aabb, link: id, layers };
        Ok(())
    }
}

impl<const D: usize> Drop for Loading<'_, D> {
    fn drop(&mut self) {
        if self.is_staged {
            self.engine.build_fast();
            self.engine.state.audit = Audit::NEW;
        }
    }
}

/// Copies the items of some nodes, in order.
pub(super) fn stage<const D: usize>(nodes: &[Node<D>], staged: &mut [Entry<D>]) {
    let mut staged = staged.iter_mut();
    for node in nodes {
        node.items.zip(&mut staged).for_each(|(lane, slot)| *slot = node.entry(lane));
    }
}

impl<const D: usize> Engine<'_, D> {
    /// Adds items in the cheapest way for their number.
    pub fn load(self, items: impl Iterator<Item = Entry<D>>, on_skip: impl OnSkip<D>) -> Option<Entry<D>> {
        let ((least, most), len) = (items.size_hint(), self.tree.len());
        let (expected, singles) = (most.unwrap_or(least).min(self.tree.ids.capacity() - len), len / REBUILD_ONE_IN);
        let singles_left = if expected > singles { 0 } else { singles };
        let mut loading = Loading { engine: self, singles_left, is_staged: false };
        add_until_full(items, on_skip, |id, bounds: SimdAabb, layers| loading.add(id, bounds.unpack(), layers))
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
        self.state.audit = Audit::NEW;
    }

    /// Copies the items from the nodes to the staging area.
    pub fn stage(&mut self) {
        stage(&self.tree.nodes[..self.tree.counts.nodes.end()], self.staged);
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
        *self.state = State { audit: self.state.audit, ..State::with_margin(self.state.margin) };
    }
}
