//! Any calls on the broad phase, in each storage, and on the sweep and prune, against the oracle and `validate`; and
//! histories, against their work.
#![no_main]

use boxwood_testkit::model::{Runner, run_broad_history, run_broad_phase, run_fuzzed, run_sweep_and_prune};

const RUNNERS: [Runner; 6] = [
    run_broad_phase::<2>,
    run_broad_phase::<3>,
    run_broad_history::<2>,
    run_broad_history::<3>,
    run_sweep_and_prune::<2>,
    run_sweep_and_prune::<3>,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| run_fuzzed(&RUNNERS, input));
