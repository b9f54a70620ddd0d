//! Speed does not depend on history. These tests count the boxes that queries look at, and the memory that is held.

use boxwood::{Bvh, Bvh2, Bvh3, Layers, LooseConfig, LooseTree, prelude::*};
use boxwood_testkit::cases;
use boxwood_testkit::model::{Episode, History, Keyed, MAX_RATIO, Tape, boxes_looked_at, play_history};

use crate::support::{cube, scattered, world};

/// Plays episodes on a BVH in a cube, in batches and singly, with and without respawns between the rounds.
fn assert_bvh_stays_fast<const D: usize>(len: u32, side: f32, episodes: &[Episode]) {
    let len = cases(len) as usize;
    for (in_batches, respawns) in [(true, 0), (true, 3), (false, 0)] {
        let (mut tree, mut history) = (Bvh::<D>::new(), History::new(len, cube(0.0, side), 1));
        (history.in_batches, history.respawns) = (in_batches, respawns);
        history.play(Episode::Spawn, &mut tree);
        tree.optimize();
        for &episode in episodes {
            history.play(episode, &mut tree);
            history.check(&tree, &mut Bvh::new(), &(episode, in_batches, respawns));
        }
    }
}

#[test]
fn a_bvh_is_fast_straight_after_teleports() {
    assert_bvh_stays_fast::<3>(20_000, 100.0, &[Episode::Teleport { share: 1, rounds: 1 }]);
    assert_bvh_stays_fast::<3>(10_000, 100.0, &[Episode::Teleport { share: 20, rounds: 1 }; 6]);
    assert_bvh_stays_fast::<2>(10_000, 300.0, &[Episode::Teleport { share: 500, rounds: 2 }; 3]);
}

#[test]
fn a_bvh_is_fast_after_a_crowd_gathers() {
    assert_bvh_stays_fast::<2>(5_000, 1e5, &[Episode::Gather { share: 1, rounds: 60, scale: 500.0 }]);
    assert_bvh_stays_fast::<3>(5_000, 1e4, &[Episode::Gather { share: 2, rounds: 20, scale: 200.0 }]);
}

#[test]
fn a_bvh_is_fast_after_its_items_shrink() {
    let shrink = |rounds| Episode::Swell { share: 1, rounds, scale: 1.0 };
    assert_bvh_stays_fast::<2>(5_000, 512.0, &[shrink(1), shrink(12)]);
    assert_bvh_stays_fast::<3>(5_000, 64.0, &[shrink(1)]);
}

#[test]
fn a_layer_that_items_have_left_costs_nothing() {
    assert_bvh_stays_fast::<3>(20_000, 100.0, &[Episode::VisitRareLayer]);
    let items = scattered::<2>(2_000, 1);
    let (rare, config) = (Layers::from_bits(2), LooseConfig::new(world()));
    for tree in [&mut Bvh::new() as &mut dyn Keyed<2>, &mut LooseTree::new(config).unwrap()] {
        items.iter().for_each(|&(id, aabb)| tree.insert(id, aabb).unwrap());
        tree.set_layers(7, rare).unwrap();
        let at_first = boxes_looked_at(tree.view().only(rare), &[world()]);
        for layers in [rare, Layers::DEFAULT] {
            (8..2_000).for_each(|id| tree.set_layers(id, layers).unwrap());
        }
        assert_eq!(boxes_looked_at(tree.view().only(rare), &[world()]), at_first);
    }
}

/// `validate` checks that the nodes, which `iter` and the pairs scan, are no more than the items need.
#[test]
fn a_bvh_is_fast_after_a_peak() {
    assert_bvh_stays_fast::<2>(
        50_000,
        1e3,
        &[Episode::Cull { share: 100 }, Episode::Drift { rounds: 3, speed: 0.1, wind: 0.0 }],
    );
}

#[test]
fn adding_a_few_items_at_a_time_keeps_a_tree_good() {
    let (items, mut tree, mut fresh) = (scattered::<2>(2_000, 1), Bvh2::new(), Bvh2::new());
    items.chunks(70).for_each(|few| tree.insert_many(few).unwrap());
    fresh.rebuild(&items).unwrap();
    assert_eq!(tree, fresh);
    let regions = Vec::from_iter(items.iter().step_by(20).map(|item| item.1));
    assert!(
        boxes_looked_at(Queries::view(&tree), &regions) < MAX_RATIO * boxes_looked_at(Queries::view(&fresh), &regions)
    );
}

#[test]
fn memory_that_a_copy_leaves_unused_is_counted_and_given_back() {
    let (mut small, mut large) = (Bvh3::new(), Bvh3::with_capacity(10_000).unwrap());
    small.rebuild(scattered(16, 1)).unwrap();
    small.shrink_to_fit();
    let held = large.memory_bytes();
    large.clone_from(&small);
    assert_eq!(large.memory_bytes(), held);
    large.shrink_to_fit();
    assert_eq!((large.memory_bytes(), &large), (small.memory_bytes(), &small));
}

/// Few items in much room are cleared and copied one by one, which must leave no id behind.
#[test]
fn sparse_ids_are_cleared_and_copied() {
    let with_ids =
        |first: u32| scattered::<3>(20, first.into()).into_iter().map(move |(id, aabb)| (first + 7 * id, aabb));
    let mut trees = [(); 2].map(|()| Bvh3::with_capacity(20_000).unwrap());
    for (ours, theirs) in [(1 << 30, 19_000), (0, u32::MAX - 200), (19_900, 0), (1 << 30, 1 << 30)] {
        let [tree, source] = &mut trees;
        tree.rebuild(with_ids(ours)).unwrap();
        source.rebuild(with_ids(theirs)).unwrap();
        tree.validate().unwrap();
        tree.clone_from(source);
        tree.validate().unwrap();
        assert!(with_ids(theirs).all(|(id, aabb)| tree.get(id) == Some(aabb)));
    }
}

fn random_histories<const D: usize>(is_loose: bool) {
    for seed in 0..u64::from(cases(36)) {
        let tapes = Vec::from_iter((0..6).map(|step| Tape::seeded(1000 * seed + step)));
        play_history::<D>(is_loose, [300, 100, 1_500][seed as usize % 3].min(cases(3_600) as usize), &tapes);
    }
}

#[test]
fn random_histories_leave_a_bvh_fast() {
    random_histories::<2>(false);
    random_histories::<3>(false);
}

#[test]
fn random_histories_leave_a_loose_tree_fast() {
    random_histories::<2>(true);
    random_histories::<3>(true);
}
