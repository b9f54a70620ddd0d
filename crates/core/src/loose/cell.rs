//! How cells lie in nodes and in space.
//!
//! ```text
//! cell    [ branch | item | item | overflow node | … ]     its bucket
//!              │
//! branch  [ cell | cell | unused | cell | … ]              a lane for each octant, or quadrant
//! ```

use boxwood_geom::Aabb;
use boxwood_geom::internal::{LANES, Mask, SimdAabb, per_axis};

use crate::memory::plain_data;
use crate::tree::{Node, NodeId, TreeMut, parent_of};

/// What a loose tree keeps in each node.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct CellPart {
    /// The cell that the node is part of.
    pub cell: NodeId,
    /// The entries in the cell's bucket.
    pub bucket_len: u32,
    pub depth: u8,
    /// Whether the cell has been split, as 0 or 1.
    pub is_split: u8,
    /// 1 in a free node during a compaction.
    pub is_hole: u8,
    padding: u8,
}
plain_data!(CellPart { cell, bucket_len, depth, is_split, is_hole, padding });

impl<const D: usize> Node<D> {
    #[inline(always)]
    pub(super) fn part(&self) -> &CellPart {
        self.own()
    }

    #[inline(always)]
    pub(super) fn part_mut(&mut self) -> &mut CellPart {
        self.own_mut()
    }

    /// The branch of a cell, if it is split.
    #[inline(always)]
    pub(super) fn branch(&self) -> Option<NodeId> {
        (self.part().is_split != 0).then(|| self.child(0))
    }

    /// Where the items in the node at an index of a cell's bucket may move unchecked.
    ///
    /// In a split cell that is nowhere, or they would pile up there, each too large or astride a border just once. The
    /// first nodes are let off: they hold under twice as many items as the branch has lanes, so they cost queries
    /// little, and checking them would make the moves of a 3D crowd a quarter slower.
    #[inline(always)]
    pub(super) fn unchecked_bounds(&self, index: usize) -> SimdAabb {
        if self.part().is_split != 0 && index >= D - 1 { SimdAabb::EMPTY } else { self.loose_bounds }
    }

    /// The octant of a branch that has a box's centre.
    #[inline(always)]
    pub(super) fn octant_of(&self, bounds: SimdAabb) -> usize {
        self.loose_bounds.half_center().simd_lt(bounds.half_center()).to_bitmask() as usize % LANES
    }

    /// The tight bounds of one octant of a branch.
    #[inline(always)]
    pub(super) fn octant_bounds(&self, octant: usize) -> Aabb<D> {
        let cell: Aabb<D> = self.loose_bounds.unpack();
        let middle = cell.closest_point(cell.center());
        let is_high = |axis: usize| octant >> axis & 1 == 1;
        Aabb {
            min: per_axis(|i| if is_high(i) { middle[i] } else { cell.min[i] }),
            max: per_axis(|i| if is_high(i) { cell.max[i] } else { middle[i] }),
        }
    }
}

impl<const D: usize> TreeMut<'_, D> {
    /// The cell that a node is part of.
    #[inline(always)]
    pub(super) fn cell_of(&self, id: NodeId) -> NodeId {
        self.nodes[id].part().cell
    }

    #[inline(always)]
    pub(super) fn parent_cell(&self, cell: NodeId) -> Option<NodeId> {
        parent_of(self.nodes, cell).map(|place| self.cell_of(place.node()))
    }

    /// The first child of a cell, leaving out some octants.
    pub(super) fn first_child(&self, cell: NodeId, except: Mask) -> Option<NodeId> {
        let branch = &self.nodes[self.nodes[cell].branch()?];
        (branch.children - except).next().map(|octant| self.cell_of(branch.child(octant)))
    }

    /// The next cell in preorder.
    pub(super) fn cell_after(&self, mut cell: NodeId) -> Option<NodeId> {
        let mut visited = Mask::NONE;
        loop {
            if let Some(child) = self.first_child(cell, visited) {
                return Some(child);
            }
            let place = parent_of(self.nodes, cell)?;
            (cell, visited) = (self.cell_of(place.node()), Mask::below(place.lane() + 1));
        }
    }
}
