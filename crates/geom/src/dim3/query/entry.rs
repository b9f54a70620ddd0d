//! The kernel's entry points: from two proxies to a public answer. They may scale the proxies in place, which saves
//! the stack for copies.

use super::manifold::Points;
use super::pair::{Frame, Pair, Touch, ordinary_pair, pair_up};
use super::seam::{CastImpact, first_hit};
use super::shape_cast::{Motion, ShapeCast};
use super::{CoreKind, Routines, ShapeProxy, boolean_gjk};
use crate::math::{Vec3, Vector, max, min};
use crate::{Contact3, Manifold3, RayHit3, Separation3};

/// Whether two shapes share a point.
pub fn overlaps(routines: &Routines, a: &mut ShapeProxy<'_>, b: &mut ShapeProxy<'_>) -> bool {
    pair_up(a, b).is_some_and(|(pair, _)| pair.gap(routines.touch(&pair, 0.0).gap) <= 0.0)
}

/// [`overlaps`], which is quicker if one of the two is a hull.
#[inline]
pub fn overlaps_maybe_hull(routines: &Routines, a: &mut ShapeProxy<'_>, b: &mut ShapeProxy<'_>) -> bool {
    let has_hull = a.kind == CoreKind::Hull || b.kind == CoreKind::Hull;
    let clearly = has_hull.then(|| boolean_gjk::overlaps(&ordinary_pair(a, b)?.0)).flatten();
    clearly.unwrap_or_else(|| overlaps(routines, a, b))
}

/// How two shapes overlap, if they do.
pub fn manifold(routines: &Routines, a: &mut ShapeProxy<'_>, b: &mut ShapeProxy<'_>) -> Option<Manifold3> {
    let (pair, frame) = pair_up(a, b)?;
    let touch = routines.touch(&pair, 0.0);
    let depth = -pair.gap(touch.gap);
    (depth > 0.0).then(|| with_points(routines, &pair, &touch, depth, frame))
}

/// [`manifold`], to be inlined. It leaves to `otherwise` the rare pairs that are huge, tiny or all but touching, so
/// that the proxies need never be stored.
#[inline(always)]
pub fn brief_manifold(
    routines: &Routines,
    [a, b]: [&ShapeProxy<'_>; 2],
    otherwise: impl FnOnce() -> Option<Manifold3>,
) -> Option<Manifold3> {
    if let Some((pair, frame)) = ordinary_pair(a, b) {
        let touch = routines.touch(&pair, 0.0);
        let depth = pair.radius() - touch.gap;
        if depth > pair.tolerance {
            return Some(with_points(routines, &pair, &touch, depth, frame));
        } else if depth < -pair.tolerance {
            return None;
        }
    }
    otherwise()
}

#[inline(always)]
fn with_points(routines: &Routines, pair: &Pair<'_>, touch: &Touch, depth: f32, frame: Frame) -> Manifold3 {
    let mut points = Points::new();
    routines.points(pair, touch, depth, &mut points);
    let contacts = points.iter().map(|point| Contact3 {
        position: frame.point(point.position),
        depth: frame.length(depth - point.rise),
        feature: point.feature,
    });
    Manifold3::new(touch.normal.into(), frame.length(depth), contacts)
}

/// The signed distance between two shapes, with its normal and its point on the second.
#[derive(Clone, Copy, Debug)]
pub struct Nearness3 {
    /// Below zero if they overlap.
    pub gap: f32,
    /// From the second shape toward the first.
    pub normal: [f32; 3],
    /// On the surface of the second shape.
    pub point: [f32; 3],
}

impl Nearness3 {
    /// The distance, which is zero if they overlap.
    #[inline]
    pub fn distance(&self) -> f32 {
        max(self.gap, 0.0)
    }

    /// The space between them, if there is any.
    #[inline]
    pub fn separation(&self) -> Option<Separation3> {
        (self.gap > 0.0).then_some(Separation3 { distance: self.gap, normal: self.normal, point: self.point })
    }
}

/// How near two shapes are, or `None` if they are farther apart than `within` or one is not finite.
pub fn nearness(routines: &Routines, a: &mut ShapeProxy<'_>, b: &mut ShapeProxy<'_>, within: f32) -> Option<Nearness3> {
    let (pair, frame) = pair_up(a, b)?;
    let touch = routines.touch(&pair, max(within / frame.unit, 0.0));
    let mut gap = pair.gap(touch.gap);
    if gap.abs() <= 256.0 * pair.tolerance {
        gap = agreed(routines, &pair, gap);
    }
    let gap = if gap == 0.0 { 0.0 } else { frame.length(gap.abs()).copysign(gap) };
    (gap <= within).then(|| Nearness3 {
        gap,
        normal: touch.normal.into(),
        point: frame.point(routines.point(&pair, &touch)),
    })
}

/// A gap near zero, with the sign that [`overlaps`] and [`manifold`] find by their shorter way.
#[cold]
fn agreed(routines: &Routines, pair: &Pair<'_>, gap: f32) -> f32 {
    let theirs = pair.gap(routines.touch(pair, 0.0).gap);
    if theirs.partial_cmp(&0.0) == gap.partial_cmp(&0.0) { gap } else { theirs }
}

/// Which of a convex shape and a triangle a normal points toward. Points lie on the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toward {
    /// As in `convex.manifold(&mesh)`.
    Shape,
    /// As in `mesh.manifold(&convex)`.
    Triangle,
}

