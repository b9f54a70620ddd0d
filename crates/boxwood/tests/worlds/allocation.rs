//! A fixed world never allocates, a growing one only to grow, and no query does.

use std::hint::black_box;

use boxwood::{Aabb3, Body, Collider3, Layers, Pose3, Ray3, fixed};
use boxwood_testkit::Rng;

use crate::allocator::allocations_in;
use crate::support::{FLOOR, anywhere, ball, crowd};

const BODIES: u64 = 60;

/// Makes every call on a world that holds a crowd.
macro_rules! play {
    ($world:ident) => {{
        let mut rng = Rng::new(1);
        for id in 0..8 {
            $world.set_poses((0..BODIES).map(|id| (id, anywhere(&mut rng)))).unwrap();
            let shape = $world.remove(id).unwrap();
            $world.insert(id, shape, anywhere(&mut rng), Body::moving()).unwrap();
            $world.set_pose(id + 1, anywhere(&mut rng)).and($world.set_shape(id + 2, ball(0.3))).unwrap();
            $world.set_body(id + 3, Body::fixed()).and($world.step()).unwrap();
            $world.set_pose(BODIES, Pose3::IDENTITY).unwrap_err();
        }
        $world.optimize();
        $world.shift_origin([1.0, 0.0, 0.0]).and($world.step()).unwrap();
        $world.validate().unwrap();

        let (ray, probe, mut contacts) = (Ray3::new([8.0, 5.0, 8.0], [0.1, -1.0, 0.1]), ball(3.0) + [8.0, 1.0, 8.0], 0);
        let view = $world.only(Layers::DEFAULT).except(1).filter(|id| id != 2);
        assert!(view.cast_ray(&ray).is_some() && view.blocks(&ray) && view.closest([0.0; 3], 9.0).is_some());
        assert!(view.sweep(&probe, [0.0, -9.0, 0.0]).is_some() && view.overlapping(&probe).count() > 1);
        assert_eq!(view.in_region(Aabb3::EVERYTHING).count(), $world.len() - 2);
        view.for_each_manifold(&probe, |_, _| contacts += 1);
        $world.for_each_contact(|low, high, _| contacts += usize::from($world.manifold(low, high).is_some()));
        assert!(contacts > 10 && $world.pairs_of(FLOOR).count() > 10);
        black_box(($world.began().count(), $world.ended().count(), $world.pairs().count()));
        $world.clear();
        $world.step().unwrap();
    }};
}

#[test]
fn a_fixed_world_never_allocates() {
    let source = crowd(BODIES);
    let bodies = source.iter().map(|(id, shape, pose, body)| (id, Collider3::as_fixed(shape), pose, body));
    let allocations = allocations_in(|| {
        let mut world = fixed::World3::<fixed::Collider3, 64, 256>::new();
        world.insert_many(bodies).unwrap();
        let snapshot = world.clone();
        play!(world);
        world.clone_from(&snapshot);
        world.copy_from(&snapshot).unwrap();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_growing_world_with_room_does_not_allocate() {
    let mut world = crowd(BODIES);
    world.reserve_pairs(256).unwrap();
    assert_eq!(allocations_in(|| play!(world)), 0);
}
