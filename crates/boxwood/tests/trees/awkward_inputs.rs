//! Small inputs that have broken other libraries, on the BVH and the loose trees alike.

use boxwood::fixed::Error;
use boxwood::{Aabb, Aabb2, Aabb3, ClipDepth, Frustum, Layers, Neighbor, Ray, Region, Sphere, Sweep, View};
use boxwood_testkit::model::{Keyed, Tape, check_queries, sorted};
use boxwood_testkit::oracle::Oracle;

use crate::support::{cube, each_tree, each_tree_of, found, strip};

const INF: f32 = f32::INFINITY;

fn pairs<const D: usize>(view: View<D, u32>) -> Vec<[u32; 2]> {
    let mut pairs = Vec::new();
    view.for_each_pair(|a, b| pairs.push([a.min(b), a.max(b)]));
    sorted(pairs)
}

#[test]
fn a_thousand_identical_points_are_all_found_and_paired() {
    for point in [[3.0, 5.0], [8.0, 8.0]] {
        each_tree_of(cube(0.0, 16.0), &[Aabb2::from_point(point); 1000], |tree| {
            assert_eq!(found(tree, point), Vec::from_iter(0..1000));
            let mut pairs = 0;
            tree.view().for_each_pair(|_, _| pairs += 1);
            assert_eq!(pairs, 499_500);
        });
    }
}

#[test]
fn points_on_a_line_are_found_though_no_node_has_area() {
    let points = Vec::from_iter((0..200).map(|i| Aabb3::from_point([5.0, i as f32, 0.0])));
    each_tree_of(cube(0.0, 200.0), &points, |tree| {
        assert_eq!(found(tree, Aabb3::new([5.0, 10.0, 0.0], [5.0, 19.0, 0.0])), Vec::from_iter(10..20));
    });
}

#[test]
#[ignore = "long: `cargo thorough` runs it"]
fn more_identical_boxes_than_sixteen_bits_count_are_all_found() {
    each_tree_of(cube(0.0, 4.0), &vec![cube::<3>(1.0, 2.0); 70_000], |tree| {
        assert_eq!(found(tree, [1.0; 3]), Vec::from_iter(0..70_000));
    });
}

#[test]
fn nested_boxes_with_one_centre_are_told_apart() {
    let nested = Vec::from_iter((0..=300).map(|i| cube::<3>(-i as f32, i as f32)));
    each_tree_of(nested[300], &nested, |tree| assert_eq!(found(tree, [250.5, 0.0, 0.0]), Vec::from_iter(251..=300)));
}

#[test]
fn sorted_insertion_keeps_the_tree_low() {
    for order in [Vec::from_iter(0..4096), Vec::from_iter((0..4096).rev())] {
        each_tree(cube(0.0, 8192.0), 4096, |tree| {
            order.iter().for_each(|&i| tree.insert(i, strip(2.0 * i as f32, 2.0 * i as f32 + 1.0)).unwrap());
            assert_eq!(found(tree, strip(100.0, 110.0)), Vec::from_iter(50..=55));
            // A loose tree's height follows from its settings, and not from the order.
            assert!(tree.height() <= if tree.loose_root().is_some() { 64 } else { 8 }, "{}", tree.height());
        });
    }
}

#[test]
fn a_bad_box_is_refused_and_poisons_nothing() {
    let with_nan = (0..4).map(|place| {
        let [a, b, c, d] = std::array::from_fn(|i| if i == place { f32::NAN } else { [0.0, 1.0][i / 2] });
        Aabb2::new([a, b], [c, d])
    });
    let bad = Vec::from_iter(with_nan.clone().chain([Aabb2::EMPTY, strip(-INF, INF), strip(5.0, 4.0)]));
    each_tree(cube(0.0, 64.0), 32, |tree| {
        for i in 0..20 {
            tree.insert(i, strip(3.0 * i as f32, 3.0 * i as f32 + 1.0)).unwrap();
            for (id, &aabb) in (100..).zip(bad.iter().filter(|_| i >= 8)) {
                assert_eq!([tree.insert(id, aabb), tree.update(2, aabb)], [Err(Error::InvalidBounds); 2]);
            }
        }
        tree.validate();
        assert_eq!((tree.len(), found(tree, strip(0.0, 10.0))), (20, vec![0, 1, 2, 3]));
        assert_eq!(found(tree, Aabb2::EVERYTHING).len(), 20);
        assert!(with_nan.clone().chain([strip(5.0, 4.0)]).all(|query| found(tree, query).is_empty()));
    });
}

