//! What it adds to `one_tree` is the flash that a second capacity takes.
#![no_std]
#![no_main]

use boxwood_core::Bvh2;
use boxwood_firmware::{exercise, exit};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut TREES: (Bvh2<512>, Bvh2<100>) = (Bvh2::new(), Bvh2::new());
    exit(exercise(&mut TREES.0) && exercise(&mut TREES.1))
}
