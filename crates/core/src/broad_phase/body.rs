//! What kind of thing a body is.

use crate::Layers;

/// Whether a body moves, and which others it pairs with.
///
/// Two bodies pair when their boxes overlap, at least one is moving, and each is in a layer that the other meets.
///
/// ```
/// use boxwood_core::{Body, Layers};
///
/// const PLAYERS: Layers = Layers::bit(1);
/// const COINS: Layers = Layers::bit(2);
///
/// let coin = Body::fixed().layers(COINS).meets(PLAYERS);
/// assert!(coin.pairs_with(Body::moving().layers(PLAYERS)));
/// assert!(!coin.pairs_with(Body::moving()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Body {
    is_moving: bool,
    layers: Layers,
    meets: Layers,
}

impl Body {
    /// A body that is expected to move. It is in [`Layers::DEFAULT`], and meets all layers.
    #[inline]
    pub const fn moving() -> Self {
        Self { is_moving: true, layers: Layers::DEFAULT, meets: Layers::ALL }
    }

    /// A body that pairs with no other fixed one, and costs a step nothing while it stays put. It may still be moved.
    /// It is in [`Layers::DEFAULT`], and meets all layers.
    ///
    /// ```
    /// # use boxwood_core::Body;
    /// assert!(Body::fixed().pairs_with(Body::moving()));
    /// assert!(!Body::fixed().pairs_with(Body::fixed()));
    /// ```
    #[inline]
    pub const fn fixed() -> Self {
        Self { is_moving: false, ..Self::moving() }
    }

    /// The same body in these layers, which queries also filter by.
    ///
    /// ```
    /// # use boxwood_core::{Aabb2, Body, BroadPhase2, Layers, prelude::*};
    /// const WATER: Layers = Layers::bit(3);
    /// let mut world = BroadPhase2::<4, 4>::new();
    /// world.insert(7, Aabb2::new([0.0; 2], [1.0; 2]), Body::fixed().layers(WATER))?;
    /// assert!(world.only(WATER).query_point([0.5; 2]).eq([7]));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    pub const fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same body, pairing only with those in one of these layers.
    ///
    /// ```
    /// # use boxwood_core::{Body, Layers};
    /// const BULLETS: Layers = Layers::bit(1);
    /// let bullet = Body::moving().layers(BULLETS).meets(!BULLETS);
    /// assert!(bullet.pairs_with(Body::fixed()) && !bullet.pairs_with(bullet));
    /// ```
    #[inline]
    pub const fn meets(self, layers: Layers) -> Self {
        Self { meets: layers, ..self }
    }

    /// Whether it was made by [`moving`](Self::moving).
    #[inline]
    pub const fn is_moving(self) -> bool {
        self.is_moving
    }

    /// What [`layers`](Self::layers) set.
    #[inline]
    pub const fn in_layers(self) -> Layers {
        self.layers
    }

    /// What [`meets`](Self::meets) set.
    #[inline]
    pub const fn met_layers(self) -> Layers {
        self.meets
    }

    /// Whether the two pair when their boxes overlap.
    ///
    /// ```
    /// # use boxwood_core::{Body, Layers};
    /// let ghost = Body::moving().meets(Layers::NONE);
    /// assert!(!Body::moving().pairs_with(ghost)); // each must meet the other
    /// ```
    #[inline]
    pub const fn pairs_with(self, other: Self) -> bool {
        (self.is_moving | other.is_moving) & self.layers.intersects(other.meets) & other.layers.intersects(self.meets)
    }
}

/// A moving body.
impl Default for Body {
    fn default() -> Self {
        Self::moving()
    }
}
