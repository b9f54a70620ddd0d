//! Prints the bytes of RAM that each structure takes at some capacities, as Markdown rows.
#![no_std]
#![no_main]

use boxwood_core::{
    BroadPhase2, BroadPhase3, Bvh2, Bvh3, DynamicAabbTree2, DynamicAabbTree3, LooseOctree, LooseQuadtree,
};
use cortex_m_semihosting::hprintln;

fn sizes<const N: usize>() -> [(&'static str, usize); 8] {
    [
        ("Bvh2<N>", size_of::<Bvh2<N>>()),
        ("Bvh3<N>", size_of::<Bvh3<N>>()),
        ("LooseQuadtree<N>", size_of::<LooseQuadtree<N>>()),
        ("LooseOctree<N>", size_of::<LooseOctree<N>>()),
        ("DynamicAabbTree2<u32, N>", size_of::<DynamicAabbTree2<u32, N>>()),
        ("DynamicAabbTree3<u32, N>", size_of::<DynamicAabbTree3<u32, N>>()),
        ("BroadPhase2<N, N>", size_of::<BroadPhase2<N, N>>()),
        ("BroadPhase3<N, N>", size_of::<BroadPhase3<N, N>>()),
    ]
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let columns = [sizes::<16>(), sizes::<64>(), sizes::<256>(), sizes::<1024>()];
    for (row, (name, _)) in columns[0].into_iter().enumerate() {
        let [a, b, c, d] = columns.map(|column| column[row].1);
        hprintln!("| `{}` | {} | {} | {} | {} |", name, a, b, c, d);
    }
    boxwood_firmware::exit(true)
}
