//! A loose tree's queries look at about as many boxes after any history as in a new tree of the same items.

use std::array::from_fn;

use boxwood::{Aabb, BorrowedLooseTree, Layers, LooseConfig, LooseTree, Queries};
use boxwood_testkit::Rng;
use boxwood_testkit::model::{Keyed, boxes_looked_at};

use crate::broad_phase_work::in_2d_and_3d;
use crate::support::cube;

type Items<const D: usize> = Vec<(u32, Aabb<D>)>;

fn unit_boxes<const D: usize>(count: u32, [low, high]: [f32; 2]) -> Items<D> {
    let mut rng = Rng::new(count.into());
    (0..count).map(|id| (id, cube(0.0, 1.0).translated(rng.point(low, high - 1.0)))).collect()
}

fn inserted<const D: usize>(config: LooseConfig<D>, items: &[(u32, Aabb<D>)]) -> LooseTree<D> {
    let mut tree = LooseTree::new(config).unwrap();
    items.iter().for_each(|&(id, aabb)| tree.insert(id, aabb).unwrap());
    tree
}

#[track_caller]
fn assert_as_good_as_new<const D: usize>(tree: &dyn Keyed<D>, config: LooseConfig<D>) {
    tree.validate();
    let mut items = tree.items();
    Rng::new(1).shuffle(&mut items);
    let regions = Vec::from_iter(items.iter().take(100).map(|item| item.1));
    let [old, new] = [tree, &inserted(config, &items)].map(|tree| boxes_looked_at(tree.view(), &regions));
    assert!(old <= 3.0 * new, "{old} boxes, and {new} in a new tree");
}

in_2d_and_3d!(
    tiles_may_come_row_by_row,
    items_that_shrink_sink,
    items_that_roam_do_not_collect_on_borders,
    a_crowd_in_a_margin_moves_to_the_cell_that_it_is_in,
    cells_get_fine_again_once_clumps_disperse,
    a_layer_leaves_with_its_items,
    a_past_peak_leaves_no_nodes_to_pass,
    a_shift_far_out_and_back_leaves_good_cells,
);

fn tiles_may_come_row_by_row<const D: usize>() {
    let row: u32 = [0, 0, 56, 14][D];
    let tile = |id: u32| (id, cube(0.0, 1.0).translated(from_fn(|i| (id / row.pow(i as u32) % row) as f32)));
    let tiles: Items<D> = (0..row.pow(D as u32)).map(tile).collect();
    let mut memory = vec![0; BorrowedLooseTree::<D>::bytes_for(tiles.len())];
    for (side, limit) in [(row, 4), (row, 1), (row * 4 / 3, 8)] {
        let config = LooseConfig::new(cube(0.0, side as f32)).max_items_per_node(limit);
        assert_as_good_as_new(&inserted(config, &tiles), config);
        let mut fixed = BorrowedLooseTree::new_in(&mut memory, tiles.len(), config).unwrap();
        fixed.rebuild(&tiles).unwrap();
        assert_as_good_as_new(&fixed, config);
    }
}

fn items_that_shrink_sink<const D: usize>() {
    let (config, items) = (LooseConfig::new(cube(0.0, 512.0)), unit_boxes::<D>(2_000, [0.0, 512.0]));
    let mut tree = inserted(config, &items);
    items.iter().for_each(|&(id, aabb)| tree.update(id, aabb.expanded(50.0)).unwrap());
    items.iter().for_each(|&(id, aabb)| tree.update(id, aabb).unwrap());
    assert_as_good_as_new(&tree, config);
}

