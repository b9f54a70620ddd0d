//! What only worlds store: shapes, and the bytes that bodies share.

use boxwood::fixed::{self, Error};
use boxwood::{Ball3, Body, Circle2, Collider2, Collider3, Hull3, Mesh3, Pose3, Shape3, World2, World3};
use boxwood_interop::{Format, Refusal, Structure, assert_alike, refusal, used};
use boxwood_testkit::mesh_oracle::Level;
use serde_json::{Value, json};

use super::formats::assert_round_trips;

const BALL: u64 = 1 << 40;

/// Instances of a mesh with ids from 0, as many of a hull from 100, and a ball that touches the first of each.
fn instances(count: u64) -> World3 {
    let (mesh, hull) = (Level::<3>::floor(4).bake(), Hull3::cylinder(2.0, 1.0, 12).unwrap());
    let mut world = World3::new();
    for id in 0..count {
        let pose = Pose3::from_translation([5.0 * id as f32, 0.0, 0.0]);
        world.insert(id, mesh.scaled([1.0, 1.0 + id as f32, 1.0]), pose, Body::fixed()).unwrap();
        world.insert(100 + id, hull.rounded(0.125 * id as f32).unwrap(), pose, Body::fixed()).unwrap();
    }
    world.insert(BALL, Ball3::new([0.0; 3], 1.0).unwrap(), Pose3::IDENTITY, Body::moving()).and(world.step()).unwrap();
    world
}

