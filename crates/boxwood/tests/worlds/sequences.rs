//! Random runs of calls against a scan, with rollbacks and replays.

use boxwood_testkit::model::{Home, Runner, Tape, run_world2, run_world3};

const RUNS: u32 = 96;
const STEPS: u64 = 40;

fn check(run: Runner, home: Home) {
    for seed in 0..u64::from(boxwood_testkit::cases(RUNS)) {
        println!("run {seed}");
        let first = (3 * seed + home as u64) * STEPS;
        run(home, &Vec::from_iter((first..first + STEPS).map(Tape::seeded)));
    }
}

#[test]
fn a_growing_world_agrees_with_a_scan_in_2d() {
    check(run_world2, Home::Growing);
}

#[test]
fn a_growing_world_agrees_with_a_scan_in_3d() {
    check(run_world3, Home::Growing);
}

#[test]
fn a_fixed_world_of_colliders_agrees_with_a_scan_in_2d() {
    check(run_world2, Home::Borrowed);
}

#[test]
fn a_fixed_world_of_colliders_agrees_with_a_scan_in_3d() {
    check(run_world3, Home::Borrowed);
}

#[test]
fn a_fixed_world_of_circles_agrees_with_a_scan() {
    check(run_world2, Home::Inline);
}

#[test]
fn a_fixed_world_of_balls_agrees_with_a_scan() {
    check(run_world3, Home::Inline);
}
