//! Numbers and points that come back from any format with the value that they had.

use core::fmt;
use core::ops::Range;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The sizes that text formats get with the few digits of an `f32`. Readers parse an `f64` and round again, which turns
/// 7.038531e-26 into its neighbour; so tiny and huge numbers get the digits of an `f64`, which leave no doubt.
const SHORT_FORM: Range<f32> = 1e-9..1e9;

/// Rounds to infinity as an `f32`.
const OVERFLOW: f64 = 1e39;

/// Whether the format with this error is `serde-json-core`, a text format that must be told what type comes next.
///
/// It cannot read a value that is either a number or a string, and `serde_json` can only if it is not told. serde has
/// no way to ask which of the two a format is, nor to try again, so this goes by the name.
fn is_json_core<Error>() -> bool {
    core::any::type_name::<Error>().starts_with("serde_json_core::")
}

/// An `f32` as it is stored. JSON has no infinity or NaN, so text formats get the strings `inf`, `-inf` and `NaN`;
/// `serde-json-core` gets ±`OVERFLOW`, and its own form of NaN.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f32);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            x if !serializer.is_human_readable() || SHORT_FORM.contains(&x.abs()) => serializer.serialize_f32(x),
            x if x.is_finite() => serializer.serialize_f64(x.into()),
            x if is_json_core::<S::Error>() => serializer.serialize_f64(f64::from(x).clamp(-OVERFLOW, OVERFLOW)),
            f32::INFINITY => serializer.serialize_str("inf"),
            f32::NEG_INFINITY => serializer.serialize_str("-inf"),
            _ => serializer.serialize_str("NaN"),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        if deserializer.is_human_readable() && !is_json_core::<De::Error>() {
            deserializer.deserialize_any(NumberVisitor)
        } else {
            f32::deserialize(deserializer).map(Self)
        }
    }
}

/// serde_json shows a number as a map with this one key, if any crate in the build asks for `arbitrary_precision`.
#[derive(Deserialize)]
#[serde(field_identifier)]
enum PreciseKey {
    #[serde(rename = "$serde_json::private::Number")]
    Digits,
    #[serde(other)]
    Other,
}

struct NumberVisitor;

impl<'de> Visitor<'de> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a number, "inf", "-inf" or "NaN""#)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Number, E> {
        Ok(Number(value as f32))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Number, E> {
        Ok(Number(value as f32))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Number, E> {
        Ok(Number(value as f32))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        text.parse().map(Number).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Number, A::Error> {
        match map.next_key()? {
            Some(PreciseKey::Digits) => map.next_value(),
            _ => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

/// A point as it is stored: a tuple of `D` numbers.
#[derive(Clone, Copy, Debug)]
pub struct Point<const D: usize>(pub [f32; D]);

impl<const D: usize> Serialize for Point<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(D)?;
        self.0.iter().try_for_each(|&x| tuple.serialize_element(&Number(x)))?;
        tuple.end()
    }
}

impl<'de, const D: usize> Deserialize<'de> for Point<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        deserializer.deserialize_tuple(D, Self([0.0; D]))
    }
}

impl<'de, const D: usize> Visitor<'de> for Point<D> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{D} coordinates")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<Self, A::Error> {
        for axis in 0..D {
            self.0[axis] = seq.next_element::<Number>()?.ok_or_else(|| de::Error::invalid_length(axis, &self))?.0;
        }
        match seq.next_element::<IgnoredAny>()? {
            None => Ok(self),
            Some(_) => Err(de::Error::invalid_length(D + 1, &self)),
        }
    }
}
