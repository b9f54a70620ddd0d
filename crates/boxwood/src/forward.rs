//! The methods and traits that the growing structures share. Each wraps its fixed twin in a field called `inner`.
//!
//! They are inherent methods, so that users need import no trait for them, and hence macros.

/// What every structure has. `$id` names an item.
macro_rules! common_methods {
    ($id:ty, $fixed:ty) => {
        /// Makes room for `additional` more items.
        ///
        /// # Errors
        ///
        /// [`Full`](fixed::Error::Full) beyond [`MAX_CAPACITY`](crate::MAX_CAPACITY), or when memory cannot be had.
        pub fn reserve(&mut self, additional: usize) -> Result<(), Error> {
            let (capacity, wanted) = (self.capacity(), self.len().saturating_add(additional));
            $crate::growth::reserve(&mut self.inner, capacity, wanted)
        }

        /// [`query`](Queries::query), but an invalid region is an error and not an empty result.
        ///
        /// ```
        /// # use boxwood::{Aabb2, Bvh2, fixed, prelude::*};
        /// let tree = Bvh2::new();
        /// let error = tree.checked_query(Aabb2::new([0.0; 2], [1.0, f32::NAN])).unwrap_err();
        /// assert_eq!(error.kind(), fixed::Error::InvalidRegion);
        /// ```
        ///
        /// # Errors
        ///
        /// [`InvalidRegion`](fixed::Error::InvalidRegion), naming the field.
        pub fn checked_query<R: $crate::Region<D>>(&self, region: R) -> Result<$crate::Matches<'_, D, R, $id>, Error> {
            match region.fault() {
                None => Ok(self.query(region)),
                fault => Err(Error::from_fault(fixed::Error::InvalidRegion, fault)),
            }
        }

        /// Whether there is such an item.
        #[inline]
        pub fn contains(&self, id: $id) -> bool {
            self.inner.contains(id)
        }

        /// Each item with its box, in no useful order.
        pub fn iter(&self) -> $crate::Iter<'_, D, $id> {
            self.inner.iter()
        }

        /// The number of items.
        #[inline]
        pub fn len(&self) -> usize {
            self.inner.len()
        }

        /// Whether there is no item.
        #[inline]
        pub fn is_empty(&self) -> bool {
            self.inner.is_empty()
        }

        /// The number of items that fit without allocating.
        #[inline]
        pub fn capacity(&self) -> usize {
            self.inner.capacity()
        }

        /// The levels of nodes: 0 when empty, and never more than 64.
        pub fn height(&self) -> usize {
            self.inner.height()
        }

        /// All the memory that it uses.
        pub fn memory_bytes(&self) -> usize {
            self.inner.memory_bytes()
        }

        /// Checks every internal invariant, in time that grows with the capacity. It is for tests and fuzzers.
        ///
        /// # Errors
        ///
        /// The first invariant that does not hold.
        pub fn validate(&self) -> Result<(), $crate::ValidationError> {
            self.inner.validate()
        }

        /// The fixed structure inside, as for a fixed structure's `copy_from`.
        pub fn as_fixed(&self) -> &$fixed {
            &self.inner
        }
    };
}
pub(crate) use common_methods;

