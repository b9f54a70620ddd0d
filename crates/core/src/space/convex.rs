//! What a world asks of convex shapes, alone and in pairs.
//!
//! Both types of a pair are known when it is compiled, so a program links only the routines for the pairs that it has.

use boxwood_geom::internal::{Convex3, CoreKind, Routines, ShapeCast3, ShapeProxy, cast_ray3, nearness_to_point3};
use boxwood_geom::{
    Aabb, Aabb2, Aabb3, Capsule2, Circle2, Collide2, Collide3, ConvexPolygon2, Manifold2, Manifold3, Ray, Ray2, Ray3,
    Segment2, Shape2, Triangle2,
};

use super::{ConvexOf, Dim, Impact, ManifoldOf, Space};

/// A hidden half of [`ConvexShape`](super::ConvexShape). Normals point toward `self`, and points lie on `other`.
pub trait Convex<const D: usize>: Clone {
    /// In space, [`Convex3::KIND`].
    #[doc(hidden)]
    const CORE: Option<CoreKind> = None;
    /// In space, [`Convex3::MAY_BE_HULL`].
    #[doc(hidden)]
    const LINKS_HULLS: bool = false;

    /// The shape, as the one type that any convex shape of its space can be.
    #[doc(hidden)]
    fn erased(&self) -> ConvexOf<'_, D>
    where
        Dim<D>: Space<D>;

    /// The same, after a translation.
    #[doc(hidden)]
    fn erased_at(&self, offset: [f32; D]) -> ConvexOf<'_, D>
    where
        Dim<D>: Space<D>;

    /// Its `aabb`.
    #[doc(hidden)]
    fn bounding_box(&self) -> Aabb<D>;

    /// Its `cast_ray`.
    #[doc(hidden)]
    fn ray_impact(&self, ray: &Ray<D>) -> Option<Impact<D>>;

    /// How far a point is and its own closest point, which is the same one if that is inside. `None` beyond `within`.
    #[doc(hidden)]
    fn closest_to(&self, point: [f32; D], within: f32) -> Option<(f32, [f32; D])>;

    /// Its `overlaps`.
    #[doc(hidden)]
    fn overlaps_with(&self, other: &impl Convex<D>) -> bool;

    /// Its `manifold`.
    #[doc(hidden)]
    fn manifold_with(&self, other: &impl Convex<D>) -> Option<ManifoldOf<D>>
    where
        Dim<D>: Space<D>;

    /// Its `sweep`. It may be `None` beyond `max_t`.
    #[doc(hidden)]
    fn swept_into(&self, displacement: [f32; D], other: &impl Convex<D>, max_t: f32) -> Option<Impact<D>>;
}

/// Evaluates an expression for a shape in the plane as its own type. Unless that is `Shape2`, one arm is compiled.
macro_rules! with_shape2 {
    ($any:expr, $shape:ident => $body:expr) => {
        match &$any.erased() {
            Shape2::Circle($shape) => $body,
            Shape2::Capsule($shape) => $body,
            Shape2::Segment($shape) => $body,
            Shape2::Triangle($shape) => $body,
            Shape2::ConvexPolygon($shape) => $body,
            _ => Default::default(),
        }
    };
}

macro_rules! impl_convex2 {
    ($($shape:ident)*) => {$(
        impl Convex<2> for $shape {
            #[inline(always)]
            fn erased(&self) -> ConvexOf<'_, 2> {
                (*self).into()
            }

            #[inline]
            fn erased_at(&self, offset: [f32; 2]) -> ConvexOf<'_, 2> {
                (*self + offset).into()
            }

            #[inline]
            fn bounding_box(&self) -> Aabb2 {
                self.aabb()
            }

            #[inline]
            fn ray_impact(&self, ray: &Ray2) -> Option<Impact<2>> {
                self.cast_ray(ray).map(Impact::from)
            }

            #[inline]
            fn closest_to(&self, point: [f32; 2], within: f32) -> Option<(f32, [f32; 2])> {
                let distance = Some(self.distance_to_point(point)).filter(|&distance| distance <= within)?;
                Some((distance, if distance > 0.0 { self.closest_boundary_point(point) } else { point }))
            }

            #[inline]
            fn overlaps_with(&self, other: &impl Convex<2>) -> bool {
                with_shape2!(other, other => self.overlaps(other))
            }

            #[inline]
            fn manifold_with(&self, other: &impl Convex<2>) -> Option<Manifold2> {
                with_shape2!(other, other => self.manifold(other))
            }

            #[inline]
            fn swept_into(&self, displacement: [f32; 2], other: &impl Convex<2>, _: f32) -> Option<Impact<2>> {
                with_shape2!(other, other => self.sweep(displacement, other)).map(Impact::from)
            }
        }
    )*};
}
impl_convex2!(Circle2 Capsule2 Segment2 Triangle2 ConvexPolygon2 Shape2);

/// A [`Convex`] shape in space, as the [`Convex3`] that it is.
struct Typed<'a, C>(&'a C);

impl<C: Convex<3>> Convex3 for Typed<'_, C> {
    const KIND: Option<CoreKind> = C::CORE;
    const MAY_BE_HULL: bool = C::LINKS_HULLS;

    #[inline(always)]
    fn proxy(&self) -> ShapeProxy<'_> {
        self.0.erased()
    }
}

impl<C: Convex3 + Clone> Convex<3> for C {
    const CORE: Option<CoreKind> = C::KIND;
    const LINKS_HULLS: bool = C::MAY_BE_HULL;

    #[inline(always)]
    fn erased(&self) -> ConvexOf<'_, 3> {
        self.proxy()
    }

    #[inline]
    fn erased_at(&self, offset: [f32; 3]) -> ConvexOf<'_, 3> {
        self.proxy().translated(offset)
    }

    #[inline]
    fn bounding_box(&self) -> Aabb3 {
        self.proxy().aabb()
    }

    #[inline]
    fn ray_impact(&self, ray: &Ray3) -> Option<Impact<3>> {
        cast_ray3(self, ray).map(Impact::from)
    }

    #[inline]
    fn closest_to(&self, point: [f32; 3], within: f32) -> Option<(f32, [f32; 3])> {
        let near = nearness_to_point3(self, point).filter(|near| near.distance() <= within)?;
        Some((near.distance(), if near.gap > 0.0 { near.point } else { point }))
    }

    #[inline]
    fn overlaps_with(&self, other: &impl Convex<3>) -> bool {
        self.overlaps(&Typed(other))
    }

    #[inline]
    fn manifold_with(&self, other: &impl Convex<3>) -> Option<Manifold3> {
        self.manifold(&Typed(other))
    }

    #[inline]
    fn swept_into(&self, displacement: [f32; 3], other: &impl Convex<3>, max_t: f32) -> Option<Impact<3>> {
        fn routines<A: Convex3, B: Convex3>(_: &B) -> &'static Routines {
            Routines::between::<A, B>()
        }
        let (cast, other) = (ShapeCast3::new(self.proxy(), displacement)?, Typed(other));
        cast.against(routines::<C, _>(&other), &other.proxy(), max_t).map(Impact::from)
    }
}
