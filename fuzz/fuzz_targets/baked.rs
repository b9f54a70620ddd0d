//! Any input to a bake, and any damage to its bytes: what opens answers as a scan does.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| boxwood_testkit::mesh_oracle::check_baked_input(input));