impl Toward {
    #[inline(always)]
    fn order<T>(self, shape: T, triangle: T) -> (T, T) {
        if self == Self::Shape { (shape, triangle) } else { (triangle, shape) }
    }
}

impl ShapeProxy<'_> {
    /// The routines for it and a triangle. Choosing them here saves doing so at each step of a cast.
    #[inline(always)]
    fn with_triangle(&self) -> &'static Routines {
        const fn routines(kind: CoreKind) -> Routines {
            Routines::of(Some(kind), Some(CoreKind::Triangle))
        }
        match self.kind {
            CoreKind::Point => &const { routines(CoreKind::Point) },
            CoreKind::Segment => &const { routines(CoreKind::Segment) },
            CoreKind::Triangle | CoreKind::Cuboid => &const { routines(CoreKind::Cuboid) },
            CoreKind::Hull => &const { routines(CoreKind::Hull) },
        }
    }

    /// The greatest product of a unit vector and a point of the shape.
    pub fn farthest(&self, direction: [f32; 3]) -> f32 {
        let direction = Vec3::of(direction);
        (self.position + self.support(direction).0).dot(direction) + self.radius
    }

    /// How near it is to another shape, or `None` if one is not finite.
    pub fn nearness(&self, other: &ShapeProxy<'_>) -> Option<Nearness3> {
        nearness(&Routines::ANY, &mut { *self }, &mut { *other }, f32::INFINITY)
    }

    /// Whether it shares a point with a triangle.
    pub fn overlaps_triangle(&self, corners: &[[f32; 3]; 3]) -> bool {
        overlaps_maybe_hull(self.with_triangle(), &mut { *self }, &mut ShapeProxy::triangle(corners))
    }

    /// How it overlaps a triangle.
    pub fn triangle_manifold(&self, corners: &[[f32; 3]; 3], toward: Toward) -> Option<Manifold3> {
        let (mut shape, mut triangle) = (*self, ShapeProxy::triangle(corners));
        let (a, b) = toward.order(&mut shape, &mut triangle);
        manifold(self.with_triangle(), a, b)
    }

    /// How near it is to a triangle, or `None` if the gap is more than `within`.
    pub fn triangle_nearness(&self, corners: &[[f32; 3]; 3], within: f32, toward: Toward) -> Option<Nearness3> {
        let (mut shape, mut triangle) = (*self, ShapeProxy::triangle(corners));
        let (a, b) = toward.order(&mut shape, &mut triangle);
        nearness(self.with_triangle(), a, b, within)
    }
}

/// A convex shape that moves by `t * displacement`, for `t` from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct ShapeCast3<'a> {
    shape: ShapeProxy<'a>,
    motion: Motion,
}

impl<'a> ShapeCast3<'a> {
    /// `None` if the displacement is zero or not finite.
    #[inline]
    pub fn new(shape: ShapeProxy<'a>, displacement: [f32; 3]) -> Option<Self> {
        let motion = motion_of(displacement)?;
        Some(Self { shape, motion })
    }

    /// Where it hits another shape, if it does by `max_t`. The answer does not otherwise depend on `max_t`.
    #[inline]
    pub fn against(&self, routines: &Routines, other: &ShapeProxy<'_>, max_t: f32) -> Option<RayHit3> {
        cast(routines, &mut { self.shape }, &mut { *other }, self.motion, max_t)
    }

    /// The same for a triangle. With [`Toward::Triangle`] the shape rests, and the triangle moves the opposite way.
    pub fn triangle(&self, corners: &[[f32; 3]; 3], max_t: f32, toward: Toward) -> Option<RayHit3> {
        let (mut shape, mut triangle) = (self.shape, ShapeProxy::triangle(corners));
        let (a, b) = toward.order(&mut shape, &mut triangle);
        let velocity = toward.order(self.motion.velocity, -self.motion.velocity).0;
        cast(self.shape.with_triangle(), a, b, Motion { velocity, ..self.motion }, max_t)
    }
}

#[inline]
fn motion_of(displacement: [f32; 3]) -> Option<Motion> {
    Motion::new(Vec3::of(displacement)).filter(|motion| motion.speed > 0.0)
}

/// Where `a`, moving by a displacement, hits `b`.
#[inline]
pub fn sweep(
    routines: &Routines,
    a: &mut ShapeProxy<'_>,
    displacement: [f32; 3],
    b: &mut ShapeProxy<'_>,
) -> Option<RayHit3> {
    cast(routines, a, b, motion_of(displacement)?, 1.0)
}

#[inline(never)]
fn cast(
    routines: &Routines,
    a: &mut ShapeProxy<'_>,
    b: &mut ShapeProxy<'_>,
    motion: Motion,
    max_t: f32,
) -> Option<RayHit3> {
    let (pair, frame) = pair_up(a, b)?;
    let end = 1.0 / (motion.scale * frame.unit);
    let cast = ShapeCast { pair, routines, motion, end, bound: max_t * end };
    let CastImpact { touch: first, time, normal } = first_hit(&cast)?;
    let t = min(time * motion.scale * frame.unit, 1.0);
    (t <= max_t).then(|| {
        let point = frame.point(routines.point(&cast.pair_at(first.time), &first.touch));
        RayHit3 { t, point, normal: normal.into(), part: 0 }
    })
}
