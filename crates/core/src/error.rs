//! Why a call was refused.

use core::fmt;

use boxwood_geom::{BakedError, ShapeError};

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A box has a NaN or an infinity, or its `min` is above its `max`.
    InvalidBounds,
    /// A region has a NaN, a negative radius, or a range that ends before it starts.
    InvalidRegion,
    /// A setting is out of range.
    InvalidConfig,
    /// A box is not inside a loose tree's loose root.
    OutsideRoot,
    /// An item has this id already.
    DuplicateId,
    /// No item has this id or proxy.
    UnknownId,
    /// A tree or a buffer is at its capacity.
    Full,
    /// A step found more pairs than the broad phase has room for.
    PairsFull,
    /// The slices of ids and of boxes differ in length.
    LengthMismatch,
    /// The memory lent is less than `bytes_for` asks.
    BufferTooSmall,
    /// A saved file is cut short, damaged or of another structure.
    InvalidFile,
    /// A saved file has a format version that this release does not know.
    NewerVersion,
    /// A shape's constructor refused its input. This is what `?` makes of a [`ShapeError`].
    InvalidShape,
    /// A pose has a NaN or an infinity.
    InvalidPose,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidBounds => "the box is NaN, infinite or inverted",
            Self::InvalidRegion => "the region is NaN, inverted or of negative radius",
            Self::InvalidConfig => "a setting is out of range",
            Self::OutsideRoot => "the box is outside the loose root",
            Self::DuplicateId => "the id is in use already",
            Self::UnknownId => "no item has this id",
            Self::Full => "no room for another item: raise the capacity",
            Self::PairsFull => "no room for this step's pairs: raise the pair capacity",
            Self::LengthMismatch => "the ids and the boxes differ in length",
            Self::BufferTooSmall => "the memory is smaller than `bytes_for` asks",
            Self::InvalidFile => "the file is cut short, damaged or of another structure",
            Self::NewerVersion => "the file is of a newer format version: update Boxwood",
            Self::InvalidShape => "the shape is invalid",
            Self::InvalidPose => "the pose is NaN or infinite",
        })
    }
}

impl core::error::Error for Error {}

impl From<ShapeError> for Error {
    fn from(_: ShapeError) -> Self {
        Self::InvalidShape
    }
}

impl From<BakedError> for Error {
    fn from(error: BakedError) -> Self {
        if matches!(error, BakedError::NewerVersion { .. }) { Self::NewerVersion } else { Self::InvalidFile }
    }
}

/// The items that a bulk call left out. It applied all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Skipped {
    count: usize,
    first: (u32, Error),
}

impl Skipped {
    /// How many were left out.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The id of the first, and the reason.
    pub fn first(&self) -> (u32, Error) {
        self.first
    }

    /// Adds an item to the outcome of a bulk call.
    #[cold]
    pub(crate) fn record(outcome: &mut Result<(), Self>, id: u32, error: Error) {
        match outcome {
            Ok(()) => *outcome = Err(Self { count: 1, first: (id, error) }),
            Err(skipped) => skipped.count = skipped.count.saturating_add(1),
        }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "item {}: {} ({} skipped)", self.first.0, self.first.1, self.count)
    }
}

impl core::error::Error for Skipped {}

/// The first item's reason.
impl From<Skipped> for Error {
    fn from(skipped: Skipped) -> Self {
        skipped.first.1
    }
}

/// A refused insertion, which hands its payload back.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refused<T, E = Error> {
    /// The reason.
    pub error: E,
    /// The payload that was not stored.
    pub payload: T,
}

/// Builds a [`Refused`], which other crates cannot do directly.
pub fn refused<T, E>(error: E, payload: T) -> Refused<T, E> {
    Refused { error, payload }
}

// The payload is left out, so that `unwrap` and `?` work with any payload.
impl<T, E: fmt::Debug> fmt::Debug for Refused<T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Refused").field("error", &self.error).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<T, E: defmt::Format> defmt::Format for Refused<T, E> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.error.format(f);
    }
}

impl<T, E: fmt::Display> fmt::Display for Refused<T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<T, E: core::error::Error> core::error::Error for Refused<T, E> {}

impl<T, E: Into<Error>> From<Refused<T, E>> for Error {
    fn from(refused: Refused<T, E>) -> Self {
        refused.error.into()
    }
}

/// An invariant that `validate` found broken. No sequence of calls should cause one: it is a bug in Boxwood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ValidationError {
    invariant: &'static str,
}

/// Fails with `invariant` unless it `holds`.
pub(crate) fn ensure(holds: bool, invariant: &'static str) -> Result<(), ValidationError> {
    if holds { Ok(()) } else { Err(ValidationError { invariant }) }
}

impl fmt::Display for ValidationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "broken invariant: {}", self.invariant)
    }
}

impl core::error::Error for ValidationError {}
