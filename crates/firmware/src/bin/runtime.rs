//! Its size is the flash that a program takes with no call of ours: what is subtracted from the others.
#![no_std]
#![no_main]

use core::hint::black_box;

use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        black_box(());
    }
}
