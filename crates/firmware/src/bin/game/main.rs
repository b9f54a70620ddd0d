//! Plays the game under a referee, and prints what a frame costs as Markdown rows.
#![no_std]
#![no_main]

mod game;
mod referee;

use boxwood_firmware::{Meter, exit};
use cortex_m_semihosting::hprintln;
use fastrand::Rng;

use game::{ACTORS, COINS, Game};
use referee::Referee;

const FRAMES: u32 = 300;

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`, safely.
    static mut GAME: Game = Game::new();

    let meter = Meter::take();
    let (mut rng, mut referee) = (Rng::with_seed(1), Referee::new());
    let mut stack = meter.run(1, &mut |_| GAME.start(&mut rng).expect("the level fits")).stack;
    let mut instructions = 0;
    for _ in 0..FRAMES {
        let cost = meter.run(1, &mut |_| GAME.frame(&mut rng).expect("the pairs fit"));
        (instructions, stack) = (instructions + cost.instructions, stack.max(cost.stack));
        // The meter also sees to it that the referee's stack stays clear of the statics.
        meter.run(1, &mut |_| referee.check(GAME));
    }
    assert!(GAME.bounces > 0 && GAME.swerves > 0 && GAME.score > 0, "part of the game never ran");

    hprintln!("| The game: capsules | {} |", ACTORS);
    hprintln!("| The game: coins | {} |", COINS);
    hprintln!("| The game: instructions a frame | {} |", instructions / FRAMES);
    hprintln!("| The game: bytes of stack | {} |", stack);
    exit(true)
}
