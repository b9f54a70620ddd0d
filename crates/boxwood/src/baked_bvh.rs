//! A baked BVH that owns its bytes.

use std::fmt;
use std::hash::{Hash, Hasher};

use boxwood_core::internal::baked::SharedBytes;
use boxwood_core::internal::{bake_bvh, bvh_kind, reopen_bvh};

use crate::error::Subject;
use crate::{
    Aabb, BakedError, BakedIter, BakedMatches, Cast, Error, Hit, Item, Layers, Neighbor, Predicate, Region, fixed,
};

/// A tree of boxes that never change, in one block of bytes that can be written to a file or built into firmware.
///
/// Each query has the name that it has in [`Queries`](crate::Queries), and the very results of a [`Bvh`](crate::Bvh) of
/// the same items. Clones share its bytes, and [`fixed::BakedBvh`] is the same over borrowed bytes.
///
/// ```
/// use boxwood::{Aabb2, BakedBvh2, fixed};
///
/// let walls = BakedBvh2::new((0..100).map(|i| (i, Aabb2::from_center_half_size([i as f32, 0.0], [0.25; 2]))))?;
/// assert_eq!(walls.nearest([7.1, 9.0]).map(|near| near.id), Some(7));
///
/// let in_place = fixed::BakedBvh2::from_bytes(walls.as_bytes())?;
/// assert!(in_place.query_point([42.0, 0.0]).eq([42]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct BakedBvh<const D: usize> {
    block: SharedBytes,
}

/// A 2D [`BakedBvh`].
pub type BakedBvh2 = BakedBvh<2>;
/// A 3D [`BakedBvh`].
pub type BakedBvh3 = BakedBvh<3>;

impl<const D: usize> BakedBvh<D> {
    /// Bakes items, given as for [`Bvh::rebuild`](crate::Bvh::rebuild).
    ///
    /// # Errors
    ///
    /// For the first item whose box is invalid or whose id is repeated, or for more than
    /// [`MAX_CAPACITY`](crate::MAX_CAPACITY) items. Nothing is baked then.
    pub fn new(items: impl IntoIterator<Item = impl Item<D>>) -> Result<Self, Error> {
        let block = bake_bvh(items).map_err(|(id, aabb, kind)| match kind {
            fixed::Error::Full => Error::for_too_many_items(),
            _ => Error::for_box(kind, Subject::Item(id), aabb, Aabb::EVERYTHING),
        })?;
        Ok(Self { block: SharedBytes::new(&block) })
    }

