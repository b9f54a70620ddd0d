//! Why a file was refused.

use core::fmt;

use boxwood_geom::Aabb;
use boxwood_geom::internal::Fault;

use super::{Kind, ShapeFlaw, VERSION};
use crate::Error;

/// Why `load_from` refused a file. `E` is the format's own error.
///
/// Some formats, such as postcard, throw the message of an error away. This keeps it.
///
/// ```
/// use boxwood_core::{Bvh2, Error};
///
/// /// Takes a `postcard::Deserializer`, say. The tree may be a static, since nothing passes through the stack.
/// fn load<'de>(tree: &mut Bvh2<64>, file: impl serde::Deserializer<'de>) -> Result<(), Error> {
///     tree.load_from(file).map_err(|error| error.kind())
/// }
///
/// let rubbish = serde::de::value::StrDeserializer::<serde::de::value::Error>::new("not a tree");
/// assert_eq!(load(&mut Bvh2::new(), rubbish), Err(Error::InvalidFile));
/// ```
#[derive(Clone)]
pub struct LoadError<E> {
    /// `None` if the format itself failed.
    pub(super) problem: Option<Problem>,
    pub(super) inner: E,
}

impl<E> LoadError<E> {
    /// The kind of error, to match on: [`Error::NewerVersion`], [`Error::InvalidFile`], or what the structure would say
    /// to the same setting, item or pair from a caller.
    pub fn kind(&self) -> Error {
        match self.problem {
            Some(Problem::Version(version)) if version > VERSION => Error::NewerVersion,
            Some(Problem::Setting(_)) => Error::InvalidConfig,
            Some(Problem::Item { error, .. } | Problem::Body { error, .. }) => error,
            Some(Problem::Shape { flaw: ShapeFlaw::Bytes(error), .. }) => error.into(),
            Some(Problem::PairsFull { .. }) => Error::PairsFull,
            _ => Error::InvalidFile,
        }
    }

    /// The format's own error, which may know the position in the file.
    pub fn into_inner(self) -> E {
        self.inner
    }
}

impl<E: fmt::Display> fmt::Display for LoadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.problem {
            Some(problem) => problem.fmt(f),
            None => self.inner.fmt(f),
        }
    }
}

/// Shows the kind and the message, since this is what `unwrap` and `main` print.
impl<E: fmt::Display> fmt::Debug for LoadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

/// Shows the kind.
#[cfg(feature = "defmt")]
impl<E> defmt::Format for LoadError<E> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.kind().format(f);
    }
}

impl<E: fmt::Display> core::error::Error for LoadError<E> {}

impl<E> From<LoadError<E>> for Error {
    fn from(error: LoadError<E>) -> Self {
        error.kind()
    }
}

/// What is wrong with a file that its format could parse.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "hidden, and `Display` explains each variant")]
pub enum Problem {
    Version(u32),
    Kind {
        found: Kind,
        expected: Kind,
    },
    Setting(Fault),
    /// `id` is the position in a dynamic tree's list.
    Item {
        id: u32,
        error: Error,
        fault: Option<Fault>,
    },
    Body {
        id: u64,
        error: Error,
    },
    Shape {
        id: u64,
        flaw: ShapeFlaw,
    },
    Pair {
        ids: (u64, u64),
        flaw: &'static str,
    },
    PairsFull {
        capacity: usize,
    },
    Other(&'static str),
}

impl Problem {
    /// The one behind an error, unless the format itself failed.
    pub fn of<E>(error: &LoadError<E>) -> Option<Self> {
        error.problem
    }

    /// Explains why a box was refused by a structure whose items must be within `root`.
    pub(crate) fn for_box<const D: usize>(id: u32, error: Error, aabb: Aabb<D>, root: Aabb<D>) -> Self {
        let fault = match error {
            Error::InvalidBounds => Fault::in_item(aabb),
            Error::OutsideRoot => Fault::outside(aabb, root),
            _ => None,
        };
        Self::Item { id, error, fault }
    }

    pub(crate) fn for_margin(margin: f32) -> Self {
        Self::Setting(Fault::Number { field: "margin", value: margin, must_be: "finite and at least 0" })
    }

    /// Checks a pair, which comes after `last` if it is in a list of events.
    pub(super) fn check_order<Id: Copy + Ord + Into<u64>>(ids: (Id, Id), last: Option<(Id, Id)>) -> Result<(), Self> {
        refuse_any((ids.0 >= ids.1).then_some(ids), "must have the lower of two ids first")?;
        refuse_any((last >= Some(ids)).then_some(ids), "is out of order among the events")
    }

    /// Checks that the events agree with the pairs that stand.
    pub(super) fn check_events<Id: Into<u64>, Events: Iterator<Item = (Id, Id)>>(
        began: Events,
        ended: Events,
        stands: impl Fn(&(Id, Id)) -> bool,
    ) -> Result<(), Self> {
        refuse_any(began.filter(|ids| !stands(ids)), "began, but is not among the pairs")?;
        refuse_any(ended.filter(stands), "ended, but is among the pairs")
    }
}

/// Names the first of these pairs, which have a flaw.
pub(super) fn refuse_any<Id: Into<u64>>(
    pairs: impl IntoIterator<Item = (Id, Id)>,
    flaw: &'static str,
) -> Result<(), Problem> {
    pairs.into_iter().next().map_or(Ok(()), |(low, high)| Err(Problem::Pair { ids: (low.into(), high.into()), flaw }))
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Version(version) if version > VERSION => {
                write!(f, "the file has format version {version}, which is newer than {VERSION}: update Boxwood")
            }
            Self::Version(version) => write!(f, "there is no format version {version}"),
            Self::Kind { found, expected } => write!(f, "the file holds a {found:?}, not a {expected:?}"),
            Self::Setting(fault) => fault.fmt(f),
            Self::Item { id, fault: Some(fault), .. } => write!(f, "item {id}: {fault}"),
            Self::Item { id, error, .. } => write!(f, "item {id}: {error}"),
            Self::Body { id, error } => write!(f, "body {id}: {error}"),
            Self::Shape { id, flaw } => write!(f, "body {id}: {flaw}"),
            Self::Pair { ids, flaw } => write!(f, "pair {ids:?} {flaw}"),
            Self::PairsFull { capacity } => {
                write!(f, "no room for more than {capacity} pairs: raise the pair capacity")
            }
            Self::Other(text) => f.write_str(text),
        }
    }
}
