//! Saving and loading, with the `serde` feature. The format can never change; `docs/saving.md` describes it.
//!
//! This module has what all structures share, and a file for each has its own fields. Loading streams: each
//! item goes into the structure as it is read, so no length in a file is ever believed, and nothing needs a heap.

mod baked;
mod broad_phase;
mod bvh;
mod collider;
mod dynamic;
mod error;
mod items;
mod list;
mod loader;
mod loose;
mod sweep_and_prune;
mod values;
mod world;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

pub use baked::{BvhRecord, Bytes, MeshRecord};
pub use collider::{Block, LoadShape, SaveShape, SavedSpace, ShapeFlaw, ShapeRecord};
use error::refuse_any;
pub use error::{LoadError, Problem};
pub(crate) use items::{read_items, saved_items};
pub(crate) use list::{List, for_each_element};
pub(crate) use loader::Loader;
pub use loader::{Restore, restore};
pub use world::save_world;

/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;

/// Which structure a file holds. Without it, a format that has no field names could read one as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Bvh2,
    Bvh3,
    LooseQuadtree,
    LooseOctree,
    DynamicAabbTree2,
    DynamicAabbTree3,
    BroadPhase2,
    BroadPhase3,
    World2,
    World3,
}

/// How a structure's file is laid out.
pub trait Saved {
    /// The name, for formats that write one.
    const NAME: &'static str;
    /// What the file's `kind` says.
    const KIND: Kind;
    /// All fields in order, `version` and `kind` first.
    const FIELDS: &'static [&'static str];
    /// The fields that may be null, and so absent: TOML has no null, and leaves them out.
    const OPTIONAL: &'static [&'static str] = &[];
}

/// Writes the fields that every file starts with.
pub(crate) fn start_file<T: Saved, S: Serializer>(serializer: S) -> Result<S::SerializeStruct, S::Error> {
    let mut file = serializer.serialize_struct(T::NAME, T::FIELDS.len())?;
    file.serialize_field("version", &VERSION)?;
    file.serialize_field("kind", &T::KIND)?;
    Ok(file)
}

/// The three ways to load a structure: `load_from`, as a seed, and by value from `$empty` if its memory is inline.
macro_rules! loading_api {
    (
        [$($generics:tt)*] $structure:ty,
        [$($inline_generics:tt)*] $inline:ty = $empty:expr
        $(, payload $payload:ident)?
        $(, where [$($bounds:tt)*])?
    ) => {
        impl<$($generics)*> $structure $(where $($bounds)*)? {
            /// Replaces the settings and the contents with saved ones, in place and without allocating. The file may
            /// come from any storage or capacity, or from a growing structure.
            ///
            /// [`LoadError`](crate::LoadError) has an example.
            ///
            /// # Errors
            ///
            /// The file is damaged, newer or of another structure, or its contents are invalid or do not fit. This
            /// structure is then **empty**, with the settings that it had. To keep its contents through a failure, load
            /// a second one and copy that.
            pub fn load_from<'de, De: serde::Deserializer<'de>>(
                &mut self,
                deserializer: De,
            ) -> Result<(), $crate::LoadError<De::Error>>
            $(where $payload: serde::Deserialize<'de>)?
            {
                $crate::saving::restore(self, deserializer, |_, _| false)
            }
        }

        /// Does what `load_from` does, for a structure that is part of a larger file.
        impl<'de, $($generics)*> serde::de::DeserializeSeed<'de> for &mut $structure
        where
            $($payload: serde::Deserialize<'de>,)?
            $($($bounds)*)?
        {
            type Value = ();

            fn deserialize<De: serde::Deserializer<'de>>(self, deserializer: De) -> Result<(), De::Error> {
                self.load_from(deserializer).map_err($crate::LoadError::into_inner)
            }
        }

        /// The value passes through the stack, which `load_from` avoids.
        impl<'de, $($inline_generics)*> serde::Deserialize<'de> for $inline
        where
            $($payload: serde::Deserialize<'de>,)?
            $($($bounds)*)?
        {
            fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                let mut loaded = $empty;
                loaded.load_from(deserializer).map_err($crate::LoadError::into_inner)?;
                Ok(loaded)
            }
        }
    };
}
pub(crate) use loading_api;
