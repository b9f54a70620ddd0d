//! The rows that race meshes of triangles.

mod box3d;
mod embree;
mod level;
mod parry;
mod walk;

use std::hint::black_box;
use std::num::NonZeroUsize;

use boxwood::{Capsule3, Collide3, Mesh3, Ray3};
use boxwood_peers::{Round, each, or_miss};
use boxwood_testkit::obj::Obj;

use crate::race::{Entry, Heat, Tolerance, race};
use crate::report::Heading;
use crate::session::Session;
use level::{Level, Shot};

const SCENES: &[&str] = &["dungeon", "zdm2"];

/// A graze is a matter of rounding. By `f64` distances, parry's sweeps stop up to this share of a height short.
const CLOSE: Tolerance = Tolerance { relative: 2e-3, grazing: 0.01 };
/// Box3D's triangles have one side, and its sweeps stop 5 mm deep.
const LOOSE: Tolerance = Tolerance { relative: 0.1, grazing: 0.4 };

/// The work of a row. Each query is answered by the `t` of its hit, or for `Blocks` by whether there is one.
#[derive(Clone, Copy)]
enum Task {
    Cast,
    Blocks,
    /// A character's capsule moves by so many of its heights.
    Sweep(f32),
    Build,
}

const fn heading(name: &'static str, target: f64, about: &'static str) -> Heading {
    Heading { name, group: "meshes", about, target, slow: false }
}

const ROWS: [(Heading, Task); 5] = [
    (heading("mesh-ray", 1.0, "The closest hit, from just off a random triangle in a random direction"), Task::Cast),
    (heading("mesh-blocks", 1.0, "Any hit, between two points just off random triangles"), Task::Blocks),
    (heading("mesh-sweep-short", 1.5, "A capsule near a floor, moved a tenth of its height"), Task::Sweep(0.1)),
    (heading("mesh-sweep-long", 1.5, "The same, moved ten heights"), Task::Sweep(10.0)),
    (heading("mesh-build", 1.0, "A bake, for each triangle, with the peers finding neighbours too"), Task::Build),
];

pub fn run(session: &mut Session) -> Result<(), String> {
    for (heading, task) in ROWS {
        session.compare(&heading, SCENES, |session, name| {
            on_level(session, name, |level, mesh, capsule| heat(session, level, mesh, capsule, task))
        })?;
    }
    session.compare(&walk::HEADING, SCENES, |session, name| {
        on_level(session, name, |level, mesh, capsule| walk::heat(session, level, mesh, capsule))
    })
}

/// Runs a heat on a level, its mesh and its character, if the levels were given.
fn on_level(
    session: &Session,
    name: &str,
    heat: impl FnOnce(&Level, &Mesh3, Capsule3) -> Result<Heat, String>,
) -> Result<Option<Heat>, String> {
    let Some(folder) = &session.options.levels else { return Ok(None) };
    let obj = Obj::read(folder.join(name).with_extension("obj"))?;
    let level = &Level::new(obj.vertices.clone(), obj.triangles());
    let mesh = &Mesh3::new(&level.vertices, &level.triangles).map_err(|error| error.to_string())?;
    let capsule = Capsule3::new([0.0; 3], 2.0 * level.half_spine(), level.radius(), [0.0, 1.0, 0.0]);
    heat(level, mesh, capsule.map_err(|error| error.to_string())?).map(Some)
}

fn heat(session: &Session, level: &Level, mesh: &Mesh3, capsule: Capsule3, task: Task) -> Result<Heat, String> {
    let shots = &match task {
        Task::Cast => level.rays(),
        Task::Blocks => level.sight_lines(),
        Task::Sweep(heights) => level.moves(heights, |middle| !(capsule + middle).overlaps(mesh)),
        Task::Build => Vec::new(),
    };
    let ours = || match task {
        Task::Cast => {
            each(shots, |(from, way)| or_miss(black_box(mesh.cast_ray(&Ray3::new(from, way))).map(|hit| hit.t)))
        }
        Task::Blocks => each(shots, |(from, way)| mesh.blocks(&Ray3::new(from, way).with_max(1.0)).into()),
        Task::Sweep(_) => each(shots, |(from, way)| or_miss((capsule + from).sweep(way, mesh).map(|hit| hit.t))),
        Task::Build => builds(|| Mesh3::new(&level.vertices, &level.triangles)),
    };
    // An AVX2 build meets Embree at its best, and any other like for like.
    let load = |folder: &_| embree::Scene::new(folder, level, boxwood::SIMD_BACKEND != "AVX2");
    let embree = session.options.embree.as_deref().filter(|_| matches!(task, Task::Cast | Task::Blocks)).map(load);
    let embree = embree.transpose().map_err(|error| format!("cannot load Embree: {error:?}"))?;
    let two_sided = || {
        let embree = embree.as_ref().map(|scene| match task {
            Task::Cast => each(shots, |shot| scene.cast(shot).into()),
            _ => each(shots, |shot| scene.blocks(shot).into()),
        });
        let rounds = [("boxwood", Some(ours())), ("Embree", embree), ("parry", Some(parry::enter(level, task, shots)))];
        Vec::from_iter(rounds.into_iter().filter_map(|(name, round)| Some(entry(name, round?))))
    };
    let heights = if let Task::Sweep(heights) = task { heights.min(1.0) } else { 1.0 };
    let close = Tolerance { relative: CLOSE.relative / f64::from(heights), ..CLOSE };
    session.options.wants_contender("parry").then(|| race(two_sided(), close, Some(NonZeroUsize::MIN))).transpose()?;
    let mut entries = two_sided();
    entries.push(entry("Box3D", box3d::enter(level, task, shots)));
    let operations = if matches!(task, Task::Build) { level.triangles.len() } else { shots.len() };
    Ok(Heat { standings: session.race(entries, LOOSE)?, operations })
}

fn entry<'a>(name: &'static str, round: Round<'a>) -> Entry<'a> {
    Entry { name, is_ours: name == "boxwood", round }
}

/// A round that makes a mesh, and drops it off the clock.
fn builds<'a, T>(build: impl Fn() -> T + 'a) -> Round<'a> {
    Box::new(move |clock| drop(black_box(clock.lap(|_| build()))))
}
