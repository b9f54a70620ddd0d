//! Values for fuzz targets, with the `arbitrary` feature.

mod dim2;
mod dim3;
mod numbers;
mod region;

#[cfg(feature = "alloc")]
pub use dim3::arbitrary_hull;
