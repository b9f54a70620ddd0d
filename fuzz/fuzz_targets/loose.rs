//! Any calls on the loose trees, in each storage, against the oracle and `validate`; any history, against a new tree.
#![no_main]

use boxwood_testkit::model::{run_fuzzed, run_history, run_loose};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    run_fuzzed(&[run_loose::<2>, run_loose::<3>, run_history::<2, true>, run_history::<3, true>], input);
});
