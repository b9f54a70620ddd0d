//! Geometry.
#![no_std]
