//! Prints what each part of the library costs in RAM, instructions and stack, at the size that firmware uses it.
//!
//! Each line is the name of the program that weighs the part's flash, and then cells for a Markdown row.
#![no_std]
#![no_main]

mod boxes;
mod shapes;

use core::hint::black_box;

use boxwood_firmware::{Cost, Meter, exit};
use cortex_m_semihosting::{hprint, hprintln};

struct Part {
    /// The program that weighs it, or `-`.
    program: &'static str,
    name: &'static str,
    /// What is counted.
    work: &'static str,
    ram: usize,
    /// The RAM for each further item of capacity, in 2D and in 3D.
    ram_per_item: Option<[usize; 2]>,
}

impl Part {
    fn print(&self, cost: Cost) {
        hprint!("{}|{}|{}|{}|", self.program, self.name, self.work, self.ram);
        self.ram_per_item.inspect(|[plane, space]| hprint!("{}, {}", plane, space));
        hprintln!("|{}|{}", cost.instructions, cost.stack);
    }

    /// Prints the mean cost of `count` calls.
    fn measure<R>(&self, meter: Meter, count: usize, mut call: impl FnMut(usize) -> R) {
        self.print(meter.run(count, &mut |index| drop(black_box(call(index)))));
    }
}

/// [`Part::ram_per_item`], of two types whose capacity is `N`.
macro_rules! ram_per_item {
    ($plane:ty, $space:ty) => {{
        const fn sizes<const N: usize>() -> [usize; 2] {
            [size_of::<$plane>(), size_of::<$space>()]
        }
        Some([0, 1].map(|at| (sizes::<2048>()[at] - sizes::<1024>()[at]).div_ceil(1024)))
    }};
}
use ram_per_item;

#[cortex_m_rt::entry]
fn main() -> ! {
    let meter = Meter::take();
    boxes::measure(meter);
    shapes::measure(meter);
    exit(true)
}
