//! The worlds keep their promises.

mod allocation;
#[path = "../trees/allocator.rs"]
mod allocator;
mod cases;
mod errors;
mod rollback;
mod sequences;
mod support;
mod work;
