//! Every kind of query, against the oracle.

use std::collections::BinaryHeap;
use std::fmt::Debug;
use std::ops::{ControlFlow, RangeInclusive};

use boxwood::fixed::{Error, SweepAndPrune};
use boxwood::{Aabb, Bvh, Cast, Hit, ItemId, JobShare, Neighbor, Queries, Region, View};

use super::{Contents, Subject, Tape};
use crate::oracle::{Item, Oracle};

/// The most levels that any tree may have.
pub const MAX_HEIGHT: usize = 64;

/// The oracle's pairs take quadratic time, so they are compared ever less often up to this many items.
const MOST_PAIRED_ITEMS: usize = 500;

/// Collects and sorts. It keeps repeats, so that an item reported twice shows.
pub fn sorted<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    // A heap compiles to a tenth of the code of `sort`, and this is used with many types.
    let mut heap = BinaryHeap::new();
    for value in values {
        heap.push(value);
    }
    heap.into_sorted_vec()
}

/// The structure is valid, and lists the oracle's items with the very same bits.
fn check_items<const D: usize, Id: ItemId>(tree: &dyn Contents<D, Id>, oracle: &Oracle<D, Id>) {
    tree.validate();
    let exact = |(id, aabb): (Id, Aabb<D>)| (id, [aabb.min, aabb.max].map(|corner| corner.map(f32::to_bits)));
    assert_eq!(sorted(tree.items().into_iter().map(exact)), Vec::from_iter(oracle.boxes().map(exact)));
    assert_eq!(tree.len(), oracle.items.len());
}

/// The tree has the oracle's items, and is low.
pub(super) fn check_contents<const D: usize, Id: ItemId>(tree: &dyn Subject<D, Id>, oracle: &Oracle<D, Id>) {
    check_items(tree, oracle);
    assert_eq!(tree.height(), tree.view().nodes().map(|(_, depth)| depth + 1).max().unwrap_or(0));
    assert!(tree.height() <= MAX_HEIGHT);
}

/// Puts one query of each kind to `view`, near its items, with and without a filter on layers.
pub fn check_queries<const D: usize, Id: ItemId>(view: View<D, Id>, oracle: &Oracle<D, Id>, tape: &mut Tape) {
    let [first, second] = [tape.layers(), tape.layers()];
    let (tree, seen) = match tape.below(8) {
        0 | 1 => (view.only(first), &oracle.only(first)),
        2 => (Queries::only(&view, first).only(second), &oracle.only(first & second)),
        _ => (view, oracle),
    };
    let both = Both { tree: &tree, oracle: seen };
    let target = tape.item_of(seen).map_or_else(|| tape.item_box(), |(_, aabb)| aabb);
    both.search_near(target, tape);
    if oracle.items.len() <= MOST_PAIRED_ITEMS && tape.one_in(2 + oracle.items.len() / 32) {
        both.pairs(tape);
        both.pairs_with(view.only(second), &oracle.only(second), tape);
        both.pairs_with_another_tree(target, tape);
    }
}

/// Compares the items of a sweep and prune, and puts one query of each kind to it.
pub(super) fn check_scans<const D: usize, const N: usize, const PAIRS: usize>(
    phase: &SweepAndPrune<D, N, PAIRS>,
    oracle: &Oracle<D>,
    tape: &mut Tape,
) {
    type Exact<'a, const D: usize> = Both<'a, D, View<'a, D>>;
    check_items(phase, oracle);
    let target = tape.item_of(oracle).map_or_else(|| tape.item_box(), |(_, aabb)| aabb);
    let (aabb, sphere, point) = (tape.box_near(target), tape.sphere_near(target), tape.point_near(target));
    assert_eq!(sorted(phase.query(sphere)), oracle.query(sphere), "{sphere:?}");
    assert_eq!(sorted(phase.query_point(point)), oracle.query(point), "at {point:?}");

    let (mut matches, mut few) = (phase.query(aabb), heapless::Vec::<u32, 2>::new());
    let (mut taken, expected) = (matches.fill(&mut [0; 1]).to_vec(), oracle.query(aabb));
    assert_eq!(matches.append_to(&mut few), if expected.len() > 3 { Err(Error::Full) } else { Ok(()) });
    taken.extend(few.into_iter().chain(matches));
    assert_eq!(sorted(taken), expected, "{aabb:?} in parts");

    let (ray, sweep, parts) = (tape.ray_near(target), tape.sweep_near(target), |hit: Hit| (hit.id, hit.t));
    assert_eq!(phase.cast(sweep).map(parts).map(bits), oracle.hits(sweep).first().copied().map(bits), "{sweep:?}");
    let hits = oracle.hits(ray);
    let opinions = Exact::<D>::opinions(&hits, tape);
    let opinion = |id| Exact::<D>::look_up(&opinions, id);
    let kept = hits.iter().copied().find(|hit| opinion(hit.0).is_some());
    assert_eq!(phase.cast_filtered(ray, |id| opinion(id).is_some()).map(parts), kept, "{ray:?} filtered");
    let expected = Exact::<D>::verdict(&hits, &opinions, ray.t_min()..=ray.t_max());
    assert_eq!(phase.cast_with(ray, |id, _| opinion(id)).map(parts), expected, "{ray:?} with {opinions:?}");
}

