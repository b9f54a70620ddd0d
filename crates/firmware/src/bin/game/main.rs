//! Plays the game under a referee, and prints what a frame costs as Markdown rows.
#![no_std]
#![no_main]

mod game;
mod player;
mod referee;

use boxwood_core::Mesh2;
use boxwood_firmware::{Meter, exit};
use cortex_m_semihosting::hprintln;
use fastrand::Rng;

use game::{ACTORS, COINS, Game, LEVEL};
use referee::Referee;

const FRAMES: u32 = 300;

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`, safely.
    static mut GAME: Game = Game::new();

    let meter = Meter::take();
    let level = &Mesh2::from_bytes(LEVEL).expect("the level is as it was baked");
    let (mut rng, mut referee) = (Rng::with_seed(1), Referee::new());
    let mut stack = meter.run(1, &mut |_| GAME.start(level, &mut rng).expect("the level fits")).stack;
    let mut instructions = 0;
    for _ in 0..FRAMES {
        let cost = meter.run(1, &mut |_| GAME.frame(level, &mut rng).expect("the pairs fit"));
        (instructions, stack) = (instructions + cost.instructions, stack.max(cost.stack));
        // The meter also sees to it that the referee's stack stays clear of the statics.
        meter.run(1, &mut |_| referee.check(GAME, level));
    }
    assert!(
        GAME.bounces > 0 && GAME.wall_bounces > 0 && GAME.swerves > 0 && GAME.score > 0 && GAME.player.slides > 0,
        "part of the game never ran"
    );

    hprintln!("| The game: capsules | {} |", ACTORS);
    hprintln!("| The game: walls, in flash | {} |", level.len());
    hprintln!("| The game: bytes of those | {} |", LEVEL.len());
    hprintln!("| The game: coins | {} |", COINS);
    hprintln!("| The game: instructions a frame | {} |", instructions / FRAMES);
    hprintln!("| The game: bytes of stack | {} |", stack);
    exit(true)
}
