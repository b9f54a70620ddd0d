//! Our structures on the same work.

use boxwood_peers::Contender;

use super::Study;
use crate::Scene;
use crate::ours::Structure;
use crate::report::{Table, figure};
use crate::scene::AnyScene;
use crate::session::Session;
use crate::work::Work;

pub const SIDE_BY_SIDE: Study = Study {
    name: "side-by-side",
    group: "choice",
    about: "Our structures on the same work, in ns; a blank is work that the structure is not for",
    slow: true,
    columns: &["Scene and work", "Bvh", "Loose tree", "DynamicAabbTree", "BroadPhase"],
    fill: |session, table| {
        for name in ["crowd-3d-10k", "mixed-3d-10k", "crowd-2d-10k"] {
            match session.scene(name)? {
                Some(AnyScene::Flat(scene)) => fill(session, table, name, &scene)?,
                Some(AnyScene::Solid(scene)) => fill(session, table, name, &scene)?,
                None => {}
            }
        }
        Ok(())
    },
};

fn fill<const D: usize>(session: &Session, table: &mut Table, name: &str, scene: &Scene<D>) -> Result<(), String> {
    let structures: [Contender<D>; 4] = [
        Structure::Bvh.named("boxwood Bvh"),
        Structure::Loose.named("boxwood loose"),
        Structure::Dynamic.named("boxwood dynamic"),
        Structure::BroadPhase.named("boxwood broad phase"),
    ];
    for (label, work) in [
        ("insert", Work::Insert),
        ("move", Work::Move),
        ("move in a fat box", Work::FatMove),
        ("box", Work::OverlapInserted),
        ("ray", Work::Cast),
        ("frame-all", Work::FrameAll),
    ] {
        let heat = work.race(session, scene, &structures, &[])?;
        let time = |structure: Contender<D>| {
            let standing = heat.standings.iter().find(|standing| standing.name == structure.name);
            standing.map(|standing| figure(heat.nanoseconds(standing))).unwrap_or_default()
        };
        table.line(&format!("{name}, {label}"), &structures.map(time));
    }
    Ok(())
}
