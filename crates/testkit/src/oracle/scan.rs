//! Every query, as a linear scan with the scalar tests of `boxwood-geom`.

use std::collections::BTreeMap;

use boxwood::{Aabb, Cast, Layers, Region};

/// What a tree holds for an id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item<const D: usize> {
    /// The box that queries see.
    pub aabb: Aabb<D>,
    /// The layers that it is in.
    pub layers: Layers,
}

/// Items in a plain map. Lists of ids and of pairs come sorted.
#[derive(Clone, Debug)]
pub struct Oracle<const D: usize, Id = u32> {
    /// The items, by id.
    pub items: BTreeMap<Id, Item<D>>,
}

impl<const D: usize, Id> Default for Oracle<D, Id> {
    fn default() -> Self {
        Self { items: BTreeMap::new() }
    }
}

/// Collects items in the default layer.
impl<const D: usize, Id: Ord> FromIterator<(Id, Aabb<D>)> for Oracle<D, Id> {
    fn from_iter<I: IntoIterator<Item = (Id, Aabb<D>)>>(items: I) -> Self {
        let mut oracle = Self::default();
        oracle.items.extend(items.into_iter().map(|(id, aabb)| (id, Item { aabb, layers: Layers::DEFAULT })));
        oracle
    }
}

impl<const D: usize, Id: Copy + Ord> Oracle<D, Id> {
    /// Each id with its box.
    pub fn boxes(&self) -> impl Iterator<Item = (Id, Aabb<D>)> + Clone {
        self.items.iter().map(|(&id, item)| (id, item.aabb))
    }

    /// The items that are in one of `layers`.
    pub fn only(&self, layers: Layers) -> Self {
        let mut seen = self.clone();
        seen.items.retain(|_, item| item.layers.bits() & layers.bits() != 0);
        seen
    }

    /// The items that the region touches.
    pub fn query(&self, region: impl Region<D>) -> Vec<Id> {
        self.boxes().filter(|&(_, aabb)| region.touches(aabb)).map(|(id, _)| id).collect()
    }

    /// The items that the cast hits, by `t` and then by id.
    pub fn hits(&self, cast: impl Cast<D>) -> Vec<(Id, f32)> {
        Self::ranked(self.boxes().filter_map(|(id, aabb)| Some((id, cast.entry(aabb)?))).collect())
    }

    /// The items within `max_distance`, by squared distance and then by id.
    pub fn neighbors(&self, point: [f32; D], max_distance: f32) -> Vec<(Id, f32)> {
        let distances = self.boxes().map(|(id, aabb)| (id, aabb.distance_sq_to_point(point)));
        Self::ranked(
            distances
                .filter(|&(_, distance_sq)| max_distance >= 0.0 && distance_sq <= max_distance * max_distance)
                .collect(),
        )
    }

    /// Sorts by value and then by id. Both zeros are one value.
    pub fn ranked(mut values: Vec<(Id, f32)>) -> Vec<(Id, f32)> {
        values.sort_by(|a, b| (a.1, a.0).partial_cmp(&(b.1, b.0)).expect("no value is NaN"));
        values
    }

    /// The pairs that overlap, with the lower id first.
    pub fn pairs(&self) -> Vec<(Id, Id)> {
        let mut pairs = self.pairs_with(self);
        pairs.retain(|(a, b)| a < b);
        pairs
    }

    /// Each of our items with each of theirs that it overlaps.
    pub fn pairs_with<Theirs: Copy + Ord>(&self, other: &Oracle<D, Theirs>) -> Vec<(Id, Theirs)> {
        let theirs: Vec<_> = other.boxes().collect();
        let mut pairs = Vec::new();
        for (a, aabb) in self.boxes() {
            pairs.extend(theirs.iter().filter(|(_, other)| aabb.overlaps(*other)).map(|&(b, _)| (a, b)));
        }
        pairs
    }

    /// The union of all boxes.
    pub fn bounds(&self) -> Option<Aabb<D>> {
        self.boxes().map(|(_, aabb)| aabb).reduce(Aabb::union)
    }
}
