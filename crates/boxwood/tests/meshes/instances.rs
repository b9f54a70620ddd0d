//! Poses and scales, and meshes as values.

use std::collections::HashSet;

use boxwood::{Aabb2, Aabb3, BakedBvh2, Ball3, Collide3, Mesh2, Mesh3, Pose3, Ray3, fixed};

use crate::{DOWN, UP, is_near, square};

#[test]
fn a_mirrored_instance_still_faces_the_ray() {
    let hit = square().scaled([-2.0, 1.0, 1.0]).cast_ray(&Ray3::new([-1.5, 1.0, 0.25], DOWN)).unwrap();
    assert_eq!((hit.t, hit.part, hit.normal), (1.0, 0, UP));
}

#[test]
fn scales_multiply_and_act_before_the_pose() {
    let pose = Pose3::from_axis_angle([5.0, 0.0, 0.0], UP, 90f32.to_radians());
    let mesh = square().scaled([2.0, 1.0, 1.0]).transformed(pose).scaled([3.0, 1.0, -1.0]) + [0.0, 1.0, 0.0];
    assert_eq!(mesh.scale(), [6.0, 1.0, -1.0]);
    assert!(is_near(mesh.part(0).unwrap().corners()[2], [4.0, 1.0, -6.0], 1e-5));
}

#[test]
fn instances_share_the_bytes_and_the_bytes_leave_out_the_placement() {
    let mesh = square();
    let moved = mesh.translated([1.0, 2.0, 3.0]).scaled([2.0; 3]);
    assert!(std::ptr::eq(moved.clone().as_bytes(), mesh.as_bytes()));
    assert_eq!(Mesh3::from_bytes(moved.as_bytes()), Ok(mesh));
    assert_eq!(Mesh3::from(moved.as_fixed()), moved);
}

#[test]
fn an_empty_mesh_and_one_whose_placement_cannot_be_undone_touch_nothing() {
    let ball = Ball3::new([0.0; 3], 9.0).unwrap();
    let no_size = Mesh3::new(&[[0.0; 3], [1.0; 3], [2.0; 3]], &[[0, 1, 2], [0, 0, 1]]).unwrap();
    let placed = [square().scaled([1.0, 0.0, 1.0]), square().scaled([f32::NAN; 3]), square() + [f32::INFINITY; 3]];
    for mesh in placed.into_iter().chain([Mesh3::default(), no_size]) {
        assert_eq!((mesh.aabb(), mesh.part(0), mesh.parts_in(Aabb3::EVERYTHING).count()), (Aabb3::EMPTY, None, 0));
        assert_eq!((mesh.distance_to_point(UP), mesh.closest_boundary_point(UP)), (f32::INFINITY, UP));
        assert!(!mesh.blocks(&Ray3::new(UP, DOWN)) && !ball.overlaps(&mesh) && ball.sweep(DOWN, &mesh).is_none());
        assert_eq!((ball.manifold(&mesh), mesh.distance(&ball)), (None, f32::INFINITY));
        assert_eq!(Mesh3::from_bytes(mesh.as_bytes()).unwrap().len(), mesh.len());
    }
}

#[test]
fn a_mesh_is_hollow() {
    let room = boxwood_testkit::mesh_oracle::Level::<3>::cube(2).bake();
    let ball = Ball3::new([0.25, 0.0, 0.0], 0.5).unwrap();
    assert_eq!((ball.overlaps(&room), ball.distance(&room), room.distance_to_point([0.0; 3])), (false, 0.25, 1.0));
    let gap = room.separation(&ball).unwrap();
    assert_eq!((gap.normal(), gap.point()), ([1.0, 0.0, 0.0], [0.75, 0.0, 0.0]));
    let hit = room.sweep([-1.0, 0.0, 0.0], &ball).unwrap();
    assert_eq!((hit.t, hit.normal, hit.point), (0.25, [1.0, 0.0, 0.0], [0.75, 0.0, 0.0]));
}

#[test]
fn meshes_and_baked_trees_are_plain_values() {
    fn owned<T: Clone + Default + Eq + Send + Sync + 'static>() {}
    fn borrowed<T: Copy + Eq + Send + Sync>() {}
    owned::<(Mesh2, Mesh3, BakedBvh2)>();
    borrowed::<(fixed::Mesh2, fixed::Mesh3, fixed::BakedBvh3)>();
    let void = square().scaled([f32::NAN; 3]);
    assert_eq!(HashSet::from([square(), square(), square() + UP, void.clone(), void]).len(), 3);
    assert!(format!("{:?}", square()).starts_with("Mesh3 { len: 2,"));
}

#[test]
fn a_part_that_a_scale_rounds_into_a_box_is_in_it() {
    let least = f32::from_bits(1);
    let mesh = Mesh2::new(&[[0.0, -least], [1.0, -least]], &[[0, 1]]).unwrap().scaled([1.0, 0.25]);
    assert_eq!(mesh.part(0).unwrap().start(), [0.0; 2]);
    assert!(mesh.parts_in(Aabb2::new([0.0; 2], [least; 2])).eq([0]));
}
