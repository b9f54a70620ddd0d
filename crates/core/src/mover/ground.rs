//! What a shape stands on.
//!
//! A contact's normal does not tell. A capsule on the edge of a step has a steep one, and a box on a steep slope may have
//! a walkable one from the edge of the tile below. So a point is held just above the contact, and the surface nearest to
//! it is the one that counts.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{max, sqrt};

use super::cast::SAME_FACE;
use super::scene::{Character, Contact, Scene};
use crate::space::vector::{dot, step, sub, times};
use crate::space::{Dim, Gap, SignedDistance, Space};

/// How many contacts are tried as ground, the most level first.
const CANDIDATES: usize = 6;

/// How far from a contact its surface is probed, in skins.
const PROBE: f32 = 2.0;

/// The height above which a probe's normal is upright, but for rounding in the point that it began from.
const LEVEL: f32 = 0.999;

/// A walkable surface that holds the shape.
#[derive(Clone, Copy, Debug)]
pub struct Ground<const D: usize> {
    /// With the normal of the surface.
    pub contact: Contact<D>,
    /// Whether the shape hangs on its edge, and so is lower than it.
    pub is_edge: bool,
}

/// What is within the skin of the shape.
#[derive(Clone, Copy, Debug)]
pub struct Survey<const D: usize> {
    pub ground: Option<Ground<D>>,
    /// How far the ground is, if there is any.
    pub ground_gap: f32,
    pub least_gap: f32,
    /// Whether it overlaps something that is not one-way.
    pub is_stuck: bool,
}

