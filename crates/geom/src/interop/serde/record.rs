//! How a shape is stored: as a record of the arguments of its constructor, through which it is loaded.

use core::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Number;
use crate::ShapeError;

/// Declares the record of a type, how to fill it, and how to make the type from it.
macro_rules! stored_as {
    ($shape:ident $name:literal, $record:ident { $($field:ident: $kind:ty = $get:expr),* } => $make:expr) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = $name)]
        struct $record {
            $(#[serde(serialize_with = "Numbers::save")] $field: $kind),*
        }

        impl $record {
            fn make(&self) -> Result<$shape, Invalid> {
                let Self { $($field),* } = self;
                $make.map_err(|error| Invalid($name, error))
            }
        }

        /// Fails for one that could not be loaded again, because a move has flattened it or made it non-finite.
        impl Serialize for $shape {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let record = $record { $($field: $get(self)),* };
                record.make().map_err(serde::ser::Error::custom)?;
                record.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $shape {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $record::deserialize(deserializer)?.make().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Declares that an enum of shapes is stored by the names of its variants, and in their order.
macro_rules! stored_by_kind {
    ($any:ident $name:literal { $($kind:ident($shape:ident)),* }) => {
        #[derive(Serialize, Deserialize)]
        #[serde(remote = $name, rename = $name)]
        enum KindRecord {
            $($kind($shape)),*
        }

        impl Serialize for $any {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                KindRecord::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $any {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                KindRecord::deserialize(deserializer)
            }
        }
    };
}

pub(super) use {stored_as, stored_by_kind};

/// The name of a type, and what is wrong with a record of it.
pub struct Invalid(pub &'static str, pub ShapeError);

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "invalid {}: {}", self.0, self.1)
    }
}

/// A field whose numbers are each saved as a [`Number`], so that text gives back the same bits.
pub trait Numbers {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
}

/// Any [`Numbers`], as an element of an array or a list.
struct Saved<'a, T>(&'a T);

impl<T: Numbers> Serialize for Saved<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.save(serializer)
    }
}

impl Numbers for f32 {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Number(*self).serialize(serializer)
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeTuple;
        let mut tuple = serializer.serialize_tuple(N)?;
        self.iter().try_for_each(|element| tuple.serialize_element(&Saved(element)))?;
        tuple.end()
    }
}

impl<T: Numbers> Numbers for &[T] {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Saved))
    }
}

/// A point that some shape stores a list of.
pub trait Corner {
    /// The name of that shape.
    const CORNER_OF: &str;
}

/// A list of up to `N` points.
pub struct Corners<P, const N: usize>(pub heapless::Vec<P, N>);

impl<P: Numbers, const N: usize> Numbers for Corners<P, N> {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().save(serializer)
    }
}

impl<'de, P: Corner + Deserialize<'de>, const N: usize> Deserialize<'de> for Corners<P, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(heapless::Vec::new()))
    }
}

impl<'de, P: Corner + Deserialize<'de>, const N: usize> Visitor<'de> for Corners<P, N> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of corners")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(corner) = list.next_element()? {
            self.0.push(corner).map_err(|_| de::Error::custom(Invalid(P::CORNER_OF, ShapeError::TooManyCorners)))?;
        }
        Ok(self)
    }
}
