//! The settings and the cells of the loose trees.

use boxwood::fixed::Error;
use boxwood::{Aabb, Aabb2, BorrowedLooseTree, LooseConfig, LooseQuadtree, Neighbor, Queries, Ray2};
use boxwood_testkit::Rng;
use boxwood_testkit::model::{KeyedModel, Tape};

use crate::support::{cube, scattered, world};

#[test]
fn bad_settings_are_refused_and_a_reset_to_them_changes_nothing() {
    let good = LooseConfig::new(cube(0.0, 8.0));
    let bad_roots = [Aabb2::EMPTY, Aabb2::EVERYTHING, cube(0.0, f32::NAN), Aabb2::new([0.0, 1.0], [8.0, 1.0])];
    let bad_looseness = [0.99, f32::NAN, f32::INFINITY].map(|looseness| good.looseness(looseness));
    let mut tree = LooseQuadtree::new(good).unwrap();
    tree.insert(1, cube(0.0, 1.0)).unwrap();
    for bad in bad_roots.map(LooseConfig::new).into_iter().chain(bad_looseness).chain([good.max_items_per_node(0)]) {
        assert_eq!(tree.reset(bad).unwrap_err().kind(), Error::InvalidConfig, "{bad:?}");
        assert_eq!(BorrowedLooseTree::new_in(&mut [0; 4096], 1, bad).err(), Some(Error::InvalidConfig));
    }
    assert_eq!((tree.config(), tree.len()), (good, 1));
}

#[test]
fn the_settings_can_be_read_back() {
    let tree = LooseQuadtree::new(LooseConfig::new(cube(0.0, 8.0)).max_depth(99).max_items_per_node(3).looseness(2.0))
        .unwrap();
    assert_eq!((tree.max_depth(), tree.max_items_per_node(), tree.looseness()), (24, 3, 2.0));
    assert_eq!((tree.root_bounds(), tree.root_loose_bounds()), (cube(0.0, 8.0), cube(-4.0, 12.0)));
}

#[test]
fn the_loose_root_is_the_limit_to_the_last_bit() {
    let mut tree = LooseQuadtree::new(LooseConfig::new(cube(0.0, 8.0))).unwrap();
    tree.insert(1, cube(-2.0, 10.0)).unwrap();
    for outside in [cube(-2.0, 10f32.next_up()), cube((-2f32).next_down(), 0.0)] {
        let outcomes = [tree.insert(2, outside), tree.update(1, outside)];
        assert_eq!(outcomes.map(|outcome| outcome.unwrap_err().kind()), [Error::OutsideRoot; 2]);
    }
    assert_eq!((tree.get(1), tree.len()), (Some(cube(-2.0, 10.0)), 1));
}

#[test]
fn cells_split_only_when_they_are_crowded_and_allowed_to() {
    let smallest_node = |config: LooseConfig<2>| {
        let mut tree = LooseQuadtree::with_capacity(config, 2_000).unwrap();
        tree.rebuild(scattered(1_000, 1)).unwrap();
        tree.nodes().map(|(aabb, _)| aabb.size()[0]).fold(f32::INFINITY, f32::min)
    };
    let config = LooseConfig::new(world());
    assert!(smallest_node(config) < 32.0);
    assert!(smallest_node(config.max_depth(0)) > 64.0);
    assert!(smallest_node(config.max_items_per_node(1_000)) > 64.0);
}

#[test]
fn small_moves_restructure_nothing() {
    let mut tree = LooseQuadtree::new(LooseConfig::new(world()).max_depth(4).looseness(2.0)).unwrap();
    let points = Vec::from_iter(scattered::<2>(1_000, 1).iter().map(|item| (item.0, Aabb2::from_point(item.1.min))));
    tree.rebuild(&points).unwrap();
    let (nodes, order) = (Vec::from_iter(tree.nodes()), Vec::from_iter(tree.query(world())));
    points.iter().for_each(|&(id, aabb)| tree.update(id, aabb.translated([3.0, -3.0])).unwrap());
    assert!(tree.nodes().eq(nodes) && tree.query(world()).eq(order));
}

#[test]
fn a_swarm_that_roams_leaves_no_cells_behind() {
    let mut memory = vec![0; BorrowedLooseTree::<2>::bytes_for(1_000)];
    let mut tree =
        BorrowedLooseTree::new_in(&mut memory, 1_000, LooseConfig::new(cube(-1e4, 1e4)).max_depth(10)).unwrap();
    let (swarm, mut rng) = (scattered::<2>(50, 1), Rng::new(2));
    tree.rebuild(&swarm).unwrap();
    let nodes_at_first = tree.nodes().count();
    for _ in 0..1_000 {
        let place: [f32; 2] = rng.point(-9e3, 9e3);
        tree.update_many(swarm.iter().map(|&(id, aabb)| (id, aabb.translated(place)))).unwrap();
    }
    tree.update_many(&swarm).unwrap();
    assert!(
        tree.nodes().count().abs_diff(nodes_at_first) <= nodes_at_first / 2,
        "{nodes_at_first} {}",
        tree.nodes().count()
    );
}

