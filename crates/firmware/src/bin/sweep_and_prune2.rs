//! Its size is the flash that a frame of a `SweepAndPrune2` takes, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::{Aabb2, Body, SweepAndPrune2};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PHASE: SweepAndPrune2<100, 200> = SweepAndPrune2::new();
    loop {
        let phase = black_box(&mut *PHASE);
        let (id, aabb, body) = black_box((0, Aabb2::EMPTY, Body::moving()));
        black_box((phase.insert(id, aabb, body).is_ok(), phase.update(id, aabb).is_ok(), phase.step().is_ok()));
        phase.began().chain(phase.ended()).chain(phase.pairs()).for_each(|pair| _ = black_box(pair));
        black_box(phase.remove(id));
    }
}
