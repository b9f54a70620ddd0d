//! Its size is the flash that a tree's insert, update, remove and box query take, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::{Aabb2, Bvh2, Queries};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut TREE: Bvh2<256> = Bvh2::new();
    loop {
        let tree = black_box(&mut *TREE);
        let (id, aabb) = black_box((0, Aabb2::EMPTY));
        black_box((tree.insert(id, aabb).is_ok(), tree.update(id, aabb).is_ok()));
        black_box((tree.query(aabb).sum::<u32>(), tree.remove(id)));
    }
}
