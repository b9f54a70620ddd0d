//! The plane.

use boxwood_geom::internal::{manifold2, ray_hit2, segment2, separation2};
use boxwood_geom::{
    Aabb2, Capsule2, Circle2, Collide2, ConvexPolygon2, Manifold2, Pose2, RayHit2, Segment2, Separation2, Shape2,
    Triangle2,
};

use super::vector::{is_finite, largest};
use super::{AnyManifold, AnyPose, ContactPoint, Corners, Dim, Gap, Impact, ManifoldOf, ShapeProxy, Space, ToProxy};

super::impl_results!(2, Pose2, Manifold2 = manifold2, RayHit2 = ray_hit2, Separation2 = separation2);

impl Space<2> for Dim<2> {
    type Pose = Pose2;
    type Part = Segment2;
    type Manifold = Manifold2;
    type RayHit = RayHit2;
    type Separation = Separation2;

    #[inline]
    fn part(corners: Corners<2>) -> Segment2 {
        segment2(corners)
    }

    #[inline]
    fn has_size([start, end]: Corners<2>) -> bool {
        start != end
    }

    #[inline]
    fn point(position: [f32; 2]) -> impl ShapeProxy<2, Manifold = Manifold2> {
        Flat(segment2([position; 2]))
    }
}

/// A shape in the plane, which is its own proxy.
#[derive(Clone, Copy)]
struct Flat<S>(S);

/// What [`Collide2`] lacks.
trait Convex2: Collide2<Segment2> + Copy + core::ops::Add<[f32; 2], Output = Self> {
    fn bounds(&self) -> Aabb2;
    fn rounding(&self) -> f32;
}

macro_rules! impl_convex {
    ($($shape:ident: $rounding:expr;)*) => {$(
        impl Convex2 for $shape {
            #[inline]
            fn bounds(&self) -> Aabb2 {
                self.aabb()
            }

            #[inline]
            fn rounding(&self) -> f32 {
                $rounding(self)
            }
        }

        impl ToProxy<2> for $shape {
            #[inline]
            fn to_proxy(&self) -> impl ShapeProxy<2, Manifold = ManifoldOf<2>> {
                Flat(*self)
            }
        }
    )*};
}
impl_convex! {
    Circle2: Circle2::radius;
    Capsule2: Capsule2::radius;
    Segment2: |_| 0.0;
    Triangle2: |_| 0.0;
    ConvexPolygon2: ConvexPolygon2::radius;
    Shape2: rounding_of;
}

fn rounding_of(shape: &Shape2) -> f32 {
    match shape {
        Shape2::Circle(circle) => circle.radius(),
        Shape2::Capsule(capsule) => capsule.radius(),
        Shape2::ConvexPolygon(polygon) => polygon.radius(),
        _ => 0.0,
    }
}

impl<S: Convex2> ShapeProxy<2> for Flat<S> {
    type Manifold = Manifold2;

    #[inline]
    fn aabb(&self) -> Aabb2 {
        self.0.bounds()
    }

    #[inline]
    fn radius(&self) -> f32 {
        self.0.rounding()
    }

    #[inline]
    fn translated(&self, offset: [f32; 2]) -> Self {
        Self(self.0 + offset)
    }

    #[inline]
    fn overlaps(&self, part: &Corners<2>) -> bool {
        self.0.overlaps(&segment2(*part))
    }

    #[inline]
    fn manifold(&self, part: &Corners<2>) -> Option<Manifold2> {
        self.0.manifold(&segment2(*part))
    }

    #[inline]
    fn gap(&self, part: &Corners<2>, _: f32) -> Option<Gap<2>> {
        Some(self.0.separation(&segment2(*part)).map_or(Gap::NONE, Gap::from))
    }

    #[inline]
    fn caster(&self, displacement: [f32; 2]) -> Option<impl Fn(&Corners<2>, f32) -> Option<Impact<2>>> {
        (is_finite(displacement) && largest(displacement) > 0.0).then_some(move |part: &Corners<2>, max_t: f32| {
            self.0.sweep(displacement, &segment2(*part)).filter(|hit| hit.t <= max_t).map(Impact::from)
        })
    }
}
