//! A thousand capsules walk through a level under gravity, keep out of each other, set off triggers and look for each
//! other along sight lines.
//!
//! `cargo run --release --example walk -- --help` lists the options.

mod brute_force;
mod check;
mod game;
mod level;
mod options;
mod picture;
#[path = "../support/mod.rs"]
mod support;
mod town;

use std::{error::Error, io::Write, process::ExitCode, time::Instant};

use crate::{check::Check, game::Game, level::Level, options::Options, picture::Trails};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

type Phase = fn(&mut Game<'_>) -> Result<()>;

/// The parts of a frame.
const PHASES: [(&str, Phase); 4] = [
    ("steer", |game| game.steer()),
    ("move", |game| game.walk()),
    ("triggers", |game| game.set_off_triggers()),
    ("sight", |game| game.look()),
];

fn run() -> Result<()> {
    let Some(options) = Options::from_env()? else { return Ok(()) };
    let mut out = std::io::stdout();
    let level = Level::new(options.level.as_deref(), options.height)?;
    let mut game = Game::new(&level, options.walkers)?;
    writeln!(
        out,
        "{} walkers, {:.3} tall, in a level of {} triangles",
        game.walkers.len(),
        level.height,
        level.mesh.len()
    )?;

    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads).build()?;
    let mut check = options.check.then(|| Check::new(&level, &game));
    let mut trails = Trails::new(&game, options.frames);
    let mut times = [const { Vec::new() }; PHASES.len() + 1];
    for frame in 1..=options.frames {
        let frame_start = Instant::now();
        for ((_, phase), times) in PHASES.iter().zip(&mut times) {
            let start = Instant::now();
            pool.install(|| phase(&mut game))?;
            times.push(start.elapsed());
        }
        times[PHASES.len()].push(frame_start.elapsed());
        if let Some(check) = &mut check {
            check.frame(&game).map_err(|fault| format!("frame {frame}: {fault}"))?;
        }
        trails.extend(&game, frame);
    }

    let standing = game.walkers.iter().filter(|walker| walker.is_grounded).count();
    let seeing = game.walkers.iter().filter(|walker| walker.sees_friend).count();
    writeln!(
        out,
        "In {} frames they set off triggers {} times, and {} fell out.",
        options.frames, game.alarms, game.falls
    )?;
    writeln!(out, "At the end {standing} are on the ground, and {seeing} see their friend.")?;
    writeln!(out, "\nphase     median ms  worst ms")?;
    for (name, mut times) in PHASES.iter().map(|phase| phase.0).chain(["frame"]).zip(times) {
        times.sort_unstable();
        let [median, worst] = [times.len() / 2, times.len() - 1].map(|rank| times[rank].as_secs_f64() * 1e3);
        writeln!(out, "{name:8} {median:10.2} {worst:9.2}")?;
    }
    if check.is_some() {
        writeln!(out, "\nBrute force agrees on every move, trigger and sight line.")?;
    }

    let file = options.picture.display();
    picture::draw(&level, &game, &trails, options.width)
        .save(&options.picture)
        .map_err(|it| format!("{file}: {it}"))?;
    writeln!(out, "\nTheir paths are in {file}.")?;
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
