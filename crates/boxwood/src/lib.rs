//! Collision and spatial queries that are fast, exact and the same on every target.
//!
//! | Structure | Keyed by | For |
//! |---|---|---|
//! | [`World2`], [`World3`] | your `u64` ids | shapes and meshes: exact events, contacts and scene queries |
//! | [`Bvh2`], [`Bvh3`] | your `u32` ids | the default: unbounded, static or moving |
//! | [`LooseQuadtree`], [`LooseOctree`] | your `u32` ids | a bounded world, with the cheapest moves |
//! | [`DynamicAabbTree2`], [`DynamicAabbTree3`] | [`Proxy`] handles | fat boxes with payloads, as in Box2D |
//! | [`BroadPhase2`], [`BroadPhase3`] | your `u32` ids | the pairs that began and ended in each step |
//!
//! All grow as needed. The last four store [`Aabb`]s and answer the same [`Queries`]: what a [`Region`] touches, what a
//! [`Ray`] or a [`Sweep`] hits first, what is nearest, and which items overlap. [`fixed`] has the same structures in
//! memory that is set in advance.
//!
//! What never changes is baked into one block of bytes: boxes as a [`BakedBvh2`] or a [`BakedBvh3`], and a level's walls
//! or triangles as a [`Mesh2`] or a [`Mesh3`]. [`Collide2`] and [`Collide3`] test two shapes, and a [`Mover2`] or a
//! [`Mover3`] walks a character through a world.
//!
//! ```
//! use boxwood::{Aabb3, Bvh3, Ray3, Sphere3, prelude::*};
//!
//! let mut tree = Bvh3::new();
//! tree.insert(7, Aabb3::new([4.0, -1.0, -1.0], [5.0, 1.0, 1.0]))?;
//!
//! assert!(tree.query(Sphere3::new([0.0; 3], 4.0)).eq([7]));
//! let hit = tree.cast(Ray3::new([0.0; 3], [1.0, 0.0, 0.0]));
//! assert_eq!(hit.map(|hit| (hit.id, hit.t)), Some((7, 4.0)));
//! # Ok::<(), boxwood::Error>(())
//! ```
//!
//! # Features
//!
//! None is on by default, and none changes a result.
//!
//! - `rayon`: `par_for_each_pair`, `par_optimize` and `par_step`, which use every core. [`JobShare`] needs no feature.
//! - `serde`: saving and loading of the geometry, the shapes and every structure.
//! - `uom`: the `units` module, with shapes in lengths and areas that carry their unit.
//! - `arbitrary`: geometry and shapes for your own fuzz targets.
//! - `defmt`: logging of small values and errors.

mod baked_bvh;
mod broad_phase;
mod bvh;
mod collider;
mod dynamic;
mod error;
mod forward;
mod growth;
mod hull;
mod loose;
mod mesh;
#[cfg(feature = "serde")]
mod saving;
#[cfg(feature = "uom")]
pub mod units;
mod world;

pub use boxwood_core as fixed;
#[cfg(feature = "serde")]
pub use boxwood_core::LoadError;
#[doc(hidden)]
pub use boxwood_core::internal;
pub use boxwood_core::{
    Aabb, Aabb2, Aabb3, AsWorldView, BakedError, BakedIter, BakedKind, BakedMatches, Ball3, Body, BodyFilter, BodyItem,
    Borrowed, BorrowedBroadPhase, BorrowedBvh, BorrowedLooseTree, Buffer, Capsule2, Capsule3, Cast, CharacterMotion,
    CharacterMover, Circle2, ClipDepth, Closest2, Closest3, ClosestPoint, Collide2, Collide3, Contact2, Contact3,
    ConvexPolygon2, ConvexShape, Cuboid3, Events, Frustum, HalfSpace, HalfSpace2, HalfSpace3, Heap, Hit, HullFace3,
    Inline, Item, ItemId, ItemMove, Iter, JobShare, Layers, LooseConfig, LooseConfig2, LooseConfig3, MAX_CAPACITY,
    Manifold2, Manifold3, Matches, Motion2, Motion3, Mover2, Mover3, Neighbor, Nodes, OwnedStorage, Pairs, Polygon2,
    Pose2, Pose3, Predicate, Projection, Proxy, Queries, Ray, Ray2, Ray3, RayHit2, RayHit3, Region, SIMD_BACKEND,
    Segment2, Segment3, Separation2, Separation3, Shape2, Shape3, ShapeError, ShapeHit, ShapeHit2, ShapeHit3, Skipped,
    SkippedBodies, Sphere, Sphere2, Sphere3, Storage, Sweep, Sweep2, Sweep3, Triangle2, Triangle3, ValidationError,
    View, View2, View3, WorldPairs, WorldShape, WorldView, prelude,
};

pub use baked_bvh::{BakedBvh, BakedBvh2, BakedBvh3};
pub use broad_phase::{BroadPhase, BroadPhase2, BroadPhase3};
pub use bvh::{Bvh, Bvh2, Bvh3};
pub use collider::{Collider2, Collider3};
pub use dynamic::{DynamicAabbTree, DynamicAabbTree2, DynamicAabbTree3};
pub use error::{Error, Refused};
pub use hull::Hull3;
pub use loose::{LooseOctree, LooseQuadtree, LooseTree};
pub use mesh::{BakedMesh, Mesh2, Mesh3};
pub use world::{CollisionWorld, World2, World3};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
