//! The stored form of a [`Bvh`].

use boxwood_geom::Aabb;
use boxwood_geom::internal::Number;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Kind, Loader, Problem, Restore, Saved, loading_api, read_items, saved_items, start_file};
use crate::bvh::Bvh;
use crate::memory::{Inline, Storage};

impl<const D: usize, S: Storage> Saved for Bvh<D, S> {
    const NAME: &'static str = "Bvh";
    const KIND: Kind = if D == 2 { Kind::Bvh2 } else { Kind::Bvh3 };
    const FIELDS: &'static [&'static str] = &["version", "kind", "margin", "items"];
}

impl<const D: usize, S: Storage> Serialize for Bvh<D, S> {
    fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
        let mut file = start_file::<Self, _>(serializer)?;
        file.serialize_field("margin", &Number(self.margin()))?;
        file.serialize_field("items", &saved_items(self.forest(), self.len()))?;
        file.end()
    }
}

impl<'de, const D: usize, S: Storage> Restore<'de> for Bvh<D, S> {
    /// The former margin.
    type Notes = f32;

    fn begin(&mut self) -> f32 {
        self.clear();
        self.margin()
    }

    fn read<De: Deserializer<'de>>(
        loader: &mut Loader<'_, Self>,
        _: &mut f32,
        field: &str,
        deserializer: De,
    ) -> Result<(), De::Error> {
        if field == "items" {
            return read_items(loader, Aabb::EVERYTHING, deserializer);
        }
        let Number(margin) = Number::deserialize(deserializer)?;
        loader.target.set_margin(margin).map_err(|_| loader.refuse(Problem::for_margin(margin)))
    }

    fn abandon(&mut self, margin: &f32) {
        self.clear();
        _ = self.set_margin(*margin);
    }
}

loading_api!([const D: usize, S: Storage] Bvh<D, S>, [const D: usize, const N: usize] Bvh<D, Inline<N>> = Self::new());
