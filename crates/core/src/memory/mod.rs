//! Where a structure's memory lives.
//!
//! A structure is a few [`Column`]s, each sized from the capacity. Its algorithms see them as plain slices, so one
//! compiled copy serves every capacity and every storage. Memory of all zero bits is always an empty structure.

mod borrowed;
#[cfg(feature = "alloc")]
mod heap;
mod inline;
mod plain;

use core::ops::{Deref, DerefMut};

use bytemuck::Pod;

pub use borrowed::Borrowed;
pub(crate) use borrowed::Lender;
#[cfg(feature = "alloc")]
pub(crate) use heap::HeapSource;
#[cfg(feature = "alloc")]
pub use heap::{Heap, Resize};
pub use inline::Inline;
pub(crate) use plain::{Plain, plain_data, size_of_plain};

use crate::Error;

/// The most items that any structure holds, and the most pairs: 2^26.
pub const MAX_CAPACITY: usize = 1 << 26;

/// Where a structure keeps its memory: [`Inline`], [`Borrowed`] or, with the `alloc` feature, `Heap`. It is sealed.
pub trait Storage: Memory {}

/// Storage that the structure owns, so that it can be cloned and can hold payloads. It is sealed.
pub trait OwnedStorage: Storage + OwnedMemory {}

/// The hidden half of [`Storage`].
pub trait Memory {
    /// As many `T` as fit in one `Each` for every item of capacity, and one `Extra`.
    ///
    /// Sizes are given as types because an array's length cannot be computed from a generic `N`.
    #[doc(hidden)]
    type Array<T: Pod, Each: Pod, Extra: Pod>: AsRef<[T]> + AsMut<[T]>;
    /// Whether the arrays are part of the structure's own bytes.
    #[doc(hidden)]
    const IS_INLINE: bool = false;
    /// The greatest capacity that it can have.
    #[doc(hidden)]
    const MOST_ITEMS: usize = MAX_CAPACITY;

    /// The elements that an array has memory for.
    #[doc(hidden)]
    fn reserved<T: Pod, A: Pod, B: Pod>(array: &Self::Array<T, A, B>) -> usize {
        array.as_ref().len()
    }
}

/// The hidden half of [`OwnedStorage`].
pub trait OwnedMemory: Memory {
    /// One `T` for every item of capacity.
    #[doc(hidden)]
    type Values<T>: AsRef<[T]> + AsMut<[T]>;

    /// `Clone::clone` for arrays.
    #[doc(hidden)]
    fn clone_array<T: Pod, A: Pod, B: Pod>(array: &Self::Array<T, A, B>) -> Self::Array<T, A, B>;
    /// Cuts an array short, or adds zeros to it, until it is as long as another.
    #[doc(hidden)]
    fn resize_like<T: Pod, A: Pod, B: Pod>(_: &mut Self::Array<T, A, B>, _: &Self::Array<T, A, B>) {}
    /// The values that there is memory for.
    #[doc(hidden)]
    fn reserved_values<T>(values: &Self::Values<T>) -> usize {
        values.as_ref().len()
    }
    /// `Clone::clone` for values.
    #[doc(hidden)]
    fn clone_values<T: Clone>(values: &Self::Values<T>) -> Self::Values<T>;
    /// `Clone::clone_from` for values.
    #[doc(hidden)]
    fn copy_values<T: Clone>(to: &mut Self::Values<T>, from: &Self::Values<T>);
}

/// Hands out zeroed columns of a storage whose capacity is chosen at run time.
pub(crate) trait Source<S: Storage> {
    fn column<T: Pod, A: Pod, B: Pod>(&mut self, capacity: usize) -> Result<Column<S, T, A, B>, Error>;
}

/// A slice of `T` in storage `S`, sized as [`Memory::Array`] says.
pub(crate) struct Column<S: Storage, T: Pod, Each: Pod = T, Extra: Pod = ()>(S::Array<T, Each, Extra>);

impl<S: Storage, T: Pod, Each: Pod, Extra: Pod> Column<S, T, Each, Extra> {
    /// The length for a capacity.
    const fn len_for(capacity: usize) -> usize {
        capacity.saturating_mul(size_of::<Each>()).saturating_add(size_of::<Extra>()) / size_of::<T>()
    }

    /// The most bytes that it takes from lent memory.
    pub const fn bytes_for(capacity: usize) -> u64 {
        (Self::len_for(capacity) as u64).saturating_mul(size_of::<T>() as u64).saturating_add(align_of::<T>() as u64)
    }

    /// The bytes that it uses outside the structure's own.
    pub fn outside_bytes(&self) -> usize {
        if S::IS_INLINE { 0 } else { S::reserved(&self.0) * size_of::<T>() }
    }
}

/// Adds sizes in bytes, stopping at `usize::MAX`, which no memory can satisfy.
pub(crate) const fn total_bytes(parts: &[u64]) -> usize {
    let (mut total, mut i) = (0u64, 0);
    while i < parts.len() {
        total = total.saturating_add(parts[i]);
        i += 1;
    }
    if total > usize::MAX as u64 { usize::MAX } else { total as usize }
}

impl<S: Storage, T: Pod, Each: Pod, Extra: Pod> Deref for Column<S, T, Each, Extra> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.0.as_ref()
    }
}

impl<S: Storage, T: Pod, Each: Pod, Extra: Pod> DerefMut for Column<S, T, Each, Extra> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.as_mut()
    }
}

impl<S: OwnedStorage, T: Pod, Each: Pod, Extra: Pod> Column<S, T, Each, Extra> {
    /// Takes the length of `source` and its first `used` elements. The others stay, or are zero if they are new.
    pub fn copy_prefix_from(&mut self, source: &Self, used: usize) {
        S::resize_like(&mut self.0, &source.0);
        self[..used].copy_from_slice(&source[..used]);
    }
}

impl<S: OwnedStorage, T: Pod, Each: Pod, Extra: Pod> Clone for Column<S, T, Each, Extra> {
    fn clone(&self) -> Self {
        Self(S::clone_array(&self.0))
    }

    fn clone_from(&mut self, source: &Self) {
        self.copy_prefix_from(source, source.len());
    }
}

/// The body of a `Clone` whose `clone_from` works field by field. The derived one builds a whole new value, which
/// would allocate, or pass a tree through the stack.
macro_rules! clone_fields {
    ($($field:ident),+) => {
        fn clone(&self) -> Self {
            Self { $($field: self.$field.clone()),+ }
        }

        fn clone_from(&mut self, source: &Self) {
            $(self.$field.clone_from(&source.$field);)+
        }
    };
}
pub(crate) use clone_fields;
