//! What differs between the plane and space, behind traits, so that code about shapes is written once for both.
//!
//! Code that is generic over `const D: usize` asks for `Dim<D>: Space<D>`. None of this is API.

mod convex;
mod dim2;
mod dim3;
mod distance;
pub mod vector;

use core::fmt::Debug;
use core::ops::Mul;

use boxwood_geom::Aabb;

pub use convex::Convex;
pub use distance::SignedDistance;

/// The corners of a triangle, or the ends of an edge.
pub type Corners<const D: usize> = [[f32; D]; D];

/// Stands for a number of dimensions.
#[derive(Clone, Copy, Debug)]
pub struct Dim<const D: usize>;

/// `Pose2` or `Pose3`.
pub type PoseOf<const D: usize> = <Dim<D> as Space<D>>::Pose;
/// Any convex shape: `Shape2`, or in space its proxy.
pub type ConvexOf<'a, const D: usize> = <Dim<D> as SignedDistance<D>>::Convex<'a>;
/// `Segment2` or `Triangle3`.
pub type PartOf<const D: usize> = <Dim<D> as Space<D>>::Part;
/// `Manifold2` or `Manifold3`.
pub type ManifoldOf<const D: usize> = <Dim<D> as Space<D>>::Manifold;
/// `RayHit2` or `RayHit3`.
pub type RayHitOf<const D: usize> = <Dim<D> as Space<D>>::RayHit;
/// `Separation2` or `Separation3`.
pub type SeparationOf<const D: usize> = <Dim<D> as Space<D>>::Separation;

/// The public types of one number of dimensions.
pub trait Space<const D: usize>: SignedDistance<D> {
    /// A rigid move.
    type Pose: AnyPose<D>;
    /// A part of a mesh.
    type Part: Copy + Debug;
    /// How two shapes overlap.
    type Manifold: AnyManifold<D>;
    /// Where a ray or a sweep hits.
    type RayHit: Copy + Debug + From<Impact<D>> + Into<Impact<D>>;
    /// The space between two shapes.
    type Separation: Copy + Debug + From<Gap<D>>;

    /// The part with these corners, which are not checked.
    fn part(corners: Corners<D>) -> Self::Part;

    /// Whether finite corners span any length in the plane, or any area in space. It is decided exactly.
    fn has_size(corners: Corners<D>) -> bool;

    /// A point, as a shape.
    fn point(position: [f32; D]) -> impl ShapeProxy<D, Manifold = Self::Manifold>;
}

/// `Pose2` or `Pose3`, whose methods these are.
#[allow(missing_docs)]
pub trait AnyPose<const D: usize>: Copy + Debug + PartialEq + Mul<Output = Self> + Send + Sync + 'static {
    const IDENTITY: Self;

    fn from_translation(translation: [f32; D]) -> Self;
    fn translation(&self) -> [f32; D];
    fn inverse(&self) -> Self;
    fn apply(&self, point: [f32; D]) -> [f32; D];
    fn rotate(&self, vector: [f32; D]) -> [f32; D];

    /// The same turn, and then one more translation.
    #[inline]
    fn translated(&self, offset: [f32; D]) -> Self {
        Self::from_translation(offset) * *self
    }

    /// Whether it has no NaN or infinity.
    fn is_finite(&self) -> bool;
}

/// A point of a manifold: its position, depth and feature.
pub type ContactPoint<const D: usize> = ([f32; D], f32, u32);

/// `Manifold2` or `Manifold3`, whose methods these are.
#[allow(missing_docs)]
pub trait AnyManifold<const D: usize>: Copy + Debug {
    fn new(normal: [f32; D], depth: f32, points: impl Iterator<Item = ContactPoint<D>>) -> Self;
    fn normal(&self) -> [f32; D];
    fn depth(&self) -> f32;
    fn points(&self) -> impl DoubleEndedIterator<Item = ContactPoint<D>>;

    /// The position of its deepest point.
    #[inline]
    fn deepest_point(&self) -> [f32; D] {
        self.points().reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or([0.0; D], |best| best.0)
    }

    /// The manifold of the same shapes in the other order.
    fn flipped(&self) -> Self {
        let normal = vector::negated(self.normal());
        let across = |(position, depth, feature)| (vector::step(position, normal, depth), depth, feature);
        Self::new(normal, self.depth(), self.points().rev().map(across))
    }
}

/// The fields of `RayHit2` and `RayHit3`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Impact<const D: usize> {
    pub t: f32,
    pub point: [f32; D],
    pub normal: [f32; D],
    pub part: u32,
}

/// The fields of `Separation2` and `Separation3`. For shapes that touch or overlap, only the distance of 0 has meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Gap<const D: usize> {
    pub distance: f32,
    pub normal: [f32; D],
    pub point: [f32; D],
}