/// What the structures that are keyed by `u32` have. Each supplies `root`, the box that its items must be in.
macro_rules! id_methods {
    () => {
        /// Gives an item a new box.
        ///
        /// # Errors
        ///
        /// [`InvalidBounds`](fixed::Error::InvalidBounds), [`UnknownId`](fixed::Error::UnknownId) or, in a loose tree,
        /// [`OutsideRoot`](fixed::Error::OutsideRoot). The item keeps its old box.
        #[inline]
        pub fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
            boxwood_core::internal::try_with_box(aabb, |aabb| self.inner.update(id, aabb))
                .map_err(|(kind, aabb)| Error::for_box(kind, Subject::Item(id), aabb, self.root()))
        }

        /// Moves many items, each given as `(id, aabb)` or by reference, in the cheapest way for their number.
        ///
        /// ```
        /// # use boxwood::{Aabb2, Bvh2, fixed, prelude::*};
        /// let mut tree = Bvh2::new();
        /// tree.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
        /// let there = Aabb2::new([5.0; 2], [6.0; 2]);
        /// let error = tree.update_many([(7, there), (8, there)]).unwrap_err();
        /// assert_eq!(error.skipped(), [(8, fixed::Error::UnknownId)]);
        /// assert_eq!(tree.get(7), Some(there));
        /// # Ok::<(), boxwood::Error>(())
        /// ```
        ///
        /// # Errors
        ///
        /// The items that [`update`](Self::update) would have refused, as [`Error::skipped`]. The rest have moved.
        pub fn update_many(&mut self, items: impl IntoIterator<Item = impl $crate::ItemMove<D>>) -> Result<(), Error> {
            let (mut outcome, root) = (Ok(()), self.root());
            let items = items.into_iter().map(|item| item.to_entry()).map(|entry| (entry.link, entry.aabb));
            boxwood_core::internal::UpdateEach::update_each(&mut self.inner, items, |id, aabb, kind| {
                Error::for_box(kind, Subject::Item(id), aabb, root).record(id, &mut outcome);
            });
            outcome
        }

        /// Removes an item, and returns its box.
        #[inline]
        pub fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
            self.inner.remove(id)
        }

        /// An item's box.
        #[inline]
        pub fn get(&self, id: u32) -> Option<Aabb<D>> {
            self.inner.get(id)
        }

        /// Runs an insertion, and again after growing if all it lacked was room.
        #[inline(always)]
        fn insert_with(
            &mut self,
            id: u32,
            aabb: Aabb<D>,
            insert: impl Fn(&mut Self) -> Result<(), fixed::Error>,
        ) -> Result<(), Error> {
            loop {
                match insert(self) {
                    Ok(()) => return Ok(()),
                    Err(fixed::Error::Full) => self.reserve(1).map_err(|error| error.about(Subject::Item(id)))?,
                    Err(kind) => return Err(Error::for_box(kind, Subject::Item(id), aabb, self.root())),
                }
            }
        }
    };
}
pub(crate) use id_methods;

