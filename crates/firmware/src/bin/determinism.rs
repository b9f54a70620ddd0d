//! Prints the back end and the digests of the scenario that every target runs.
#![no_std]
#![no_main]

use cortex_m_semihosting::hprintln;

#[cortex_m_rt::entry]
fn main() -> ! {
    hprintln!("{}", boxwood_core::SIMD_BACKEND);
    for chapter in boxwood_determinism::CHAPTERS {
        hprintln!("{} {}", chapter.digest(), chapter.name);
    }
    boxwood_firmware::exit(true)
}
