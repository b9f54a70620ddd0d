//! The row that races manifolds of 3D shapes.

mod box3d;
mod ours;
mod parry;
mod scene;

use boxwood_peers::Round;
use std::num::NonZeroUsize;

use crate::race::{Entry, Heat, Tolerance, race};
use crate::report::Heading;
use crate::session::Session;

use scene::{PAIRS, SCENES, Scene};

const HEADING: Heading = Heading {
    name: "pair",
    group: "contacts",
    about: "One cold manifold of two posed 3D shapes that overlap, in world space",
    target: 2.0,
    slow: false,
};

/// A few of parry's depths are wrong.
const PARRY: Tolerance = Tolerance { relative: 1e-3, grazing: 0.01 };
/// Box3D prefers a face's normal to a shorter way out.
const BOX3D: Tolerance = Tolerance { relative: 5e-3, grazing: 0.1 };
/// At a triangle's edge it mostly does, and then sees only what lies over the face.
const BOX3D_TRIANGLES: Tolerance = Tolerance { grazing: 0.4, ..BOX3D };

pub fn run(session: &mut Session) -> Result<(), String> {
    session.compare(&HEADING, SCENES, |session, name| {
        let scene = Scene::new(name);
        scene.check_against_oracle();
        let ours = || entry("boxwood", ours::enter(&scene));
        let parry = || entry("parry", parry::enter(&scene));
        race(vec![ours(), parry()], PARRY, Some(NonZeroUsize::MIN))?;
        let tolerance = if scene.kinds.0 == "triangle" { BOX3D_TRIANGLES } else { BOX3D };
        let standings = session.race(vec![ours(), parry(), entry("Box3D", box3d::enter(&scene))], tolerance)?;
        Ok(Some(Heat { standings, operations: PAIRS }))
    })
}

fn entry<'a>(name: &'static str, round: Round<'a>) -> Entry<'a> {
    Entry { name, is_ours: name == "boxwood", round }
}