/// What `Bvh` and `LooseTree` have beside.
macro_rules! tree_methods {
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

        /// Adds an item in the given layers.
        ///
        /// # Errors
        ///
        /// [`InvalidBounds`](fixed::Error::InvalidBounds), [`OutsideRoot`](fixed::Error::OutsideRoot) in a loose tree,
        /// [`DuplicateId`](fixed::Error::DuplicateId), or [`Full`](fixed::Error::Full) if it cannot grow.
        #[inline]
        pub fn insert_in(&mut self, id: u32, aabb: Aabb<D>, layers: Layers) -> Result<(), Error> {
            let insert = |tree: &mut Self, aabb| tree.inner.insert_in(id, aabb, layers);
            boxwood_core::internal::try_with_box(aabb, |aabb| insert(self, aabb))
                .or_else(|(_, aabb)| self.insert_with(id, aabb, |tree| insert(tree, aabb)))
        }

        /// Puts an item in other layers.
        ///
        /// ```
        /// # use boxwood::{Aabb2, Bvh2, Layers, prelude::*};
        /// let mut tree = Bvh2::new();
        /// tree.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
        /// tree.set_layers(7, Layers::NONE)?; // hidden from every filter
        /// assert_eq!(tree.only(Layers::ALL).query_point([0.5; 2]).count(), 0);
        /// # Ok::<(), boxwood::Error>(())
        /// ```
        ///
        /// # Errors
        ///
        /// [`UnknownId`](fixed::Error::UnknownId).
        pub fn set_layers(&mut self, id: u32, layers: Layers) -> Result<(), Error> {
            self.inner.set_layers(id, layers).map_err(|kind| Error::from(kind).about(Subject::Item(id)))
        }

        /// An item's layers.
        #[inline]
        pub fn layers(&self, id: u32) -> Option<Layers> {
            self.inner.layers(id)
        }

        /// Replaces the contents.
        ///
        /// ```
        /// # use boxwood::{Aabb2, Bvh2, prelude::*};
        /// let mut tree = Bvh2::new();
        /// tree.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
        /// let walls = [Aabb2::new([0.0, 0.0], [9.0, 1.0]), Aabb2::new([0.0, 8.0], [9.0, 9.0])];
        /// tree.rebuild((0..).zip(walls))?;
        /// assert!(tree.len() == 2 && !tree.contains(7));
        /// # Ok::<(), boxwood::Error>(())
        /// ```
        ///
        /// # Errors
        ///
        /// The items that [`insert_in`](Self::insert_in) would have refused, given them in order, as
        /// [`Error::skipped`]. The rest are in.
        pub fn rebuild(&mut self, items: impl IntoIterator<Item = impl $crate::Item<D>>) -> Result<(), Error> {
            self.clear();
            self.insert_many(items)
        }

        /// Adds many items, given as for [`rebuild`](Self::rebuild), in the cheapest way for their number.
        ///
        /// ```
        /// # use boxwood::{Aabb2, Bvh2, Layers, prelude::*};
        /// let mut tree = Bvh2::new();
        /// tree.insert(7, Aabb2::new([0.0; 2], [1.0; 2]))?;
        /// let coin = |i: u32| (100 + i, Aabb2::from_point([i as f32, 5.0]), Layers::bit(2));
        /// tree.insert_many((0..50).map(coin))?;
        /// assert_eq!(tree.len(), 51);
        /// # Ok::<(), boxwood::Error>(())
        /// ```
        ///
        /// # Errors
        ///
        /// As for [`rebuild`](Self::rebuild).
        pub fn insert_many(&mut self, items: impl IntoIterator<Item = impl $crate::Item<D>>) -> Result<(), Error> {
            let root = self.root();
            $crate::growth::insert_many(&mut self.inner, |tree| tree.capacity(), root, items)
        }

        /// [`rebuild`](Self::rebuild) from parallel slices.
        ///
        /// # Errors
        ///
        /// [`LengthMismatch`](fixed::Error::LengthMismatch), and nothing changes; or as for `rebuild`.
        pub fn rebuild_from_slices(&mut self, ids: &[u32], boxes: &[Aabb<D>]) -> Result<(), Error> {
            if ids.len() != boxes.len() {
                let lengths = $crate::error::Detail::Lengths { ids: ids.len(), boxes: boxes.len() };
                return Err(Error::new(fixed::Error::LengthMismatch, Subject::Call, lengths));
            }
            self.rebuild(ids.iter().zip(boxes))
        }

        /// Removes every item. The settings and the capacity stay.
        pub fn clear(&mut self) {
            self.inner.clear();
        }

        /// Gives back the memory that the present items do not need. If the smaller memory cannot be had, it keeps
        /// what it has.
        pub fn shrink_to_fit(&mut self) {
            if self.len() < self.inner.reserved() {
                let _ = self.inner.resize(0);
            }
        }
    };
}
pub(crate) use tree_methods;

/// The traits of every structure.
macro_rules! common_traits {
    ([$($generics:tt)*] $structure:ty, $id:ty, $fixed:ty, Clone where $($bounds:tt)*) => {
        impl<$($generics)*> boxwood_core::internal::Sealed for $structure {}

        impl<$($generics)*> Queries<D> for $structure {
            type Id = $id;

            #[inline(always)]
            fn view(&self) -> $crate::View<'_, D, $id> {
                self.inner.view()
            }
        }

        impl<'a, $($generics)*> IntoIterator for &'a $structure {
            type Item = ($id, Aabb<D>);
            type IntoIter = $crate::Iter<'a, D, $id>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        /// `clone_from` is for rollback. It costs by what the two hold, and allocates only if it has never been as large
        /// as the source.
        impl<$($generics)*> Clone for $structure where $($bounds)* {
            fn clone(&self) -> Self {
                Self { inner: self.inner.clone() }
            }

            fn clone_from(&mut self, source: &Self) {
                self.inner.clone_from(&source.inner);
            }
        }

        /// Shows each item with its box.
        impl<$($generics)*> std::fmt::Debug for $structure {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.inner.fmt(f)
            }
        }

        impl<$($generics)*> AsRef<$fixed> for $structure {
            fn as_ref(&self) -> &$fixed {
                &self.inner
            }
        }
    };
}
pub(crate) use common_traits;
