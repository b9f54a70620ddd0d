//! The stored form of layers, proxies and bodies.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Body, Layers, Proxy};

/// As its [bits](Layers::bits).
impl Serialize for Layers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Layers {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        u32::deserialize(deserializer).map(Self::from_bits)
    }
}

/// As its [bits](Proxy::to_bits), so that it can be the key of a JSON object.
impl Serialize for Proxy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Proxy {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Body")]
struct BodyRecord {
    moving: bool,
    layers: Layers,
    meets: Layers,
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BodyRecord { moving: self.is_moving(), layers: self.in_layers(), meets: self.met_layers() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let BodyRecord { moving, layers, meets } = BodyRecord::deserialize(deserializer)?;
        Ok(if moving { Self::moving() } else { Self::fixed() }.layers(layers).meets(meets))
    }
}
