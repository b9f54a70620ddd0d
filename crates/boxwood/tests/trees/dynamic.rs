//! Fat boxes, proxies and payloads.

use std::cell::Cell;

use boxwood::fixed::{self, Error};
use boxwood::{Aabb2, DynamicAabbTree2, Proxy, Queries};

use crate::support::cube;

#[test]
fn a_stale_proxy_does_not_reach_the_next_item_in_its_slot() {
    for by_clearing in [false, true] {
        let mut tree = DynamicAabbTree2::new(0.0).unwrap();
        let a = tree.insert(cube(0.0, 1.0), 'a').unwrap();
        if by_clearing {
            tree.clear();
        } else {
            assert_eq!(tree.remove(a), Some('a'));
        }
        let b = tree.insert(cube(5.0, 6.0), 'b').unwrap();
        for stale in [a, Proxy::default(), Proxy::from_bits(u64::MAX)] {
            assert_eq!((tree.fat_aabb(stale), tree.payload(stale), tree.fat_overlaps(stale, b)), (None, None, false));
            assert_eq!(tree.update(stale, cube(9.0, 10.0)).unwrap_err().kind(), Error::UnknownId);
            assert_eq!(tree.remove(stale), None);
        }
        assert_eq!((tree.fat_aabb(b), tree.len()), (Some(cube(5.0, 6.0)), 1));
    }
}

#[test]
fn a_fat_box_stays_until_it_is_refattened() {
    let mut tree = DynamicAabbTree2::new(0.25).unwrap();
    let proxy = tree.insert(cube(0.0, 1000.0), 'a').unwrap();
    assert_eq!(tree.update(proxy, cube(0.0, 1.0)), Ok(false));
    assert!(tree.query(cube(900.0, 901.0)).eq([proxy]));
    tree.refatten(proxy, cube(0.0, 1.0)).unwrap();
    assert_eq!((tree.fat_aabb(proxy), tree.query(cube(900.0, 901.0)).next()), (Some(cube(-0.25, 1.25)), None));
}

#[test]
fn a_fat_box_is_clamped_to_finite() {
    let mut tree = DynamicAabbTree2::new(f32::MAX).unwrap();
    let proxy = tree.insert(Aabb2::from_point([f32::MIN, f32::MAX]), 'a').unwrap();
    assert_eq!(tree.fat_aabb(proxy), Some(Aabb2::new([f32::MIN, 0.0], [0.0, f32::MAX])));
}

#[test]
fn a_bad_margin_is_refused_and_a_reset_to_one_changes_nothing() {
    let mut tree = DynamicAabbTree2::new(0.5).unwrap();
    let proxy = tree.insert(cube(0.0, 1.0), 'a').unwrap();
    for margin in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(fixed::DynamicAabbTree2::<char, 1>::new(margin).err(), Some(Error::InvalidConfig));
        assert_eq!(tree.reset(margin).unwrap_err().kind(), Error::InvalidConfig);
    }
    assert_eq!((tree.margin(), tree.payload(proxy)), (0.5, Some(&'a')));
    tree.reset(2.0).unwrap();
    assert_eq!((tree.margin(), tree.payload(proxy)), (2.0, None));
}

/// Counts its own drops. It is neither `Clone` nor `Default` nor `Debug`.
struct Counted<'a>(&'a Cell<u32>);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() + 1);
    }
}

#[test]
fn each_payload_is_dropped_once_when_its_item_goes() {
    let drops = [const { Cell::new(0) }; 7];
    let dropped = || drops.each_ref().map(Cell::get);
    let mut tree = fixed::DynamicAabbTree2::<_, 3>::new(0.0).unwrap();
    let [first, ..] = [0, 1, 2].map(|i| tree.insert(cube(0.0, 1.0), Counted(&drops[i])).unwrap());
    let (refused, removed) = (tree.insert(cube(0.0, 1.0), Counted(&drops[3])), tree.remove(first));
    assert_eq!(dropped(), [0; 7]);
    drop((refused, removed));
    assert_eq!(dropped(), [1, 0, 0, 1, 0, 0, 0]);
    tree.clear();
    assert_eq!(dropped(), [1, 1, 1, 1, 0, 0, 0]);
    tree.insert(cube(0.0, 1.0), Counted(&drops[4])).unwrap();
    tree.reset(1.0).unwrap();
    assert_eq!(dropped(), [1, 1, 1, 1, 1, 0, 0]);
    (5..7).for_each(|i| _ = tree.insert(cube(0.0, 1.0), Counted(&drops[i])).unwrap());
    drop(tree);
    assert_eq!(dropped(), [1; 7]);
}
