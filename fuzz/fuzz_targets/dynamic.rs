//! Any calls on the dynamic AABB tree, in each storage, against the oracle and `validate`.
#![no_main]

use boxwood_testkit::model::{run_dynamic, run_fuzzed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| run_fuzzed(&[run_dynamic::<2>, run_dynamic::<3>], input));