impl<const D: usize> Gap<D> {
    /// That of shapes that touch or overlap.
    pub const NONE: Self = Self { distance: 0.0, normal: [0.0; D], point: [0.0; D] };

    /// The gap between the same shapes in the other order.
    #[inline]
    pub fn flipped(self) -> Self {
        let point = vector::step(self.point, self.normal, self.distance);
        Self { normal: vector::negated(self.normal), point, ..self }
    }
}

/// Any convex shape in `D` dimensions, [`Shape2`](crate::Shape2), [`Shape3`](crate::Shape3) and hulls included. The
/// trait is sealed.
pub trait ConvexShape<const D: usize>: ToProxy<D> + Convex<D> {}

impl<const D: usize, C: ToProxy<D> + Convex<D>> ConvexShape<D> for C {}

/// A hidden half of [`ConvexShape`].
pub trait ToProxy<const D: usize> {
    /// The shape, prepared for many queries.
    #[doc(hidden)]
    fn to_proxy(&self) -> impl ShapeProxy<D, Manifold = ManifoldOf<D>>
    where
        Dim<D>: Space<D>;
}

/// A convex shape, ready to be tested against parts. Normals point toward it, and points lie on the part.
pub trait ShapeProxy<const D: usize>: Copy {
    /// [`ManifoldOf<D>`].
    type Manifold;

    /// The smallest box around it, which is not valid or not finite if the shape is not finite.
    fn aabb(&self) -> Aabb<D>;

    /// How far it is rounded.
    fn radius(&self) -> f32;

    /// The shape, moved.
    fn translated(&self, offset: [f32; D]) -> Self;

    /// Whether it shares a point with a part.
    fn overlaps(&self, part: &Corners<D>) -> bool;

    /// How it overlaps a part.
    fn manifold(&self, part: &Corners<D>) -> Option<Self::Manifold>;

    /// How far it is from a part. It may be `None` if that is more than `within`.
    fn gap(&self, part: &Corners<D>, within: f32) -> Option<Gap<D>>;

    /// What sweeps it against a part, up to a given `t`. `None` if the displacement is zero or not finite.
    fn caster(&self, displacement: [f32; D]) -> Option<impl Fn(&Corners<D>, f32) -> Option<Impact<D>>>;
}

/// Forwards the methods that the two dimensions' types have under the same names.
macro_rules! impl_results {
    ($d:literal, $pose:ident, $manifold:ident = $new_manifold:ident, $hit:ident = $new_hit:ident,
        $separation:ident = $new_separation:ident) => {
        impl AnyPose<$d> for $pose {
            const IDENTITY: Self = Self::IDENTITY;

            #[inline]
            fn from_translation(translation: [f32; $d]) -> Self {
                Self::from_translation(translation)
            }

            #[inline]
            fn translation(&self) -> [f32; $d] {
                self.translation()
            }

            #[inline]
            fn inverse(&self) -> Self {
                self.inverse()
            }

            #[inline]
            fn apply(&self, point: [f32; $d]) -> [f32; $d] {
                self.apply(point)
            }

            #[inline]
            fn rotate(&self, vector: [f32; $d]) -> [f32; $d] {
                self.rotate(vector)
            }

            #[inline]
            fn is_finite(&self) -> bool {
                self.is_finite()
            }
        }

        impl AnyManifold<$d> for $manifold {
            #[inline]
            fn new(normal: [f32; $d], depth: f32, points: impl Iterator<Item = ContactPoint<$d>>) -> Self {
                $new_manifold(normal, depth, points)
            }

            #[inline]
            fn normal(&self) -> [f32; $d] {
                self.normal()
            }

            #[inline]
            fn depth(&self) -> f32 {
                self.depth()
            }

            #[inline]
            fn points(&self) -> impl DoubleEndedIterator<Item = ContactPoint<$d>> {
                self.points().iter().map(|point| (point.position(), point.depth(), point.feature()))
            }
        }

        impl From<Impact<$d>> for $hit {
            #[inline]
            fn from(Impact { t, point, normal, part }: Impact<$d>) -> Self {
                $new_hit(t, point, normal, part)
            }
        }

        impl From<$hit> for Impact<$d> {
            #[inline]
            fn from($hit { t, point, normal, part, .. }: $hit) -> Self {
                Self { t, point, normal, part }
            }
        }

        impl From<Gap<$d>> for $separation {
            #[inline]
            fn from(Gap { distance, normal, point }: Gap<$d>) -> Self {
                $new_separation(distance, normal, point)
            }
        }

        impl From<$separation> for Gap<$d> {
            #[inline]
            fn from(separation: $separation) -> Self {
                Self { distance: separation.distance(), normal: separation.normal(), point: separation.point() }
            }
        }
    };
}
use impl_results;
