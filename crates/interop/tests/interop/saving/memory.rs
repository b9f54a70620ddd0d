//! Loading asks for memory in proportion to the bytes that it has read, and a fixed structure for none.

use boxwood::fixed::{self, Error};
use boxwood::{BroadPhase2, Bvh3, DynamicAabbTree2, LooseQuadtree};
use boxwood_interop::{CAPACITY, Format, PAIRS, Structure, used};

use super::for_each_structure;
use crate::allocator::{allocations_in, with_blocks_up_to};

#[test]
fn a_huge_claimed_length_is_not_believed() {
    fn check<Growing: Structure, Fixed: Structure>() {
        // The last byte of an empty structure's file is the length of a list.
        let mut start = Format::Postcard.save(&Growing::blank());
        assert_eq!(start.pop(), Some(0));
        for claim in [1 << 20, 1 << 26, u64::from(u32::MAX), u64::MAX] {
            let file = [start.clone(), Format::Postcard.save(&claim)].concat();
            let mut growing = Growing::blank();
            let refused = with_blocks_up_to(1024, || Format::Postcard.load_into(&mut growing, &file));
            assert_eq!(refused.unwrap_err().0, Error::InvalidFile);
            assert_eq!(Format::Postcard.load::<Fixed>(&file).err().unwrap().0, Error::InvalidFile);
        }
    }
    for_each_structure!(check);
}

#[test]
fn a_load_that_runs_out_of_memory_says_so() {
    fn check<Growing: Structure>() {
        let file = Format::Postcard.save(&used::<Growing>(1, 200));
        let refused = with_blocks_up_to(400, || Format::Postcard.load::<Growing>(&file)).err().unwrap();
        assert_eq!(refused.0, Error::Full);
    }
    check::<Bvh3>();
    check::<LooseQuadtree>();
    check::<DynamicAabbTree2<String>>();
    check::<BroadPhase2>();
}

#[test]
fn fixed_structures_save_and_load_without_allocating() {
    fn check<Fixed: Structure>() {
        let (original, mut loaded, mut flash) = (used::<Fixed>(1, 200), Fixed::blank(), [0; 4096]);
        let count = allocations_in(|| {
            let file = postcard::to_slice(&original, &mut flash).unwrap();
            loaded.load(&mut postcard::Deserializer::from_bytes(file)).unwrap();
        });
        assert_eq!((count, loaded.describe()), (0, original.describe()));
    }
    check::<fixed::Bvh3<CAPACITY>>();
    check::<fixed::LooseQuadtree<CAPACITY>>();
    check::<fixed::BroadPhase2<CAPACITY, PAIRS>>();
}

#[test]
fn loading_in_place_fits_a_stack_far_smaller_than_the_tree() {
    static TREE: std::sync::Mutex<fixed::Bvh3<50_000>> = std::sync::Mutex::new(fixed::Bvh3::new());
    let original = used::<Bvh3>(1, 200);
    let file = Format::Postcard.save(&original);
    let load = move || TREE.lock().unwrap().load_from(&mut postcard::Deserializer::from_bytes(&file)).unwrap();
    std::thread::Builder::new().stack_size(128 << 10).spawn(load).unwrap().join().unwrap();
    assert_eq!(TREE.lock().unwrap().len(), original.len());
}
