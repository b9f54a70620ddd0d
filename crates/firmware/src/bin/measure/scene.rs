//! The boxes that the structures are measured on.

use core::array;

use boxwood_core::Aabb;
use fastrand::Rng;

/// The items of a level.
pub const LEVEL_ITEMS: usize = 256;
/// The items of the other scenes: enough to span the range of `f32` in small steps.
pub const AWKWARD_ITEMS: usize = 1024;

/// A way to place boxes. Instructions are counted on a level; the rest make deep trees, to find the peak stack.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// Boxes with sides from 1 to 3, scattered evenly so that each overlaps about one other.
    Level,
    /// Each box holds all before it.
    Growing,
    /// Each box lies in all before it.
    Shrinking,
    /// Small boxes at ever greater distances, which every cut divides unevenly.
    Receding,
    /// One box, many times over.
    Coincident,
}

impl Scene {
    pub const AWKWARD: [Self; 4] = [Self::Growing, Self::Shrinking, Self::Receding, Self::Coincident];

    /// A box around the scene, with room to move.
    pub fn bounds<const D: usize>(self) -> Aabb<D> {
        let side = if self == Self::Level { level_side::<D>() } else { scale(AWKWARD_ITEMS) };
        Aabb::new([0.0; D], [side; D])
    }

    pub fn item<const D: usize>(self, index: usize, rng: &mut Rng) -> Aabb<D> {
        match self {
            Self::Level => {
                let center: [f32; D] = array::from_fn(|_| rng.f32() * level_side::<D>());
                Aabb::from_center_half_size(center, array::from_fn(|_| 0.5 + rng.f32()))
            }
            Self::Growing => Aabb::new([0.0; D], [scale(index); D]),
            Self::Shrinking => Self::Growing.item(AWKWARD_ITEMS - 1 - index, rng),
            Self::Receding => Aabb::new([scale(index); D], [scale(index + 1); D]),
            Self::Coincident => Aabb::new([0.0; D], [1.0; D]),
        }
    }
}

/// Two boxes overlap when their centres are within about 2 on each axis, so this to the power D is near 256 · 4^D.
fn level_side<const D: usize>() -> f32 {
    if D == 2 { 64.0 } else { 25.0 }
}

/// From 2^-120 to 2^120 over the awkward items, in even ratios.
fn scale(index: usize) -> f32 {
    const ONE_EXPONENT: u32 = 1 << (f32::MANTISSA_DIGITS - 1);
    f32::from_bits(7 * ONE_EXPONENT + index as u32 * (240 * ONE_EXPONENT / AWKWARD_ITEMS as u32))
}

/// The box after a frame's motion: up to a twentieth of its size along each axis.
pub fn nudged<const D: usize>(aabb: Aabb<D>, rng: &mut Rng) -> Aabb<D> {
    aabb.translated(aabb.size().map(|side| side * 0.1 * (rng.f32() - 0.5)))
}
