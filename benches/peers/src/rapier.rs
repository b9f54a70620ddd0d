//! rapier's broad phase, followed by the exact test of the pairs that it proposes.

use boxwood_geom::Aabb3;
use rapier3d::prelude::*;

use crate::slab::meet;
use crate::{Job, Move, Round, Task, event_mark};

/// rapier fattens boxes by 4% of its unit of length, which here is `UNIT` times a mover's size.
pub fn enter<'a, const UNIT: u8>(job: &'a Job<3>) -> Option<Round<'a>> {
    let Task::Step(motion, movers) = &job.task else { return None };
    let length_unit = f32::from(UNIT) * job.boxes[0].size()[0];
    let start = World::new(job, *movers, IntegrationParameters { length_unit, ..Default::default() });
    Some(job.frames(motion, move || start.clone(), World::step))
}

#[derive(Clone)]
struct World {
    broad_phase: BroadPhaseBvh,
    parameters: IntegrationParameters,
    colliders: ColliderSet,
    bodies: RigidBodySet,
    handles: Vec<ColliderHandle>,
    /// For each mover, the bodies that rapier pairs it with, so that a step tests only what moved.
    candidates: Vec<Vec<u32>>,
    before: Vec<Aabb3>,
    now: Vec<Aabb3>,
}

impl World {
    fn new(job: &Job<3>, movers: u32, parameters: IntegrationParameters) -> Self {
        let mut colliders = ColliderSet::new();
        let insert = |(id, aabb): Move<3>| {
            let [x, y, z] = aabb.half_size();
            // A collider without a body counts as fixed, and by default two of those make no pair.
            let types = if id < movers { ActiveCollisionTypes::all() } else { ActiveCollisionTypes::default() };
            colliders.insert(
                ColliderBuilder::cuboid(x, y, z).translation(aabb.center().into()).active_collision_types(types),
            )
        };
        let handles = job.items().map(insert).collect();
        let mut world = Self {
            broad_phase: BroadPhaseBvh::new(),
            parameters,
            colliders,
            bodies: RigidBodySet::new(),
            handles,
            candidates: vec![Vec::new(); movers as usize],
            before: job.boxes.to_vec(),
            now: job.boxes.to_vec(),
        };
        let mut events = Vec::new();
        world.broad_phase.update(&parameters, &world.colliders, &world.bodies, &world.handles, &[], &mut events);
        world.settle(&[], &events);
        world
    }

    fn step(&mut self, moves: &[Move<3>]) -> u64 {
        for &(id, aabb) in moves {
            self.now[id as usize] = aabb;
            let native = Aabb::new(aabb.min.into(), aabb.max.into());
            self.broad_phase.set_aabb(&self.parameters, self.handles[id as usize], native);
        }
        let mut events = Vec::with_capacity(moves.len());
        self.broad_phase.update(&self.parameters, &self.colliders, &self.bodies, &[], &[], &mut events);
        self.settle(moves, &events)
    }

    /// Turns rapier's events into exact ones.
    fn settle(&mut self, moves: &[Move<3>], events: &[BroadPhasePairEvent]) -> u64 {
        for event in events {
            if let BroadPhasePairEvent::AddPair(pair) = event {
                edit(&mut self.candidates, pair, Vec::push);
            }
        }
        let mut sum = 0;
        for &(a, aabb) in moves {
            let was = self.before[a as usize];
            for &b in &self.candidates[a as usize] {
                let (b_was, b_is) = (self.before[b as usize], self.now[b as usize]);
                let touches = meet(&aabb, &b_is);
                // When both moved, the lower id reports the pair.
                if touches != meet(&was, &b_was) && (a < b || b_was == b_is) {
                    sum += event_mark(a, b, touches);
                }
            }
        }
        moves.iter().for_each(|&(id, aabb)| self.before[id as usize] = aabb);
        for event in events {
            if let BroadPhasePairEvent::DeletePair(pair) = event {
                edit(&mut self.candidates, pair, |list, gone| list.retain(|&other| other != gone));
            }
        }
        sum
    }
}

/// Calls `change` with the list of each mover of `pair`, and the other body.
fn edit(candidates: &mut [Vec<u32>], pair: &ColliderPair, change: impl Fn(&mut Vec<u32>, u32)) {
    let [a, b] = [pair.collider1, pair.collider2].map(|handle| handle.into_raw_parts().0);
    for (id, other) in [(a, b), (b, a)] {
        if let Some(list) = candidates.get_mut(id as usize) {
            change(list, other);
        }
    }
}
