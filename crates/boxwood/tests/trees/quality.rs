//! The heuristics do their work. A tree that they had spoiled would still give right answers, so these tests count the
//! boxes that its queries look at.

use boxwood::{Aabb, Aabb2, Bvh, Inline, fixed, prelude::*};
use boxwood_testkit::model::boxes_looked_at;
use boxwood_testkit::{Rng, scenes};

const ITEMS: usize = 2_000;

fn inserted<const D: usize>(boxes: &[Aabb<D>]) -> Bvh<D> {
    let mut tree = Bvh::new();
    (0..).zip(boxes).for_each(|(id, &aabb)| tree.insert(id, aabb).unwrap());
    tree
}

/// Queries with the items' own boxes look at no more than `limit` times what they would after `optimize`.
#[track_caller]
fn assert_waste_below<const D: usize>(tree: &Bvh<D>, limit: f64) {
    let regions = Vec::from_iter(tree.iter().filter(|(id, _)| id % 5 == 0).map(|(_, aabb)| aabb));
    let mut best = tree.clone();
    best.optimize();
    let waste = boxes_looked_at(tree.view(), &regions) / boxes_looked_at(best.view(), &regions);
    assert!(waste < limit, "in {D}D, queries look at {waste} times as many boxes");
}

#[test]
fn insertion_in_any_order_makes_a_good_tree() {
    fn check<const D: usize>() {
        for mut boxes in [scenes::crowd::<D>(ITEMS), scenes::mixed(ITEMS)] {
            assert_waste_below(&inserted(&boxes), 1.3);
            boxes.sort_by(|a, b| a.min[0].total_cmp(&b.min[0]));
            assert_waste_below(&inserted(&boxes), 1.5);
        }
    }
    check::<2>();
    check::<3>();
}

#[test]
fn a_small_fixed_tree_keeps_the_promise_without_treelets() {
    fn check<const D: usize>() {
        for mut boxes in [scenes::crowd::<D>(256), scenes::mixed(256), scenes::tile_row(256)] {
            boxes.sort_by(|a, b| a.min[0].total_cmp(&b.min[0]));
            let (mut tree, mut best) = (fixed::Bvh::<D, Inline<256>>::new(), inserted(&boxes));
            (0..).zip(&boxes).for_each(|(id, &aabb)| tree.insert(id, aabb).unwrap());
            best.optimize();
            let waste = boxes_looked_at(tree.view(), &boxes) / boxes_looked_at(best.view(), &boxes);
            assert!(waste < 2.5, "in {D}D, queries look at {waste} times as many boxes");
        }
    }
    check::<2>();
    check::<3>();
}

#[test]
fn teleports_and_removals_leave_a_good_tree() {
    fn check<const D: usize>() {
        let (mut boxes, mut rng) = (scenes::crowd::<D>(ITEMS), Rng::new(1));
        let mut tree = inserted(&boxes);
        for _ in 0..3 {
            rng.shuffle(&mut boxes);
            (0..).zip(&boxes).for_each(|(id, &aabb)| tree.update(id, aabb).unwrap());
        }
        assert_waste_below(&tree, 1.1);
        (0..ITEMS as u32).filter(|id| id % 3 != 0).for_each(|id| assert!(tree.remove(id).is_some()));
        assert_waste_below(&tree, 1.1);
    }
    check::<2>();
    check::<3>();
}

#[test]
fn batches_rebuild_a_tree_that_they_have_worn() {
    fn check<const D: usize>() {
        let (mut boxes, mut rng) = (scenes::crowd::<D>(ITEMS), Rng::new(2));
        let mut tree = inserted(&boxes);
        rng.shuffle(&mut boxes);
        // A spread rebuild would take three. Each must leave the tree whole.
        for _ in 0..3 {
            boxes.iter_mut().for_each(|aabb| *aabb = aabb.translated(rng.point(-0.1, 0.1)));
            tree.update_many((0..).zip(boxes.iter().copied())).unwrap();
            tree.validate().unwrap();
            assert!((0..).zip(&boxes).all(|(id, &aabb)| tree.get(id) == Some(aabb)));
        }
        assert_waste_below(&tree, 1.2);
    }
    check::<2>();
    check::<3>();
}

#[test]
fn nodes_that_shrink_do_not_hide_those_that_wear() {
    let (mut boxes, mut rng) = (scenes::crowd::<2>(ITEMS), Rng::new(3));
    // Three more crowds, each far from the rest, which then shrink where they stand.
    let copy = |crowd: &[Aabb2], scale: f32| -> Vec<_> {
        let scaled = |aabb: &Aabb2| Aabb2::new(aabb.min.map(|x| x * scale), aabb.max.map(|x| x * scale));
        [1e3, 2e3, 3e3].iter().flat_map(|&x| crowd.iter().map(move |aabb| scaled(aabb).translated([x, 0.0]))).collect()
    };
    let mut tree = inserted(&[boxes.clone(), copy(&boxes, 1.0)].concat());
    tree.optimize();
    let shrunk = copy(&boxes, 0.25);
    boxes.iter_mut().for_each(|aabb| *aabb = aabb.translated(rng.point(-3.0, 3.0)));
    boxes.extend(shrunk);
    for _ in 0..8 {
        tree.update_many((0..).zip(boxes.iter().copied())).unwrap();
    }
    assert_waste_below(&tree, 1.08);
}

#[test]
fn a_long_drift_leaves_a_good_tree() {
    fn check<const D: usize>(limit: f64) {
        let (mut boxes, mut rng) = (scenes::crowd::<D>(ITEMS), Rng::new(4));
        let mut tree = inserted(&boxes);
        let velocities: Vec<[f32; D]> = boxes.iter().map(|_| rng.point(-0.2, 0.2)).collect();
        for _ in 0..60 {
            for ((id, aabb), &velocity) in (0..).zip(&mut boxes).zip(&velocities) {
                *aabb = aabb.translated(velocity);
                tree.update(id, *aabb).unwrap();
            }
        }
        assert_waste_below(&tree, limit);
    }
    check::<2>(1.3);
    check::<3>(1.6);
}
