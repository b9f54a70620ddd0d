//! Making a block.

use alloc::vec::Vec;

use bytemuck::Pod;

use super::header::header;
use super::{BakedKind, HEADER_LEN};

/// A block that is being written, with calls that mirror a [`Reader`](super::Reader)'s.
#[derive(Clone, Debug)]
pub struct Writer {
    kind: BakedKind,
    bytes: Vec<u8>,
}

impl Writer {
    /// Starts a block, after its header.
    pub fn new(kind: BakedKind) -> Self {
        Self { kind, bytes: alloc::vec![0; HEADER_LEN] }
    }

    /// Appends values. `T` must be made of little-endian words or of bytes.
    pub fn slice<T: Pod>(&mut self, values: &[T]) {
        self.bytes.extend_from_slice(bytemuck::cast_slice(values));
    }

    /// Appends one value.
    pub fn value<T: Pod>(&mut self, value: T) {
        self.slice(&[value]);
    }

    /// Appends zeros up to a multiple of `alignment` from the block's start.
    pub fn align(&mut self, alignment: usize) {
        self.bytes.resize(self.bytes.len().next_multiple_of(alignment), 0);
    }

    /// The block, at no particular alignment, or `None` if it has 4 GiB or more, which the header cannot count.
    pub fn finish(mut self) -> Option<Vec<u8>> {
        let len = u32::try_from(self.bytes.len()).ok()?;
        self.bytes[..HEADER_LEN].copy_from_slice(header(self.kind, len).as_flattened());
        Some(self.bytes)
    }
}