/// A tree, and what it should hold. It is asked through the trait, whose methods forward to the view's own.
struct Both<'a, const D: usize, Q: Queries<D>> {
    tree: &'a Q,
    oracle: &'a Oracle<D, Q::Id>,
}

fn bits<Id>((id, value): (Id, f32)) -> (Id, u32) {
    (id, value.to_bits())
}

impl<const D: usize, Q: Queries<D>> Both<'_, D, Q> {
    fn search_near(&self, target: Aabb<D>, tape: &mut Tape) {
        self.in_parts(tape.box_near(target), tape);
        self.region(tape.box_near(target));
        self.region(tape.sphere_near(target));
        self.region(tape.half_spaces_near(target).as_slice());
        let point = tape.point_near(target);
        assert_eq!(sorted(self.tree.query_point(point)), self.oracle.query(point), "at {point:?}");

        let ray = tape.ray_near(target);
        self.cast(ray, [ray.t_min(), ray.t_max()], tape);
        self.cast(tape.sweep_near(target), [0.0, 1.0], tape);
        self.neighbors(tape.point_near(target), tape);
        self.extent();
    }

    fn passing(&self, test: &dyn Fn(Aabb<D>) -> bool) -> Vec<Q::Id> {
        sorted(self.tree.query_by(test))
    }

    fn region(&self, region: impl Region<D> + Copy + Debug) {
        let expected = self.oracle.query(region);
        assert_eq!(sorted(self.tree.query(region)), expected, "{region:?}");
        assert_eq!(self.tree.query(region).count(), expected.len(), "{region:?} counted");
        assert_eq!(self.passing(&|aabb| region.touches(aabb)), expected, "{region:?} by a closure");
    }

    /// Each way of taking results goes on from where any other stopped, and other queries may come between.
    fn in_parts(&self, region: Aabb<D>, tape: &mut Tape) {
        let expected = self.oracle.query(region);
        let (mut matches, mut taken) = (self.tree.query(region), Vec::new());
        for _ in 0..tape.below(6) {
            let (before, left) = (taken.len(), expected.len().saturating_sub(taken.len()));
            let (least, most) = matches.size_hint();
            assert!(least <= left && most.is_none_or(|most| left <= most), "{region:?}: wrong size hint");
            let room = match tape.below(3) {
                0 => {
                    taken.extend(matches.next());
                    1
                }
                1 => {
                    let mut buffer = vec![Q::Id::default(); tape.pick(&[0, 1, 3, 8, 9, 70])];
                    taken.extend_from_slice(matches.fill(&mut buffer));
                    buffer.len()
                }
                _ => {
                    let mut buffer = heapless::Vec::<Q::Id, 5>::new();
                    let outcome = if left > buffer.capacity() { Err(Error::Full) } else { Ok(()) };
                    assert_eq!(matches.append_to(&mut buffer), outcome, "{region:?} with {left} left");
                    taken.extend_from_slice(&buffer);
                    buffer.capacity()
                }
            };
            assert_eq!(taken.len() - before, room.min(left), "{region:?} with room for {room}");
            if let Some(item) = taken.last().and_then(|id| self.oracle.items.get(id)) {
                assert_eq!(sorted(self.tree.query(item.aabb)), self.oracle.query(item.aabb), "nested in {region:?}");
            }
        }
        if tape.one_in(2) {
            matches.for_each(|id| taken.push(id));
        } else {
            assert_eq!(matches.append_to(&mut taken), Ok(()));
            assert_eq!(matches.next(), None, "{region:?} goes on after its end");
        }
        assert_eq!(sorted(taken), expected, "{region:?} in parts");
    }

    /// What a user's exact test might say of the items whose boxes have these values. It is often absurd.
    fn opinions(boxes: &[(Q::Id, f32)], tape: &mut Tape) -> Vec<(Q::Id, Option<f32>)> {
        let shared = tape.length();
        let mut opinion = |value: f32| match tape.below(8) {
            0 | 1 => None,
            2 => Some(tape.number()),
            3 => Some(shared),
            4 => Some(tape.nudged(value)),
            _ => Some(value + tape.finite().abs()),
        };
        boxes.iter().map(|&(id, value)| (id, opinion(value))).collect()
    }

    /// The least of the larger of each box's value and its opinion, of the opinions that are in `range`.
    fn verdict(
        boxes: &[(Q::Id, f32)],
        opinions: &[(Q::Id, Option<f32>)],
        range: RangeInclusive<f32>,
    ) -> Option<(Q::Id, f32)> {
        let values = boxes.iter().zip(opinions).filter_map(|(&(id, of_box), &(_, opinion))| {
            opinion.filter(|value| range.contains(value)).map(|value| (id, value.max(of_box)))
        });
        Oracle::<D, Q::Id>::ranked(values.collect()).first().copied()
    }

    fn look_up(opinions: &[(Q::Id, Option<f32>)], id: Q::Id) -> Option<f32> {
        opinions.iter().find(|opinion| opinion.0 == id).expect("a closure sees only boxes that are in range").1
    }

    fn cast(&self, cast: impl Cast<D> + Copy + Debug, [t_min, t_max]: [f32; 2], tape: &mut Tape) {
        self.region(cast);
        let hits = self.oracle.hits(cast);
        let first = self.tree.cast(cast).map(|hit| (hit.id, hit.t));
        assert_eq!(first.map(bits), hits.first().copied().map(bits), "{cast:?}: {first:?} of {hits:?}");

        let opinions = Self::opinions(&hits, tape);
        let is_kept = |id| Self::look_up(&opinions, id).is_some();
        let found = self.tree.cast_filtered(cast, is_kept).map(|hit| (hit.id, hit.t));
        assert_eq!(found, hits.iter().copied().find(|hit| is_kept(hit.0)), "{cast:?} filtered");

        let expected = Self::verdict(&hits, &opinions, t_min..=t_max);
        let found = self.tree.cast_with(cast, |id, best_t| {
            assert!((expected.map_or(t_min, |hit| hit.1)..=t_max).contains(&best_t), "{cast:?}: best_t is {best_t}");
            Self::look_up(&opinions, id).filter(|&t| t.is_nan() || t <= best_t || t > t_max)
        });
        assert_eq!(found.map(|hit| (hit.id, hit.t)), expected, "{cast:?} with {opinions:?}");
        let found = self.tree.cast_map(cast, |id, _| Some((Self::look_up(&opinions, id)?, id)));
        assert!(found.is_none_or(|(hit, kept)| hit.id == kept));
        assert_eq!(found.map(|(hit, _)| (hit.id, hit.t)), expected, "{cast:?} mapped with {opinions:?}");
    }

    fn neighbors(&self, point: [f32; D], tape: &mut Tape) {
        let parts = |neighbor: Neighbor<Q::Id>| (neighbor.id, neighbor.distance_sq);
        let all = self.oracle.neighbors(point, f32::INFINITY);
        assert_eq!(self.tree.nearest(point).map(parts).map(bits), all.first().copied().map(bits), "nearest {point:?}");

        let to_an_item = all.get(tape.below(all.len())).map_or(0.0, |neighbor| neighbor.1.sqrt());
        let options = [f32::INFINITY, to_an_item, tape.length()];
        let max_distance = tape.pick(&options);
        let within = self.oracle.neighbors(point, max_distance);
        let k = if tape.one_in(8) { all.len() + 1 } else { tape.below(12) };
        let mut buffer = vec![Neighbor::default(); k];
        let found: Vec<_> = self.tree.k_nearest(point, max_distance, &mut buffer).iter().copied().map(parts).collect();
        assert_eq!(found, within[..k.min(within.len())], "{k} within {max_distance} of {point:?}");

        let opinions = Self::opinions(&within, tape);
        let found = self.tree.nearest_with(point, max_distance, |id| Self::look_up(&opinions, id)).map(parts);
        let expected = Self::verdict(&within, &opinions, 0.0..=max_distance * max_distance);
        assert_eq!(found, expected, "within {max_distance} of {point:?} with {opinions:?}");
        let found = self.tree.nearest_map(point, max_distance, |id| Some((Self::look_up(&opinions, id)?, id)));
        assert_eq!(found.map(|(near, kept)| (parts(near), kept)), expected.map(|near| (near, near.0)));
    }

    fn extent(&self) {
        assert_eq!(self.tree.bounds(), self.oracle.bounds());
        let nodes: Vec<_> = self.tree.nodes().collect();
        assert!(nodes.iter().all(|&(aabb, depth)| aabb.is_valid() && depth < MAX_HEIGHT), "{nodes:?}");
        let roots = nodes.iter().filter(|node| node.1 == 0).fold(Aabb::EMPTY, |all, node| all.union(node.0));
        assert!(self.oracle.bounds().is_none_or(|bounds| roots.contains(bounds)), "items lie outside {roots:?}");
    }

    fn pairs(&self, tape: &mut Tape) {
        let mut pairs = Vec::new();
        self.tree.for_each_pair(|a, b| pairs.push((a, b)));
        assert_eq!(sorted(pairs.clone()), self.oracle.pairs());
        check_shares(&pairs, |share, visit| self.tree.for_each_pair_in(share, visit));
        check_early_exit(&pairs, tape, |visit| self.tree.try_for_each_pair(visit));
    }

    fn pairs_with<Theirs: ItemId>(&self, theirs: View<D, Theirs>, oracle: &Oracle<D, Theirs>, tape: &mut Tape) {
        let mut pairs = Vec::new();
        self.tree.for_each_pair_with(theirs, |a, b| pairs.push((a, b)));
        assert_eq!(sorted(pairs.clone()), self.oracle.pairs_with(oracle));
        check_shares(&pairs, |share, visit| self.tree.for_each_pair_with_in(theirs, share, visit));
        check_early_exit(&pairs, tape, |visit| self.tree.try_for_each_pair_with(theirs, visit));
    }

    fn pairs_with_another_tree(&self, target: Aabb<D>, tape: &mut Tape) {
        let (mut other, mut other_oracle) = (Bvh::<D>::new(), Oracle::default());
        for id in 0..tape.pick(&[0, 1, 8, 9, 70]) {
            let near = tape.item_of(self.oracle).map_or(target, |(_, aabb)| aabb);
            let item = Item { aabb: tape.moved(near), layers: tape.layers() };
            if other.insert_in(id, item.aabb, item.layers).is_ok() {
                other_oracle.items.insert(id, item);
            }
        }
        self.pairs_with(Queries::view(&other), &other_oracle, tape);
    }
}

/// The shares of a search find each of its pairs once.
fn check_shares<A: ItemId, B: ItemId>(pairs: &[(A, B)], search: impl Fn(JobShare, &mut dyn FnMut(A, B))) {
    let (count, mut found) = (1 + pairs.len() % 5, Vec::new());
    (0..count).for_each(|index| search(JobShare::new(index, count), &mut |a, b| found.push((a, b))));
    assert_eq!(sorted(found), sorted(pairs.to_vec()));
}

/// A `try_` form visits what its plain form does, up to the pair at which it is told to stop.
fn check_early_exit<A: Copy + PartialEq + Debug, B: Copy + PartialEq + Debug>(
    pairs: &[(A, B)],
    tape: &mut Tape,
    traverse: impl FnOnce(&mut dyn FnMut(A, B) -> ControlFlow<(A, B)>) -> ControlFlow<(A, B)>,
) {
    let last = tape.below(pairs.len() + 1);
    let mut seen = Vec::new();
    let outcome = traverse(&mut |a, b| {
        seen.push((a, b));
        if seen.len() > last { ControlFlow::Break((a, b)) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(seen, pairs[..pairs.len().min(last + 1)]);
    assert_eq!(outcome.break_value(), pairs.get(last).copied());
}
