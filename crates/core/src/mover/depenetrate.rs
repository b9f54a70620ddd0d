//! Moving a shape out of what it overlaps, or is too near to slide along.
//!
//! It is a cutting-plane method. The deepest contact adds its plane, and the shape heads for the nearest place in front of
//! all the planes so far. The deepest contact is no ghost, and a wedge takes two planes and not a long zigzag.

use boxwood_geom::internal::{max, min};

use super::ground::Survey;
use super::planes::{Plane, nearest_in_front};
use super::scene::Scene;
use crate::space::vector::{length, step, sub};
use crate::space::{Dim, Gap, SignedDistance, Space};

const MOST_PLANES: usize = 16;

/// How many times its depth a shape may be moved. That frees it from a wedge of 4°.
const MOST_LEVERAGE: f32 = 32.0;

/// The share of the gap sought that is enough, so that a shape which rounding has moved is left alone.
const ENOUGH: f32 = 0.75;

impl<const D: usize> Scene<'_, '_, D>
where
    Dim<D>: Space<D>,
{
    /// Takes a shape that has not moved yet to the resting gap from everything, or as near to that as there is room for.
    pub fn depenetrate(&mut self, survey: Survey<D>) -> Survey<D> {
        let gaps = self.character.gaps;
        if survey.least_gap >= ENOUGH * gaps.rest - gaps.precision {
            return survey;
        }
        let limit = 2.0 * gaps.skin + MOST_LEVERAGE * max(-survey.least_gap, 0.0);
        // Straight up is tried first, so that it does not creep down a slope.
        for (gap, lifts) in [(gaps.rest, true), (gaps.rest, false), (gaps.rest / 4.0, false), (0.0, false)] {
            if self.push_out(gap, lifts, limit) {
                break;
            }
            self.at = [0.0; D];
        }
        let survey = self.survey();
        let room = max(survey.least_gap, 0.0);
        if room < ENOUGH * gaps.rest - gaps.precision {
            self.character.gaps.contact = min(gaps.contact, room / 2.0 - 2.0 * gaps.precision);
        }
        survey
    }

    /// Heads for a place at `gap` from everything. Returns `false` if there is none within `limit`.
    fn push_out(&mut self, gap: f32, lifts: bool, limit: f32) -> bool {
        let (upright, within) = (self.character.upright, ENOUGH * gap - self.character.gaps.precision);
        let mut planes = heapless::Vec::<Plane<D>, MOST_PLANES>::new();
        while !planes.is_full() {
            let Some(Gap { normal, distance: least, .. }) = self.deepest(within) else { break };
            let _ = planes.push(if lifts && upright.is_walkable(normal) {
                Plane::below(self.at, upright.up, (least - gap) / upright.height(normal))
            } else {
                Plane::below(self.at, normal, least - gap)
            });
            let Some(target) = nearest_in_front(&planes, [0.0; D]).filter(|&it| length(it) <= limit) else {
                return false;
            };
            // In short steps it overlaps a thin wall, which then adds its plane, before it can be through it.
            let way = sub(target, self.at);
            self.at =
                step(self.at, way, min(self.character.half_width / 2.0 / max(length(way), f32::MIN_POSITIVE), 1.0));
        }
        true
    }

    /// The deepest contact, if it is `within` a gap. A box that touches a floor is as near to the corner of the next tile,
    /// whose normal may be a ghost, so of those that are as deep the one nearest to the shape's middle is taken.
    fn deepest(&mut self, within: f32) -> Option<Gap<D>> {
        let mut least = f32::INFINITY;
        self.for_each_contact(within, &mut |_, gap| least = min(gap.distance, least));
        let (middle, tied) = (Dim::convex_point(self.at), min(least + 2.0 * self.character.gaps.rounding, within));
        let (mut deepest, mut best) = (None, (f32::INFINITY, (u64::MAX, u32::MAX)));
        self.for_each_contact(tied, &mut |piece, gap| {
            let rank = (piece.gap(&middle).map_or(f32::MAX, |it| it.distance), piece.key);
            if rank < best {
                (deepest, best) = (Some(*gap), rank);
            }
        });
        deepest
    }
}
