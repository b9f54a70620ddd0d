//! Timing, lap by lap.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// One contender's run of a job. Each call does the same work and gives the same answers.
pub type Round<'a> = Box<dyn FnMut(&mut Clock) + 'a>;

/// The record of one round.
#[derive(Debug, Default)]
pub struct Clock {
    /// The time of each lap: a frame, a build or a batch of queries.
    pub laps: Vec<Duration>,
    /// One number for each query or frame, to compare between contenders.
    pub answers: Vec<f64>,
    /// For each lap, the total time past which the round is not worth finishing.
    pub limits: Vec<Duration>,
}

impl Clock {
    /// Times `work`, which may add answers.
    pub fn lap<T>(&mut self, work: impl FnOnce(&mut Vec<f64>) -> T) -> T {
        // The wall clock is the cheaper to read, but runs on while another program has the core.
        let (thread, wall) = (ThreadTime::now(), Instant::now());
        let result = work(&mut self.answers);
        self.laps.push(wall.elapsed().min(thread.elapsed()));
        result
    }

    /// Whether the round is so far behind that it should stop.
    pub fn is_lost(&self) -> bool {
        let limit = self.laps.len().checked_sub(1).and_then(|last| self.limits.get(last));
        limit.is_some_and(|&limit| self.laps.iter().sum::<Duration>() > limit)
    }
}
