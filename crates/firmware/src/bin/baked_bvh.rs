//! Its size is the flash that opening a baked tree, a box query and a ray cast take, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::{Aabb2, BakedBvh2, Ray2};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let [from, to] = black_box([[0.0; 2], [1.0; 2]]);
        if let Ok(tree) = black_box(BakedBvh2::from_bytes(black_box(&[]))) {
            black_box(tree.query(Aabb2::new(from, to)).sum::<u32>());
            black_box(tree.cast(Ray2::new(from, to)));
        }
    }
}