#[test]
fn boxes_whose_centre_width_or_area_overflows_are_found() {
    let top = f32::from_bits(254 << 23);
    let mut boxes = vec![Aabb3::new([top, 0.0, 0.0], [1.5 * top, 1.0, 1.0]); 10];
    let two_64 = (1u128 << 64) as f32;
    boxes.extend([cube(-two_64, two_64), Aabb3::new([-1.5 * top, 0.0, 0.0], [1.5 * top, 0.0, 0.0]), cube(0.0, 1.0)]);
    each_tree_of(cube(f32::MIN, f32::MAX), &boxes, |tree| assert_eq!(found(tree, [0.0; 3]), [10, 11, 12]));
}

#[test]
fn boxes_whose_area_underflows_are_found() {
    let unit = 1.0 / (1u128 << 80) as f32;
    let boxes = Vec::from_iter((0..32).map(|i| cube::<3>(i as f32 * unit, (i as f32 + 0.5) * unit)));
    each_tree_of(cube(0.0, 32.0 * unit), &boxes, |tree| {
        assert_eq!(found(tree, cube(4.0 * unit, 6.0 * unit)), [4, 5, 6]);
        assert!(found(tree, Sphere::new([0.0; 3], 2.0 * unit)).starts_with(&[0, 1]));
    });
}

#[test]
fn slots_are_reused_for_ever() {
    each_tree(cube(0.0, 1e5), 8, |tree| {
        for round in 0..1000 {
            let (start, ids) = (100.0 * round as f32, 8 * round..8 * round + 8);
            for (i, id) in ids.clone().enumerate() {
                tree.insert(id, strip(2.0 * i as f32, 2.0 * i as f32 + 1.0).translated([start, 0.0])).unwrap();
            }
            assert_eq!(found(tree, strip(start, start + 15.0)), Vec::from_iter(ids.clone()));
            assert_eq!(found(tree, strip(start - 100.0, start - 85.0)), []);
            assert!(ids.clone().all(|id| tree.remove(id).is_some()));
        }
    });
}

#[test]
fn items_can_be_removed_in_every_order_down_to_the_last() {
    each_tree(cube(0.0, 20.0), 5, |tree| {
        for mut order in 0..120 {
            let mut left = Vec::from_iter(0..5);
            left.iter().for_each(|&i| tree.insert(i, cube::<2>(4.0 * i as f32, 4.0 * i as f32 + 1.0)).unwrap());
            for choices in (1..=5).rev() {
                tree.remove(left.remove(order % choices)).unwrap();
                order /= choices;
                assert_eq!(found(tree, Aabb::EVERYTHING), left);
            }
            tree.insert(9, cube(7.0, 8.0)).unwrap();
            assert_eq!(found(tree, Aabb::EVERYTHING), [9]);
            tree.remove(9).unwrap();
        }
    });
}

fn assert_empty(tree: &dyn Keyed<3>) {
    let (view, still) = (tree.view(), Ray::new([0.0; 3], [0.0; 3]));
    assert_eq!(view.query(Aabb3::EVERYTHING).count() + view.query(still).count() + view.query_by(|_| true).count(), 0);
    assert!(view.cast(still).is_none() && view.cast(Sweep::new(Aabb3::EVERYTHING, [1.0; 3])).is_none());
    assert!(view.nearest([0.0; 3]).is_none() && view.bounds().is_none() && pairs(view).is_empty());
    (0..50).for_each(|seed| check_queries(view, &Oracle::default(), &mut Tape::seeded(seed)));
    tree.validate();
}

#[test]
fn an_empty_tree_answers_nothing_however_it_became_empty() {
    for capacity in [0, 20] {
        each_tree(cube(-1.0, 1.0), capacity, |tree| {
            assert_empty(tree);
            let ways: [fn(&mut dyn Keyed<3>); 3] = [
                |tree| tree.clear(),
                |tree| tree.rebuild_from_slices(&[], &[]).unwrap(),
                |tree| tree.items().iter().for_each(|item| assert!(tree.remove(item.0).is_some())),
            ];
            for empty in ways {
                (0..capacity as u32).for_each(|id| tree.insert(id, cube(0.0, 0.0)).unwrap());
                empty(tree);
                assert_empty(tree);
                tree.optimize();
                assert_empty(tree);
            }
        });
    }
}

#[test]
fn an_item_that_shrank_is_not_found_where_it_was() {
    each_tree_of(cube(0.0, 1000.0), &[cube::<2>(0.0, 1000.0); 20], |tree| {
        tree.set_margin(0.25);
        (0..20).for_each(|id| tree.update(id, cube(0.0, 1.0)).unwrap());
        assert_eq!((found(tree, cube(900.0, 901.0)), tree.view().bounds()), (vec![], Some(cube(0.0, 1.0))));
    });
}

