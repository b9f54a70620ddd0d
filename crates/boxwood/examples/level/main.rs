//! A game loop: boxes fly through a level, bounce off it, touch each other and look ahead.
//!
//! `cargo run --release --example level -- --help` lists the options.

mod arena;
mod check;
mod mover;
mod options;
mod picture;
mod stats;
#[path = "../support/mod.rs"]
mod support;

use std::{error::Error, process::ExitCode};

use boxwood::prelude::*;
use boxwood::{Body, BroadPhase3};

use crate::{check::Check, mover::Mover, options::Options, stats::Stats, support::obj::Obj};

fn run() -> Result<(), Box<dyn Error>> {
    let Some(options) = Options::from_env()? else { return Ok(()) };
    let level = match &options.level {
        Some(path) => Obj::read(path)?.boxes(),
        None => arena::generate(),
    };
    let mut movers = mover::scatter(&level, options.movers)?;

    // Ids are yours to choose. Here a mover's is its index, and the level's boxes follow on.
    let first_wall = movers.len() as u32;
    let mut world = BroadPhase3::with_capacity(movers.len() + level.len())?;
    for (id, mover) in (0..).zip(&movers) {
        world.insert(id, mover.aabb, Body::moving())?;
    }
    for (id, &aabb) in (first_wall..).zip(&level) {
        world.insert(id, aabb, Body::fixed())?;
    }
    world.optimize();

    let mut stats = Stats::new(options.frames);
    let mut check = options.check.then(|| Check::new(&movers, &level));
    for frame in 1..=options.frames {
        stats.time("move", || {
            movers.iter_mut().for_each(Mover::advance);
            world.update_many((0..).zip(movers.iter().map(|mover| mover.aabb)))
        })?;

        // A step finds every pair that touches, and tells which of them began or ended just now.
        stats.time("pairs", || world.step())?;
        for (low, high) in world.began().filter(|&(_, high)| high >= first_wall) {
            movers[low as usize].bounce_off(level[(high - first_wall) as usize]);
        }

        stats.time("sight", || {
            for (id, mover) in (0..).zip(&mut movers) {
                mover.sees = world.cast_filtered(mover.line_of_sight(), |other| other != id);
            }
        });

        if let Some(check) = &mut check {
            check.frame(&world, &movers, &level)?;
        }
        stats.show_progress(frame);
    }

    stats.print(&world, &movers, &level);
    if let Some(check) = check {
        println!("\n{}", check.verdict());
    }
    if let Some(path) = &options.picture {
        picture::draw(&world, &movers, &level).save(path).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
