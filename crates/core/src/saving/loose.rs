//! The stored form of a [`LooseTree`] and of its settings.

use boxwood_geom::Aabb;
use boxwood_geom::internal::Number;
use serde::de::IgnoredAny;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Kind, Loader, Problem, Restore, Saved, for_each_element, loading_api, read_items, saved_items, start_file,
};
use crate::loose::{LooseConfig, LooseTree, State, config_fault};
use crate::memory::{Inline, Storage};

#[derive(Serialize, Deserialize)]
#[serde(rename = "LooseConfig")]
struct ConfigRecord<const D: usize> {
    root: Aabb<D>,
    max_depth: u32,
    max_items_per_node: u64,
    looseness: Number,
}

impl<const D: usize> Serialize for LooseConfig<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (max_items_per_node, looseness) = (self.max_items_per_node as u64, Number(self.looseness));
        ConfigRecord { root: self.root, max_depth: self.max_depth, max_items_per_node, looseness }.serialize(serializer)
    }
}

/// As with [`LooseConfig::new`], it is the tree that checks the settings.
impl<'de, const D: usize> Deserialize<'de> for LooseConfig<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let ConfigRecord { root, max_depth, max_items_per_node, looseness } = ConfigRecord::deserialize(deserializer)?;
        let items = usize::try_from(max_items_per_node).unwrap_or(usize::MAX);
        Ok(Self::new(root).max_depth(max_depth).max_items_per_node(items).looseness(looseness.0))
    }
}

impl<const D: usize, S: Storage> LooseTree<D, S> {
    /// `None` before the first `reset`.
    fn settings(&self) -> Option<LooseConfig<D>> {
        Some(self.config()).filter(|config| config_fault(config).is_none())
    }

    /// Empties the tree, and gives it these settings if they are valid, or else none.
    fn start_over(&mut self, settings: Option<LooseConfig<D>>) {
        if settings.is_none_or(|config| self.reset(config).is_err()) {
            self.clear();
            self.state = State::UNSET;
        }
    }
}

impl<const D: usize, S: Storage> Saved for LooseTree<D, S> {
    const NAME: &'static str = "LooseTree";
    const KIND: Kind = if D == 2 { Kind::LooseQuadtree } else { Kind::LooseOctree };
    const FIELDS: &'static [&'static str] = &["version", "kind", "config", "items"];
    const OPTIONAL: &'static [&'static str] = &["config"];
}

impl<const D: usize, S: Storage> Serialize for LooseTree<D, S> {
    fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
        let mut file = start_file::<Self, _>(serializer)?;
        file.serialize_field("config", &self.settings())?;
        file.serialize_field("items", &saved_items(self.forest(), self.len()))?;
        file.end()
    }
}

#[derive(Debug)]
pub struct Notes<const D: usize> {
    former: Option<LooseConfig<D>>,
    has_config: bool,
    has_early_items: bool,
}

impl<'de, const D: usize, S: Storage> Restore<'de> for LooseTree<D, S> {
    type Notes = Notes<D>;

    fn begin(&mut self) -> Notes<D> {
        self.clear();
        Notes { former: self.settings(), has_config: false, has_early_items: false }
    }

    fn read<De: Deserializer<'de>>(
        loader: &mut Loader<'_, Self>,
        notes: &mut Notes<D>,
        field: &str,
        deserializer: De,
    ) -> Result<(), De::Error> {
        match field {
            "items" if notes.has_config => read_items(loader, loader.target.root_loose_bounds(), deserializer),
            // An empty list is harmless, and TOML writes it first. Items have nowhere to wait, but reading on lets a
            // wrong version or kind be reported in place of this.
            "items" => for_each_element(deserializer, &mut loader.problem, |IgnoredAny| {
                notes.has_early_items = true;
                Ok(())
            }),
            _ => {
                let settings = Option::<LooseConfig<D>>::deserialize(deserializer)?;
                if let Some(fault) = settings.as_ref().and_then(config_fault) {
                    return Err(loader.refuse(Problem::Setting(fault)));
                }
                loader.target.start_over(settings);
                notes.has_config = true;
                Ok(())
            }
        }
    }

    fn finish(&mut self, notes: &Notes<D>) -> Result<(), Problem> {
        if notes.has_early_items { Err(Problem::Other("`config` must come before `items`")) } else { Ok(()) }
    }

    fn abandon(&mut self, notes: &Notes<D>) {
        self.start_over(notes.former);
    }
}

loading_api!(
    [const D: usize, S: Storage] LooseTree<D, S>,
    [const D: usize, const N: usize] LooseTree<D, Inline<N>> = Self::empty()
);
