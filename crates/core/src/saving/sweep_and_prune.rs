//! The stored form of a [`SweepAndPrune`], which is a broad phase's: each loads the other's files.

use boxwood_geom::Aabb;
use serde::{Deserializer, Serialize, Serializer};

use super::broad_phase::{Item, save};
use super::{Kind, Loader, Problem, Restore, Saved, for_each_element, loading_api, refuse_any};
use crate::broad_phase::graph::{ids, key};
use crate::{BroadPhase, Inline, SweepAndPrune};

type WithTrees<const D: usize> = BroadPhase<D, Inline<0>, Inline<0>>;

impl<const D: usize, const N: usize, const PAIRS: usize> Saved for SweepAndPrune<D, N, PAIRS> {
    const NAME: &'static str = WithTrees::<D>::NAME;
    const KIND: Kind = WithTrees::<D>::KIND;
    const FIELDS: &'static [&'static str] = WithTrees::<D>::FIELDS;
}

impl<const D: usize, const N: usize, const PAIRS: usize> Serialize for SweepAndPrune<D, N, PAIRS> {
    fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
        let items = self.iter().filter_map(|(id, aabb)| Some(Item { id, aabb, body: self.body(id)? }));
        save::<D, Self, _>(serializer, (self.len(), items), self.pairs(), [self.began(), self.ended()])
    }
}

impl<const D: usize, const N: usize, const PAIRS: usize> SweepAndPrune<D, N, PAIRS> {
    /// Appends to the list of pairs or of events that `field` names.
    fn push_pair(&mut self, field: &str, pair: (u32, u32)) -> Result<(), Problem> {
        let (keys, len) = match field {
            "began" => (&mut self.began, &mut self.counts.began),
            "ended" => (&mut self.ended, &mut self.counts.ended),
            _ => (&mut self.pairs, &mut self.counts.pairs),
        };
        Problem::check_order(pair, keys[..*len as usize].last().copied().map(ids).filter(|_| field != "pairs"))?;
        *keys.get_mut(*len as usize).ok_or(Problem::PairsFull { capacity: PAIRS })? = key(pair.0, pair.1);
        *len += 1;
        Ok(())
    }
}

impl<'de, const D: usize, const N: usize, const PAIRS: usize> Restore<'de> for SweepAndPrune<D, N, PAIRS> {
    type Notes = ();

    fn begin(&mut self) {
        self.counts = Default::default();
    }

    fn read<De: Deserializer<'de>>(
        Loader { target, problem, .. }: &mut Loader<'_, Self>,
        _: &mut (),
        field: &str,
        deserializer: De,
    ) -> Result<(), De::Error> {
        match field {
            "items" => for_each_element(deserializer, problem, |Item { id, aabb, body }| {
                target.insert(id, aabb, body).map_err(|error| Problem::for_box(id, error, aabb, Aabb::EVERYTHING))
            }),
            _ => for_each_element(deserializer, problem, |pair| target.push_pair(field, pair)),
        }
    }

    fn finish(&mut self, _: &()) -> Result<(), Problem> {
        let len = self.counts.pairs as usize;
        boxwood_geom::internal::sort_keys(&mut self.pairs[..len]);
        let pairs = &self.pairs[..len];
        refuse_any(pairs.windows(2).filter(|two| two[0] == two[1]).map(|two| ids(two[0])), "is listed twice")?;
        Problem::check_events(self.began(), self.ended(), |&(low, high)| pairs.binary_search(&key(low, high)).is_ok())
    }

    fn abandon(&mut self, _: &()) {
        self.begin();
    }
}

loading_api!(
    [const D: usize, const N: usize, const PAIRS: usize] SweepAndPrune<D, N, PAIRS>,
    [const D: usize, const N: usize, const PAIRS: usize] SweepAndPrune<D, N, PAIRS> = Self::new()
);
