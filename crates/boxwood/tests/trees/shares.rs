//! The shares of a search for pairs are about equal. The models check on small trees that they add up.

use boxwood::{Aabb, Aabb2, Bvh2, JobShare, LooseConfig, LooseQuadtree, View2, prelude::*};
use boxwood_testkit::scenes;

use crate::support::strip;

/// Checks that the shares find the pairs of the whole search, and that none finds much more than its part.
fn assert_even(view: View2<'_>, other: Option<View2<'_>>, name: &str) {
    let search = |share: Option<JobShare>| {
        let (mut found, mut digest) = (0, 0_u64);
        let visit: &mut dyn FnMut(u32, u32) = &mut |a, b| {
            let key = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (found, digest) = (found + 1, digest ^ key.wrapping_mul(key >> 32 | 1));
        };
        match (share, other) {
            (None, None) => view.for_each_pair(visit),
            (None, Some(other)) => view.for_each_pair_with(other, visit),
            (Some(share), None) => view.for_each_pair_in(share, visit),
            (Some(share), Some(other)) => view.for_each_pair_with_in(other, share, visit),
        }
        (found, digest)
    };
    let whole = search(None);
    for count in [3, 8] {
        let shares = Vec::from_iter((0..count).map(|index| search(Some(JobShare::new(index, count)))));
        assert_eq!(shares.iter().fold((0, 0), |all, one| (all.0 + one.0, all.1 ^ one.1)), whole, "{name}");
        let found = Vec::from_iter(shares.iter().map(|share| share.0));
        assert!(found.iter().all(|found| found * count * 2 < whole.0 * 3), "{name}: {found:?}");
    }
}

#[test]
fn shares_are_even_however_the_pairs_are_spread() {
    let with_pile = [scenes::crowd(1500), scenes::identical(200)].concat();
    let scenes: [(_, Vec<Aabb2>); 5] = [
        ("crowd", scenes::crowd(2000)),
        ("outlier", scenes::outlier(2000)),
        ("pile", scenes::identical(300)),
        ("nested", scenes::nested(300)),
        ("crowd with a pile", with_pile),
    ];
    for (name, boxes) in scenes {
        let mut bvh = Bvh2::new();
        bvh.rebuild((0..).zip(&boxes)).unwrap();
        assert_even(bvh.view(), None, name);
        let mut loose = LooseQuadtree::new(LooseConfig::new(Aabb::new([-400.0; 2], [400.0; 2]))).unwrap();
        loose.rebuild((0..).zip(&boxes).skip(1)).unwrap();
        assert_even(loose.view(), None, name);
        assert_even(bvh.view(), Some(loose.view()), name);
    }
}

#[test]
fn a_share_that_does_not_exist_is_empty() {
    let mut tree = Bvh2::new();
    tree.rebuild((0..100).map(|id| (id, strip(0.0, 1.0)))).unwrap();
    for (index, count) in [(0, 0), (1, 0), (1, 1), (9, 4), (usize::MAX, usize::MAX), (usize::MAX, 2)] {
        let share = JobShare::new(index, count);
        tree.for_each_pair_in(share, |a, b| panic!("{share:?} found {a} and {b}"));
        tree.for_each_pair_with_in(tree.view(), share, |a, b| panic!("{share:?} found {a} and {b}"));
    }
}

#[test]
fn there_may_be_more_shares_than_pairs() {
    let mut tree = Bvh2::new();
    tree.rebuild((0..20).map(|id| (id, strip(0.0, 1.0)))).unwrap();
    let mut found = 0;
    (0..1000).for_each(|index| tree.for_each_pair_in(JobShare::new(index, 1000), |_, _| found += 1));
    assert_eq!(found, 20 * 19 / 2);
    tree.for_each_pair_in(JobShare::new(usize::MAX - 1, usize::MAX), |a, b| assert!(a < b));
}
