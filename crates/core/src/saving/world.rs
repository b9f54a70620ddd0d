//! The stored form of a [`CollisionWorld`]: as a broad phase's, with shapes and poses in place of boxes.

use boxwood_geom::internal::sort_keys;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::collider::{Block, LoadShape, SaveShape, SavedSpace, ShapeRecord};
use super::{Kind, List, Loader, Problem, Restore, Saved, for_each_element, loading_api, refuse_any, start_file};
use crate::memory::{Inline, OwnedStorage};
use crate::space::{Dim, PoseOf, Space};
use crate::{Body, CollisionWorld, Error};

#[derive(Serialize, Deserialize)]
struct Item<Shape, Pose> {
    id: u64,
    shape: Shape,
    pose: Pose,
    body: Body,
}

impl<const D: usize, S, M: OwnedStorage, P: OwnedStorage> Saved for CollisionWorld<D, S, M, P>
where
    Dim<D>: Space<D>,
{
    const NAME: &'static str = "World";
    const KIND: Kind = if D == 2 { Kind::World2 } else { Kind::World3 };
    const FIELDS: &'static [&'static str] = &["version", "kind", "items", "pairs", "began", "ended"];
}

/// Writes a world. `first_with` gives the first body, in the order of `iter`, whose shape has the bytes at an address.
pub fn save_world<const D: usize, S: SaveShape<D>, M: OwnedStorage, P: OwnedStorage, Ser: Serializer>(
    world: &CollisionWorld<D, S, M, P>,
    serializer: Ser,
    first_with: impl Fn(*const [u8]) -> Option<u64>,
) -> Result<Ser::Ok, Ser::Error>
where
    Dim<D>: SavedSpace<D>,
{
    let items = world.iter().map(|(id, shape, pose, body)| {
        let (mut record, first) = (shape.record(), shape.address().and_then(&first_with));
        if let Some((block, first)) = record.block_mut().zip(first.filter(|&first| first != id)) {
            *block = Block::SameAs(first);
        }
        Item { id, shape: record, pose, body }
    });
    let mut file = start_file::<CollisionWorld<D, S, M, P>, _>(serializer)?;
    file.serialize_field("items", &List(world.len(), items))?;
    for (name, pairs) in [("pairs", world.pairs()), ("began", world.began()), ("ended", world.ended())] {
        file.serialize_field(name, &List(pairs.len(), pairs))?;
    }
    file.end()
}

/// Bytes that bodies share are written once. With no memory for a table, each mesh or hull costs a search of the bodies
/// before it.
impl<const D: usize, S: SaveShape<D>, M: OwnedStorage, P: OwnedStorage> Serialize for CollisionWorld<D, S, M, P>
where
    Dim<D>: SavedSpace<D>,
{
    fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
        save_world(self, serializer, |address| Some(self.iter().find(|body| body.1.address() == Some(address))?.0))
    }
}

impl<const D: usize, S: LoadShape<D>, M: OwnedStorage, P: OwnedStorage> CollisionWorld<D, S, M, P>
where
    Dim<D>: SavedSpace<D>,
{
    fn load_item(
        &mut self,
        Item { id, shape, pose, body }: Item<ShapeRecord<D, S::Bytes>, PoseOf<D>>,
        grow: fn(&mut Self, Error) -> bool,
    ) -> Result<(), Problem> {
        let shape = S::load(shape, |id| self.shape(id)).map_err(|flaw| Problem::Shape { id, flaw })?;
        if self.len() == self.capacity() {
            grow(self, Error::Full);
        }
        self.insert(id, shape, pose, body).map_err(|error| Problem::Body { id, error })
    }

    /// Appends to the list of pairs or of events that `field` names.
    fn load_pair(&mut self, field: &str, ids: [u64; 2], grow: fn(&mut Self, Error) -> bool) -> Result<(), Problem> {
        let (len, last) = match field {
            "began" => (self.began().len(), self.contacts.began.get().last()),
            "ended" => (self.ended().len(), self.contacts.ended.get().last()),
            _ => (self.contacts.len as usize, None),
        };
        Problem::check_order(ids.into(), last.map(|&last| last.into()))?;
        if len == self.pair_capacity() && !grow(self, Error::PairsFull) {
            return Err(Problem::PairsFull { capacity: len });
        }
        match field {
            "began" => self.contacts.began.push(ids),
            "ended" => self.contacts.ended.push(ids),
            _ => self.push_pair(ids),
        }
        Ok(())
    }
}

impl<'de, const D: usize, S: LoadShape<D>, M: OwnedStorage, P: OwnedStorage> Restore<'de> for CollisionWorld<D, S, M, P>
where
    Dim<D>: SavedSpace<D>,
{
    type Notes = ();

    fn begin(&mut self) {
        self.reset();
    }

    fn read<De: Deserializer<'de>>(
        Loader { target, grow, problem }: &mut Loader<'_, Self>,
        _: &mut (),
        field: &str,
        deserializer: De,
    ) -> Result<(), De::Error> {
        match field {
            "items" => for_each_element(deserializer, problem, |item| target.load_item(item, *grow)),
            _ => for_each_element(deserializer, problem, |ids| target.load_pair(field, ids, *grow)),
        }
    }

    fn finish(&mut self, _: &()) -> Result<(), Problem> {
        let len = self.contacts.len as usize;
        sort_keys(&mut self.contacts.pairs[..len]);
        let pairs = &self.contacts.pairs[..len];
        refuse_any(
            pairs.windows(2).filter(|two| two[0] == two[1]).map(|two| <(u64, u64)>::from(two[0])),
            "is listed twice",
        )?;
        Problem::check_events(self.began(), self.ended(), |&ids| pairs.binary_search(&ids.into()).is_ok())?;
        self.link_pairs();
        Ok(())
    }

    fn abandon(&mut self, _: &()) {
        self.reset();
    }
}

loading_api!(
    [const D: usize, S: LoadShape<D>, M: OwnedStorage, P: OwnedStorage] CollisionWorld<D, S, M, P>,
    [const D: usize, S: LoadShape<D>, const N: usize, const PAIRS: usize]
        CollisionWorld<D, S, Inline<N>, Inline<PAIRS>> = Self::new(),
    where [Dim<D>: SavedSpace<D>]
);
