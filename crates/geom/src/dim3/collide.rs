//! Queries about two shapes.

pub(super) use super::query::Convex3;
use super::query::{self, Nearness3, Routines};
use super::{Manifold3, RayHit3, Separation3};

/// Queries about two shapes: any two convex ones, [`Shape3`](crate::Shape3) and hulls included, or a convex one and a
/// mesh, in either order.
///
/// Normals point from `other` toward `self`, and points lie on the surface of `other`. A shape that a move has made
/// non-finite touches nothing. The trait is sealed.
///
/// ```
/// use boxwood_geom::{Ball3, Collide3, Cuboid3};
///
/// let wall = Cuboid3::new([5.0, 0.0, 0.0], [1.0, 4.0, 4.0])?;
/// let ball = Ball3::new([0.0; 3], 1.0)?;
/// assert_eq!(ball.distance(&wall), 3.0);
///
/// let hit = ball.sweep([12.0, 0.0, 0.0], &wall).unwrap();
/// assert_eq!((hit.t, hit.point, hit.normal), (0.25, [4.0, 0.0, 0.0], [-1.0, 0.0, 0.0]));
///
/// let resting = ball + [3.0, 0.0, 0.0];
/// assert!(resting.overlaps(&wall) && resting.manifold(&wall).is_none());
/// assert!(resting.sweep([0.0, 2.0, 0.0], &wall).is_none());
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be tested against `{Other}`",
    note = "any two convex 3D shapes can, and a `Mesh3` with a convex shape",
    note = "`Sphere3` and `Aabb3` are regions: the shapes are `Ball3` and `Cuboid3`"
)]
pub trait Collide3<Other = Self>: Sealed3<Other> {
    /// Whether they share a point. Touching counts.
    fn overlaps(&self, other: &Other) -> bool;

    /// How they overlap, or `None` if they are apart or only touch.
    fn manifold(&self, other: &Other) -> Option<Manifold3>;

    /// The shortest distance between them: 0 if they overlap, and infinity if one is not finite.
    fn distance(&self, other: &Other) -> f32;

    /// Where they come closest, or `None` if they overlap or touch.
    ///
    /// ```
    /// # use boxwood_geom::{Collide3, Segment3};
    /// let rail = Segment3::new([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0])?;
    /// let wire = Segment3::new([0.5, 2.0, -1.0], [0.5, 2.0, 1.0])?;
    /// let gap = wire.separation(&rail).unwrap();
    /// assert_eq!((gap.distance(), gap.normal(), gap.point()), (2.0, [0.0, 1.0, 0.0], [0.5, 0.0, 0.0]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    fn separation(&self, other: &Other) -> Option<Separation3>;

    /// Where `self`, moving by `t * displacement` for `t` from 0 to 1, first runs into `other`.
    ///
    /// If they touch or overlap from the start, it hits at 0 only if the move takes it deeper, so a character can slide
    /// along a floor or leave it. A move that only grazes `other`, as it does the next tile of that floor, does not hit.
    /// Nor does a displacement that is zero or not finite.
    fn sweep(&self, displacement: impl Into<[f32; 3]>, other: &Other) -> Option<RayHit3>;
}

/// Seals [`Collide3`].
pub trait Sealed3<Other> {}

/// What a convex shape can be tested against: another one, or a mesh.
pub trait Obstacle3 {
    /// `shape.overlaps(self)`.
    fn overlapped_by<A: Convex3>(&self, shape: &A) -> bool;

    /// `shape.manifold(self)`.
    fn manifold_of<A: Convex3>(&self, shape: &A) -> Option<Manifold3>;

    /// How near `shape` is. Only a gap above zero need be exact, and `None` is infinitely far.
    fn nearness_of<A: Convex3>(&self, shape: &A) -> Option<Nearness3>;

    /// `shape.sweep(displacement, self)`.
    fn swept_by<A: Convex3>(&self, shape: &A, displacement: [f32; 3]) -> Option<RayHit3>;
}

#[cold]
#[inline(never)]
fn manifold<A: Convex3, B: Convex3>(a: &A, b: &B) -> Option<Manifold3> {
    query::manifold(Routines::between::<A, B>(), &mut a.proxy(), &mut b.proxy())
}

impl<B: Convex3> Obstacle3 for B {
    #[inline]
    fn overlapped_by<A: Convex3>(&self, shape: &A) -> bool {
        let overlaps =
            const { if A::MAY_BE_HULL || B::MAY_BE_HULL { query::overlaps_maybe_hull } else { query::overlaps } };
        overlaps(Routines::between::<A, B>(), &mut shape.proxy(), &mut self.proxy())
    }

    #[inline]
    fn manifold_of<A: Convex3>(&self, shape: &A) -> Option<Manifold3> {
        if const { Routines::are_brief::<A, B>() } {
            query::brief_manifold(Routines::between::<A, B>(), [&shape.proxy(), &self.proxy()], || {
                manifold(shape, self)
            })
        } else {
            query::manifold(Routines::between::<A, B>(), &mut shape.proxy(), &mut self.proxy())
        }
    }

    #[inline]
    fn nearness_of<A: Convex3>(&self, shape: &A) -> Option<Nearness3> {
        query::nearness(Routines::between::<A, B>(), &mut shape.proxy(), &mut self.proxy(), f32::INFINITY)
    }

    #[inline]
    fn swept_by<A: Convex3>(&self, shape: &A, displacement: [f32; 3]) -> Option<RayHit3> {
        query::sweep(Routines::between::<A, B>(), &mut shape.proxy(), displacement, &mut self.proxy())
    }
}

impl<A: Convex3, B: Obstacle3> Sealed3<B> for A {}

#[diagnostic::do_not_recommend]
impl<A: Convex3, B: Obstacle3> Collide3<B> for A {
    #[inline]
    fn overlaps(&self, other: &B) -> bool {
        other.overlapped_by(self)
    }

    #[inline]
    fn manifold(&self, other: &B) -> Option<Manifold3> {
        other.manifold_of(self)
    }

    #[inline]
    fn distance(&self, other: &B) -> f32 {
        other.nearness_of(self).map_or(f32::INFINITY, |nearness| nearness.distance())
    }

    #[inline]
    fn separation(&self, other: &B) -> Option<Separation3> {
        other.nearness_of(self)?.separation()
    }

    #[inline]
    fn sweep(&self, displacement: impl Into<[f32; 3]>, other: &B) -> Option<RayHit3> {
        other.swept_by(self, displacement.into())
    }
}
