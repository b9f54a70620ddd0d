//! The public methods and traits that are the same in each structure.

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
            self.tree.edit().set_layers(id, layers)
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
            self.clear();
            self.insert_many(items)
        }

        /// Adds many items, given as for [`rebuild`](Self::rebuild), in the cheapest way for their number.
        ///
        /// ```
        /// # use boxwood_core::{Aabb2, Bvh2, Error};
        /// let mut tree = Bvh2::<2>::new();
        /// let skipped = tree.insert_many((0..5).map(|id| (id, Aabb2::from_point([0.0; 2])))).unwrap_err();
        /// assert_eq!((tree.len(), skipped.count(), skipped.first()), (2, 3, (2, Error::Full)));
        /// ```
        ///
        /// # Errors
        ///
        /// The items that [`insert_in`](Self::insert_in) would have refused, given them in order. The rest are in.
        pub fn insert_many(
            &mut self,
            items: impl IntoIterator<Item = impl $crate::Item<D>>,
        ) -> Result<(), $crate::Skipped> {
            let mut outcome = Ok(());
            $crate::keyed::load_all(
                self,
                items,
                |id, _, error| $crate::Skipped::record(&mut outcome, id, error),
                |_, _| false,
            );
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
            self.tree.get(id).map(|entry| entry.aabb)
        }

        /// An item's layers.
        #[inline]
        pub fn layers(&self, id: u32) -> Option<Layers> {
            self.tree.get(id).map(|entry| entry.layers)
        }

        /// Whether an item has this id.
        #[inline]
        pub fn contains(&self, id: u32) -> bool {
            self.tree.get(id).is_some()
        }

        /// The number of items.
        #[inline]
        pub fn len(&self) -> usize {
            self.tree.len()
        }

        /// Whether there is no item.
        #[inline]
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }

        /// The number of items that fit, whatever their boxes.
        #[inline]
        pub fn capacity(&self) -> usize {
            self.tree.capacity()
        }

        /// The capacity that it has heap memory for.
        #[doc(hidden)]
        pub fn reserved(&self) -> usize {
            self.tree.reserved()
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
