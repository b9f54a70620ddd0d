//! What the trees that are keyed by `u32` ids have in common.

use core::borrow::Borrow;

use boxwood_geom::Aabb;
use boxwood_geom::internal::Packed;

use crate::store::{Entry, storable};
use crate::{Error, Layers, Skipped};

/// What `rebuild` takes: `(id, aabb, layers)` or any [`ItemMove`], or a reference to one. The trait is sealed.
pub trait Item<const D: usize>: ToEntry<D> {}

/// What `update_many` takes: `(id, aabb)`, with either part or the whole by reference or not. The trait is sealed.
pub trait ItemMove<const D: usize>: ToEntry<D> {}

/// The hidden half of [`Item`] and [`ItemMove`].
pub trait ToEntry<const D: usize> {
    /// The item as a tree stores it.
    #[doc(hidden)]
    fn to_entry(&self) -> Entry<D>;
}

impl<const D: usize> Item<D> for (u32, Aabb<D>, Layers) {}
impl<const D: usize> Item<D> for (u32, Aabb<D>) {}
impl<const D: usize> Item<D> for (u32, &Aabb<D>) {}
impl<const D: usize> Item<D> for (&u32, Aabb<D>) {}
impl<const D: usize> Item<D> for (&u32, &Aabb<D>) {}
impl<const D: usize, T: Item<D>> Item<D> for &T {}

impl<const D: usize> ItemMove<D> for (u32, Aabb<D>) {}
impl<const D: usize> ItemMove<D> for (u32, &Aabb<D>) {}
impl<const D: usize> ItemMove<D> for (&u32, Aabb<D>) {}
impl<const D: usize> ItemMove<D> for (&u32, &Aabb<D>) {}
impl<const D: usize, T: ItemMove<D>> ItemMove<D> for &T {}

impl<const D: usize> ToEntry<D> for (u32, Aabb<D>, Layers) {
    #[inline(always)]
    fn to_entry(&self) -> Entry<D> {
        Entry { aabb: self.1, link: self.0, layers: self.2 }
    }
}

impl<const D: usize, Id: Borrow<u32>, Bounds: Borrow<Aabb<D>>> ToEntry<D> for (Id, Bounds) {
    #[inline(always)]
    fn to_entry(&self) -> Entry<D> {
        (*self.0.borrow(), *self.1.borrow(), Layers::DEFAULT).to_entry()
    }
}

impl<const D: usize, T: ToEntry<D>> ToEntry<D> for &T {
    #[inline(always)]
    fn to_entry(&self) -> Entry<D> {
        T::to_entry(self)
    }
}

/// Hears of each item that a bulk call leaves out: its id, its box and the reason.
pub trait OnSkip<const D: usize>: FnMut(u32, Aabb<D>, Error) {}

impl<const D: usize, F: FnMut(u32, Aabb<D>, Error)> OnSkip<D> for F {}

/// The form of `rebuild` that lets a caller grow the tree and name every item left out.
pub trait Load<const D: usize> {
    /// Adds items until one is refused for lack of room, and returns that one.
    fn load(&mut self, items: impl Iterator<Item = Entry<D>>, on_skip: impl OnSkip<D>) -> Option<Entry<D>>;
}

/// The form of `update_many` that names every item left out.
pub trait UpdateEach<const D: usize> {
    /// Moves each item.
    fn update_each(&mut self, items: impl Iterator<Item = (u32, Aabb<D>)>, on_skip: impl OnSkip<D>);
}

/// Feeds the items with storable boxes to `add`, as [`Load::load`] describes.
#[inline(always)]
pub(crate) fn add_until_full<const D: usize>(
    items: impl Iterator<Item = Entry<D>>,
    mut on_skip: impl OnSkip<D>,
    mut add: impl FnMut(u32, Packed, Layers) -> Result<(), Error>,
) -> Option<Entry<D>> {
    for Entry { aabb, link, layers } in items {
        // Handing on the item itself would keep each one in memory, where loading a corner waits for its stores.
        let bounds = Packed::from(aabb);
        match storable(aabb).and_then(|bounds| add(link, bounds, layers)) {
            Ok(()) => {}
            Err(Error::Full) => return Some(Entry { aabb: bounds.unpack(), link, layers }),
            Err(error) => on_skip(link, bounds.unpack(), error),
        }
    }
    None
}

/// Runs `update_each`, and sums up what it left out.
pub(crate) fn update_many<const D: usize>(
    structure: &mut impl UpdateEach<D>,
    items: impl IntoIterator<Item = impl ItemMove<D>>,
) -> Result<(), Skipped> {
    let mut outcome = Ok(());
    let items = items.into_iter().map(|item| item.to_entry()).map(|entry| (entry.link, entry.aabb));
    structure.update_each(items, |id, _, error| Skipped::record(&mut outcome, id, error));
    outcome
}

