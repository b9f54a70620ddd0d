//! The least use of a tree, for the programs that are there to be weighed.

use core::hint::black_box;

use boxwood_core::prelude::*;
use boxwood_core::{Aabb2, Bvh2};

/// Inserts, updates, finds and removes an item, with values hidden from the compiler. Returns whether all went well.
pub fn exercise<const N: usize>(tree: &mut Bvh2<N>) -> bool {
    let id = || black_box(7);
    let aabb = || black_box(Aabb2::new([0.0; 2], [1.0; 2]));
    black_box(&mut *tree).insert(id(), aabb()).is_ok()
        && black_box(&mut *tree).update(id(), aabb()).is_ok()
        && black_box(&*tree).query(aabb()).sum::<u32>() == id()
        && black_box(&mut *tree).remove(id()).is_some()
}
