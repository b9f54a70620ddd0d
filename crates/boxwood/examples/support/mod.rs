//! What the examples share: pictures, through `png`, and levels from OBJ files, through `tobj` and `encoding_rs`.
//!
//! Copy this folder along with an example that uses it.
#![allow(dead_code, reason = "each example uses a part")]

pub mod obj;
pub mod picture;
