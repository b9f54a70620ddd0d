//! Two BVHs that share one capacity, and so one array of nodes and one staging area.
//!
//! ```text
//! nodes    [ first tree ······ | second tree ······ ]     the wall moves when a tree needs more than its side
//! staged   [ first tree ············· second tree ]
//! ```
//!
//! A tree's links count from its own first node, so moving it is a plain copy, and no algorithm knows of the other tree.

use core::ops::Range;

use boxwood_geom::Aabb;
use boxwood_geom::internal::{assert_dimension, swap};

use super::engine::Engine;
use super::state::State;
use super::{Batch, most_nodes, validate};
use crate::error::ensure;
use crate::memory::{Column, Inline, OwnedStorage, Source, Storage, plain_data, total_bytes};
use crate::query::{Forest, LiveForest};
use crate::tree::{Counts, Entry, IdTable, Node, TreeMut, TreeRef};
use crate::{Error, ValidationError};

/// Which of the two trees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

/// Two BVHs, whose owner sees to it that they hold no more items together than the capacity.
///
/// A tree that has any node has room on its side of the wall for the [most](most_nodes) that its items can need.
pub(crate) struct TwinBvh<const D: usize, S: Storage> {
    twins: [Twin<S>; 2],
    /// The index of the second tree's root.
    wall: u32,
    nodes: Nodes<D, S>,
    staged: Column<S, Entry<D>>,
}

/// What each tree has to itself.
struct Twin<S: Storage> {
    state: State,
    counts: Counts,
    ids: IdTable<S>,
}

type Nodes<const D: usize, S> = Column<S, Node<D>, NodeShare<D>, [Node<D>; 2]>;

/// A third of a node, and a twentieth more. With that to spare, the wall of a full pair of trees stays put until a
/// fortieth of the items have changed sides, which pays for moving it.
#[derive(Clone, Copy)]
#[repr(C)]
struct NodeShare<const D: usize> {
    fixed: [u8; 46],
    per_axis: [[u8; 22]; D],
}
plain_data!(NodeShare<D> { fixed, per_axis });
const _: () = assert!(3 * size_of::<NodeShare<2>>() >= size_of::<Node<2>>());
const _: () = assert!(3 * size_of::<NodeShare<3>>() >= size_of::<Node<3>>());

impl<S: Storage> Twin<S> {
    const fn new(ids: IdTable<S>) -> Self {
        Self { state: State::with_margin(0.0), counts: Counts::EMPTY, ids }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.counts.items as usize
    }

    /// The least room for its nodes as they lie.
    fn room(&self) -> usize {
        let end = self.counts.nodes.end();
        if end == 0 { 0 } else { end.max(most_nodes(self.len())) }
    }

    #[inline(always)]
    fn engine<'a, const D: usize>(&'a mut self, nodes: &'a mut [Node<D>], staged: &'a mut [Entry<D>]) -> Engine<'a, D> {
        let tree = TreeMut { counts: &mut self.counts, ids: self.ids.edit(), nodes };
        Engine::new::<S>(&mut self.state, tree, staged)
    }
}

impl<const D: usize, const N: usize> TwinBvh<D, Inline<N>> {
    pub const ZEROED: Self = {
        assert_dimension::<D>();
        let twins = [Twin::new(IdTable::ZEROED), Twin::new(IdTable::ZEROED)];
        Self { twins, wall: 0, nodes: Column::ZEROED, staged: Column::ZEROED }
    };
}

#[cfg(feature = "alloc")]
impl<const D: usize> TwinBvh<D, crate::Heap> {
    pub const UNALLOCATED: Self = {
        assert_dimension::<D>();
        let twins = [Twin::new(IdTable::UNALLOCATED), Twin::new(IdTable::UNALLOCATED)];
        Self { twins, wall: 0, nodes: Column::UNALLOCATED, staged: Column::UNALLOCATED }
    };
}

impl<const D: usize, S: Storage> TwinBvh<D, S> {
    pub fn new(source: &mut impl Source<S>, capacity: usize) -> Result<Self, Error> {
        assert_dimension::<D>();
        let (nodes, staged) = (source.column(capacity)?, source.column(capacity)?);
        let twins = [Twin::new(IdTable::new(source, capacity)?), Twin::new(IdTable::new(source, capacity)?)];
        Ok(Self { twins, wall: 0, nodes, staged })
    }

