//! One scenario over every structure, query and pair of shapes, whose results must be the same on every target.
//!
//! It writes each result as a line of text. `Debug` gives every `f32` digits of its own and shows the sign of zero, so
//! equal text means equal bits, but for those inside a NaN. `.ci/determinism` compares the text's [`Digest`] between
//! targets. Where that differs, `diff` on the text finds the call.
#![no_std]

mod baked;
mod digest;
mod draw;
mod mover;
mod primitives;
mod queries;
mod shapes;
mod shapes3;
mod structures;
mod worlds;

use core::fmt::{self, Write};

pub use digest::Digest;
use draw::{Draw, Numbers};
use structures::{CAPACITY, LARGE_CAPACITY, LARGE_PAIRS, PAIRS};

/// A part of the scenario.
#[derive(Clone, Copy, Debug)]
pub struct Chapter {
    /// What it is about.
    pub name: &'static str,
    script: fn(&mut Log<'_>, &mut Draw) -> fmt::Result,
}

/// The whole scenario. A chapter whose name ends in `growing` needs `std`.
pub const CHAPTERS: &[Chapter] = &[
    Chapter { name: "primitives 2D", script: primitives::any_dimension::<2> },
    Chapter { name: "primitives 3D", script: primitives::any_dimension::<3> },
    Chapter { name: "frustums", script: primitives::frustums },
    Chapter { name: "shapes", script: shapes::singles },
    Chapter { name: "shape pairs", script: shapes::pairs },
    Chapter { name: "3D shapes", script: shapes3::singles },
    Chapter { name: "3D shape pairs", script: shapes3::pairs },
    #[cfg(feature = "std")]
    Chapter { name: "hull growing", script: shapes3::baking },
    Chapter { name: "BVH 2D", script: structures::bvh::<2, CAPACITY> },
    Chapter { name: "BVH 3D", script: structures::bvh::<3, CAPACITY> },
    Chapter { name: "loose tree 2D", script: structures::loose::<2, CAPACITY> },
    Chapter { name: "loose tree 3D", script: structures::loose::<3, CAPACITY> },
    Chapter { name: "dynamic tree 2D", script: structures::dynamic::<2> },
    Chapter { name: "dynamic tree 3D", script: structures::dynamic::<3> },
    Chapter { name: "broad phase 2D", script: structures::broad::<2, CAPACITY, PAIRS> },
    Chapter { name: "broad phase 3D", script: structures::broad::<3, CAPACITY, PAIRS> },
    Chapter { name: "sweep and prune 2D", script: structures::sweep_and_prune::<2> },
    Chapter { name: "sweep and prune 3D", script: structures::sweep_and_prune::<3> },
    Chapter { name: "large BVH 2D", script: structures::bvh::<2, LARGE_CAPACITY> },
    Chapter { name: "large BVH 3D", script: structures::bvh::<3, LARGE_CAPACITY> },
    Chapter { name: "large loose tree", script: structures::loose::<2, LARGE_CAPACITY> },
    Chapter { name: "large broad phase", script: structures::broad::<3, LARGE_CAPACITY, LARGE_PAIRS> },
    Chapter { name: "baked", script: baked::saved },
    #[cfg(feature = "std")]
    Chapter { name: "baked growing", script: baked::baking },
    Chapter { name: "world 2D", script: worlds::flat },
    Chapter { name: "world 3D", script: worlds::solid },
    Chapter { name: "mover 2D", script: mover::flat },
    Chapter { name: "mover 3D", script: mover::solid },
    Chapter { name: "borrowed", script: structures::borrowed },
    #[cfg(feature = "std")]
    Chapter { name: "growing", script: structures::growing },
];

impl Chapter {
    /// Writes the results for each kind of number.
    ///
    /// # Errors
    ///
    /// If `out` refuses them.
    pub fn write(&self, out: &mut dyn Write) -> fmt::Result {
        for (seed, numbers) in (1..).zip(Numbers::ALL) {
            writeln!(out, "# {}, {numbers:?}", self.name)?;
            (self.script)(&mut Log(out), &mut Draw::new(seed, numbers))?;
        }
        Ok(())
    }

    /// The digest of what [`write`](Self::write) writes.
    pub fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        self.write(&mut digest).expect("a digest takes any text");
        digest
    }
}

/// Where a script puts its results.
struct Log<'a>(&'a mut dyn Write);

impl Log<'_> {
    fn value(&mut self, call: &str, value: impl fmt::Debug) -> fmt::Result {
        writeln!(self.0, "{call}: {value:?}")
    }

    fn list(&mut self, call: &str, values: impl IntoIterator<Item = impl fmt::Debug>) -> fmt::Result {
        write!(self.0, "{call}:")?;
        values.into_iter().try_for_each(|value| write!(self.0, " {value:?}"))?;
        writeln!(self.0)
    }
}
