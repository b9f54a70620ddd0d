//! What is loaded is what was saved.

use boxwood::prelude::*;
use boxwood::{Aabb2, Aabb3, Body, BroadPhase2, Bvh3, DynamicAabbTree2, LooseConfig, LooseQuadtree, Proxy, fixed};
use boxwood_interop::{Format, Structure, assert_alike, used};
use boxwood_testkit::scenes;
use postcard::Deserializer as Postcard;
use serde::de::DeserializeSeed;

use super::for_each_structure;

const UNIT: Aabb2 = Aabb2 { min: [0.0; 2], max: [1.0; 2] };

#[test]
fn fixed_and_growing_structures_load_each_others_files_and_go_on_as_the_original() {
    fn one_way<From: Structure, To: Structure>(format: Format, seed: u64) {
        let mut original = used::<From>(seed, 3 * seed as usize);
        let mut loaded = used::<To>(!seed, 50);
        format.load_into(&mut loaded, &format.save(&original)).unwrap();
        assert_alike(&mut original, &mut loaded, seed, 100);
    }
    fn check<Growing: Structure, Fixed: Structure>() {
        for (seed, format) in (0..120).zip(Format::ALL.into_iter().cycle()) {
            one_way::<Growing, Fixed>(format, seed);
            one_way::<Fixed, Growing>(format, seed);
        }
    }
    for_each_structure!(check);
}

#[test]
fn deserialize_takes_sorted_keys_and_readers() {
    fn check<Growing: Structure, Fixed: Structure>() {
        let mut original = used::<Growing>(1, 200);
        let sorted = serde_json::to_value(&original).unwrap();
        assert_eq!(sorted.as_object().unwrap().keys().next_back().unwrap(), "version");
        let read: Growing = serde_json::from_reader(sorted.to_string().as_bytes()).unwrap();
        assert_eq!(read.describe(), original.describe());
        assert_alike(&mut original, &mut serde_json::from_value::<Fixed>(sorted).unwrap(), 1, 100);
    }
    for_each_structure!(check);
}

#[test]
fn keys_may_come_in_any_order() {
    fn check<T: Structure>() {
        let saved = serde_json::to_value(used::<T>(2, 200)).unwrap();
        let mut fields: Vec<_> = saved.as_object().unwrap().iter().map(|(k, v)| format!("{k:?}:{v}")).collect();
        for seed in 0..30 {
            boxwood_testkit::Rng::new(seed).shuffle(&mut fields);
            let mut loaded: T = Format::Json.load(format!("{{{}}}", fields.join(",")).as_bytes()).unwrap();
            assert_alike(&mut used::<T>(2, 200), &mut loaded, seed, 50);
        }
    }
    check::<Bvh3>();
    check::<DynamicAabbTree2<String>>();
    check::<BroadPhase2>();
}

#[test]
fn large_awkward_scenes_come_back_bit_for_bit() {
    for (name, scene) in scenes::all::<3>() {
        let (boxes, mut tree) = (scene(2000), Bvh3::new());
        tree.rebuild((0..).zip(boxes.iter().copied())).unwrap();
        for format in Format::ALL {
            let loaded: Bvh3 = format.load(&format.save(&tree)).unwrap();
            loaded.validate().unwrap();
            let restored: Vec<Aabb3> = (0..boxes.len() as u32).filter_map(|id| loaded.get(id)).collect();
            assert_eq!(bytemuck::cast_slice::<_, u32>(&restored), bytemuck::cast_slice::<_, u32>(&boxes), "{name}");
        }
    }
}

#[test]
fn borrowed_structures_load_in_place() {
    let mut memory = vec![0xAB; 1 << 17];

    let bvh = used::<Bvh3>(3, 200);
    let mut tree = fixed::BorrowedBvh::<3>::new_in(&mut memory, bvh.len()).unwrap();
    tree.load_from(&mut Postcard::from_bytes(&Format::Postcard.save(&bvh))).unwrap();
    assert!(tree.len() == bvh.len() && bvh.iter().all(|(id, aabb)| tree.get(id) == Some(aabb)));

    let loose = used::<LooseQuadtree>(3, 200);
    let mut tree = fixed::BorrowedLooseTree::new_in(&mut memory, loose.len(), LooseConfig::new(UNIT)).unwrap();
    tree.load_from(&mut Postcard::from_bytes(&Format::Postcard.save(&loose))).unwrap();
    assert_eq!((tree.config(), tree.len(), tree.bounds()), (loose.config(), loose.len(), loose.bounds()));

    let mut original = used::<BroadPhase2>(3, 200);
    let mut world = fixed::BorrowedBroadPhase::<2>::new_in(&mut memory, original.len(), 500).unwrap();
    // As a seed, which is how it would be read from within a larger file.
    (&mut world).deserialize(&mut Postcard::from_bytes(&Format::Postcard.save(&original))).unwrap();
    let mut back: BroadPhase2 = Format::Json.load(&Format::Json.save(&world)).unwrap();
    assert_alike(&mut original, &mut back, 3, 100);
}

