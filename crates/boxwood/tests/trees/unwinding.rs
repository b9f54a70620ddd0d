//! A panic in the user's code, caught outside, leaves a valid structure.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use boxwood::{Body, DynamicAabbTree2, Layers, Ray, fixed};
use boxwood_testkit::model::{Broad, sorted};
use boxwood_testkit::oracle::Oracle;

use crate::support::{assert_holds_and_goes_on, cube, each_tree, scattered, world};

const ITEMS: usize = 100;
/// After how many items an iterator panics.
const STOPS: [usize; 6] = [0, 1, 9, 17, 60, ITEMS - 1];

/// Panics without printing.
fn fail<T>() -> T {
    resume_unwind(Box::new(()))
}

fn assert_panics<T>(work: impl FnOnce() -> T) {
    assert!(catch_unwind(AssertUnwindSafe(work)).is_err());
}

/// Promises all the items, and panics in place of the one at `stop`.
fn failing<T: Copy>(items: &[T], stop: usize) -> impl Iterator<Item = T> {
    items.iter().enumerate().map(move |(i, &item)| if i == stop { fail() } else { item })
}

#[test]
fn a_rebuild_keeps_the_items_before_the_panic() {
    let items = scattered::<2>(ITEMS as u32, 1);
    for stop in STOPS {
        each_tree(world(), ITEMS, |tree| {
            tree.insert(999, world()).unwrap();
            assert_panics(|| tree.rebuild(&mut failing(&items, stop).map(|(id, aabb)| (id, aabb, Layers::DEFAULT))));
            assert_holds_and_goes_on(tree, &items[..stop]);
        });
    }
}

#[test]
fn update_many_keeps_the_moves_before_the_panic() {
    let (here, there) = (scattered::<2>(ITEMS as u32, 1), scattered(ITEMS as u32, 2));
    // A BVH rebuilds itself every few frames, so the panic comes after each number of them.
    for (frames, stop) in (0..18).zip(STOPS.into_iter().cycle()) {
        each_tree(world(), ITEMS, |tree| {
            here.iter().for_each(|&(id, aabb)| tree.insert(id, aabb).unwrap());
            (0..frames).for_each(|_| tree.update_many(&mut here.iter().copied()).unwrap());
            assert_panics(|| tree.update_many(&mut failing(&there, stop)));
            assert_holds_and_goes_on(tree, &[&there[..stop], &here[stop..]].concat());
        });
    }
}

#[test]
fn a_broad_phase_pairs_the_moves_before_the_panic() {
    let (here, there) = (scattered::<2>(ITEMS as u32, 1), scattered(ITEMS as u32, 2));
    for stop in STOPS {
        let phase: &mut dyn Broad<2> = &mut boxwood::BroadPhase2::new();
        here.iter().for_each(|&(id, aabb)| phase.insert(id, aabb, Body::moving()).unwrap());
        phase.step().unwrap();
        assert_panics(|| phase.update_many(&mut failing(&there, stop)));
        phase.validate();
        phase.step().unwrap();
        let oracle: Oracle<2> = there[..stop].iter().chain(&here[stop..]).copied().collect();
        let [_, _, pairs] = phase.events();
        assert_eq!(sorted(pairs), oracle.pairs());
    }
}

#[test]
fn a_panic_in_a_query_changes_nothing() {
    let items = scattered::<2>(ITEMS as u32, 1);
    each_tree(world(), ITEMS, |tree| {
        items.iter().for_each(|&(id, aabb)| tree.insert(id, aabb).unwrap());
        let (view, ray) = (tree.view(), Ray::between([0.0; 2], items[0].1.center()));
        assert_panics(|| view.query_by(|_| fail()).count());
        assert_panics(|| view.cast_with(ray, |_, _| fail()));
        assert_panics(|| view.nearest_with([0.0; 2], f32::INFINITY, |_| fail()));
        assert_panics(|| view.for_each_pair(|_, _| fail()));
        assert_holds_and_goes_on(tree, &items);
    });
}

/// A payload that panics when a shared count of clones and drops runs out, once.
struct Fuse<'a>(&'a Cell<i32>);

impl Fuse<'_> {
    fn burn(&self) {
        if self.0.replace(self.0.get() - 1) == 0 {
            fail()
        }
    }
}

impl Clone for Fuse<'_> {
    fn clone(&self) -> Self {
        self.burn();
        Self(self.0)
    }
}

impl Drop for Fuse<'_> {
    fn drop(&mut self) {
        self.burn();
    }
}

/// Both kinds of dynamic tree have these methods, and no trait for them.
macro_rules! survives_its_payloads {
    ($empty:expr) => {
        // Emptying the tree drops three payloads, and a copy then clones twenty.
        for (call, length) in (0..23).flat_map(|length| [(0, length % 3), (1, length), (2, length)]) {
            let left = Cell::new(-1);
            let (mut tree, mut source) = ($empty, $empty);
            (0..3).for_each(|_| _ = tree.insert(cube(0.0, 1.0), Fuse(&left)).unwrap());
            (0..20).for_each(|_| _ = source.insert(cube(0.0, 1.0), Fuse(&left)).unwrap());
            left.set(length);
            assert_panics(|| match call {
                0 => tree.clear(),
                1 => tree.clone_from(&source),
                _ => tree.copy_from(&source).unwrap(),
            });
            tree.validate().unwrap();
            assert!(tree.iter().all(|(proxy, _)| tree.payload(proxy).is_some()));
            while tree.len() < 20 {
                tree.insert(cube(0.0, 1.0), Fuse(&left)).unwrap();
            }
            tree.validate().unwrap();
        }
    };
}

#[test]
fn a_dynamic_tree_survives_a_payload_whose_clone_or_drop_panics() {
    survives_its_payloads!(fixed::DynamicAabbTree2::<_, 20>::empty());
    survives_its_payloads!(DynamicAabbTree2::empty());
}
