//! parry's manifold functions, called directly and with one manifold reused, so that nothing is dispatched or allocated.

use std::hint::black_box;

use boxwood::Shape2;
use parry2d::math::{Pose, Vector};
use parry2d::query::ContactManifold;
use parry2d::query::details::{
    contact_manifold_capsule_capsule, contact_manifold_cuboid_cuboid, contact_manifold_pfm_pfm,
};
use parry2d::shape::{Capsule, ConvexPolygon, Cuboid, PolygonalFeatureMap, Triangle};

use super::pairs::{Pair, Pass, answer};

type Manifold = ContactManifold<(), ()>;

pub fn enter(pairs: &[Pair], are_boxes: bool) -> Pass<'static> {
    let cuboid = |shape: Shape2| Cuboid::new(shape.aabb().max.into());
    let triangle = |shape| {
        let corners = corners(shape);
        Triangle::new(corners[0], corners[1], corners[2])
    };
    match (pairs[0].fixed, pairs[0].moving) {
        (Shape2::Capsule(_), _) => {
            pass(pairs, capsule, capsule, |pose, a, b, out| contact_manifold_capsule_capsule(pose, a, b, 0.0, out))
        }
        (Shape2::Triangle(_), _) => pass(pairs, triangle, capsule, with_capsule),
        (_, Shape2::Capsule(_)) => pass(pairs, polygon, capsule, with_capsule),
        _ if are_boxes => {
            pass(pairs, cuboid, cuboid, |pose, a, b, out| contact_manifold_cuboid_cuboid(pose, a, b, 0.0, out))
        }
        _ => pass(pairs, polygon, polygon, |pose, a, b, out| {
            contact_manifold_pfm_pfm(pose, a, 0.0, None, b, 0.0, None, 0.0, out)
        }),
    }
}

fn with_capsule(pose: &Pose, a: &impl PolygonalFeatureMap, b: &Capsule, out: &mut Manifold) {
    contact_manifold_pfm_pfm(pose, a, 0.0, None, &b.segment, b.radius, None, 0.0, out);
}

fn pass<A: 'static, B: 'static>(
    pairs: &[Pair],
    fixed: fn(Shape2) -> A,
    moving: fn(Shape2) -> B,
    collide: impl Fn(&Pose, &A, &B, &mut Manifold) + 'static,
) -> Pass<'static> {
    let pose = |pair: &Pair| Pose::new(pair.pose.translation().into(), pair.pose.angle());
    let pairs: Vec<_> = pairs.iter().map(|pair| (fixed(pair.fixed), moving(pair.moving), pose(pair))).collect();
    let mut manifold = Manifold::new();
    Box::new(move |answers| {
        answers.extend(pairs.iter().map(|(a, b, pose)| {
            manifold.clear();
            collide(pose, a, b, &mut manifold);
            answer(black_box(&manifold).points.iter().fold(0.0, |depth, point| depth.max(-point.dist)))
        }));
    })
}

fn corners(shape: Shape2) -> Vec<Vector> {
    shape.outline(0).map(Vector::from).collect()
}

fn capsule(shape: Shape2) -> Capsule {
    let Shape2::Capsule(capsule) = shape else { unreachable!("a scene has one kind of pair") };
    Capsule::new(capsule.spine_start().into(), capsule.spine_end().into(), capsule.radius())
}

fn polygon(shape: Shape2) -> ConvexPolygon {
    ConvexPolygon::from_convex_polyline(corners(shape)).expect("the polygon is convex")
}
