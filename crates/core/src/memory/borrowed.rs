//! Memory that the caller lends.

use core::marker::PhantomData;

use bytemuck::Pod;

use super::{Column, MAX_CAPACITY, Memory, Source, Storage};
use crate::Error;

/// Storage in a slice of bytes that the caller lends, at any alignment and with any contents.
#[derive(Debug)]
pub struct Borrowed<'a>(PhantomData<&'a mut [u8]>);

impl Storage for Borrowed<'_> {}

impl<'a> Memory for Borrowed<'a> {
    type Array<T: Pod, Each: Pod, Extra: Pod> = &'a mut [T];
}

/// Cuts columns off the front of lent memory.
pub(crate) struct Lender<'a>(&'a mut [u8]);

impl<'a> Lender<'a> {
    /// Refuses less than `needed` bytes even if their alignment is lucky, so that no program works only by luck.
    pub fn new(memory: &'a mut [u8], needed: usize, largest_capacity: usize) -> Result<Self, Error> {
        if largest_capacity > MAX_CAPACITY {
            Err(Error::InvalidConfig)
        } else if memory.len() < needed {
            Err(Error::BufferTooSmall)
        } else {
            Ok(Self(memory))
        }
    }
}

impl<'a> Source<Borrowed<'a>> for Lender<'a> {
    fn column<T: Pod, A: Pod, B: Pod>(&mut self, capacity: usize) -> Result<Column<Borrowed<'a>, T, A, B>, Error> {
        let padding = self.0.as_ptr().addr().wrapping_neg() % align_of::<T>();
        let size = Column::<Borrowed<'a>, T, A, B>::len_for(capacity) * size_of::<T>();
        let bytes = &mut self.0.split_off_mut(..padding + size).ok_or(Error::BufferTooSmall)?[padding..];
        bytes.fill(0);
        Ok(Column(bytemuck::cast_slice_mut(bytes)))
    }
}
