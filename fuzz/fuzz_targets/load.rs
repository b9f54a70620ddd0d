//! Loading: any bytes, and any damage to a valid file, give a sound structure or an error.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| boxwood_interop::check_damaged_files(input));
