//! Inner edges and corners give no normal of their own, and outer ones do.

use boxwood::{
    Ball3, Capsule2, Capsule3, Circle2, Collide2, Collide3, ConvexPolygon2, Cuboid3, Hull3, Manifold3, Mesh3, Pose2,
    Pose3, Shape2, Shape3,
};
use boxwood_testkit::mesh_oracle::{Level, Subject};
use boxwood_testkit::shape_oracle3::{AnyConvex, random_rotation};
use boxwood_testkit::{Rng, cases, with_convex};

use crate::{DOWN, SQUARE, UP, is_near, square};

fn manifolds(mesh: &Mesh3, shape: impl Into<Shape3>) -> Vec<Manifold3> {
    mesh.manifolds(&AnyConvex::Shape(shape.into())).into_iter().map(|(_, manifold)| manifold).collect()
}

#[test]
fn a_ball_beside_a_seam_meets_only_the_floor() {
    let unshared = Level::from_iter([[0, 1, 2], [0, 2, 3]].map(|part| part.map(|corner| SQUARE[corner])));
    let ball = Ball3::new([0.6, 0.45, 0.4], 0.5).unwrap();
    for mesh in [square(), unshared.bake()] {
        assert!(manifolds(&mesh, ball).iter().all(|manifold| manifold.normal() == UP));
        let (deepest, flipped) = (ball.manifold(&mesh).unwrap(), mesh.manifold(&ball).unwrap());
        assert!((deepest.depth() - 0.05).abs() < 1e-6 && (deepest.normal(), flipped.normal()) == (UP, DOWN));
        assert!(is_near(flipped.points()[0].position(), [0.6, -0.05, 0.4], 1e-6));
    }
}

/// Shapes about the origin, upright or turned, that stay within 1 of it.
fn any_shape(rng: &mut Rng) -> AnyConvex {
    let shape = match rng.below(5) {
        0 => AnyConvex::Shape(Ball3::new([0.0; 3], 0.5).unwrap().into()),
        1 => AnyConvex::Shape(Capsule3::new([0.0; 3], 1.0, 0.3, UP).unwrap().into()),
        2 => AnyConvex::Hull(Hull3::cylinder(1.0, 0.5, 7).unwrap()),
        _ => AnyConvex::Shape(Cuboid3::new([0.0; 3], [0.4, 0.7, 0.3]).unwrap().into()),
    };
    if rng.chance(0.5) { shape } else { shape.transformed(Pose3::new([0.0; 3], random_rotation(rng))) }
}

#[test]
fn a_shape_on_a_flat_floor_meets_only_the_floors_normal() {
    let rng = &mut Rng::new(11);
    let tilted = Pose3::from_axis_angle([3.0, 2.0, -7.0], [1.0, 2.0, 3.0], 0.7);
    let fine = Level::<3>::floor(16).mapped(|point| point.map(|x| x / 2.0));
    for level in [Level::floor(8), Level::floor(8).dirty(rng), fine] {
        let turned = level.mapped(|point| tilted.apply(point)).bake();
        for (mesh, pose) in
            [(level.bake(), Pose3::IDENTITY), (turned, tilted), (level.bake().transformed(tilted), tilted)]
        {
            for _ in 0..cases(480) {
                let (shape, side, sunk) = (any_shape(rng), rng.pick(&[1.0, -1.0]), rng.pick(&[0.0, 0.001, 0.05, 0.2]));
                let aabb = Mesh3::measure(&shape).0;
                let place =
                    |rng: &mut Rng| if rng.chance(0.3) { rng.pick(&[3.0, 3.5, 4.0]) } else { rng.range(3.0, 5.0) };
                let at = [place(rng), side * (aabb.max[1].max(-aabb.min[1]) - sunk), place(rng)];
                let depth = if side > 0.0 { -aabb.min[1] - at[1] } else { aabb.max[1] + at[1] };
                let (shape, up) = (shape.translated(at).transformed(pose), pose.rotate([0.0, side, 0.0]));

                let found = mesh.manifolds(&shape);
                assert!(found.iter().all(|(_, it)| is_near(it.normal(), up, 1e-3)), "{shape:?} at {at:?}: {found:?}");
                let deepest = found.iter().map(|(_, manifold)| manifold.depth()).fold(0.0, f32::max);
                assert!((deepest - depth.max(0.0)).abs() < 2e-3, "{shape:?} is {depth} deep: {found:?}");

                let drop = rng.pick(&[0.0, 0.0, 0.3]);
                let way = pose.rotate([rng.pick(&[-2.0, 0.0, 1.3]), -side * drop, rng.range(-2.0, 2.0)]);
                let hit = with_convex!(&shape, shape => shape.sweep(way, &mesh));
                assert!(hit.is_none_or(|hit| is_near(hit.normal, up, 1e-3)), "{shape:?} by {way:?}: {hit:?}");
                assert!(hit.is_some() || drop == 0.0 || depth.abs() > 0.01, "{shape:?} falls through");
            }
        }
    }
}