#[test]
fn a_move_shows_in_the_very_next_query() {
    each_tree_of(cube(0.0, 600.0), &[strip(0.0, 1.0), strip(500.0, 501.0)], |tree| {
        tree.update(0, strip(500.5, 501.5)).unwrap();
        assert_eq!((pairs(tree.view()), found(tree, strip(0.0, 1.0))), (vec![[0, 1]], vec![]));
    });
}

#[test]
fn ties_in_distance_go_to_the_lowest_id() {
    let points = [[3.0, 4.0], [-5.0, 0.0], [0.0, 5.0], [4.0, -3.0], [1.0, 1.0], [6.0, 0.0]].map(Aabb2::from_point);
    each_tree_of(cube(-8.0, 8.0), &points, |tree| {
        for k in [0, 2, 3, 9] {
            let mut buffer = vec![Neighbor::default(); k];
            let nearest = tree.view().k_nearest([0.0; 2], INF, &mut buffer).iter().map(|n| (n.id, n.distance_sq));
            assert!(nearest.eq([(4, 2.0), (0, 25.0), (1, 25.0), (2, 25.0), (3, 25.0), (5, 36.0)].into_iter().take(k)));
        }
    });
}

#[test]
fn layers_filter_and_an_unfiltered_view_sees_items_in_none() {
    assert_eq!([0, 31, 32, 99].map(|n| Layers::bit(n).bits()), [1, 1 << 31, 0, 0]);
    let (red, blue) = (Layers::bit(1), Layers::bit(31));
    each_tree(cube(0.0, 1.0), 5, |tree| {
        for (id, layers) in (0..).zip([Layers::DEFAULT, red, blue, red | blue, Layers::NONE]) {
            tree.insert_in(id, cube::<2>(0.0, 1.0), layers).unwrap();
        }
        let seen = |view: View<2, u32>| sorted(view.query_point([0.5; 2]));
        assert_eq!(seen(tree.view()), [0, 1, 2, 3, 4]);
        assert_eq!(seen(tree.view().only(Layers::ALL)), [0, 1, 2, 3]);
        assert_eq!(seen(tree.view().only(red | Layers::DEFAULT).only(red | blue)), [1, 3]);
        assert_eq!(seen(tree.view().only(Layers::NONE)), []);
    });
}

#[test]
fn a_frustum_query_finds_what_its_planes_keep() {
    let columns = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.25, 1., 0., 0., -1.25, 0.];
    let camera = Frustum::from_view_projection(columns, ClipDepth::ZeroToOne);
    for mut tape in (0..10).map(|seed| Tape::seeded(seed).in_any_style()) {
        let boxes = Vec::from_iter((0..200).map(|_| tape.item_box::<3>()));
        let views = Vec::from_iter(boxes[..20].iter().map(|&aabb| tape.frustum_near(aabb)).chain([camera]));
        each_tree_of(cube(f32::MIN, f32::MAX), &boxes, |tree| {
            for view in &views {
                let expected = Vec::from_iter((0..200).filter(|&id| view.touches(boxes[id as usize])));
                assert_eq!(found(tree, view), expected);
                assert_eq!(found::<3>(tree, &view.planes()), expected);
            }
        });
    }
}

#[test]
fn a_root_that_is_left_with_one_child_gives_way_to_it() {
    let mut tree = boxwood::Bvh2::new();
    let huddle = (0..6).map(|id| (id, strip(id as f32, id as f32 + 1.0)));
    tree.rebuild(huddle.chain((6..9).map(|id| (id, strip(0.0, 1e3))))).unwrap();
    tree.optimize();
    assert_eq!(tree.height(), 2);
    (6..9).for_each(|id| assert!(tree.remove(id).is_some()));
    tree.validate().unwrap();
    assert_eq!(tree.height(), 1);
}

/// An insertion starts from the node where the last one stopped, unless that has been freed.
#[test]
fn an_item_goes_back_where_its_node_has_just_been_freed() {
    let tile = |id: u32| strip(id as f32, id as f32 + 1.0);
    for (len, removed) in (10..50).flat_map(|len| [3, 6, len - 2, len - 1].map(|removed| (len, removed))) {
        let mut tree = boxwood::Bvh2::new();
        (0..len).for_each(|id| tree.insert(id, tile(id)).unwrap());
        (len - removed..len).rev().for_each(|id| assert!(tree.remove(id).is_some()));
        tree.insert(len - 1, tile(len - 1)).unwrap();
        tree.validate().unwrap();
        assert_eq!(found(&tree, strip(0.0, 50.0)), Vec::from_iter((0..len - removed).chain([len - 1])));
    }
}
