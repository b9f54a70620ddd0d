//! The trees and the broad phase keep their promises. This is one binary, since each would compile the library anew.

mod allocation;
mod allocator;
mod awkward_inputs;
mod awkward_scenes;
mod broad_phase;
mod broad_phase_work;
mod copies;
mod dynamic;
mod dynamic_history;
mod history;
mod limits;
mod loose;
mod loose_work;
mod memory;
mod messages;
mod out_of_memory;
mod quality;
mod sequences;
mod shares;
mod support;
mod sweep_and_prune;
// WASI has neither threads nor unwinding.
#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(panic = "unwind")]
mod unwinding;
