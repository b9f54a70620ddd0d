//! How much memory a structure takes, and what it asks of memory that is lent.

use boxwood::fixed::{self, Error};
use boxwood::{Body, BorrowedBroadPhase, BorrowedBvh, BorrowedLooseTree, LooseConfig, MAX_CAPACITY};

use crate::support::{assert_holds_and_goes_on, cube, scattered, world};

/// What a tree may take whatever its capacity.
const OVERHEAD: usize = 4096;

#[test]
fn trees_stay_within_their_bytes_for_each_item() {
    for n in (0..300).chain([1 << 10, 1025, 65_537, 1_000_000]) {
        assert!(BorrowedBvh::<2>::bytes_for(n) + size_of::<BorrowedBvh<2>>() <= 128 * n + OVERHEAD, "{n}");
        assert!(BorrowedBvh::<3>::bytes_for(n) + size_of::<BorrowedBvh<3>>() <= 160 * n + OVERHEAD, "{n}");
        assert!(BorrowedLooseTree::<2>::bytes_for(n) + size_of::<BorrowedLooseTree<2>>() <= 192 * n + OVERHEAD, "{n}");
        assert!(BorrowedLooseTree::<3>::bytes_for(n) + size_of::<BorrowedLooseTree<3>>() <= 192 * n + OVERHEAD, "{n}");
    }
    const N: usize = 100_000;
    assert!(size_of::<fixed::Bvh2<N>>() <= 128 * N + OVERHEAD);
    assert!(size_of::<fixed::Bvh3<N>>() <= 160 * N + OVERHEAD);
    assert!(size_of::<fixed::LooseQuadtree<N>>().max(size_of::<fixed::LooseOctree<N>>()) <= 192 * N + OVERHEAD);
}

#[test]
fn a_broad_phase_stays_within_its_bytes_for_each_body() {
    assert!(size_of::<fixed::BroadPhase2<256, 0>>() <= 225 * 256);
    assert!(size_of::<fixed::BroadPhase3<256, 0>>() <= 275 * 256);
    for n in (0..300).chain([1025, 1_000_000]) {
        assert!(BorrowedBroadPhase::<2>::bytes_for(n, 0) <= 225 * n + 1024, "{n}");
        assert!(BorrowedBroadPhase::<3>::bytes_for(n, 0) <= 275 * n + 1024, "{n}");
    }
}

/// The two trees share their nodes, so each must make way for the other.
#[test]
fn the_bodies_of_a_full_broad_phase_may_all_change_kind() {
    const N: usize = 300;
    let (items, mut phase) = (scattered::<2>(N as u32, 1), Box::new(fixed::BroadPhase2::<N, 0>::new()));
    phase.insert_many(items.iter().map(|&(id, aabb)| (id, aabb, Body::moving()))).unwrap();
    for (body, stride) in [(Body::fixed(), 7), (Body::moving(), 1), (Body::fixed(), N - 1)] {
        for turn in 0..N {
            phase.set_body(items[turn * stride % N].0, body).unwrap();
            // Batches leave a rebuild half done, in the staging area that the trees also share.
            if turn % 20 == 0 {
                for frame in 0..6 {
                    let drift = |id: u32| [id % 7, id % 5].map(|speed| (speed * frame) as f32);
                    phase.update_many(items.iter().map(|&(id, aabb)| (id, aabb.translated(drift(id))))).unwrap();
                    phase.validate().unwrap();
                }
            }
        }
        phase.validate().unwrap();
        assert_eq!(boxwood::Queries::query(&*phase, boxwood::Aabb::EVERYTHING).count(), N);
    }
}

#[test]
fn every_storage_reports_about_the_same_bytes() {
    let mut memory = vec![0; BorrowedBvh::<3>::bytes_for(100)];
    let inline = fixed::Bvh3::<100>::new().memory_bytes();
    assert_eq!(inline, size_of::<fixed::Bvh3<100>>());
    assert!(BorrowedBvh::<3>::new_in(&mut memory, 100).unwrap().memory_bytes().abs_diff(inline) < 512);

    let mut growing = boxwood::Bvh3::with_capacity(100).unwrap();
    assert!(growing.memory_bytes().abs_diff(inline) < 512);
    growing.shrink_to_fit();
    assert_eq!((growing.capacity(), growing.memory_bytes()), (0, size_of::<boxwood::Bvh3>()));
}

