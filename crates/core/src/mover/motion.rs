//! What a move did.

use core::fmt;

use super::planes::{MOST_SURFACES, Upright};
use crate::space::vector::{is_finite, largest, times};
use crate::world::ShapeHit;

/// What [`slide`](crate::CharacterMover::slide) did: how far the shape went, what it met, and what it stands on.
#[derive(Clone, Copy, PartialEq)]
#[must_use = "`slide` moves nothing: add `translation()` to the position"]
pub struct CharacterMotion<const D: usize> {
    translation: [f32; D],
    ground: Option<ShapeHit<D>>,
    hits: [ShapeHit<D>; MOST_SURFACES],
    len: u8,
    is_stuck: bool,
    upright: Upright<D>,
}

/// A [`CharacterMotion`] in the plane.
pub type Motion2 = CharacterMotion<2>;
/// A [`CharacterMotion`] in space.
pub type Motion3 = CharacterMotion<3>;

impl<const D: usize> CharacterMotion<D> {
    pub(super) fn new(
        upright: Upright<D>,
        translation: [f32; D],
        ground: Option<ShapeHit<D>>,
        hits: impl Iterator<Item = ShapeHit<D>>,
        is_stuck: bool,
    ) -> Self {
        let unused = ShapeHit { id: 0, t: 0.0, point: [0.0; D], normal: [0.0; D], part: 0 };
        let mut motion = Self { translation, ground, hits: [unused; MOST_SURFACES], len: 0, is_stuck, upright };
        for (place, hit) in motion.hits.iter_mut().zip(hits) {
            *place = hit;
            motion.len += 1;
        }
        motion
    }

    /// What to add to the shape's position.
    #[inline]
    pub fn translation(&self) -> [f32; D] {
        self.translation
    }

    /// The walkable surface within the skin below where the shape ends, whether or not it moved down. On an edge, the
    /// normal is that of the face. Its `t` is 1.
    #[inline]
    pub fn ground(&self) -> Option<ShapeHit<D>> {
        self.ground
    }

    /// The surfaces that turned or stopped it, the floor included, in order: each once, and at most the last eight. A
    /// hit's `t` is the share of the displacement that had been used. The side of a step that was climbed is no hit.
    #[inline]
    pub fn hits(&self) -> &[ShapeHit<D>] {
        &self.hits[..usize::from(self.len).min(MOST_SURFACES)]
    }

    /// A velocity without what of it points into the [hits](Self::hits). It gains no upward speed: walkable ground takes
    /// only the downward part, so the speed across is kept on a slope.
    ///
    /// ```
    /// # use boxwood::{Body, Circle2, Mover2, Pose2, Segment2, World2};
    /// let mut world = World2::new();
    /// world.insert(1, Segment2::new([-9.0, 3.0], [9.0, 3.0])?, Pose2::IDENTITY, Body::fixed())?;
    ///
    /// let jump = Mover2::new([0.0, 1.0]).slide(&world, &Circle2::new([0.0, 2.0], 0.5)?, [0.5, 1.5]);
    /// assert_eq!(jump.clip([2.0, 6.0]), [2.0, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clip(&self, velocity: impl Into<[f32; D]>) -> [f32; D] {
        let velocity = velocity.into();
        if self.len == 0 || !is_finite(velocity) {
            return velocity;
        }
        // A huge one is turned at a size at which no product overflows.
        let unit = if largest(velocity) > super::LONGEST { (1u64 << 32) as f32 } else { 1.0 };
        times(self.upright.deflect(self.hits().iter().map(|hit| hit.normal), times(velocity, 1.0 / unit)), unit)
    }

    /// Whether it still overlaps something, as when it is crushed between two bodies.
    #[inline]
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }
}

impl<const D: usize> fmt::Debug for CharacterMotion<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(if D == 2 { "Motion2" } else { "Motion3" })
            .field("translation", &self.translation)
            .field("ground", &self.ground)
            .field("hits", &self.hits())
            .field("is_stuck", &self.is_stuck)
            .finish()
    }
}

#[cfg(feature = "defmt")]
impl<const D: usize> defmt::Format for CharacterMotion<D> {
    fn format(&self, f: defmt::Formatter<'_>) {
        let Self { translation, ground, is_stuck, .. } = self;
        defmt::write!(f, "Motion{} {{ translation: {}, ground: {}, ", D, translation, ground);
        defmt::write!(f, "hits: {}, is_stuck: {} }}", self.hits(), is_stuck);
    }
}
