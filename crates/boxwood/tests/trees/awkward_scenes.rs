//! A tree takes its capacity of any boxes, in any order, after any history, and stays low.

use std::array::from_fn;

use boxwood::fixed::Error;
use boxwood::{Aabb, Layers};
use boxwood_testkit::Rng;
use boxwood_testkit::model::{Keyed, KeyedModel, Numbers, Style, Tape};

use crate::support::{cube, each_fixed_tree};

const ITEMS: usize = 2_000;

/// Rises from the least positive `f32` to the greatest, by a constant factor.
fn geometric(i: usize) -> f32 {
    f32::from_bits(1 + i as u32 * (f32::MAX.to_bits() / ITEMS as u32))
}

fn scenes<const D: usize>() -> Vec<(String, Vec<Aabb<D>>)> {
    let mut rng = Rng::new(1);
    let mut scenes = Vec::new();
    let mut add = |name: &str, item: &mut dyn FnMut(usize) -> Aabb<D>| {
        scenes.push((name.to_owned(), (0..ITEMS).map(item).collect()));
    };
    let on_x = |x: f32| Aabb::from_point(from_fn(|axis| if axis == 0 { x } else { 0.0 }));
    add("identical", &mut |_| cube(1.0, 2.0));
    add("largest", &mut |_| cube(f32::MIN, f32::MAX));
    add("nested outward", &mut |i| cube(-geometric(i), geometric(i)));
    add("nested inward", &mut |i| cube(0.0, geometric(ITEMS - 1 - i)));
    add("sorted", &mut |i| on_x(i as f32));
    add("ever farther", &mut |i| on_x(geometric(i)));
    add("ever nearer", &mut |i| Aabb::from_point([geometric(ITEMS - 1 - i); D]));
    add("to and fro", &mut |i| on_x(geometric(i) * [1.0, -1.0][i % 2]));
    add("ulps apart", &mut |i| on_x(f32::from_bits(1e30f32.to_bits() + i as u32)));
    add("clumps of nine", &mut |i| on_x(geometric(i - i % 9)));
    add("one outlier", &mut |i| Aabb::from_point(if i == 7 { [1e30; D] } else { rng.point(0.0, 1.0) }));
    add("crossed rods", &mut |i| {
        let at: [f32; D] = rng.point(0.0, 1.0);
        Aabb::from_points([-1e9, 1e9].map(|end| from_fn(|axis| if axis == i % D { end } else { at[axis] })))
    });
    for numbers in Numbers::PLAIN {
        let mut tape = Tape::seeded(2).in_style(Style { numbers, ..Style::default() });
        add(&format!("{numbers:?}"), &mut |_| tape.item_box());
    }
    scenes
}

fn endure<const D: usize>(tree: &mut dyn Keyed<D>, boxes: &[Aabb<D>], pairs: usize) {
    let (mut rng, mut tape) = (Rng::new(3), Tape::seeded(4));
    let mut check = |tree: &mut dyn Keyed<D>, items: &[(u32, Aabb<D>)]| {
        let mut model = KeyedModel::new(ITEMS);
        model.oracle = items.iter().copied().collect();
        model.check(tree, &mut tape);
        if items.len() == ITEMS {
            assert_eq!(tree.insert(u32::MAX, boxes[0]), Err(Error::Full));
        }
    };
    let mut items = Vec::from_iter((0..).zip(boxes.iter().copied()));
    items.iter().for_each(|&(id, aabb)| tree.insert(id, aabb).unwrap());
    check(tree, &items);

    // Thinning leaves nodes as empty as they may be, which is when most are needed.
    let (kept, removed): (Vec<_>, Vec<_>) = items.iter().partition(|item| item.0 % 8 < 3);
    removed.iter().for_each(|&(id, aabb)| assert_eq!(tree.remove(id), Some(aabb)));
    check(tree, &kept);
    removed.iter().rev().for_each(|&(id, aabb)| tree.insert(id, aabb).unwrap());
    check(tree, &items);
    let mut found = 0;
    tree.view().for_each_pair(|_, _| found += 1);
    assert_eq!(found, pairs);

    for (id, aabb) in &mut items {
        *aabb = rng.pick(boxes);
        tree.update(*id, *aabb).unwrap();
    }
    check(tree, &items);

    items.iter_mut().zip(boxes).for_each(|(item, &aabb)| item.1 = aabb);
    tree.update_many(&mut items.iter().copied()).unwrap();
    check(tree, &items);
    tree.rebuild(&mut items.iter().map(|&(id, aabb)| (id, aabb, Layers::DEFAULT))).unwrap();
    check(tree, &items);
    tree.optimize();
    check(tree, &items);

    rng.shuffle(&mut items);
    items.iter().for_each(|&(id, aabb)| assert_eq!(tree.remove(id), Some(aabb)));
    check(tree, &[]);
}

fn endure_every_scene<const D: usize>() {
    for (name, boxes) in scenes::<D>() {
        println!("scene: {name}");
        let root = boxes.iter().fold(cube(0.0, 1.0), |all, &aabb| all.union(aabb));
        let pairs = (0..ITEMS).map(|i| boxes[..i].iter().filter(|other| other.overlaps(boxes[i])).count()).sum();
        each_fixed_tree(root, ITEMS, |tree| endure(tree, &boxes, pairs));
    }
}

#[test]
#[ignore = "long: `cargo thorough` runs it"]
fn full_trees_stay_low_and_right_in_the_plane() {
    endure_every_scene::<2>();
}

#[test]
#[ignore = "long: `cargo thorough` runs it"]
fn full_trees_stay_low_and_right_in_space() {
    endure_every_scene::<3>();
}

/// The BVH's own limit, which its bound on the stack rests on, is lower than the promised one.
#[test]
fn insertions_that_push_against_the_height_limit_go_elsewhere() {
    const LIMIT: usize = 16;
    let mut tallest = 0;
    for (name, boxes) in scenes::<2>() {
        let mut tree = boxwood::Bvh2::new();
        for (id, &aabb) in (0..).zip(&boxes) {
            tree.insert(id, aabb).unwrap();
            assert!(tree.height() <= LIMIT, "{name}");
            tallest = tallest.max(tree.height());
        }
        tree.validate().unwrap();
    }
    assert_eq!(tallest, LIMIT, "no scene reaches the limit");
}
