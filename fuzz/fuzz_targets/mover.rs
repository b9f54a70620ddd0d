//! Any shape, settings and moves in a cluttered room: it never sinks in or gets out.
#![no_main]

use boxwood_testkit::{model::Tape, mover_oracle::check_moves};

libfuzzer_sys::fuzz_target!(|input: &[u8]| check_moves(Tape::new(input)));
