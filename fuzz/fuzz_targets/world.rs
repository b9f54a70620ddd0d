//! Any calls on a world of each kind, with rollbacks, against the oracle and `validate`.
#![no_main]

use boxwood_testkit::model::{run_fuzzed, run_world2, run_world3};

libfuzzer_sys::fuzz_target!(|input: &[u8]| run_fuzzed(&[run_world2, run_world3], input));
