//! Formats with ways of their own: TOML has no null and moves tables last, and `serde-json-core` must be told each type.

use std::fmt::Debug;

use boxwood::{Aabb2, DynamicAabbTree2, LooseConfig, LooseQuadtree, Ray2, fixed};
use boxwood_interop::{Format, Structure, assert_alike, used};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::for_each_structure;

/// A TOML file is a table.
#[derive(Serialize, Deserialize)]
struct Table<T> {
    value: T,
}

fn to_json_core(value: &impl Serialize) -> String {
    let mut file = vec![0; 1 << 16];
    let len = serde_json_core::to_slice(value, &mut file).unwrap();
    str::from_utf8(&file[..len]).unwrap().to_owned()
}

/// The value after saving and loading in each format.
#[track_caller]
fn copies<T: DeserializeOwned>(value: &impl Serialize) -> [T; 5] {
    [
        serde_json::from_slice(&Format::Json.save(value)).unwrap(),
        serde_json::from_value(serde_json::to_value(value).unwrap()).unwrap(),
        postcard::from_bytes(&Format::Postcard.save(value)).unwrap(),
        toml::from_str::<Table<T>>(&toml::to_string(&Table { value }).unwrap()).unwrap().value,
        serde_json_core::from_str(&to_json_core(value)).unwrap().0,
    ]
}

/// `Debug` tells every two floats apart but for NaNs.
#[track_caller]
pub fn assert_round_trips<T: Serialize + DeserializeOwned + Debug>(value: T) {
    copies::<T>(&value).iter().for_each(|copy| assert_eq!(format!("{copy:?}"), format!("{value:?}")));
}

#[test]
fn every_structure_comes_back_from_every_format() {
    fn check<Growing: Structure, Fixed: Structure>() {
        for (seed, calls) in (0..).zip([0, 1, 2, 5, 30, 200]) {
            let original = || used::<Growing>(seed, calls);
            copies::<Growing>(&original()).iter_mut().for_each(|copy| assert_alike(copy, &mut original(), seed, 20));
            copies::<Fixed>(&original()).iter_mut().for_each(|copy| assert_alike(copy, &mut original(), seed, 20));
        }
    }
    for_each_structure!(check);
}

#[test]
fn an_absent_optional_field_is_null() {
    let mut tree = DynamicAabbTree2::new(0.5).unwrap();
    let proxy = tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), None::<u32>).unwrap();
    let file = toml::to_string(&tree).unwrap();
    assert!(!file.contains("first_vacant") && !file.contains("payload"), "{file}");
    assert_eq!(toml::from_str::<DynamicAabbTree2<Option<u32>>>(&file).unwrap().payload(proxy), Some(&None));

    // The tree that is loaded into loses its settings.
    let file = toml::to_string(&LooseQuadtree::empty()).unwrap();
    let mut tree = fixed::LooseQuadtree::<4>::new(LooseConfig::new(Aabb2::new([0.0; 2], [1.0; 2]))).unwrap();
    tree.load_from(toml::Deserializer::parse(&file).unwrap()).unwrap();
    assert_eq!(toml::to_string(&tree).unwrap(), file);
}

#[test]
fn an_empty_list_of_items_may_come_before_the_config() {
    let config = LooseConfig::new(Aabb2::new([0.0; 2], [1.0; 2])).max_items_per_node(usize::MAX);
    assert_round_trips(config);
    let stored = serde_json::to_string(&config).unwrap();
    let file = format!(r#"{{"version":1,"kind":"LooseQuadtree","items":[],"config":{stored}}}"#);
    assert_eq!(serde_json::from_str::<LooseQuadtree>(&file).unwrap().config(), config);
}

#[test]
fn serde_json_reads_the_infinities_of_serde_json_core() {
    let values = (Aabb2::EMPTY, Ray2::new([1.0, 2.0], [3.0, 0.0]));
    let file = to_json_core(&values);
    assert!(file.starts_with(r#"[{"min":[1e39,1e39],"max":[-1e39,-1e39]}"#), "{file}");
    assert_eq!(serde_json::from_str::<(Aabb2, Ray2)>(&file).unwrap(), values);
}

#[test]
fn serde_json_core_opens_the_first_files() {
    fn check<T: Structure>(file: &str) {
        let (mut loaded, _): (T, _) = serde_json_core::from_str(file).unwrap();
        assert_alike(&mut loaded, &mut serde_json::from_str::<T>(file).unwrap(), 1, 20);
    }
    check::<boxwood::Bvh2>(include_str!("../../../saved/bvh2.v1.json"));
    check::<boxwood::LooseOctree>(include_str!("../../../saved/loose-octree.v1.json"));
    check::<boxwood::DynamicAabbTree3<String>>(include_str!("../../../saved/dynamic-aabb-tree3.v1.json"));
    check::<boxwood::BroadPhase2>(include_str!("../../../saved/broad-phase2.v1.json"));
}
