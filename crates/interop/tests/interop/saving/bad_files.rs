//! A bad file gets a clear error, and leaves a sound structure.

use std::panic::{AssertUnwindSafe, catch_unwind};

use boxwood::fixed::{self, Error};
use boxwood::{Aabb2, BroadPhase2, Bvh2, Bvh3, DynamicAabbTree2, LooseQuadtree};
use boxwood_interop::{CAPACITY, Format, PAIRS, Refusal, Structure, check_damaged_files, refusal, used};
use boxwood_testkit::Rng;
use serde_json::{Value, json};

use super::for_each_structure;

/// Why both types refuse a used structure's file after `edit`. The growing one must stay as it was, and the fixed one
/// must be empty with the settings that it had.
fn refusal_after<Growing: Structure, Fixed: Structure>(edit: impl FnOnce(&mut Value)) -> Refusal {
    let mut file = serde_json::to_value(used::<Growing>(5, 200)).unwrap();
    edit(&mut file);
    let (mut growing, mut fixed) = (used::<Growing>(6, 50), used::<Fixed>(6, 50));
    let refused = growing.load(&file).map_err(refusal).unwrap_err();
    assert_eq!(fixed.load(&file).map_err(refusal).unwrap_err(), refused);
    assert_eq!(growing.describe(), used::<Growing>(6, 50).describe());
    assert_eq!(fixed.describe(), Fixed::blank().describe());
    assert_eq!(serde_json::from_value::<Growing>(file).err().unwrap().to_string(), refused.1);
    refused
}

/// Checks the refusal of a file in which each JSON pointer has been given a value.
#[track_caller]
fn assert_refused<Growing: Structure, Fixed: Structure>(edits: Value, kind: Error, message: &str) {
    let edit = |file: &mut Value| {
        edits.as_object().unwrap().iter().for_each(|(at, value)| *file.pointer_mut(at).unwrap() = value.clone());
    };
    assert_eq!(refusal_after::<Growing, Fixed>(edit), (kind, message.to_owned()));
}

type Check = fn(Value, Error, &str);
const BVH: Check = assert_refused::<Bvh3, fixed::Bvh3<CAPACITY>>;
const LOOSE: Check = assert_refused::<LooseQuadtree, fixed::LooseQuadtree<CAPACITY>>;
const DYNAMIC: Check = assert_refused::<DynamicAabbTree2<String>, fixed::DynamicAabbTree2<String, CAPACITY>>;
const BROAD: Check = assert_refused::<BroadPhase2, fixed::BroadPhase2<CAPACITY, PAIRS>>;

fn slot(generation: u32, max_y: f32) -> Value {
    let fat_aabb = Aabb2::new([0.0, 5.0], [1.0, max_y]);
    json!({"Item": {"generation": generation, "fat_aabb": fat_aabb, "layers": 1, "payload": ""}})
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    fn check<Growing: Structure, Fixed: Structure>() {
        for format in Format::ALL {
            let file = format.save(&used::<Growing>(4, 40));
            for len in 0..file.len() {
                let mut fixed = used::<Fixed>(6, 5);
                assert_eq!(format.load_into(&mut fixed, &file[..len]).unwrap_err().0, Error::InvalidFile);
                assert_eq!(fixed.describe(), Fixed::blank().describe());
                assert_eq!(format.load::<Growing>(&file[..len]).err().unwrap().0, Error::InvalidFile);
            }
        }
    }
    for_each_structure!(check);
}

#[test]
fn an_invalid_box_is_named() {
    let inverted = json!({"/items/3/id": 17, "/items/3/aabb": {"min": [0, 5], "max": [1, 2]}});
    LOOSE(inverted.clone(), Error::InvalidBounds, "item 17: max.y (2) is below min.y (5)");
    BROAD(inverted, Error::InvalidBounds, "item 17: max.y (2) is below min.y (5)");
    DYNAMIC(json!({"/slots/1": slot(1, 2.0)}), Error::InvalidBounds, "item 1: max.y (2) is below min.y (5)");
    BVH(json!({"/items/20/id": 17, "/items/20/aabb/min/2": "NaN"}), Error::InvalidBounds, "item 17: min.z is NaN");
    let too_large = json!({"/items/0/id": 17, "/items/0/aabb/max/0": 1e39});
    BVH(too_large, Error::InvalidBounds, "item 17: max.x (inf) is not finite");
    let outside = json!({"/items/0/id": 17, "/items/0/aabb/max/0": 90});
    LOOSE(outside, Error::OutsideRoot, "item 17: max.x (90) is outside the loose root, which ends at 14");
}

