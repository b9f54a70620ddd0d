//! Any calls on the BVH, in each storage, against the oracle and `validate`; and any history, against a new tree.
#![no_main]

use boxwood_testkit::model::{run_bvh, run_fuzzed, run_history};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    run_fuzzed(&[run_bvh::<2>, run_bvh::<3>, run_history::<2, false>, run_history::<3, false>], input);
});
