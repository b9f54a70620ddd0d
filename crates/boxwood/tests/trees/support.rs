//! Small boxes, and the same test on several kinds of tree.

use boxwood::{Aabb, Aabb2, BorrowedBvh, BorrowedLooseTree, Bvh, LooseConfig, LooseTree, Region};
use boxwood_testkit::Rng;
use boxwood_testkit::model::{Keyed, KeyedModel, Tape, sorted};

pub fn cube<const D: usize>(min: f32, max: f32) -> Aabb<D> {
    Aabb::new([min; D], [max; D])
}

/// A box from `min` to `max` in x, and from 0 to 1 in y.
pub fn strip(min: f32, max: f32) -> Aabb2 {
    Aabb2::new([min, 0.0], [max, 1.0])
}

pub fn found<const D: usize>(tree: &dyn Keyed<D>, region: impl Region<D>) -> Vec<u32> {
    sorted(tree.view().query(region))
}

/// Runs a test on a BVH, a usual loose tree and the deepest loose tree, each of a fixed capacity.
pub fn each_fixed_tree<const D: usize>(root: Aabb<D>, capacity: usize, mut test: impl FnMut(&mut dyn Keyed<D>)) {
    let mut memory = vec![0; BorrowedBvh::<D>::bytes_for(capacity).max(BorrowedLooseTree::<D>::bytes_for(capacity))];
    println!("a fixed BVH");
    test(&mut BorrowedBvh::new_in(&mut memory, capacity).unwrap());
    let config = LooseConfig::new(root);
    for config in [config.max_items_per_node(4), config.max_depth(24).max_items_per_node(1).looseness(2.0)] {
        println!("a fixed loose tree: {config:?}");
        test(&mut BorrowedLooseTree::new_in(&mut memory, capacity, config).unwrap());
    }
}

/// Runs a test on the fixed trees and on the growing ones.
pub fn each_tree<const D: usize>(root: Aabb<D>, capacity: usize, mut test: impl FnMut(&mut dyn Keyed<D>)) {
    each_fixed_tree(root, capacity, &mut test);
    println!("a growing BVH");
    test(&mut Bvh::new());
    println!("a growing loose tree");
    test(&mut LooseTree::new(LooseConfig::new(root)).unwrap());
}

/// Runs a test on each tree of `boxes`, with their indices as ids: inserted one by one, rebuilt and optimised.
pub fn each_tree_of<const D: usize>(root: Aabb<D>, boxes: &[Aabb<D>], mut test: impl FnMut(&mut dyn Keyed<D>)) {
    let ids = Vec::from_iter(0..boxes.len() as u32);
    each_tree(root, boxes.len(), |tree| {
        let mut run = |tree: &mut dyn Keyed<D>| {
            tree.validate();
            test(tree);
        };
        ids.iter().zip(boxes).for_each(|(&id, &aabb)| tree.insert(id, aabb).unwrap());
        run(tree);
        tree.rebuild_from_slices(&ids, boxes).unwrap();
        run(tree);
        if tree.loose_root().is_none() {
            tree.optimize();
            run(tree);
        }
    });
}

/// The box that [`scattered`] stays in.
pub fn world<const D: usize>() -> Aabb<D> {
    cube(-64.0, 64.0)
}

/// Small boxes, each of which overlaps a few others, with their indices as ids.
pub fn scattered<const D: usize>(count: u32, seed: u64) -> Vec<(u32, Aabb<D>)> {
    let mut rng = Rng::new(seed);
    let half = 50.0 / (count as f32).powf(1.0 / D as f32).max(4.0);
    (0..count).map(|id| (id, Aabb::from_center_half_size(rng.point(-50.0, 50.0), rng.point(0.0, half)))).collect()
}

/// The tree holds just these items, in the default layer, and stays right through further calls of every kind.
pub fn assert_holds_and_goes_on<const D: usize>(tree: &mut dyn Keyed<D>, items: &[(u32, Aabb<D>)]) {
    let mut model = KeyedModel::new(items.len().min(100));
    model.oracle = items.iter().copied().collect();
    let mut tape = Tape::seeded(items.len() as u64);
    model.check(tree, &mut tape);
    (0..6).for_each(|_| model.step(tree, &mut tape));
}
