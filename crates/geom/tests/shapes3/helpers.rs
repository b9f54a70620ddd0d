//! Short ways to make shapes and to compare answers.

use std::fmt::Debug;

use boxwood_geom::{Ball3, Capsule3, Collide3, Cuboid3, Manifold3, Pose3, Segment3, Shape3, Triangle3};

pub type Point = [f32; 3];

pub const X: Point = [1.0, 0.0, 0.0];
pub const Y: Point = [0.0, 1.0, 0.0];
pub const Z: Point = [0.0, 0.0, 1.0];
pub const ORIGIN: Point = [0.0; 3];

pub fn ball(center: Point, radius: f32) -> Ball3 {
    Ball3::new(center, radius).unwrap()
}

pub fn capsule(start: Point, end: Point, radius: f32) -> Capsule3 {
    Capsule3::from_spine(start, end, radius).unwrap()
}

pub fn segment(start: Point, end: Point) -> Segment3 {
    Segment3::new(start, end).unwrap()
}

pub fn triangle(a: Point, b: Point, c: Point) -> Triangle3 {
    Triangle3::new(a, b, c).unwrap()
}

pub fn cuboid(center: Point, half_size: Point) -> Cuboid3 {
    Cuboid3::new(center, half_size).unwrap()
}

/// A cube of half size 1.
pub fn cube(center: Point, axis: Point, degrees: f32) -> Cuboid3 {
    cuboid(ORIGIN, [1.0; 3]).transformed(turn(center, axis, degrees))
}

pub fn turn(translation: Point, axis: Point, degrees: f32) -> Pose3 {
    Pose3::from_axis_angle(translation, axis, degrees.to_radians())
}

/// A large triangle in the plane y = 0, about the origin.
pub fn sheet() -> Triangle3 {
    triangle([-10.0, 0.0, -10.0], [10.0, 0.0, -10.0], [0.0, 0.0, 10.0])
}

/// One shape of each kind, whose lowest points are at y = 0 and include the origin.
pub fn standing_shapes() -> [Shape3; 7] {
    [
        ball([0.0, 0.3, 0.0], 0.3).into(),
        capsule([0.0, 0.25, 0.0], [0.0, 1.25, 0.0], 0.25).into(),
        capsule([-0.25, 0.25, 0.0], [0.25, 0.25, 0.0], 0.25).into(),
        segment(ORIGIN, [0.25, 1.0, 0.0]).into(),
        triangle(ORIGIN, [0.25, 1.0, 0.0], [-0.25, 0.5, 0.25]).into(),
        cuboid([0.0, 0.45, 0.0], [0.3, 0.45, 0.2]).into(),
        cuboid([0.0, 0.5, 0.0], [0.25; 3]).rounded(0.25).unwrap().into(),
    ]
}

pub fn scaled(vector: Point, factor: f32) -> Point {
    vector.map(|x| x * factor)
}

pub fn sum(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[track_caller]
pub fn assert_within<const N: usize>(got: [f32; N], want: [f32; N], tolerance: f32) {
    assert!((0..N).all(|i| (got[i] - want[i]).abs() <= tolerance), "{got:?} is not {want:?}");
}

#[track_caller]
pub fn assert_near<const N: usize>(got: [f32; N], want: [f32; N]) {
    assert_within(got, want, 1e-5);
}

/// Checks the depth and the normal in both orders.
#[track_caller]
pub fn assert_contact<A: Collide3<B> + Debug, B: Collide3<A> + Debug>(
    a: A,
    b: B,
    depth: f32,
    normal: Point,
) -> Manifold3 {
    let [forth, back] =
        [a.manifold(&b), b.manifold(&a)].map(|manifold| manifold.unwrap_or_else(|| panic!("{a:?} misses {b:?}")));
    assert_near([forth.depth(), back.depth()], [depth; 2]);
    assert_near(forth.normal(), normal);
    assert_near(back.normal(), scaled(normal, -1.0));
    forth
}

/// Checks that two shapes touch and no more, in both orders.
#[track_caller]
pub fn assert_touch<A: Collide3<B> + Debug, B: Collide3<A> + Debug>(a: A, b: B) {
    let forth = (a.overlaps(&b), a.manifold(&b), a.separation(&b), a.distance(&b));
    let back = (b.overlaps(&a), b.manifold(&a), b.separation(&a), b.distance(&a));
    assert_eq!([forth, back], [(true, None, None, 0.0); 2], "{a:?} and {b:?}");
}

/// Checks the points, in any order.
#[track_caller]
pub fn assert_points(manifold: Manifold3, want: &[Point]) {
    let is_found = |want: &Point| {
        manifold.points().iter().any(|point| (0..3).all(|i| (point.position()[i] - want[i]).abs() <= 1e-5))
    };
    assert!(manifold.points().len() == want.len() && want.iter().all(is_found), "{manifold:?} is not at {want:?}");
}