#[test]
fn a_duplicate_id_is_named() {
    for check in [BVH, LOOSE, BROAD] {
        check(json!({"/items/0/id": 17, "/items/20/id": 17}), Error::DuplicateId, "item 17: the id is in use already");
    }
}

#[test]
fn an_invalid_setting_is_named() {
    for check in [BVH, DYNAMIC] {
        check(json!({"/margin": -1}), Error::InvalidConfig, "margin (-1) must be finite and at least 0");
    }
    LOOSE(json!({"/config/looseness": 0.5}), Error::InvalidConfig, "looseness (0.5) must be finite and at least 1");
}

#[test]
fn settings_that_were_read_before_a_failure_are_not_kept() {
    let newer = "the file has format version 2, which is newer than 1: update Boxwood";
    BVH(json!({"/margin": 3, "/version": 2}), Error::NewerVersion, newer);
    DYNAMIC(json!({"/margin": 3, "/version": 2}), Error::NewerVersion, newer);
    LOOSE(json!({"/config/max_depth": 1, "/version": 2}), Error::NewerVersion, newer);
}

#[test]
fn a_newer_version_is_reported_as_such_whatever_keys_it_has() {
    fn check<Growing: Structure, Fixed: Structure>() {
        let newer = refusal_after::<Growing, Fixed>(|file| *file = json!({"cells": [{"a": 1}], "version": 300}));
        let message = "the file has format version 300, which is newer than 1: update Boxwood";
        assert_eq!(newer, (Error::NewerVersion, message.to_owned()));
        assert_eq!(Format::Postcard.load::<Fixed>(&Format::Postcard.save(&300u32)).err(), Some(newer));
        assert_refused::<Growing, Fixed>(json!({"/version": 0}), Error::InvalidFile, "there is no format version 0");
    }
    for_each_structure!(check);
}

#[test]
fn a_file_of_another_structure_or_dimension_is_refused() {
    for format in Format::ALL {
        let file = format.save(&used::<Bvh3>(1, 20));
        let refused = |kind| Some((Error::InvalidFile, format!("the file holds a Bvh3, not a {kind}")));
        assert_eq!(format.load::<Bvh2>(&file).err(), refused("Bvh2"));
        assert_eq!(format.load::<BroadPhase2>(&file).err(), refused("BroadPhase2"));
    }
}