fn bytes(world: &World3, id: u64) -> &[u8] {
    match world.shape(id) {
        Some(Collider3::Mesh(mesh)) => mesh.as_bytes(),
        Some(Collider3::Hull(hull)) => hull.as_bytes(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn worlds_of_colliders_come_back_and_go_on_as_the_original() {
    fn check<World: Structure>() {
        for (seed, format) in (0..20).zip(Format::ALL.into_iter().cycle()) {
            let mut original = used::<World>(seed, 10 * seed as usize);
            let mut loaded: World = format.load(&format.save(&original)).unwrap();
            assert_alike(&mut original, &mut loaded, seed, 60);
            let mut sorted: World = serde_json::from_value(serde_json::to_value(&original).unwrap()).unwrap();
            assert_alike(&mut original, &mut sorted, seed, 20);
        }
    }
    check::<World2>();
    check::<World3>();
}

#[test]
fn shared_bytes_are_written_once_and_are_shared_again() {
    let (one, many) = (Format::Postcard.save(&instances(1)), Format::Postcard.save(&instances(21)));
    assert!(one.len() > 2000 && many.len() < one.len() + 40 * 100, "{} and {}", one.len(), many.len());
    let loaded: World3 = Format::Postcard.load(&many).unwrap();
    assert!([0, 100].into_iter().all(|first| std::ptr::eq(bytes(&loaded, first), bytes(&loaded, first + 20))));
    assert!(instances(21).iter().all(|(id, shape, ..)| loaded.shape(id) == Some(shape)));
}

#[test]
fn a_fixed_world_that_borrows_its_meshes_writes_the_same_file() {
    let (source, mut world) = (instances(3), fixed::World3::<fixed::Collider3, 8, 8>::new());
    world.insert_many(source.iter().map(|(id, shape, pose, body)| (id, shape.as_fixed(), pose, body))).unwrap();
    world.step().unwrap();
    assert_eq!(Format::Json.save(&world), Format::Json.save(&source));
}

#[test]
fn a_world_of_one_type_takes_just_the_files_that_hold_no_other() {
    let mut source = instances(1);
    let file = Format::Postcard.save(&source);
    let foreign =
        |id| Err((Error::InvalidFile, format!("body {id}: its shape is of a type that this world does not hold")));
    let mut shapes = fixed::World3::<Shape3, 4, 4>::new();
    assert_eq!(shapes.load_from(&mut postcard::Deserializer::from_bytes(&file)).map_err(refusal), foreign(0));
    assert_eq!(shapes.load_from(json!(source)).map_err(refusal), foreign(0));
    assert_eq!(boxwood::CollisionWorld::<3, Mesh3>::new().load_from(json!(source)).map_err(refusal), foreign(100));

    assert!(source.remove(0).and(source.remove(100)).is_some());
    let mut balls = fixed::World3::<Ball3, 1, 2>::new();
    balls.load_from(json!(source)).and(shapes.load_from(json!(balls))).unwrap();
    assert_eq!(json!(shapes), json!(source));
    assert_eq!(fixed::World3::<boxwood::Cuboid3, 1, 2>::new().load_from(json!(source)).map_err(refusal), foreign(BALL));
    assert_eq!(fixed::World3::<Ball3, 0, 2>::new().load_from(json!(source)).unwrap_err().kind(), Error::Full);
    assert_eq!(fixed::World3::<Ball3, 1, 1>::new().load_from(json!(source)).unwrap_err().kind(), Error::PairsFull);
}

/// Why a file is refused once a JSON pointer has been given a value. The world must stay as it was.
fn refusal_with(at: &str, value: Value) -> Refusal {
    let (mut file, mut world) = (json!(instances(2)), instances(1));
    *file.pointer_mut(at).unwrap() = value;
    let refused = world.load_from(file).map_err(refusal).unwrap_err();
    assert_eq!(world.describe(), instances(1).describe());
    refused
}

#[test]
fn each_kind_of_damage_is_named() {
    let far = json!({"Convex": {"Ball": {"center": [3e38, 0, 0], "radius": 3e38}}});
    let cases = [
        ("/kind", json!("World2"), Error::InvalidFile, "the file holds a World2, not a World3"),
        ("/items/2/id", json!(100), Error::DuplicateId, "body 100: the id is in use already"),
        ("/items/4/shape", far, Error::InvalidBounds, "body 1099511627776: the box is NaN, infinite or inverted"),
        ("/items/4/shape/Convex/Ball/radius", json!(-1), Error::InvalidFile, "invalid Ball3: "),
        ("/items/4/pose/rotation", json!([0, 0, 0, 0]), Error::InvalidFile, "invalid Pose3: "),
        ("/items/3/shape/Hull/radius", json!(-1), Error::InvalidFile, "body 101: "),
        ("/items/0/shape/Mesh/block/Bytes", json!(Mesh3::default().as_bytes()[..40]), Error::InvalidFile, "body 0: "),
        (
            "/items/2/shape/Mesh/block/SameAs",
            json!(100),
            Error::InvalidFile,
            "body 1: it shares the bytes of body 100, but",
        ),
        (
            "/items/2/shape/Mesh/block/SameAs",
            json!(1),
            Error::InvalidFile,
            "body 1: it shares the bytes of body 1, but",
        ),
        (
            "/pairs",
            json!([[0, BALL], [100, BALL], [0, BALL]]),
            Error::InvalidFile,
            "pair (0, 1099511627776) is listed twice",
        ),
        ("/pairs/0", json!([5, 5]), Error::InvalidFile, "pair (5, 5) must have the lower of two ids first"),
        ("/ended", json!([[3, 4], [1, 2]]), Error::InvalidFile, "pair (1, 2) is out of order among the events"),
        ("/began", json!([[1, 2]]), Error::InvalidFile, "pair (1, 2) began, but is not among the pairs"),
        ("/ended", json!([[0, BALL]]), Error::InvalidFile, "pair (0, 1099511627776) ended, but is among the pairs"),
    ];
    for (at, value, kind, start) in cases {
        let refused = refusal_with(at, value);
        assert!(refused.0 == kind && refused.1.starts_with(start), "{at}: {refused:?}");
    }
}

#[test]
fn a_collider_is_saved_alone_as_the_shape_that_it_is() {
    assert_round_trips(Collider2::from(Circle2::new([1.0, 2.0], 3.0).unwrap()));
    for (_, collider, ..) in instances(1).iter() {
        assert_eq!(json!(collider.as_fixed()), json!(collider));
        assert_round_trips(collider.clone());
    }
}
