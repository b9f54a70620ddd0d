//! What a game counts on, with answers that can be worked out by hand.

use boxwood::{Aabb3, Body, CollisionWorld, Cuboid3, Layers, Mesh3, Pose3, Ray3, World3, fixed};
use boxwood_testkit::model::sorted;

use crate::support::{at, ball, floor};

#[test]
fn an_entity_that_takes_over_an_index_is_a_new_body() {
    let (trigger, first, second) = (1, 1 << 32 | 7, 2 << 32 | 7);
    let mut world = World3::new();
    world.insert(trigger, ball(5.0), Pose3::IDENTITY, Body::fixed()).unwrap();
    world.insert(first, ball(1.0), Pose3::IDENTITY, Body::moving()).and(world.step()).unwrap();
    world.remove(first);
    world.insert(second, ball(1.0), Pose3::IDENTITY, Body::moving()).unwrap();
    assert!(world.pairs_of(trigger).eq([first]) && world.pairs_of(second).eq([]));
    world.step().unwrap();
    assert!(world.ended().eq([(trigger, first)]) && world.began().eq([(trigger, second)]));

    world.remove(second);
    world.insert(second, ball(2.0), Pose3::IDENTITY, Body::moving()).and(world.step()).unwrap();
    assert_eq!([world.ended().len(), world.began().len(), world.pairs().len()], [0, 0, 1]);
}

#[test]
fn a_turn_within_the_same_box_is_seen() {
    let rod = Cuboid3::new([0.0; 3], [2.0, 0.1, 0.1]).unwrap();
    let turned = |sin: f32| Pose3::new([0.0; 3], [0.0, 0.0, sin, 0.9238795]);
    let mut world = World3::new();
    world.insert(1, rod, turned(0.38268343), Body::moving()).unwrap();
    world.insert(2, ball(0.25), at(1.0, -1.0, 0.0), Body::fixed()).and(world.step()).unwrap();
    let aabb = world.aabb(1);
    world.set_pose(1, turned(-0.38268343)).and(world.step()).unwrap();
    assert_eq!(world.aabb(1), aabb);
    assert!(world.began().eq([(1, 2)]));
}

#[test]
fn shapes_that_only_touch_are_a_pair_with_no_contact() {
    let mut world = World3::new();
    world.insert(1, floor(), Pose3::IDENTITY, Body::fixed()).unwrap();
    world
        .insert_many(
            [(2, at(3.0, 1.0, 5.0)), (3, at(3.0, 3.0, 5.0))].map(|(id, at)| (id, ball(1.0), at, Body::moving())),
        )
        .and(world.step())
        .unwrap();
    assert!(world.began().eq([(1, 2), (2, 3)]));
    world.for_each_contact(|low, high, _| panic!("{low} and {high} only touch"));
    assert!(world.manifold(1, 2).or(world.manifold(2, 3)).is_none());
}

#[test]
fn two_meshes_never_pair() {
    let mut world = CollisionWorld::<3, Mesh3>::new();
    world.insert_many([1, 2].map(|id| (id, floor(), Pose3::IDENTITY, Body::moving()))).and(world.step()).unwrap();
    assert_eq!((world.pairs().len(), world.manifold(1, 2).is_some()), (0, false));
}

#[test]
fn each_query_sees_a_move_before_any_step() {
    let mut world = World3::new();
    // A body in no layer is still seen where no layer is asked for.
    world.insert(4, ball(1.0), at(50.0, 0.0, 0.0), Body::moving().layers(Layers::NONE)).unwrap();
    world.set_pose(4, at(5.0, 0.0, 0.0)).unwrap();
    let (ray, probe) = (Ray3::new([0.0; 3], [2.0, 0.0, 0.0]), ball(1.0) + [3.5, 0.0, 0.0]);

    let hit = world.cast_ray(&ray).unwrap();
    assert_eq!((hit.id, hit.t, hit.point, hit.normal, hit.part), (4, 2.0, [4.0, 0.0, 0.0], [-1.0, 0.0, 0.0], 0));
    assert!(world.blocks(&ray) && !world.blocks(&ray.with_max(1.9)) && !world.except(4).blocks(&ray));
    assert!((world.sweep(&ball(1.0), [6.0, 0.0, 0.0]).unwrap().t - 0.5).abs() < 1e-6);
    assert!(world.overlapping(&probe).eq([4]) && world.filter(|id| id != 4).overlapping(&probe).eq([]));
    assert!(world.in_region(Aabb3::from_point([4.0, 1.0, 1.0])).eq([4]));
    let mut pushes = Vec::new();
    world.for_each_manifold(&probe, |id, manifold| pushes.push((id, manifold.push_out())));
    assert_eq!(pushes, [(4, [-0.5, 0.0, 0.0])]);
    let closest = |point, within| world.closest(point, within).map(|it| (it.id, it.distance, it.point));
    assert_eq!([closest([0.0; 3], 4.0), closest([0.0; 3], 3.9)], [Some((4, 4.0, [4.0, 0.0, 0.0])), None]);
    assert_eq!(closest([5.5, 0.0, 0.0], 0.0), Some((4, 0.0, [5.5, 0.0, 0.0])));
}

#[test]
fn every_only_of_a_chain_applies() {
    let (solid, hostile) = (Layers::bit(1), Layers::bit(2));
    let mut world = World3::new();
    let bodies = (1..).zip([solid, hostile, solid | hostile]);
    world
        .insert_many(bodies.map(|(id, layers)| (id, ball(1.0), Pose3::IDENTITY, Body::fixed().layers(layers))))
        .unwrap();
    assert_eq!(sorted(world.only(solid).in_region(Aabb3::EVERYTHING)), [1, 3]);
    assert_eq!(sorted(world.only(solid).only(hostile).in_region(Aabb3::EVERYTHING)), [3]);
}

#[test]
fn the_nearer_of_two_meshes_an_ulp_apart_is_hit_in_either_order() {
    let down = Ray3::new([3.0, 1.0, 5.0], [0.0, -1.0, 0.0]);
    for bodies in [[Body::fixed(), Body::moving()], [Body::moving(), Body::fixed()]] {
        let mut world = World3::new();
        world.insert(1, floor(), at(0.0, -f32::EPSILON, 0.0), bodies[0]).unwrap();
        world.insert(2, floor(), Pose3::IDENTITY, bodies[1]).unwrap();
        assert_eq!(world.cast_ray(&down).map(|hit| (hit.id, hit.t)), Some((2, 1.0)));
    }
}

#[test]
fn a_world_of_one_shape_pays_for_that_type_alone() {
    let (balls, any) =
        (size_of::<fixed::World3<boxwood::Ball3, 100, 0>>(), size_of::<fixed::World3<fixed::Collider3, 100, 0>>());
    assert!(any - balls >= 100 * (size_of::<fixed::Collider3>() - size_of::<boxwood::Ball3>() - 8), "{balls}, {any}");
}
