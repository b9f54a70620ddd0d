//! parry's typed manifold functions, with one manifold reused, so that nothing is dispatched or allocated.

use std::hint::black_box;

use boxwood::Pose3;
use boxwood_peers::Round;
use boxwood_testkit::shape_oracle3::AnyConvex;
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::query::ContactManifold;
use parry3d::query::details::*;
use parry3d::shape::{Ball, Capsule, ConvexPolyhedron, Cuboid, PolygonalFeatureMap, Shape, Triangle};

use super::scene::{self, Scene};

type Manifold = ContactManifold<(), ()>;

pub fn enter<'a>(scene: &'a Scene<'a>) -> Round<'a> {
    match scene.kinds {
        ("ball", _) => pass(scene, ball, ball, |pose, a, b, out| contact_manifold_ball_ball(pose, a, b, 0.0, out)),
        ("capsule", _) => {
            pass(scene, capsule, capsule, |pose, a, b, out| contact_manifold_capsule_capsule(pose, a, b, 0.0, out))
        }
        ("box", "ball") => pass(scene, cuboid, ball, with_ball),
        ("box", "capsule") => pass(scene, cuboid, capsule, with_capsule),
        ("box", _) => {
            pass(scene, cuboid, cuboid, |pose, a, b, out| contact_manifold_cuboid_cuboid(pose, a, b, 0.0, out))
        }
        ("triangle", "ball") => pass(scene, triangle, ball, with_ball),
        ("triangle", "capsule") => pass(scene, triangle, capsule, with_capsule),
        ("triangle", _) => pass(scene, triangle, cuboid, |pose, a, b, out| {
            contact_manifold_cuboid_triangle(&pose.inverse(), pose, b, a, None, None, 0.0, out, true)
        }),
        _ => pass(scene, hull, hull, |pose, a, b, out| {
            contact_manifold_pfm_pfm(pose, a, 0.0, None, b, 0.0, None, 0.0, out)
        }),
    }
}

fn with_ball(pose: &Pose, a: &impl Shape, b: &Ball, out: &mut Manifold) {
    contact_manifold_convex_ball(pose, a, b, None, None, 0.0, out, false);
}

fn with_capsule(pose: &Pose, a: &impl PolygonalFeatureMap, b: &Capsule, out: &mut Manifold) {
    contact_manifold_pfm_pfm(pose, a, 0.0, None, &b.segment, b.radius, None, 0.0, out);
}

fn pass<'a, A: 'a, B: 'a>(
    scene: &'a Scene<'a>,
    first: fn(&AnyConvex) -> A,
    second: fn(&AnyConvex) -> B,
    collide: impl Fn(&Pose, &A, &B, &mut Manifold) + 'a,
) -> Round<'a> {
    let mut manifold = Manifold::new();
    scene.pass(first, second, pose, move |a, at_a, b, at_b| {
        manifold.clear();
        collide(&at_a.inv_mul(at_b), a, b, &mut manifold);
        black_box(at_a.rotation * manifold.local_n1);
        manifold.points.iter().filter(|point| point.dist < 0.0).fold(0.0, |depth, point| {
            black_box(at_a.transform_point(point.local_p1));
            depth.max(-point.dist)
        })
    })
}

pub fn pose(pose: Pose3) -> Pose {
    Pose::from_parts(pose.translation().into(), Rotation::from_array(pose.rotation()))
}

fn ball(shape: &AnyConvex) -> Ball {
    Ball::new(scene::ball(shape).radius())
}

fn capsule(shape: &AnyConvex) -> Capsule {
    let capsule = scene::capsule(shape);
    Capsule::new_y(0.5 * capsule.length(), capsule.radius())
}

fn cuboid(shape: &AnyConvex) -> Cuboid {
    Cuboid::new(scene::cuboid(shape).half_size().into())
}

fn triangle(shape: &AnyConvex) -> Triangle {
    scene::triangle(shape).corners().map(Vector::from).into()
}

fn hull(shape: &AnyConvex) -> ConvexPolyhedron {
    let corners: Vec<_> = scene::hull(shape).corners().map(Vector::from).collect();
    ConvexPolyhedron::from_convex_hull(&corners).expect("the corners span a volume")
}
