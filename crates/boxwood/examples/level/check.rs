//! A frame's pairs, events and sight rays, found again without a tree.

use std::collections::BTreeSet;

use boxwood::prelude::*;
use boxwood::{Aabb3, BroadPhase3};

use crate::mover::Mover;

/// The ray tests to make in a frame. When all the movers would need more, they take turns.
const RAY_TESTS: usize = 4_000_000;

type Pair = (u32, u32);

pub struct Check {
    frames: usize,
    turns: usize,
    last_pairs: BTreeSet<Pair>,
}

impl Check {
    pub fn new(movers: &[Mover], level: &[Aabb3]) -> Self {
        let turns = movers.len().saturating_mul(movers.len() + level.len()).div_ceil(RAY_TESTS).max(1);
        Self { frames: 0, turns, last_pairs: BTreeSet::new() }
    }

    pub fn frame(&mut self, world: &BroadPhase3, movers: &[Mover], level: &[Aabb3]) -> Result<(), String> {
        self.frames += 1;
        let boxes = movers.iter().map(|mover| mover.aabb).chain(level.iter().copied());
        let bodies: Vec<(u32, Aabb3)> = (0..).zip(boxes).collect();
        self.pairs(world, &bodies, movers.len() as u32)
            .and_then(|()| self.sight(&bodies, movers))
            .map_err(|difference| format!("frame {}: {difference}", self.frames))
    }

    /// What a run that passed has shown.
    pub fn verdict(&self) -> String {
        let rays = if self.turns == 1 { "every sight ray".into() } else { format!("one sight ray in {}", self.turns) };
        format!("Check passed: every pair, every event and {rays}, in each frame.")
    }

    fn pairs(&mut self, world: &BroadPhase3, bodies: &[(u32, Aabb3)], first_wall: u32) -> Result<(), String> {
        // Each box meets every later one, up to the first that starts beyond its end.
        let mut bodies = bodies.to_vec();
        bodies.sort_unstable_by(|(_, a), (_, b)| a.min[0].total_cmp(&b.min[0]));
        let movers: Vec<_> = bodies.iter().copied().filter(|&(id, _)| id < first_wall).collect();
        let (mut later_bodies, mut later_movers) = (&bodies[..], &movers[..]);
        let mut pairs = BTreeSet::new();
        for &(a, aabb) in &bodies {
            later_bodies = &later_bodies[1..];
            later_movers = &later_movers[usize::from(a < first_wall)..];
            let later = if a < first_wall { later_bodies } else { later_movers };
            let near = later.iter().take_while(|(_, other)| other.min[0] <= aabb.max[0]);
            pairs.extend(near.filter(|(_, other)| other.overlaps(aabb)).map(|&(b, _)| (a.min(b), a.max(b))));
        }
        same("pairs", world.pairs(), pairs.iter())?;
        same("began", world.began(), pairs.difference(&self.last_pairs))?;
        same("ended", world.ended(), self.last_pairs.difference(&pairs))?;
        self.last_pairs = pairs;
        Ok(())
    }

    fn sight(&self, bodies: &[(u32, Aabb3)], movers: &[Mover]) -> Result<(), String> {
        for (id, mover) in (0..).zip(movers).skip(self.frames % self.turns).step_by(self.turns) {
            let ray = mover.line_of_sight();
            let others = bodies.iter().filter(|&&(other, _)| other != id);
            // Of equally near boxes `min_by` keeps the first, and a cast the one with the lowest id.
            let first =
                others.filter_map(|&(id, aabb)| Some((id, ray.entry(aabb)?))).min_by(|a, b| a.1.total_cmp(&b.1));
            let seen = mover.sees.map(|hit| (hit.id, hit.t));
            if seen != first {
                return Err(format!("mover {id} should see {first:?}, but saw {seen:?}"));
            }
        }
        Ok(())
    }
}

fn same<'a>(
    list: &str,
    found: impl Iterator<Item = Pair>,
    sorted: impl Iterator<Item = &'a Pair>,
) -> Result<(), String> {
    let (mut found, expected): (Vec<_>, Vec<_>) = (found.collect(), sorted.copied().collect());
    found.sort_unstable();
    let mut places = (0..found.len().max(expected.len())).map(|index| (found.get(index), expected.get(index)));
    match places.find(|(found, expected)| found != expected) {
        Some((found, expected)) => Err(format!("`{list}` has {found:?} in place of {expected:?}")),
        None => Ok(()),
    }
}
