//! Any calls on the broad phase, in each storage, against the oracle and `validate`.
#![no_main]

use boxwood_testkit::model::{run_broad_phase, run_fuzzed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| run_fuzzed(&[run_broad_phase::<2>, run_broad_phase::<3>], input));
