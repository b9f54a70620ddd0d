//! Queries about two shapes.

use core::borrow::Borrow;

use super::common::Convex;
use super::kernel::{Meet, Nearness, Overlap, Query, Stadium, Travel};
use super::plane::Vec2;
use super::shape::each_shape;
use super::{Manifold2, Polygon2, RayHit2, Separation2, Shape2};

/// Queries about two shapes: any two convex ones, [`Shape2`] included, or a [`Polygon2`] with a
/// [`Capsule2`](crate::Capsule2) or a [`Circle2`](crate::Circle2), in either order.
///
/// Normals point from `other` toward `self`, and points lie on the surface of `other`. A shape that a move has made
/// non-finite touches nothing. The trait is sealed.
///
/// ```
/// use boxwood_geom::{Circle2, Collide2, ConvexPolygon2};
///
/// let wall = ConvexPolygon2::rectangle([5.0, 0.0], [1.0, 4.0])?;
/// let ball = Circle2::new([0.0, 0.0], 1.0)?;
/// assert_eq!(ball.distance(&wall), 3.0);
///
/// let hit = ball.sweep([12.0, 0.0], &wall).unwrap();
/// assert_eq!((hit.t, hit.point, hit.normal), (0.25, [4.0, 0.0], [-1.0, 0.0]));
///
/// let resting = ball + [3.0, 0.0];
/// assert!(resting.overlaps(&wall) && resting.manifold(&wall).is_none());
/// assert!(resting.sweep([0.0, 2.0], &wall).is_none());
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
pub trait Collide2<Other = Self>: Sealed2<Other> {
    /// Whether they share a point. Touching counts.
    fn overlaps(&self, other: &Other) -> bool;

    /// How they overlap, or `None` if they are apart or only touch.
    fn manifold(&self, other: &Other) -> Option<Manifold2>;

    /// The shortest distance between them: 0 if they overlap, and infinity if one is not finite.
    fn distance(&self, other: &Other) -> f32;

    /// Where they come closest, or `None` if they overlap or touch.
    fn separation(&self, other: &Other) -> Option<Separation2>;

    /// Where `self`, moving by `t * displacement` for `t` from 0 to 1, first touches `other`.
    ///
    /// If they touch or overlap from the start, it hits at 0 only if the move takes it deeper, so a character can slide
    /// along a floor or leave it. A move that only grazes a corner hits with a normal square to the move, which takes
    /// nothing from a slide. A displacement that is zero or not finite hits nothing.
    fn sweep(&self, displacement: impl Into<[f32; 2]>, other: &Other) -> Option<RayHit2>;
}

/// Keeps [`Collide2`] to Boxwood's own types.
pub trait Sealed2<Other> {}

impl<A: Pair<B>, B> Sealed2<B> for A {}

impl<A: Pair<B>, B> Collide2<B> for A {
    #[inline]
    fn overlaps(&self, other: &B) -> bool {
        self.ask(other, Meet::<Overlap>::NEW).is_some()
    }

    #[inline]
    fn manifold(&self, other: &B) -> Option<Manifold2> {
        self.ask(other, Meet::NEW)
    }

    #[inline]
    fn distance(&self, other: &B) -> f32 {
        self.ask(other, Meet::<Nearness>::NEW).map_or(f32::INFINITY, |nearness| nearness.distance())
    }

    #[inline]
    fn separation(&self, other: &B) -> Option<Separation2> {
        let Nearness { gap, normal, point } = self.ask(other, Meet::NEW)?;
        (gap > 0.0).then_some(Separation2 { distance: gap, normal, point })
    }

    #[inline]
    fn sweep(&self, displacement: impl Into<[f32; 2]>, other: &B) -> Option<RayHit2> {
        self.ask(other, Travel::by(Vec2::of(displacement))?)
    }
}

/// Two types of shape that the kernel can be asked about.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be tested against `{Other}`",
    note = "any two convex shapes can, and a `Polygon2` with a `Capsule2` or a `Circle2`"
)]
pub trait Pair<Other> {
    fn ask<Q: Query>(&self, other: &Other, query: Q) -> Option<Q::Answer>;
}

impl<A: Convex, B: Convex> Pair<B> for A {
    #[inline(always)]
    fn ask<Q: Query>(&self, other: &B, query: Q) -> Option<Q::Answer> {
        query.ask::<A::Solid, B::Solid>(self.solid().borrow(), other.solid().borrow())
    }
}

impl<A: Convex> Pair<Shape2> for A {
    fn ask<Q: Query>(&self, other: &Shape2, query: Q) -> Option<Q::Answer> {
        each_shape!(other, other => self.ask(other, query))
    }
}

impl<B: Convex> Pair<B> for Shape2 {
    fn ask<Q: Query>(&self, other: &B, query: Q) -> Option<Q::Answer> {
        each_shape!(self, shape => shape.ask(other, query))
    }
}

impl Pair<Shape2> for Shape2 {
    fn ask<Q: Query>(&self, other: &Self, query: Q) -> Option<Q::Answer> {
        each_shape!(self, shape => shape.ask(other, query))
    }
}

impl<A: Convex<Solid = Stadium>, V: AsRef<[[f32; 2]]>> Pair<Polygon2<V>> for A {
    #[inline]
    fn ask<Q: Query>(&self, other: &Polygon2<V>, query: Q) -> Option<Q::Answer> {
        query.ask_border(self.solid().borrow(), &other.border(), false)
    }
}

impl<B: Convex<Solid = Stadium>, V: AsRef<[[f32; 2]]>> Pair<B> for Polygon2<V> {
    #[inline]
    fn ask<Q: Query>(&self, other: &B, query: Q) -> Option<Q::Answer> {
        query.ask_border(other.solid().borrow(), &self.border(), true)
    }
}
