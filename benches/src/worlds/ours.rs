//! Boxwood's growing worlds.

use std::hint::black_box;

use boxwood::internal::space::{AnyPose, Dim, PoseOf, Space};
use boxwood::{
    BakedMesh, Ball3, Body, Capsule2, Capsule3, Circle2, Collider2, Collider3, CollisionWorld, ConvexPolygon2,
    ConvexShape, Cuboid3, Hull3, Pose2, Pose3, Ray, WorldShape,
};
use boxwood_peers::{Round, each, or_miss};

use super::scene::{BODIES, Figure, Place, SWEPT_HALF_SPINE, SWEPT_RADIUS, Scene, Task};

const VALID: &str = "the scene is valid";

pub fn flat(scene: &Scene<2>) -> Round<'_> {
    let capsule = |half_spine: f32, radius| Capsule2::new([0.0; 2], 2.0 * half_spine, radius, [0.0, 1.0]).expect(VALID);
    let shape = |figure| match figure {
        Figure::Ball { radius } => Collider2::from(Circle2::new([0.0; 2], radius).expect(VALID)),
        Figure::Capsule { half_spine, radius } => capsule(half_spine, radius).into(),
        Figure::Box { half_size } => ConvexPolygon2::rectangle([0.0; 2], half_size).expect(VALID).into(),
        Figure::Hull(index) => ConvexPolygon2::hull(&scene.hulls[index]).expect(VALID).into(),
    };
    let pose = |(at, [x, y, ..]): Place<2>| Pose2::from_direction(at, [x, y]).expect(VALID);
    enter(scene, shape, pose, capsule(SWEPT_HALF_SPINE, SWEPT_RADIUS))
}

pub fn solid(scene: &Scene<3>) -> Round<'_> {
    let hulls = Vec::from_iter(scene.hulls.iter().map(|corners| Hull3::new(corners).expect(VALID)));
    let capsule =
        |half_spine: f32, radius| Capsule3::new([0.0; 3], 2.0 * half_spine, radius, [0.0, 1.0, 0.0]).expect(VALID);
    let shape = |figure| match figure {
        Figure::Ball { radius } => Collider3::from(Ball3::new([0.0; 3], radius).expect(VALID)),
        Figure::Capsule { half_spine, radius } => capsule(half_spine, radius).into(),
        Figure::Box { half_size } => Cuboid3::new([0.0; 3], half_size).expect(VALID).into(),
        Figure::Hull(index) => hulls[index].clone().into(),
    };
    enter(scene, shape, |(at, turn)| Pose3::new(at, turn), capsule(SWEPT_HALF_SPINE, SWEPT_RADIUS))
}

fn enter<'a, const D: usize, S, C>(
    scene: &'a Scene<D>,
    shape: impl Fn(Figure<D>) -> S,
    pose: impl Fn(Place<D>) -> PoseOf<D> + 'a,
    capsule: C,
) -> Round<'a>
where
    Dim<D>: Space<D>,
    S: WorldShape<D> + From<BakedMesh<D>> + 'a,
    C: ConvexShape<D> + Copy + std::ops::Add<[f32; D], Output = C> + 'a,
{
    let mut world = CollisionWorld::<D, S>::new();
    let bodies =
        (0..).zip(&scene.bodies).map(|(id, &(figure, place))| (id, shape(figure), pose(place), Body::moving()));
    world.insert_many(bodies).expect(VALID);
    world.insert(BODIES as u64, scene.level.bake(), AnyPose::IDENTITY, Body::fixed()).expect(VALID);
    world.optimize();
    world.step().expect(VALID);
    let shots =
        || scene.shots.get_or_init(|| scene.draw_shots(|from| world.overlapping(&(capsule + from)).next().is_none()));
    match scene.task {
        Task::Step(_) => scene.play(
            move || world.clone(),
            move |world, places, tally| {
                world
                    .set_poses((0..).zip(places).map(|(id, &place)| (id, pose(place))))
                    .and(world.step())
                    .expect(VALID);
                world.began().for_each(|pair| tally.note(pair, true));
                world.ended().for_each(|pair| tally.note(pair, false));
            },
        ),
        Task::Ray => {
            each(shots(), move |(from, way)| or_miss(black_box(world.cast_ray(&Ray::new(from, way))).map(|hit| hit.t)))
        }
        Task::Sweep => {
            each(shots(), move |(from, way)| or_miss(black_box(world.sweep(&(capsule + from), way)).map(|hit| hit.t)))
        }
    }
}
