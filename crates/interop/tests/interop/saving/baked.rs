//! Baked trees and meshes.

use boxwood::{BakedBvh2, BakedBvh3, Mesh2, Mesh3, Pose2, Pose3};
use boxwood_interop::Format;
use boxwood_testkit::mesh_oracle::Level;
use serde_json::{from_value, json, to_value};

use super::formats::assert_round_trips;

#[test]
fn meshes_and_baked_trees_come_back_the_same() {
    let (walls, room) = (Level::<2>::cube(1), Level::<3>::floor(1));
    let pose = Pose3::from_axis_angle([1.0, 2.0, 3.0], [3.0, 2.0, 1.0], 0.5);
    let placed = room.bake().scaled([1.0, -2.0, 0.1]).transformed(pose);
    assert_eq!(postcard::from_bytes(&Format::Postcard.save(&placed.as_fixed())), Ok(placed.clone()));
    assert_eq!(from_value::<Mesh3>(to_value(&placed).unwrap()).unwrap(), placed);
    assert_round_trips(placed);
    assert_round_trips(walls.bake().transformed(Pose2::new([1.0, 2.0], 3.0)));
    assert_round_trips(Mesh2::default());

    let tree = BakedBvh3::new(room.boxes()).unwrap();
    assert_eq!(postcard::from_bytes(&Format::Postcard.save(&tree.as_fixed())), Ok(tree));
    assert_round_trips(BakedBvh2::new(walls.boxes()).unwrap());
}

#[test]
fn the_stored_form_never_changes() {
    let (mesh, tree) = (Level::<2>::floor(2).bake().scaled([2.0, 1.0]), BakedBvh2::default());
    let pose = json!({ "translation": [0.0, 0.0], "direction": [1.0, 0.0] });
    assert_eq!(to_value(&mesh).unwrap(), json!({ "bytes": mesh.as_bytes(), "pose": pose, "scale": [2.0, 1.0] }));
    assert_eq!(to_value(&tree).unwrap(), json!({ "bytes": tree.as_bytes() }));
}

#[test]
fn loading_checks_the_bytes_and_the_scale() {
    let refusal = |field: &str, value| {
        let mut saved = to_value(Level::<3>::floor(1).bake()).unwrap();
        saved[field] = value;
        from_value::<Mesh3>(saved).unwrap_err().to_string()
    };
    assert!(refusal("bytes", json!(Mesh2::default().as_bytes())).contains("a Mesh2, not a Mesh3"));
    assert!(refusal("bytes", json!(Mesh3::default().as_bytes()[..40])).contains("truncated"));
    assert!(refusal("scale", json!([1.0, 1.0])).contains("a scale for each axis"));
}
