//! What a world says of a call that it refuses.

use boxwood_core::internal::Fault;
use boxwood_core::internal::space::AnyPose;

use crate::error::{Detail, Subject};
use crate::{Error, fixed};

impl Error {
    #[cold]
    pub(super) fn for_body(kind: fixed::Error, id: u64) -> Self {
        let detail = match kind {
            fixed::Error::InvalidBounds => Detail::Text("the shape is not finite at this pose"),
            fixed::Error::UnknownId => Detail::Text("no body has this id"),
            _ => Detail::None,
        };
        Self::new(kind, Subject::Body(id), detail)
    }

    #[cold]
    pub(super) fn for_pose<const D: usize>(kind: fixed::Error, id: u64, pose: impl AnyPose<D>) -> Self {
        // A rotation that is not finite may have spoiled the translation too.
        let turns = pose.rotate([1.0; D]).iter().all(|x| x.is_finite());
        let detail = match Fault::non_finite_in("the pose's translation", &pose.translation()) {
            _ if kind != fixed::Error::InvalidPose => return Self::for_body(kind, id),
            Some(fault) if turns => Detail::Fault(fault),
            _ => Detail::Text("the pose's rotation is not finite"),
        };
        Self::new(kind, Subject::Body(id), detail)
    }

    /// Explains why `origin` could not be subtracted from the poses, of which this body's would overflow.
    #[cold]
    pub(super) fn for_origin(kind: fixed::Error, origin: &[f32], body: Option<u64>) -> Self {
        match (Fault::non_finite_in("origin", origin), body) {
            (None, Some(id)) => Self::new(kind, Subject::Body(id), Detail::Text("the shift would make it overflow")),
            (fault, _) => Self::from_fault(kind, fault),
        }
    }
}

/// Lists the first body, which is all that a [`fixed::SkippedBodies`] names. The message counts the rest.
impl From<fixed::SkippedBodies> for Error {
    fn from(skipped: fixed::SkippedBodies) -> Self {
        let (id, kind) = skipped.first();
        let detail = if skipped.count() > 1 { Detail::Unlisted(skipped.count() - 1) } else { Detail::None };
        Self::new(kind, Subject::Body(id), detail).listing_body(id)
    }
}
