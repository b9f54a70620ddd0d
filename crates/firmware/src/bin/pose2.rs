//! Its size is the flash that a pose from an angle takes, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::Pose2;
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        black_box(Pose2::new([0.0; 2], black_box(1.0)));
    }
}