#[test]
fn a_loose_tree_without_settings_comes_back_without_them() {
    for format in Format::ALL {
        let mut loaded: LooseQuadtree = format.load(&format.save(&fixed::LooseQuadtree::<4>::empty())).unwrap();
        assert_eq!(loaded.insert(0, Aabb2::from_point([0.0; 2])).unwrap_err().kind(), fixed::Error::OutsideRoot);
    }
}

#[test]
fn fat_boxes_are_not_fattened_again_and_payloads_may_borrow() {
    let mut tree = DynamicAabbTree2::new(0.5).unwrap();
    let proxy = tree.insert(UNIT, "crate").unwrap();
    assert!(!tree.update(proxy, UNIT.translated([0.25, 0.0])).unwrap());
    let file = serde_json::to_string(&tree).unwrap();
    let loaded: fixed::DynamicAabbTree2<&str, 1> = serde_json::from_str(&file).unwrap();
    assert_eq!((loaded.fat_aabb(proxy), loaded.payload(proxy)), (Some(UNIT.expanded(0.5)), Some(&"crate")));
}

#[test]
fn stale_proxies_stay_stale_through_smaller_and_larger_trees() {
    let mut tree = DynamicAabbTree2::new(0.0).unwrap();
    let mut stale: Vec<Proxy> = Vec::new();
    for len in [30, 20, 25] {
        tree.clear();
        stale.extend((0..len).map(|_| tree.insert(UNIT, 0u8).unwrap()));
    }
    let kept = stale.swap_remove(51);
    stale.iter().for_each(|&proxy| _ = tree.remove(proxy));

    // Its 28 vacant slots at the end do not fit, and need not.
    let small: fixed::DynamicAabbTree2<u8, 2> = postcard::from_bytes(&Format::Postcard.save(&tree)).unwrap();
    small.validate().unwrap();
    for file in [Format::Postcard.save(&tree), Format::Postcard.save(&small)] {
        let mut large: DynamicAabbTree2<u8> = postcard::from_bytes(&file).unwrap();
        (0..100).for_each(|_| _ = large.insert(UNIT, 1).unwrap());
        assert_eq!(large.payload(kept), Some(&0));
        assert!(!stale.iter().any(|&proxy| large.contains(proxy)));
    }
}

#[test]
fn changes_since_the_last_step_are_reported_by_the_first_step_after_loading() {
    let mut world = BroadPhase2::new();
    for (id, x) in [(0, 0.0), (1, 0.5), (2, 9.0), (3, 9.5), (4, 20.0), (5, 20.5)] {
        world.insert(id, UNIT.translated([x, 0.0]), Body::moving()).unwrap();
    }
    world.step().unwrap();
    world.remove(0);
    world.update(2, UNIT).unwrap();

    let mut loaded: fixed::BroadPhase2<5, 3> = postcard::from_bytes(&Format::Postcard.save(&world)).unwrap();
    assert!(loaded.pairs().eq([(0, 1), (2, 3), (4, 5)]) && loaded.began().eq(loaded.pairs()));
    loaded.step().unwrap();
    assert!(loaded.began().eq([(1, 2)]) && loaded.ended().eq([(0, 1), (2, 3)]));
}

#[test]
fn a_sweep_and_prune_and_a_broad_phase_load_each_others_files() {
    type Sweep = fixed::SweepAndPrune2<4, 3>;
    let mut trees = BroadPhase2::new();
    trees.insert_many([9, 5, 7].map(|id| (id, UNIT, Body::moving()))).and_then(|()| trees.step()).unwrap();
    trees.remove(5);
    trees.insert(1, UNIT, Body::fixed()).and_then(|()| trees.step()).unwrap();
    trees.update(9, UNIT.translated([2.0, 0.0])).unwrap();

    let mut sweep: Sweep = postcard::from_bytes(&Format::Postcard.save(&trees)).unwrap();
    let mut back: BroadPhase2 = Format::Json.load(&Format::Json.save(&sweep)).unwrap();
    for [began, ended] in [[&[(1, 7), (1, 9)][..], &[(5, 7), (5, 9)]], [&[], &[(1, 9), (7, 9)]]] {
        sweep.validate().unwrap();
        assert_eq!([sweep.began(), back.began()].map(Vec::from_iter), [began; 2]);
        assert_eq!([sweep.ended(), back.ended()].map(Vec::from_iter), [ended; 2]);
        assert!(sweep.step().is_ok() && back.step().is_ok());
    }

    // A file that does not fit leaves it empty.
    let (file, mut small) = (Format::Postcard.save(&trees), fixed::SweepAndPrune2::<4, 2>::new());
    assert!(small.load_from(&mut Postcard::from_bytes(&file)).is_err());
    assert_eq!((small.len(), small.pairs().len()), (0, 0));
}