impl<const D: usize> Scene<'_, '_, D>
where
    Dim<D>: Space<D>,
{
    pub fn survey(&mut self) -> Survey<D> {
        let (upright, gaps, least_rise) = (self.character.upright, self.character.gaps, self.least_edge_rise());
        let mut survey = Survey { ground: None, ground_gap: f32::INFINITY, least_gap: f32::INFINITY, is_stuck: false };
        let mut candidates = heapless::Vec::<(Contact<D>, f32), CANDIDATES>::new();
        let rank = |&(contact, gap): &(Contact<D>, f32)| (-upright.height(contact.normal), gap, contact.key);
        self.for_each_contact(gaps.skin + gaps.precision, &mut |piece, gap| {
            let (contact, gap) = (Contact::new(piece.key, gap), gap.distance);
            survey.least_gap = if gap < survey.least_gap { gap } else { survey.least_gap };
            survey.is_stuck |= gap < -4.0 * gaps.precision && !piece.is_one_way;
            let place = candidates.iter().take_while(|better| rank(better) < rank(&(contact, gap))).count();
            if upright.height(contact.normal) >= least_rise && place < CANDIDATES {
                candidates.truncate(CANDIDATES - 1);
                let _ = candidates.insert(place, (contact, gap));
            }
        });
        for &(contact, gap) in &candidates {
            // The nearest contact is no ghost, unless corners touch.
            let is_nearest = gap <= survey.least_gap + gaps.rounding && survey.least_gap > gaps.contact;
            let is_floor = is_nearest && upright.height(contact.normal) > max(SAME_FACE, upright.least_rise);
            if let Some(ground) =
                if is_floor { Some(Ground { contact, is_edge: false }) } else { self.footing(&contact) }
            {
                return Survey { ground: Some(ground), ground_gap: gap, ..survey };
            }
        }
        survey
    }

    /// The least height of a normal at which an edge is under the shape and not beside it: by about a third of a skin, for
    /// a ball.
    pub fn least_edge_rise(&self) -> f32 {
        let character = &self.character;
        let rise = sqrt(0.75 * character.gaps.skin / character.half_width);
        if rise < character.upright.least_rise { rise } else { character.upright.least_rise }
    }

    /// The ground that a contact gives, if it is with a walkable face or the edge of one.
    pub fn footing(&mut self, contact: &Contact<D>) -> Option<Ground<D>> {
        let upright = self.character.upright;
        let rise = upright.height(contact.normal);
        if rise < self.least_edge_rise() {
            return None;
        }
        let mut surface = self.probe(contact, upright.up);
        if rise > SAME_FACE && !upright.is_walkable(surface.normal) {
            // The corner of a flat bottom is at the foot of a wall, or at a seam in it. Only the foot has a floor beside it.
            surface = self.probe(contact, step(upright.facing(sub(self.at, contact.point)), upright.up, 0.25));
        } else if !upright.is_walkable(contact.normal) && upright.height(surface.normal) > LEVEL {
            // Nothing is above the edge, but it may be a ridge with no face to stand on. A low one is a step.
            let behind = self.probe(contact, self.slant(times(upright.facing(contact.normal), -1.0)));
            if upright.is_walkable(behind.normal) || !self.is_step_high(contact.point) {
                surface = behind;
            }
        }
        let is_edge = upright.height(surface.normal) > LEVEL && rise < LEVEL;
        upright.is_walkable(surface.normal).then_some(Ground { contact: surface, is_edge })
    }

    /// Whether the ground under the shape's middle is no more than a step below a point.
    fn is_step_high(&mut self, point: [f32; D]) -> bool {
        let Character { upright, gaps, step_height, .. } = self.character;
        let middle = step(self.at, upright.up, upright.height(sub(point, self.at)));
        let (held, mut is_low) = (Dim::convex_point(middle), false);
        let is_near = |gap: Gap<D>| {
            upright.is_walkable(gap.normal)
                && gap.distance <= (step_height + gaps.skin / 4.0) * upright.height(gap.normal)
        };
        let below = Aabb::from_points([middle, step(middle, upright.up, -step_height)]).expanded(gaps.skin);
        self.nearby.visit(below, |piece| is_low = is_low || piece.gap(&held).is_some_and(is_near));
        is_low
    }

    /// Whether a walkable surface leads up to a contact, as it does to the crest of a ramp and not to the edge of a step.
    pub fn is_on_ramp(&mut self, contact: &Contact<D>) -> bool {
        let upright = self.character.upright;
        upright.is_walkable(self.probe(contact, self.slant(upright.facing(contact.normal))).normal)
    }

    /// Whether the steep face of a contact goes on up to a `height`, in any number of pieces.
    pub fn rises_to(&mut self, contact: &Contact<D>, height: f32) -> bool {
        let (upright, gaps) = (self.character.upright, self.character.gaps);
        let uphill = step(upright.up, contact.normal, -upright.height(contact.normal));
        let on_face = step(contact.point, uphill, (height - upright.height(contact.point)) / upright.height(uphill));
        if !self.character.reach(self.at).expanded(self.character.half_width).contains_point(on_face) {
            return false;
        }
        let (held, mut rises) = (Dim::convex_point(step(on_face, contact.normal, gaps.rest)), false);
        let is_face = |gap: Gap<D>| {
            (gap.distance - gaps.rest).abs() <= gaps.rounding && dot(gap.normal, contact.normal) > SAME_FACE
        };
        self.nearby.visit(Aabb::from_point(on_face).expanded(gaps.skin), |piece| {
            rises = rises || (!piece.is_one_way && piece.gap(&held).is_some_and(is_face));
        });
        rises
    }

    /// The direction that leans toward a `side` halfway between the steepest walkable normal and the level.
    fn slant(&self, side: [f32; D]) -> [f32; D] {
        let upright = &self.character.upright;
        let sine = sqrt((1.0 + sqrt(1.0 - upright.least_rise * upright.least_rise)) / 2.0);
        step(times(side, sine), upright.up, sqrt(1.0 - sine * sine))
    }

    /// Of the surfaces through a contact, the one nearest to a point that is a little way from it in a `direction`.
    fn probe(&mut self, contact: &Contact<D>, direction: [f32; D]) -> Contact<D> {
        let is_along = |it: &Contact<D>, normal| dot(it.normal, normal) > SAME_FACE;
        let far = self.nearest_surface(contact, direction);
        if is_along(&far, contact.normal) || is_along(&far, direction) {
            return far;
        }
        // Just past a seam, rounding can put the edge of one tile nearer than the face of the next, but not at two places.
        Some(self.nearest_surface(contact, times(direction, 0.5)))
            .filter(|near| is_along(near, contact.normal))
            .unwrap_or(far)
    }

    fn nearest_surface(&mut self, contact: &Contact<D>, direction: [f32; D]) -> Contact<D> {
        let Self { ref character, at, ref mut nearby, .. } = *self;
        let gaps = character.gaps;
        let held = step(contact.point, direction, PROBE * gaps.skin);
        let point = Dim::convex_point(held);
        let (mut nearest, mut least) = (*contact, (f32::INFINITY, contact.key));
        nearby.visit(Aabb::from_point(contact.point).expanded(PROBE * gaps.skin), |piece| {
            let is_own = piece.key == contact.key;
            if (is_own || (!piece.is_one_way && piece.bound.height(at) <= PROBE * gaps.skin))
                && let Some(gap) = piece.gap(&point)
                && (is_own || gap.distance + dot(gap.normal, sub(contact.point, held)) <= gaps.rounding)
                && (gap.distance, piece.key) < least
            {
                least = (gap.distance, piece.key);
                nearest = Contact { key: piece.key, normal: gap.normal, point: contact.point };
            }
        });
        nearest
    }
}
