//! The stored form of layers, proxies, bodies and movers.

use boxwood_geom::internal::{Number, Point};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Body, CharacterMover, Layers, Proxy};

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

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mover")]
struct MoverRecord<const D: usize> {
    up: Point<D>,
    max_slope: Number,
    step_height: Number,
    snap_distance: Number,
    skin: Number,
    one_way: Layers,
}

impl<const D: usize> Serialize for CharacterMover<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [max_slope, step_height, snap_distance, skin] =
            [self.get_max_slope(), self.get_step_height(), self.get_snap_distance(), self.get_skin()].map(Number);
        MoverRecord { up: Point(self.up()), max_slope, step_height, snap_distance, skin, one_way: self.get_one_way() }
            .serialize(serializer)
    }
}

/// As with the setters, a setting that is negative or not finite is ignored.
impl<'de, const D: usize> Deserialize<'de> for CharacterMover<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let MoverRecord { up, max_slope, step_height, snap_distance, skin, one_way } =
            MoverRecord::deserialize(deserializer)?;
        let mover = Self::new(up.0).max_slope(max_slope.0).skin(skin.0).one_way(one_way);
        Ok(mover.step_height(step_height.0).snap_distance(snap_distance.0))
    }
}
