//! What the programs share: a way to stop the emulator, a [`Meter`], a [`Crowd`], and the least use of a tree.
#![no_std]

mod crowd;
mod meter;
mod smallest;

use core::panic::PanicInfo;

use cortex_m_semihosting::{debug, heprintln};

pub use crowd::Crowd;
pub use meter::{Cost, Meter};
pub use smallest::exercise;

/// Stops the emulator, whose exit status is the verdict.
pub fn exit(passed: bool) -> ! {
    loop {
        debug::exit(if passed { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    heprintln!("{}", info);
    exit(false)
}

#[allow(unsafe_code, reason = "the runtime wants this handler marked unsafe")]
#[cortex_m_rt::exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    exit(false)
}
