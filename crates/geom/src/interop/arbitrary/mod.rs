//! Values for fuzz targets, with the `arbitrary` feature.

mod dim2;
mod region;