fn items_that_roam_do_not_collect_on_borders<const D: usize>() {
    let (config, items) = (LooseConfig::new(cube(0.0, 128.0)).looseness(1.0), unit_boxes::<D>(1_000, [0.0, 128.0]));
    let (mut tree, mut rng) = (inserted(config, &items), Rng::new(1));
    let speeds = Vec::from_iter(items.iter().map(|_| rng.point::<D>(-1.0, 1.0)));
    let bounced = |x: f32| 127.0 - (x.rem_euclid(254.0) - 127.0).abs();
    for time in (1..80).map(|round| round as f32) {
        let moved = |id: u32, from: Aabb<D>| from_fn(|i| bounced(from.min[i] + time * speeds[id as usize][i]));
        tree.update_many(items.iter().map(|&(id, from)| (id, cube(0.0, 1.0).translated(moved(id, from))))).unwrap();
    }
    assert_as_good_as_new(&tree, config);
}

fn a_crowd_in_a_margin_moves_to_the_cell_that_it_is_in<const D: usize>() {
    let (config, items) = (LooseConfig::new(cube(0.0, 1024.0)), unit_boxes::<D>(1_500, [400.0, 450.0]));
    let mut tree = inserted(config, &items);
    // The low half's loose bounds end at 640, and its children's at 576.
    tree.update_many(items.iter().map(|&(id, aabb)| (id, aabb.expanded(80.0)))).unwrap();
    tree.update_many(items.iter().map(|&(id, aabb)| (id, aabb.translated([180.0; D])))).unwrap();
    assert_as_good_as_new(&tree, config);
}

fn cells_get_fine_again_once_clumps_disperse<const D: usize>() {
    let (config, items) = (LooseConfig::new(cube(0.0, 1e3)).max_depth(24), unit_boxes::<D>(2_000, [0.0, 1e3]));
    let mut memory = vec![0; BorrowedLooseTree::<D>::bytes_for(items.len())];
    let mut tree = BorrowedLooseTree::new_in(&mut memory, items.len(), config).unwrap();
    // Each clump of points asks for a chain of cells down to the greatest depth.
    tree.rebuild(items.iter().map(|&(id, _)| (id, Aabb::from_point(items[id as usize / 50].1.min)))).unwrap();
    assert_as_good_as_new(&tree, config);
    tree.update_many(&items).unwrap();
    assert_as_good_as_new(&tree, config);
}

fn a_layer_leaves_with_its_items<const D: usize>() {
    let (rare, world) = (Layers::bit(1), cube(0.0, 200.0));
    let items = unit_boxes::<D>(1_000, [0.0, 200.0]);
    let mut tree = inserted(LooseConfig::new(world), &items);
    tree.insert_in(1_000, items[0].1, rare).unwrap();
    let at_first = boxes_looked_at(tree.only(rare), &[world]);
    for &(id, aabb) in items.iter().rev() {
        tree.update(1_000, aabb).and(tree.insert_in(1_001, aabb, rare)).unwrap();
        tree.set_layers(id, rare).and(tree.set_layers(id, Layers::DEFAULT)).unwrap();
        tree.remove(1_001).unwrap();
    }
    assert!(boxes_looked_at(tree.only(rare), &[world]) <= 2.0 * at_first);
}

/// `validate` checks that at most about half of the nodes that a scan passes are free.
fn a_past_peak_leaves_no_nodes_to_pass<const D: usize>() {
    let (config, mut items) = (LooseConfig::new(cube(0.0, 500.0)), unit_boxes::<D>(3_000, [0.0, 500.0]));
    let mut tree = inserted(config, &items);
    items.retain(|&(id, _)| id % 50 == 49 || tree.remove(id).is_none());
    assert_as_good_as_new(&tree, config);
    assert!(items.iter().all(|&(id, aabb)| tree.get(id) == Some(aabb)));
}

fn a_shift_far_out_and_back_leaves_good_cells<const D: usize>() {
    let items = unit_boxes::<D>(1_500, [0.0, 256.0]);
    let mut tree = inserted(LooseConfig::new(cube(0.0, 256.0)), &items);
    tree.shift_origin([1e9; D]).and(tree.shift_origin([-1e9; D])).unwrap();
    tree.update_many(&items).unwrap();
    assert_as_good_as_new(&tree, tree.config());
}