#[test]
fn missing_repeated_and_misplaced_fields_are_named() {
    fn check<Growing: Structure, Fixed: Structure>() {
        let blank = serde_json::to_value(Growing::blank()).unwrap();
        for key in blank.as_object().unwrap().keys().filter(|&key| key != "config" && key != "first_vacant") {
            let refused = refusal_after::<Growing, Fixed>(|file| _ = file.as_object_mut().unwrap().remove(key));
            assert_eq!(refused, (Error::InvalidFile, format!("missing field `{key}`")));
        }
        let (_, message) = Format::Json.load::<Fixed>(br#"{"version":1,"version":1}"#).err().unwrap();
        assert!(message.starts_with("duplicate field `version`"), "{message}");
    }
    for_each_structure!(check);
    let items = r#""items":[{"id":7,"aabb":{"min":[0,0],"max":[1,1]},"layers":1}]"#;
    for config in [r#","config":null"#, ""] {
        let late = format!(r#"{{"version":1,"kind":"LooseQuadtree",{items}{config}}}"#);
        let (_, message) = Format::Json.load::<LooseQuadtree>(late.as_bytes()).err().unwrap();
        assert_eq!(message, "`config` must come before `items`");
    }
    let slots = r#""slots":[{"Vacant":{"generation":2}}]"#;
    let unlinked = format!(r#"{{"version":1,"kind":"DynamicAabbTree2","margin":0,"new_generation":0,{slots}}}"#);
    let (_, message) = Format::Json.load::<boxwood::DynamicAabbTree2<String>>(unlinked.as_bytes()).err().unwrap();
    assert!(message.starts_with("`first_vacant` and `next` must lead"), "{message}");
}

#[test]
fn one_item_or_pair_more_than_the_capacity_is_refused() {
    macro_rules! kind_of_load {
        ($fixed:expr, $source:expr) => {{
            let (file, mut fixed) = (Format::Postcard.save(&$source), $fixed);
            let outcome = fixed.load_from(&mut postcard::Deserializer::from_bytes(&file)).map_err(|error| error.kind());
            assert_eq!((fixed.validate(), fixed.is_empty()), (Ok(()), outcome.is_err()));
            outcome
        }};
    }
    let (mut bvh, mut loose) = (Bvh2::new(), LooseQuadtree::blank());
    let (mut dynamic, mut world) = (DynamicAabbTree2::empty(), BroadPhase2::new());
    let aabb = Aabb2::from_point([0.0; 2]);
    for id in 0..3 {
        bvh.insert(id, aabb).and(loose.insert(id, aabb)).and(world.insert(id, aabb, Default::default())).unwrap();
        dynamic.insert(aabb, id).unwrap();
    }
    world.step().unwrap();
    assert_eq!(kind_of_load!(fixed::Bvh2::<3>::new(), bvh), Ok(()));
    assert_eq!(kind_of_load!(fixed::Bvh2::<2>::new(), bvh), Err(Error::Full));
    assert_eq!(kind_of_load!(fixed::Bvh2::<0>::new(), bvh), Err(Error::Full));
    assert_eq!(kind_of_load!(fixed::LooseQuadtree::<3>::empty(), loose), Ok(()));
    assert_eq!(kind_of_load!(fixed::LooseQuadtree::<2>::empty(), loose), Err(Error::Full));
    assert_eq!(kind_of_load!(fixed::DynamicAabbTree2::<u32, 3>::empty(), dynamic), Ok(()));
    assert_eq!(kind_of_load!(fixed::DynamicAabbTree2::<u32, 2>::empty(), dynamic), Err(Error::Full));
    assert_eq!(kind_of_load!(fixed::BroadPhase2::<3, 3>::new(), world), Ok(()));
    assert_eq!(kind_of_load!(fixed::BroadPhase2::<2, 3>::new(), world), Err(Error::Full));
    assert_eq!(kind_of_load!(fixed::BroadPhase2::<3, 2>::new(), world), Err(Error::PairsFull));
}

#[test]
fn pairs_and_events_that_no_step_could_have_left_are_refused() {
    for (pairs, began, ended, message) in [
        (json!([[4, 4]]), json!([]), json!([]), "pair (4, 4) must have the lower of two ids first"),
        (json!([[1, 2], [0, 1], [1, 2]]), json!([]), json!([]), "pair (1, 2) is listed twice"),
        (json!([]), json!([]), json!([[1, 2], [0, 1]]), "pair (0, 1) is out of order among the events"),
        (json!([[0, 1]]), json!([[1, 2]]), json!([]), "pair (1, 2) began, but is not among the pairs"),
        (json!([[0, 1]]), json!([]), json!([[0, 1]]), "pair (0, 1) ended, but is among the pairs"),
    ] {
        BROAD(json!({"/pairs": pairs, "/began": began, "/ended": ended}), Error::InvalidFile, message);
    }
}

#[test]
fn slots_that_no_tree_could_have_had_are_refused() {
    let vacant = |generation: u32, next: Option<u32>| json!({"Vacant": {"generation": generation, "next": next}});
    for edits in
        [json!({"/slots/0": slot(2, 6.0)}), json!({"/slots/0": vacant(3, None)}), json!({"/new_generation": 1})]
    {
        DYNAMIC(edits, Error::InvalidFile, "a generation must be odd for an item, and even otherwise");
    }
    for next in [None, Some(0), Some(1), Some(u32::MAX)] {
        let edits = json!({"/first_vacant": 0, "/slots": [vacant(2, next), slot(1, 6.0), vacant(2, None)]});
        DYNAMIC(edits, Error::InvalidFile, "`first_vacant` and `next` must lead through each vacant slot once");
    }
}

#[test]
fn a_payload_that_panics_while_loading_leaves_an_empty_tree() {
    struct Fuse;
    impl<'de> serde::Deserialize<'de> for Fuse {
        fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            bool::deserialize(deserializer).map(|is_lit| if is_lit { panic!("lit") } else { Fuse })
        }
    }
    let mut source = DynamicAabbTree2::empty();
    let proxies = [false, false, true].map(|is_lit| source.insert(Aabb2::from_point([0.0; 2]), is_lit).unwrap());
    source.remove(proxies[0]);
    let (file, mut tree) = (serde_json::to_value(&source).unwrap(), fixed::DynamicAabbTree2::<Fuse, 4>::empty());
    assert!(catch_unwind(AssertUnwindSafe(|| tree.load_from(&file))).is_err());
    assert_eq!((tree.len(), tree.validate()), (0, Ok(())));
}

#[test]
fn randomly_damaged_files_load_soundly_or_are_refused() {
    let mut rng = Rng::new(7);
    for _ in 0..3000 {
        let len = 3 + 4 * rng.below(3);
        check_damaged_files(&Vec::from_iter((0..len).map(|_| rng.u32() as u8)));
    }
}
