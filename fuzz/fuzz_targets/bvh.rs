//! Any calls on the BVH, in each storage, against the oracle and `validate`.
#![no_main]

use boxwood_testkit::model::{run_bvh, run_fuzzed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| run_fuzzed(&[run_bvh::<2>, run_bvh::<3>], input));
