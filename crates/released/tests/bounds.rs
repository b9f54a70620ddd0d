//! What was released but shows in no listing, since it follows from sealed traits or private fields. These tests pass
//! by compiling.

use std::panic::{RefUnwindSafe, UnwindSafe};

use boxwood::*;

type Point = [f32; 2];

#[test]
fn every_released_pair_of_shapes_collides() {
    macro_rules! pairs {
        ($($shape:ty),* => $others:tt) => { $(pairs!(@ $shape, $others);)* };
        (@ $shape:ty, [$($other:ty),*]) => { $(both_ways::<$shape, $other>();)* };
    }
    fn both_ways<A: Collide2<B>, B: Collide2<A>>() {}
    pairs!(Circle2, Capsule2, Segment2, Triangle2, ConvexPolygon2, Shape2
        => [Circle2, Capsule2, Segment2, Triangle2, ConvexPolygon2, Shape2]);
    pairs!(Circle2, Capsule2 => [Polygon2<[Point; 3]>, Polygon2<&[Point]>, Polygon2<Vec<Point>>]);
}

#[test]
fn structures_cross_threads_and_panics_in_every_storage() {
    fn lent<T: Send + Sync + Unpin + RefUnwindSafe>() {}
    fn owned<T: Send + Sync + Unpin + RefUnwindSafe + UnwindSafe>() {}
    owned::<(Bvh3, LooseOctree, DynamicAabbTree3<String>, BroadPhase3)>();
    owned::<(fixed::Bvh3<1>, fixed::LooseOctree<1>, fixed::DynamicAabbTree3<String, 1>, fixed::BroadPhase3<1, 1>)>();
    owned::<(Matches<'_, 3, Aabb3, u32>, Matches<'_, 3, Ray3, Proxy>, Matches<'_, 3, Frustum, u32>)>();
    lent::<(BorrowedBvh<'_, 3>, BorrowedLooseTree<'_, 3>, BorrowedBroadPhase<'_, 3>)>();
}

#[test]
fn closed_types_gain_no_field_or_variant() {
    let Aabb { min: _, max: _ } = Aabb2::EMPTY;
    let (Projection::Xy | Projection::Xz | Projection::Yz) = Projection::Xy;
    let (ClipDepth::ZeroToOne | ClipDepth::NegOneToOne) = ClipDepth::ZeroToOne;
}
