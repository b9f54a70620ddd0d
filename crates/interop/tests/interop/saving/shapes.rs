//! The shapes and poses.

use boxwood::{Capsule2, Circle2, ConvexPolygon2, Polygon2, Pose2, Segment2, Shape2, Triangle2};
use boxwood_testkit::Rng;
use boxwood_testkit::shape_oracle::{KINDS, Placing, random_shape};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::formats::assert_round_trips;

type Point = [f32; 2];

const ELL: [Point; 6] = [[0.0, 0.0], [8.0, 0.0], [8.0, 2.0], [2.0, 2.0], [2.0, 8.0], [0.0, 8.0]];

fn circle(center: Point, radius: f32) -> Circle2 {
    Circle2::new(center, radius).unwrap()
}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::new()).unwrap()
}

fn refusal<T: DeserializeOwned + std::fmt::Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn shapes_and_poses_come_back_bit_for_bit() {
    let mut rng = Rng::new(1);
    for kind in (0..KINDS).cycle().take(3000) {
        let placing = Placing { scale: rng.pick(&[1e-30, 1.0, 1e30]), ..Placing::PLAIN };
        let pose = Pose2::new(placing.point(&mut rng, 9.0), rng.range(-4.0, 4.0));
        let shape = random_shape(&mut rng, kind, placing);
        assert_round_trips((shape, shape.transformed(pose), pose, pose * pose.inverse()));
    }
    assert_round_trips((Polygon2::new(ELL).unwrap(), Polygon2::new(ELL.to_vec()).unwrap(), circle([-0.0, 0.0], 1e-45)));
}

#[test]
fn a_number_that_text_would_round_twice_comes_back_the_same() {
    let awkward = 7.038531e-26;
    let corners = [[0.0, 0.0], [awkward, 0.0], [0.0, awkward]];
    assert_round_trips((
        circle([awkward; 2], awkward),
        ConvexPolygon2::new(&corners).unwrap(),
        Polygon2::new(corners).unwrap(),
    ));
}

#[test]
fn the_stored_form_never_changes() {
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
    let shapes: [Shape2; 5] = [
        circle([1.0, 2.0], 3.0).into(),
        Capsule2::from_spine([0.0, 0.0], [0.0, 4.0], 0.5).unwrap().into(),
        Segment2::new(corners[0], corners[1]).unwrap().into(),
        Triangle2::new(corners[0], corners[1], corners[2]).unwrap().into(),
        ConvexPolygon2::new(&corners).unwrap().into(),
    ];
    let all = (shapes, Polygon2::new(corners).unwrap(), Pose2::IDENTITY);
    let json = r#"[[
        {"Circle":{"center":[1.0,2.0],"radius":3.0}},
        {"Capsule":{"center":[0.0,2.0],"length":4.0,"radius":0.5,"orientation":[0.0,1.0]}},
        {"Segment":{"start":[0.0,0.0],"end":[1.0,0.0]}},
        {"Triangle":{"corners":[[0.0,0.0],[1.0,0.0],[0.0,1.0]]}},
        {"ConvexPolygon":{"corners":[[0.0,0.0],[1.0,0.0],[0.0,1.0]],"radius":0.0}}],
        {"points":[[0.0,0.0],[1.0,0.0],[0.0,1.0]]},
        {"translation":[0.0,0.0],"direction":[1.0,0.0]}]"#;
    assert_eq!(serde_json::to_string(&all).unwrap(), json.replace([' ', '\n'], ""));
    let plain = (
        (0u8, [1f32, 2.0, 3.0], 1u8, [0f32, 2.0, 4.0, 0.5, 0.0, 1.0], 2u8, [corners[0], corners[1]], 3u8, corners),
        (4u8, 3u8, corners, 0f32, 3u8, corners, [0f32, 0.0, 1.0, 0.0]),
    );
    assert_eq!(bytes(&all), bytes(&plain));
}

#[test]
fn loading_says_what_is_wrong() {
    let nine = format!(r#"{{"corners":{:?},"radius":0}}"#, [[0; 2]; 9]);
    let ell = format!(r#"{{"points":{ELL:?}}}"#);
    let refusals = [
        (
            refusal::<Circle2>(r#"{"center":[0,0],"radius":-1}"#),
            "invalid Circle2: the radius must be greater than zero",
        ),
        (refusal::<Circle2>(r#"{"center":[0,1e39],"radius":1}"#), "infinite"),
        (refusal::<Circle2>(r#"{"center":[0,0],"height":2}"#), "missing field `radius`"),
        (refusal::<Capsule2>(r#"{"center":[0,0],"length":1,"radius":1,"orientation":[0,0]}"#), "the zero vector"),
        (refusal::<Triangle2>(r#"{"corners":[[0,0],[1,1],[2,2]]}"#), "no area"),
        (refusal::<ConvexPolygon2>(&nine), "too many corners"),
        (refusal::<Pose2>(r#"{"translation":[0,0],"direction":[0,0]}"#), "invalid Pose2"),
        (refusal::<Polygon2<Vec<Point>>>(r#"{"points":[[0,0],[4,4],[4,0],[0,4]]}"#), "crosses or touches itself"),
        (refusal::<Polygon2<[Point; 5]>>(&ell), "more points than its storage holds"),
        (refusal::<Polygon2<[Point; 7]>>(&ell), "invalid length 6"),
    ];
    for (message, part) in refusals {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn unknown_fields_are_ignored() {
    fn check<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
        let noted = serde_json::to_string(&value).unwrap().replace('{', r#"{"note":[1,"a"],"#);
        assert_eq!(serde_json::from_str::<T>(&noted).unwrap(), value);
    }
    let [a, b, c, ..] = ELL;
    check((circle(a, 1.0), Capsule2::from_spine(a, b, 1.0).unwrap(), Segment2::new(a, b).unwrap()));
    check((Triangle2::new(a, b, c).unwrap(), ConvexPolygon2::new(&[a, b, c]).unwrap(), Polygon2::new(ELL).unwrap()));
    check(Pose2::new(b, 1.0));
}

#[test]
fn what_could_not_be_loaded_is_not_saved() {
    assert!(serde_json::to_string(&(circle([0.0; 2], 1.0) + [f32::NAN, 0.0])).is_err());
    assert!(serde_json::to_string(&(ConvexPolygon2::rectangle([0.5; 2], [0.5; 2]).unwrap() + [1e9, 0.0])).is_err());
}

#[test]
fn a_claimed_length_reserves_nothing() {
    let claim = bytes(&(u32::MAX, ELL));
    assert!(postcard::from_bytes::<Polygon2<Vec<Point>>>(&claim).is_err());
    assert!(postcard::from_bytes::<ConvexPolygon2>(&claim).is_err());
    // A list that had been told its length would hold exactly that many.
    let loaded: Polygon2<Vec<Point>> = postcard::from_bytes(&bytes(&Polygon2::new(ELL).unwrap())).unwrap();
    assert_ne!(loaded.into_points().capacity(), ELL.len());
}
