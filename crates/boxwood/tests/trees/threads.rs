//! Queries run on many threads at once, and the `par_` calls do what the serial ones do.

use std::sync::Mutex;

use boxwood::{BorrowedBroadPhase, BorrowedBvh, Bvh3, DynamicAabbTree3, LooseOctree, Matches, Queries, View, fixed};
use boxwood_testkit::model::{Tape, check_queries, sorted};
use boxwood_testkit::scenes;

use crate::support::{scattered, world};

const fn is_send_and_sync<T: Send + Sync>() {}

const _: () = {
    is_send_and_sync::<(Bvh3, LooseOctree, DynamicAabbTree3<String>, boxwood::BroadPhase3, boxwood::Error)>();
    is_send_and_sync::<(fixed::Bvh2<1>, BorrowedBvh<3>, BorrowedBroadPhase<2>, View<3>, Matches<3, boxwood::Aabb3, u32>)>(
    );
};

#[test]
fn threads_that_share_a_view_each_get_the_right_answers() {
    let (mut tree, items) = (Bvh3::new(), scattered(500, 1));
    tree.rebuild(&items).unwrap();
    let (view, oracle) = (tree.view(), &items.into_iter().collect());
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let mut tape = Tape::seeded(seed);
            scope.spawn(move || (0..50).for_each(|_| check_queries(view, oracle, &mut tape)));
        }
    });
}

#[test]
fn queries_nest_inside_the_closures_of_others() {
    let mut tree = Bvh3::new();
    tree.rebuild(scattered(500, 1)).unwrap();
    let mut pairs = 0;
    tree.for_each_pair(|a, b| {
        let around_a = tree.get(a).unwrap();
        let nearest = tree.nearest_with(world::<3>().min, f32::INFINITY, |id| {
            (id == b && tree.query(around_a).any(|other| other == id)).then_some(0.0)
        });
        assert_eq!(nearest.map(|neighbor| neighbor.id), Some(b));
        pairs += 1;
    });
    assert!(pairs > 50);
}

fn on_each_pool(mut test: impl FnMut() + Send) {
    for threads in [1, 2, 3, 8] {
        println!("{threads} threads");
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&mut test);
    }
}

fn pairs_in_order(tree: &Bvh3) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    tree.for_each_pair(|a, b| pairs.push((a, b)));
    pairs
}

#[test]
fn par_for_each_pair_finds_the_same_pairs() {
    for boxes in [vec![], scenes::crowd(5), scenes::mixed(5000), [scenes::crowd(2000), scenes::nested(60)].concat()] {
        let mut tree = Bvh3::new();
        tree.rebuild((0..).zip(boxes)).unwrap();
        let expected = sorted(pairs_in_order(&tree));
        on_each_pool(|| {
            let pairs = Mutex::new(Vec::new());
            tree.par_for_each_pair(|a, b| pairs.lock().unwrap().push((a, b)));
            assert_eq!(sorted(pairs.into_inner().unwrap()), expected);
        });
    }
}

#[test]
fn par_optimize_makes_the_same_tree() {
    for boxes in [vec![], scenes::crowd(9), scenes::mixed(5000), scenes::huge_range(600), scenes::tile_row(600)] {
        let mut tree = Bvh3::new();
        // Most of these ids are hashed.
        tree.rebuild((0..).step_by(7).zip(boxes)).unwrap();
        let mut expected = tree.clone();
        expected.optimize();
        on_each_pool(|| {
            let mut tree = tree.clone();
            tree.par_optimize();
            tree.validate().unwrap();
            // The nodes and the items come in the order of memory.
            assert!(tree.nodes().eq(expected.nodes()) && tree.iter().eq(expected.iter()));
        });
    }
}
