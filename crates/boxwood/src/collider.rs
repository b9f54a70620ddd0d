//! Any shape, convex or a mesh, with its bytes owned.

use boxwood_core::impl_collider_from;
use boxwood_core::internal::space::PoseOf;
use boxwood_core::internal::world::{NoMesh, Place, Placed, ShapeOrHull};

use crate::{
    Ball3, Capsule2, Capsule3, Circle2, ConvexPolygon2, Cuboid3, Hull3, Mesh2, Mesh3, Pose2, Pose3, Segment2, Segment3,
    Shape2, Shape3, Triangle2, Triangle3, fixed,
};

/// Any convex shape or a mesh: what a [`World2`](crate::World2) holds. It is `From` each, and `clone` is O(1).
///
/// A [`Polygon2`](crate::Polygon2) is neither. Make a [`Mesh2`] of its outline, or cut it into convex pieces.
///
/// ```
/// use boxwood::{Circle2, Collider2, Mesh2};
///
/// let walls = Mesh2::new(&[[0.0, 0.0], [8.0, 0.0], [8.0, 4.0]], &[[0, 1], [1, 2]])?;
/// let level: [Collider2; 2] = [walls.into(), Circle2::new([0.0; 2], 0.5)?.into()];
/// assert!(matches!(&level[0], Collider2::Mesh(walls) if walls.len() == 2));
/// # Ok::<(), boxwood::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Collider2 {
    /// A convex shape.
    Convex(Shape2),
    /// A mesh of edges.
    Mesh(Mesh2),
}

/// Any convex shape or a mesh: what a [`World3`](crate::World3) holds. It is `From` each, and `clone` is O(1).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Collider3 {
    /// A convex shape other than a hull.
    Convex(Shape3),
    /// A convex hull.
    Hull(Hull3),
    /// A mesh of triangles.
    Mesh(Mesh3),
}

impl Collider2 {
    /// The same collider, borrowing its bytes.
    pub fn as_fixed(&self) -> fixed::Collider2<'_> {
        match self {
            Self::Convex(shape) => (*shape).into(),
            Self::Mesh(mesh) => mesh.as_fixed().into(),
        }
    }
}

impl Collider3 {
    /// The same collider, borrowing its bytes.
    pub fn as_fixed(&self) -> fixed::Collider3<'_> {
        match self {
            Self::Convex(shape) => (*shape).into(),
            Self::Hull(hull) => hull.as_fixed().into(),
            Self::Mesh(mesh) => mesh.as_fixed().into(),
        }
    }
}

impl_collider_from!([] Collider2 {
    Convex: Circle2, Capsule2, Segment2, Triangle2, ConvexPolygon2, Shape2;
    Mesh: Mesh2;
});
impl_collider_from!([] Collider3 {
    Convex: Ball3, Capsule3, Segment3, Triangle3, Cuboid3, Shape3;
    Hull: Hull3;
    Mesh: Mesh3;
});

impl Place<2> for Collider2 {
    type Convex<'a> = Shape2;
    type Mesh<'a> = fixed::Mesh2<'a>;

    #[inline(always)]
    fn placed(&self, pose: Pose2) -> Placed<Shape2, fixed::Mesh2<'_>> {
        match self {
            Self::Convex(shape) => Placed::Convex(shape.transformed(pose)),
            Self::Mesh(mesh) => Placed::Mesh(mesh.as_fixed().transformed(pose)),
        }
    }
}

impl Place<3> for Collider3 {
    type Convex<'a> = ShapeOrHull<'a>;
    type Mesh<'a> = fixed::Mesh3<'a>;

    #[inline(always)]
    fn placed(&self, pose: Pose3) -> Placed<ShapeOrHull<'_>, fixed::Mesh3<'_>> {
        match self {
            Self::Convex(shape) => Placed::Convex(ShapeOrHull::Shape(shape.transformed(pose))),
            Self::Hull(hull) => Placed::Convex(ShapeOrHull::Hull(hull.as_fixed().transformed(pose))),
            Self::Mesh(mesh) => Placed::Mesh(mesh.as_fixed().transformed(pose)),
        }
    }
}

impl Place<3> for Hull3 {
    type Convex<'a> = fixed::Hull3<'a>;
    type Mesh<'a> = NoMesh;

    #[inline(always)]
    fn placed(&self, pose: Pose3) -> Placed<fixed::Hull3<'_>, NoMesh> {
        Placed::Convex(self.as_fixed().transformed(pose))
    }
}

macro_rules! impl_place_for_mesh {
    ($($d:literal $mesh:ident: $unused:ty;)*) => {$(
        impl Place<$d> for $mesh {
            type Convex<'a> = $unused;
            type Mesh<'a> = fixed::$mesh<'a>;

            #[inline(always)]
            fn placed(&self, pose: PoseOf<$d>) -> Placed<$unused, fixed::$mesh<'_>> {
                Placed::Mesh(self.as_fixed().transformed(pose))
            }
        }
    )*};
}
impl_place_for_mesh! {
    2 Mesh2: Circle2;
    3 Mesh3: Ball3;
}

#[cfg(feature = "arbitrary")]
impl<'a> arbitrary::Arbitrary<'a> for Collider2 {
    fn arbitrary(u: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
        if u.ratio(7, 8)? { u.arbitrary().map(Self::Convex) } else { u.arbitrary().map(Self::Mesh) }
    }
}

#[cfg(feature = "arbitrary")]
impl<'a> arbitrary::Arbitrary<'a> for Collider3 {
    fn arbitrary(u: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
        match u.choose_index(8)? {
            0..6 => u.arbitrary().map(Self::Convex),
            6 => u.arbitrary().map(Self::Hull),
            _ => u.arbitrary().map(Self::Mesh),
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Collider2 {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.as_fixed().format(f);
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Collider3 {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.as_fixed().format(f);
    }
}
