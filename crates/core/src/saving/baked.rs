//! Baked trees and meshes, which are saved as their bytes. Those carry their own kind and version.
//!
//! Only the owned forms load, since a format lends its bytes at no particular alignment.

use boxwood_geom::internal::Number;
use serde::{Deserialize, Serialize, Serializer};

use crate::space::{Dim, Space};
use crate::{BakedBvh, BakedMesh};

/// A block as it is stored. Text formats get a list of numbers: some have no other form for bytes.
#[derive(Clone, Copy, Debug)]
pub struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { self.0.serialize(serializer) } else { serializer.serialize_bytes(self.0) }
    }
}

/// The stored form of a baked BVH.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "BakedBvh")]
pub struct BvhRecord<Bytes> {
    /// What `as_bytes` gives.
    pub bytes: Bytes,
}

/// The stored form of a mesh.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Mesh")]
pub struct MeshRecord<Bytes, Pose, Scale> {
    /// What `as_bytes` gives.
    pub bytes: Bytes,
    /// Its pose.
    pub pose: Pose,
    /// A list with a number for each axis.
    pub scale: Scale,
}

/// Saves every item, whatever the filter.
impl<const D: usize> Serialize for BakedBvh<'_, D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BvhRecord { bytes: Bytes(self.as_bytes()) }.serialize(serializer)
    }
}

impl<const D: usize> Serialize for BakedMesh<'_, D>
where
    Dim<D>: Space<D, Pose: Serialize>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let scale = self.scale().map(Number);
        MeshRecord { bytes: Bytes(self.as_bytes()), pose: self.pose(), scale: &scale[..] }.serialize(serializer)
    }
}
