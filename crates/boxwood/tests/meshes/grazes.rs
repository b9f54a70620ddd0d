//! Queries where rounding decides: at slivers, rims and corners, and all but in a part's plane or a face of its box.

use std::array;

use boxwood::internal::space::{Corners, Dim, Space};
use boxwood::{BakedMesh, Ray, Ray2, Ray3};
use boxwood_testkit::mesh_oracle::{Level, Scan, Subject};
use boxwood_testkit::{Rng, cases};

fn scan<const D: usize>(part: Corners<D>) -> Scan<D>
where
    Dim<D>: Space<D>,
    BakedMesh<D>: Subject<D>,
{
    Scan::new(Level::from_iter([part]).bake(), [part])
}

#[test]
fn a_hit_on_a_needle_does_not_slide_along_it() {
    let scan = scan([[-1e-45, 2.1714302e-5, 0.0], [-4.9999995, -5.0, -4.9999995], [0.0, 4.5120425e-5, 0.0]]);
    let hit = scan.mesh.cast_ray(&Ray3::new([-5.0, 0.0, 0.0], [3.75, -1.249978, -1.2499999])).unwrap();
    assert!((hit.t - 1.0).abs() < 1e-6, "{hit:?}");
}

/// It passes the end to rounding, and enters the edge's box 2e-5 from the edge.
#[test]
fn a_ray_that_grazes_an_end_does_not_hit_farther_on() {
    let ray = Ray2::new([4.548233, 4.103732e-5], [-4.54826, -4.1030464e-5]).with_max(1.0);
    assert_eq!(scan([[-4.560907e-9, 6.858637e-9], [-4.9999995, -5.0]]).mesh.cast_ray(&ray), None);
}

/// It passes two edges just before it enters the part's box, and crosses the face soon after.
#[test]
fn a_ray_that_all_but_lies_in_a_part_and_crosses_it_hits() {
    let part = [[-0.52321196, 3.2001457, -1.3362293], [5.0, -5.0000005, -5.0], [-0.9519788, 3.7392445, -4.2312846]];
    let ray = Ray3::new([-0.9519817, 3.7392447, -4.2312846], [3.4085715, -4.965899, 0.80706763]);
    assert!(scan(part).mesh.blocks(&ray.with_range(-2.0, 2.0)));
}

/// The point moved by anything from a whole unit to nothing, on some of its axes.
fn nudged<const D: usize>(point: [f32; D], rng: &mut Rng) -> [f32; D] {
    let size = 0.5f32.powi(rng.below(32) as i32);
    point.map(|x| match rng.below(5) {
        0 => x,
        1 => x.next_up(),
        2 => x.next_down(),
        _ => x + rng.range(-size, size),
    })
}

/// A point anywhere, or near a line through two others, or one that all but shares some coordinates with them.
fn related<const D: usize>(others: &[[f32; D]], rng: &mut Rng) -> [f32; D] {
    let (from, to, share) = (rng.pick(others), rng.pick(others), rng.range(-0.5, 1.5));
    let point = match rng.below(4) {
        0 => rng.point(-5.0, 5.0),
        1 => array::from_fn(|_| rng.pick(&[-5.0, 0.0, 5.0])),
        2 => array::from_fn(|i| from[i] + (to[i] - from[i]) * share),
        _ => array::from_fn(|i| rng.pick(&[from[i], to[i], 5.0 * share])),
    };
    nudged(point, rng)
}

fn check_grazes<const D: usize>(rng: &mut Rng)
where
    Dim<D>: Space<D>,
    BakedMesh<D>: Subject<D>,
{
    for _ in 0..cases(3_000) {
        let mut points = vec![related(&[[0.0; D]], rng)];
        (1..D).for_each(|_| points.push(related(&points, rng)));
        let scan = scan::<D>(array::from_fn(|i| points[i]));
        for _ in 0..40 {
            points.truncate(D);
            points.push(scan.point_on(rng));
            let target = if rng.chance(0.5) { points[D] } else { nudged(points[D], rng) };
            let ray = Ray::between(related(&points, rng), target);
            scan.check_ray(&rng.pick(&[ray, ray.with_max(f32::INFINITY), ray.with_range(-2.0, 2.0)]));
        }
    }
}

#[test]
fn awkward_rays_hit_what_they_cross_and_nothing_far_from_them() {
    check_grazes::<2>(&mut Rng::new(11));
    check_grazes::<3>(&mut Rng::new(12));
}

/// Up to six parts on a few related points: repeated, folded, or all but coinciding.
fn check_tangle<const D: usize>(rng: &mut Rng)
where
    Dim<D>: Space<D>,
    BakedMesh<D>: Subject<D>,
{
    let mut points = vec![related(&[[0.0; D]], rng)];
    (1..D + rng.below(4)).for_each(|_| points.push(related(&points, rng)));
    let level = Level::from_iter((0..=rng.below(6)).map(|_| {
        rng.shuffle(&mut points);
        array::from_fn(|i| points[i])
    }));
    let scan = Scan::new(level.bake(), level.corners());
    for _ in 0..4 {
        let on_surface = [(); 4].map(|()| scan.point_on(rng));
        let (from, target) = (related(&on_surface, rng), nudged(on_surface[0], rng));
        let size = rng.pick(&[0.01, 1.0, 3.0, 40.0]);
        let shape = BakedMesh::random_shape(rng, from, size);
        scan.check_point(from);
        scan.check_ray(&Ray::between(from, target).with_max(2.0));
        scan.check_shape(&shape);
        scan.check_sweep(&shape, array::from_fn(|i| 2.0 * (target[i] - from[i])));
    }
}

#[test]
fn tangled_parts_answer_as_a_scan_does() {
    let rng = &mut Rng::new(13);
    for _ in 0..cases(2_400) {
        check_tangle::<2>(rng);
        check_tangle::<3>(rng);
    }
}
