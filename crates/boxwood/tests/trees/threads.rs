//! Queries run on many threads at once, and the `par_` calls do what the serial ones do.

use std::sync::Mutex;

use boxwood::{
    Ball3, Body, BorrowedBroadPhase, BorrowedBvh, BroadPhase3, Bvh3, DynamicAabbTree3, Layers, LooseOctree, Matches,
    Pose3, Queries, View, World3, fixed,
};
use boxwood_testkit::model::{Tape, check_queries, sorted};
use boxwood_testkit::{Rng, scenes};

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

/// A body's id, and where it is now, or `None` if it is gone.
type Change = (u32, Option<([f32; 3], Body)>);

/// Bodies that come, go and move over some frames, in the ways that lead a step to each of its searches.
fn history() -> Vec<Vec<Change>> {
    const BODIES: u32 = 2400;
    let mut rng = Rng::new(1);
    let mut places = Vec::from_iter((0..BODIES).map(|_| rng.point::<3>(0.0, 24.0)));
    let mut nudge = |id: u32| {
        let place = &mut places[id as usize];
        *place = place.map(|x| x + rng.range(-0.2, 0.2));
        (id, Some((*place, if id.is_multiple_of(7) { Body::fixed() } else { Body::moving() })))
    };
    let bullet = Body::moving().layers(Layers::bit(5)).meets(Layers::DEFAULT);
    vec![
        (0..BODIES).map(&mut nudge).collect(),
        (0..BODIES).map(&mut nudge).collect(),
        // Enough for two jobs, and too few to search all at once.
        (0..BODIES).filter(|id| id % 7 != 0).take(513).map(&mut nudge).collect(),
        (0..BODIES).map(|id| if id % 5 == 0 { (id, None) } else { nudge(id) }).collect(),
        // A pile whose overlaps are useless, and then a burst of events in one job's part.
        (BODIES..BODIES + 600).map(|id| (id, Some(([9.0; 3], bullet)))).collect(),
        (0..BODIES).map(|id| if id < 150 { (id, Some(([20.0; 3], Body::moving()))) } else { nudge(id) }).collect(),
        (0..BODIES).map(&mut nudge).collect(),
        vec![],
    ]
}

/// Plays the history with the serial step, and then on each pool with the other. `play` lists what each step leaves.
fn assert_same_steps<T: PartialEq + Sync>(play: impl Fn(bool) -> Vec<[Vec<T>; 3]> + Sync) {
    let expected = play(false);
    assert!(expected[1..4].iter().flatten().all(|list| !list.is_empty()));
    on_each_pool(|| assert_eq!(play(true).iter().zip(&expected).position(|(found, expected)| found != expected), None));
}

#[test]
fn a_broad_phase_on_threads_leaves_the_same_events_and_pairs() {
    assert_same_steps(|is_parallel| {
        let mut phase = BroadPhase3::new();
        Vec::from_iter(history().into_iter().map(|frame| {
            for (id, change) in frame {
                match change.map(|(at, body)| (boxwood::Aabb3::from_point(at).expanded(0.5), body)) {
                    Some((aabb, _)) if phase.contains(id) => phase.update(id, aabb).unwrap(),
                    Some((aabb, body)) => phase.insert(id, aabb, body).unwrap(),
                    None => _ = phase.remove(id),
                }
            }
            if is_parallel { phase.par_step() } else { phase.step() }.unwrap();
            phase.validate().unwrap();
            [phase.began().collect(), phase.ended().collect(), phase.pairs().collect()]
        }))
    });
}

#[test]
fn a_world_on_threads_leaves_the_same_events_and_pairs() {
    assert_same_steps(|is_parallel| {
        let (mut world, ball) = (World3::new(), Ball3::new([0.0; 3], 0.5).unwrap());
        Vec::from_iter(history().into_iter().take(5).map(|frame| {
            for (id, change) in frame.into_iter().map(|(id, change)| (u64::from(id), change)) {
                match change.map(|(at, body)| (Pose3::new(at, [0.0, 0.0, 0.0, 1.0]), body)) {
                    Some((pose, _)) if world.contains(id) => world.set_pose(id, pose).unwrap(),
                    Some((pose, body)) => world.insert(id, ball, pose, body).unwrap(),
                    None => _ = world.remove(id),
                }
            }
            if is_parallel { world.par_step() } else { world.step() }.unwrap();
            world.validate().unwrap();
            [world.began().collect(), world.ended().collect(), world.pairs().collect()]
        }))
    });
}
