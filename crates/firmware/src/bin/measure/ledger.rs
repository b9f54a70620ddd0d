//! Keeps the figures, holds them to their limits and prints them.

use core::hint::black_box;

use boxwood_firmware::Meter;
use cortex_m_semihosting::{heprintln, hprint, hprintln};

/// The most stack that a query of a tree may use, in bytes.
const QUERY_STACK: usize = 2 << 10;
/// The most that a test of two shapes may use, in 2D and in 3D.
const SHAPE_STACK: [usize; 2] = [3 << 10, 4 << 10];
/// The most that any other call may use.
const OTHER_STACK: usize = 8 << 10;

struct Row {
    name: &'static str,
    /// In 2D and in 3D.
    instructions: [Option<u32>; 2],
    stack: usize,
    stack_limit: usize,
}

pub struct Ledger {
    meter: Meter,
    rows: heapless::Vec<Row, 128>,
    /// The dimension that instructions are now counted for. Without one, only the stack is measured.
    pub dimension: Option<usize>,
    pub passed: bool,
}

impl Ledger {
    pub fn new() -> Self {
        Self { meter: Meter::take(), rows: heapless::Vec::new(), dimension: None, passed: true }
    }

    /// Measures `count` queries, and returns the instructions for one.
    pub fn query<R>(&mut self, name: &'static str, count: usize, mut call: impl FnMut(usize) -> R) -> u32 {
        self.record(name, QUERY_STACK, count, &mut |index| drop(black_box(call(index))))
    }

    /// Measures `count` tests of shapes.
    pub fn shapes<R>(&mut self, name: &'static str, count: usize, mut call: impl FnMut(usize) -> R) {
        let limit = SHAPE_STACK[usize::from(self.dimension == Some(3))];
        self.record(name, limit, count, &mut |index| drop(black_box(call(index))));
    }

    /// Measures `count` calls of any other kind.
    pub fn call<R>(&mut self, name: &'static str, count: usize, mut call: impl FnMut(usize) -> R) {
        self.record(name, OTHER_STACK, count, &mut |index| drop(black_box(call(index))));
    }

    fn record(&mut self, name: &'static str, stack_limit: usize, count: usize, call: &mut dyn FnMut(usize)) -> u32 {
        let cost = self.meter.run(count, call);
        let index = self.rows.iter().position(|row| row.name == name).unwrap_or_else(|| {
            assert!(self.rows.push(Row { name, instructions: [None; 2], stack: 0, stack_limit }).is_ok());
            self.rows.len() - 1
        });
        let row = &mut self.rows[index];
        row.stack = row.stack.max(cost.stack);
        if let Some(dimension) = self.dimension {
            row.instructions[dimension - 2] = Some(cost.instructions);
        }
        cost.instructions
    }

    /// Fails the run if a figure is above its limit.
    pub fn require(&mut self, name: &str, unit: &str, figure: usize, limit: usize) {
        if figure > limit {
            heprintln!("{}: {} {}, and the limit is {}", name, figure, unit, limit);
            self.passed = false;
        }
    }

    /// Prints a Markdown row for each call, with its instructions in 2D and 3D and its stack. Returns the verdict.
    pub fn close(mut self) -> bool {
        for row in core::mem::take(&mut self.rows) {
            hprint!("| {} |", row.name);
            for instructions in row.instructions {
                instructions.map_or_else(|| hprint!(" |"), |count| hprint!(" {} |", count));
            }
            hprintln!(" {} |", row.stack);
            self.require(row.name, "bytes of stack", row.stack, row.stack_limit);
        }
        self.passed
    }
}
