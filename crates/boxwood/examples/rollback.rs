//! Rollback netcode: a late input rewinds the game to a snapshot and replays it, and the result is as if it had been on
//! time. Taking or restoring a snapshot is one `clone_from`, which allocates nothing.

use boxwood::fixed::{BroadPhase2, Error};
use boxwood::{Aabb2, Body};

const PLAYER: u32 = 0;
const FRAMES: usize = 200;
/// How many frames late the other machine's inputs arrive.
const LAG: usize = 5;

#[derive(Default)]
struct Game {
    world: BroadPhase2<128, 64>,
    /// Each coin taken adds its id times the frame, so any difference in the events shows.
    score: u32,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let mut game = Self::default();
        game.world.insert(PLAYER, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving())?;
        for id in 1..100 {
            let coin = Aabb2::from_center_half_size([id as f32, (id % 7) as f32], [0.25; 2]);
            game.world.insert(id, coin, Body::fixed())?;
        }
        Ok(game)
    }

    /// A derived `Clone` would build a whole new game in its `clone_from`, so this goes field by field.
    fn copy_from(&mut self, other: &Self) {
        self.world.clone_from(&other.world);
        self.score = other.score;
    }

    fn advance(&mut self, frame: usize, climb: f32) -> Result<(), Error> {
        let player = self.world.get(PLAYER).ok_or(Error::UnknownId)?;
        self.world.update(PLAYER, player.translated([0.5, climb]))?;
        self.world.step()?;
        // Events borrow the broad phase, and stand until the next step.
        for index in 0..self.world.began().len() {
            if let Some((PLAYER, coin)) = self.world.began().nth(index) {
                self.world.remove(coin);
                self.score += coin * frame as u32;
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let inputs: [f32; FRAMES] = std::array::from_fn(|frame| if frame % 22 < 11 { 0.5 } else { -0.5 });
    let mut on_time = Game::new()?;
    (0..FRAMES).try_for_each(|frame| on_time.advance(frame, inputs[frame]))?;

    let mut game = Game::new()?;
    let mut snapshots: Vec<Game> = (0..=LAG).map(|_| Game::default()).collect();
    let (mut guess, mut next, mut rollbacks) = (0.0, 0, 0);
    for now in 0..FRAMES + LAG {
        // An input arrives. We guessed that it would repeat the one before; if not, go back to its frame.
        if let Some(late) = now.checked_sub(LAG)
            && inputs[late] != guess
        {
            game.copy_from(&snapshots[late % (LAG + 1)]);
            (guess, next, rollbacks) = (inputs[late], late, rollbacks + 1);
        }
        while next <= now.min(FRAMES - 1) {
            snapshots[next % (LAG + 1)].copy_from(&game);
            game.advance(next, guess)?;
            next += 1;
        }
    }

    println!("score {} after {rollbacks} rollbacks, and {} without lag", game.score, on_time.score);
    assert!(game.score > 0 && game.score == on_time.score);
    assert!(game.world.iter().eq(&on_time.world));
    Ok(())
}
