//! Prints the instructions for a frame in each of the two broad phases, to show from what size the trees win.
//!
//! Run it with `cargo run --release --bin crossover`.
#![no_std]
#![no_main]

use boxwood_core::{BroadPhase2, SweepAndPrune2};
use boxwood_firmware::{Crowd, Meter, exit, play_frames};
use cortex_m_semihosting::hprintln;

const MOST: usize = 3200;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SWEEP: SweepAndPrune2<MOST, MOST> = SweepAndPrune2::new();
    static mut TREES: BroadPhase2<MOST, MOST> = BroadPhase2::new();

    let meter = Meter::take();
    hprintln!("| Bodies | Moving | `SweepAndPrune2` | `BroadPhase2` |");
    for moving_one_in in [1, 10] {
        for len in [25, 50, 100, 200, 400, 800, 1600, MOST] {
            let moving = len / moving_one_in;
            SWEEP.clear();
            TREES.clear();
            SWEEP.step().and(TREES.step()).unwrap();
            let (sweep, events) = play_frames!(meter, *SWEEP, Crowd::<MOST>::new(len, 1.0), moving, 1);
            let (trees, their_events) = play_frames!(meter, *TREES, Crowd::<MOST>::new(len, 1.0), moving, 1);
            assert_eq!(events, their_events);
            hprintln!("| {} | {} | {} | {} |", len, moving, sweep.instructions, trees.instructions);
        }
    }
    exit(true)
}
