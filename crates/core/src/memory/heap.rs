//! Memory from the global allocator.

use alloc::vec::Vec;

use bytemuck::Pod;

use super::{Column, MAX_CAPACITY, Memory, OwnedMemory, OwnedStorage, Source, Storage};
use crate::Error;

/// Storage on the heap, which the growing structures of the `boxwood` crate stand on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Heap;

/// A structure on the heap, whose capacity can be changed.
pub trait Resize {
    /// No items, no memory and no settings.
    const UNALLOCATED: Self;

    /// Moves to memory for `capacity` items, or as few more as the contents need. On failure nothing changes.
    fn resize(&mut self, capacity: usize) -> Result<(), Error>;
}

pub(crate) struct HeapSource;

impl Source<Heap> for HeapSource {
    fn column<T: Pod, A: Pod, B: Pod>(&mut self, capacity: usize) -> Result<Column<Heap, T, A, B>, Error> {
        match capacity {
            0 => Ok(Column::UNALLOCATED),
            1..=MAX_CAPACITY => {
                let len = Column::<Heap, T, A, B>::len_for(capacity);
                bytemuck::try_zeroed_vec(len).map(Column).map_err(|()| Error::Full)
            }
            _ => Err(Error::Full),
        }
    }
}

impl<T: Pod, Each: Pod, Extra: Pod> Column<Heap, T, Each, Extra> {
    pub const UNALLOCATED: Self = Self(Vec::new());
}

impl Storage for Heap {}

impl OwnedStorage for Heap {}

impl Memory for Heap {
    type Array<T: Pod, Each: Pod, Extra: Pod> = Vec<T>;

    fn reserved<T: Pod, A: Pod, B: Pod>(array: &Vec<T>) -> usize {
        array.capacity()
    }
}

impl OwnedMemory for Heap {
    type Values<T> = Vec<T>;

    fn clone_array<T: Pod, A: Pod, B: Pod>(array: &Vec<T>) -> Vec<T> {
        array.clone()
    }

    fn resize_like<T: Pod, A: Pod, B: Pod>(array: &mut Vec<T>, other: &Vec<T>) {
        array.reserve_exact(other.len().saturating_sub(array.len()));
        array.resize(other.len(), T::zeroed());
    }

    fn reserved_values<T>(values: &Vec<T>) -> usize {
        values.capacity()
    }

    fn clone_values<T: Clone>(values: &Vec<T>) -> Vec<T> {
        values.clone()
    }

    fn copy_values<T: Clone>(to: &mut Vec<T>, from: &Vec<T>) {
        // It shrinks only after the last clone, so that it is long enough for its tree if one panics.
        let (shared, more) = from.split_at(to.len().min(from.len()));
        to[..shared.len()].clone_from_slice(shared);
        to.reserve_exact(more.len());
        to.extend_from_slice(more);
        to.truncate(from.len());
    }
}
