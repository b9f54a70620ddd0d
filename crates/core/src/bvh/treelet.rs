//! Treelet restructuring, which undoes the damage of greedy insertion where Box2D has rotations.
//!
//! The first items of a subtree decide its shape, and later ones may suit it badly. So whenever half of a subtree's
//! items are new, its top few levels, the treelet, are built anew. The *pieces* that hang from it, items and subtrees,
//! move as they are. The work is bounded, so no single insertion is slow.

use core::ops::Range;

use boxwood_geom::internal::{LANES, SimdAabb, swap};

use super::engine::Engine;
use crate::build::cost::size;
use crate::build::layout::{Layout, Splitter};
use crate::build::split::{self, MAX_SORTED};
use crate::build::{MAX_HEIGHT, MIN_LANES};
use crate::tree::{Entry, Lane, Node, NodeId, depth_of};

/// The lanes that are planned together.
const PIECES: usize = MAX_SORTED;
/// The most nodes that so many lanes make, beside the top one.
const INNER_NODES: usize = PIECES / (MIN_LANES - 1);

/// Smaller subtrees are left alone: rebuilding theirs too would slow insertion by a third, to speed queries by a tenth.
const MIN_POPULATION: u32 = 160;
const _: () = assert!(MIN_POPULATION as usize >= PIECES);

/// A tree whose type has room for no more items than this does without, which saves firmware 5 KB of flash. It is
/// so low that even insertion in sorted order only doubles the work of its queries.
const SMALL_CAPACITY: usize = 256;

impl<const D: usize> Node<D> {
    #[inline(always)]
    pub(super) fn is_treelet_due(&self) -> bool {
        self.wear().arrivals >= self.population / 2 && self.population >= MIN_POPULATION
    }
}

/// The top of a subtree, taken apart on paper.
struct Treelet<const D: usize> {
    pieces: heapless::Vec<Lane<D>, PIECES>,
    nodes: heapless::Vec<NodeId, INNER_NODES>,
    /// The sum of those nodes' sizes.
    cost: f32,
}

/// A new arrangement of the pieces.
struct Plan<'a, const D: usize> {
    pieces: &'a [Lane<D>],
    /// The pieces in their new order, each linking to its index.
    order: &'a mut [Entry<D>],
    /// The number of pieces under each new lane, depth first.
    groups: heapless::Vec<u8, { PIECES + INNER_NODES }>,
    cost: f32,
}

impl<const D: usize> Splitter for Plan<'_, D> {
    fn promote(&mut self, range: Range<usize>) -> usize {
        // The top node is judged as `optimize` would judge it, by all the items that its pieces hold.
        let are_many = range.len() == self.order.len();
        split::promote_big(&mut self.order[range], are_many)
    }

    fn split(&mut self, range: Range<usize>, least: usize) -> usize {
        split::by_sweep(&mut self.order[range], least)
    }
}

impl<const D: usize> Plan<'_, D> {
    /// Plans a node for a range of the pieces, and returns its box and height.
    fn node(&mut self, range: Range<usize>) -> (SimdAabb, u8) {
        let (mut bounds, mut tallest) = (SimdAabb::EMPTY, 0);
        for group in Layout::new(self, range, MAX_HEIGHT).groups() {
            self.groups.extend([group.len() as u8]);
            let (below, height) = if let [piece] = &self.order[group.clone()] {
                (piece.bounds(), self.pieces[piece.link as usize].height)
            } else {
                let child = self.node(group);
                self.cost += size(child.0);
                child
            };
            (bounds, tallest) = (bounds.union(below), tallest.max(height));
        }
        (bounds, tallest + 1)
    }
}

impl<const D: usize> Engine<'_, D> {
    /// A program whose trees are all of [`SMALL_CAPACITY`] leaves this file out.
    pub const fn treelet_rebuilder(capacity: usize) -> fn(&mut Self, NodeId) {
        if capacity <= SMALL_CAPACITY { |_, _| {} } else { Self::rebuild_treelet }
    }

    #[inline(never)]
    fn rebuild_treelet(&mut self, top: NodeId) {
        self.tree.nodes[top].wear_mut().arrivals = 0;
        let mut treelet = Treelet { pieces: heapless::Vec::new(), nodes: heapless::Vec::new(), cost: 0.0 };
        self.open(top, &mut treelet);

        // The subtree has at least as many items as there are pieces, so the staging area has room for them.
        let staged = core::mem::take(&mut self.staged);
        let order = &mut staged[..treelet.pieces.len()];
        for (link, (slot, piece)) in (0..).zip(order.iter_mut().zip(&treelet.pieces)) {
            *slot = Entry { aabb: piece.entry.bounds().unpack(), link, ..piece.entry };
        }
        let mut plan = Plan { pieces: &treelet.pieces, order, groups: heapless::Vec::new(), cost: 0.0 };
        let (_, height) = plan.node(0..treelet.pieces.len());

        if plan.cost < treelet.cost && depth_of(self.tree.nodes, top) as u8 + height <= MAX_HEIGHT {
            treelet.nodes.iter().for_each(|&id| self.tree.release(id));
            self.write_plan(top, plan.order, plan.pieces, &mut plan.groups.iter());
            self.refresh_above(top);
        }
        self.staged = staged;
    }

    /// Opens the largest child again and again, while its lanes fit.
    fn open(&self, top: NodeId, treelet: &mut Treelet<D>) {
        // Sizes are not negative, so their bits are in order. Items have none, and count as zero.
        let mut sizes = [0; PIECES];
        let mut node = self.node(top);
        loop {
            for lane in node.used().map(|lane| node.lane(lane)) {
                sizes[treelet.pieces.len()] = lane.child().map_or(0, |_| size(lane.entry.bounds()).to_bits() + 1);
                treelet.pieces.extend([lane]);
            }
            let len = treelet.pieces.len();
            let largest = sizes[..len].iter().fold(0, |largest, &size| size.max(largest));
            let Some(index) = sizes[..len].iter().position(|&size| size == largest && size > 0) else { return };
            let id = NodeId(treelet.pieces[index].entry.link);
            node = self.node(id);
            if len - 1 + node.used().len() > PIECES {
                return;
            }
            treelet.cost += f32::from_bits(largest - 1);
            swap(&mut treelet.pieces, index, len - 1);
            treelet.pieces.pop();
            sizes[index] = sizes[len - 1];
            treelet.nodes.extend([id]);
        }
    }

    /// Writes the node that was planned for the pieces in `order`.
    fn write_plan(
        &mut self,
        id: NodeId,
        mut order: &[Entry<D>],
        pieces: &[Lane<D>],
        groups: &mut core::slice::Iter<'_, u8>,
    ) -> Lane<D> {
        self.begin_rewrite(id);
        for index in 0..LANES {
            let Some(group) = order.first().and_then(|_| order.split_off(..usize::from(*groups.next()?))) else {
                break;
            };
            let lane = if let [piece] = group {
                pieces[piece.link as usize]
            } else {
                let child = self.tree.allocate();
                self.write_plan(child, group, pieces, groups)
            };
            self.add_lane(id.lane(index), &lane);
        }
        self.tree.nodes[id].tighten(id)
    }
}
