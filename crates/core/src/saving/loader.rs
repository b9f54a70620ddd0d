//! Reads a file's fields, by name in any order or by position, into a structure.

use core::fmt;

use serde::de::value::UnitDeserializer;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Kind, LoadError, Problem, Saved, VERSION};
use crate::Error;

/// A structure that a file can be read into.
pub trait Restore<'de>: Saved + Sized {
    /// What has to be remembered while reading, the former settings included.
    type Notes;

    /// Empties the structure.
    fn begin(&mut self) -> Self::Notes;

    /// Reads one of [`Saved::FIELDS`], other than the first two. Each comes once.
    fn read<De: Deserializer<'de>>(
        loader: &mut Loader<'_, Self>,
        notes: &mut Self::Notes,
        field: &str,
        deserializer: De,
    ) -> Result<(), De::Error>;

    /// Checks what no single field shows, once all are read.
    fn finish(&mut self, _notes: &Self::Notes) -> Result<(), Problem> {
        Ok(())
    }

    /// Empties the structure after a failure, and gives it its former settings.
    fn abandon(&mut self, notes: &Self::Notes);
}

/// A structure that is being read into.
#[allow(missing_debug_implementations, reason = "no user can name it")]
pub struct Loader<'a, T> {
    pub(crate) target: &'a mut T,
    pub(crate) grow: fn(&mut T, Error) -> bool,
    /// Kept beside the format's error, which may drop its message.
    pub(crate) problem: Option<Problem>,
}

impl<T> Loader<'_, T> {
    /// Notes a problem, and returns the format's error for it.
    pub(crate) fn refuse<E: de::Error>(&mut self, problem: Problem) -> E {
        E::custom(self.problem.insert(problem))
    }
}

/// Replaces `target` with what a file holds. When it is [`Error::Full`] or [`Error::PairsFull`], `grow` is asked to add
/// to that capacity, and says whether it did.
pub fn restore<'de, T: Restore<'de>, De: Deserializer<'de>>(
    target: &mut T,
    deserializer: De,
    grow: fn(&mut T, Error) -> bool,
) -> Result<(), LoadError<De::Error>> {
    let notes = target.begin();
    let mut file = File { loader: Loader { target, grow, problem: None }, notes, is_loaded: false };
    let outcome = deserializer.deserialize_struct(T::NAME, T::FIELDS, &mut file).and_then(|()| {
        let finished = file.loader.target.finish(&file.notes);
        finished.map_err(|problem| file.loader.refuse(problem))
    });
    file.is_loaded = outcome.is_ok();
    outcome.map_err(|inner| LoadError { problem: file.loader.problem, inner })
}

/// A load in progress. Dropping it unfinished empties the structure, which is thus whole even if a payload panics.
struct File<'a, 'de, T: Restore<'de>> {
    loader: Loader<'a, T>,
    notes: T::Notes,
    is_loaded: bool,
}

impl<'de, T: Restore<'de>> Drop for File<'_, 'de, T> {
    fn drop(&mut self) {
        if !self.is_loaded {
            self.loader.target.abandon(&self.notes);
        }
    }
}

impl<'de, T: Restore<'de>> Visitor<'de> for &mut File<'_, 'de, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a saved {:?}", T::KIND)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        for (index, name) in T::FIELDS.iter().enumerate() {
            if seq.next_element_seed(Field { file: self, name })?.is_none() {
                return Err(de::Error::invalid_length(index, &self));
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen = 0u32;
        while let Some(key) = map.next_key_seed(Key(T::FIELDS))? {
            // An unknown key is passed over, so that a newer file gets as far as its version, wherever that stands.
            let Some(index) = key else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            if seen & 1 << index != 0 {
                return Err(de::Error::duplicate_field(T::FIELDS[index]));
            }
            seen |= 1 << index;
            map.next_value_seed(Field { file: self, name: T::FIELDS[index] })?;
        }
        for (_, name) in T::FIELDS.iter().enumerate().filter(|(index, _)| seen & 1 << index == 0) {
            if !T::OPTIONAL.contains(name) {
                return Err(de::Error::missing_field(name));
            }
            Field { file: self, name }.deserialize(UnitDeserializer::new())?;
        }
        Ok(())
    }
}

/// Reads the value of one field.
struct Field<'f, 'a, 'de, T: Restore<'de>> {
    file: &'f mut File<'a, 'de, T>,
    name: &'static str,
}

impl<'de, T: Restore<'de>> DeserializeSeed<'de> for Field<'_, '_, 'de, T> {
    type Value = ();

    fn deserialize<De: Deserializer<'de>>(self, deserializer: De) -> Result<(), De::Error> {
        let File { loader, notes, .. } = self.file;
        match self.name {
            "version" => match u32::deserialize(deserializer)? {
                VERSION => Ok(()),
                other => Err(loader.refuse(Problem::Version(other))),
            },
            "kind" => match Kind::deserialize(deserializer)? {
                found if found == T::KIND => Ok(()),
                found => Err(loader.refuse(Problem::Kind { found, expected: T::KIND })),
            },
            name => T::read(loader, notes, name, deserializer),
        }
    }
}

/// Reads a key, as its position among these names.
struct Key(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Option<usize>;

    fn deserialize<De: Deserializer<'de>>(self, deserializer: De) -> Result<Option<usize>, De::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Option<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_u64<E>(self, index: u64) -> Result<Option<usize>, E> {
        Ok((index < self.0.len() as u64).then_some(index as usize))
    }

    fn visit_bytes<E>(self, key: &[u8]) -> Result<Option<usize>, E> {
        Ok(self.0.iter().position(|name| name.as_bytes() == key))
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Option<usize>, E> {
        self.visit_bytes(key.as_bytes())
    }
}
