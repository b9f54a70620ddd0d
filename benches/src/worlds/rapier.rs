//! rapier's `CollisionPipeline` and query pipeline.
//!
//! Every collider is a sensor with no rigid body, so that a step tests for overlap and makes no manifold.

use std::sync::Mutex;

/// The names of the two ways to fatten the broad phase's boxes.
const MARGINS: [(&str, bool); 2] = [("rapier", false), ("rapier (adaptive margin)", true)];

/// Two ids, and whether their pair began.
type Event = ((u64, u64), bool);

#[derive(Default)]
struct Events(Mutex<Vec<Event>>);

/// The two crates have the same names, and share no trait.
macro_rules! peer {
    ($module:ident, $rapier:ident, $d:literal, $mesh:ident, $pose:expr) => {
        pub mod $module {
            use std::hint::black_box;

            use boxwood_peers::{Round, each, or_miss};
            use $rapier::parry::query::ShapeCastOptions;
            use $rapier::prelude::*;

            use super::super::scene::{Figure, Place, SWEPT_HALF_SPINE, SWEPT_RADIUS, Scene, Task};
            use super::{Events, MARGINS};

            impl EventHandler for Events {
                fn handle_collision_event(
                    &self,
                    _: &RigidBodySet,
                    _: &ColliderSet,
                    event: CollisionEvent,
                    _: Option<&ContactPair>,
                ) {
                    let id = |handle: ColliderHandle| u64::from(handle.into_raw_parts().0);
                    self.0.lock().unwrap().push(((id(event.collider1()), id(event.collider2())), event.started()));
                }

                fn handle_contact_force_event(
                    &self,
                    _: f32,
                    _: &RigidBodySet,
                    _: &ColliderSet,
                    _: &ContactPair,
                    _: f32,
                ) {
                }

                fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
            }

            #[derive(Default)]
            struct World {
                pipeline: CollisionPipeline,
                islands: IslandManager,
                broad_phase: BroadPhaseBvh,
                narrow_phase: NarrowPhase,
                bodies: RigidBodySet,
                colliders: ColliderSet,
                handles: Vec<ColliderHandle>,
                events: Events,
            }

            impl World {
                fn new(colliders: &[Collider], is_adaptive: bool) -> Self {
                    let mut world = Self::default();
                    world.broad_phase.adaptive_change_detection_margin = is_adaptive;
                    world.handles = colliders.iter().map(|collider| world.colliders.insert(collider.clone())).collect();
                    world.step().for_each(drop);
                    world
                }

                fn step(&mut self) -> impl Iterator<Item = super::Event> {
                    let Self { pipeline, islands, broad_phase, narrow_phase, bodies, colliders, events, .. } = self;
                    pipeline.step(0.0, islands, broad_phase, narrow_phase, bodies, colliders, &(), events);
                    events.0.get_mut().unwrap().drain(..)
                }

                fn queries(&self) -> QueryPipeline<'_> {
                    let dispatcher = self.narrow_phase.query_dispatcher();
                    self.broad_phase.as_query_pipeline(
                        dispatcher,
                        &self.bodies,
                        &self.colliders,
                        QueryFilter::default(),
                    )
                }
            }

            fn pose((at, turn): Place<$d>) -> Pose {
                $pose(Vector::from(at), turn)
            }

            fn colliders(scene: &Scene<$d>) -> Vec<Collider> {
                let points = |points: &[[f32; $d]]| Vec::from_iter(points.iter().copied().map(Vector::from));
                let hull = |corners: &Vec<_>| SharedShape::convex_hull(&points(corners)).expect("a hull has a size");
                let hulls = Vec::from_iter(scene.hulls.iter().map(hull));
                let convex = scene.bodies.iter().map(|&(figure, place)| {
                    let shape = match figure {
                        Figure::Ball { radius } => SharedShape::ball(radius),
                        Figure::Capsule { half_spine, radius } => SharedShape::capsule_y(half_spine, radius),
                        Figure::Box { half_size } => SharedShape::new(Cuboid::new(half_size.into())),
                        Figure::Hull(index) => hulls[index].clone(),
                    };
                    (shape, pose(place))
                });
                let level = super::$mesh(points(&scene.level.vertices), scene.level.parts.clone());
                let sensor = |(shape, pose)| {
                    let builder = ColliderBuilder::new(shape).position(pose).sensor(true);
                    builder
                        .active_collision_types(ActiveCollisionTypes::all())
                        .active_events(ActiveEvents::COLLISION_EVENTS)
                        .build()
                };
                convex.chain([(level, Pose::IDENTITY)]).map(sensor).collect()
            }

            /// Boxwood must have entered first, and so have chosen the queries.
            pub fn enter(scene: &Scene<$d>) -> Vec<(&'static str, Round<'_>)> {
                let colliders = colliders(scene);
                let Some(shots) = scene.shots.get() else {
                    let round = |is_adaptive| {
                        let colliders = colliders.clone();
                        scene.play(
                            move || World::new(&colliders, is_adaptive),
                            |world, places, tally| {
                                for (&handle, &place) in world.handles.iter().zip(places) {
                                    world.colliders[handle].set_position(pose(place));
                                }
                                world.step().for_each(|(pair, began)| tally.note(pair, began));
                            },
                        )
                    };
                    return MARGINS.map(|(name, is_adaptive)| (name, round(is_adaptive))).into();
                };
                let (world, capsule) = (World::new(&colliders, false), Capsule::new_y(SWEPT_HALF_SPINE, SWEPT_RADIUS));
                let round = if matches!(scene.task, Task::Ray) {
                    each(shots, move |(from, way)| {
                        let hit =
                            world.queries().cast_ray_and_get_normal(&Ray::new(from.into(), way.into()), f32::MAX, true);
                        or_miss(black_box(hit).map(|(_, hit)| hit.time_of_impact))
                    })
                } else {
                    each(shots, move |(from, way)| {
                        let (start, options) =
                            (Pose::from_translation(from.into()), ShapeCastOptions::with_max_time_of_impact(1.0));
                        let hit = world.queries().cast_shape(&start, way.into(), &capsule, options);
                        or_miss(black_box(hit).map(|(_, hit)| hit.time_of_impact))
                    })
                };
                vec![("rapier", round)]
            }
        }
    };
}

fn walls(vertices: Vec<rapier2d::math::Vector>, edges: Vec<[u32; 2]>) -> rapier2d::geometry::SharedShape {
    rapier2d::geometry::SharedShape::polyline(vertices, Some(edges))
}

fn ground(vertices: Vec<rapier3d::math::Vector>, triangles: Vec<[u32; 3]>) -> rapier3d::geometry::SharedShape {
    rapier3d::geometry::SharedShape::trimesh(vertices, triangles).expect("a level has triangles")
}

peer!(flat, rapier2d, 2, walls, |at, [cos, sin, ..]: [f32; 4]| Pose::from_parts(
    at,
    Rotation::from_cos_sin_unchecked(cos, sin)
));
peer!(solid, rapier3d, 3, ground, |at, turn| Pose::from_parts(at, Rotation::from_array(turn)));
