//! The examples' pictures and OBJ reader.

mod obj;
mod picture;
#[path = "../../examples/support/mod.rs"]
mod support;
