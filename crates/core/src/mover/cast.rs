//! A straight move to the first surface, by conservative advancement to a gap that is not zero.
//!
//! Pieces are ranked by when the path, carried on a little, would reach the contact gap, and give their normal there. The
//! first to do so is the nearest of all, so its normal is that of the whole surface and no ghost. The move is then taken
//! back to where it is at the resting gap from that plane.

use boxwood_geom::internal::{max, min};

use super::nearby::Piece;
use super::planes::Plane;
use super::scene::{Character, Contact, Scene};
use crate::space::vector::{add, dot, largest, length, normalized, step, sub, times};
use crate::space::{Dim, Gap, Space};

/// Enough for the slowest case: a curve that is only grazed, to which each step halves the way.
const MOST_STEPS: usize = 32;

/// How far a path is carried on, in skins. A move too short to reach the contact gap still stops at the resting gap.
const LOOK_AHEAD: f32 = 32.0;

/// A long move is tried in legs, each this many times the last, so that what is far behind a wall is never gathered.
const LEG_GROWTH: f32 = 8.0;

/// The cosine above which two normals are those of one flat face.
pub const SAME_FACE: f32 = 1.0 - 1.0 / 65536.0;

/// What stopped a move.
#[derive(Clone, Copy)]
pub struct Hit<'w, const D: usize>
where
    Dim<D>: Space<D>,
{
    pub contact: Contact<D>,
    pub piece: Piece<'w, D>,
    /// The share of the move that was made.
    pub share: f32,
}

struct Path<const D: usize> {
    from: [f32; D],
    direction: [f32; D],
    length: f32,
}

/// How the shape lies to a piece, `distance` along a path.
#[derive(Clone, Copy)]
struct Sample<const D: usize> {
    distance: f32,
    gap: Gap<D>,
    /// How fast the gap closes.
    closing: f32,
}

impl<const D: usize> Sample<D> {
    /// How far along the path its plane is at a given gap.
    fn distance_at(&self, gap: f32) -> f32 {
        self.distance + (self.gap.distance - gap) / self.closing
    }
}

impl<'w, const D: usize> Scene<'_, 'w, D>
where
    Dim<D>: Space<D>,
{
    /// Moves the shape by `displacement`, or until it meets something.
    pub fn advance(&mut self, displacement: [f32; D]) -> Option<Hit<'w, D>> {
        let (direction, whole) = (normalized(displacement)?, length(displacement));
        self.sweeps += 1;
        let mut leg = LEG_GROWTH * (largest(self.character.aabb.half_size()) + self.character.gaps.skin);
        loop {
            let path = Path { from: self.at, direction, length: min(leg, whole) };
            if let Some((piece, sample)) = self.first_contact(&path) {
                // A shape that is all but at rest stays where it is, or rounding would shake it.
                let gaps = &self.character.gaps;
                let is_at_rest = sample.distance_at(gaps.rest + gaps.rounding) <= 0.0;
                let distance = if is_at_rest { 0.0 } else { min(sample.distance_at(gaps.rest), path.length) };
                self.at = step(self.at, direction, distance);
                return Some(Hit { contact: Contact::new(piece.key, &sample.gap), piece, share: distance / whole });
            }
            if leg >= whole {
                self.at = add(self.at, displacement);
                return None;
            }
            leg *= LEG_GROWTH;
        }
    }

    fn first_contact(&mut self, path: &Path<D>) -> Option<(Piece<'w, D>, Sample<D>)> {
        let character = &self.character;
        let swept = character.reach(path.from).union(character.reach(step(path.from, path.direction, path.length)));
        let (mut first, mut least) = (None, (f32::INFINITY, (u64::MAX, u32::MAX)));
        self.nearby.visit(swept, |piece| {
            if !character.is_clear_of(&piece.bound, path)
                && let Some((distance, sample)) = character.approach(piece, path, least.0)
                && (distance, piece.key) < least
            {
                (first, least) = (Some((*piece, sample)), (distance, piece.key));
            }
        });
        first
    }
}

