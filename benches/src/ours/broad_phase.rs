//! `BroadPhase`.

use boxwood::{Body, BroadPhase};
use boxwood_peers::{Job, Move, Round, Task, event_mark, pair_mark};

use super::{VALID, queries, select};

pub fn enter<'a, const D: usize>(job: &'a Job<D>) -> Option<Round<'a>> {
    let movers = if let Task::Step(_, movers) = job.task { movers } else { u32::MAX };
    let inserted = move || {
        let mut world = BroadPhase::<D>::new();
        for (id, aabb) in job.items() {
            world.insert(id, aabb, if id < movers { Body::moving() } else { Body::fixed() }).expect(VALID);
        }
        world
    };
    let stepped = move || {
        let mut world = inserted();
        world.optimize();
        world.step().expect(VALID);
        world
    };
    Some(match &job.task {
        Task::Insert => job.builds(move |_| inserted(), |world, aabb| select(world, aabb)),
        Task::FrameAll(motion) => job.frames(motion, stepped, |world, moves| {
            step(world, moves);
            world.pairs().map(|(a, b)| pair_mark(a, b)).sum()
        }),
        Task::Step(motion, _) => {
            let start = stepped();
            let frame = |world: &mut BroadPhase<D>, moves: &[Move<D>]| {
                step(world, moves);
                let began: u64 = world.began().map(|(a, b)| event_mark(a, b, true)).sum();
                began + world.ended().map(|(a, b)| event_mark(a, b, false)).sum::<u64>()
            };
            job.frames(motion, move || start.clone(), frame)
        }
        task => return queries(task, stepped),
    })
}

fn step<const D: usize>(world: &mut BroadPhase<D>, moves: &[Move<D>]) {
    world.update_many(moves.iter().copied()).expect(VALID);
    world.step().expect(VALID);
}
