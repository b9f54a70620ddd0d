//! WideAabb, regions and other small values, whose stored form can never change.

use std::collections::BTreeMap;
use std::fmt::Debug;

use boxwood::{
    Aabb2, Aabb3, Body, ClipDepth, Frustum, HalfSpace2, HalfSpace3, Layers, LooseConfig, Projection, Proxy, Ray2, Ray3,
    Sphere2, Sweep2,
};
use boxwood_testkit::model::Tape;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::formats::assert_round_trips;

#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_round_trips(value);
}

#[test]
fn each_value_has_its_documented_form() {
    let (aabb, stored) = (Aabb2::new([0.1, -0.0], [1.0, 2.0]), r#"{"min":[0.1,-0.0],"max":[1.0,2.0]}"#);
    assert_stored_as(aabb, stored);
    assert_stored_as(Aabb2::EMPTY, r#"{"min":["inf","inf"],"max":["-inf","-inf"]}"#);
    assert_stored_as(
        Ray2::new([1.0, 2.0], [3.0, 0.0]),
        r#"{"origin":[1.0,2.0],"direction":[3.0,0.0],"inv_direction":null,"t_min":0.0,"t_max":"inf"}"#,
    );
    assert_stored_as(Sweep2::new(aabb, [3.0, 4.0]), &format!(r#"{{"aabb":{stored},"displacement":[3.0,4.0]}}"#));
    assert_stored_as(Sphere2::new([1.0, 2.0], f32::NAN), r#"{"center":[1.0,2.0],"radius":"NaN"}"#);
    assert_stored_as(HalfSpace2::new([1.0, 2.0], 3.0), r#"{"normal":[1.0,2.0],"offset":3.0}"#);
    assert_stored_as(
        Frustum::from_planes([HalfSpace3::new([1.0; 3], 2.0); 6]),
        &format!(r#"{{"planes":[{}]}}"#, [r#"{"normal":[1.0,1.0,1.0],"offset":2.0}"#; 6].join(",")),
    );
    assert_stored_as((Projection::Xz, ClipDepth::NegOneToOne), r#"["Xz","NegOneToOne"]"#);
    assert_stored_as(
        Body::fixed().layers(Layers::bit(3)).meets(Layers::NONE),
        r#"{"moving":false,"layers":8,"meets":0}"#,
    );
    assert_stored_as(
        boxwood::Mover2::new([0.6, 0.8]).max_slope(0.5).step_height(0.25).one_way(Layers::bit(2)),
        r#"{"up":[0.6,0.8],"max_slope":0.5,"step_height":0.25,"snap_distance":0.0,"skin":0.01,"one_way":4}"#,
    );
    assert_stored_as(Proxy::from_bits(1 << 32 | 3), "4294967299");
    assert_stored_as(
        LooseConfig::new(aabb),
        &format!(r#"{{"root":{stored},"max_depth":8,"max_items_per_node":8,"looseness":1.5}}"#),
    );
}

#[test]
fn a_proxy_can_be_the_key_of_a_json_object() {
    let (map, json) = (BTreeMap::from([(Proxy::from_bits(1 << 32 | 3), Layers::DEFAULT)]), r#"{"4294967299":1}"#);
    assert_eq!(serde_json::to_string(&map).unwrap(), json);
    assert_eq!(serde_json::from_str::<BTreeMap<_, _>>(json).unwrap(), map);
}

#[test]
fn awkward_regions_come_back_the_same() {
    // Its shortest digits, read as an `f64` and rounded again, give the next `f32`.
    assert_round_trips(Aabb2::from_point([7.038531e-26, f32::MAX]));
    for seed in 0..3000 {
        let mut tape = Tape::seeded(seed).in_any_style();
        let aabb: Aabb3 = tape.item_box();
        let bits = [(); 3].map(|()| f32::from_bits(tape.bits()));
        assert_round_trips((tape.any_box::<3>(), tape.ray_near(aabb), tape.sweep_near(aabb), tape.sphere_near(aabb)));
        assert_round_trips((tape.frustum_near(aabb), Aabb3::from_point(bits)));
        assert_round_trips(Ray3::from_inverse(aabb.min, [bits[0], bits[1], tape.number()]));
    }
}

#[test]
fn numbers_may_be_integers_or_of_arbitrary_precision() {
    let file = r#"{"min":[-1,0],"max":[2,{"$serde_json::private::Number":"2.5"}]}"#;
    assert_eq!(serde_json::from_str::<Aabb2>(file).unwrap(), Aabb2::new([-1.0, 0.0], [2.0, 2.5]));
}

#[test]
fn a_malformed_value_is_refused_with_its_reason() {
    let reason = |json: &str| serde_json::from_str::<Ray2>(json).unwrap_err().to_string();
    assert!(reason(r#"{"origin":[0,0,0]}"#).starts_with("invalid length 3, expected 2 coordinates"));
    assert!(reason(r#"{"origin":[0]}"#).starts_with("invalid length 1, expected 2 coordinates"));
    assert!(reason(r#"{"t_max":null}"#).starts_with(r#"invalid type: null, expected a number, "inf""#));
    assert!(reason(r#"{"t_max":"far"}"#).starts_with(r#"invalid value: string "far""#));
    let at_odds = r#"{"origin":[0,0],"direction":[1,1],"inv_direction":[1,2],"t_min":0,"t_max":1}"#;
    assert!(reason(at_odds).starts_with("the ray's direction is not the reciprocal"));
}
