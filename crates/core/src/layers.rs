//! Sets of layers, for filtering.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// A set of up to 32 layers. An item is in some, and a query can ask for [`only`](crate::Queries::only) some.
///
/// ```
/// use boxwood_core::Layers;
///
/// const WALLS: Layers = Layers::bit(1);
/// const ENEMIES: Layers = Layers::bit(2);
/// assert!((WALLS | ENEMIES).intersects(WALLS));
/// assert!(!(!WALLS).intersects(WALLS));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Layers(u32);

impl Layers {
    /// Layer 0, where an item goes unless it is given others.
    pub const DEFAULT: Self = Self(1);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer. Only a query without a filter sees such an item.
    pub const NONE: Self = Self(0);

    /// The one layer `n`, or [`NONE`](Self::NONE) from 32 on.
    #[inline]
    pub const fn bit(n: u32) -> Self {
        Self(1u32.unbounded_shl(n))
    }

    /// The layers whose bits are set.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// One bit for each layer.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// `self | other`, for constants.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the sets share a layer.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether every layer of `other` is in this set.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl BitOr for Layers {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Layers {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Layers {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitAndAssign for Layers {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl Not for Layers {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
