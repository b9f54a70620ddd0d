//! Saving and loading a growing world, and the shapes that own their bytes.

use std::collections::HashMap;

use boxwood_core::internal::space::Dim;
use boxwood_core::internal::{
    Block, Bytes, LoadShape, Placement, SaveShape, SavedSpace, ShapeFlaw, ShapeRecord, hull_over, restore, save_world,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::CollisionWorld;
use crate::saving::ByteBuf;
use crate::{BakedError, BakedMesh, Collider2, Collider3, Hull3, LoadError, Mesh2, Mesh3, fixed, growth};

/// Bytes that bodies share are written once, and are shared again after loading.
impl<const D: usize, S: SaveShape<D>> Serialize for CollisionWorld<D, S>
where
    Dim<D>: SavedSpace<D>,
{
    fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
        let mut first_with = HashMap::new();
        for (id, address) in self.iter().filter_map(|(id, shape, ..)| Some((id, shape.address()?))) {
            first_with.entry(address).or_insert(id);
        }
        save_world(&self.inner, serializer, |address| first_with.get(&address).copied())
    }
}

impl<'de, const D: usize, S: LoadShape<D>> Deserialize<'de> for CollisionWorld<D, S>
where
    Dim<D>: SavedSpace<D>,
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let mut loaded = Self::new();
        loaded.load_from(deserializer).map_err(LoadError::into_inner)?;
        Ok(loaded)
    }
}

impl<const D: usize, S: LoadShape<D>> CollisionWorld<D, S>
where
    Dim<D>: SavedSpace<D>,
{
    /// Becomes the world that a growing or a fixed one saved. Unlike `Deserialize`, it gives an error that can be
    /// matched on: see [`LoadError`].
    ///
    /// ```
    /// use boxwood::{Body, Circle2, Pose2, World2, fixed};
    ///
    /// let mut small = fixed::World2::<Circle2, 4, 4>::new();
    /// small.insert(7, Circle2::new([0.0; 2], 1.0)?, Pose2::IDENTITY, Body::moving())?;
    /// let mut world = World2::new();
    /// world.load_from(serde_json::to_value(&small)?)?;
    /// assert!(world.contains(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The file is damaged, newer or of another structure, it has a shape that is no `S`, or memory cannot be had.
    /// Nothing changes then, since it loads into new memory.
    pub fn load_from<'de, De: Deserializer<'de>>(&mut self, deserializer: De) -> Result<(), LoadError<De::Error>> {
        let mut loaded = Self::new();
        restore(&mut loaded.inner, deserializer, |world, lack| {
            let (bodies, pairs) = (world.capacity(), world.pair_capacity());
            match lack {
                fixed::Error::Full => growth::reserve(world, bodies, bodies + 1).is_ok(),
                _ => growth::reserve_pairs(world, pairs, pairs + 1).is_ok(),
            }
        })?;
        *self = loaded;
        Ok(())
    }
}

macro_rules! impl_save {
    ($($d:literal $collider:ident: $($shape:ty),*;)*) => {$($(
        impl SaveShape<$d> for $shape {
            fn record(&self) -> ShapeRecord<$d, Bytes<'_>> {
                fixed::$collider::from(self.as_fixed()).into()
            }
        }
    )*)*};
}
impl_save! {
    2 Collider2: Mesh2, Collider2;
    3 Collider3: Mesh3, Hull3, Collider3;
}

/// A mesh or a hull, at any pose, that has the bytes of a block.
fn open<'a, T: Clone + 'a>(
    block: Block<ByteBuf>,
    from_bytes: fn(&[u8]) -> Result<T, BakedError>,
    earlier: impl Fn(u64) -> Option<&'a T>,
) -> Result<T, ShapeFlaw> {
    match block {
        Block::Bytes(bytes) => from_bytes(&bytes.0).map_err(ShapeFlaw::Bytes),
        Block::SameAs(id) => earlier(id).cloned().ok_or(ShapeFlaw::NothingToShare(id)),
    }
}

impl<const D: usize> LoadShape<D> for BakedMesh<D>
where
    Dim<D>: SavedSpace<D>,
    Self: crate::WorldShape<D>,
{
    type Bytes = ByteBuf;

    fn load<'a>(record: ShapeRecord<D, ByteBuf>, earlier: impl Fn(u64) -> Option<&'a Self>) -> Result<Self, ShapeFlaw> {
        let ShapeRecord::Mesh { block, pose, scale } = record else { return Err(ShapeFlaw::OtherType) };
        Ok(open(block, Self::from_bytes, earlier)?.placed(Placement::IDENTITY).scaled(scale.0).transformed(pose))
    }
}

impl LoadShape<3> for Hull3 {
    type Bytes = ByteBuf;

    fn load<'a>(record: ShapeRecord<3, ByteBuf>, earlier: impl Fn(u64) -> Option<&'a Self>) -> Result<Self, ShapeFlaw> {
        let ShapeRecord::Hull { block, pose, radius } = record else { return Err(ShapeFlaw::OtherType) };
        let hull = open(block, Self::from_bytes, earlier)?;
        Ok(hull.placed_as(hull_over(hull.as_bytes(), pose, 0.0).rounded(radius.0).map_err(ShapeFlaw::Radius)?))
    }
}

macro_rules! impl_load {
    ($d:literal $collider:ident: $($variant:ident($shape:ident)),*) => {
        impl LoadShape<$d> for $collider {
            type Bytes = ByteBuf;

            fn load<'a>(
                record: ShapeRecord<$d, ByteBuf>,
                earlier: impl Fn(u64) -> Option<&'a Self>,
            ) -> Result<Self, ShapeFlaw> {
                match record {
                    ShapeRecord::Convex(shape) => Ok(Self::Convex(shape)),
                    $(ShapeRecord::$variant { .. } => {
                        let earlier = |id| if let Self::$variant(shape) = earlier(id)? { Some(shape) } else { None };
                        $shape::load(record, earlier).map(Self::$variant)
                    })*
                    #[allow(unreachable_patterns, reason = "it is reached by a hull in the plane")]
                    _ => Err(ShapeFlaw::OtherType),
                }
            }
        }
    };
}
impl_load!(2 Collider2: Mesh(Mesh2));
impl_load!(3 Collider3: Mesh(Mesh3), Hull(Hull3));
