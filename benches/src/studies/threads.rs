//! The `par_` calls on two threads against the serial ones, and what that says of more.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use boxwood::{Aabb3, Ball3, Body, BroadPhase3, Capsule3, Collider3, Cuboid3, Pose3, World3, prelude::*};
use boxwood_peers::{Move, pair_mark};
use boxwood_testkit::scenes;

use super::Study;
use crate::Scene;
use crate::ours::VALID;
use crate::ours::bvh::optimized;
use crate::report::{figure, marked};

const ITEMS: usize = 100_000;
const ROUNDS: usize = 12;
const TARGET: f64 = 1.6;

/// Makes a call, on threads or not, and returns its time and a checksum of its result.
type Call<'a> = Box<dyn FnMut(bool) -> (Duration, u64) + 'a>;

type Prepare = fn(&Scene<3>) -> Call<'_>;

pub const THREADS: Study = Study {
    name: "threads",
    group: "threads",
    about: "100,000 items, in ns for each; on two threads a call is at least 1.6 times as fast. The serial share is \
            the one that gives this ratio by Amdahl's law, which then gives the last columns",
    slow: false,
    columns: &["Call", "Serial", "Two threads", "Ratio", "Serial share", "8 cores", "16 cores"],
    fill: |session, table| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().map_err(|error| error.to_string())?;
        let calls: [(_, Prepare); 4] =
            [("pairs", pairs), ("optimize", optimize), ("broad-step", broad_step), ("world-step", world_step)];
        for (kind, generate) in [("crowd", scenes::crowd as scenes::Generator<3>), ("mixed", scenes::mixed)] {
            let scene = Scene::new(generate(ITEMS));
            for (call, prepare) in calls {
                let name = format!("{call} {kind}-3d-100k");
                if session.options.wants_scene(&name) {
                    let rounds = session.options.rounds.map_or(ROUNDS, usize::from);
                    let [serial, parallel] = pool.install(|| race(prepare(&scene), rounds))?;
                    table.line(&name, &figures(serial, parallel));
                }
            }
        }
        Ok(())
    },
};

/// The best times of a call, serial and on threads, by the wall clock.
fn race(mut call: Call<'_>, rounds: usize) -> Result<[f64; 2], String> {
    let mut best = [Duration::MAX; 2];
    for _ in 0..rounds {
        let [(serial, expected), (parallel, found)] = [false, true].map(&mut call);
        if found != expected {
            return Err(format!("the checksum is {expected} on one thread, but {found} on two"));
        }
        best = [best[0].min(serial), best[1].min(parallel)];
    }
    Ok(best.map(|time| time.as_nanos() as f64 / ITEMS as f64))
}

/// The share is the Karp-Flatt metric, so it counts the cost of handing out work too.
fn figures(serial: f64, parallel: f64) -> [String; 6] {
    let ratio = serial / parallel;
    let share = (2.0 / ratio - 1.0).clamp(0.0, 1.0);
    let on = |cores: f64| format!("{:.1}", 1.0 / (share + (1.0 - share) / cores));
    [
        figure(serial),
        figure(parallel),
        marked(ratio, ratio < TARGET),
        format!("{:.0}%", 100.0 * share),
        on(8.0),
        on(16.0),
    ]
}

fn timed(call: impl FnOnce()) -> Duration {
    let start = Instant::now();
    call();
    start.elapsed()
}

/// A checksum that tells orders apart.
fn digest(values: impl Iterator<Item = u64>) -> u64 {
    values.fold(0, |sum, value| sum.wrapping_mul(31).wrapping_add(value))
}

fn pairs(scene: &Scene<3>) -> Call<'_> {
    let tree = optimized(&scene.boxes);
    Box::new(move |is_parallel| {
        // Summing every pair would time the threads' fight over one cache line.
        let sum = AtomicU64::new(0);
        let visit = |a: u32, b: u32| {
            if (a ^ b).is_multiple_of(64) {
                sum.fetch_add(pair_mark(a, b), Ordering::Relaxed);
            }
        };
        (
            timed(|| if is_parallel { tree.par_for_each_pair(visit) } else { tree.for_each_pair(visit) }),
            sum.into_inner(),
        )
    })
}

fn optimize(scene: &Scene<3>) -> Call<'_> {
    let mut tree = optimized(&scene.boxes);
    Box::new(move |is_parallel| {
        tree.rebuild((0..).zip(&scene.boxes)).expect(VALID);
        let time = timed(|| if is_parallel { tree.par_optimize() } else { tree.optimize() });
        (time, digest(tree.iter().map(|(id, _)| id.into())))
    })
}

/// Every item, after one frame of `frame-all`.
fn moved(scene: &Scene<3>) -> Vec<Move<3>> {
    (0..).zip(scene.drifted(1).boxes).collect()
}

/// The step alone, after all have moved.
fn broad_step(scene: &Scene<3>) -> Call<'_> {
    let (mut start, moves) = (BroadPhase3::new(), moved(scene));
    start.insert_many((0..).zip(&scene.boxes).map(|(id, &aabb)| (id, aabb, Body::moving()))).expect(VALID);
    start.step().expect(VALID);
    start.reserve_pairs(start.pairs().len()).expect(VALID);
    let mut phase = start.clone();
    Box::new(move |is_parallel| {
        phase.clone_from(&start);
        phase.update_many(&moves).expect(VALID);
        let time = timed(|| if is_parallel { phase.par_step() } else { phase.step() }.expect(VALID));
        (time, digest(phase.began().chain(phase.ended()).chain(phase.pairs()).map(|(a, b)| pair_mark(a, b))))
    })
}

/// The same, with a ball, a capsule or a cuboid in each box.
fn world_step(scene: &Scene<3>) -> Call<'_> {
    let shape = |id: u64, aabb: &Aabb3| {
        let half = aabb.size().map(|side| side / 2.0);
        let least = half.into_iter().fold(f32::MAX, f32::min);
        match id % 3 {
            0 => Ball3::new([0.0; 3], least).map(Collider3::from),
            1 => Capsule3::new([0.0; 3], half[1], least / 2.0, [0.0, 1.0, 0.0]).map(Collider3::from),
            _ => Cuboid3::new([0.0; 3], half).map(Collider3::from),
        }
        .expect(VALID)
    };
    let pose = |aabb: &Aabb3| Pose3::new(aabb.center(), [0.0, 0.0, 0.0, 1.0]);
    let poses = Vec::from_iter(moved(scene).iter().map(|(id, aabb)| (u64::from(*id), pose(aabb))));
    let mut start = World3::new();
    start
        .insert_many((0..).zip(&scene.boxes).map(|(id, aabb)| (id, shape(id, aabb), pose(aabb), Body::moving())))
        .expect(VALID);
    start.step().expect(VALID);
    start.reserve_pairs(start.pair_capacity()).expect(VALID);
    let mut world = start.clone();
    Box::new(move |is_parallel| {
        world.clone_from(&start);
        world.set_poses(&poses).expect(VALID);
        let time = timed(|| if is_parallel { world.par_step() } else { world.step() }.expect(VALID));
        (time, digest(world.began().chain(world.ended()).chain(world.pairs()).flat_map(|(a, b)| [a, b])))
    })
}
