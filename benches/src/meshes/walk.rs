//! The row that races the mover against rapier's `KinematicCharacterController`.

use boxwood::{Body, Capsule3, Collide3, Mesh3, Mover3, Pose3, World3};
use boxwood_peers::Round;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;

use super::entry;
use super::level::{Level, Shot};
use crate::race::{Heat, Tolerance};
use crate::report::Heading;
use crate::session::Session;

pub const HEADING: Heading = Heading {
    name: "walk",
    group: "mover",
    about: "One move of a capsule under gravity, with steps and snapping",
    target: 5.0,
    slow: false,
};

const WALKERS: usize = 250;
const FRAMES: usize = 40;

/// In a character's heights, and frames of a thirtieth of a second: a run, under the Earth's gravity.
const SPEED: f32 = 0.08;
const GRAVITY: f32 = 0.006;
const STEP: f32 = 0.2;
const SKIN: f32 = 0.005;

/// rapier's names, with the gaps that it keeps, in skins. We keep a half.
const OFFSETS: [(&str, f32); 3] =
    [("rapier", 2.0), ("rapier (half the offset)", 1.0), ("rapier (twice the offset)", 4.0)];

/// The two take steps and corners in their own ways, so some characters end up apart.
const ROUGH: Tolerance = Tolerance { relative: 0.15, grazing: 0.3 };

/// A round in which each character runs straight on from its start. It answers with how far each got, in heights.
/// `slide` takes a position and a displacement, and gives a translation and whether that ends on the ground.
fn run<'a>(height: f32, starts: &'a [Shot], slide: impl Fn(Vector, Vector) -> (Vector, bool) + 'a) -> Round<'a> {
    Box::new(move |clock| {
        let mut walkers: Vec<_> = starts.iter().map(|&(start, _)| (Vector::from(start), 0.0)).collect();
        for _ in 0..FRAMES {
            clock.lap(|_| {
                for ((position, fall), &(_, [x, _, z])) in walkers.iter_mut().zip(starts) {
                    let across = Vector::new(x, 0.0, z).normalize() * SPEED;
                    let (translation, is_grounded) = slide(*position, across.with_y(-*fall - GRAVITY) * height);
                    (*position, *fall) = (*position + translation, if is_grounded { 0.0 } else { *fall + GRAVITY });
                }
            });
        }
        let gains = walkers.iter().zip(starts).map(|(walker, start)| (walker.0 - Vector::from(start.0)).with_y(0.0));
        clock.answers.extend(gains.map(|gain| f64::from(gain.length() / height)));
    })
}

fn rapier<'a>(level: &'a Level, starts: &'a [Shot], skins: f32) -> Round<'a> {
    let vertices = level.vertices.iter().copied().map(Vector::from).collect();
    let mesh = ColliderBuilder::trimesh(vertices, level.triangles.clone()).expect("a level has triangles").build();
    let (bodies, mut colliders, mut broad_phase) = (RigidBodySet::new(), ColliderSet::new(), BroadPhaseBvh::new());
    let aabb = mesh.compute_aabb();
    broad_phase.set_aabb(&IntegrationParameters::default(), colliders.insert(mesh), aabb);

    let length = |heights| CharacterLength::Absolute(heights * level.height);
    let controller = KinematicCharacterController {
        offset: length(skins * SKIN),
        autostep: Some(CharacterAutostep {
            max_height: length(STEP),
            min_width: length(0.05),
            include_dynamic_bodies: true,
        }),
        snap_to_ground: Some(length(STEP)),
        max_slope_climb_angle: 50f32.to_radians(),
        min_slope_slide_angle: 50f32.to_radians(),
        ..Default::default()
    };
    let capsule = Capsule::new_y(level.half_spine(), level.radius());
    run(level.height, starts, move |position, displacement| {
        let dispatcher = &rapier3d::parry::query::DefaultQueryDispatcher;
        let queries = broad_phase.as_query_pipeline(dispatcher, &bodies, &colliders, QueryFilter::default());
        let moved = controller.move_shape(
            1.0 / 30.0,
            &queries,
            &capsule,
            &Pose::from_translation(position),
            displacement,
            drop,
        );
        (moved.translation, moved.grounded)
    })
}

pub fn heat(session: &Session, level: &Level, mesh: &Mesh3, capsule: Capsule3) -> Result<Heat, String> {
    let wider = Capsule3::new([0.0; 3], capsule.length(), level.radius() + 4.0 * SKIN * level.height, [0.0, 1.0, 0.0]);
    let wider = wider.map_err(|error| error.to_string())?;
    let mut starts = level.moves(1.0, |middle| !(wider + middle).overlaps(mesh));
    starts.truncate(WALKERS);

    let mut world = World3::new();
    world.insert(0, mesh.clone(), Pose3::IDENTITY, Body::fixed()).map_err(|error| error.to_string())?;
    let (step, skin) = (STEP * level.height, SKIN * level.height);
    let mover = Mover3::new(Vector::Y).step_height(step).snap_distance(step).skin(skin);
    let ours = run(level.height, &starts, |position, displacement| {
        let motion = mover.slide(&world, &capsule.translated(position), displacement);
        (motion.translation().into(), motion.ground().is_some())
    });
    let theirs = OFFSETS.map(|(name, skins)| entry(name, rapier(level, &starts, skins)));
    let entries = [entry("boxwood", ours)].into_iter().chain(theirs).collect();
    Ok(Heat { standings: session.race(entries, ROUGH)?, operations: starts.len() * FRAMES })
}
