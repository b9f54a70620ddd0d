//! The four words that start a block: the magic `BXWD`, the kind, the kind's version, and the block's length in bytes.

use core::fmt;

use super::{BakedError, intact};

/// The header's length in bytes.
pub const HEADER_LEN: usize = 16;

const MAGIC: [u8; 4] = *b"BXWD";

/// What a block of baked bytes holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BakedKind {
    /// A tree of boxes in the plane.
    BakedBvh2,
    /// A tree of boxes in space.
    BakedBvh3,
    /// Edges in the plane.
    Mesh2,
    /// Triangles in space.
    Mesh3,
    /// A convex hull in space.
    Hull3,
}

impl BakedKind {
    const ALL: [Self; 5] = [Self::BakedBvh2, Self::BakedBvh3, Self::Mesh2, Self::Mesh3, Self::Hull3];

    fn tag(self) -> [u8; 4] {
        match self {
            Self::BakedBvh2 => *b"BVH2",
            Self::BakedBvh3 => *b"BVH3",
            Self::Mesh2 => *b"MSH2",
            Self::Mesh3 => *b"MSH3",
            Self::Hull3 => *b"HUL3",
        }
    }

    /// The version that is written, and the newest that is read.
    fn version(self) -> u32 {
        1
    }
}

/// The name of the type.
impl fmt::Display for BakedKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The header of a block of `len` bytes.
#[cfg(feature = "alloc")]
pub(super) fn header(kind: BakedKind, len: u32) -> [[u8; 4]; 4] {
    [MAGIC, kind.tag(), kind.version().to_le_bytes(), len.to_le_bytes()]
}

/// Checks the header, at any alignment, and returns the block without whatever follows it.
pub(super) fn block(bytes: &[u8], expected: BakedKind) -> Result<&[u8], BakedError> {
    if bytes.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(BakedError::NotBaked);
    }
    let truncated = |needed| BakedError::Truncated { found: bytes.len(), needed };
    let &[_, tag, version, len] = bytes.as_chunks().0.first_chunk().ok_or(truncated(HEADER_LEN))?;
    if tag != expected.tag() {
        let found = BakedKind::ALL.into_iter().find(|kind| kind.tag() == tag);
        return Err(BakedError::WrongKind { found, expected });
    }
    let (version, len) = (u32::from_le_bytes(version), u32::from_le_bytes(len) as usize);
    if version > expected.version() {
        return Err(BakedError::NewerVersion { found: version, known: expected.version() });
    }
    intact(version > 0 && len >= HEADER_LEN, "the header is invalid")?;
    bytes.get(..len).ok_or(truncated(len))
}
