//! Lending a block's arrays in place.

use bytemuck::Pod;

use super::{ALIGNMENT, BakedError, BakedKind, HEADER_LEN, header, intact};

const OVERRUN: BakedError = BakedError::damaged("its arrays do not fit its length");

/// A cursor over a block. Each call takes constant time, and none panics.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    block: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    /// Checks the header and the alignment, and stands after the header. Bytes past the block's end are ignored.
    pub fn open(bytes: &'a [u8], kind: BakedKind) -> Result<Self, BakedError> {
        let block = header::block(bytes, kind)?;
        if !block.as_ptr().addr().is_multiple_of(ALIGNMENT) {
            return Err(BakedError::Misaligned);
        }
        Ok(Self::reopen(block))
    }

    /// Stands after the header of a block that has been opened before, or has just been written.
    #[inline]
    pub fn reopen(block: &'a [u8]) -> Self {
        Self { block, rest: block.get(HEADER_LEN..).unwrap_or_default() }
    }

    /// The whole block, with its header.
    #[inline]
    pub fn block(&self) -> &'a [u8] {
        self.block
    }

    /// The next `count` values. `T` must be made of little-endian words or of bytes.
    #[inline]
    pub fn slice<T: Pod>(&mut self, count: usize) -> Result<&'a [T], BakedError> {
        let len = count.checked_mul(size_of::<T>()).ok_or(OVERRUN)?;
        bytemuck::try_cast_slice(self.rest.split_off(..len).ok_or(OVERRUN)?).map_err(|_| OVERRUN)
    }

    /// The next value.
    #[inline]
    pub fn value<T: Pod>(&mut self) -> Result<&'a T, BakedError> {
        self.slice(1)?.first().ok_or(OVERRUN)
    }

    /// Skips the padding up to a multiple of `alignment` from the block's start.
    #[inline]
    pub fn align(&mut self, alignment: usize) -> Result<(), BakedError> {
        let offset = self.block.len() - self.rest.len();
        self.slice::<u8>(offset.next_multiple_of(alignment) - offset).map(drop)
    }

    /// Checks that all of the block has been read.
    #[inline]
    pub fn finish(self) -> Result<(), BakedError> {
        intact(self.rest.is_empty(), "its arrays do not fill its length")
    }
}
