//! Progress, and the times of each phase of a frame.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use boxwood::{Aabb3, BroadPhase3, SIMD_BACKEND};

use crate::mover::Mover;

pub struct Stats {
    frames: usize,
    phases: Vec<(&'static str, Vec<Duration>)>,
}

impl Stats {
    pub fn new(frames: usize) -> Self {
        Self { frames, phases: Vec::new() }
    }

    pub fn time<T>(&mut self, phase: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        let time = start.elapsed();
        match self.phases.iter_mut().find(|(name, _)| *name == phase) {
            Some((_, times)) => times.push(time),
            None => self.phases.push((phase, vec![time])),
        }
        result
    }

    /// A terminal gets one line that changes, and a log a line for each quarter.
    pub fn show_progress(&self, frame: usize) {
        let is_last = frame == self.frames;
        if io::stderr().is_terminal() && !is_last {
            eprint!("frame {frame} of {}\r", self.frames);
        } else if is_last || frame.is_multiple_of(self.frames.div_ceil(4)) {
            eprintln!("frame {frame} of {}", self.frames);
        }
    }

    pub fn print(mut self, world: &BroadPhase3, movers: &[Mover], level: &[Aabb3]) {
        let among = world.pairs().filter(|&(_, high)| (high as usize) < movers.len()).count();
        let with_level = world.pairs().count() - among;
        let seeing = movers.iter().filter(|mover| mover.sees.is_some()).count();
        println!("\n{} movers in a level of {} boxes", movers.len(), level.len());
        println!("SIMD back end: {SIMD_BACKEND}");
        println!("Memory: {} bytes", world.memory_bytes());
        println!("Last frame: {among} pairs among movers, {with_level} with the level, {seeing} sight rays hit");

        let totals = (0..self.frames).map(|frame| self.phases.iter().map(|(_, times)| times[frame]).sum()).collect();
        self.phases.push(("frame", totals));
        println!("\nphase  median ms  worst ms");
        for (name, mut times) in self.phases {
            times.sort_unstable();
            let [median, worst] = [times.len() / 2, times.len() - 1].map(|rank| times[rank].as_secs_f64() * 1e3);
            println!("{name:5} {median:10.2} {worst:9.2}");
        }
    }
}
