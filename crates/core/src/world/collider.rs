//! Any shape, convex or a mesh, with its bytes borrowed.

use boxwood_geom::internal::{Convex3, CoreKind, ShapeProxy};
use boxwood_geom::{
    Ball3, Capsule2, Capsule3, Circle2, ConvexPolygon2, Cuboid3, Hull3, Pose2, Pose3, Segment2, Segment3, Shape2,
    Shape3, Triangle2, Triangle3,
};

use super::shape::{Place, Placed};
use crate::{Mesh2, Mesh3};

/// Any convex shape or a mesh, for a [`World2`](crate::World2) that holds both. It is `From` each.
///
/// ```
/// use boxwood_core::{Body, Circle2, Collider2, Pose2, World2};
///
/// let mut world = World2::<Collider2, 8, 16>::new();
/// world.insert(1, Circle2::new([0.0; 2], 0.5)?, Pose2::IDENTITY, Body::moving())?;
/// assert!(matches!(world.shape(1), Some(Collider2::Convex(_))));
/// # Ok::<(), boxwood_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Collider2<'a> {
    /// A convex shape.
    Convex(Shape2),
    /// A mesh of edges.
    Mesh(Mesh2<'a>),
}

/// Any convex shape or a mesh, for a [`World3`](crate::World3) that holds both. It is `From` each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Collider3<'a> {
    /// A convex shape other than a hull.
    Convex(Shape3),
    /// A convex hull.
    Hull(Hull3<'a>),
    /// A mesh of triangles.
    Mesh(Mesh3<'a>),
}

/// Any convex shape in space.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum ShapeOrHull<'a> {
    Shape(Shape3),
    Hull(Hull3<'a>),
}

impl Convex3 for ShapeOrHull<'_> {
    const KIND: Option<CoreKind> = None;

    #[inline(always)]
    fn proxy(&self) -> ShapeProxy<'_> {
        match self {
            Self::Shape(shape) => shape.proxy(),
            Self::Hull(hull) => hull.proxy(),
        }
    }
}

impl<'a> Place<2> for Collider2<'a> {
    type Convex<'b>
        = Shape2
    where
        Self: 'b;
    type Mesh<'b>
        = Mesh2<'a>
    where
        Self: 'b;

    #[inline(always)]
    fn placed(&self, pose: Pose2) -> Placed<Shape2, Mesh2<'a>> {
        match self {
            Self::Convex(shape) => Placed::Convex(shape.transformed(pose)),
            Self::Mesh(mesh) => Placed::Mesh(mesh.transformed(pose)),
        }
    }
}

impl<'a> Place<3> for Collider3<'a> {
    type Convex<'b>
        = ShapeOrHull<'a>
    where
        Self: 'b;
    type Mesh<'b>
        = Mesh3<'a>
    where
        Self: 'b;

    #[inline(always)]
    fn placed(&self, pose: Pose3) -> Placed<ShapeOrHull<'a>, Mesh3<'a>> {
        match self {
            Self::Convex(shape) => Placed::Convex(ShapeOrHull::Shape(shape.transformed(pose))),
            Self::Hull(hull) => Placed::Convex(ShapeOrHull::Hull(hull.transformed(pose))),
            Self::Mesh(mesh) => Placed::Mesh(mesh.transformed(pose)),
        }
    }
}

/// Makes a collider `From` each type that one of its variants can hold.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_collider_from {
    ($generics:tt $collider:ty { $($variant:ident: $($shape:ty),*;)* }) => {
        $($($crate::impl_collider_from!($generics $collider, $variant, $shape);)*)*
    };
    ([$($generics:tt)*] $collider:ty, $variant:ident, $shape:ty) => {
        impl<$($generics)*> From<$shape> for $collider {
            #[inline]
            fn from(shape: $shape) -> Self {
                Self::$variant(shape.into())
            }
        }
    };
}
impl_collider_from!(['a] Collider2<'a> {
    Convex: Circle2, Capsule2, Segment2, Triangle2, ConvexPolygon2, Shape2;
    Mesh: Mesh2<'a>;
});
impl_collider_from!(['a] Collider3<'a> {
    Convex: Ball3, Capsule3, Segment3, Triangle3, Cuboid3, Shape3;
    Hull: Hull3<'a>;
    Mesh: Mesh3<'a>;
});