#[test]
fn a_shape_on_a_flat_chain_of_edges_meets_only_its_normal() {
    let rng = &mut Rng::new(12);
    let shapes: [Shape2; 3] = [
        Circle2::new([0.0, 0.5], 0.5).unwrap().into(),
        Capsule2::new([0.0, 0.8], 1.0, 0.3, [0.0, 1.0]).unwrap().into(),
        ConvexPolygon2::rectangle([0.0, 0.7], [0.4, 0.7]).unwrap().into(),
    ];
    for pose in [Pose2::IDENTITY, Pose2::from_translation([-30.0, 64.0]), Pose2::new([5.0, 9.0], 0.4)] {
        let (mesh, up) = (Level::<2>::floor(12).dirty(rng).mapped(|x| pose.apply(x)).bake(), pose.rotate([0.0, 1.0]));
        for _ in 0..cases(2400) {
            let (any, sunk) = (rng.range(4.0, 8.0), rng.pick(&[0.0, 0.001, 0.05, 0.4]));
            let shape = (rng.pick(&shapes) + [rng.pick(&[5.0, 5.6, 5.61, any, any]), -sunk]).transformed(pose);
            let found = mesh.manifolds(&shape);
            assert!(found.iter().all(|(_, it)| is_near(it.normal(), up, 1e-3)), "{shape:?}: {found:?}");
            assert!((shape.manifold(&mesh).map_or(0.0, |it| it.depth()) - sunk).abs() < 1e-3, "{shape:?}: {found:?}");
            let hit = shape.sweep(pose.rotate([rng.range(-3.0, 3.0), 0.0]), &mesh);
            assert!(hit.is_none_or(|hit| is_near(hit.normal, up, 1e-3)), "{shape:?}: {hit:?}");
        }
    }
}

#[test]
fn a_box_slides_along_the_top_of_a_wall_and_is_pushed_out_of_it_sideways() {
    let block = Level::<3>::cube(8).mapped(|point| point.map(|x| 4.0 * x)).bake();
    for sunk in [0.0, 0.02] {
        for z in [-1.49, -0.5, 0.3, 0.505] {
            let shape = Cuboid3::new([4.5 - sunk, 4.0, z], [0.5, 1.0, 0.5]).unwrap();
            let found = manifolds(&block, shape);
            assert_eq!(found.is_empty(), sunk == 0.0);
            assert!(found.iter().all(|it| is_near(it.push_out(), [sunk, 0.0, 0.0], 1e-5)), "{z}: {found:?}");
            for way in [[0.0, 0.0, 2.0], [0.0, -0.5, -2.0], [0.0, -3.0, 0.0]] {
                assert_eq!(shape.sweep(way, &block), None, "{shape:?} by {way:?}");
            }
        }
    }
}

#[test]
fn outer_edges_and_corners_give_their_own_normals() {
    let block = Level::<3>::cube(2).bake();
    for (center, normal) in [([1.3, 1.4, 0.1], [0.6, 0.8, 0.0]), ([1.1, 1.2, 1.2], [1.0 / 3.0, 2.0 / 3.0, 2.0 / 3.0])] {
        let found = manifolds(&block, Ball3::new(center, 0.6).unwrap());
        assert!(!found.is_empty() && found.iter().all(|it| is_near(it.normal(), normal, 1e-5)), "{found:?}");
    }
    let rim = Ball3::new([-2.0, 0.4, 0.5], 0.5).unwrap().sweep([2.0, 0.0, 0.0], &square()).unwrap();
    assert!(is_near(rim.normal, [-0.6, 0.8, 0.0], 1e-4) && rim.part == 1, "{rim:?}");
}

#[test]
fn a_crease_gives_the_normals_of_its_two_faces() {
    let room = Level::<3>::cube(4).mapped(|point| point.map(|x| 2.0 * x)).bake();
    let shapes: [Shape3; 2] = [
        Ball3::new([1.6, -1.55, 0.1], 0.5).unwrap().into(),
        Cuboid3::new([1.6, -1.55, 0.48], [0.5; 3]).unwrap().into(),
    ];
    for shape in shapes {
        let pushes = Vec::from_iter(manifolds(&room, shape).iter().map(Manifold3::push_out));
        let count = |push| pushes.iter().filter(|&&it| is_near(it, push, 1e-5)).count();
        let (floor, wall) = (count([0.0, 0.05, 0.0]), count([-0.1, 0.0, 0.0]));
        assert!(floor > 0 && wall > 0 && floor + wall == pushes.len(), "{pushes:?}");
    }
}

