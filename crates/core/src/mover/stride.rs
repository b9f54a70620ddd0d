//! A move over the ground: along walls, up slopes and onto steps.

use boxwood_geom::internal::{max, min};

use super::cast::{Hit, SAME_FACE};
use super::planes::{Normals, remember};
use super::scene::Contact;
use super::slide::Slide;
use crate::space::vector::{dot, length, step, sub, times};
use crate::space::{Dim, Space};

/// The most straight moves in a stride. A slope of many small parts takes two for each sixteenth of the shape's width.
const MOST_LEGS: usize = 24;

/// The most tries at one step, and the most walls that a try slides along.
const STEP_TRIES: usize = 6;
const STEP_WALLS: usize = 3;

/// Why a try at a step failed.
#[derive(Clone, Copy, PartialEq)]
enum Stumble {
    /// Lifted, it could still not go on.
    Blocked,
    TooHigh,
    Steep,
}

/// A step to be tried: up, forward and down.
#[derive(Clone, Copy)]
struct Step<const D: usize> {
    lift: f32,
    forward: [f32; D],
    /// The level direction into the step.
    inward: [f32; D],
    /// Where it was met, and the greatest height that its top may have there.
    edge: [f32; D],
    limit: f32,
}

impl<'w, const D: usize> Slide<'_, 'w, D>
where
    Dim<D>: Space<D>,
{
    /// Moves across by `wish`, from `ground`. It follows a slope up, and keeps its speed across.
    pub fn stride(&mut self, wish: [f32; D], mut ground: Contact<D>) {
        let (upright, gaps) = (self.scene.character.upright, self.scene.character.gaps);
        // The plane that it moves in, and the height at which the piece with that plane has ended.
        let level = (upright.up, f32::INFINITY);
        let ((mut floor, mut crest), mut walls, mut left) = (level, Normals::new(), 1.0);
        for _ in 0..MOST_LEGS {
            let across = upright.steer(&walls, floor, times(wish, left));
            let rise = if floor == upright.up { 0.0 } else { -dot(floor, across) / upright.height(floor) };
            let room = max(crest - upright.height(self.scene.at), 0.0);
            let share = if rise > room { room / rise } else { 1.0 };
            let Some(hit) = self.scene.advance(times(step(across, upright.up, rise), share)) else {
                if share == 1.0 {
                    return;
                }
                ((floor, crest), left) = (level, left * (1.0 - share));
                continue;
            };
            let (contact, rest) = (hit.contact, 1.0 - share * hit.share);
            left *= rest;
            let limit = self.step_limit(&ground, contact.point);
            let is_low = upright.height(contact.point) <= limit;
            let is_walkable = upright.is_walkable(contact.normal);
            if is_walkable && (is_low || hit.piece.is_one_way || self.scene.is_on_ramp(&contact)) {
                let to_top = hit.piece.support(upright.up) + gaps.rest - self.scene.character.feet(self.scene.at);
                let climb = max(to_top, self.scene.character.half_width / 8.0);
                (floor, crest) = (contact.normal, upright.height(self.scene.at) + climb);
                // The normal of an edge says nothing of how the ground goes on.
                let is_known = dot(contact.normal, ground.normal) > SAME_FACE;
                let face = if is_known { Some(contact) } else { self.scene.footing(&contact).map(|it| it.contact) };
                ground = face.unwrap_or(Contact { normal: upright.up, ..contact });
                self.record(contact, left);
            } else if is_low && let Some((used, top)) = self.climb(&hit, times(across, rest), limit, &mut walls) {
                ((floor, crest), ground, left) = (level, top.unwrap_or(ground), left * (1.0 - used));
            } else {
                // The edge of a step that is too high is a wall, however gently a round shape meets it.
                let wall = is_walkable.then(|| upright.facing(contact.normal));
                let normal = wall.filter(|&wall| wall != [0.0; D]).unwrap_or(contact.normal);
                remember(&mut walls, normal);
                self.record(Contact { normal, ..contact }, left);
            }
        }
    }

    /// The greatest height of a step at `point`. Ground that rises toward it is taken to go on rising.
    fn step_limit(&self, ground: &Contact<D>, point: [f32; D]) -> f32 {
        let skin = self.scene.character.gaps.skin;
        let ground = max(self.scene.character.upright.height(ground.point), self.height_under(ground, point));
        ground + max(self.scene.character.step_height + skin / 4.0, skin)
    }

    /// The height of a walkable contact's plane, under or over `point`.
    fn height_under(&self, contact: &Contact<D>, point: [f32; D]) -> f32 {
        let upright = &self.scene.character.upright;
        upright.height(point) - dot(sub(point, contact.point), contact.normal) / upright.height(contact.normal)
    }

    /// Climbs what was hit, if it is a step. Returns the share of `across` that this took, and the step's top.
    fn climb(
        &mut self,
        hit: &Hit<'w, D>,
        across: [f32; D],
        limit: f32,
        walls: &mut Normals<D>,
    ) -> Option<(f32, Option<Contact<D>>)> {
        let character = &self.scene.character;
        let (upright, gaps, half_width) = (character.upright, character.gaps, character.half_width);
        let (from, feet, top) = (self.scene.at, character.feet(self.scene.at), hit.piece.support(upright.up));
        let inward = times(upright.facing(hit.contact.normal), -1.0);
        let is_wall = upright.height(hit.contact.normal) < 2.0 * self.scene.least_edge_rise();
        if limit <= feet || dot(across, inward) <= 0.0 || hit.piece.is_one_way {
            return None;
        }
        if !upright.is_walkable(hit.contact.normal) && self.scene.rises_to(&hit.contact, limit + gaps.skin) {
            return None;
        }
        if top > limit && !is_wall {
            self.scene.footing(&hit.contact)?;
        }
        // However slow it is, it must get far enough over a wall to come down on it.
        let mut least_inward = if is_wall { gaps.skin } else { 0.0 };
        // It rises only as far as it must at first, in case the head room is no more than that.
        let (mut lift, full_lift) = (min(top, limit) + gaps.rest - feet, limit + gaps.rest - feet);
        let mut share = 1.0;
        for _ in 0..STEP_TRIES {
            let forward = times(across, share);
            let forward = step(forward, inward, max(least_inward - dot(forward, inward), 0.0));
            let stumble = match self.try_step(&Step { lift, forward, inward, edge: hit.contact.point, limit }, walls) {
                Ok((used, top)) => return Some((used * share, top)),
                Err(stumble) => stumble,
            };
            self.scene.at = from;
            match stumble {
                Stumble::Blocked | Stumble::Steep if lift < full_lift => lift = full_lift,
                Stumble::Blocked => break,
                // It may have gone on to the next stair, or to a slope behind the step.
                _ if length(across) * share > max(half_width / 16.0, least_inward) => share /= 4.0,
                // A low piece with a slanted or rounded side has its top farther in.
                Stumble::Steep if top <= limit && least_inward < half_width / 2.0 => {
                    least_inward = max(4.0 * least_inward, half_width / 8.0);
                }
                _ => break,
            }
        }
        None
    }

    /// Returns the share of the way forward that it went, and the ground that it came down on, if any.
    fn try_step(&mut self, step: &Step<D>, known_walls: &mut Normals<D>) -> Result<(f32, Option<Contact<D>>), Stumble> {
        let (upright, gaps, from) = (self.scene.character.upright, self.scene.character.gaps, self.scene.at);
        self.scene.advance(times(upright.up, max(step.lift, 0.0)));
        let lifted = self.scene.at;

        let enough = min(dot(step.forward, step.inward), gaps.skin) / 4.0;
        let has_gone_in = |at: [f32; D]| dot(sub(at, lifted), step.inward) > enough;
        let (mut walls, mut left) = (known_walls.clone(), 1.0);
        let mut met = heapless::Vec::<Contact<D>, STEP_WALLS>::new();
        while !met.is_full() {
            let Some(hit) = self.scene.advance(upright.steer(&walls, upright.up, times(step.forward, left))) else {
                left = 0.0;
                break;
            };
            left *= 1.0 - hit.share;
            if has_gone_in(self.scene.at) {
                break;
            }
            remember(&mut walls, hit.contact.normal);
            let _ = met.push(hit.contact);
        }
        if !has_gone_in(self.scene.at) {
            return Err(Stumble::Blocked);
        }

        let top = match self.scene.advance(times(upright.up, upright.height(sub(from, lifted)))) {
            Some(hit) => Some(self.scene.footing(&hit.contact).ok_or(Stumble::Steep)?.contact),
            None => None,
        };
        if top.is_some_and(|top| min(upright.height(top.point), self.height_under(&top, step.edge)) > step.limit) {
            return Err(Stumble::TooHigh);
        }
        *known_walls = walls;
        met.into_iter().chain(top).for_each(|contact| self.record(contact, left));
        Ok((1.0 - left, top))
    }
}
