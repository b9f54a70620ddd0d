//! The stored form of a [`DynamicAabbTree`].
//!
//! It lists every slot that was ever used, in order, so a file cannot claim a slot that it does not pay for in bytes.
//! Vacant slots keep their generation and their order of reuse: stale proxies stay stale, and a loaded tree hands out
//! the same new ones as the original.

use boxwood_geom::Aabb;
use boxwood_geom::internal::Number;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Kind, List, Loader, Problem, Restore, Saved, for_each_element, loading_api, start_file};
use crate::dynamic::{DynamicAabbTree, Slot, is_live};
use crate::memory::{Inline, OwnedStorage};
use crate::tree::Pool;
use crate::{Error, Layers};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Slot")]
enum SlotRecord<const D: usize, T> {
    Vacant { generation: u32, next: Option<u32> },
    Item { generation: u32, fat_aabb: Aabb<D>, layers: Layers, payload: T },
}

impl<const D: usize, T, S: OwnedStorage> Saved for DynamicAabbTree<D, T, S> {
    const NAME: &'static str = "DynamicAabbTree";
    const KIND: Kind = if D == 2 { Kind::DynamicAabbTree2 } else { Kind::DynamicAabbTree3 };
    const FIELDS: &'static [&'static str] = &["version", "kind", "margin", "new_generation", "first_vacant", "slots"];
    const OPTIONAL: &'static [&'static str] = &["first_vacant"];
}

impl<const D: usize, T: Serialize, S: OwnedStorage> Serialize for DynamicAabbTree<D, T, S> {
    fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
        // Slots beyond the pool's end were used before a `clear`. Their turn comes after the free list's, in order.
        let end = self.pool.end();
        let cleared = &self.generations[end..self.high_water_mark()];
        let len = cleared
            .iter()
            .rposition(|&generation| generation != self.new_generation)
            .map_or(end, |last| end + last + 1);
        let listed = |slot: usize| (slot < len).then_some(slot as u32);
        let follow = |link: u32| link.checked_sub(1).or(listed(end));

        let records = self.slots.as_ref()[..len].iter().enumerate().map(|(index, slot)| {
            let (generation, id) = (self.generations[index], index as u32);
            match (slot, self.tree.get(id).zip(self.tree.layers(id))) {
                (Slot::Occupied(payload), Some((fat_aabb, layers))) => {
                    SlotRecord::Item { generation, fat_aabb, layers, payload }
                }
                (Slot::Vacant { link }, _) if index < end => SlotRecord::Vacant { generation, next: follow(*link) },
                _ => SlotRecord::Vacant { generation, next: listed(index + 1) },
            }
        });
        let mut file = start_file::<Self, _>(serializer)?;
        file.serialize_field("margin", &Number(self.margin()))?;
        file.serialize_field("new_generation", &self.new_generation)?;
        file.serialize_field("first_vacant", &follow(self.pool.first_link()))?;
        file.serialize_field("slots", &List(len, records))?;
        file.end()
    }
}

#[derive(Debug, Default)]
pub struct Notes {
    former_margin: f32,
    new_generation: u32,
    first_link: u32,
    /// How many slots have been read. Vacant ones at the end are dropped if they do not fit.
    listed: u32,
    /// The highest generation of a dropped slot.
    dropped_generation: u32,
}

/// A slot's index as [`Pool`] links it.
fn link_to(slot: Option<u32>) -> u32 {
    slot.map_or(0, |slot| slot.saturating_add(1))
}

const WRONG_PARITY: Problem = Problem::Other("a generation must be odd for an item, and even otherwise");

impl<const D: usize, T, S: OwnedStorage> DynamicAabbTree<D, T, S> {
    /// Appends a slot. Until the load finishes, the pool counts vacant slots as in use.
    fn push_slot(
        &mut self,
        record: SlotRecord<D, T>,
        notes: &mut Notes,
        grow: fn(&mut Self, Error) -> bool,
    ) -> Result<(), Problem> {
        let (id, index) = (notes.listed, notes.listed as usize);
        notes.listed = id.saturating_add(1);
        let fits = index == self.pool.end() && (index < self.capacity() || grow(self, Error::Full));
        let (generation, slot) = match record {
            SlotRecord::Vacant { generation, .. } if is_live(generation) => return Err(WRONG_PARITY),
            SlotRecord::Vacant { generation, .. } if !fits => {
                notes.dropped_generation = notes.dropped_generation.max(generation);
                return Ok(());
            }
            SlotRecord::Vacant { generation, next } => (generation, Slot::Vacant { link: link_to(next) }),
            SlotRecord::Item { generation, .. } if !is_live(generation) => return Err(WRONG_PARITY),
            SlotRecord::Item { generation, fat_aabb, layers, payload } => {
                let inserted = if fits { self.tree.insert_in(id, fat_aabb, layers) } else { Err(Error::Full) };
                inserted.map_err(|error| Problem::for_box(id, error, fat_aabb, Aabb::EVERYTHING))?;
                (generation, Slot::Occupied(payload))
            }
        };
        self.pool = Pool::full(index + 1);
        self.generations[index] = generation;
        self.slots.as_mut()[index] = slot;
        Ok(())
    }
}

impl<'de, const D: usize, T: Deserialize<'de>, S: OwnedStorage> Restore<'de> for DynamicAabbTree<D, T, S> {
    type Notes = Notes;

    fn begin(&mut self) -> Notes {
        self.clear();
        Notes { former_margin: self.margin(), ..Notes::default() }
    }

    fn read<De: Deserializer<'de>>(
        loader: &mut Loader<'_, Self>,
        notes: &mut Notes,
        field: &str,
        deserializer: De,
    ) -> Result<(), De::Error> {
        match field {
            "margin" => {
                let Number(margin) = Number::deserialize(deserializer)?;
                loader.target.tree.set_margin(margin).map_err(|_| loader.refuse(Problem::for_margin(margin)))?;
            }
            "new_generation" => notes.new_generation = u32::deserialize(deserializer)?,
            "first_vacant" => notes.first_link = link_to(Option::deserialize(deserializer)?),
            _ => {
                let Loader { target, grow, problem } = loader;
                for_each_element(deserializer, problem, |record| target.push_slot(record, notes, *grow))?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, notes: &Notes) -> Result<(), Problem> {
        if is_live(notes.new_generation) {
            return Err(WRONG_PARITY);
        }
        let end = self.pool.end();
        if notes.listed as usize > end {
            self.rebuild_free_list(end);
        } else {
            self.pool = Pool::linked(end, self.len(), notes.first_link);
            if !self.pool.is_consistent(|slot| self.slots.as_ref()[slot].link()) {
                return Err(Problem::Other("`first_vacant` and `next` must lead through each vacant slot once"));
            }
        }
        self.renew_slots_from(end, notes.new_generation.max(notes.dropped_generation));
        Ok(())
    }

    fn abandon(&mut self, notes: &Notes) {
        // It was the margin before, so it is valid.
        let _ = self.tree.set_margin(notes.former_margin);
        self.clear();
    }
}

loading_api!(
    [const D: usize, T, S: OwnedStorage] DynamicAabbTree<D, T, S>,
    [const D: usize, T, const N: usize] DynamicAabbTree<D, T, Inline<N>> = Self::empty(),
    payload T
);
