//! Boxwood's geometry, without std or an allocator.
//!
//! - [`Aabb`] is the box that trees store.
//! - A [`Region`] is what they are searched with: a box, a point, a [`Sphere`], a [`Frustum`] or [`HalfSpace`]s.
//!   A [`Ray`] and a [`Sweep`] are also [`Cast`]s, which meet one box before another.
//! - [`Capsule2`], [`Circle2`], [`Segment2`], [`Triangle2`], [`ConvexPolygon2`] and [`Polygon2`] are solid shapes in the
//!   plane, and [`Collide2`] finds the contacts between them.
//! - [`Ball3`], [`Capsule3`], [`Segment3`], [`Triangle3`] and [`Cuboid3`] are shapes in space, and [`Collide3`] does the
//!   same for those.
//!
//! Points are `[f32; D]`, and arguments take anything that converts into one, such as the vectors of glam, nalgebra
//! and mint. Every result has the same bits on every target.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod baked;
mod convex;
mod dim2;
mod dim3;
mod float;
mod interop;
mod math;
mod region;
mod simd;

pub use baked::{BakedError, BakedKind};
pub use convex::ShapeError;
pub use dim2::*;
pub use dim3::*;
pub use region::*;
pub use simd::SIMD_BACKEND;

/// The traits, for `use boxwood_geom::prelude::*`.
pub mod prelude {
    pub use crate::{Cast, Collide2, Collide3, Region};
}

/// What Boxwood's other crates need of this one. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::dim2::for_meshes::*;
    /// What all baked data shares.
    pub mod baked {
        pub use crate::baked::*;
    }

    pub use crate::dim3::internal::*;
    pub use crate::float::*;
    #[cfg(all(feature = "arbitrary", feature = "alloc"))]
    pub use crate::interop::arbitrary::arbitrary_hull;
    #[cfg(feature = "serde")]
    pub use crate::interop::serde::*;
    pub use crate::math::{Vec3, sin_cos};
    pub use crate::region::fault::Fault;
    pub use crate::region::probe::{Metric, Probe, ToProbe};
    pub use crate::region::slabs::Slabs;
    pub use crate::simd::*;
}
