//! The vectors that a query can be appended to.

use heapless::LenType;

use crate::Error;

/// What [`append_to`](crate::Matches::append_to) fills: a `Vec` or `VecView` of `heapless` 0.9 or, with the `alloc`
/// feature, a `Vec` on the heap. The trait is sealed.
pub trait Buffer<T>: PushMatch<T> {}

/// The hidden half of [`Buffer`].
pub trait PushMatch<T> {
    #[doc(hidden)]
    fn push_match(&mut self, value: T) -> Result<(), Error>;
}

impl<T, const N: usize, L: LenType> Buffer<T> for heapless::Vec<T, N, L> {}

impl<T, const N: usize, L: LenType> PushMatch<T> for heapless::Vec<T, N, L> {
    #[inline]
    fn push_match(&mut self, value: T) -> Result<(), Error> {
        self.as_mut_view().push_match(value)
    }
}

impl<T, L: LenType> Buffer<T> for heapless::VecView<T, L> {}

impl<T, L: LenType> PushMatch<T> for heapless::VecView<T, L> {
    #[inline]
    fn push_match(&mut self, value: T) -> Result<(), Error> {
        self.push(value).map_err(|_| Error::Full)
    }
}

#[cfg(feature = "alloc")]
impl<T> Buffer<T> for alloc::vec::Vec<T> {}

#[cfg(feature = "alloc")]
impl<T> PushMatch<T> for alloc::vec::Vec<T> {
    #[inline]
    fn push_match(&mut self, value: T) -> Result<(), Error> {
        if self.len() == self.capacity() {
            self.try_reserve(1).map_err(|_| Error::Full)?;
        }
        self.push(value);
        Ok(())
    }
}
