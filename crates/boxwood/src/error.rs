//! Errors that name the item, the field and the value.

use std::fmt;

use boxwood_core::internal::{Fault, MeshFault};

use crate::{Aabb, BakedError, MAX_CAPACITY, Proxy, ShapeError, fixed};

/// Why a call was refused, in words that say what to mend. A refused call changes nothing, and a bulk call applies all
/// the items that it does not list as [`skipped`](Self::skipped) or [`skipped_bodies`](Self::skipped_bodies).
///
/// ```
/// use boxwood::{Aabb2, Bvh2, fixed};
///
/// let error = Bvh2::new().insert(17, Aabb2::new([0.0, 5.0], [1.0, 2.0])).unwrap_err();
/// assert_eq!(error.kind(), fixed::Error::InvalidBounds);
/// assert_eq!(error.to_string(), "item 17: max.y (2) is below min.y (5)");
/// ```
#[derive(Clone)]
pub struct Error {
    kind: fixed::Error,
    subject: Subject,
    detail: Detail,
    skipped: Listed,
}

/// What a bulk call left out.
#[derive(Clone, PartialEq)]
enum Listed {
    Items(Vec<(u32, fixed::Error)>),
    Bodies(Vec<(u64, fixed::Error)>),
}

/// A refused insertion, which hands its payload back.
pub type Refused<T> = fixed::Refused<T, Error>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    Call,
    Item(u32),
    Proxy(Proxy),
    Body(u64),
}

#[derive(Clone, Copy)]
pub(crate) enum Detail {
    /// The kind says it all.
    None,
    Text(&'static str),
    Fault(Fault),
    Shape(ShapeError),
    Baked(BakedError),
    Mesh(MeshFault),
    /// This many more items were skipped than are listed.
    Unlisted(usize),
    #[cfg(feature = "serde")]
    File(boxwood_core::internal::Problem),
    Lengths {
        ids: usize,
        boxes: usize,
    },
    NoRoom {
        wanted: usize,
        of: &'static str,
    },
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: fixed::Error, subject: Subject, detail: Detail) -> Self {
        Self { kind, subject, detail, skipped: Listed::Items(Vec::new()) }
    }

    #[cold]
    pub(crate) fn from_fault(kind: fixed::Error, fault: Option<Fault>) -> Self {
        Self::new(kind, Subject::Call, fault.map_or(Detail::None, Detail::Fault))
    }

    /// Explains why a box was refused by a structure whose items must be within `root`.
    #[cold]
    pub(crate) fn for_box<const D: usize>(kind: fixed::Error, subject: Subject, aabb: Aabb<D>, root: Aabb<D>) -> Self {
        let fault = match kind {
            fixed::Error::InvalidBounds => Fault::in_item(aabb),
            fixed::Error::OutsideRoot => Fault::outside(aabb, root),
            _ => None,
        };
        Self::from_fault(kind, fault).about(subject)
    }

    /// Explains why `origin` could not be subtracted from some boxes.
    #[cold]
    pub(crate) fn for_shift<const D: usize>(
        kind: fixed::Error,
        origin: [f32; D],
        boxes: impl Iterator<Item = (Subject, Aabb<D>)>,
    ) -> Self {
        let mut shifted = boxes.map(|(subject, aabb)| (subject, aabb.translated(origin.map(|x| -x))));
        match (Fault::non_finite_in("origin", &origin), shifted.find(|(_, aabb)| !aabb.is_finite())) {
            (None, Some((subject, aabb))) => Self::for_box(kind, subject, aabb, Aabb::EVERYTHING),
            (fault, _) => Self::from_fault(kind, fault),
        }
    }

    #[cold]
    pub(crate) fn for_margin(margin: f32) -> Self {
        let fault = Fault::Number { field: "margin", value: margin, must_be: "finite and at least 0" };
        Self::from_fault(fixed::Error::InvalidConfig, Some(fault))
    }

    #[cold]
    pub(crate) fn for_mesh(fault: MeshFault) -> Self {
        let kind =
            if matches!(fault, MeshFault::TooMany { .. }) { fixed::Error::Full } else { fixed::Error::InvalidShape };
        Self::new(kind, Subject::Call, Detail::Mesh(fault))
    }

    #[cold]
    pub(crate) fn for_too_many_items() -> Self {
        Self::new(fixed::Error::Full, Subject::Call, Detail::NoRoom { wanted: MAX_CAPACITY + 1, of: "items" })
    }

    pub(crate) fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    /// Adds this error of item `id` to the outcome of a bulk call.
    #[cold]
    pub(crate) fn record(self, id: u32, outcome: &mut Result<(), Self>) {
        let entry = (id, self.kind);
        if outcome.is_ok() {
            *outcome = Err(self);
        }
        if let Err(Self { skipped: Listed::Items(list), .. }) = outcome {
            push_if_room(list, entry);
        }
    }

