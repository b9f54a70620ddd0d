//! Box2D's manifold functions.
#![allow(unsafe_code, reason = "Box2D is a C library")]

use boxdd_sys::ffi::*;
use boxwood::Shape2;

use super::pairs::{Pair, Pass, answer};

pub fn enter(pairs: &[Pair]) -> Pass<'static> {
    match (pairs[0].fixed, pairs[0].moving) {
        (Shape2::Capsule(_), _) => pass(pairs, capsule, capsule, b2CollideCapsules),
        (_, Shape2::Capsule(_)) => pass(pairs, polygon, capsule, b2CollidePolygonAndCapsule),
        _ => pass(pairs, polygon, polygon, b2CollidePolygons),
    }
}

fn pass<A: 'static, B: 'static>(
    pairs: &[Pair],
    fixed: fn(Shape2) -> A,
    moving: fn(Shape2) -> B,
    collide: unsafe extern "C" fn(*const A, *const B, b2Transform) -> b2LocalManifold,
) -> Pass<'static> {
    let convert = |pair: &Pair| {
        let [c, s] = pair.pose.direction();
        (fixed(pair.fixed), moving(pair.moving), b2Transform { p: vector(pair.pose.translation()), q: b2Rot { c, s } })
    };
    let pairs: Vec<_> = pairs.iter().map(convert).collect();
    let depth = move |(a, b, pose): &(A, B, b2Transform)| {
        // SAFETY: both pointers are to valid shapes, which are only read.
        let manifold = unsafe { collide(a, b, *pose) };
        // Unused points are zeroed, so this needs no branch.
        -manifold.points[0].separation.min(manifold.points[1].separation)
    };
    Box::new(move |answers| answers.extend(pairs.iter().map(|pair| answer(depth(pair)))))
}

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn capsule(shape: Shape2) -> b2Capsule {
    let Shape2::Capsule(capsule) = shape else { unreachable!("a scene has one kind of pair") };
    b2Capsule { center1: vector(capsule.spine_start()), center2: vector(capsule.spine_end()), radius: capsule.radius() }
}

fn polygon(shape: Shape2) -> b2Polygon {
    let corners: Vec<_> = shape.outline(0).map(vector).collect();
    // SAFETY: the count is that of the corners, and the hull is Box2D's own.
    unsafe { b2MakePolygon(&b2ComputeHull(corners.as_ptr(), corners.len() as i32), 0.0) }
}
