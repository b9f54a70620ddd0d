//! The trees and the broad phase keep their promises. This is one binary, since each would compile the library anew.

mod awkward_inputs;
mod awkward_scenes;
mod sequences;
mod support;
