//! Rays: seams, ties, ranges and odd input.

use boxwood::internal::space::{Dim, Impact, Space};
use boxwood::{Mesh2, Mesh3, Pose3, Ray, Ray2, Ray3};
use boxwood_testkit::mesh_oracle::Level;
use boxwood_testkit::{Rng, cases};

use crate::{DOWN, UP, square};

#[test]
fn a_ray_through_a_seam_hits_the_lowest_part_from_either_side() {
    for (height, direction, normal) in [(1.0, DOWN, UP), (-1.0, UP, DOWN)] {
        let hit = square().cast_ray(&Ray3::new([0.5, height, 0.5], direction)).unwrap();
        assert_eq!((hit.t, hit.part, hit.normal, hit.point), (1.0, 0, normal, [0.5, 0.0, 0.5]));
    }
}

#[test]
fn a_ray_along_a_face_of_a_parts_box_does_not_hit_where_it_enters_that_box() {
    let mesh = Mesh3::new(&[[6.0, -4.0, -4.0], [-2.0, 5.0, 6.0], [5.0, 5.0, 5.0]], &[[0, 1, 2]]).unwrap();
    // It passes the top edge behind its origin.
    let ray = Ray3::new([2.0, 5.0, 4.0], [0.0, -4.8e-7, -8.0]);
    assert_eq!((mesh.cast_ray(&ray), mesh.blocks(&ray)), (None, false));
}

#[test]
fn a_ray_at_rest_hits_only_within_its_range() {
    let at_rest = Ray3::new([0.25, 0.0, 0.5], [0.0; 3]);
    assert_eq!(square().cast_ray(&at_rest).map(|hit| hit.t), Some(0.0));
    assert_eq!(square().cast_ray(&at_rest.with_range(f32::NEG_INFINITY, f32::NEG_INFINITY)), None);
}

fn check_closed<const D: usize>(level: &Level<D>, rng: &mut Rng)
where
    Dim<D>: Space<D>,
{
    let (mesh, parts) = (level.bake(), Vec::from_iter(level.corners()));
    for _ in 0..cases(12_000) {
        let (part, any) = (rng.pick(&parts), rng.unit());
        let (from, to, share) = (rng.pick(&part), rng.pick(&part), rng.pick(&[0.0, 0.5, any]));
        let target: [f32; D] = std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share);
        let spread = rng.pick(&[0.0, 0.5]);
        let ray = Ray::between(rng.point::<D>(-spread, spread), target).with_max(f32::INFINITY);
        assert!(mesh.cast_ray(&ray).is_some() && mesh.blocks(&ray), "{ray:?} slips through");
    }
}

#[test]
fn no_ray_leaves_a_closed_surface_by_an_edge_a_corner_or_a_t_junction() {
    let rng = &mut Rng::new(7);
    check_closed(&Level::<2>::blob(20).dirty(rng), rng);
    check_closed(&Level::<3>::blob(5), rng);
    // Sheared by whole numbers, the faces are slanted, and the T-junctions still exact.
    let slanted = Level::<3>::cube(4).mapped(|[x, y, z]| [3.0 * x + y, 3.0 * y + z, 3.0 * z + x]);
    check_closed(&slanted.dirty(rng), rng);
}

#[test]
fn no_ray_leaves_a_closed_instance() {
    let (rng, level) = (&mut Rng::new(8), Level::<3>::blob(4));
    let center = [700.0, -90.0, 31.0];
    let mesh = level.bake().scaled([-3.0, 0.7, 11.0]).transformed(Pose3::from_axis_angle(center, [1.0, 2.0, 3.0], 1.0));
    for _ in 0..cases(12_000) {
        let corners = mesh.part(rng.below(mesh.len()) as u32).unwrap().corners();
        assert!(mesh.blocks(&Ray3::between(center, rng.pick(&corners)).with_max(2.0)));
    }
}

#[test]
fn of_repeated_parts_the_lowest_wins_whatever_their_winding() {
    let rng = &mut Rng::new(9);
    for _ in 0..cases(600) {
        let mut corners = [(); 3].map(|()| rng.point::<3>(-5.0, 5.0));
        let middle = [0, 1, 2].map(|i| (corners[0][i] + corners[1][i] + corners[2][i]) / 3.0);
        let copy = |_| {
            rng.shuffle(&mut corners);
            corners
        };
        let mesh = Level::from_iter((0..20).map(copy)).bake();
        let hit = mesh.cast_ray(&Ray3::between(rng.point(-9.0, 9.0), middle).with_max(2.0));
        assert_eq!(hit.map(|hit| hit.part), Some(0));
    }
}

