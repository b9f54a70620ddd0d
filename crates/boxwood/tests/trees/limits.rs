//! A capacity beyond the limit is named as the cause, however little memory comes with it.

use boxwood::fixed::Error;
use boxwood::{BorrowedBroadPhase, BorrowedBvh, BorrowedLooseTree, LooseConfig, MAX_CAPACITY};

use crate::support::world;

fn refusals<const D: usize>(memory: &mut [u8], capacity: usize) -> [Option<Error>; 4] {
    [
        BorrowedBvh::<D>::new_in(memory, capacity).err(),
        BorrowedLooseTree::<D>::new_in(memory, capacity, LooseConfig::new(world())).err(),
        BorrowedBroadPhase::<D>::new_in(memory, capacity, 1).err(),
        BorrowedBroadPhase::<D>::new_in(memory, 1, capacity).err(),
    ]
}

#[test]
fn lent_memory_is_too_small_up_to_the_limit_and_the_capacity_is_invalid_beyond() {
    for (capacity, error) in [
        (MAX_CAPACITY, Error::BufferTooSmall),
        (MAX_CAPACITY + 1, Error::InvalidConfig),
        (usize::MAX, Error::InvalidConfig),
    ] {
        for memory in [&mut [][..], &mut [0; 1024]] {
            assert_eq!([refusals::<2>(memory, capacity), refusals::<3>(memory, capacity)], [[Some(error); 4]; 2]);
        }
    }
}
