//! The stored form of a body's shape. It is the same for every type that a world can hold.

use core::fmt;

use boxwood_geom::internal::{Number, Point};
use boxwood_geom::{
    BakedError, Ball3, Capsule2, Capsule3, Circle2, ConvexPolygon2, Cuboid3, Hull3, Segment2, Segment3, Shape2, Shape3,
    ShapeError, Triangle2, Triangle3,
};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};

use super::Bytes;
use crate::space::{Dim, PoseOf, Space};
use crate::{BakedMesh, Collider2, Collider3, Mesh2, Mesh3, WorldShape};

/// A [`Space`] whose shapes and poses can be stored.
pub trait SavedSpace<const D: usize>: Space<D, Pose: Serialize + DeserializeOwned> {
    /// `Shape2` or `Shape3`.
    type Shape: Serialize + DeserializeOwned;
}

impl SavedSpace<2> for Dim<2> {
    type Shape = Shape2;
}

impl SavedSpace<3> for Dim<3> {
    type Shape = Shape3;
}

/// A shape, with any bytes as a `B`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Collider", bound(serialize = "B: Serialize", deserialize = "B: Deserialize<'de>"))]
#[allow(missing_docs, missing_debug_implementations, reason = "no user can name it")]
pub enum ShapeRecord<const D: usize, B>
where
    Dim<D>: SavedSpace<D>,
{
    Convex(<Dim<D> as SavedSpace<D>>::Shape),
    Mesh { block: Block<B>, pose: PoseOf<D>, scale: Point<D> },
    Hull { block: Block<B>, pose: PoseOf<D>, radius: Number },
}

/// The bytes of a mesh or a hull.
#[derive(Debug, Serialize, Deserialize)]
pub enum Block<B> {
    /// In full.
    Bytes(B),
    /// Those of an earlier body in the file.
    SameAs(u64),
}

impl<const D: usize, B> ShapeRecord<D, B>
where
    Dim<D>: SavedSpace<D>,
{
    pub(super) fn block_mut(&mut self) -> Option<&mut Block<B>> {
        match self {
            Self::Convex(_) => None,
            Self::Mesh { block, .. } | Self::Hull { block, .. } => Some(block),
        }
    }
}

/// What a world that can be saved holds: any [`WorldShape`].
pub trait SaveShape<const D: usize>: WorldShape<D>
where
    Dim<D>: SavedSpace<D>,
{
    /// The shape, with its bytes in full.
    #[doc(hidden)]
    fn record(&self) -> ShapeRecord<D, Bytes<'_>>;

    /// Where the bytes of a mesh or a hull are.
    #[doc(hidden)]
    fn address(&self) -> Option<*const [u8]> {
        if let Block::Bytes(bytes) = self.record().block_mut()? { Some(bytes.0) } else { None }
    }
}

/// What a world that can be loaded holds: any [`WorldShape`] that borrows nothing.
pub trait LoadShape<const D: usize>: WorldShape<D>
where
    Dim<D>: SavedSpace<D>,
{
    /// What it reads the bytes of a mesh or a hull into.
    #[doc(hidden)]
    type Bytes: DeserializeOwned;

    /// Makes the shape. `earlier` gives those of the bodies that are in already.
    #[doc(hidden)]
    fn load<'a>(
        record: ShapeRecord<D, Self::Bytes>,
        earlier: impl Fn(u64) -> Option<&'a Self>,
    ) -> Result<Self, ShapeFlaw>
    where
        Self: 'a;
}

/// Why a [`ShapeRecord`] could not be loaded.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "hidden, and `Display` explains each variant")]
pub enum ShapeFlaw {
    OtherType,
    NothingToShare(u64),
    Bytes(BakedError),
    Radius(ShapeError),
}

impl fmt::Display for ShapeFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherType => f.write_str("its shape is of a type that this world does not hold"),
            Self::NothingToShare(id) => write!(f, "it shares the bytes of body {id}, but no earlier body has them"),
            Self::Bytes(error) => error.fmt(f),
            Self::Radius(error) => error.fmt(f),
        }
    }
}

impl<'a, const D: usize> From<BakedMesh<'a, D>> for ShapeRecord<D, Bytes<'a>>
where
    Dim<D>: SavedSpace<D>,
{
    fn from(mesh: BakedMesh<'a, D>) -> Self {
        Self::Mesh { block: Block::Bytes(Bytes(mesh.as_bytes())), pose: mesh.pose(), scale: Point(mesh.scale()) }
    }
}

impl<'a> From<Collider2<'a>> for ShapeRecord<2, Bytes<'a>> {
    fn from(collider: Collider2<'a>) -> Self {
        match collider {
            Collider2::Convex(shape) => Self::Convex(shape),
            Collider2::Mesh(mesh) => mesh.into(),
        }
    }
}

impl<'a> From<Collider3<'a>> for ShapeRecord<3, Bytes<'a>> {
    fn from(collider: Collider3<'a>) -> Self {
        match collider {
            Collider3::Convex(shape) => Self::Convex(shape),
            Collider3::Mesh(mesh) => mesh.into(),
            Collider3::Hull(hull) => {
                let block = Block::Bytes(Bytes(hull.as_bytes()));
                Self::Hull { block, pose: hull.pose(), radius: Number(hull.radius()) }
            }
        }
    }
}

macro_rules! impl_save {
    ($($d:literal $collider:ident: $($shape:ty),*;)*) => {$($(
        impl SaveShape<$d> for $shape {
            fn record(&self) -> ShapeRecord<$d, Bytes<'_>> {
                $collider::from(*self).into()
            }
        }
    )*)*};
}
impl_save! {
    2 Collider2: Circle2, Capsule2, Segment2, Triangle2, ConvexPolygon2, Shape2, Mesh2<'_>, Collider2<'_>;
    3 Collider3: Ball3, Capsule3, Segment3, Triangle3, Cuboid3, Shape3, Hull3<'_>, Mesh3<'_>, Collider3<'_>;
}

/// Bytes that are passed over, by a world that cannot hold what they make.
#[derive(Debug)]
pub struct Unread;

impl<'de> Deserialize<'de> for Unread {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        deserializer.deserialize_bytes(IgnoredAny).map(|_| Self)
    }
}

macro_rules! impl_load {
    ($($d:literal $any:ident: $($variant:ident($shape:ty)),*;)*) => {$(
        impl_load!($d, $any, shape, shape);
        $(impl_load!($d, $shape, $any::$variant(shape), shape);)*
    )*};
    ($d:literal, $shape:ty, $pattern:pat, $binding:ident) => {
        impl LoadShape<$d> for $shape {
            type Bytes = Unread;

            fn load<'a>(record: ShapeRecord<$d, Unread>, _: impl Fn(u64) -> Option<&'a Self>) -> Result<Self, ShapeFlaw> {
                if let ShapeRecord::Convex($pattern) = record { Ok($binding) } else { Err(ShapeFlaw::OtherType) }
            }
        }
    };
}
impl_load! {
    2 Shape2: Circle(Circle2), Capsule(Capsule2), Segment(Segment2), Triangle(Triangle2), ConvexPolygon(ConvexPolygon2);
    3 Shape3: Ball(Ball3), Capsule(Capsule3), Segment(Segment3), Triangle(Triangle3), Cuboid(Cuboid3);
}
