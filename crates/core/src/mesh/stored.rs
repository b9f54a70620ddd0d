//! A mesh's block, and what makes it safe to query.

use boxwood_geom::Aabb;
use boxwood_geom::internal::assert_dimension;
use boxwood_geom::internal::baked::{BakedError, BakedKind, LeU32, Reader, intact};

use super::leaf::{Leaf, LeafLink, ORDERS, PAIRS, Place, Tag, WINDOW, rows};
use crate::MAX_CAPACITY;
use crate::baked::{StoredTree, same_box};
use crate::space::Corners;

/// The parts of a mesh as they were given, in a tree whose items are leaves.
///
/// Once checked: leaves lie end to end in the order of their links; each has just the box of its lane; all vertices are
/// finite; `places` and the leaves' tags are each other's inverse.
#[derive(Clone, Copy, Default)]
pub struct StoredMesh<'a, const D: usize> {
    pub(super) block: &'a [u8],
    pub(super) tree: StoredTree<'a, D>,
    /// The leaves, and then a [`WINDOW`] of zeros.
    words: &'a [LeU32],
    /// The [`Place`] of each part.
    places: &'a [LeU32],
}

impl<'a, const D: usize> StoredMesh<'a, D> {
    /// What its header says.
    pub const KIND: BakedKind = if D == 2 { BakedKind::Mesh2 } else { BakedKind::Mesh3 };

    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        assert_dimension::<D>();
        let mesh = Self::read(Reader::open(bytes, Self::KIND)?)?;
        mesh.check()?;
        Ok(mesh)
    }

    /// Lends a block that has been checked or has just been baked.
    #[inline(always)]
    pub fn reopen(block: &'a [u8]) -> Self {
        Self::read(Reader::reopen(block)).unwrap_or_default()
    }

    #[inline(always)]
    fn read(mut reader: Reader<'a>) -> Result<Self, BakedError> {
        let [parts, nodes, pairs] = LeU32::get_all(reader.value()?).map(|count| count as usize);
        intact(parts <= MAX_CAPACITY && pairs <= parts, "it counts too many parts")?;
        let tree = StoredTree::read(&mut reader, nodes, false)?;
        let (words, places) = (reader.slice(pairs * rows(D) + WINDOW)?, reader.slice(parts)?);
        reader.finish()?;
        Ok(Self { block: reader.block(), tree, words, places })
    }

    fn check(&self) -> Result<(), BakedError> {
        let pairs = (self.words.len() - WINDOW) / rows(D);
        let (mut pairs_seen, mut parts_seen) = (0, 0);
        self.tree.check(|link, aabb| {
            let link = LeafLink(link);
            intact(link.start() == pairs_seen && link.len() <= pairs - pairs_seen, "a leaf is out of place")?;
            pairs_seen += link.len();
            parts_seen += self.check_leaf(link, aabb)?;
            Ok(())
        })?;
        let parts = self.places.iter().filter(|place| Place(place.get()) != Place::NOWHERE).count();
        intact(pairs_seen == pairs && parts_seen == parts, "a part is in no leaf")
    }

    /// Returns the number of its parts.
    fn check_leaf(&self, link: LeafLink, aabb: &Aabb<D>) -> Result<usize, BakedError> {
        let (leaf, mut bounds) = (self.leaf(link), Aabb::EMPTY);
        for slot in leaf.slots() {
            let is_finite = (0..D).all(|vertex| Aabb::from_point(leaf.vertex(slot, vertex)).is_finite());
            intact(is_finite, "a vertex is not finite")?;
            bounds = bounds.union(leaf.bounds(slot).unpack());
            let tag = leaf.tag(slot);
            if tag == Tag::ABSENT && slot >= PAIRS {
                intact(leaf.vertex(slot, D - 1) == leaf.vertex(slot, D - 2), "a lone part has a stray vertex")?;
            } else {
                let has_order = tag.order() < if D == 2 { 2 } else { ORDERS.len() };
                intact(has_order && self.place(tag.part()) == Some(link.place(slot)), "a part is misnumbered")?;
            }
        }
        intact(same_box(&bounds, aabb), "a node does not fit its leaf")?;
        Ok(leaf.parts().len())
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub(super) fn leaf(&self, link: LeafLink) -> Leaf<'a, D> {
        Leaf::new(self.words, link)
    }

    /// Where a part is stored, if it is.
    #[inline]
    pub(super) fn place(&self, part: u32) -> Option<Place> {
        Some(Place(self.places.get(part as usize)?.get())).filter(|&place| place != Place::NOWHERE)
    }

    #[inline]
    pub(super) fn corners(&self, place: Place) -> Corners<D> {
        self.leaf(place.link()).corners(place.slot())
    }
}

impl<const D: usize> core::fmt::Debug for StoredMesh<'_, D> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("StoredMesh").field("len", &self.len()).finish_non_exhaustive()
    }
}
