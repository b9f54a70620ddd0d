//! Hulls that are all but flat, whose planes say little of where their rims are.

use boxwood::{Hull3, Pose3, Ray3};
use boxwood_testkit::shape_oracle3::{
    AnyConvex, check_pair, check_point, check_ray, random_direction, random_rotation,
};
use boxwood_testkit::{Rng, cases};

#[test]
fn a_ray_beside_a_sharp_rim_misses() {
    let corners = [
        [13.490195, 13.490195, 13.490195],
        [-25.25507, -25.2549, 36.392155],
        [36.392155, 36.392162, 36.392155],
        [36.392155, 36.392155, 36.309147],
        [13.490195, 13.490195, 36.302696],
    ];
    let pose = Pose3::new([0.0; 3], [-0.5212359, -0.5196026, -0.5212359, 0.43201792]);
    let hull = Hull3::new(&corners).unwrap().transformed(pose);
    assert_eq!(hull.cast_ray(&Ray3::new([35.468746, 10.0, 0.039367676], [0.00015258789, 20.0, 30.117188])), None);
}

#[test]
fn rays_and_points_near_the_rim_agree_with_the_oracle() {
    let (mut rng, mut hulls) = (Rng::new(11), 0);
    for _ in 0..cases(600) {
        let (thickness, tilt) = (rng.pick(&[2e-6, 1e-5, 1e-4, 1e-2]), Pose3::new([0.0; 3], random_rotation(&mut rng)));
        let in_plane = |[x, y, z]: [f32; 3]| tilt.apply([x, y * thickness, z]);
        let cloud = [(); 6].map(|()| in_plane(rng.point(-1.0, 1.0)));
        let Ok(hull) = Hull3::new(&cloud).map(AnyConvex::Hull) else { continue };
        hulls += 1;
        for _ in 0..12 {
            let (target, direction) = (in_plane(rng.point(-1.0, 1.0)), random_direction(&mut rng));
            let back = rng.pick(&[1e-3, 1.0, 30.0]);
            check_ray(&hull, &Ray3::new([0, 1, 2].map(|axis| target[axis] - back * direction[axis]), direction));
            check_point(&hull, target);
        }
    }
    assert!(hulls > cases(600) / 2);
}

/// Loading a saved hull relies on it.
#[test]
fn the_corners_of_a_hull_that_is_only_just_thick_enough_give_it_again() {
    let (mut rng, mut hulls) = (Rng::new(12), 0);
    for _ in 0..cases(6000) {
        let cloud = [(); 5].map(|()| rng.point(-1.0, 1.0)).map(|[x, y, z]| [1e-6 * x, y, z]);
        let Ok(hull) = Hull3::new(&cloud) else { continue };
        assert_eq!(Hull3::new(&hull.corners().collect::<Vec<_>>()), Ok(hull), "{cloud:?}");
        hulls += 1;
    }
    assert!(hulls > cases(6000) / 10);
}

#[test]
fn a_needle_has_no_negative_volume() {
    let corners =
        [[6.0; 3], [0.0, 6.0, -35.60784], [-15276028.0, -15276629.0, -15272477.0], [0.0, -17.52471, -38.890118]];
    assert!(Hull3::new(&corners).unwrap().rounded(2.0).unwrap().volume() > 0.0);
}

#[test]
fn the_way_out_may_be_across_a_knifes_edge() {
    let knife = [
        [36.392155, 36.392155, 15.999756],
        [36.392155, 36.392155, -34.666664],
        [-34.666664, -34.666664, -34.666664],
        [15.999999, 15.999999, 15.999999],
        [-34.666428, -34.666664, -34.666664],
    ];
    let block = [
        [-36.392155, 36.392155, 36.3916],
        [36.392155, 36.392155, -25.298405],
        [-25.254906, -37.49001, 36.3916],
        [36.392155, 36.392155, 36.392155],
        [36.392155, -25.2549, 25.2549],
    ];
    let pose = Pose3::new([0.0; 3], [-0.2593683, 0.37374812, 0.29832765, -0.8390715]);
    let (knife, block) = (Hull3::new(&knife).unwrap().transformed(pose), Hull3::new(&block).unwrap());
    check_pair(&AnyConvex::Hull(knife), &AnyConvex::Hull(block));
}
