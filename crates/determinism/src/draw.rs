//! The scenario's input. No choice depends on the width of `usize`.

use core::array;

use boxwood_core::{Aabb, HalfSpace, Layers, Ray, Sphere, Sweep};
use fastrand::Rng;

/// A kind of coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// What a game has, with all the digits that rounding needs to show.
    Level,
    /// Small whole numbers and both zeros, which touch, tie and coincide.
    Grid,
    /// A level so small that its squares are subnormal.
    Tiny,
    /// A level so large that its squares overflow.
    Huge,
    /// Finite numbers of any size.
    Scales,
    /// The ends of the ranges of `f32`, and now and then a number that is not finite.
    Edges,
}

impl Numbers {
    pub const ALL: [Self; 6] = [Self::Level, Self::Grid, Self::Tiny, Self::Huge, Self::Scales, Self::Edges];
}

const EDGES: [f32; 9] =
    [0.0, 0.0, f32::from_bits(1), f32::MIN_POSITIVE, f32::EPSILON, 1.0, 16_777_216.0, 1e38, f32::MAX];

pub struct Draw {
    rng: Rng,
    numbers: Numbers,
}

impl Draw {
    pub fn new(seed: u64, numbers: Numbers) -> Self {
        Self { rng: Rng::with_seed(seed), numbers }
    }

    pub fn below(&mut self, count: u32) -> u32 {
        self.rng.u32(..count)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize]
    }

    /// A number from 0 to 1.
    pub fn share(&mut self) -> f32 {
        self.rng.f32()
    }

    /// How far the numbers go.
    pub fn reach(&self) -> f32 {
        match self.numbers {
            Numbers::Level | Numbers::Grid => 16.0,
            Numbers::Tiny => 1e-20,
            Numbers::Huge => 1e20,
            Numbers::Scales | Numbers::Edges => 1e38,
        }
    }

    /// A number that is not negative, and about `part` of the whole range where that has a meaning.
    pub fn length(&mut self, part: f32) -> f32 {
        let numbers = self.numbers;
        match numbers {
            Numbers::Level | Numbers::Tiny | Numbers::Huge => self.share() * part * self.reach(),
            Numbers::Grid => self.below(1 + (part * self.reach()) as u32) as f32,
            Numbers::Scales => f32::from_bits(self.below(f32::INFINITY.to_bits())),
            Numbers::Edges if self.one_in(64) => self.pick(&[f32::INFINITY, f32::NAN]),
            Numbers::Edges => self.pick(&EDGES),
        }
    }

    pub fn point<const D: usize>(&mut self, part: f32) -> [f32; D] {
        array::from_fn(|_| self.length(part) * self.pick(&[1.0, -1.0]))
    }

    /// A box with sides of up to `part` of the range. Some are flat, with zeros of either sign on either side.
    pub fn aabb<const D: usize>(&mut self, part: f32) -> Aabb<D> {
        let min = self.point(1.0);
        let max = min.map(|low| if self.one_in(8) { low } else { low + self.length(part) });
        Aabb { min, max: max.map(|high| if high == 0.0 { self.pick(&[0.0, -0.0]) } else { high }) }
    }

    /// A direction, often along an axis or a face.
    pub fn direction<const D: usize>(&mut self) -> [f32; D] {
        self.point(1.0).map(|x| if self.one_in(4) { self.pick(&[0.0, -0.0]) } else { x })
    }

    pub fn ray<const D: usize>(&mut self) -> Ray<D> {
        let origin: [f32; D] = self.point(1.0);
        match self.below(4) {
            0 => Ray::between(origin, self.point(1.0)),
            1 => Ray::from_inverse(origin, self.direction()),
            2 => Ray::new(origin, self.direction()).with_range(self.pick(&[-1.0, -0.0, 0.25]), 2.0),
            _ => Ray::new(origin, self.direction()),
        }
    }

    pub fn sweep<const D: usize>(&mut self) -> Sweep<D> {
        Sweep::new(self.aabb(0.25), self.direction())
    }

    pub fn sphere<const D: usize>(&mut self) -> Sphere<D> {
        Sphere::new(self.point(1.0), self.length(0.5))
    }

    pub fn half_spaces<const D: usize>(&mut self) -> [HalfSpace<D>; 3] {
        array::from_fn(|_| HalfSpace::new(self.direction(), self.length(1.0)))
    }

    pub fn layers(&mut self) -> Layers {
        Layers::from_bits(self.below(8))
    }
}
