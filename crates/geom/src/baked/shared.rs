//! Owning a block.

use alloc::sync::Arc;
use core::ops::Deref;
use core::{fmt, iter};

use bytemuck::{Pod, Zeroable};

use super::{BakedError, BakedKind, CacheAligned, header};

const LINE: usize = align_of::<CacheAligned<u8>>();

type Line = CacheAligned<[u8; LINE]>;

// SAFETY: it holds only bytes, and as many as it is aligned to, so it has no padding.
#[allow(unsafe_code)]
unsafe impl Zeroable for Line {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl Pod for Line {}

/// Immutable bytes that start on a cache line. Clones share them.
#[derive(Clone)]
pub struct SharedBytes {
    lines: Arc<[Line]>,
    len: usize,
}

impl SharedBytes {
    /// Copies bytes.
    pub fn new(bytes: &[u8]) -> Self {
        let (whole, rest) = bytes.as_chunks::<LINE>();
        let mut last = [0; LINE];
        last[..rest.len()].copy_from_slice(rest);
        let last = iter::repeat_n(last, usize::from(!rest.is_empty()));
        Self { lines: whole.iter().copied().chain(last).map(CacheAligned).collect(), len: bytes.len() }
    }

    /// Checks the header of a block at any alignment, and only then copies the block. Its contents are not checked.
    pub fn copy_block(bytes: &[u8], kind: BakedKind) -> Result<Self, BakedError> {
        header::block(bytes, kind).map(Self::new)
    }
}

impl Deref for SharedBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.lines)[..self.len]
    }
}

impl fmt::Debug for SharedBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.len)
    }
}