#[test]
fn lent_memory_may_be_dirty_and_at_any_alignment_but_not_a_byte_short() {
    const N: usize = 20;
    let (items, config) = (scattered::<3>(N as u32, 1), LooseConfig::new(world()));
    let sizes = [
        BorrowedBvh::<3>::bytes_for(N),
        BorrowedLooseTree::<3>::bytes_for(N),
        BorrowedBroadPhase::<3>::bytes_for(N, 190),
    ];
    for offset in 0..64 {
        let [mut for_bvh, mut for_loose, mut for_phase] = sizes.map(|bytes| vec![0xff; offset + bytes]);
        let short = [
            BorrowedBvh::<3>::new_in(&mut for_bvh[offset + 1..], N).err(),
            BorrowedLooseTree::new_in(&mut for_loose[offset + 1..], N, config).err(),
            BorrowedBroadPhase::<3>::new_in(&mut for_phase[offset + 1..], N, 190).err(),
        ];
        assert_eq!(short, [Some(Error::BufferTooSmall); 3]);
        assert!([&for_bvh, &for_loose, &for_phase].iter().all(|memory| memory.iter().all(|&byte| byte == 0xff)));

        let mut bvh = BorrowedBvh::new_in(&mut for_bvh[offset..], N).unwrap();
        let mut loose = BorrowedLooseTree::new_in(&mut for_loose[offset..], N, config).unwrap();
        let mut phase = BorrowedBroadPhase::<3>::new_in(&mut for_phase[offset..], N, 190).unwrap();
        for &(id, aabb) in &items {
            bvh.insert(id, aabb).and(loose.insert(id, aabb)).and(phase.insert(id, world(), Body::moving())).unwrap();
        }
        assert_holds_and_goes_on(&mut bvh, &items);
        assert_holds_and_goes_on(&mut loose, &items);
        assert_eq!((phase.step(), phase.began().count(), phase.validate().is_ok()), (Ok(()), 190, true));
    }
}

#[test]
fn an_absurd_capacity_is_refused_without_overflow() {
    let memory = &mut [0; 8192];
    for n in [MAX_CAPACITY + 1, usize::MAX / 64, usize::MAX] {
        assert!(BorrowedBvh::<3>::bytes_for(n) >= BorrowedBvh::<3>::bytes_for(MAX_CAPACITY));
        assert!(BorrowedBvh::<3>::new_in(memory, n).is_err());
        assert!(BorrowedLooseTree::<3>::new_in(memory, n, LooseConfig::new(world())).is_err());
        assert!(BorrowedBroadPhase::<3>::new_in(memory, n, 0).is_err());
        assert!(BorrowedBroadPhase::<3>::new_in(memory, 0, n).is_err());
    }
}

/// Compares through `Debug`, `validate` and use, since padding cannot be read. `.ci/targets` checks the real `.bss`.
#[test]
#[allow(unsafe_code)]
fn all_zero_bits_are_what_new_and_empty_give() {
    type Dynamic = fixed::DynamicAabbTree3<usize, 100>;
    type All = (fixed::Bvh3<100>, fixed::LooseOctree<100>, Dynamic, fixed::BroadPhase3<100, 100>);
    const NEW: All = (fixed::Bvh3::new(), fixed::LooseOctree::empty(), Dynamic::empty(), fixed::BroadPhase3::new());
    // SAFETY: the compiler checks this constant, and refuses it if zero is not a value of every field.
    const ZEROED: All = unsafe { std::mem::zeroed() };

    let items = scattered(100, 1);
    let outcomes = [NEW, ZEROED].map(|(mut bvh, mut loose, mut dynamic, mut phase)| {
        bvh.validate().and(loose.validate()).and(dynamic.validate()).and(phase.validate()).unwrap();
        let settings = (bvh.margin(), loose.config(), dynamic.margin());
        assert_eq!(loose.insert(0, cube(0.0, 0.0)), Err(Error::OutsideRoot));
        loose.reset(LooseConfig::new(world())).and(dynamic.reset(0.5)).unwrap();
        for &(id, aabb) in &items {
            bvh.insert(id, aabb).and(loose.insert(id, aabb)).and(phase.insert(id, aabb, Body::moving())).unwrap();
            dynamic.insert(aabb, 0).unwrap();
        }
        format!("{settings:?} {bvh:?} {loose:?} {dynamic:?} {phase:?}")
    });
    assert_eq!(outcomes[0], outcomes[1]);
}
