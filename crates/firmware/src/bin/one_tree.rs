//! Its size is the flash that a tree takes, with the runtime and the panic handler.
#![no_std]
#![no_main]

use boxwood_core::Bvh2;
use boxwood_firmware::{exercise, exit};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut TREE: Bvh2<512> = Bvh2::new();
    exit(exercise(TREE))
}
