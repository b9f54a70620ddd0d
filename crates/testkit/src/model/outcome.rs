//! Whether a call came out as it should.
//!
//! A call can be wrong in several ways at once, such as a NaN box for an unknown id. It may then give any of the reasons.

use std::collections::VecDeque;
use std::fmt::Debug;

use boxwood::Aabb;
use boxwood::fixed::{Error, Skipped};

/// The reasons whose conditions hold.
pub(super) fn reasons<const N: usize>(conditions: [(bool, Error); N]) -> Vec<Error> {
    conditions.into_iter().filter_map(|(holds, reason)| holds.then_some(reason)).collect()
}

/// The call succeeded if there was no reason to refuse it, and otherwise gave one of the reasons.
#[track_caller]
pub(super) fn assert_outcome<T: Debug>(outcome: Result<T, Error>, reasons: &[Error]) {
    let is_right = outcome.as_ref().map_or_else(|error| reasons.contains(error), |_| reasons.is_empty());
    assert!(is_right, "{outcome:?}, where the reasons to refuse are {reasons:?}");
}

pub(super) fn is_storable<const D: usize>(aabb: Aabb<D>) -> bool {
    aabb.is_valid() && aabb.is_finite()
}

/// What a bulk call says that it skipped.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// How many items.
    pub count: usize,
    /// The first of them from a fixed tree, and all from a growing one.
    pub listed: Vec<(u32, Error)>,
}

impl From<Skipped> for Report {
    fn from(skipped: Skipped) -> Self {
        assert_eq!(Error::from(skipped), skipped.first().1);
        Self { count: skipped.count(), listed: vec![skipped.first()] }
    }
}

impl From<boxwood::Error> for Report {
    fn from(error: boxwood::Error) -> Self {
        assert_eq!(Some(error.kind()), error.skipped().first().map(|first| first.1), "{error}");
        Self { count: error.skipped().len(), listed: error.skipped().to_vec() }
    }
}

impl Report {
    /// Compares a bulk call's outcome with the reasons to refuse each of its items.
    #[track_caller]
    pub(super) fn check(outcome: Result<(), Self>, mut expected: Vec<(u32, Vec<Error>)>) {
        expected.retain(|(_, reasons)| !reasons.is_empty());
        let is_right = outcome.as_ref().err().map_or(expected.is_empty(), |Self { count, listed }| {
            let agree =
                listed.iter().zip(&expected).all(|(found, (id, reasons))| found.0 == *id && reasons.contains(&found.1));
            agree && *count == expected.len()
        });
        assert!(is_right, "{outcome:?}, where the items to skip are {expected:?}");
    }
}

/// The last few calls, which are printed if a check fails.
#[derive(Clone, Debug)]
pub(super) struct History<Call: Debug>(VecDeque<Call>);

impl<Call: Debug> History<Call> {
    const KEPT: usize = 6;

    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn push(&mut self, call: Call) {
        if self.0.len() == Self::KEPT {
            self.0.pop_front();
        }
        self.0.push_back(call);
    }
}

impl<Call: Debug> Drop for History<Call> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.iter().for_each(|call| eprintln!("after {:.600}", format!("{call:?}")));
        }
    }
}
