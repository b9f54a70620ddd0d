//! The vectors of glam, nalgebra and mint go in as they are, and results convert back with `into`.

use boxwood::prelude::*;
use boxwood::{Aabb2, Aabb3, Bvh3, Capsule2, Circle2, ClipDepth, Frustum, Polygon2, Ray3, Sphere3, Sweep3};

fn check_3d<V: From<[f32; 3]> + Into<[f32; 3]> + PartialEq + std::fmt::Debug>(v: fn(f32, f32, f32) -> V) {
    let wall = Aabb3::from_center_half_size(v(5.0, 0.0, 0.0), v(1.0, 2.0, 3.0));
    assert_eq!(Aabb3::from_points([v(4.0, 2.0, -3.0), v(6.0, -2.0, 3.0)]), wall);
    assert_eq!(V::from(wall.closest_point(v(0.0, 9.0, 1.0))), v(4.0, 2.0, 1.0));

    let mut tree = Bvh3::new();
    tree.insert(7, wall).unwrap();
    let ray = Ray3::new(v(0.0, 1.0, 2.0), v(2.0, 0.0, 0.0));
    assert_eq!(V::from(ray.at(tree.cast(ray).unwrap().t)), v(4.0, 1.0, 2.0));
    assert_eq!(ray.normal(wall).map(V::from), Some(v(-1.0, 0.0, 0.0)));
    assert_eq!(tree.cast(Sweep3::new(Aabb3::from_point(v(0.0, 0.0, 0.0)), v(8.0, 0.0, 0.0))).unwrap().t, 0.5);
    assert!(tree.query(Sphere3::new(v(0.0, 0.0, 0.0), 4.0)).eq([7]) && tree.query_point(v(5.0, 2.0, 3.0)).eq([7]));
    assert_eq!(tree.nearest(v(5.0, 0.0, 6.0)).unwrap().distance_sq, 9.0);
}

fn check_2d<V: From<[f32; 2]> + Into<[f32; 2]> + PartialEq + std::fmt::Debug>(v: fn(f32, f32) -> V) {
    let floor = Capsule2::from_spine(v(-4.0, 0.0), v(4.0, 0.0), 1.0).unwrap();
    let ball = Circle2::new(v(0.0, 0.0), 1.0).unwrap().translated(v(1.0, 1.5));
    assert_eq!(V::from(ball.manifold(&floor).unwrap().push_out()), v(0.0, 0.5));
    assert_eq!((floor + v(1.0, 2.0)).aabb(), Aabb2::new(v(-4.0, 1.0), v(6.0, 3.0)));

    let corners = [v(0.0, 0.0), v(2.0, 0.0), v(0.0, 2.0)].map(Into::into);
    assert_eq!(Polygon2::new(corners).unwrap().area(), 2.0);
}

#[test]
fn glam_vectors_go_in_and_come_out() {
    check_3d(glam::Vec3::new);
    check_3d(glam::Vec3A::new);
    check_2d(glam::Vec2::new);
}

#[test]
fn nalgebra_vectors_and_points_go_in_and_come_out() {
    check_3d(nalgebra::Vector3::new);
    check_3d(nalgebra::Point3::new);
    check_2d(nalgebra::Vector2::new);
    check_2d(nalgebra::Point2::new);
}

#[test]
fn mint_vectors_and_points_go_in_and_come_out() {
    check_3d(|x, y, z| mint::Vector3 { x, y, z });
    check_3d(|x, y, z| mint::Point3 { x, y, z });
    check_2d(|x, y| mint::Vector2 { x, y });
    check_2d(|x, y| mint::Point2 { x, y });
}

#[test]
fn frustums_come_from_the_matrices_of_glam_and_nalgebra() {
    use glam::camera::rh::proj::{directx, opengl};
    let angle = std::f32::consts::FRAC_PI_2;
    let nalgebra = nalgebra::Perspective3::new(1.0, angle, 1.0, 100.0).to_homogeneous();
    for (columns, depth, sees_far) in [
        (nalgebra.as_slice().try_into().unwrap(), ClipDepth::NegOneToOne, false),
        (opengl::perspective(angle, 1.0, 1.0, 100.0).to_cols_array(), ClipDepth::NegOneToOne, false),
        (directx::perspective(angle, 1.0, 1.0, 100.0).to_cols_array(), ClipDepth::ZeroToOne, false),
        (directx::perspective_infinite_reverse(angle, 1.0, 1.0).to_cols_array(), ClipDepth::ZeroToOne, true),
    ] {
        let sees = |point: [f32; 3]| Frustum::from_view_projection(columns, depth).touches(Aabb3::from_point(point));
        assert!(sees([0.0, 0.0, -1.1]) && sees([9.0, -9.0, -10.0]) && sees([0.0, 0.0, -99.0]));
        assert!(!sees([0.0, 0.0, -0.9]) && !sees([11.0, 0.0, -10.0]) && !sees([0.0, 0.0, 5.0]));
        assert_eq!(sees([0.0, 0.0, -101.0]), sees_far);
    }
}

#[test]
fn slices_of_boxes_cast_to_and_from_floats() {
    let floats = [0.0f32, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0];
    let boxes: &[Aabb3] = bytemuck::cast_slice(&floats);
    assert_eq!(boxes, [Aabb3::new([0.0, 1.0, 2.0], [3.0, 4.0, 5.0]), Aabb3::new([6.0, 7.0, 8.0], [9.0, 10.0, 11.0])]);
    assert_eq!(bytemuck::cast_slice::<_, Aabb2>(boxes)[2], Aabb2::new([8.0, 9.0], [10.0, 11.0]));
    assert_eq!(bytemuck::cast_slice::<_, u8>(boxes).len(), 48);
}
