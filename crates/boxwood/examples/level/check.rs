//! A frame's pairs and sight rays, found again by testing every box.

use boxwood::prelude::*;
use boxwood::{Aabb3, BroadPhase3};

use crate::mover::Mover;

/// The boxes to test in a frame. When all the movers would need more, they take turns.
const BUDGET: usize = 4_000_000;

pub fn frame(world: &BroadPhase3, movers: &[Mover], level: &[Aabb3], frame: usize) -> Result<(), String> {
    let boxes: Vec<Aabb3> = movers.iter().map(|mover| mover.aabb).chain(level.iter().copied()).collect();
    let mut partners = vec![Vec::new(); boxes.len()];
    for (low, high) in world.pairs() {
        if low as usize >= movers.len() || !boxes[low as usize].overlaps(boxes[high as usize]) {
            return Err(format!("frame {frame}: {low} and {high} should not be a pair"));
        }
        partners[low as usize].push(high);
        partners[high as usize].push(low);
    }

    let turns = turns(movers, level);
    for (id, mover) in (0..).zip(movers).skip(frame % turns).step_by(turns) {
        let others = || (0..).zip(&boxes).filter(|&(other, _)| other != id);
        let touching: Vec<u32> = others().filter(|(_, aabb)| aabb.overlaps(mover.aabb)).map(|(id, _)| id).collect();
        let found = &mut partners[id as usize];
        found.sort_unstable();
        if *found != touching {
            return Err(format!("frame {frame}: mover {id} touches {touching:?}, but was paired with {found:?}"));
        }

        // Of equally near boxes `min_by` keeps the first, and a cast the one with the lowest id.
        let ray = mover.line_of_sight();
        let first = others().filter_map(|(id, &aabb)| Some((id, ray.entry(aabb)?))).min_by(|a, b| a.1.total_cmp(&b.1));
        let seen = mover.sees.map(|hit| (hit.id, hit.t));
        if seen != first {
            return Err(format!("frame {frame}: mover {id} should see {first:?}, but saw {seen:?}"));
        }
    }
    Ok(())
}

/// What a run that passed has shown.
pub fn verdict(movers: &[Mover], level: &[Aabb3]) -> String {
    match turns(movers, level) {
        1 => "Every frame agrees with brute force.".into(),
        turns => format!("Every frame agrees with brute force, on one mover in {turns}, taken in turn."),
    }
}

fn turns(movers: &[Mover], level: &[Aabb3]) -> usize {
    movers.len().saturating_mul(movers.len() + level.len()).div_ceil(BUDGET).max(1)
}
