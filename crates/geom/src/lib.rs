//! Boxwood's geometry, without std or an allocator.
//!
//! - [`Aabb`] is the box that trees store.
//! - A [`Region`] is what they are searched with: a box, a point, a [`Sphere`], a [`Frustum`] or [`HalfSpace`]s.
//!   A [`Ray`] and a [`Sweep`] are also [`Cast`]s, which meet one box before another.
//! - [`Capsule2`], [`Circle2`], [`Segment2`], [`Triangle2`], [`ConvexPolygon2`] and [`Polygon2`] are solid shapes in the
//!   plane, and [`Collide2`] finds the contacts between them.
//!
//! Points are `[f32; D]`, and arguments take anything that converts into one, such as the vectors of glam, nalgebra
//! and mint. Every result has the same bits on every target.
#![no_std]

mod aabb;
#[cfg(feature = "arbitrary")]
mod arbitrary;
#[allow(missing_docs, reason = "hidden, and the fields of its variants explain themselves")]
mod fault;
mod float;
mod projection;
mod region;
#[cfg(feature = "serde")]
mod saving;
mod shapes;
mod simd;

pub use aabb::{Aabb, Aabb2, Aabb3};
pub use projection::Projection;
pub use region::*;
pub use shapes::*;
pub use simd::SIMD_BACKEND;

/// The traits, for `use boxwood_geom::prelude::*`.
pub mod prelude {
    pub use crate::{Cast, Collide2, Region};
}

/// What Boxwood's other crates need of this one. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::fault::Fault;
    pub use crate::float::*;
    pub use crate::region::probe::{Metric, Probe, ToProbe};
    pub use crate::region::slabs::Slabs;
    #[cfg(feature = "serde")]
    pub use crate::saving::Number;
    pub use crate::simd::*;
}
