//! Bytes, read as choices.

use crate::Rng;

/// The choices of one call. Once its bytes run out it goes on with numbers seeded by them, so that a fuzzer can steer
/// every bit, and a property test needs only a seed.
#[derive(Clone, Debug)]
pub struct Tape<'a> {
    bytes: &'a [u8],
    sequel: Rng,
    pub(super) style: Style,
}

/// What the values of one run look like. A run keeps to one style, so that its items meet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// Where coordinates come from.
    pub numbers: Numbers,
    /// Where ids come from.
    pub ids: Ids,
}

/// A kind of coordinate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbers {
    /// Small whole numbers, which touch, tie and coincide.
    Grid,
    /// What a game has: small boxes spread over a level.
    Level,
    /// Any size from subnormal to the largest.
    Scales,
    /// The ends of the ranges of `f32`, and their neighbours.
    Edges,
    /// Any bit pattern.
    Bits,
    /// All of the above.
    #[default]
    Mixed,
}

/// A kind of id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ids {
    /// Counted up from zero.
    #[default]
    Dense,
    /// Counted down from `u32::MAX`.
    Highest,
    /// Multiples of two to this power, which collide in a weak hash.
    Strided(u32),
    /// Any.
    Random,
}

impl Numbers {
    /// Every kind but [`Mixed`](Self::Mixed).
    pub const PLAIN: [Self; 5] = [Self::Grid, Self::Level, Self::Scales, Self::Edges, Self::Bits];
}

impl<'a> Tape<'a> {
    /// A tape in the default style.
    pub fn new(bytes: &'a [u8]) -> Self {
        let seed = bytes.iter().fold(0, |seed, &byte| Rng::new(seed ^ u64::from(byte)).u64());
        Self { bytes, sequel: Rng::new(seed), style: Style::default() }
    }

    /// A tape with no bytes of its own.
    pub fn seeded(seed: u64) -> Self {
        Self { bytes: &[], sequel: Rng::new(seed), style: Style::default() }
    }

    /// The same tape in another style.
    #[must_use]
    pub fn in_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The same tape in a style that it chooses itself.
    #[must_use]
    pub fn in_any_style(mut self) -> Self {
        use Numbers::*;
        let numbers = self.pick(&[Grid, Grid, Level, Level, Scales, Edges, Bits, Mixed, Mixed]);
        let stride = Ids::Strided(1 + self.below(22) as u32);
        let ids = self.pick(&[Ids::Dense, Ids::Highest, stride, Ids::Random]);
        self.in_style(Style { numbers, ids })
    }

    /// The next byte.
    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or_else(|| self.sequel.u64() as u8)
    }

    /// The next four bytes.
    pub fn bits(&mut self) -> u32 {
        if self.bytes.is_empty() {
            return self.sequel.u64() as u32;
        }
        u32::from_le_bytes([(); 4].map(|()| self.byte()))
    }

    /// A number in `0..count`, or zero if that is empty.
    pub fn below(&mut self, count: usize) -> usize {
        let choice = if count <= 64 { self.byte().into() } else { self.bits() as usize };
        choice % count.max(1)
    }

    /// True about once in `count` times.
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// One of the options.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}
