//! Poses, shapes, baked data, worlds and the mover.

use core::array;
use core::hint::black_box;

use boxwood_core::prelude::*;
use boxwood_core::{
    BakedBvh2, Ball3, Body, Capsule2, Capsule3, Circle2, Collider2, Collider3, ConvexPolygon2, Cuboid3, Mesh2, Mesh3,
    Mover2, Mover3, Pose2, Pose3, Ray2, Ray3, Shape2, Shape3, World2, World3, include_baked,
};
use boxwood_firmware::{Crowd, Meter};
use fastrand::Rng;

use crate::boxes::FRAME;
use crate::{Part, ram_per_item};

const CALLS: usize = 64;

static LEVEL: &[u8] = include_baked!(concat!(env!("OUT_DIR"), "/level.bin"));
static WALL_BOXES: &[u8] = include_baked!(concat!(env!("OUT_DIR"), "/wall_boxes.bin"));
static HILLS: &[u8] = include_baked!(concat!(env!("OUT_DIR"), "/hills.bin"));

/// A part that has no capacity.
fn part<T>(program: &'static str, name: &'static str, work: &'static str) -> Part {
    Part { program, name, work, ram: size_of::<T>(), ram_per_item: None }
}

pub fn measure(meter: Meter) {
    let rng = &mut Rng::with_seed(1);
    let numbers = array::from_fn(|_| [(); 3].map(|()| 2.0 * rng.f32() - 1.0));
    poses_and_shapes(meter, &numbers);
    circle_world(meter);
    level(meter, &numbers);
    hills(meter, &numbers);
}

#[inline(never)]
fn poses_and_shapes(meter: Meter, numbers: &[[f32; 3]; CALLS]) {
    let plane = |i: usize| Pose2::new([numbers[i][0], numbers[i][1]], 4.0 * numbers[i][2]);
    let space = |i: usize| Pose3::from_axis_angle(numbers[i], numbers[CALLS - 1 - i], 4.0 * numbers[i][2]);
    part::<Pose2>("pose2", "`Pose2`", "`new`").measure(meter, CALLS, plane);
    part::<Pose3>("-", "`Pose3`", "`from_axis_angle`").measure(meter, CALLS, space);

    let kinds: [Shape2; 3] = [
        Circle2::new([0.0; 2], 0.6).unwrap().into(),
        Capsule2::new([0.0; 2], 1.0, 0.4, [0.0, 1.0]).unwrap().into(),
        ConvexPolygon2::regular([0.0; 2], 0.7, 4).unwrap().into(),
    ];
    let (poses, work) = (array::from_fn::<_, CALLS, _>(plane), "`manifold`");
    part::<Shape2>("-", "`Shape2`", "`transformed`").measure(meter, CALLS, |i| kinds[i % 3].transformed(poses[i]));
    let shapes: [_; CALLS] = array::from_fn(|i| kinds[i % 3].transformed(poses[i]));
    part::<Shape2>("manifold2", "`Shape2`", work)
        .measure(meter, CALLS, |i| shapes[i].manifold(&shapes[(i / 3 + 32) % CALLS]));

    let kinds: [Shape3; 3] = [
        Ball3::new([0.0; 3], 0.6).unwrap().into(),
        Capsule3::new([0.0; 3], 1.0, 0.4, [0.0, 1.0, 0.0]).unwrap().into(),
        Cuboid3::new([0.0; 3], [0.5; 3]).unwrap().into(),
    ];
    let shapes: [_; CALLS] = array::from_fn(|i| kinds[i % 3].transformed(space(i)));
    part::<Shape3>("manifold3", "`Shape3`", work)
        .measure(meter, CALLS, |i| shapes[i].manifold(&shapes[(i / 3 + 32) % CALLS]));
}

#[inline(never)]
fn circle_world(meter: Meter) {
    let (mut crowd, world, mut contacts) = (Crowd::<100>::new(100, 1.0), &mut World2::<Circle2, 100, 200>::new(), 0);
    for (id, aabb) in (0..).zip(&crowd.boxes) {
        let circle = Circle2::new([0.0; 2], aabb.half_size()[0]).unwrap();
        world.insert(id, circle, Pose2::from_translation(aabb.center()), Body::moving()).unwrap();
    }
    let cost = crowd.play(meter, &mut |boxes| {
        (0..).zip(boxes).for_each(|(id, aabb)| world.set_pose(id, Pose2::from_translation(aabb.center())).unwrap());
        world.step().unwrap();
        world.began().chain(world.ended()).for_each(|pair| _ = black_box(pair));
        world.for_each_contact(|_, _, contact| contacts += black_box(contact).points().len());
    });
    assert!(contacts > 0);
    let ram_per_item = ram_per_item!(World2<Circle2, N, 0>, World3<Ball3, N, 0>);
    let (name, ram) = ("`World2<Circle2, 100, 200>`", size_of_val(world));
    Part { program: "circle_world", name, work: FRAME, ram, ram_per_item }.print(cost);
}

