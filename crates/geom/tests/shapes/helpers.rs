//! Short ways to make shapes and to compare answers.

use std::fmt::Debug;

use boxwood_geom::{Capsule2, Circle2, Collide2, ConvexPolygon2, Manifold2};

pub type Point = [f32; 2];

pub const ELL: [Point; 6] = [[0.0, 0.0], [8.0, 0.0], [8.0, 2.0], [2.0, 2.0], [2.0, 8.0], [0.0, 8.0]];

pub fn capsule(start: Point, end: Point, radius: f32) -> Capsule2 {
    Capsule2::from_spine(start, end, radius).unwrap()
}

pub fn circle(center: Point, radius: f32) -> Circle2 {
    Circle2::new(center, radius).unwrap()
}

pub fn block([left, bottom]: Point, [right, top]: Point) -> ConvexPolygon2 {
    ConvexPolygon2::new(&[[left, bottom], [right, bottom], [right, top], [left, top]]).unwrap()
}

#[track_caller]
pub fn assert_near<const N: usize>(got: [f32; N], want: [f32; N]) {
    assert!((0..N).all(|i| (got[i] - want[i]).abs() <= 1e-5), "{got:?} is not {want:?}");
}

/// Checks the depth and the normal in both orders.
#[track_caller]
pub fn assert_contact<A: Collide2<B> + Debug, B: Collide2<A> + Debug>(
    a: A,
    b: B,
    depth: f32,
    [x, y]: Point,
) -> Manifold2 {
    let [forth, back] =
        [a.manifold(&b), b.manifold(&a)].map(|manifold| manifold.unwrap_or_else(|| panic!("{a:?} misses {b:?}")));
    assert_near([forth.depth(), forth.normal()[0], forth.normal()[1]], [depth, x, y]);
    assert_near([back.depth(), back.normal()[0], back.normal()[1]], [depth, -x, -y]);
    forth
}

pub fn positions(manifold: Manifold2) -> Vec<Point> {
    manifold.points().iter().map(|point| point.position()).collect()
}
