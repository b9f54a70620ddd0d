//! A shape on its way among the pieces near it, and the distances that it keeps from them.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{max, min, per_axis};

use super::nearby::{Nearby, Piece};
use super::planes::Upright;
use crate::space::vector::negated;
use crate::space::{ConvexOf, Dim, Gap, SignedDistance, Space};

/// The most one-way meshes that a shape is known to be inside. In any more, each part counts on its own.
const MOST_ENTERED: usize = 4;

/// The gaps that a move goes by, all inside the skin.
///
/// A shape stops at `rest` from a surface, but only a path that would come within `contact` is stopped. So the next tile
/// of a floor, which it passes at `rest`, is never met, and no rounding short of the difference changes that.
#[derive(Clone, Copy, Debug)]
pub struct Gaps {
    pub skin: f32,
    pub rest: f32,
    /// It is lower in a passage that leaves no more room.
    pub contact: f32,
    /// What rounding may have done to a surface. The skin is 16 ulps at least, so this is two.
    pub rounding: f32,
    /// How closely a gap is sought.
    pub precision: f32,
}

impl Gaps {
    pub fn new(skin: f32) -> Self {
        Self { skin, rest: skin / 2.0, contact: skin / 4.0, rounding: skin / 8.0, precision: skin / 64.0 }
    }
}

/// Where the shape meets a piece, or nearly does.
#[derive(Clone, Copy, Debug)]
pub struct Contact<const D: usize> {
    /// The piece's.
    pub key: (u64, u32),
    /// Toward the shape.
    pub normal: [f32; D],
    /// On the piece.
    pub point: [f32; D],
}

impl<const D: usize> Contact<D> {
    #[inline]
    pub fn new(key: (u64, u32), gap: &Gap<D>) -> Self {
        Self { key, normal: gap.normal, point: gap.point }
    }
}

/// The moving shape, where it began, and the rules that it moves by.
pub struct Character<'a, const D: usize>
where
    Dim<D>: Space<D> + 'a,
{
    pub shape: ConvexOf<'a, D>,
    pub aabb: Aabb<D>,
    /// Half of its least width, and no less than a few skins.
    pub half_width: f32,
    pub upright: Upright<D>,
    pub gaps: Gaps,
    pub step_height: f32,
    /// The one-way bodies that it began inside.
    pub entered: heapless::Vec<u64, MOST_ENTERED>,
}

impl<'a, const D: usize> Character<'a, D>
where
    Dim<D>: Space<D>,
{
    #[inline]
    pub fn new(shape: ConvexOf<'a, D>, aabb: Aabb<D>, upright: Upright<D>, gaps: Gaps, step_height: f32) -> Self {
        let mut half_width = aabb.half_size().into_iter().fold(f32::MAX, min);
        // If up is oblique, the box of a shape that stands upright is wider than the shape.
        if upright.up.iter().filter(|&&part| part != 0.0).count() > 1 {
            for axis in 0..D {
                let side = upright.facing(per_axis(|i| f32::from(i == axis)));
                let across = (Dim::support(&shape, side) + Dim::support(&shape, negated(side))) / 2.0;
                half_width = if side == [0.0; D] { half_width } else { min(across, half_width) };
            }
        }
        let half_width = max(half_width, 8.0 * gaps.skin);
        Self { shape, aabb, half_width, upright, gaps, step_height, entered: heapless::Vec::new() }
    }

    /// A box around all that is within two skins of the shape, when that is `at` an offset.
    #[inline]
    pub fn reach(&self, at: [f32; D]) -> Aabb<D> {
        self.aabb.translated(at).expanded(2.0 * self.gaps.skin)
    }

    /// The height of its lowest point.
    pub fn feet(&self, at: [f32; D]) -> f32 {
        self.upright.height(at) - Dim::support(&self.shape, negated(self.upright.up))
    }

    /// Whether a piece counts, given its gap now. A one-way piece must be met from above, and have been clear all along.
    pub fn heeds(&self, piece: &Piece<'_, D>, gap: &Gap<D>) -> bool {
        let is_clear = |gap: &Gap<D>| gap.distance >= -self.gaps.rounding;
        !piece.is_one_way
            || (self.upright.is_walkable(gap.normal)
                && is_clear(gap)
                && !self.entered.contains(&piece.key.0)
                && piece.gap(&self.shape).is_some_and(|start| is_clear(&start)))
    }
}

/// A character, how far it has moved, and what is near it.
pub struct Scene<'a, 'w, const D: usize>
where
    Dim<D>: Space<D> + 'a,
{
    pub character: Character<'a, D>,
    pub at: [f32; D],
    pub nearby: Nearby<'a, 'w, D>,
    /// How many straight moves have been tried.
    pub sweeps: u32,
}

impl<const D: usize> Scene<'_, '_, D>
where
    Dim<D>: Space<D>,
{
    /// Finds the one-way meshes that cut through the lower half of the shape. A mesh is hollow, so a jump that ended
    /// inside a thick platform would land on its underside. One that cuts higher up is another platform, overhead.
    pub fn note_entered(&mut self) {
        let Self { character, nearby, .. } = self;
        nearby.visit(character.reach([0.0; D]), |piece| {
            if piece.is_one_way
                && !character.entered.contains(&piece.key.0)
                && piece.support(negated(character.upright.up)) >= -character.gaps.skin
                && piece.gap(&character.shape).is_some_and(|gap| gap.distance < -character.gaps.rounding)
            {
                let _ = character.entered.push(piece.key.0);
            }
        });
    }

    /// Offers `visit` each piece that counts, and is no more than `within` from the shape, with its gap.
    pub fn for_each_contact(&mut self, within: f32, visit: &mut dyn FnMut(&Piece<'_, D>, &Gap<D>)) {
        let Self { ref character, at, ref mut nearby, .. } = *self;
        nearby.visit(character.reach(at), |piece| {
            if piece.bound.height(at) <= within + character.gaps.precision
                && let Some(gap) = piece.measure(&character.shape, at)
                && gap.distance <= within
                && character.heeds(piece, &gap)
            {
                visit(piece, &gap);
            }
        });
    }
}