/// Capsules near one of the level's pillars, of which about half touch it.
#[inline(never)]
fn level(meter: Meter, numbers: &[[f32; 3]; CALLS]) {
    let (boxes, level) = (BakedBvh2::from_bytes(WALL_BOXES).unwrap(), Mesh2::from_bytes(LEVEL).unwrap());
    let capsule = |x: f32, y: f32| Capsule2::new([4.0 + x, 4.0 + y], 1.0, 0.4, [0.0, 1.0]).unwrap();
    let capsules = numbers.map(|[x, y, _]| capsule(2.0 * x, 2.0 * y));
    let rays = numbers.map(|[x, y, _]| Ray2::new([0.0; 2], [x, y]).with_max(40.0));
    assert!(capsules.iter().any(|capsule| capsule.overlaps(&level)));
    part::<BakedBvh2>("baked_bvh", "`BakedBvh2` of 3,000 boxes", "a box query and a ray")
        .measure(meter, CALLS, |i| (boxes.query(capsules[i].aabb()).last(), boxes.cast(rays[i])));
    part::<Mesh2>("mesh2", "`Mesh2` of 3,000 walls", "a capsule's `manifold` and a ray")
        .measure(meter, CALLS, |i| (capsules[i].manifold(&level), level.cast_ray(&rays[i])));

    let world = &mut World2::<Collider2<'_>, 4, 4>::new();
    world.insert(0, level, Pose2::IDENTITY, Body::fixed()).unwrap();
    let (mover, beside) = (Mover2::new([0.0; 2]), capsule(1.3, 0.0));
    let slide = |i: usize| mover.slide(&*world, &beside, [-0.3, 0.2 * numbers[i][1]]);
    assert!(!slide(0).hits().is_empty());
    let ram_per_item = ram_per_item!(World2<Collider2<'_>, N, 0>, World3<Collider3<'_>, N, 0>);
    let (name, work) = ("`Mover2`, in a `World2<Collider2, 4, 4>`", "a capsule's `slide` into those walls");
    Part { program: "mover2", name, work, ram: size_of_val(world), ram_per_item }.measure(meter, CALLS, slide);
}

#[inline(never)]
fn hills(meter: Meter, numbers: &[[f32; 3]; CALLS]) {
    let hills = Mesh3::from_bytes(HILLS).unwrap();
    let above = numbers.map(|[x, _, z]| Capsule3::new([12.0 * x, 3.0, 12.0 * z], 1.0, 0.4, [0.0, 1.0, 0.0]).unwrap());
    let landed = |capsule: Capsule3, gap: f32| {
        capsule.translated([0.0, gap - 4.0 * capsule.sweep([0.0, -4.0, 0.0], &hills).unwrap().t, 0.0])
    };
    let (sunk, standing) = (above.map(|capsule| landed(capsule, -0.05)), above.map(|capsule| landed(capsule, 0.008)));
    let rays = above.map(|capsule| Ray3::new(capsule.center(), [1.0, -1.0, 0.5]));
    part::<Mesh3>("-", "`Mesh3` of 512 triangles", "a capsule's `manifold` and a ray")
        .measure(meter, CALLS, |i| (sunk[i].manifold(&hills).unwrap(), hills.cast_ray(&rays[i])));

    let world = &mut World3::<Collider3<'_>, 4, 4>::new();
    world.insert(0, hills, Pose3::IDENTITY, Body::fixed()).unwrap();
    let mover = Mover3::new([0.0, 1.0, 0.0]).step_height(0.3).snap_distance(0.2);
    let slide = |i: usize| mover.slide(&*world, &standing[i], [0.1 * numbers[i][1], -0.01, 0.1]).ground().unwrap();
    let (name, work) = ("`Mover3`, in a `World3<Collider3, 4, 4>`", "a capsule's `slide` over those triangles");
    Part { program: "-", name, work, ram: size_of_val(world), ram_per_item: None }.measure(meter, CALLS, slide);
}
