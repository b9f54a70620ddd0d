//! The methods that all shapes have. They are inherent, so that using them needs no import; hence the macros.

use core::borrow::Borrow;

use super::collide::Pair;
use super::kernel::{Meet, Nearness, Ring, Solid, Stadium};
use super::measure::{Mass, perimeter};
use super::outline::Outline;
use super::plane::Vec2;
use crate::Aabb2;

/// A convex shape of one kind, which is stored as a [`Solid`] or quickly makes one.
pub trait Convex {
    type Solid: Solid + Measure;

    fn solid(&self) -> impl Borrow<Self::Solid>;
}

/// What can be said about one shape alone.
pub trait Measure {
    fn area(&self) -> f32;
    fn perimeter(&self) -> f32;
    fn centroid(&self) -> [f32; 2];
    fn aabb(&self) -> Aabb2;
}

impl Measure for Stadium {
    fn area(&self) -> f32 {
        let (radius, length) = (f64::from(self.radius), f64::from(self.length));
        (radius * (core::f64::consts::PI * radius + 2.0 * length)) as f32
    }

    fn perimeter(&self) -> f32 {
        core::f32::consts::TAU * self.radius + 2.0 * self.length
    }

    #[inline]
    fn centroid(&self) -> [f32; 2] {
        self.center.into()
    }

    #[inline]
    fn aabb(&self) -> Aabb2 {
        Aabb2::from_center_half_size(self.center, self.half().abs() + Vec2::new(self.radius, self.radius))
    }
}

impl<const QUADS: usize> Measure for Ring<QUADS> {
    fn area(&self) -> f32 {
        Mass::of_ring(self).area()
    }

    fn perimeter(&self) -> f32 {
        perimeter(self.edges(), self.radius()) as f32
    }

    fn centroid(&self) -> [f32; 2] {
        Mass::of_ring(self).centroid(self.anchors())
    }

    #[inline]
    fn aabb(&self) -> Aabb2 {
        let [low, high] = self.anchors();
        if self.is_finite() { Aabb2::new(low, high).expanded(self.radius()) } else { Aabb2::EMPTY }
    }
}

impl<S: Convex> Measure for S {
    fn area(&self) -> f32 {
        self.solid().borrow().area()
    }

    fn perimeter(&self) -> f32 {
        self.solid().borrow().perimeter()
    }

    fn centroid(&self) -> [f32; 2] {
        self.solid().borrow().centroid()
    }

    #[inline]
    fn aabb(&self) -> Aabb2 {
        self.solid().borrow().aabb()
    }
}

#[inline]
pub fn outline_of<S: Convex>(shape: &S, segments: usize) -> Outline {
    let solid = *shape.solid().borrow();
    let origin = if S::Solid::CENTERED { solid.anchors()[0] } else { Vec2::ZERO };
    Outline::new(&solid.core(origin), origin, segments)
}

/// A point, as a shape.
pub struct Point(pub Stadium);

impl Point {
    #[inline]
    pub fn at(position: [f32; 2]) -> Self {
        Self(Stadium::disc(Vec2::of(position), 0.0))
    }

    #[inline]
    pub fn nearness<S>(&self, shape: &S) -> Option<Nearness>
    where
        Self: Pair<S>,
    {
        self.ask(shape, Meet::NEW)
    }
}

impl Convex for Point {
    type Solid = Stadium;

    #[inline(always)]
    fn solid(&self) -> impl Borrow<Stadium> {
        &self.0
    }
}

/// The methods of every shape but `contains_point` and `outline`, for one that is a [`Measure`] and pairs with a [`Point`].
macro_rules! shape_methods {
    () => {
        /// The area.
        pub fn area(&self) -> f32 {
            $crate::dim2::common::Measure::area(self)
        }

        /// The length of the way around it.
        pub fn perimeter(&self) -> f32 {
            $crate::dim2::common::Measure::perimeter(self)
        }

        /// The centre of its area.
        pub fn centroid(&self) -> [f32; 2] {
            $crate::dim2::common::Measure::centroid(self)
        }

        /// The smallest box around it.
        #[inline]
        pub fn aabb(&self) -> $crate::Aabb2 {
            $crate::dim2::common::Measure::aabb(self)
        }

        /// The distance to a point: 0 from inside, and infinity if the point or the shape is not finite.
        pub fn distance_to_point(&self, point: impl Into<[f32; 2]>) -> f32 {
            let nearness = $crate::dim2::common::Point::at(point.into()).nearness(self);
            nearness.map_or(f32::INFINITY, |nearness| nearness.distance())
        }

        /// The point of its boundary nearest to `point`, from inside too. If either is not finite, `point` itself.
        pub fn closest_boundary_point(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
            let point = point.into();
            $crate::dim2::common::Point::at(point).nearness(self).map_or(point, |nearness| nearness.point)
        }

        /// Where a ray first touches it. One that starts inside hits at the start of its range, with the normal of the
        /// nearest way out. A ray that is invalid or not finite misses.
        pub fn cast_ray(&self, ray: &$crate::Ray2) -> Option<$crate::RayHit2> {
            use $crate::dim2::{collide::Pair, common::Point, kernel::cast_ray};
            cast_ray(ray, || self.aabb(), |start, travel| Point(*start).ask(self, travel))
        }
    };
}

/// The methods and traits of a [`Convex`] shape, which also has `moved(pose)`, and `numbers()`: all that tells it
/// from another.
macro_rules! convex_shape {
    ($shape:ident) => {
        impl $shape {
            $crate::dim2::common::shape_methods!();

            /// Whether a point is inside it or on its boundary.
            pub fn contains_point(&self, point: impl Into<[f32; 2]>) -> bool {
                use $crate::dim2::{collide::Pair, common::Point, kernel::Meet, kernel::Overlap};
                Point::at(point.into()).ask(self, Meet::<Overlap>::NEW).is_some()
            }

            /// Points on its boundary, counter-clockwise, without the first repeated at the end. Arcs are cut as
            /// finely as a full circle of `segments` pieces, which count as at least 3.
            pub fn outline(&self, segments: usize) -> impl Iterator<Item = [f32; 2]> + Clone + use<> {
                $crate::dim2::common::outline_of(self, segments)
            }

            /// The shape, moved by `offset`. `shape + offset` does the same.
            #[inline]
            #[must_use]
            pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
                self.moved($crate::Pose2::from_translation(offset))
            }

            /// The shape, turned about the origin and then translated.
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

        /// By value, with `0.0 == -0.0` and `NaN == NaN`.
        impl PartialEq for $shape {
            fn eq(&self, other: &Self) -> bool {
                use $crate::math::canonical_bits;
                self.numbers().into_iter().map(canonical_bits).eq(other.numbers().into_iter().map(canonical_bits))
            }
        }

        impl Eq for $shape {}

        impl core::hash::Hash for $shape {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.numbers().into_iter().for_each(|number| state.write_u32($crate::math::canonical_bits(number)));
            }
        }
    };
}

pub(super) use {convex_shape, shape_methods};
