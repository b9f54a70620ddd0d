//! Queries run on many threads at once.

use boxwood::{BorrowedBroadPhase, BorrowedBvh, Bvh3, DynamicAabbTree3, LooseOctree, Matches, Queries, View, fixed};
use boxwood_testkit::model::{Tape, check_queries};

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
