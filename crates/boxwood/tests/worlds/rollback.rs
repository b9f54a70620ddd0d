//! `clone_from` as a snapshot. The model checks replays of every kind of call.

use boxwood::{Body, Collider3, World3};
use boxwood_testkit::Rng;

use crate::allocator::allocations_in;
use crate::support::{FLOOR, anywhere, ball, crowd, describe};

/// Frames in which bodies move and go, and more come than there is room for.
fn play(world: &mut World3) -> Vec<String> {
    let mut rng = Rng::new(2);
    let frame = |frame: u64| {
        world.set_poses((10..30).map(|id| (id, anywhere(&mut rng)))).unwrap();
        world.remove(frame);
        world
            .insert_many((0..10).map(|id| ((frame + 1) << 32 | id, ball(0.5), anywhere(&mut rng), Body::moving())))
            .unwrap();
        world.step().unwrap();
        assert!(world.began().len() > 0);
        describe(world)
    };
    (0..6).map(frame).collect()
}

#[test]
fn a_replay_gives_the_same_events_in_the_same_order() {
    let (mut world, mut snapshot) = (crowd(30), crowd(100));
    world.remove(8);
    snapshot.clone_from(&world);
    let frames = play(&mut world);
    world.clone_from(&snapshot);
    assert_eq!(play(&mut world), frames);
    assert_eq!(play(&mut snapshot), frames);
}

#[test]
fn a_snapshot_shares_meshes_and_hulls_and_reuses_its_memory() {
    let (small, mut large) = (crowd(30), crowd(30));
    play(&mut large);
    let mut snapshot = large.clone();
    let allocations = allocations_in(|| [&small, &large, &small].into_iter().for_each(|it| snapshot.clone_from(it)));
    assert_eq!((allocations, describe(&snapshot)), (0, describe(&small)));

    let address = |world: &World3, id| match world.shape(id) {
        Some(Collider3::Mesh(mesh)) => mesh.as_bytes().as_ptr(),
        Some(Collider3::Hull(hull)) => hull.as_bytes().as_ptr(),
        other => panic!("{other:?}"),
    };
    assert_eq!([FLOOR, 2].map(|id| address(&snapshot, id)), [FLOOR, 2].map(|id| address(&small, id)));
}

#[test]
fn a_snapshot_of_few_bodies_after_a_peak_is_whole() {
    let (mut world, mut snapshot) = (crowd(0), World3::new());
    let mut rng = Rng::new(3);
    world.insert_many((0..1000).map(|id| (id, ball(0.1), anywhere(&mut rng), Body::fixed()))).unwrap();
    snapshot.clone_from(&world);
    for kept in [100, 400] {
        (0..1000).filter(|id| id % kept != 99).for_each(|id| _ = world.remove(id));
        world.step().unwrap();
        snapshot.clone_from(&world);
        assert_eq!(describe(&snapshot), describe(&world));
    }
}
