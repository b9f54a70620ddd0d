//! What a dynamic tree costs follows what it holds, not its capacity or its past.

use std::cell::Cell;

use boxwood::fixed::Error;
use boxwood::{Aabb, DynamicAabbTree, DynamicAabbTree2, Proxy, Queries};
use boxwood_testkit::Rng;
use boxwood_testkit::model::boxes_looked_at;

use crate::allocator::allocations_in;
use crate::support::{cube, scattered, world};

const ITEMS: u32 = 1_000;

fn filled<const D: usize>(tree: &mut DynamicAabbTree<D, u32>, items: &[(u32, Aabb<D>)]) -> Vec<Proxy> {
    items.iter().map(|&(id, aabb)| tree.insert(aabb, id).unwrap()).collect()
}

/// Queries look at no more than three times the boxes that they would in a new tree of the same fat boxes.
#[track_caller]
fn assert_like_new<const D: usize>(tree: &DynamicAabbTree<D, u32>) {
    let mut new = DynamicAabbTree::new(0.0).unwrap();
    filled(&mut new, &Vec::from_iter(tree.iter().map(|(_, fat)| (0, fat))));
    new.optimize();
    let regions = Vec::from_iter(tree.iter().take(100).map(|(_, fat)| fat));
    let [old_looks, new_looks] = [tree, &new].map(|tree| boxes_looked_at(tree.view(), &regions));
    assert!(old_looks <= 3.0 * new_looks, "{old_looks} boxes, and {new_looks} in a new tree");
}

fn check_histories<const D: usize>() {
    let items = scattered::<D>(ITEMS, 1);
    let mut tree = DynamicAabbTree::new(0.05).unwrap();
    // They spawn as one large box, and shrink.
    let proxies = filled(&mut tree, &Vec::from_iter(items.iter().map(|&(id, _)| (id, world()))));
    proxies.iter().zip(&items).for_each(|(&proxy, &(_, aabb))| tree.refatten(proxy, aabb).unwrap());
    assert_like_new(&tree);

    let goals = scattered::<D>(ITEMS, 2);
    proxies.iter().zip(&goals).for_each(|(&proxy, &(_, aabb))| _ = tree.update(proxy, aabb).unwrap());
    assert_like_new(&tree);

    // They gather in a hundredth of the space.
    for round in 1..=20 {
        let scale = 0.8f32.powi(round);
        for (&proxy, (_, aabb)) in proxies.iter().zip(&items) {
            tree.refatten(proxy, Aabb::new(aabb.min.map(|x| x * scale), aabb.max.map(|x| x * scale))).unwrap();
        }
    }
    assert_like_new(&tree);

    (0..).zip(proxies).filter(|(index, _)| index % 50 != 0).for_each(|(_, proxy)| _ = tree.remove(proxy));
    assert_like_new(&tree);
}

#[test]
fn queries_cost_no_more_after_shrinking_teleports_gathering_or_a_peak() {
    check_histories::<2>();
    check_histories::<3>();
}

thread_local!(static CLONES: Cell<usize> = const { Cell::new(0) });

struct Counted;

impl Clone for Counted {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get() + 1);
        Self
    }
}

#[test]
fn a_snapshot_clones_each_payload_once_and_allocates_nothing() {
    let [mut tree, mut snapshot] = [(); 2].map(|()| DynamicAabbTree2::with_capacity(0.1, 100_000).unwrap());
    (0..10).for_each(|_| _ = tree.insert(cube(0.0, 1.0), Counted).unwrap());
    assert_eq!((allocations_in(|| snapshot.clone_from(&tree)), CLONES.get()), (0, 10));
}

/// A copy passes over the slots that were never used, so those that only its target had used must be made new.
#[test]
fn a_snapshot_hands_out_the_proxies_of_its_source_whatever_either_held_before() {
    let mut rng = Rng::new(1);
    let mut trees = [(); 3].map(|()| DynamicAabbTree2::with_capacity(0.1, 32).unwrap());
    for _ in 0..400 {
        let [to, from] = [rng.below(3), rng.below(3)];
        let (source, tree) = (trees[from].clone(), &mut trees[to]);
        match rng.below(8) {
            0 => tree.clear(),
            1 => tree.shrink_to_fit(),
            2 => tree.reserve(32 - tree.len().min(32)).unwrap(),
            3 => tree.copy_from(&source).unwrap(),
            4 => Vec::from_iter(tree.iter()).into_iter().step_by(2).for_each(|(proxy, _)| _ = tree.remove(proxy)),
            5 => _ = filled(tree, &scattered(rng.below(12) as u32, 1)),
            _ => {
                tree.clone_from(&source);
                let next = [tree.clone(), source].map(|mut tree| filled(&mut tree, &scattered(40, 1)));
                assert_eq!(next[0], next[1]);
            }
        }
        tree.validate().unwrap();
    }
}

#[test]
fn memory_that_a_small_snapshot_leaves_unused_is_told_and_given_back() {
    let mut small = DynamicAabbTree2::new(0.1).unwrap();
    let proxies = filled(&mut small, &scattered(16, 1));
    let mut tree = DynamicAabbTree2::with_capacity(0.1, 10_000).unwrap();
    let held = tree.memory_bytes();
    tree.clone_from(&small);
    assert_eq!(tree.memory_bytes(), held);
    tree.shrink_to_fit();
    assert_eq!((tree.memory_bytes(), tree.payload(proxies[15])), (small.memory_bytes(), Some(&15)));
}

#[test]
fn a_shift_keeps_the_proxies_and_each_shifted_box_inside_its_fat_box() {
    let (items, origin) = (scattered::<2>(200, 1), [1000.1, -0.3]);
    let mut tree = DynamicAabbTree2::new(0.0).unwrap();
    let proxies = filled(&mut tree, &items);
    tree.shift_origin(origin).unwrap();
    tree.validate().unwrap();
    for (&proxy, (id, aabb)) in proxies.iter().zip(&items) {
        let shifted = aabb.translated(origin.map(|x| -x));
        assert_eq!((tree.fat_aabb(proxy), tree.payload(proxy)), (Some(shifted), Some(id)));
        assert!(tree.query(shifted).any(|found| found == proxy));
        assert_eq!(tree.update(proxy, shifted), Ok(false));
    }
}

#[test]
fn a_refused_shift_names_its_cause_and_moves_nothing() {
    let mut tree = DynamicAabbTree2::new(0.0).unwrap();
    filled(&mut tree, &[(0, cube(0.0, 1.0)), (1, cube(0.0, f32::MAX))]);
    let before = tree.clone();
    for (origin, cause) in [([f32::NAN, 0.0], "origin.x"), ([0.0, f32::MIN], "max.y")] {
        let error = tree.shift_origin(origin).unwrap_err();
        assert_eq!(error.kind(), Error::InvalidBounds);
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(tree, before);
}