impl<const D: usize> Character<'_, D>
where
    Dim<D>: Space<D>,
{
    /// Whether a lower bound on the gap to a piece shows that it does not stop a path.
    #[inline]
    fn is_clear_of(&self, bound: &Plane<D>, path: &Path<D>) -> bool {
        let closing = max(-dot(bound.normal, path.direction), 0.0);
        let least = bound.height(path.from) - closing * path.length;
        least >= self.gaps.rest || least - closing * (LOOK_AHEAD * self.gaps.skin) >= self.gaps.contact
    }

    fn sample(&self, piece: &mut Piece<'_, D>, path: &Path<D>, distance: f32, aside: [f32; D]) -> Option<Sample<D>> {
        let at = add(step(path.from, path.direction, distance), aside);
        let gap = piece.measure(&self.shape, at)?;
        let gap = Gap { distance: gap.distance - dot(gap.normal, aside), ..gap };
        Some(Sample { distance, gap, closing: -dot(gap.normal, path.direction) })
    }

    /// Whether going on from a sample takes the shape nearer to the piece than it may be.
    fn is_threat(&self, sample: &Sample<D>, path: &Path<D>) -> bool {
        let (gaps, left) = (&self.gaps, path.length - sample.distance);
        let far = left + LOOK_AHEAD * gaps.skin;
        sample.closing * (path.length + LOOK_AHEAD * gaps.skin) > gaps.precision
            && sample.gap.distance - sample.closing * left < gaps.rest
            && sample.gap.distance - sample.closing * far < gaps.contact
    }

    /// How far along a path a piece is at the contact gap, if that is by `limit`, and the plane that stops the shape.
    #[inline(never)]
    fn approach(&self, piece: &mut Piece<'_, D>, path: &Path<D>, limit: f32) -> Option<(f32, Sample<D>)> {
        let gaps = &self.gaps;
        let start = self.sample(piece, path, 0.0, [0.0; D]).filter(|start| self.is_threat(start, path))?;
        let (mut last, mut is_flat) = (start, false);
        for _ in 0..MOST_STEPS {
            // Far along, a step is cut by what rounding may add to it, so that it never crosses a thin wall.
            let blur = |distance: f32| 8.0 * f32::EPSILON * distance;
            let distance = last.distance_at(gaps.contact);
            if distance > limit + gaps.precision + blur(distance) {
                return None;
            }
            if last.gap.distance <= gaps.contact + gaps.precision + 2.0 * blur(last.distance) {
                break;
            }
            let next = self.sample(piece, path, distance - blur(distance), [0.0; D])?;
            if !self.is_threat(&next, path) {
                // Only the rounding of a huge piece takes it past the contact gap. The way that it came still holds.
                if next.gap.distance < gaps.contact - gaps.rounding && distance < path.length {
                    break;
                }
                return None;
            }
            (last, is_flat) = (next, dot(next.gap.normal, last.gap.normal) > SAME_FACE);
        }
        let plane = if is_flat { last } else { self.past_seam(piece, path, last) };
        let counts = self.heeds(piece, &Gap { distance: start.gap.distance, ..plane.gap });
        (counts && self.is_threat(&plane, path)).then(|| (last.distance_at(gaps.contact), plane))
    }

    /// A tile that rounding has left proud of its neighbour is met at its edge. Just ahead its face gives the normal, and
    /// that plane will do if it is nearly as far from the shape.
    fn past_seam(&self, piece: &mut Piece<'_, D>, path: &Path<D>, edge: Sample<D>) -> Sample<D> {
        let give = max(self.gaps.contact / 2.0, self.gaps.precision);
        normalized(sub(path.direction, times(edge.gap.normal, -edge.closing)))
            .filter(|_| edge.closing < SAME_FACE)
            .and_then(|along| self.sample(piece, path, edge.distance, times(along, self.gaps.skin / 4.0)))
            .filter(|face| face.closing < edge.closing && face.gap.distance >= edge.gap.distance - give)
            .unwrap_or(edge)
    }
}
