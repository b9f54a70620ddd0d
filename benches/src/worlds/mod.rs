//! The rows that race whole worlds: a level's mesh, and convex shapes that move in it.

mod ours;
mod rapier;
mod scene;

use boxwood_testkit::mesh_oracle::Level;
use boxwood_testkit::obj::Obj;

use crate::race::{Entry, Heat, Tolerance};
use crate::report::Heading;
use crate::session::Session;
use scene::{Scene, Task};

const LEVELS: &[&str] = &["dungeon", "zdm2", "railroads"];
/// Each level, and the percentage of its bodies that move.
const STEPS: &[&str] = &[
    "dungeon-1",
    "dungeon-10",
    "dungeon-100",
    "zdm2-1",
    "zdm2-10",
    "zdm2-100",
    "railroads-1",
    "railroads-10",
    "railroads-100",
];

/// A graze is a matter of rounding, and parry's sweeps stop within a tolerance of their own.
const HITS: Tolerance = Tolerance { relative: 2e-3, grazing: 0.01 };
/// Each mover's number of pairs. Rounding decides a few.
const PAIRS: Tolerance = Tolerance { relative: 0.0, grazing: 0.001 };

const fn heading(name: &'static str, target: f64, about: &'static str) -> Heading {
    Heading { name, group: "worlds", about, target, slow: false }
}

const STEP: Heading = heading("world-step", 3.0, "Poses, a step and its events, for each of 10,000 shapes that moves");
const RAY: Heading = heading("world-ray", 2.0, "The closest hit in that world, with its normal");
const SWEEP: Heading = heading("world-sweep", 2.0, "The first hit of a capsule that moves up to ten units");

pub fn run(session: &mut Session) -> Result<(), String> {
    session.compare(&STEP, STEPS, |session, name| {
        let (level, percent) = name.split_once('-').expect("a level and a percentage");
        heat(session, level, Task::Step(percent.parse().expect("a percentage")))
    })?;
    session.compare(&RAY, LEVELS, |session, level| heat(session, level, Task::Ray))?;
    session.compare(&SWEEP, LEVELS, |session, level| heat(session, level, Task::Sweep))
}

fn heat(session: &Session, level: &str, task: Task) -> Result<Option<Heat>, String> {
    let Some(folder) = &session.options.levels else { return Ok(None) };
    let obj = Obj::read(folder.join(level).with_extension("obj"))?;
    let (flat, solid);
    let (operations, ours, theirs) = if level == "railroads" {
        flat = Scene::new(Level::<2>::from(&obj), task);
        (flat.operations(), ours::flat(&flat), rapier::flat::enter(&flat))
    } else {
        solid = Scene::new(Level::<3>::from(&obj), task);
        (solid.operations(), ours::solid(&solid), rapier::solid::enter(&solid))
    };
    let peers = theirs.into_iter().map(|(name, round)| Entry { name, is_ours: false, round });
    let entries = [Entry { name: "boxwood", is_ours: true, round: ours }].into_iter().chain(peers).collect();
    let standings = session.race(entries, if matches!(task, Task::Step(_)) { PAIRS } else { HITS })?;
    Ok(Some(Heat { standings, operations }))
}
