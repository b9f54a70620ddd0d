//! The cost of each query, and of doing without a tree.

use core::array;
use core::hint::black_box;

use boxwood_core::{Aabb, HalfSpace, Layers, Neighbor, Ray, Sphere, Sweep, View};

use crate::ledger::Ledger;
use crate::scan;

/// On the Cortex-M4F, a 2D box query must take at most one in this many of a scan's instructions.
const QUERY_GAIN: usize = 3;
/// And all pairs, one in this many of the double loop's.
const PAIRS_GAIN: usize = 6;

/// Counts the results and sums their ids, so that the tree and the scan can be seen to find the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally(u32, u32);

impl Tally {
    pub fn add(&mut self, id: u32) {
        *self = Self(self.0 + 1, self.1.wrapping_add(id));
    }

    pub fn of(ids: impl Iterator<Item = u32>) -> Self {
        let mut tally = Self::default();
        ids.for_each(|id| tally.add(id));
        tally
    }
}

/// Races a tree of `boxes` against a scan of them.
pub fn race<const D: usize>(ledger: &mut Ledger, tree: View<'_, D>, boxes: &[Aabb<D>], regions: &[Aabb<D>]) {
    let (mut scanned, mut found) = (Tally::default(), Tally::default());
    let scan = ledger.query("No tree: a box query by linear scan", regions.len(), |i| {
        scan::query(boxes, regions[i], |id| scanned.add(id));
    });
    let query = ledger.query("`query`, a box", regions.len(), |i| {
        for id in tree.query(regions[i]) {
            found.add(id);
        }
    });
    assert_eq!(found, scanned);

    let double_loop = ledger.query("No tree: all pairs by double loop", 1, |_| {
        scan::for_each_pair(boxes, |low, high| scanned.add(low << 16 | high));
    });
    let pairs = ledger.query("`for_each_pair`", 1, |_| tree.for_each_pair(|low, high| found.add(low << 16 | high)));
    assert_eq!(found, scanned);

    if cfg!(target_abi = "eabihf") && ledger.dimension == Some(2) {
        ledger.require("a box query", "instructions", query as usize, scan as usize / QUERY_GAIN);
        ledger.require("all pairs", "instructions", pairs as usize, double_loop as usize / PAIRS_GAIN);
    }
}

/// The other queries, which start from each of `regions` and head for the next.
pub fn measure<const D: usize>(ledger: &mut Ledger, tree: View<'_, D>, regions: &[Aabb<D>]) {
    let count = regions.len() - 1;
    let point = |i: usize| regions[i].min;
    let path = |i: usize| -> [f32; D] { array::from_fn(|axis| point(i + 1)[axis] - point(i)[axis]) };
    let ray = |i: usize| Ray::between(point(i), point(i + 1));
    let sweep = |i: usize| Sweep::new(regions[i], path(i));
    let exact = |id: u32| black_box(id).is_multiple_of(2).then_some(0.0);
    let mut neighbors = [Neighbor::default(); 8];

    ledger.query("`query`, a box, on one layer", count, |i| Tally::of(tree.only(Layers::DEFAULT).query(regions[i])));
    ledger.query("`query_point`", count, |i| Tally::of(tree.query_point(point(i))));
    ledger.query("`query`, a sphere", count, |i| Tally::of(tree.query(Sphere::new(point(i), regions[i].size()[0]))));
    ledger.query("`query`, a ray", count, |i| Tally::of(tree.query(ray(i))));
    ledger.query("`query`, a sweep", count, |i| Tally::of(tree.query(sweep(i))));
    ledger.query("`query`, two half-spaces", count, |i| {
        let facing = |sign: f32, face: f32| {
            HalfSpace::new(array::from_fn(|axis| if axis == 0 { sign } else { 0.0 }), -sign * face)
        };
        Tally::of(tree.query(&[facing(1.0, regions[i].min[0]), facing(-1.0, regions[i].max[0])]))
    });
    ledger.query("`query_by`", count, |i| Tally::of(tree.query_by(|aabb| aabb.overlaps(regions[i]))));
    ledger.query("`cast`, a ray", count, |i| tree.cast(ray(i)));
    ledger.query("`cast`, a sweep", count, |i| tree.cast(sweep(i)));
    ledger.query("`cast_with`", count, |i| tree.cast_with(ray(i), |id, _| exact(id)));
    ledger.query("`nearest`", count, |i| tree.nearest(point(i)));
    ledger.query("`nearest_with`", count, |i| tree.nearest_with(point(i), f32::INFINITY, exact));
    ledger.query("`k_nearest`, 8", count, |i| tree.k_nearest(point(i), f32::INFINITY, &mut neighbors).len());
    ledger.query("`for_each_pair_with`, itself", 1, |_| tree.for_each_pair_with(tree, |a, b| _ = black_box((a, b))));
    ledger.query("`bounds` and `nodes`", 1, |_| (tree.bounds(), tree.nodes().map(black_box).count()));
}
