//! The rows that race contact manifolds.

mod box2d;
mod pairs;
mod parry;

use crate::race::{Entry, Heat, Tolerance};
use crate::report::Heading;
use crate::session::Session;
use pairs::{PAIRS, Pair, Pass, SCENES};

/// Box2D prefers one face to another by a slop, and either peer may find a corner's depth along a face's normal.
const TOLERANCE: Tolerance = Tolerance { relative: 2e-3, grazing: 0.02 };

struct Row {
    heading: Heading,
    peer: &'static str,
    enter: fn(&[Pair], &str) -> Pass<'static>,
    poses_each_time: bool,
}

const fn heading(name: &'static str, target: f64, about: &'static str) -> Heading {
    Heading { name, group: "contacts", about, target, slow: false }
}

const BOX2D: Row = Row {
    heading: heading("contact-box2d", 1.0, "The manifold of two shapes, of which half overlap"),
    peer: "Box2D",
    enter: |pairs, _| box2d::enter(pairs),
    poses_each_time: false,
};

const PARRY: Row = Row {
    heading: heading("contact-parry", 1.5, "The same manifolds"),
    peer: "parry",
    enter: |pairs, scene| parry::enter(pairs, scene.starts_with("box")),
    poses_each_time: false,
};

const POSED: &str = "The same, with `transformed` called for each pair";

const ROWS: [Row; 4] = [
    BOX2D,
    PARRY,
    Row { heading: heading("contact-posed", 1.0, POSED), poses_each_time: true, ..BOX2D },
    Row { heading: heading("contact-posed-parry", 1.0, POSED), poses_each_time: true, ..PARRY },
];

pub fn run(session: &mut Session) -> Result<(), String> {
    ROWS.iter().try_for_each(|row| {
        session.compare(&row.heading, SCENES, |session, scene| {
            let pairs = pairs::pairs(scene);
            let entry = |name, mut pass: Pass<'static>| Entry {
                name,
                is_ours: name == "boxwood",
                round: Box::new(move |clock| {
                    clock.answers.reserve(PAIRS);
                    clock.lap(&mut pass);
                }),
            };
            let ours = entry("boxwood", pairs::ours(&pairs, row.poses_each_time));
            let standings = session.race(vec![ours, entry(row.peer, (row.enter)(&pairs, scene))], TOLERANCE)?;
            Ok(Some(Heat { standings, operations: PAIRS }))
        })
    })
}
