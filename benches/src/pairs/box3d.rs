//! Box3D's manifold functions, with empty caches. Its transforms are inline C, so parry's stand in for them.
#![allow(unsafe_code, reason = "Box3D is a C library")]

use std::hint::black_box;
use std::mem::zeroed;

use boxddd_sys::ffi::*;
use boxwood_peers::Round;
use boxwood_testkit::shape_oracle3::AnyConvex;
use parry3d::math::{Pose, Vector};

use super::parry::pose;
use super::scene::{self, Scene};

/// The most points that a manifold has.
const CAPACITY: i32 = 4;

type Out<'a> = &'a mut b3LocalManifold;

pub fn enter<'a>(scene: &'a Scene<'a>) -> Round<'a> {
    // SAFETY: each pointer is to a valid value that outlives the call, the manifold has room for `CAPACITY` points, and
    // an empty cache is all zeros.
    unsafe {
        match scene.kinds {
            ("ball", _) => {
                pass(scene, ball, ball, |out, a, b, at| b3CollideSpheres(out, CAPACITY, a, b, transform(at)))
            }
            ("capsule", _) => {
                pass(scene, capsule, capsule, |out, a, b, at| b3CollideCapsules(out, CAPACITY, a, b, transform(at)))
            }
            ("box", "ball") => pass(scene, cuboid, ball, |out, a, b, at| {
                b3CollideHullAndSphere(out, CAPACITY, a.0, b, transform(at), &mut zeroed())
            }),
            ("box", "capsule") => pass(scene, cuboid, capsule, |out, a, b, at| {
                b3CollideHullAndCapsule(out, CAPACITY, a.0, b, transform(at), &mut zeroed())
            }),
            ("box", _) => pass(scene, cuboid, cuboid, hulls),
            ("triangle", "ball") => triangle_pass(scene, ball, |out, corners, b| {
                b3CollideTriangleAndSphere(out, CAPACITY, corners.as_ptr(), b)
            }),
            ("triangle", "capsule") => triangle_pass(scene, capsule, |out, corners, b| {
                b3CollideTriangleAndCapsule(out, CAPACITY, corners.as_ptr(), b, &mut zeroed())
            }),
            ("triangle", _) => triangle_pass(scene, cuboid, |out, [p, q, r], b| {
                b3CollideTriangleAndHull(out, CAPACITY, p, q, r, 0, b.0, &mut zeroed(), true)
            }),
            _ => pass(scene, hull, hull, hulls),
        }
    }
}

fn hulls(out: Out<'_>, a: &Hull, b: &Hull, at: Pose) {
    // SAFETY: as in `enter`.
    unsafe { b3CollideHulls(out, CAPACITY, a.0, b.0, transform(at), &mut zeroed()) }
}

/// For a function that works in the frame of the first shape.
fn pass<'a, A: 'a, B: 'a>(
    scene: &'a Scene<'a>,
    first: fn(&AnyConvex) -> A,
    second: fn(&AnyConvex) -> B,
    collide: impl Fn(Out<'_>, &A, &B, Pose) + 'a,
) -> Round<'a> {
    let mut reader = Reader::new();
    scene.pass(first, second, pose, move |a, at_a, b, at_b| {
        reader.depth(at_a, |out| collide(out, a, b, at_a.inv_mul(at_b)))
    })
}

/// For one that takes a triangle in the frame of the second.
fn triangle_pass<'a, B: 'a>(
    scene: &'a Scene<'a>,
    second: fn(&AnyConvex) -> B,
    collide: impl Fn(Out<'_>, [b3Vec3; 3], &B) + 'a,
) -> Round<'a> {
    let (triangle, mut reader) = (|shape| scene::triangle(shape).corners().map(Vector::from), Reader::new());
    scene.pass(triangle, second, pose, move |corners, at_a, b, at_b| {
        let relative = at_b.inv_mul(at_a);
        let corners = corners.map(|corner| vector(relative.transform_point(corner).into()));
        reader.depth(at_b, |out| collide(out, corners, b))
    })
}

/// A manifold that is reused, and its points.
struct Reader(b3LocalManifold, [b3LocalManifoldPoint; CAPACITY as usize]);

impl Reader {
    fn new() -> Self {
        // SAFETY: both are plain C data.
        unsafe { zeroed() }
    }

    /// Has the manifold filled, takes it from `frame` to world space, and returns its depth.
    #[inline(always)]
    fn depth(&mut self, frame: &Pose, collide: impl FnOnce(Out<'_>)) -> f32 {
        let Self(manifold, points) = self;
        (manifold.points, manifold.pointCount) = (points.as_mut_ptr(), 0);
        collide(manifold);
        let parry_vector = |b3Vec3 { x, y, z }| Vector::new(x, y, z);
        black_box(frame.rotation * parry_vector(manifold.normal));
        points[..manifold.pointCount as usize].iter().filter(|point| point.separation < 0.0).fold(
            0.0,
            |depth, point| {
                black_box(frame.transform_point(parry_vector(point.point)));
                depth.max(-point.separation)
            },
        )
    }
}

fn vector([x, y, z]: [f32; 3]) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn transform(pose: Pose) -> b3Transform {
    let [x, y, z, s] = pose.rotation.to_array();
    b3Transform { p: vector(pose.translation.into()), q: b3Quat { v: vector([x, y, z]), s } }
}

fn ball(shape: &AnyConvex) -> b3Sphere {
    b3Sphere { center: vector([0.0; 3]), radius: scene::ball(shape).radius() }
}

fn capsule(shape: &AnyConvex) -> b3Capsule {
    let capsule = scene::capsule(shape);
    let [center1, center2] = [-0.5, 0.5].map(|y| vector([0.0, y * capsule.length(), 0.0]));
    b3Capsule { center1, center2, radius: capsule.radius() }
}

/// A hull that Box3D has allocated.
struct Hull(*mut b3HullData);

impl Drop for Hull {
    fn drop(&mut self) {
        // SAFETY: Box3D allocated it, and nothing else frees it.
        unsafe { b3DestroyHull(self.0) }
    }
}

fn cuboid(shape: &AnyConvex) -> Hull {
    let [x, y, z] = scene::cuboid(shape).half_size();
    // SAFETY: a box hull starts with its header, whose offsets lead into the rest of it.
    Hull(unsafe { b3CloneHull(std::ptr::from_ref(&b3MakeBoxHull(x, y, z)).cast()) })
}

fn hull(shape: &AnyConvex) -> Hull {
    let corners: Vec<_> = scene::hull(shape).corners().map(vector).collect();
    // SAFETY: the count is that of the corners.
    let data = unsafe { b3CreateHull(corners.as_ptr(), corners.len() as i32, corners.len() as i32) };
    assert!(!data.is_null(), "the corners span a volume");
    Hull(data)
}