#[test]
fn a_box_on_the_floor_stops_at_a_ramp_a_pillar_and_a_fin() {
    let on_floor =
        |parts: &[[[f32; 3]; 3]]| Level::from_iter(Level::floor(8).corners().chain(parts.iter().copied())).bake();
    let ramp = [[4.0, 0.0, 0.0], [4.0, 0.0, 8.0], [8.0, 3.0, 4.0]];
    let pillar = [3.0, 5.0].map(|z| [[4.0, 0.0, 4.0], [4.0, 3.0, 4.0], [5.0, 0.0, z]]);
    let fin = [[4.0, 0.0, 4.0], [7.0, 0.0, 4.0], [7.0, 2.0, 4.0]];
    let shape = Cuboid3::new([1.5, 0.5, 4.0], [0.5; 3]).unwrap();
    let stop = |parts| shape.sweep([4.0, 0.0, 0.0], &on_floor(parts)).filter(|hit| (hit.t - 0.5).abs() < 1e-4).unwrap();
    assert!(is_near(stop(std::slice::from_ref(&ramp)).normal, [-0.6, 0.8, 0.0], 1e-5));
    assert!(is_near(stop(&pillar).normal, [-1.0, 0.0, 0.0], 1e-5));
    assert!(stop(std::slice::from_ref(&fin)).normal[0] < -0.5);
}

#[test]
fn a_thin_shape_that_pierces_a_seam_is_pushed_out_along_the_face() {
    let needle = Capsule3::from_spine([4.0, -0.5, 4.0], [4.0, 2.0, 4.0], 0.01).unwrap();
    let found = manifolds(&Level::floor(8).bake(), needle);
    assert!(!found.is_empty() && found.iter().all(|it| is_near(it.push_out(), [0.0, 0.51, 0.0], 1e-4)), "{found:?}");
}

/// Two triangles lie on each other, and their rims part by 0.003 where the capsule comes in edge on.
#[test]
fn rims_that_all_but_coincide_stop_a_shape() {
    let (start, end) = ([-4.827071, -0.9998367, 4.2492795], [0.7193228, 2.0303693, 6.2488413]);
    let tips = [[-0.5183942, 2.5605555, 4.7668824], [-0.52426326, 2.5630322, 4.759974]];
    let mesh = Level::from_iter([[end, tips[0], start], [start, tips[1], end], [tips[1], end, tips[0]]]).bake();
    let (center, axis) = ([-5.377151, -2.4321926, -1.4943131], [-0.9999873, 0.005010351, -0.00046320414]);
    let pole = Capsule3::new(center, 65.979866, 0.67174995, axis).unwrap();
    let way = [0.394215, 3.6160614, 7.017437];
    assert_eq!(pole.sweep(way, &mesh).map(|hit| hit.t), Some(pole.sweep(way, &mesh.part(1).unwrap()).unwrap().t));
}

#[test]
fn the_nearest_contact_of_a_ball_is_never_a_ghost() {
    let (low, high, middle) =
        ([0.23727587, 0.22093178, 0.23434], [0.23727588, 5.894207, 0.23434], [0.2577876, 4.2577066, 0.23434]);
    let parts = [[[0.0, -5.0, 5.0], high, middle], [low, [0.25778753, 5.8942075, 0.23434], high]];
    let (mesh, ball) = (Level::from_iter(parts).bake(), Ball3::new([5.0, 5.0, 0.0], 36.0).unwrap());
    let depth = ball.manifold(&mesh).unwrap().depth();
    assert!((depth - (36.0 - mesh.distance_to_point(ball.center()))).abs() < 0.01, "{depth}");
}

/// The rod all but lies along an edge, so each copy of the triangle can seem to rise from the other's corner.
#[test]
fn a_repeated_part_stops_what_it_stops_alone() {
    let part = [[0.0; 3], [-1.0, 0.0, 0.0], [-3.0, 4.0, -1.0]];
    let (once, twice) = (Level::from_iter([part]).bake(), Level::from_iter([part, part]).bake());
    let rng = &mut Rng::new(13);
    for _ in 0..cases(2400) {
        let (tilt, lead) = (rng.range(-1e-3, 1e-3), rng.range(-20.0, 20.0));
        let rod = Capsule3::new([lead, -1.0, rng.range(-0.2, 0.2)], 64.0, 0.1, [1.0, tilt, 0.0]).unwrap();
        let way = [rng.range(-1.0, 1.0), 4.0, rng.range(-2.0, 2.0)];
        assert_eq!(
            rod.sweep(way, &twice).map(|hit| hit.t),
            rod.sweep(way, &once).map(|hit| hit.t),
            "{rod:?} by {way:?}"
        );
    }
}
