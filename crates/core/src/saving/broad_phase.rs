//! The stored form of a [`BroadPhase`].
//!
//! The bodies are stored as they are now, and the pairs and events as the last step left them. After loading every body
//! is new, so the next step reports what the original's would, whatever changed in between.

use boxwood_geom::Aabb;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Kind, List, Loader, Problem, Restore, Saved, for_each_element, loading_api, refuse_any, start_file};
use crate::Error;
use crate::broad_phase::graph::{self, PairCounts, ids_of, key};
use crate::broad_phase::{Body, BroadPhase, Events, Pairs};
use crate::memory::{Inline, Storage};
use crate::tree::Pool;

#[derive(Serialize, Deserialize)]
pub(super) struct Item<const D: usize> {
    pub id: u32,
    pub aabb: Aabb<D>,
    pub body: Body,
}

/// Writes either kind of broad phase, whose items come with their number.
pub(super) fn save<const D: usize, T: Saved, Ser: Serializer>(
    serializer: Ser,
    (len, items): (usize, impl Iterator<Item = Item<D>> + Clone),
    pairs: Pairs<'_>,
    [began, ended]: [Events<'_>; 2],
) -> Result<Ser::Ok, Ser::Error> {
    let mut file = start_file::<T, _>(serializer)?;
    file.serialize_field("items", &List(len, items))?;
    file.serialize_field("pairs", &List(pairs.len(), pairs))?;
    file.serialize_field("began", &List(began.len(), began))?;
    file.serialize_field("ended", &List(ended.len(), ended))?;
    file.end()
}

impl<const D: usize, S: Storage, P: Storage> Saved for BroadPhase<D, S, P> {
    const NAME: &'static str = "BroadPhase";
    const KIND: Kind = if D == 2 { Kind::BroadPhase2 } else { Kind::BroadPhase3 };
    const FIELDS: &'static [&'static str] = &["version", "kind", "items", "pairs", "began", "ended"];
}

impl<const D: usize, S: Storage, P: Storage> Serialize for BroadPhase<D, S, P> {
    fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
        let items =
            self.records.live().map(|(_, record)| Item { id: record.id, aabb: record.now, body: record.body() });
        save::<D, Self, _>(serializer, (self.len(), items), self.pairs(), [self.began(), self.ended()])
    }
}

impl<const D: usize, S: Storage, P: Storage> BroadPhase<D, S, P> {
    fn push_item(&mut self, item: Item<D>, grow: fn(&mut Self, Error) -> bool) -> Result<(), Problem> {
        loop {
            match self.insert(item.id, item.aabb, item.body) {
                Ok(()) => return Ok(()),
                Err(Error::Full) if grow(self, Error::Full) => {}
                Err(error) => return Err(Problem::for_box(item.id, error, item.aabb, Aabb::EVERYTHING)),
            }
        }
    }

    /// Appends to the list of pairs or of events that `field` names.
    fn push_pair(&mut self, field: &str, ids: (u32, u32), grow: fn(&mut Self, Error) -> bool) -> Result<(), Problem> {
        let (len, last) = match field {
            "began" => (self.began().len(), self.pair_table.began().last()),
            "ended" => (self.ended().len(), self.pair_table.ended().last()),
            _ => (self.pairs().len(), None),
        };
        let key = key(ids.0, ids.1);
        Problem::check_order(ids, last.map(|&last| graph::ids(last)))?;
        if len == self.pair_capacity() && !grow(self, Error::PairsFull) {
            return Err(Problem::PairsFull { capacity: len });
        }
        match field {
            "began" => (self.pair_table.began[len], self.pair_table.counts.began) = (key, len as u32 + 1),
            "ended" => (self.pair_table.ended[len], self.pair_table.counts.ended) = (key, len as u32 + 1),
            _ => _ = self.graph().acquire(ids),
        }
        Ok(())
    }

    /// Sorts the pairs where they lie, and gives them to their bodies, which may have come later in the file.
    fn link_pairs(&mut self) {
        let len = self.pairs().len();
        if let Some(pairs) = self.pair_table.edges.as_chunks_mut().0.get_mut(1..=len) {
            pairs.sort_unstable_by_key(ids_of);
        }
        self.pair_table.counts.pool = Pool::EMPTY;
        for pair in 1..=len {
            let ids = ids_of(&self.pair_table.edges.as_chunks().0[pair]);
            self.restore_pair(ids);
        }
    }
}

impl<'de, const D: usize, S: Storage, P: Storage> Restore<'de> for BroadPhase<D, S, P> {
    type Notes = ();

    fn begin(&mut self) {
        self.clear();
        self.pair_table.counts = PairCounts::EMPTY;
    }

    fn read<De: Deserializer<'de>>(
        Loader { target, grow, problem }: &mut Loader<'_, Self>,
        _: &mut (),
        field: &str,
        deserializer: De,
    ) -> Result<(), De::Error> {
        match field {
            "items" => for_each_element(deserializer, problem, |item| target.push_item(item, *grow)),
            _ => for_each_element(deserializer, problem, |ids| target.push_pair(field, ids, *grow)),
        }
    }

    fn finish(&mut self, _: &()) -> Result<(), Problem> {
        self.link_pairs();
        let repeats = self.pairs().zip(self.pairs().skip(1)).filter(|(a, b)| a == b);
        refuse_any(repeats.map(|(ids, _)| ids), "is listed twice")?;
        let stands = |ids: &(u32, u32)| self.pair_table.used().binary_search_by_key(ids, ids_of).is_ok();
        Problem::check_events(self.began(), self.ended(), stands)
    }

    fn abandon(&mut self, _: &()) {
        self.begin();
    }
}

loading_api!(
    [const D: usize, S: Storage, P: Storage] BroadPhase<D, S, P>,
    [const D: usize, const N: usize, const PAIRS: usize] BroadPhase<D, Inline<N>, Inline<PAIRS>> = Self::new()
);