    pub const fn bytes_for(capacity: usize) -> u64 {
        let (ids, staged) = (IdTable::<S>::bytes_for(capacity), Column::<S, Entry<D>>::bytes_for(capacity));
        total_bytes(&[Nodes::<D, S>::bytes_for(capacity), staged, ids, ids]) as u64
    }

    pub fn outside_bytes(&self) -> usize {
        let ids: usize = self.twins.iter().map(|twin| twin.ids.outside_bytes()).sum();
        self.nodes.outside_bytes() + self.staged.outside_bytes() + ids
    }

    /// The items that the two hold together.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.staged.len()
    }

    #[inline(always)]
    pub fn len(&self, side: Side) -> usize {
        self.twins[side as usize].len()
    }

    #[inline(always)]
    pub fn tree(&self, side: Side) -> TreeRef<'_, D> {
        let Twin { counts, ids, .. } = &self.twins[side as usize];
        TreeRef { counts, ids: ids.read(), nodes: &self.nodes[self.used_nodes(side)] }
    }

    #[inline(always)]
    pub fn forest(&self) -> LiveForest<'_, D> {
        Forest::of_bvhs([self.tree(Side::First).nodes, self.tree(Side::Second).nodes])
    }

    /// Each tree's nodes, for an owner that keeps a memo in them.
    pub fn nodes_mut(&mut self) -> [&mut [Node<D>]; 2] {
        let (first, second) = self.nodes.split_at_mut(self.wall as usize);
        [&mut first[..self.twins[0].counts.nodes.end()], &mut second[..self.twins[1].counts.nodes.end()]]
    }

    #[inline]
    pub fn insert(&mut self, side: Side, item: &Entry<D>) -> Result<(), Error> {
        self.make_room(side, 1);
        self.engine(side, 1).insert(item)
    }

    /// Adds `count` items, which are all fit to be added.
    pub fn load(&mut self, side: Side, count: usize, items: impl Iterator<Item = Entry<D>>) {
        if count > 0 {
            self.make_room(side, count);
            self.engine(side, count).load(items, |_, _, _| {});
        }
    }

    #[inline(always)]
    pub fn update(&mut self, side: Side, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        self.engine(side, 0).update(id, &aabb)
    }

    /// Starts moving about so many items of each tree.
    #[inline]
    pub fn batches(&mut self, expected: [usize; 2]) -> [Batch<'_, D>; 2] {
        let (split, [first, second]) = (self.staging_area(Side::Second, 0).start, &mut self.twins);
        let (nodes, staged) = (self.nodes.split_at_mut(self.wall as usize), self.staged.split_at_mut(split));
        [
            Batch::new(first.engine(nodes.0, staged.0), expected[0]),
            Batch::new(second.engine(nodes.1, staged.1), expected[1]),
        ]
    }

    #[inline]
    pub fn remove(&mut self, side: Side, id: u32) -> Option<Aabb<D>> {
        self.engine(side, 0).remove(id)
    }

    pub fn clear(&mut self) {
        for side in Side::BOTH {
            let mut engine = self.engine(side, 0);
            engine.tree.clear();
            *engine.state = State::with_margin(0.0);
        }
        self.wall = 0;
    }

    pub fn optimize(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.engine(side, 0).optimize());
    }

    pub fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error> {
        Side::BOTH.into_iter().try_for_each(|side| self.engine(side, 0).shift_origin(origin))
    }

    pub fn validate(&self) -> Result<(), ValidationError> {
        let has_room = |side: Side| self.twins[side as usize].room() <= self.node_room(side).len();
        ensure(Side::BOTH.into_iter().all(has_room), "each tree has room for the most nodes that it can need")?;
        Side::BOTH.into_iter().try_for_each(|side| validate::validate(self.tree(side)))
    }

    /// Becomes a copy of two trees whose items fit.
    pub fn copy_from(&mut self, other: &TwinBvh<D, impl Storage>) {
        self.clear();
        let [first, second] = other.twins.each_ref().map(Twin::room);
        if first + second <= self.nodes.len() {
            self.copy_nodes_from(other, (other.wall as usize).min(self.nodes.len() - second));
            Side::BOTH.into_iter().for_each(|side| self.engine(side, 0).tree.index_items());
        } else {
            // They once held more, and their nodes are spread wider than ours reach.
            for side in Side::BOTH {
                self.load(side, other.len(side), Forest::of_bvhs([other.tree(side).nodes, &[]]).entries());
            }
        }
    }

    /// Takes over all but the id tables, with the wall at a new place.
    fn copy_nodes_from(&mut self, other: &TwinBvh<D, impl Storage>, wall: usize) {
        self.wall = wall as u32;
        for side in Side::BOTH {
            let (ours, theirs) = (&mut self.twins[side as usize], &other.twins[side as usize]);
            (ours.state, ours.counts) = (theirs.state, theirs.counts);
            let Engine { state, tree, staged, .. } = self.engine(side, 0);
            tree.nodes[..theirs.counts.nodes.end()].copy_from_slice(other.tree(side).nodes);
            if state.rebuild.is_under_way() {
                staged[..theirs.len()].copy_from_slice(&other.staged[other.staging_area(side, 0)]);
            }
        }
    }

    #[inline(always)]
    fn node_room(&self, side: Side) -> Range<usize> {
        let wall = self.wall as usize;
        if side == Side::First { 0..wall } else { wall..self.nodes.len() }
    }

    #[inline(always)]
    fn used_nodes(&self, side: Side) -> Range<usize> {
        let start = self.node_room(side).start;
        start..start + self.twins[side as usize].counts.nodes.end()
    }

    /// The second tree's shifts when an item comes or goes, which spoils what it holds anyway.
    #[inline(always)]
    fn staging_area(&self, side: Side, arrivals: usize) -> Range<usize> {
        let len = self.len(side) + arrivals;
        if side == Side::First { 0..len } else { self.capacity() - len..self.capacity() }
    }

    /// A tree that is about to gain `arrivals` items.
    #[inline(always)]
    fn engine(&mut self, side: Side, arrivals: usize) -> Engine<'_, D> {
        let (wall, staged) = (self.wall as usize, self.staging_area(side, arrivals));
        match side {
            Side::First => self.twins[0].engine(&mut self.nodes[..wall], &mut self.staged[..staged.end]),
            Side::Second => self.twins[1].engine(&mut self.nodes[wall..], &mut self.staged[staged.start..]),
        }
    }

    #[inline(always)]
    fn make_room(&mut self, side: Side, arrivals: usize) {
        if most_nodes(self.len(side) + arrivals) > self.node_room(side).len() {
            self.move_wall(side, arrivals);
        }
    }

    /// Gives each tree what it needs, and half of the rest.
    #[cold]
    fn move_wall(&mut self, growing: Side, arrivals: usize) {
        let mut needs = [0; 2];
        for side in Side::BOTH {
            needs[side as usize] = most_nodes(self.len(side) + if side == growing { arrivals } else { 0 });
            if self.used_nodes(side).len() > needs[side as usize] {
                let mut engine = self.engine(side, 0);
                engine.state.places_change();
                engine.compact();
            }
        }
        let (second, wall) = (self.used_nodes(Side::Second), (needs[0] + self.nodes.len() - needs[1]) / 2);
        for step in 0..second.len() {
            let index = if wall < second.start { step } else { second.len() - 1 - step };
            swap(&mut self.nodes, second.start + index, wall + index);
        }
        self.wall = wall as u32;
    }
}

/// `clone_from` allocates nothing, and costs by the items and not by the capacity.
impl<const D: usize, S: OwnedStorage> Clone for TwinBvh<D, S> {
    fn clone(&self) -> Self {
        let twins = self.twins.each_ref().map(|twin| Twin { ids: twin.ids.clone(), ..*twin });
        Self { twins, wall: self.wall, nodes: self.nodes.clone(), staged: self.staged.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.clear();
        self.nodes.copy_prefix_from(&source.nodes, 0);
        self.staged.copy_prefix_from(&source.staged, 0);
        self.copy_nodes_from(source, source.wall as usize);
        for (side, theirs) in Side::BOTH.into_iter().zip(&source.twins) {
            if theirs.ids.is_sparse(theirs.len()) {
                self.twins[side as usize].ids.resize_like(&theirs.ids);
                self.engine(side, 0).tree.index_items();
            } else {
                self.twins[side as usize].ids.clone_from(&theirs.ids);
            }
        }
    }
}
