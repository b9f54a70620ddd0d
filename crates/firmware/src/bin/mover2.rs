//! Its size is the flash that a capsule's slide through a world of any colliders takes, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::{Capsule2, Collider2, Mover2, World2};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        if let Some((mover, world, capsule)) = black_box(None::<&(Mover2, World2<Collider2<'_>, 100, 200>, Capsule2)>) {
            _ = black_box(mover.slide(world, capsule, black_box([0.0; 2])));
        }
    }
}
