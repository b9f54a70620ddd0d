//! A growing structure that cannot grow says so, and stays whole.

use boxwood::fixed::Error;
use boxwood::{Body, BroadPhase3, Bvh3, DynamicAabbTree3, Layers, LooseConfig, LooseOctree, MAX_CAPACITY, Queries};
use boxwood_testkit::model::Keyed;

use crate::allocator::{with_blocks_up_to, with_grants};
use crate::support::{assert_holds_and_goes_on, cube, scattered, world};

/// Too small for the nodes of a thousand items, but enough for a list of those that are skipped.
const SMALL_BLOCK: usize = 20_000;

fn each_growing_tree(test: impl Fn(&mut dyn Keyed<3>)) {
    test(&mut Bvh3::new());
    test(&mut LooseOctree::new(LooseConfig::new(world())).unwrap());
}

#[test]
fn more_than_the_limit_is_refused_without_overflow() {
    let mut tree = Bvh3::new();
    tree.insert(1, world()).unwrap();
    for count in [MAX_CAPACITY + 1, usize::MAX / 2, usize::MAX] {
        let errors = [
            tree.reserve(count).err(),
            Bvh3::with_capacity(count).err(),
            LooseOctree::with_capacity(LooseConfig::new(world()), count).err(),
            DynamicAabbTree3::<usize>::with_capacity(0.0, count).err(),
            BroadPhase3::with_capacity(count).err(),
        ];
        assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(Error::Full); 5]);
        assert_eq!(BroadPhase3::new().reserve_pairs(count).unwrap_err().kind(), Error::PairsFull);
    }
    assert_holds_and_goes_on(&mut tree, &[(1, world())]);
}

#[test]
fn a_reservation_beyond_the_memory_says_so() {
    let error = with_blocks_up_to(SMALL_BLOCK, || Bvh3::new().reserve(MAX_CAPACITY)).unwrap_err();
    assert_eq!((error.kind(), error.to_string().as_str()), (Error::Full, "no memory for 67108864 items"));
}

#[test]
fn insertion_stops_when_memory_does_and_goes_on_when_there_is_more() {
    let items = scattered(1_000, 1);
    each_growing_tree(|tree| {
        let refusal =
            with_blocks_up_to(SMALL_BLOCK, || items.iter().find_map(|&(id, aabb)| tree.insert(id, aabb).err()));
        assert_eq!(refusal, Some(Error::Full));
        let kept = &items[..tree.len()];
        assert!(kept.len() > 50);
        assert_holds_and_goes_on(tree, kept);
    });
}

#[test]
fn a_rebuild_keeps_the_items_that_fit_and_lists_the_rest() {
    let items = scattered(1_000, 1);
    each_growing_tree(|tree| {
        let mut entries = items.iter().map(|&(id, aabb)| (id, aabb, Layers::DEFAULT));
        let report = with_blocks_up_to(SMALL_BLOCK, || tree.rebuild(&mut entries)).unwrap_err();
        let (kept, skipped) = items.split_at(tree.len());
        assert!(kept.len() > 50);
        assert_eq!(report.listed, Vec::from_iter(skipped.iter().map(|item| (item.0, Error::Full))));
        assert_holds_and_goes_on(tree, kept);
    });
}

#[test]
fn a_failure_of_any_one_allocation_of_a_growth_loses_nothing() {
    let items = scattered(16, 1);
    for grants in 0..24 {
        let (mut bvh, mut phase, mut dynamic) = (Bvh3::new(), BroadPhase3::new(), DynamicAabbTree3::new(0.0).unwrap());
        let mut loose = LooseOctree::new(LooseConfig::new(world())).unwrap();
        let mut proxies = Vec::new();
        for &(id, aabb) in &items {
            bvh.insert(id, aabb).and(loose.insert(id, aabb)).and(phase.insert(id, world(), Body::moving())).unwrap();
            proxies.push(dynamic.insert(aabb, id as usize).unwrap());
        }
        phase.step().unwrap();
        let outcomes = [
            with_grants(grants, || bvh.reserve(100).map(|()| bvh.shrink_to_fit())),
            with_grants(grants, || loose.reserve(100).map(|()| loose.shrink_to_fit())),
            with_grants(grants, || dynamic.reserve(100).map(|()| dynamic.shrink_to_fit())),
            with_grants(grants, || phase.reserve(100).map(|()| phase.shrink_to_fit())),
        ];
        assert!(grants > 0 || outcomes.iter().all(Result::is_err));
        assert!(grants < 23 || outcomes.iter().all(Result::is_ok));
        assert_holds_and_goes_on(&mut bvh, &items);
        assert_holds_and_goes_on(&mut loose, &items);
        dynamic.validate().and(phase.validate()).unwrap();
        assert!(proxies.iter().enumerate().all(|(i, &proxy)| dynamic.payload(proxy) == Some(&i)));
        assert_eq!((phase.len(), phase.pairs().count(), phase.began().count()), (16, 120, 120));
    }
}

#[test]
fn a_payload_comes_back_when_there_is_no_memory_for_it() {
    let mut tree = DynamicAabbTree3::new(0.0).unwrap();
    let refused = with_grants(0, || tree.insert(world(), 7usize).err()).unwrap();
    assert_eq!((refused.error.kind(), refused.payload, tree.len()), (Error::Full, 7, 0));
}

#[test]
fn a_step_without_memory_for_its_pairs_is_made_up_for_by_the_next() {
    let mut phase = BroadPhase3::new();
    (0..2).for_each(|id| phase.insert(id, cube(0.0, 1.0), Body::moving()).unwrap());
    phase.step().unwrap();
    (2..200).for_each(|id| phase.insert(id, cube(0.0, 1.0), Body::moving()).unwrap());
    assert_eq!(with_blocks_up_to(SMALL_BLOCK, || phase.step()).unwrap_err().kind(), Error::PairsFull);
    phase.validate().unwrap();
    assert!(phase.pairs().eq([(0, 1)]) && phase.began().chain(phase.ended()).next().is_none());
    phase.step().unwrap();
    assert_eq!(phase.began().count(), 200 * 199 / 2 - 1);
}

#[test]
fn appending_to_a_vec_that_cannot_grow_can_be_resumed() {
    let mut tree = Bvh3::new();
    tree.rebuild(scattered(100, 1)).unwrap();
    let (mut matches, mut ids) = (tree.query(world()), Vec::with_capacity(10));
    assert_eq!(with_grants(0, || matches.append_to(&mut ids)), Err(Error::Full));
    assert_eq!(matches.append_to(&mut ids), Ok(()));
    assert!(tree.query(world()).eq(ids));
}
