//! The worst frame, and the ten-thousandth.

use std::time::Duration;

use boxwood::{Aabb, Bvh};
use boxwood_peers::{Round, each};
use boxwood_testkit::{Rng, scenes};

use super::Study;
use crate::Scene;
use crate::ours::{VALID, bvh::optimized, loose, select};
use crate::race::{Entry, Tolerance};
use crate::report::{figure, marked};
use crate::rows::MAIN;
use crate::scene::{AnyScene, STANDARD};
use crate::session::Session;
use crate::work::{FEW, Work};

pub const WORST_FRAME: Study = Study {
    name: "worst-frame",
    group: "steady",
    about: "The slowest of 240 frames of `frame-all` over the median one; at most 2",
    slow: true,
    columns: &["Scene", "Median, µs", "Slowest, µs", "Its number", "Ratio"],
    fill: |session, table| {
        for name in STANDARD {
            let Some(scene) = session.scene(name)? else { continue };
            // A maximum shows noise that a sum hides, so it gets three races' rounds.
            let race = || MAIN.alone().race(session, Work::LongFrameAll, &scene).map(|heat| heat.standings);
            for mut standing in race()? {
                [race()?, race()?].concat().iter().for_each(|again| standing.record(&again.laps));
                let mut frames: Vec<_> = standing.laps.iter().map(|lap| lap.as_secs_f64() * 1e6).zip(1..).collect();
                frames.sort_by(|a, b| a.0.total_cmp(&b.0));
                let ((median, _), (slowest, number)) = (frames[frames.len() / 2], frames[frames.len() - 1]);
                let ratio = marked(slowest / median, slowest > 2.0 * median);
                table.line(name, &[figure(median), figure(slowest), number.to_string(), ratio]);
            }
        }
        Ok(())
    },
};

pub const AGEING: Study = Study {
    name: "ageing",
    group: "steady",
    about: "Box queries after 10,000 frames of drift and teleports, over those after `optimize`; at most 1.6",
    slow: true,
    columns: &["Scene", "Aged, ns", "Optimised, ns", "Ratio"],
    fill: |session, table| {
        for name in STANDARD.iter().filter(|&&name| name != "crowd-3d-100k") {
            let times = match session.scene(name)? {
                Some(AnyScene::Flat(scene)) => aged_and_optimized(session, &scene)?,
                Some(AnyScene::Solid(scene)) => aged_and_optimized(session, &scene)?,
                None => continue,
            };
            if let [aged, best] = times[..] {
                table.line(name, &[figure(aged), figure(best), marked(aged / best, aged > 1.6 * best)]);
            }
        }
        Ok(())
    },
};

fn aged_and_optimized<const D: usize>(session: &Session, scene: &Scene<D>) -> Result<Vec<f64>, String> {
    const FRAMES: usize = 10_000;
    const TELEPORTS: f32 = 0.01;

    let (mut tree, mut boxes) = (optimized(&scene.boxes), scene.boxes.clone());
    let (motion, mut rng) = (scene.drift(1, FRAMES), Rng::new(7));
    for frame in 0..FRAMES {
        for &(id, velocity) in motion.velocities.iter().skip(frame % FEW).step_by(FEW) {
            let aabb = &mut boxes[id as usize];
            *aabb = if rng.chance(TELEPORTS) {
                Aabb::from_center_half_size(scene.near_item(&mut rng, 1.0), aabb.half_size())
            } else {
                aabb.translated(velocity)
            };
            tree.update(id, *aabb).expect(VALID);
        }
    }
    let (best, queries) = (optimized(&boxes), Scene::new(boxes).cubes());
    let round = |tree: Bvh<D>| each(&queries, move |aabb| select(&tree, aabb) as f64);
    let entries = vec![entry("boxwood, aged", round(tree)), entry("boxwood, optimised", round(best))];
    let standings = session.race(entries, Tolerance::EXACT)?;
    Ok(standings.iter().map(|standing| standing.total().as_nanos() as f64 / queries.len() as f64).collect())
}

pub const SWARM: Study = Study {
    name: "swarm",
    group: "loose",
    about: "The median frame of a swarm that roams a loose tree for 100,000 frames, in µs, by quarter",
    slow: true,
    columns: &["Scene", "First", "Second", "Third", "Fourth", "Fourth / first"],
    fill: |session, table| {
        for (name, round) in [("crowd-3d-256", swarm::<3>(256)), ("crowd-2d-256", swarm::<2>(256))] {
            let entries = session.options.wants_scene(name).then(|| entry("boxwood", round));
            for mut standing in session.race(entries.into_iter().collect(), Tolerance::EXACT)? {
                let quarter = standing.laps.len() / 4;
                let medians: Vec<_> = standing.laps.chunks_mut(quarter).map(median_microseconds).collect();
                let mut figures: Vec<_> = medians.iter().copied().map(figure).collect();
                figures.push(marked(medians[3] / medians[0], false));
                table.line(name, &figures);
            }
        }
        Ok(())
    },
};

/// A crowd that moves as one and bounces off the walls of a far larger root. In each frame it also
/// queries with some of its boxes.
fn swarm<const D: usize>(count: usize) -> Round<'static> {
    const FRAMES: usize = 100_000;
    const ROOM: f32 = 200.0;

    let boxes = scenes::crowd::<D>(count);
    Box::new(move |clock| {
        let mut tree = loose::inserted(scenes::bounds(&boxes).expanded(ROOM), &boxes);
        let (mut offset, mut velocity) = ([0.0_f32; D], Rng::new(8).point::<D>(0.05, 0.3));
        for _ in 0..FRAMES {
            for axis in 0..D {
                if (offset[axis] + velocity[axis]).abs() > ROOM {
                    velocity[axis] *= -1.0;
                }
                offset[axis] += velocity[axis];
            }
            let moves: Vec<_> = (0..).zip(boxes.iter().map(|aabb| aabb.translated(offset))).collect();
            clock.lap(|answers| {
                loose::update(&mut tree, &moves);
                answers.push(moves.iter().step_by(FEW).map(|&(_, aabb)| select(&tree, aabb)).sum::<u64>() as f64);
            });
        }
    })
}

fn median_microseconds(laps: &mut [Duration]) -> f64 {
    laps.select_nth_unstable(laps.len() / 2).1.as_secs_f64() * 1e6
}

fn entry<'a>(name: &'static str, round: Round<'a>) -> Entry<'a> {
    Entry { name, is_ours: true, round }
}
