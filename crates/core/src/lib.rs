//! Boxwood's spatial structures, in memory that is fixed in advance: no std, no allocator and no panics.
//!
//! | Structure | Keyed by | For |
//! |---|---|---|
//! | [`World2`], [`World3`] | your `u64` ids | shapes and meshes: exact events, contacts and scene queries |
//! | [`Bvh2`], [`Bvh3`] | your `u32` ids | the default: unbounded, static or moving |
//! | [`LooseQuadtree`], [`LooseOctree`] | your `u32` ids | a bounded world, with the cheapest moves |
//! | [`DynamicAabbTree2`], [`DynamicAabbTree3`] | [`Proxy`] handles | fat boxes with payloads, as in Box2D |
//! | [`BroadPhase2`], [`BroadPhase3`] | your `u32` ids | the pairs that began and ended in each step |
//!
//! The last four hold boxes, and answer the same [`Queries`], through a [`View`]. For a few hundred bodies in the least
//! memory, [`SweepAndPrune2`] and [`SweepAndPrune3`] give a broad phase's events with no tree. Everything in
//! `boxwood-geom` is here too.
//!
//! What never changes is baked once, and then queried in flash: boxes as a [`BakedBvh2`] or a [`BakedBvh3`], and walls
//! or triangles as a [`Mesh2`] or a [`Mesh3`]. A [`Mover2`] or a [`Mover3`] walks a character through a world.
//!
//! ```
//! use boxwood_core::{Aabb2, Bvh2, Ray2, prelude::*};
//!
//! let mut tree = Bvh2::<256>::new(); // also works in a static
//! tree.insert(7, Aabb2::new([4.0, -1.0], [5.0, 1.0]))?;
//!
//! let hit = tree.cast(Ray2::new([0.0, 0.0], [1.0, 0.0]));
//! assert_eq!(hit.map(|hit| (hit.id, hit.t)), Some((7, 4.0)));
//! # Ok::<(), boxwood_core::Error>(())
//! ```
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod baked;
mod broad_phase;
mod build;
mod bvh;
mod dynamic;
mod equality;
mod error;
#[cfg(feature = "rayon")]
mod jobs;
mod keyed;
mod layers;
mod loose;
mod memory;
mod mesh;
mod mover;
mod query;
#[cfg(feature = "serde")]
mod saving;
mod space;
mod sweep_and_prune;
mod tree;
mod world;

pub use boxwood_geom::*;

pub use baked::{BakedBvh, BakedBvh2, BakedBvh3, BakedIter, BakedMatches};
pub use broad_phase::{Body, BorrowedBroadPhase, BroadPhase, BroadPhase2, BroadPhase3, Events, Pairs};
pub use bvh::{BorrowedBvh, Bvh, Bvh2, Bvh3};
pub use dynamic::{DynamicAabbTree, DynamicAabbTree2, DynamicAabbTree3, Proxy};
pub use error::{Error, Refused, Skipped, ValidationError};
pub use keyed::{Item, ItemMove};
pub use layers::Layers;
pub use loose::{BorrowedLooseTree, LooseConfig, LooseConfig2, LooseConfig3, LooseOctree, LooseQuadtree, LooseTree};
#[cfg(feature = "alloc")]
pub use memory::Heap;
pub use memory::{Borrowed, Inline, MAX_CAPACITY, OwnedStorage, Storage};
pub use mesh::{BakedMesh, Mesh2, Mesh3};
pub use mover::{CharacterMotion, CharacterMover, Motion2, Motion3, Mover2, Mover3};
pub use query::{
    Buffer, Hit, ItemId, Iter, JobShare, Matches, Neighbor, Nodes, Predicate, Queries, View, View2, View3,
};
#[cfg(feature = "serde")]
pub use saving::LoadError;
pub use space::ConvexShape;
pub use sweep_and_prune::{ScanIter, ScanMatches, SweepAndPrune, SweepAndPrune2, SweepAndPrune3};
pub use world::{
    AsWorldView, BodyFilter, BodyItem, Closest2, Closest3, ClosestPoint, Collider2, Collider3, CollisionWorld,
    ShapeHit, ShapeHit2, ShapeHit3, SkippedBodies, World2, World3, WorldPairs, WorldShape, WorldView,
};

/// The traits, for `use boxwood_core::prelude::*`.
pub mod prelude {
    pub use boxwood_geom::prelude::*;

    pub use crate::Queries;
}

/// What the `boxwood` crate needs of this one. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use boxwood_geom::internal::*;

    pub use crate::broad_phase::LoadBodies;
    /// What differs between the plane and space.
    pub mod space {
        pub use crate::space::*;
    }

    #[cfg(feature = "alloc")]
    pub use crate::baked::{BadItem, bake_bvh};
    pub use crate::baked::{bvh_kind, reopen_bvh};
    #[cfg(feature = "alloc")]
    pub use crate::broad_phase::ResizePairs;
    pub use crate::error::refused;
    pub use crate::keyed::{Load, OnSkip, UpdateEach, load_all, try_with_box};
    pub use crate::loose::config_fault;
    #[cfg(feature = "alloc")]
    pub use crate::memory::Resize;
    #[cfg(feature = "alloc")]
    pub use crate::mesh::{MeshFault, bake_mesh};
    pub use crate::mesh::{Placement, StoredMesh};
    pub use crate::query::Sealed;
    #[cfg(feature = "serde")]
    pub use crate::saving::{
        Block, BvhRecord, Bytes, LoadShape, MeshRecord, Problem, SaveShape, SavedSpace, ShapeFlaw, ShapeRecord,
        restore, save_world,
    };
    pub use crate::tree::Entry;
    /// What a growing world is made of.
    pub mod world {
        pub use crate::world::internal::*;
    }
}
