//! The work of a step follows what moved, and neither that nor a query's depends on history. Work is counted, not timed.

use std::cell::Cell;

use boxwood::{Body, Ray3, World3};
use boxwood_testkit::Rng;

use crate::support::{anywhere, at, ball, crowd};

const BODIES: u64 = 200;

/// The work of a step in which ten bodies move a little.
fn work_of_a_step(world: &mut World3) -> usize {
    world.step().unwrap();
    let mut ids = Vec::from_iter(world.iter().filter(|body| body.3.is_moving()).map(|body| body.0));
    ids.sort_unstable();
    for &id in &ids[..10] {
        world.set_pose(id, world.pose(id).unwrap().translated([0.01, 0.0, 0.0])).unwrap();
    }
    world.step().unwrap();
    world.as_fixed().step_work()
}

/// How many shapes some queries ask.
fn shapes_asked(world: &World3) -> usize {
    let (asked, mut rng) = (Cell::new(0), Rng::new(4));
    let view = world.filter(|_| asked.replace(asked.get() + 1) < usize::MAX);
    for _ in 0..20 {
        let (from, to) = (anywhere(&mut rng).translation(), anywhere(&mut rng).translation());
        view.cast_ray(&Ray3::between(from, to));
        view.closest(from, f32::INFINITY);
    }
    asked.get()
}

fn assert_as_good_as_new(mut world: World3) {
    let mut new = World3::new();
    new.insert_many(world.iter().map(|(id, shape, pose, body)| (id, shape.clone(), pose, body))).unwrap();
    let [old, new] = [&mut world, &mut new].map(|world| (work_of_a_step(world), shapes_asked(world)));
    assert!(old.0 <= 2 * new.0 && old.1 <= 2 * new.1, "{old:?} against {new:?}");
}

#[test]
fn a_step_in_which_nothing_moved_does_no_work() {
    let mut world = crowd(BODIES);
    let poses = Vec::from_iter(world.iter().map(|(id, _, pose, _)| (id, pose)));
    world.set_poses(&poses).and(world.set_body(0, Body::moving())).and(world.step()).unwrap();
    assert!(world.pairs().len() > 100);
    assert_eq!(world.as_fixed().step_work(), 0);
}

#[test]
fn pairs_at_rest_cost_nothing() {
    let mut world = crowd(BODIES);
    let alone = work_of_a_step(&mut world);
    world.insert_many((BODIES..BODIES + 60).map(|id| (id, ball(1.0), at(0.0, 50.0, 0.0), Body::moving()))).unwrap();
    assert!(work_of_a_step(&mut world) <= alone + 10 && world.pairs().len() > 1770);
}

#[test]
fn respawns_leave_no_trace() {
    let (mut world, mut rng) = (crowd(BODIES), Rng::new(5));
    for generation in 0..5 {
        for index in 0..BODIES {
            let shape = world.remove(generation << 32 | index).unwrap();
            world.insert((generation + 1) << 32 | index, shape, anywhere(&mut rng), Body::moving()).unwrap();
        }
        world.step().unwrap();
    }
    assert!(world.capacity() <= 2 * (BODIES as usize + 1));
    assert_as_good_as_new(world);
}

#[test]
fn a_past_peak_and_a_past_pile_leave_no_trace() {
    let (mut world, mut rng) = (crowd(BODIES), Rng::new(6));
    world.insert_many((BODIES..5 * BODIES).map(|id| (id, ball(0.1), anywhere(&mut rng), Body::moving()))).unwrap();
    world.set_poses((0..40).map(|id| (id, at(8.0, 0.0, 8.0)))).and(world.step()).unwrap();
    (40..5 * BODIES).for_each(|id| _ = world.remove(id));
    world.set_poses((0..40).map(|id| (id, anywhere(&mut rng)))).unwrap();
    assert_as_good_as_new(world);
}
