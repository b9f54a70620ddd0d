//! The methods that all shapes have. They are inherent, so that using them needs no import; hence the macros.

/// The methods of every shape but `contains_point` and `outline`, for a `Measure` that pairs with a `Capsule`.
///
/// `$example` makes one for the documentation. It has (-1, 0) on a side that faces -x.
macro_rules! shape_methods {
    ($example:literal) => {
        /// The area.
        pub fn area(&self) -> f32 {
            super::measure::Measure::area(self)
        }

        /// The length of the way around it.
        pub fn perimeter(&self) -> f32 {
            super::measure::Measure::perimeter(self)
        }

        /// The centre of its area.
        pub fn centroid(&self) -> [f32; 2] {
            super::measure::Measure::centroid(self)
        }

        /// The smallest box around it.
        #[inline]
        pub fn aabb(&self) -> $crate::Aabb2 {
            super::measure::Measure::aabb(self)
        }

        /// The distance to a point: 0 from inside, and infinity if the point or the shape is not finite.
        #[doc = super::methods::example!($example, "assert_eq!(shape.distance_to_point([-4.0, 0.0]), 3.0);")]
        pub fn distance_to_point(&self, point: impl Into<[f32; 2]>) -> f32 {
            $crate::Collide2::distance(&$crate::dim2::proxy::Capsule::point(point), self)
        }

        /// The point of its boundary nearest to `point`, from inside too. If either is not finite, `point` itself.
        #[doc = super::methods::example!($example, "assert_eq!(shape.closest_boundary_point([-0.75, 0.0]), [-1.0, 0.0]);")]
        pub fn closest_boundary_point(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
            use $crate::dim2::{collide::Pair, proxy::Capsule, query::Need};
            let point = point.into();
            Capsule::point(point).ask(self, Need::Distance).map_or(point, |contact| contact.position().into())
        }

        /// Where a ray first touches it. One that starts inside hits at the start of its range, with the normal of the
        /// nearest way out. A ray that is invalid or not finite misses.
        #[doc = super::methods::example!(
            $example,
            "let hit = shape.cast_ray(&Ray2::new([-5.0, 0.0], [2.0, 0.0])).unwrap();",
            "assert_eq!((hit.t, hit.point, hit.normal), (2.0, [-1.0, 0.0], [-1.0, 0.0]));"
        )]
        pub fn cast_ray(&self, ray: &$crate::Ray2) -> Option<$crate::RayHit2> {
            use $crate::dim2::{collide::Pair, query::cast_ray};
            cast_ray(ray, || self.aabb(), |start, query| start.ask(self, query))
        }
    };
}

/// The methods of a convex shape, which has `moved(pose)` and is `Outlined`.
macro_rules! convex_methods {
    ($shape:ident, $example:literal) => {
        impl $shape {
            super::methods::shape_methods!($example);

            /// Whether a point is inside it or on its boundary.
            #[doc = super::methods::example!(
                                $example,
                                "assert!(shape.contains_point([-1.0, 0.0]) && !shape.contains_point([-1.5, 0.0]));"
                            )]
            pub fn contains_point(&self, point: impl Into<[f32; 2]>) -> bool {
                $crate::Collide2::overlaps(&$crate::dim2::proxy::Capsule::point(point), self)
            }

            /// Points on its boundary, counter-clockwise, without the first repeated at the end. Arcs are cut as
            /// finely as a full circle of `segments` pieces, which count as at least 3.
            #[doc = super::methods::example!(
                                $example,
                                "let to_draw: Vec<[f32; 2]> = shape.outline(32).collect();",
                                "assert!(to_draw.iter().all(|&point| shape.distance_to_point(point) < 1e-6));"
                            )]
            pub fn outline(&self, segments: usize) -> impl Iterator<Item = [f32; 2]> + Clone + use<> {
                super::outline::Outlined::arcs(self, segments)
            }

            /// The shape, moved by `offset`. `shape + offset` does the same.
            #[inline]
            #[must_use]
            pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
                self.moved($crate::Pose2::from_translation(offset))
            }

            /// The shape, turned about the origin and then translated.
            #[doc = super::methods::example!(
                                $example,
                                "let half_turn = Pose2::from_direction([10.0, 0.0], [-1.0, 0.0]).unwrap();",
                                "assert_eq!(shape.transformed(half_turn).aabb().max[0], 11.0);"
                            )]
            #[inline]
            #[must_use]
            pub fn transformed(&self, pose: $crate::Pose2) -> Self {
                self.moved(pose)
            }
        }

        impl<P: Into<[f32; 2]>> core::ops::Add<P> for $shape {
            type Output = Self;

            #[inline]
            fn add(self, offset: P) -> Self {
                self.translated(offset)
            }
        }
    };
}

/// A documentation example about a `shape`.
macro_rules! example {
    ($shape:literal, $($line:literal),*) => {
        concat!(
            "\n```\n# use boxwood_geom::*;\nlet shape = ", $shape, ";\n",
            $($line, "\n",)*
            "# Ok::<(), ShapeError>(())\n```"
        )
    };
}

pub(super) use {convex_methods, example, shape_methods};
