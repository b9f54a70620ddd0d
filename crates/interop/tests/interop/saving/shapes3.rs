//! The 3D shapes and poses.

use boxwood::{Ball3, Capsule3, Cuboid3, Hull3, Pose3, Segment3, Shape3, Triangle3};
use boxwood_interop::Format;
use boxwood_testkit::Rng;
use boxwood_testkit::shape_oracle3::{AnyConvex, KINDS, random_rotation, random_shape};
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

use super::formats::assert_round_trips;

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

fn one_of_each() -> ([Shape3; 5], Hull3) {
    let [a, b, c, _] = CORNERS;
    let shapes = [
        Ball3::new([1.0, 2.0, 3.0], 4.0).unwrap().into(),
        Capsule3::from_spine(a, [0.0, 4.0, 0.0], 0.5).unwrap().into(),
        Segment3::new(a, b).unwrap().into(),
        Triangle3::new(a, b, c).unwrap().into(),
        Cuboid3::new(b, [1.0, 2.0, 3.0]).unwrap().rounded(0.5).unwrap().into(),
    ];
    (shapes, Hull3::new(&CORNERS).unwrap().translated(c).rounded(0.25).unwrap())
}

#[test]
fn shapes_and_poses_come_back_bit_for_bit() {
    let mut rng = Rng::new(1);
    for kind in (0..KINDS).cycle().take(240) {
        let size = rng.pick(&[1e-30, 1.0, 1e30]);
        let pose = Pose3::new(rng.point(-size, size), random_rotation(&mut rng));
        assert_round_trips((pose, pose * pose, pose.inverse()));
        let shape = random_shape(&mut rng, kind, size);
        for shape in [shape.transformed(pose).transformed(pose), shape] {
            match shape {
                AnyConvex::Shape(shape) => assert_round_trips(shape),
                AnyConvex::Hull(hull) => {
                    assert_eq!(postcard::from_bytes(&Format::Postcard.save(&hull.as_fixed())), Ok(hull.clone()));
                    assert_round_trips(hull);
                }
            }
        }
    }
    assert_round_trips(Hull3::cylinder(1.0, 1.0, 128).unwrap());
}

#[test]
fn the_stored_form_never_changes() {
    let json = r#"[[
        {"Ball":{"center":[1.0,2.0,3.0],"radius":4.0}},
        {"Capsule":{"center":[0.0,2.0,0.0],"length":4.0,"radius":0.5,"orientation":[0.0,1.0,0.0]}},
        {"Segment":{"start":[0.0,0.0,0.0],"end":[1.0,0.0,0.0]}},
        {"Triangle":{"corners":[[0.0,0.0,0.0],[1.0,0.0,0.0],[0.0,1.0,0.0]]}},
        {"Cuboid":{"center":[1.0,0.0,0.0],"half_size":[1.0,2.0,3.0],"rotation":[0.0,0.0,0.0,1.0],"radius":0.5}}],
        {"corners":[[0.0,0.0,1.0],[1.0,0.0,0.0],[0.0,1.0,0.0],[0.0,0.0,0.0]],
         "pose":{"translation":[0.0,1.0,0.0],"rotation":[0.0,0.0,0.0,1.0]},"radius":0.25}]"#;
    assert_eq!(serde_json::to_string(&one_of_each()).unwrap(), json.replace([' ', '\n'], ""));

    let [a, b, c, d] = CORNERS;
    let plain = (
        (0u8, [1f32, 2.0, 3.0, 4.0], 1u8, [0f32, 2.0, 0.0, 4.0, 0.5], c, 2u8, [a, b], 3u8, [a, b, c]),
        (4u8, b, [1f32, 2.0, 3.0, 0.0, 0.0, 0.0, 1.0, 0.5], 4u8, [d, b, c, a], c, [0f32, 0.0, 0.0, 1.0, 0.25]),
    );
    assert_eq!(Format::Postcard.save(&one_of_each()), Format::Postcard.save(&plain));
}

#[test]
fn unknown_fields_are_ignored() {
    let mut file = to_value(one_of_each()).unwrap();
    for record in ["/0/0/Ball", "/0/1/Capsule", "/0/2/Segment", "/0/3/Triangle", "/0/4/Cuboid", "/1", "/1/pose"] {
        file.pointer_mut(record).unwrap()["note"] = json!([1, "a"]);
    }
    assert_eq!(from_value::<([Shape3; 5], Hull3)>(file).unwrap(), one_of_each());
}

#[test]
fn loading_says_what_is_wrong() {
    #[track_caller]
    fn refuses<T: DeserializeOwned>(file: Value, part: &str) {
        let message = from_value::<T>(file).err().expect("it is refused").to_string();
        assert!(message.contains(part), "{message}");
    }
    let ([zero, x, ..], pose) = (CORNERS, Pose3::IDENTITY);
    refuses::<Ball3>(json!({"center": zero, "radius": 0}), "invalid Ball3: the radius must be greater than zero");
    refuses::<Capsule3>(json!({"center": zero, "length": 1, "radius": 1, "orientation": zero}), "the zero vector");
    refuses::<Segment3>(json!({"start": zero, "end": [0, 0, 1e39]}), "infinite");
    refuses::<Triangle3>(json!({"corners": [zero, x, x]}), "no area");
    let cuboid = json!({"center": zero, "half_size": [1, -1, 1], "rotation": [0, 0, 0, 1], "radius": 0});
    refuses::<Cuboid3>(cuboid, "negative");
    refuses::<Pose3>(json!({"translation": zero, "rotation": [0, 0, 0, 0]}), "invalid Pose3");
    refuses::<Hull3>(json!({"corners": [zero, x, x, zero], "pose": pose, "radius": 0}), "no volume");
    refuses::<Hull3>(json!({"corners": CORNERS, "pose": pose, "radius": -1}), "negative");
    refuses::<Hull3>(json!({"corners": vec![x; 257], "pose": pose, "radius": 0}), "invalid Hull3: too many corners");
    assert!(postcard::from_bytes::<Hull3>(&Format::Postcard.save(&(u32::MAX, CORNERS))).is_err());
}

#[test]
fn what_could_not_be_loaded_is_not_saved() {
    let ((shapes, hull), nowhere) = (one_of_each(), [f32::NAN, 0.0, 0.0]);
    assert!(shapes.iter().all(|&shape| to_value(shape + nowhere).is_err()));
    assert!(to_value(hull + nowhere).is_err() && to_value(Pose3::from_translation(nowhere)).is_err());
}
