//! The 3D shapes among other crates' vectors, quaternions and traits.

use std::f32::consts::FRAC_1_SQRT_2;
use std::fmt::Debug;
use std::hash::Hash;

use arbitrary::Unstructured;
use boxwood::*;
use boxwood_testkit::Rng;

/// `turn` is a quarter turn about z.
fn check<V>(v: fn(f32, f32, f32) -> V, turn: impl Into<[f32; 4]>) -> Result<(), ShapeError>
where
    V: Copy + From<[f32; 3]> + Into<[f32; 3]> + PartialEq + Debug,
{
    let (zero, x, y, z) = (v(0.0, 0.0, 0.0), v(1.0, 0.0, 0.0), v(0.0, 1.0, 0.0), v(0.0, 0.0, 1.0));
    let pose = Pose3::new(z, turn);
    for pose in [pose, Pose3::from_axis_angle(z, z, 90_f32.to_radians())] {
        assert!(Ball3::new(pose.apply(x), 1e-6)?.contains_point(v(0.0, 1.0, 1.0)));
        assert!(Ball3::new(pose.rotate(x), 1e-6)?.contains_point(y));
    }
    let floor = Cuboid3::new(zero, v(4.0, 1.0, 4.0))?;
    let ball = Ball3::new(zero, 1.0)?.translated(y) + v(0.0, 0.5, 0.0);
    assert_eq!(V::from(ball.manifold(&floor).unwrap().push_out()), v(0.0, 0.5, 0.0));
    assert_eq!(Capsule3::new(zero, 2.0, 0.5, y)?, Capsule3::from_spine(v(0.0, -1.0, 0.0), y, 0.5)?);
    assert_eq!(Segment3::new(zero, x)?.distance_to_point(y), 1.0);
    assert_eq!(V::from(Triangle3::new(zero, x, y)?.closest_boundary_point(z)), zero);

    let hull = Hull3::new(&[zero, x, y, z])?;
    assert_eq!(Hull3::with_max_corners(&[zero, x, y, z], 4)?, hull);
    assert_eq!(hull.translated(v(0.0, 3.0, 0.0)).sweep(v(0.0, -4.0, 0.0), &floor).unwrap().t, 0.5);
    Ok(())
}

#[test]
fn glam_vectors_and_quaternions_go_in() {
    let turn = glam::Quat::from_rotation_z(90_f32.to_radians());
    check(glam::Vec3::new, turn).and(check(glam::Vec3A::new, turn)).unwrap();
    assert!(glam::Quat::from_array(Pose3::new(glam::Vec3::ZERO, turn).rotation()).abs_diff_eq(turn, 1e-6));
}

#[test]
fn nalgebra_vectors_points_and_the_coordinates_of_its_quaternions_go_in() {
    let turn = nalgebra::UnitQuaternion::from_axis_angle(&nalgebra::Vector3::z_axis(), 90_f32.to_radians());
    check(nalgebra::Vector3::new, turn.coords).and(check(nalgebra::Point3::new, turn.coords)).unwrap();
}

#[test]
fn mint_vectors_points_and_quaternions_go_in() {
    let turn = mint::Quaternion { v: mint::Vector3 { x: 0.0, y: 0.0, z: FRAC_1_SQRT_2 }, s: FRAC_1_SQRT_2 };
    check(|x, y, z| mint::Vector3 { x, y, z }, turn).and(check(|x, y, z| mint::Point3 { x, y, z }, turn)).unwrap();
}

/// It passes by compiling.
#[test]
fn shapes_and_results_can_be_compared_and_logged() {
    fn value<T: Clone + PartialEq + Debug + Send + Sync + defmt::Format>() {}
    fn key<T: Clone + Eq + Hash + Debug + Send + Sync + defmt::Format>() {}
    let _ = [value::<Pose3>, value::<Manifold3>, value::<Contact3>, value::<Separation3>, value::<RayHit3>];
    let _ = [key::<Ball3>, key::<Capsule3>, key::<Segment3>, key::<Triangle3>, key::<Cuboid3>, key::<Shape3>];
    let _ = [key::<Hull3>, key::<fixed::Hull3<'_>>, key::<BakedError>, key::<BakedKind>];
}

#[test]
fn any_bytes_give_valid_shapes_of_every_kind() {
    let (mut rng, mut kinds, mut most_corners) = (Rng::new(1), std::collections::HashSet::new(), 0);
    for len in 0..400 {
        let bytes: Vec<_> = (0..len).map(|_| rng.u32() as u8 | rng.pick(&[0, 0, 0x7f, 0xff])).collect();
        let (shape, pose, hull): (Shape3, Pose3, Hull3) = Unstructured::new(&bytes).arbitrary().unwrap();
        // Only what a constructor takes is saved.
        assert!(serde_json::to_value((shape, pose, &hull)).is_ok() && Hull3::from_bytes(hull.as_bytes()).is_ok());
        kinds.insert(std::mem::discriminant(&shape));
        most_corners = most_corners.max(hull.corners().len());
    }
    assert!(kinds.len() == 5 && most_corners > 10, "{kinds:?} {most_corners}");
}