/// The methods that `Bvh` and `LooseTree` share. They are inherent, so that users need import no trait for them.
macro_rules! keyed_methods {
    () => {
        /// Adds an item in [`Layers::DEFAULT`].
        ///
        /// # Errors
        ///
        /// As for [`insert_in`](Self::insert_in).
        #[inline]
        pub fn insert(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
            self.insert_in(id, aabb, Layers::DEFAULT)
        }

        /// Puts an item in other layers.
        ///
        /// # Errors
        ///
        /// [`Error::UnknownId`].
        pub fn set_layers(&mut self, id: u32, layers: Layers) -> Result<(), Error> {
            self.store.edit().set_layers(id, layers)
        }

        /// Replaces the contents.
        ///
        /// # Errors
        ///
        /// The items that [`insert_in`](Self::insert_in) would have refused, given them in order. The rest are in.
        pub fn rebuild(
            &mut self,
            items: impl IntoIterator<Item = impl $crate::Item<D>>,
        ) -> Result<(), $crate::Skipped> {
            use $crate::keyed::Load;
            let mut items = items.into_iter().map(|item| item.to_entry());
            let mut outcome = Ok(());
            self.clear();
            let overflow = self.load(&mut items, |id, _, error| $crate::Skipped::record(&mut outcome, id, error));
            for item in overflow.map(|first| core::iter::once(first).chain(items)).into_iter().flatten() {
                if let Err(error) = self.insert_in(item.link, item.aabb, item.layers) {
                    $crate::Skipped::record(&mut outcome, item.link, error);
                }
            }
            outcome
        }

        /// [`rebuild`](Self::rebuild) from parallel slices.
        ///
        /// # Errors
        ///
        /// [`Error::LengthMismatch`], and nothing changes; or the reason of the first item left out.
        pub fn rebuild_from_slices(&mut self, ids: &[u32], boxes: &[Aabb<D>]) -> Result<(), Error> {
            if ids.len() != boxes.len() {
                return Err(Error::LengthMismatch);
            }
            Ok(self.rebuild(ids.iter().zip(boxes))?)
        }

        /// Moves many items, each given as `(id, aabb)` or by reference, in the cheapest way for their number.
        ///
        /// # Errors
        ///
        /// The items that [`update`](Self::update) would have refused. The rest have moved.
        pub fn update_many(
            &mut self,
            items: impl IntoIterator<Item = impl $crate::ItemMove<D>>,
        ) -> Result<(), $crate::Skipped> {
            $crate::keyed::update_many(self, items)
        }

        /// An item's box.
        #[inline]
        pub fn get(&self, id: u32) -> Option<Aabb<D>> {
            self.store.get(id).map(|entry| entry.aabb)
        }

        /// An item's layers.
        #[inline]
        pub fn layers(&self, id: u32) -> Option<Layers> {
            self.store.get(id).map(|entry| entry.layers)
        }

        /// Whether an item has this id.
        #[inline]
        pub fn contains(&self, id: u32) -> bool {
            self.store.get(id).is_some()
        }

        /// The number of items.
        #[inline]
        pub fn len(&self) -> usize {
            self.store.len()
        }

        /// Whether there is no item.
        #[inline]
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }

        /// The number of items that fit, whatever their boxes.
        #[inline]
        pub fn capacity(&self) -> usize {
            self.store.capacity()
        }

        /// The id and box of each item, in no useful order.
        pub fn iter(&self) -> $crate::Iter<'_, D> {
            $crate::Iter::new(self.view(), self.len())
        }
    };
}
pub(crate) use keyed_methods;

/// The traits of a structure that has `iter`.
macro_rules! collection_traits {
    ([$($generics:tt)*] $structure:ty) => {
        impl<$($generics)*> $crate::query::Sealed for $structure {}

        impl<'a, $($generics)*> IntoIterator for &'a $structure {
            type Item = (<$structure as Queries<D>>::Id, Aabb<D>);
            type IntoIter = $crate::Iter<'a, D, <$structure as Queries<D>>::Id>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        /// Lets the growing structures' `copy_from` take this one.
        impl<$($generics)*> AsRef<Self> for $structure {
            fn as_ref(&self) -> &Self {
                self
            }
        }

        /// Shows the id and box of each item.
        impl<$($generics)*> core::fmt::Debug for $structure {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.view().fmt(f)
            }
        }
    };
}
pub(crate) use collection_traits;
