//! How cost follows the input.

use super::{Study, ours};
use crate::ours::bvh::optimized;
use crate::report::{figure, marked};
use crate::rows::{BROAD, MAIN};
use crate::scene::AnyScene;
use crate::work::Work;

pub const BROAD_SHARE: Study = Study {
    name: "broad-share",
    group: "broad",
    about: "A step with 100% moving over one with 1% moving; at least 20",
    slow: false,
    columns: &["Scene", "1%, ns", "100%, ns", "Ratio"],
    fill: |session, table| {
        for name in BROAD.scenes {
            let Some(scene) = session.scene(name)? else { continue };
            let time = |one_in| ours(&BROAD.alone().race(session, Work::Step(one_in), &scene)?);
            let (few, all) = (time(100)?, time(1)?);
            table.line(name, &[figure(few), figure(all), marked(all / few, all / few < 20.0)]);
        }
        Ok(())
    },
};

pub const AWKWARD: Study = Study {
    name: "awkward",
    group: "steady",
    about: "Time on awkward input over the time on a crowd of the same size; at most 3",
    slow: false,
    columns: &["Scene", "build", "build-best", "insert"],
    fill: |session, table| {
        let times = |scene: &AnyScene| -> Result<Vec<f64>, String> {
            let works = [Work::Build, Work::BuildBest, Work::Insert];
            works.into_iter().map(|work| ours(&MAIN.alone().race(session, work, scene)?)).collect()
        };
        for size in ["3d-20k", "2d-20k"] {
            let usual = times(&AnyScene::generated(&format!("crowd-{size}"))?)?;
            for kind in ["outlier", "tile-row", "identical"] {
                let name = format!("{kind}-{size}");
                let Some(scene) = session.scene(&name)? else { continue };
                let ratios = times(&scene)?.into_iter().zip(&usual).map(|(time, usual)| time / usual);
                table.line(&name, &ratios.map(|ratio| marked(ratio, ratio > 3.0)).collect::<Vec<_>>());
            }
        }
        Ok(())
    },
};

pub const SCALE: Study = Study {
    name: "scale",
    group: "scale",
    about: "A 3D crowd of 100,000 and of 1,000,000, in ns; at a million, the best peer's time over ours is at least 1.3",
    slow: true,
    columns: &["Row", "100k", "1m", "Growth", "Peer, 100k", "Peer, 1m", "Its growth", "Ratio, 1m"],
    fill: |session, table| {
        let (small, large) = (AnyScene::generated("crowd-3d-100k")?, AnyScene::generated("crowd-3d-1m")?);
        for (name, work) in [
            ("build", Work::Build),
            ("insert", Work::Insert),
            ("box", Work::Overlap),
            ("box-ins", Work::OverlapInserted),
            ("ray", Work::Cast),
            ("nearest", Work::Nearest),
            ("frame-all", Work::FrameAll),
            ("frame-few", Work::FrameFew),
        ] {
            let (before, after) = (MAIN.race(session, work, &small)?, MAIN.race(session, work, &large)?);
            let (from, to) = (ours(&before)?, ours(&after)?);
            let peer = before.best_peer().zip(after.best_peer()).map(|((_, from), (_, to))| (from, to));
            let mut figures = growth(from, to).to_vec();
            if let Some((their_from, their_to)) = peer {
                figures.extend(growth(their_from, their_to));
                figures.push(marked(their_to / to, their_to / to < 1.3));
            }
            figures.resize(7, String::new());
            table.line(name, &figures);
        }
        let [from, to] = [small, large].map(|scene| match scene {
            AnyScene::Flat(scene) => optimized(&scene.boxes).memory_bytes() as f64 / scene.boxes.len() as f64,
            AnyScene::Solid(scene) => optimized(&scene.boxes).memory_bytes() as f64 / scene.boxes.len() as f64,
        });
        table.line("bytes per item", &[&growth(from, to)[..], &vec![String::new(); 4]].concat());
        Ok(())
    },
};

fn growth(from: f64, to: f64) -> [String; 3] {
    [figure(from), figure(to), marked(to / from, false)]
}
