//! Queries about two shapes.

use core::borrow::Borrow;

use super::proxy::{Capsule, ConvexShape, Polygon};
use super::query::{CastQuery, Need, Query};
use super::results::{Manifold2, RayHit2, Separation2};
use crate::math::Vec2;

/// Queries about two shapes: any two convex ones, [`Shape2`](crate::Shape2) included, or a
/// [`Polygon2`](crate::Polygon2) with a [`Capsule2`](crate::Capsule2) or a [`Circle2`](crate::Circle2), in either order.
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
///
/// Other pairs do not compile:
///
/// ```compile_fail,E0277
/// # use boxwood_geom::{Collide2, Polygon2, Triangle2};
/// fn hits(ramp: Triangle2, level: Polygon2<&[[f32; 2]]>) -> bool {
///     ramp.overlaps(&level)
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be tested against `{Other}`",
    label = "any two convex shapes can, a mesh with a convex shape, and a `Polygon2` with a `Capsule2` or a `Circle2`"
)]
pub trait Collide2<Other = Self>: Sealed2<Other> {
    /// Whether they share a point. Touching counts.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2};
    /// let coin = Circle2::new([0.0, 0.0], 1.0)?;
    /// assert!(coin.overlaps(&(coin + [2.0, 0.0])) && !coin.overlaps(&(coin + [1.5, 1.5])));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    fn overlaps(&self, other: &Other) -> bool;

    /// How they overlap, or `None` if they are apart or only touch.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2};
    /// let (ours, theirs) = (Circle2::new([1.5, 0.0], 1.0)?, Circle2::new([0.0, 0.0], 1.0)?);
    /// let manifold = ours.manifold(&theirs).unwrap();
    /// assert_eq!((manifold.normal(), manifold.depth()), ([1.0, 0.0], 0.5));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    fn manifold(&self, other: &Other) -> Option<Manifold2>;

    /// The shortest distance between them: 0 if they overlap, and infinity if one is not finite.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2, Segment2};
    /// let fence = Segment2::new([0.0, 0.0], [0.0, 4.0])?;
    /// assert_eq!(Circle2::new([3.0, 8.0], 1.0)?.distance(&fence), 4.0);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    fn distance(&self, other: &Other) -> f32;

    /// Where they come closest, or `None` if they overlap or touch.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2, ConvexPolygon2};
    /// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
    /// let ball = Circle2::new([0.0, 3.0], 1.0)?;
    /// let gap = ball.separation(&floor).unwrap();
    /// assert!((ball + gap.normal().map(|x| -x * gap.distance())).overlaps(&floor));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    fn separation(&self, other: &Other) -> Option<Separation2>;

    /// Where `self`, moving by `t * displacement` for `t` from 0 to 1, first touches `other`.
    ///
    /// If they touch or overlap from the start, it hits at 0 only if the move takes it deeper, so a character can slide
    /// along a floor or leave it. A move that only grazes a corner hits with a normal square to the move, which takes
    /// nothing from a slide. Where corner meets corner, the hit comes a rounding late, so that a neighbouring tile's
    /// comes first. A displacement that is zero or not finite hits nothing.
    ///
    /// ```
    /// # use boxwood_geom::{Circle2, Collide2, ConvexPolygon2};
    /// let floor = ConvexPolygon2::rectangle([0.0, -1.0], [8.0, 1.0])?;
    /// let (player, step) = (Circle2::new([0.0, 2.0], 1.0)?, [4.0, -2.0]);
    /// let hit = player.sweep(step, &floor).unwrap();
    /// let landed = player + step.map(|x| x * hit.t);
    /// // Slide: keep what of the rest runs along the floor.
    /// let into = step[0] * hit.normal[0] + step[1] * hit.normal[1];
    /// let rest = [0, 1].map(|axis| (step[axis] - hit.normal[axis] * into) * (1.0 - hit.t));
    /// assert!(landed.sweep(rest, &floor).is_none() && landed.distance(&floor) < 1e-6);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    fn sweep(&self, displacement: impl Into<[f32; 2]>, other: &Other) -> Option<RayHit2>;
}

/// Keeps [`Collide2`] to Boxwood's own types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be tested against `{Other}`",
    label = "any two convex shapes can, a mesh with a convex shape, and a `Polygon2` with a `Capsule2` or a `Circle2`"
)]
pub trait Sealed2<Other> {}

#[diagnostic::do_not_recommend]
impl<A: Pair<B>, B> Sealed2<B> for A {}

#[diagnostic::do_not_recommend]
impl<A: Pair<B>, B> Collide2<B> for A {
    #[inline]
    fn overlaps(&self, other: &B) -> bool {
        self.ask(other, Need::Overlap).is_some_and(|contact| contact.separation <= 0.0)
    }

    #[inline]
    fn manifold(&self, other: &B) -> Option<Manifold2> {
        self.ask(other, Need::Manifold)?.manifold()
    }

    #[inline]
    fn distance(&self, other: &B) -> f32 {
        self.ask(other, Need::Distance).map_or(f32::INFINITY, |contact| contact.distance())
    }

    #[inline]
    fn separation(&self, other: &B) -> Option<Separation2> {
        self.ask(other, Need::Distance)?.gap()
    }

    #[inline]
    fn sweep(&self, displacement: impl Into<[f32; 2]>, other: &B) -> Option<RayHit2> {
        self.ask(other, CastQuery::sweep(Vec2::of(displacement))?)
    }
}

/// Two types of shape that a query can be put to.
pub trait Pair<Other> {
    fn ask<Q: Query>(&self, other: &Other, query: Q) -> Option<Q::Answer>;
}

/// A convex shape that is always of one kind: it holds a [`Capsule`] or a [`Polygon`], or quickly makes one.
pub trait AsConvex {
    type Kind: ConvexShape;

    fn as_convex(&self) -> impl Borrow<Self::Kind>;
}

impl AsConvex for Capsule {
    type Kind = Self;

    #[inline(always)]
    fn as_convex(&self) -> impl Borrow<Self> {
        self
    }
}

impl AsConvex for Polygon {
    type Kind = Self;

    #[inline(always)]
    fn as_convex(&self) -> impl Borrow<Self> {
        self
    }
}

impl<A: AsConvex, B: AsConvex> Pair<B> for A {
    #[inline(always)]
    fn ask<Q: Query>(&self, other: &B, query: Q) -> Option<Q::Answer> {
        query.ask::<A::Kind, B::Kind>(self.as_convex().borrow(), other.as_convex().borrow())
    }
}
