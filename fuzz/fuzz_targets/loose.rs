//! Any calls on the loose quadtree and octree, in each storage, against the oracle and `validate`.
#![no_main]

use boxwood_testkit::model::{run_fuzzed, run_loose};

libfuzzer_sys::fuzz_target!(|input: &[u8]| run_fuzzed(&[run_loose::<2>, run_loose::<3>], input));
