//! The BVH that is queried in its bytes.

use core::fmt;
use core::hash::{Hash, Hasher};

use boxwood_geom::Aabb;
use boxwood_geom::internal::assert_dimension;
use boxwood_geom::internal::baked::{BakedError, BakedKind, LeU32, Reader, intact};

use super::iter::{BakedIter, BakedMatches};
use super::node::StoredTree;
use crate::query::{Forest, NodeSource};
use crate::tree::NodeId;
use crate::{Cast, Hit, Layers, MAX_CAPACITY, Neighbor, Predicate, Region};

/// A tree of boxes that never change, borrowed from bytes in flash or in a mapped file. It takes no RAM.
///
/// `boxwood::BakedBvh2::new` and `BakedBvh3::new` make the bytes. Each query has the name that it has in
/// [`Queries`](crate::Queries), and the very results of a [`Bvh`](crate::Bvh) of the same items.
///
/// ```
/// use boxwood_core::{Aabb2, BakedBvh2, Ray2};
///
/// # let baked = boxwood::BakedBvh2::new([(7, Aabb2::new([4.0, -1.0], [5.0, 1.0]))]).unwrap();
/// # let bytes = baked.as_bytes();
/// // let bytes = boxwood_core::include_baked!("walls.bin");
/// let walls = BakedBvh2::from_bytes(bytes)?;
/// assert!(walls.query_point([4.5, 0.0]).eq([7]));
/// assert_eq!(walls.cast(Ray2::new([0.0, 0.0], [1.0, 0.0])).map(|hit| hit.t), Some(4.0));
/// # Ok::<(), boxwood_core::BakedError>(())
/// ```
#[derive(Clone, Copy)]
pub struct BakedBvh<'a, const D: usize> {
    block: &'a [u8],
    /// Empty if the filter leaves out every item.
    tree: StoredTree<'a, D>,
    len: u32,
    /// The layers of each item, if the tree stores none.
    all_layers: Layers,
    filter: Option<Layers>,
}

/// A borrowed 2D [`BakedBvh`].
pub type BakedBvh2<'a> = BakedBvh<'a, 2>;
/// A borrowed 3D [`BakedBvh`].
pub type BakedBvh3<'a> = BakedBvh<'a, 3>;

/// What the header of a baked BVH says.
pub const fn bvh_kind<const D: usize>() -> BakedKind {
    assert_dimension::<D>();
    if D == 2 { BakedKind::BakedBvh2 } else { BakedKind::BakedBvh3 }
}

/// Lends a block that has been checked or has just been baked.
#[inline(always)]
pub fn reopen_bvh<const D: usize>(block: &[u8]) -> BakedBvh<'_, D> {
    let empty = BakedBvh { block, tree: StoredTree::default(), len: 0, all_layers: Layers::NONE, filter: None };
    BakedBvh::read(Reader::reopen(block)).unwrap_or(empty)
}

