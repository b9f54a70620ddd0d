//! Counts the instructions and the stack that a call takes.
#![allow(unsafe_code, reason = "it reads and writes the unused stack")]

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m::peripheral::{Peripherals, SYST};

/// What fills the unused stack. A word that has changed has been used.
const PAINT: u32 = 0xC0DE_57AC;
/// Several times what any call may use.
const MOST_PAINTED_BYTES: usize = 64 << 10;
/// SysTick counts down, in 24 bits. That is over 600 million instructions on both boards.
const TICK_MASK: u32 = (1 << 24) - 1;
/// Long enough to find a tick's length to a ten-thousandth.
const CALIBRATION_INSTRUCTIONS: u32 = 1_000_000;

/// What some calls took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The mean for a call, with the few that it takes to make it.
    pub instructions: u32,
    /// How far below the caller's frame any of them wrote, in bytes.
    pub stack: usize,
}

/// Measures calls. Under QEMU's `-icount`, SysTick advances with the instructions executed.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    calibration_ticks: u32,
}

impl Meter {
    /// Takes over SysTick, and times a loop of known length with it.
    pub fn take() -> Self {
        let mut timer = Peripherals::take().expect("there is one meter").SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(TICK_MASK);
        timer.clear_current();
        timer.enable_counter();

        let start = SYST::get_current();
        // SAFETY: the loop changes only its counter and the flags.
        unsafe { core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) CALIBRATION_INSTRUCTIONS / 2 => _) };
        Self { calibration_ticks: ticks_since(start) }
    }

    /// Calls `call` with each number below `count`.
    ///
    /// # Panics
    ///
    /// If a call uses all of the stack.
    #[inline(never)]
    pub fn run(&self, count: usize, call: &mut dyn FnMut(usize)) -> Cost {
        // Were it inlined, its frame would be part of this one and go uncounted.
        let call = core::hint::black_box(call);
        let top = cortex_m::register::msp::read() as usize;
        let bottom = cortex_m_rt::heap_start().addr().max(top - MOST_PAINTED_BYTES);
        let mut words = (bottom..top).step_by(size_of::<u32>());
        for word in words.clone() {
            // SAFETY: nothing lives between the statics and the stack pointer, and no interrupt is enabled.
            unsafe { (word as *mut u32).write_volatile(PAINT) };
        }

        let start = SYST::get_current();
        (0..count).for_each(call);
        let ticks = ticks_since(start);

        // SAFETY: these are the words that were painted.
        let deepest = words.find(|&word| unsafe { (word as *const u32).read_volatile() } != PAINT).unwrap_or(top);
        assert!(deepest > bottom, "the stack overflowed");
        let total = u64::from(ticks) * u64::from(CALIBRATION_INSTRUCTIONS) / u64::from(self.calibration_ticks);
        Cost { instructions: (total / count as u64) as u32, stack: top - deepest }
    }
}

fn ticks_since(start: u32) -> u32 {
    start.wrapping_sub(SYST::get_current()) & TICK_MASK
}
