//! Its size is the flash that the contacts of all convex 3D shapes take, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::{Collide3, Shape3};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        if let Some([a, b]) = black_box(None::<&[Shape3; 2]>) {
            black_box(a.manifold(b));
        }
    }
}
