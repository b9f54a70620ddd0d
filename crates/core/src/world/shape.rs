//! The types of shape that a world can hold.

use boxwood_geom::{
    Ball3, Capsule2, Capsule3, Circle2, ConvexPolygon2, Cuboid3, Hull3, Segment2, Segment3, Shape2, Shape3, Triangle2,
    Triangle3,
};

use crate::BakedMesh;
use crate::space::{ConvexShape, Dim, PoseOf, Space};

/// What a world in `D` dimensions can hold: any one type of convex shape or mesh, [`Shape2`], [`Shape3`], or a collider
/// such as [`Collider3`](crate::Collider3). The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a world in {D}D cannot hold `{Self}`",
    note = "it holds convex shapes and meshes: make a `Mesh2` of the outline of a `Polygon2`"
)]
pub trait WorldShape<const D: usize>: Place<D>
where
    Dim<D>: Space<D>,
{
}

impl<const D: usize, S: Place<D>> WorldShape<D> for S where Dim<D>: Space<D> {}

/// The hidden half of [`WorldShape`].
pub trait Place<const D: usize>: Clone
where
    Dim<D>: Space<D>,
{
    /// What it is when it is convex.
    #[doc(hidden)]
    type Convex<'a>: ConvexShape<D>
    where
        Self: 'a;
    /// What it is otherwise.
    #[doc(hidden)]
    type Mesh<'a>: AnyMesh<D>
    where
        Self: 'a;

    /// Its `transformed`, which borrows any bytes.
    #[doc(hidden)]
    fn placed(&self, pose: PoseOf<D>) -> Placed<Self::Convex<'_>, Self::Mesh<'_>>;
}

/// A shape where its pose puts it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Placed<C, M> {
    Convex(C),
    Mesh(M),
}

/// A mesh, or [`NoMesh`].
pub trait AnyMesh<const D: usize>
where
    Dim<D>: Space<D>,
{
    /// The mesh.
    fn get(&self) -> &BakedMesh<'_, D>;
}

impl<const D: usize> AnyMesh<D> for BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    fn get(&self) -> &BakedMesh<'_, D> {
        self
    }
}

/// The mesh of a type that is always convex. There is none, so no code for meshes is linked.
#[derive(Clone, Copy, Debug)]
pub enum NoMesh {}

impl<const D: usize> AnyMesh<D> for NoMesh
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    fn get(&self) -> &BakedMesh<'_, D> {
        match *self {}
    }
}

macro_rules! impl_place {
    ($($d:literal: $($shape:ty),*;)*) => {$($(
        impl Place<$d> for $shape {
            type Convex<'a> = Self where Self: 'a;
            type Mesh<'a> = NoMesh where Self: 'a;

            #[inline(always)]
            fn placed(&self, pose: PoseOf<$d>) -> Placed<Self, NoMesh> {
                Placed::Convex(self.transformed(pose))
            }
        }
    )*)*};
}
impl_place! {
    2: Circle2, Capsule2, Segment2, Triangle2, ConvexPolygon2, Shape2;
    3: Ball3, Capsule3, Segment3, Triangle3, Cuboid3, Shape3, Hull3<'_>;
}

macro_rules! impl_place_for_mesh {
    ($($d:literal: $unused:ty;)*) => {$(
        impl Place<$d> for BakedMesh<'_, $d> {
            type Convex<'a> = $unused where Self: 'a;
            type Mesh<'a> = Self where Self: 'a;

            #[inline(always)]
            fn placed(&self, pose: PoseOf<$d>) -> Placed<$unused, Self> {
                Placed::Mesh(self.transformed(pose))
            }
        }
    )*};
}
impl_place_for_mesh! {
    2: Circle2;
    3: Ball3;
}
