//! The heuristics do their work. A tree that they had spoiled would still give right answers, so these tests count the
//! boxes that its queries look at.

use boxwood::{Aabb2, Bvh2, prelude::*};
use boxwood_testkit::{Rng, scenes};

const ITEMS: usize = 2_000;

fn inserted(boxes: &[Aabb2]) -> Bvh2 {
    let mut tree = Bvh2::new();
    (0..).zip(boxes).for_each(|(id, &aabb)| tree.insert(id, aabb).unwrap());
    tree
}

/// Queries with the items' own boxes look at no more than `limit` times what they would after `optimize`.
#[track_caller]
fn assert_waste_below(tree: &Bvh2, limit: f64) {
    let looks = |of: &Bvh2| {
        let mut looks = 0;
        for (_, region) in tree.iter().filter(|(id, _)| id % 5 == 0) {
            let test = |aabb| {
                looks += 1;
                region.overlaps(aabb)
            };
            assert!(of.query_by(test).count() > 0);
        }
        f64::from(looks)
    };
    let mut best = tree.clone();
    best.optimize();
    let waste = looks(tree) / looks(&best);
    assert!(waste < limit, "queries look at {waste} times as many boxes");
}

#[test]
fn insertion_in_any_order_makes_a_good_tree() {
    for mut boxes in [scenes::crowd(ITEMS), scenes::mixed(ITEMS)] {
        assert_waste_below(&inserted(&boxes), 1.3);
        boxes.sort_by(|a, b| a.min[0].total_cmp(&b.min[0]));
        assert_waste_below(&inserted(&boxes), 1.5);
    }
}

#[test]
fn teleports_and_removals_leave_a_good_tree() {
    let (mut boxes, mut rng) = (scenes::crowd(ITEMS), Rng::new(1));
    let mut tree = inserted(&boxes);
    for _ in 0..3 {
        rng.shuffle(&mut boxes);
        (0..).zip(&boxes).for_each(|(id, &aabb)| tree.update(id, aabb).unwrap());
    }
    assert_waste_below(&tree, 1.1);
    (0..ITEMS as u32).filter(|id| id % 3 != 0).for_each(|id| assert!(tree.remove(id).is_some()));
    assert_waste_below(&tree, 1.1);
}

#[test]
fn batches_rebuild_a_tree_that_they_have_worn() {
    let (mut boxes, mut rng) = (scenes::crowd(ITEMS), Rng::new(2));
    let mut tree = inserted(&boxes);
    rng.shuffle(&mut boxes);
    // The first finds it worn, and the rebuild takes three. Each must leave the tree whole.
    for _ in 0..3 {
        boxes.iter_mut().for_each(|aabb| *aabb = aabb.translated(rng.point(-0.1, 0.1)));
        tree.update_many((0..).zip(boxes.iter().copied())).unwrap();
        tree.validate().unwrap();
        assert!((0..).zip(&boxes).all(|(id, &aabb)| tree.get(id) == Some(aabb)));
    }
    assert_waste_below(&tree, 1.2);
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
    let (mut boxes, mut rng) = (scenes::crowd(ITEMS), Rng::new(4));
    let mut tree = inserted(&boxes);
    let velocities: Vec<[f32; 2]> = boxes.iter().map(|_| rng.point(-0.2, 0.2)).collect();
    for _ in 0..60 {
        for ((id, aabb), &velocity) in (0..).zip(&mut boxes).zip(&velocities) {
            *aabb = aabb.translated(velocity);
            tree.update(id, *aabb).unwrap();
        }
    }
    assert_waste_below(&tree, 1.3);
}
