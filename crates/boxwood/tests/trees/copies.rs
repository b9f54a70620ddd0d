//! Snapshots, and copies between storages and capacities.

use boxwood::fixed::{self, Error};
use boxwood::{Body, BorrowedBroadPhase, BorrowedBvh, BorrowedLooseTree, LooseConfig, Queries};
use boxwood_testkit::model::{Keyed, sorted};

use crate::support::{assert_holds_and_goes_on, cube, scattered, world};

/// Leaves every tenth of 400 items, so that those left are spread over far more nodes and slots than they need.
fn thinned<T: Keyed<2>>(mut tree: T) -> (T, Vec<(u32, boxwood::Aabb2)>) {
    let mut items = scattered(400, 1);
    items.iter().for_each(|&(id, aabb)| tree.insert(id, aabb).unwrap());
    items.retain(|&(id, _)| id % 10 == 9 || tree.remove(id).is_none());
    (tree, items)
}

#[test]
fn a_bvh_is_copied_into_any_capacity_that_holds_its_items() {
    let (mut source, items) = thinned(boxwood::Bvh2::new());
    source.set_margin(0.5).unwrap();
    let mut memory = vec![0; BorrowedBvh::<2>::bytes_for(1_000)];
    for capacity in [39, 40, 41, 150, 400, 1_000] {
        let mut copy = BorrowedBvh::new_in(&mut memory, capacity).unwrap();
        copy.insert(1_000, world()).unwrap();
        if capacity < items.len() {
            assert_eq!((copy.copy_from(source.as_fixed()), copy.margin()), (Err(Error::Full), 0.0));
            assert_holds_and_goes_on(&mut copy, &[(1_000, world())]);
            continue;
        }
        let mut inline = fixed::Bvh2::<100>::new();
        copy.copy_from(source.as_fixed()).and_then(|()| inline.copy_from(&copy)).unwrap();
        assert_eq!(inline.margin(), 0.5);
        assert_holds_and_goes_on(&mut copy, &items);
        assert_holds_and_goes_on(&mut inline, &items);
    }
}

#[test]
fn a_loose_tree_is_copied_with_its_settings_into_any_capacity_that_holds_its_items() {
    let config = LooseConfig::new(world()).max_items_per_node(1).max_depth(20);
    let (source, items) = thinned(boxwood::LooseQuadtree::new(config).unwrap());
    let (other_config, mut memory) =
        (LooseConfig::new(cube(0.0, 1.0)), vec![0; BorrowedLooseTree::<2>::bytes_for(1_000)]);
    for capacity in [39, 40, 41, 150, 400, 1_000] {
        let mut copy = BorrowedLooseTree::new_in(&mut memory, capacity, other_config).unwrap();
        copy.insert(1_000, cube(0.0, 1.0)).unwrap();
        if capacity < items.len() {
            assert_eq!((copy.copy_from(source.as_fixed()), copy.config()), (Err(Error::Full), other_config));
            assert_holds_and_goes_on(&mut copy, &[(1_000, cube(0.0, 1.0))]);
            continue;
        }
        let mut inline = fixed::LooseQuadtree::<100>::empty();
        copy.copy_from(source.as_fixed()).and_then(|()| inline.copy_from(&copy)).unwrap();
        assert_eq!((inline.config(), inline.root_loose_bounds()), (config, source.root_loose_bounds()));
        assert_holds_and_goes_on(&mut copy, &items);
        assert_holds_and_goes_on(&mut inline, &items);
    }
}

#[test]
fn a_dynamic_tree_is_copied_with_its_proxies_live_and_stale() {
    let mut source = boxwood::DynamicAabbTree3::new(0.5).unwrap();
    let proxies = Vec::from_iter(scattered(200, 1).iter().map(|&(id, aabb)| source.insert(aabb, id as usize).unwrap()));
    let mut inline = fixed::DynamicAabbTree3::<usize, 100>::empty();
    let own = inline.insert(world(), 999).unwrap();
    assert_eq!((inline.copy_from(source.as_fixed()), inline.payload(own)), (Err(Error::Full), Some(&999)));

    let is_kept = |i: usize| i < 100 && i % 2 == 1;
    (0..200).filter(|&i| !is_kept(i)).for_each(|i| assert_eq!(source.remove(proxies[i]), Some(i)));
    let mut back = boxwood::DynamicAabbTree3::empty();
    inline.copy_from(source.as_fixed()).unwrap();
    back.copy_from(&inline).unwrap();
    for _ in 0..300 {
        assert!(!proxies.contains(&back.insert(world(), 999).unwrap()), "a stale proxy came back to life");
    }
    inline.validate().and(back.validate()).unwrap();
    for (i, &proxy) in proxies.iter().enumerate() {
        assert_eq!((back.payload(proxy), back.fat_aabb(proxy)), (is_kept(i).then_some(&i), source.fat_aabb(proxy)));
    }
    assert_eq!(back.margin(), 0.5);
}

#[test]
fn a_broad_phase_is_copied_between_steps_and_then_reports_the_same_events() {
    let mut source = boxwood::BroadPhase2::new();
    scattered(400, 1).iter().for_each(|&(id, aabb)| source.insert(id, aabb, Body::moving()).unwrap());
    source.step().unwrap();
    (0..300).for_each(|id| assert!(source.remove(id).is_some()));
    source.step().and_then(|()| source.step()).unwrap();
    source.update_many(&scattered(400, 2)[350..]).unwrap();
    let (before, mut stepped) = (sorted(source.pairs()), source.clone());
    stepped.step().unwrap();
    assert!(stepped.began().count() > 0 && stepped.ended().count() > 0);

    let mut memory = vec![0; BorrowedBroadPhase::<2>::bytes_for(500, 2_000)];
    let outcomes = [
        (99, 2_000, Err(Error::Full)),
        (100, before.len() - 1, Err(Error::PairsFull)),
        (100, 100, Ok(())),
        (500, 2_000, Ok(())),
    ];
    for (capacity, pairs, outcome) in outcomes {
        let mut copy = BorrowedBroadPhase::new_in(&mut memory, capacity, pairs).unwrap();
        assert_eq!(copy.copy_from(source.as_fixed()), outcome);
        copy.validate().unwrap();
        if outcome.is_err() {
            assert!(copy.is_empty() && copy.pairs().next().is_none());
            continue;
        }
        assert_eq!(sorted(copy.pairs()), before);
        copy.step().unwrap();
        assert!(copy.began().eq(stepped.began()) && copy.ended().eq(stepped.ended()));
    }
}

#[test]
fn a_replay_after_a_rollback_gives_the_same_results_in_the_same_order() {
    let mut tree = fixed::Bvh2::<100>::new();
    tree.rebuild(scattered(100, 0)).unwrap();
    let snapshot = tree.clone();
    let [first, second] = [(); 2].map(|()| {
        tree.clone_from(&snapshot);
        let mut seen = Vec::new();
        for frame in 1..30 {
            tree.update_many(&scattered(100, frame)[..[100, 10][frame as usize % 2]]).unwrap();
            seen.extend(tree.query(world()));
            tree.for_each_pair(|a, b| seen.extend([a, b]));
        }
        seen
    });
    assert_eq!(first, second);
}
