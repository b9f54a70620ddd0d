//! A refused call says why, names the whole id, and changes nothing.

use boxwood::fixed::{self, Error};
use boxwood::{Ball3, Body, Circle2, Pose2, Pose3, World2, World3};
use boxwood_testkit::model::sorted;

use crate::allocator::{with_blocks_up_to, with_grants};
use crate::support::{FLOOR, at, ball, crowd, describe};

const FAR: u64 = 1 << 40;

#[test]
fn each_refusal_names_the_body_and_the_cause() {
    let mut world = crowd(10);
    world.remove(FLOOR);
    world.insert(FAR, ball(1.0), at(3e38, 0.0, 0.0), Body::fixed()).unwrap();
    let (before, body, spoiled) = (describe(&world), Body::moving(), Pose3::new([0.0; 3], [f32::NAN; 4]));
    let refusals = [
        world.insert(FAR, ball(1.0), Pose3::IDENTITY, body),
        world.insert(77, ball(1.0), at(0.0, f32::NAN, 0.0), body),
        world.insert(77, ball(3e38), at(3e38, 0.0, 0.0), body),
        world.set_pose(1, spoiled),
        world.set_pose(1, at(0.0, 0.0, f32::INFINITY)),
        world.set_pose(FAR + 1, Pose3::IDENTITY),
        world.set_shape(FAR + 1, ball(1.0)),
        world.set_shape(FAR, ball(3e38)),
        world.set_body(FAR + 1, body),
        world.shift_origin([f32::NAN, 0.0, 0.0]),
        world.shift_origin([-3e38, 0.0, 0.0]),
    ];
    let expected = [
        "DuplicateId: body 1099511627776: the id is in use already",
        "InvalidPose: body 77: the pose's translation.y is NaN",
        "InvalidBounds: body 77: the shape is not finite at this pose",
        "InvalidPose: body 1: the pose's rotation is not finite",
        "InvalidPose: body 1: the pose's translation.z (inf) is not finite",
        "UnknownId: body 1099511627777: no body has this id",
        "UnknownId: body 1099511627777: no body has this id",
        "InvalidBounds: body 1099511627776: the shape is not finite at this pose",
        "UnknownId: body 1099511627777: no body has this id",
        "InvalidBounds: origin.x is NaN",
        "InvalidBounds: body 1099511627776: the shift would make it overflow",
    ];
    assert_eq!(refusals.map(|refusal| format!("{:?}", refusal.unwrap_err())), expected);
    assert_eq!(describe(&world), before);
}

#[test]
fn an_angle_that_is_not_finite_is_refused_even_for_a_circle() {
    let (circle, pose) = (Circle2::new([0.0; 2], 1.0).unwrap(), Pose2::new([0.0; 2], f32::INFINITY));
    let error = World2::new().insert(1, circle, pose, Body::moving()).unwrap_err();
    assert_eq!(error.to_string(), "body 1: the pose's rotation is not finite");
}

#[test]
fn a_bulk_call_lists_what_it_left_out_and_applies_the_rest() {
    let (mut world, there) = (crowd(3), at(1.0, 2.0, 3.0));
    let error = world.set_poses([(FAR, there), (0, there), (1, at(f32::NAN, 0.0, 0.0)), (2, there)]).unwrap_err();
    assert_eq!(error.skipped_bodies(), [(FAR, Error::UnknownId), (1, Error::InvalidPose)]);
    assert_eq!(error.to_string(), "body 1099511627776: no body has this id (and 1 more skipped)");
    assert_eq!([world.pose(0), world.pose(2)], [Some(there); 2]);
}

#[test]
fn a_world_with_no_room_refuses_bodies_and_still_steps() {
    let mut world = fixed::World3::<Ball3, 0, 0>::new();
    assert_eq!(world.insert(0, ball(1.0), Pose3::IDENTITY, Body::moving()), Err(Error::Full));
    assert_eq!((world.step(), world.remove(0), world.validate()), (Ok(()), None, Ok(())));
    assert!(world.closest([0.0; 3], f32::INFINITY).is_none());
}

#[test]
fn a_step_that_does_not_fit_loses_no_event() {
    let mut world = fixed::World3::<Ball3, 4, 1>::new();
    let bodies = (1..).zip([0.0, 1.0, 10.0, 20.0]).map(|(id, x)| (id, ball(1.0), at(x, 0.0, 0.0), Body::moving()));
    world.insert_many(bodies).unwrap();
    world.step().unwrap();
    // Only their boxes overlap.
    world.set_pose(4, at(11.9, 1.9, 0.0)).unwrap();
    assert_eq!(world.step(), Err(Error::PairsFull));
    assert!(world.pairs().eq([(1, 2)]) && world.began().eq([]));
    world.remove(1);
    world.set_pose(4, at(11.0, 0.0, 0.0)).and(world.step()).unwrap();
    assert!(world.ended().eq([(1, 2)]) && world.began().eq([(3, 4)]));
}

#[test]
fn a_world_stays_whole_whichever_allocation_fails() {
    let add = |world: &mut World3, id| world.insert(id, ball(1.0), Pose3::IDENTITY, Body::moving());
    let mut full = World3::new();
    (0..16).for_each(|id| add(&mut full, id).unwrap());
    assert_eq!(full.capacity(), 16);
    let mut refusals = Vec::new();
    for grants in 0..40 {
        let mut world = full.clone();
        refusals
            .extend(with_grants(grants, || add(&mut world, 16).and_then(|()| world.step())).map_err(Error::from).err());
        world.validate().unwrap();
        assert!(world.contains(16) || add(&mut world, 16).is_ok());
        world.step().unwrap();
        assert_eq!(world.pairs().len(), 17 * 16 / 2);
    }
    refusals.dedup();
    assert_eq!(refusals, [Error::Full, Error::PairsFull]);
}

#[test]
fn a_copy_beyond_the_memory_says_so() {
    let (source, mut copy) = (crowd(200), crowd(3));
    let before = describe(&copy);
    assert_eq!(with_blocks_up_to(4096, || copy.copy_from(&source)).unwrap_err().kind(), Error::Full);
    assert_eq!(describe(&copy), before);
    copy.copy_from(&source).unwrap();
    assert_eq!((copy.len(), sorted(copy.pairs())), (source.len(), sorted(source.pairs())));
}
