//! Its size is the flash that a dynamic tree's insert, update, remove and box query take, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::{Aabb2, DynamicAabbTree2, Queries};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut TREE: DynamicAabbTree2<u32, 100> = DynamicAabbTree2::empty();
    loop {
        let (tree, aabb) = black_box((&mut *TREE, Aabb2::EMPTY));
        if let Ok(proxy) = black_box(tree.insert(aabb, 0)) {
            black_box((tree.update(proxy, aabb).is_ok(), tree.query(aabb).last(), tree.remove(proxy)));
        }
    }
}