    /// Checks and copies the bytes that [`as_bytes`](Self::as_bytes) gave, at any alignment.
    ///
    /// # Errors
    ///
    /// If they are truncated, newer, of another kind or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BakedError> {
        let block = SharedBytes::copy_block(bytes, bvh_kind::<D>())?;
        fixed::BakedBvh::<D>::from_bytes(&block)?;
        Ok(Self { block })
    }

    /// Its baked form, which is the same on every target.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.block
    }

    /// The same tree, over a borrow of its bytes.
    #[inline(always)]
    pub fn as_fixed(&self) -> fixed::BakedBvh<'_, D> {
        reopen_bvh(&self.block)
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.as_fixed().len()
    }

    /// Whether there is no item.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The id and box of each item, in no useful order.
    pub fn iter(&self) -> BakedIter<'_, D> {
        self.as_fixed().iter()
    }

    /// See [`Queries::bounds`](crate::Queries::bounds).
    pub fn bounds(&self) -> Option<Aabb<D>> {
        self.as_fixed().bounds()
    }

    /// A borrow with only the items that are in at least one of `layers`. See [`Queries::only`](crate::Queries::only).
    #[inline]
    pub fn only(&self, layers: Layers) -> fixed::BakedBvh<'_, D> {
        self.as_fixed().only(layers)
    }

    /// See [`Queries::query`](crate::Queries::query).
    #[inline(always)]
    pub fn query<R: Region<D>>(&self, region: R) -> BakedMatches<'_, D, R> {
        self.as_fixed().query(region)
    }

    /// See [`Queries::query_point`](crate::Queries::query_point).
    #[inline(always)]
    pub fn query_point(&self, point: impl Into<[f32; D]>) -> BakedMatches<'_, D, [f32; D]> {
        self.as_fixed().query_point(point)
    }

    /// See [`Queries::query_by`](crate::Queries::query_by).
    #[inline]
    pub fn query_by<F: FnMut(Aabb<D>) -> bool>(&self, test: F) -> BakedMatches<'_, D, Predicate<F>> {
        self.as_fixed().query_by(test)
    }

    /// See [`Queries::cast`](crate::Queries::cast).
    #[inline]
    pub fn cast(&self, cast: impl Cast<D>) -> Option<Hit> {
        self.as_fixed().cast(cast)
    }

    /// See [`Queries::cast_filtered`](crate::Queries::cast_filtered).
    #[inline]
    pub fn cast_filtered(&self, cast: impl Cast<D>, keep: impl FnMut(u32) -> bool) -> Option<Hit> {
        self.as_fixed().cast_filtered(cast, keep)
    }

    /// See [`Queries::cast_with`](crate::Queries::cast_with).
    #[inline]
    pub fn cast_with(&self, cast: impl Cast<D>, exact: impl FnMut(u32, f32) -> Option<f32>) -> Option<Hit> {
        self.as_fixed().cast_with(cast, exact)
    }

    /// See [`Queries::cast_map`](crate::Queries::cast_map).
    #[inline]
    pub fn cast_map<T>(&self, cast: impl Cast<D>, exact: impl FnMut(u32, f32) -> Option<(f32, T)>) -> Option<(Hit, T)> {
        self.as_fixed().cast_map(cast, exact)
    }

    /// See [`Queries::nearest`](crate::Queries::nearest).
    #[inline]
    pub fn nearest(&self, point: impl Into<[f32; D]>) -> Option<Neighbor> {
        self.as_fixed().nearest(point)
    }

    /// See [`Queries::nearest_with`](crate::Queries::nearest_with).
    #[inline]
    pub fn nearest_with(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        distance_sq: impl FnMut(u32) -> Option<f32>,
    ) -> Option<Neighbor> {
        self.as_fixed().nearest_with(point, max_distance, distance_sq)
    }

    /// See [`Queries::nearest_map`](crate::Queries::nearest_map).
    #[inline]
    pub fn nearest_map<T>(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        exact: impl FnMut(u32) -> Option<(f32, T)>,
    ) -> Option<(Neighbor, T)> {
        self.as_fixed().nearest_map(point, max_distance, exact)
    }

    /// See [`Queries::k_nearest`](crate::Queries::k_nearest).
    pub fn k_nearest<'b>(
        &self,
        point: impl Into<[f32; D]>,
        max_distance: f32,
        buffer: &'b mut [Neighbor],
    ) -> &'b [Neighbor] {
        self.as_fixed().k_nearest(point, max_distance, buffer)
    }
}

/// The tree of no items.
impl<const D: usize> Default for BakedBvh<D> {
    fn default() -> Self {
        Self { block: SharedBytes::new(&bake_bvh([(0, Aabb::<D>::EMPTY); 0]).unwrap_or_default()) }
    }
}

/// Copies the bytes, which hold every item whatever the filter.
impl<const D: usize> From<fixed::BakedBvh<'_, D>> for BakedBvh<D> {
    fn from(bvh: fixed::BakedBvh<'_, D>) -> Self {
        Self { block: SharedBytes::new(bvh.as_bytes()) }
    }
}

impl<'a, const D: usize> IntoIterator for &'a BakedBvh<D> {
    type Item = (u32, Aabb<D>);
    type IntoIter = BakedIter<'a, D>;

    fn into_iter(self) -> BakedIter<'a, D> {
        self.iter()
    }
}

/// Trees are equal if their bytes are.
impl<const D: usize> PartialEq for BakedBvh<D> {
    fn eq(&self, other: &Self) -> bool {
        self.as_fixed() == other.as_fixed()
    }
}

impl<const D: usize> Eq for BakedBvh<D> {}

impl<const D: usize> Hash for BakedBvh<D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_fixed().hash(state);
    }
}

impl<const D: usize> fmt::Debug for BakedBvh<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_fixed().fmt(f)
    }
}

#[cfg(feature = "defmt")]
impl<const D: usize> defmt::Format for BakedBvh<D> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.as_fixed().format(f);
    }
}

#[cfg(feature = "serde")]
impl<const D: usize> serde::Serialize for BakedBvh<D> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_fixed().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, const D: usize> serde::Deserialize<'de> for BakedBvh<D> {
    fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let record = boxwood_core::internal::BvhRecord::<crate::saving::ByteBuf>::deserialize(deserializer)?;
        Self::from_bytes(&record.bytes.0).map_err(serde::de::Error::custom)
    }
}
