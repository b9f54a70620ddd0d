//! Checks each frame of the game against brute force.

use boxwood_core::prelude::*;
use boxwood_core::{Aabb2, Capsule2, Mesh2};

use crate::game::{ACTORS, COINS, Game, WALLS};

/// A set of pairs: a row for the high id, with a bit for the low.
type PairSet = [u64; ACTORS];

pub struct Referee {
    last_pairs: PairSet,
    last_position: [f32; 2],
    frames: usize,
}

impl Referee {
    pub const fn new() -> Self {
        Self { last_pairs: [0; ACTORS], last_position: [0.0; 2], frames: 0 }
    }

    /// Panics if a tree disagrees with a scan of everything.
    #[inline(never)]
    pub fn check(&mut self, game: &Game, level: &Mesh2<'_>) {
        assert_eq!(game.world.validate(), Ok(()));
        assert_eq!(game.coins.validate(), Ok(()));
        self.check_pairs(game);
        // A scan of the level is slow, so the runners take turns.
        self.frames += 1;
        check_walls(&game.actors[WALLS + self.frames % (ACTORS - WALLS)].shape, level);
        self.check_player(game, level);
        for id in WALLS as u32..ACTORS as u32 {
            check_gaze(game, id);
            check_coins(game, id);
        }
    }

    fn check_player(&mut self, game: &Game, level: &Mesh2<'_>) {
        let (from, to) = (core::mem::replace(&mut self.last_position, game.player.position), game.player.position);
        // A move that is shorter than its radius cannot take it through a wall that it overlaps at neither end.
        let [x, y] = [to[0] - from[0], to[1] - from[1]].map(|side| side / game.player.shape().radius());
        assert!(x * x + y * y < 1.0, "the player was thrown");
        assert!(game.player.shape().manifold(level).is_none(), "the player is in a wall");
    }

    fn check_pairs(&mut self, game: &Game) {
        let mut now = [0; ACTORS];
        for (high, runner) in game.actors.iter().enumerate().skip(WALLS) {
            for (low, other) in game.actors[..high].iter().enumerate() {
                let near = runner.shape.aabb().overlaps(other.shape.aabb());
                assert!(near || runner.shape.manifold(&other.shape).is_none(), "a contact lies outside the boxes");
                now[high] |= u64::from(near) << low;
            }
        }
        let before = core::mem::replace(&mut self.last_pairs, now);
        assert!(set_of(game.world.pairs()) == now, "the pairs are wrong");
        assert!(set_of(game.world.began()) == without(now, before), "the pairs that began are wrong");
        assert!(set_of(game.world.ended()) == without(before, now), "the pairs that ended are wrong");
    }
}

fn set_of(pairs: impl Iterator<Item = (u32, u32)>) -> PairSet {
    let mut set = [0; ACTORS];
    for (low, high) in pairs {
        assert!(set[high as usize] & (1 << low) == 0, "a pair came twice");
        set[high as usize] |= 1 << low;
    }
    set
}

fn without(all: PairSet, dropped: PairSet) -> PairSet {
    core::array::from_fn(|high| all[high] & !dropped[high])
}

fn check_walls(runner: &Capsule2, level: &Mesh2<'_>) {
    let (reach, mut near, mut overlaps) = (runner.aabb(), 0, false);
    for wall in (0..level.len() as u32).filter_map(|index| level.part(index)) {
        if Aabb2::from_points([wall.start(), wall.end()]).overlaps(reach) {
            (near, overlaps) = (near + 1, overlaps || runner.manifold(&wall).is_some());
        }
    }
    assert!(level.parts_in(reach).count() == near, "the walls in reach are wrong");
    assert!(runner.manifold(level).is_some() == overlaps, "a contact with a wall is wrong");
}

fn check_gaze(game: &Game, id: u32) {
    let gaze = game.actors[id as usize].gaze();
    let hits = (0..).zip(&game.actors).filter(|&(seen, _)| seen != id).filter_map(|(seen, actor)| {
        // Rounding can put a shape before its own box, and then the box counts.
        Some((seen, gaze.entry(actor.shape.aabb())?.max(actor.shape.cast_ray(&gaze)?.t)))
    });
    let first = hits.reduce(|first, hit| if hit.1 < first.1 { hit } else { first });
    assert!(game.look_ahead(id).map(|hit| (hit.id, hit.t)) == first, "a runner sees the wrong thing");
}

fn check_coins(game: &Game, id: u32) {
    let reach = game.actors[id as usize].shape.aabb();
    let mut times_found = [0u8; COINS];
    game.coins.query(reach).for_each(|coin| times_found[coin as usize] += 1);
    for (coin, times) in (0..).zip(times_found) {
        let aabb = game.coins.get(coin).expect("no coin is lost");
        assert!(times == u8::from(aabb.overlaps(reach)), "the coins in reach are wrong");
    }
}
