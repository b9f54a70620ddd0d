//! Lists that are written from an iterator and read one element at a time.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Problem;

/// A length, which some formats need first, and that many elements.
pub(crate) struct List<I>(pub usize, pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0))?;
        self.1.clone().try_for_each(|element| list.serialize_element(&element))?;
        list.end()
    }
}

/// Reads a list, and hands `take` an iterator of its elements, which ends early if the format fails.
///
/// The problem that `take` returns is noted in `problem`, and ends the reading.
pub(crate) fn with_elements<'de, De: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: De,
    problem: &mut Option<Problem>,
    take: impl FnOnce(&mut dyn Iterator<Item = T>) -> Result<(), Problem>,
) -> Result<(), De::Error> {
    deserializer.deserialize_seq(Elements { problem, take, element: PhantomData })
}

/// [`with_elements`], for a `take` that wants one at a time.
pub(crate) fn for_each_element<'de, De: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: De,
    problem: &mut Option<Problem>,
    take: impl FnMut(T) -> Result<(), Problem>,
) -> Result<(), De::Error> {
    with_elements(deserializer, problem, |mut elements| (&mut elements).try_for_each(take))
}

struct Elements<'a, T, F> {
    problem: &'a mut Option<Problem>,
    take: F,
    element: PhantomData<T>,
}

impl<'de, T, F> Visitor<'de> for Elements<'_, T, F>
where
    T: Deserialize<'de>,
    F: FnOnce(&mut dyn Iterator<Item = T>) -> Result<(), Problem>,
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let mut parsed = Ok(());
        let next = || seq.next_element().map_err(|error| parsed = Err(error)).ok().flatten();
        let taken = (self.take)(&mut core::iter::from_fn(next).fuse());
        parsed?;
        taken.map_err(|problem| de::Error::custom(self.problem.insert(problem)))
    }
}