impl<'a, const D: usize> BakedBvh<'a, D> {
    /// Checks baked bytes in one pass, without allocating. Whatever it accepts is safe to query.
    ///
    /// # Errors
    ///
    /// If the bytes are truncated, misaligned, newer, of another kind or damaged.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let (bvh, mut len) = (Self::read(Reader::open(bytes, bvh_kind::<D>())?)?, 0);
        bvh.tree.check(|_, _| {
            len += 1;
            Ok(())
        })?;
        intact(len == bvh.len && len as usize <= MAX_CAPACITY, "it miscounts its items")?;
        Ok(bvh)
    }

    #[inline(always)]
    fn read(mut reader: Reader<'a>) -> Result<Self, BakedError> {
        let [len, nodes, all_layers, has_layers] = LeU32::get_all(reader.value()?);
        let tree = StoredTree::read(&mut reader, nodes as usize, has_layers != 0)?;
        reader.finish()?;
        Ok(Self { block: reader.block(), tree, len, all_layers: Layers::from_bits(all_layers), filter: None })
    }

    /// The bytes, which hold every item whatever the filter.
    #[inline]
    pub fn as_bytes(&self) -> &'a [u8] {
        self.block
    }

    /// The number of items. Under a filter it counts them.
    pub fn len(&self) -> usize {
        let in_node = |index| self.tree.node(NodeId(index as u32)).visible_items(self.filter).len();
        if self.filter.is_some() { (0..self.tree.len()).map(in_node).sum() } else { self.len as usize }
    }

    /// Whether there is no item.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The id and box of each item, in no useful order.
    pub fn iter(&self) -> BakedIter<'a, D> {
        BakedIter::new(self.tree, self.filter, self.len())
    }

    /// See [`Queries::bounds`](crate::Queries::bounds).
    pub fn bounds(&self) -> Option<Aabb<D>> {
        match self.filter {
            Some(_) => self.iter().map(|(_, aabb)| aabb).reduce(Aabb::union),
            None => Some(self.tree.bounds()).filter(|bounds| bounds.is_valid()),
        }
    }

    /// The same tree with only the items that are in at least one of `layers`. See
    /// [`Queries::only`](crate::Queries::only).
    #[inline]
    #[must_use]
    pub fn only(&self, layers: Layers) -> Self {
        let filter = self.filter.unwrap_or(Layers::ALL) & layers;
        let hides_all = self.tree.layers.is_empty() && !filter.intersects(self.all_layers);
        Self { tree: if hides_all { StoredTree::default() } else { self.tree }, filter: Some(filter), ..*self }
    }

    #[inline(always)]
    fn forest(&self) -> Forest<D, StoredTree<'a, D>> {
        self.tree.forest(self.filter)
    }

    /// See [`Queries::query`](crate::Queries::query).
    #[inline(always)]
    pub fn query<R: Region<D>>(&self, region: R) -> BakedMatches<'a, D, R> {
        BakedMatches::new(self.forest(), region.to_probe())
    }

    /// See [`Queries::query_point`](crate::Queries::query_point).
    #[inline(always)]
    pub fn query_point(&self, point: impl Into<[f32; D]>) -> BakedMatches<'a, D, [f32; D]> {
        self.query(point.into())
    }

    /// See [`Queries::query_by`](crate::Queries::query_by).
    #[inline]
    pub fn query_by<F: FnMut(Aabb<D>) -> bool>(&self, test: F) -> BakedMatches<'a, D, Predicate<F>> {
        BakedMatches::new(self.forest(), Some(test))
    }

    /// See [`Queries::cast`](crate::Queries::cast).
    #[inline]
    pub fn cast(&self, cast: impl Cast<D>) -> Option<Hit> {
        self.cast_filtered(cast, |_| true)
    }

    /// See [`Queries::cast_filtered`](crate::Queries::cast_filtered).
    #[inline]
    pub fn cast_filtered(&self, cast: impl Cast<D>, keep: impl FnMut(u32) -> bool) -> Option<Hit> {
        self.forest().cast_filtered(cast, keep)
    }

    /// See [`Queries::cast_with`](crate::Queries::cast_with).
    #[inline]
    pub fn cast_with(&self, cast: impl Cast<D>, exact: impl FnMut(u32, f32) -> Option<f32>) -> Option<Hit> {
        self.forest().cast_with(cast, exact)
    }

    /// See [`Queries::cast_map`](crate::Queries::cast_map).
    #[inline]
    pub fn cast_map<T>(&self, cast: impl Cast<D>, exact: impl FnMut(u32, f32) -> Option<(f32, T)>) -> Option<(Hit, T)> {
        self.forest().cast_map(cast, exact)
    }

    /// See [`Queries::nearest`](crate::Queries::nearest).
    #[inline]
    pub fn nearest(&self, point: impl Into<[f32; D]>) -> Option<Neighbor> {
        self.forest().nearest(point.into())
    }

    /// See [`Queries::nearest_with`](crate::Queries::nearest_with).
    #[inline]
    pub fn nearest_with(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        distance_sq: impl FnMut(u32) -> Option<f32>,
    ) -> Option<Neighbor> {
        self.forest().nearest_with(point.into(), max_distance, distance_sq)
    }

    /// See [`Queries::nearest_map`](crate::Queries::nearest_map).
    #[inline]
    pub fn nearest_map<T>(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        exact: impl FnMut(u32) -> Option<(f32, T)>,
    ) -> Option<(Neighbor, T)> {
        self.forest().nearest_map(point.into(), max_distance, exact)
    }

    /// See [`Queries::k_nearest`](crate::Queries::k_nearest).
    pub fn k_nearest<'b>(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        buffer: &'b mut [Neighbor],
    ) -> &'b [Neighbor] {
        self.forest().k_nearest(point.into(), max_distance, buffer, |id| id)
    }
}

impl<'a, const D: usize> IntoIterator for &BakedBvh<'a, D> {
    type Item = (u32, Aabb<D>);
    type IntoIter = BakedIter<'a, D>;

    fn into_iter(self) -> BakedIter<'a, D> {
        self.iter()
    }
}

/// Trees are equal if their bytes and their filters are.
impl<const D: usize> PartialEq for BakedBvh<'_, D> {
    fn eq(&self, other: &Self) -> bool {
        self.filter == other.filter && (core::ptr::eq(self.block, other.block) || self.block == other.block)
    }
}

impl<const D: usize> Eq for BakedBvh<'_, D> {}

impl<const D: usize> Hash for BakedBvh<'_, D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.filter, self.block).hash(state);
    }
}

impl<const D: usize> fmt::Debug for BakedBvh<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BakedBvh").field("len", &self.len()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<const D: usize> defmt::Format for BakedBvh<'_, D> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "BakedBvh {{ len: {}, bounds: {}, .. }}", self.len(), self.bounds());
    }
}