#[test]
fn at_a_shared_corner_of_a_slanted_surface_the_lowest_part_wins() {
    let level = Level::<3>::terrain(&mut Rng::new(10), 5);
    let mesh = level.bake();
    for (index, &[x, y, z]) in (0..).zip(&level.vertices) {
        let lowest = level.parts.iter().position(|part| part.contains(&index)).unwrap();
        let hit: Impact<3> = mesh.cast_ray(&Ray3::new([x, y + 4.0, z], DOWN)).unwrap().into();
        assert_eq!(hit.part as usize, lowest);
    }
}

#[test]
fn the_range_is_closed_and_may_reach_behind_the_origin() {
    let t = |ray: Ray3| square().cast_ray(&ray).map(|hit| hit.t);
    let ray = Ray3::new([0.25, 5.0, 0.5], [0.0, -3.0, 0.0]);
    assert_eq!((t(ray.with_max(5.0 / 3.0)), t(ray.with_max(1.66))), (Some(5.0 / 3.0), None));
    assert_eq!(t(ray.with_range(1.7, 9.0)), None);
    assert_eq!(t(Ray3::new([0.25, 2.0, 0.5], UP).with_range(f32::NEG_INFINITY, 0.0)), Some(-2.0));
    assert_eq!(t(Ray3::new([0.25, 0.0, 0.5], UP)), Some(0.0));
    assert_eq!(t(Ray3::new([0.25, 1e-30, 0.5], UP)), None);
}

#[test]
fn a_ray_in_the_plane_of_a_part_hits_where_it_first_touches() {
    let along = |x: f32| square().cast_ray(&Ray3::new([x, 0.0, 0.25], [1.0, 0.0, 0.0])).map(|hit| (hit.t, hit.part));
    assert_eq!([-2.0, 0.5, 1.5].map(along), [Some((2.0, 1)), Some((0.0, 0)), None]);
    let wall = Mesh2::new(&[[1.0, 1.0], [3.0, 3.0]], &[[1, 0]]).unwrap();
    assert_eq!(wall.cast_ray(&Ray2::new([0.0; 2], [0.5; 2])).map(|hit| hit.t), Some(2.0));
}

#[test]
fn a_ray_that_does_not_move_asks_about_its_origin() {
    assert!(square().blocks(&Ray3::new([0.25, 0.0, 0.5], [0.0; 3])));
    assert!(!square().blocks(&Ray3::new([0.25, 0.1, 0.5], [0.0; 3])));
}

#[test]
fn a_ray_that_is_invalid_or_not_finite_misses() {
    let good = Ray3::new([0.25, 1.0, 0.5], DOWN);
    let not_finite =
        [f32::NAN, f32::INFINITY].map(|x| [Ray3::new([0.25, x, 0.5], DOWN), Ray3::new([0.0; 3], [0.0, -x, 0.0])]);
    for ray in not_finite.as_flattened().iter().chain(&[good.with_max(f32::NAN), good.with_range(2.0, 0.0)]) {
        assert!(square().cast_ray(ray).is_none() && !square().blocks(ray), "{ray:?}");
    }
}

#[test]
fn rays_hit_parts_of_any_size() {
    for size in [1e-35, 1e-20, 1e-6, 1e9, 1e20, 1e37] {
        let mesh = Mesh3::new(&[[size, 0.0, 0.0], [0.0, size, 0.0], [0.0, 0.0, size]], &[[0, 1, 2]]).unwrap();
        let hit = mesh.cast_ray(&Ray3::new([0.0; 3], [size, 2.0 * size, size])).unwrap();
        assert!((hit.t - 0.25).abs() < 1e-6 && crate::is_near(hit.normal, [-0.57735; 3], 1e-5), "{size}: {hit:?}");
    }
}

/// The ray leaves the needle's tip, and enters its box 30 from it.
#[test]
fn a_ray_that_leaves_a_needle_does_not_hit_it_farther_on() {
    let tiny = 6.760319e-20;
    let needle = Mesh3::new(&[[0.0; 3], [tiny, -79.81176, -97.38039], [6.760259e-20, tiny, tiny]], &[[0, 1, 2]]);
    let hit = needle.unwrap().cast_ray(&Ray3::new([tiny, 1.2984133e-15, 0.0], [-tiny, -1.2984133e-15, -48.690193]));
    assert!(hit.is_none_or(|hit| hit.t < 1e-6), "{hit:?}");
}

#[test]
fn nor_one_that_leaves_the_side_of_a_sliver() {
    let corners = [[0.01148897, 0.011488956, 0.0], [-3.697797e-20, 0.0, 0.0], [0.0, 0.0, -97.38039]];
    let ray = Ray3::new([-3.6977972e-20, 0.0, -48.68445], [2.3968174e-20, 24172.7, 0.0]);
    let hit = Mesh3::new(&corners, &[[0, 1, 2]]).unwrap().cast_ray(&ray);
    assert!(hit.is_none_or(|hit| hit.point[1] < 1e-4), "{hit:?}");
}