    /// Adds this error of body `id` to the outcome of a bulk call on a world.
    #[cold]
    pub(crate) fn record_body(self, id: u64, outcome: &mut Result<(), Self>) {
        match outcome {
            Err(Self { skipped: Listed::Bodies(list), .. }) => push_if_room(list, (id, self.kind)),
            _ => *outcome = Err(self.listing_body(id)),
        }
    }

    /// The same error, as that of a bulk call that left out body `id`.
    pub(crate) fn listing_body(self, id: u64) -> Self {
        let mut list = Vec::new();
        push_if_room(&mut list, (id, self.kind));
        Self { skipped: Listed::Bodies(list), ..self }
    }

    /// The kind of error, to match on. After a bulk call, that of the first item left out.
    pub fn kind(&self) -> fixed::Error {
        self.kind
    }

    /// The items that a bulk call left out, in input order, as far as there was memory to list them.
    pub fn skipped(&self) -> &[(u32, fixed::Error)] {
        if let Listed::Items(list) = &self.skipped { list } else { &[] }
    }

    /// What [`skipped`](Self::skipped) is for a world, whose ids are `u64` and are listed only here.
    pub fn skipped_bodies(&self) -> &[(u64, fixed::Error)] {
        if let Listed::Bodies(list) = &self.skipped { list } else { &[] }
    }
}

fn push_if_room<T>(list: &mut Vec<T>, entry: T) {
    if list.try_reserve(1).is_ok() {
        list.push(entry);
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::Call => {}
            Subject::Item(id) => write!(f, "item {id}: ")?,
            Subject::Body(id) => write!(f, "body {id}: ")?,
            Subject::Proxy(proxy) => write!(f, "proxy {:#x}: ", proxy.to_bits())?,
        }
        match self.detail {
            Detail::None => self.kind.fmt(f)?,
            Detail::Text(text) => f.write_str(text)?,
            Detail::Shape(error) => error.fmt(f)?,
            Detail::Baked(error) => error.fmt(f)?,
            Detail::Unlisted(count) => write!(f, "{} (and {count} more skipped)", self.kind)?,
            Detail::Fault(fault) => fault.fmt(f)?,
            Detail::Mesh(fault) => fault.fmt(f)?,
            #[cfg(feature = "serde")]
            Detail::File(problem) => problem.fmt(f)?,
            Detail::Lengths { ids, boxes } => write!(f, "{ids} ids do not match {boxes} boxes")?,
            Detail::NoRoom { wanted, of } if wanted > MAX_CAPACITY => {
                write!(f, "{wanted} {of} are more than the limit of {MAX_CAPACITY}")?;
            }
            Detail::NoRoom { wanted, of } => write!(f, "no memory for {wanted} {of}")?,
        }
        match self.skipped().len() + self.skipped_bodies().len() {
            0 | 1 => Ok(()),
            count => write!(f, " (and {} more skipped)", count - 1),
        }
    }
}

/// Shows the kind and the message, since this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

/// Errors are equal when they are of the same kind and about the same items.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.subject, &self.skipped) == (other.kind, other.subject, &other.skipped)
    }
}

impl Eq for Error {}

impl std::error::Error for Error {}

impl From<fixed::Error> for Error {
    fn from(kind: fixed::Error) -> Self {
        Self::from_fault(kind, None)
    }
}

impl From<ShapeError> for Error {
    fn from(error: ShapeError) -> Self {
        Self::new(fixed::Error::InvalidShape, Subject::Call, Detail::Shape(error))
    }
}

impl From<BakedError> for Error {
    fn from(error: BakedError) -> Self {
        Self::new(error.into(), Subject::Call, Detail::Baked(error))
    }
}

/// Lists the first item, which is all that a [`fixed::Skipped`] names. The message counts the rest.
impl From<fixed::Skipped> for Error {
    fn from(skipped: fixed::Skipped) -> Self {
        let (id, kind) = skipped.first();
        let detail = if skipped.count() > 1 { Detail::Unlisted(skipped.count() - 1) } else { Detail::None };
        Self { kind, subject: Subject::Item(id), detail, skipped: Listed::Items(vec![(id, kind)]) }
    }
}

impl<T> From<Refused<T>> for Error {
    fn from(refused: Refused<T>) -> Self {
        refused.error
    }
}

impl<T> From<fixed::Refused<T>> for Error {
    fn from(refused: fixed::Refused<T>) -> Self {
        refused.error.into()
    }
}

impl From<Error> for fixed::Error {
    fn from(error: Error) -> Self {
        error.kind
    }
}
