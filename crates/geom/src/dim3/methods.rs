//! The methods that all convex shapes have. They are inherent, so that using them needs no import; hence the macros.

use super::RayHit3;
use super::query::{self, Convex3, CoreKind, Nearness3, Routines, ShapeProxy};
use crate::Ray3;

#[inline(always)]
fn with_point<S: Convex3>() -> &'static Routines {
    &const { Routines::of(Some(CoreKind::Point), S::KIND) }
}

/// Whether a point is inside a shape or on it.
#[inline]
pub fn contains_point3<S: Convex3>(shape: &S, point: [f32; 3]) -> bool {
    query::overlaps(with_point::<S>(), &mut ShapeProxy::point(point), &mut shape.proxy())
}

/// How near a point is to a shape's surface, from inside too.
#[inline]
pub fn nearness_to_point3<S: Convex3>(shape: &S, point: [f32; 3]) -> Option<Nearness3> {
    query::nearness(with_point::<S>(), &mut ShapeProxy::point(point), &mut shape.proxy(), f32::INFINITY)
}

/// Where a ray first touches a shape.
#[inline]
pub fn cast_ray3<S: Convex3>(shape: &S, ray: &Ray3) -> Option<RayHit3> {
    query::cast_ray(with_point::<S>(), &mut shape.proxy(), ray)
}

/// The queries about one shape, for the `impl` of a `Convex3`.
#[doc(hidden)]
#[macro_export]
macro_rules! convex_queries3 {
    () => {
        $crate::convex_queries3!(@but_outline);

        /// Lines on its surface, each as its two ends, for debug drawing. Arcs are cut as finely as a full circle of
        /// `segments` pieces.
        pub fn outline(&self, segments: usize) -> impl Iterator<Item = [[f32; 3]; 2]> + Clone {
            $crate::internal::Outline3::new($crate::internal::Convex3::proxy(self), segments)
        }
    };
    (@but_outline) => {
        /// The smallest box around it.
        #[inline]
        pub fn aabb(&self) -> $crate::Aabb3 {
            $crate::internal::Convex3::proxy(self).aabb()
        }

        /// The volume.
        pub fn volume(&self) -> f32 {
            $crate::internal::Convex3::proxy(self).volume()
        }

        /// The centre of its volume, or of its area or length if it has none.
        pub fn centroid(&self) -> [f32; 3] {
            $crate::internal::Convex3::proxy(self).centroid()
        }

        /// Whether a point is inside it or on its boundary.
        #[inline]
        pub fn contains_point(&self, point: impl Into<[f32; 3]>) -> bool {
            $crate::internal::contains_point3(self, point.into())
        }

        /// The distance to a point: 0 from inside, and infinity if the point or the shape is not finite.
        #[inline]
        pub fn distance_to_point(&self, point: impl Into<[f32; 3]>) -> f32 {
            let nearness = $crate::internal::nearness_to_point3(self, point.into());
            nearness.map_or(f32::INFINITY, |nearness| nearness.distance())
        }

        /// The point of its boundary nearest to `point`, from inside too. If either is not finite, `point` itself.
        #[inline]
        pub fn closest_boundary_point(&self, point: impl Into<[f32; 3]>) -> [f32; 3] {
            let point = point.into();
            $crate::internal::nearness_to_point3(self, point).map_or(point, |nearness| nearness.point)
        }

        /// Where a ray first touches it. One that starts inside hits at the start of its range, with the normal of the
        /// nearest way out. A ray that is invalid or not finite misses.
        #[inline]
        pub fn cast_ray(&self, ray: &$crate::Ray3) -> Option<$crate::RayHit3> {
            $crate::internal::cast_ray3(self, ray)
        }
    };
}

/// The methods and traits of a shape that borrows nothing. It must have `prepared()`, `shifted(offset)` and
/// `moved(pose)`.
macro_rules! convex_shape {
    ($shape:ident, $kind:expr) => {
        impl $crate::dim3::query::Convex3 for $shape {
            const KIND: Option<$crate::dim3::query::CoreKind> = $kind;
            const MAY_BE_HULL: bool = false;

            #[inline(always)]
            fn proxy(&self) -> $crate::dim3::query::ShapeProxy<'_> {
                self.prepared()
            }
        }

        impl $shape {
            $crate::convex_queries3!(@but_outline);

            /// Lines on its surface, each as its two ends, for debug drawing. Arcs are cut as finely as a full circle
            /// of `segments` pieces.
            pub fn outline(&self, segments: usize) -> impl Iterator<Item = [[f32; 3]; 2]> + Clone + use<> {
                $crate::dim3::outline::Outline3::new(self.prepared(), segments)
            }

            /// The shape, moved by `offset`. `shape + offset` does the same.
            #[inline]
            #[must_use]
            pub fn translated(&self, offset: impl Into<[f32; 3]>) -> Self {
                self.shifted($crate::math::Vec3::of(offset))
            }

            /// The shape, turned about the origin and then translated.
            #[inline]
            #[must_use]
            pub fn transformed(&self, pose: $crate::Pose3) -> Self {
                self.moved(pose)
            }
        }

        impl<P: Into<[f32; 3]>> core::ops::Add<P> for $shape {
            type Output = Self;

            #[inline]
            fn add(self, offset: P) -> Self {
                self.translated(offset)
            }
        }
    };
}

pub(super) use convex_shape;
