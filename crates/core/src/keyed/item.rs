//! The tuples that bulk calls take.

use core::borrow::Borrow;

use boxwood_geom::Aabb;

use crate::Layers;
use crate::tree::Entry;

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