/// The search goes to the deepest item first, and so leaves a lane waiting at each of more levels than it has room for.
#[test]
fn casts_and_neighbours_come_in_order_from_below_the_levels_that_can_wait() {
    let distances = Vec::from_iter((0..24).rev().map(|depth| 0.75 / (1 << depth) as f32));
    let config = LooseConfig::new(cube(-1.0, 0.0)).max_depth(24).max_items_per_node(1).looseness(1.0);
    let mut tree = LooseQuadtree::with_capacity(config, 200).unwrap();
    tree.rebuild((0..).zip(distances.iter().map(|&distance| cube(-distance, -distance)))).unwrap();
    assert!(tree.height() > 20, "{}", tree.height());

    let mut buffer = [Neighbor::default(); 24];
    assert!(tree.k_nearest([0.0; 2], f32::INFINITY, &mut buffer).iter().map(|neighbor| neighbor.id).eq(0..24));
    for (first, &distance) in (0..).zip(&distances) {
        let hit = tree.cast_filtered(Ray2::new([0.0; 2], [-1.0; 2]), |id| id >= first).unwrap();
        assert_eq!((hit.id, hit.t), (first, distance));
    }
    let from_an_item = Ray2::new([-distances[0]; 2], [-1.0; 2]).with_range(-1.0, 2.0);
    assert_eq!(tree.cast(from_an_item).map(|hit| (hit.id, hit.t.to_bits())), Some((0, 0)));
}

/// A clump in the deepest cell, and at every depth on the way items that stay there and items in each other child.
fn deepest<const D: usize>() {
    let mut boxes = vec![cube::<D>(0.0, 0.0); 700];
    for side in (0..=24).map(|depth| 1.0 / (1 << depth) as f32) {
        boxes.extend([cube(0.0, side); 10]);
        let corner = |child: usize| Aabb::from_point(std::array::from_fn(|i| [0.1, 0.9][child >> i & 1] * side));
        boxes.extend((0..2 << D).map(corner));
    }
    let config = LooseConfig::new(cube(0.0, 1.0)).max_depth(24).max_items_per_node(1).looseness(1.0);
    let mut tree = boxwood::LooseTree::with_capacity(config, 4 * boxes.len()).unwrap();
    let mut model = KeyedModel::new(boxes.len());
    model.oracle = (0..).zip(boxes).collect();
    tree.rebuild(Vec::from_iter(model.oracle.boxes())).unwrap();
    assert!(tree.height() > 24, "{}", tree.height());

    (0..30).for_each(|seed| model.check(&tree, &mut Tape::seeded(seed)));
    let mut counts = [0; 2];
    tree.for_each_pair(|_, _| counts[0] += 1);
    tree.for_each_pair_with(tree.view(), |_, _| counts[1] += 1);
    let pairs = model.oracle.pairs().len();
    assert_eq!(counts, [pairs, 2 * pairs + tree.len()]);
}

#[test]
#[ignore = "long: `cargo thorough` runs it"]
fn no_traversal_overflows_in_the_deepest_tree() {
    deepest::<2>();
    deepest::<3>();
}

#[test]
fn a_shift_moves_the_root_and_widens_it_only_for_an_item_that_rounding_would_leave_out() {
    let (mut rng, mut widened) = (Rng::new(1), 0);
    for _ in 0..200 {
        let (root, origin) = (cube(0.1, rng.range(1.0, 100.0)), rng.point::<2>(-1e3, 1e3));
        let [mut inside, mut at_the_edge] = [(); 2].map(|()| LooseQuadtree::new(LooseConfig::new(root)).unwrap());
        let (edge, shifted) = (inside.root_loose_bounds(), |aabb: Aabb2| aabb.translated(origin.map(|x| -x)));
        inside.insert(1, root).and(at_the_edge.insert(1, edge)).unwrap();
        inside.shift_origin(origin).and(at_the_edge.shift_origin(origin)).unwrap();
        assert_eq!((inside.root_bounds(), at_the_edge.get(1)), (shifted(root), Some(shifted(edge))));
        assert!(shifted(root).expanded(1e-3).contains(at_the_edge.root_bounds()));
        widened += usize::from(at_the_edge.root_bounds() != shifted(root));
        // As when it is saved and loaded.
        LooseQuadtree::new(at_the_edge.config()).unwrap().insert(1, shifted(edge)).unwrap();
    }
    assert!(widened > 0);
}

#[test]
fn a_shift_that_would_overflow_the_root_moves_nothing() {
    let mut tree = LooseQuadtree::new(LooseConfig::new(cube(0.0, 3e38))).unwrap();
    tree.insert(1, cube(0.0, 1.0)).unwrap();
    assert_eq!(tree.shift_origin([-1e38, 0.0]).unwrap_err().kind(), Error::InvalidBounds);
    assert_eq!((tree.get(1), tree.root_bounds()), (Some(cube(0.0, 1.0)), cube(0.0, 3e38)));
    assert_eq!(LooseQuadtree::empty().shift_origin([1.0, 2.0]), Ok(()));
}
