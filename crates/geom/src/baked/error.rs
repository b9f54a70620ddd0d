//! Why baked bytes are refused.

use core::fmt;

use super::{ALIGNMENT, BakedKind};

/// Why `from_bytes` refused the bytes of a hull, a mesh or a baked tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BakedError {
    /// The bytes end too soon.
    #[non_exhaustive]
    Truncated {
        /// How many bytes there are.
        found: usize,
        /// How many the header counts, or the header's own length if it is cut short too.
        needed: usize,
    },
    /// The bytes do not start at a multiple of 16, as a borrowed form needs.
    Misaligned,
    /// The bytes are in a version of the format that this release does not know.
    #[non_exhaustive]
    NewerVersion {
        /// The version of the bytes.
        found: u32,
        /// The newest that this release reads.
        known: u32,
    },
    /// The bytes hold another kind of baked data.
    #[non_exhaustive]
    WrongKind {
        /// What they hold, if this release knows it.
        found: Option<BakedKind>,
        /// What was asked for.
        expected: BakedKind,
    },
    /// The bytes do not start as baked data does.
    NotBaked,
    /// The contents break a rule of the format.
    #[non_exhaustive]
    Damaged {
        /// What is wrong, in words that may change.
        reason: &'static str,
    },
}

impl BakedError {
    /// Builds [`Self::Damaged`], which other crates cannot do directly.
    #[doc(hidden)]
    pub const fn damaged(reason: &'static str) -> Self {
        Self::Damaged { reason }
    }
}

/// `Ok` if a rule of the format `holds`.
#[inline]
pub fn intact(holds: bool, otherwise: &'static str) -> Result<(), BakedError> {
    if holds { Ok(()) } else { Err(BakedError::damaged(otherwise)) }
}

impl fmt::Display for BakedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Truncated { found, needed } => {
                write!(f, "the baked data is truncated: it has {found} bytes and needs {needed}")
            }
            Self::Misaligned => write!(
                f,
                "the baked data is misaligned: it must be aligned to {ALIGNMENT} bytes, as `include_baked!` does"
            ),
            Self::NewerVersion { found, known } => {
                write!(f, "the baked data is of the newer version {found}, and this release reads up to {known}")
            }
            Self::WrongKind { found: Some(found), expected } => {
                write!(f, "the baked data is of the wrong kind: a {found}, not a {expected}")
            }
            Self::WrongKind { found: None, expected } => {
                write!(f, "the baked data is of the wrong kind: an unknown one, not a {expected}")
            }
            Self::NotBaked => f.write_str("the bytes are not baked data: they do not start with \"BXWD\""),
            Self::Damaged { reason } => write!(f, "the baked data is damaged: {reason}"),
        }
    }
}

impl core::error::Error for BakedError {}
