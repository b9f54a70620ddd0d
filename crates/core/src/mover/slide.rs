//! One move from start to end: flights through the air, and strides over the ground.

use boxwood_geom::internal::{max, min};

use super::cast::SAME_FACE;
use super::ground::{Ground, Survey};
use super::planes::{MOST_SURFACES, Normals, remember};
use super::scene::{Contact, Scene};
use crate::space::vector::{dot, largest, length, step, sub, times};
use crate::space::{Dim, Space};

/// A walk is cut into strides of half the shape's width, after each of which it finds the ground again. A longer walk
/// than this many has longer strides.
const STRIDES: usize = 16;

/// The most strides and flights in a move.
const PHASES: usize = STRIDES + 4;

/// The share of a displacement up to which its upward part is rounding.
const LEVEL: f32 = 1.0 / 65536.0;

/// The sine up to which a stride runs along a bank, and not away from it.
const ALONG: f32 = 1.0 / 16.0;

/// The most sweeps in a move, but for those of the stride or flight in which they run out.
const MOST_SWEEPS: u32 = 256;

/// A move in progress.
pub struct Slide<'a, 'w, const D: usize>
where
    Dim<D>: Space<D> + 'a,
{
    pub scene: Scene<'a, 'w, D>,
    pub snap_distance: f32,
    /// What it has met, each with the share of the displacement that was used by then.
    pub hits: heapless::Vec<(Contact<D>, f32), MOST_SURFACES>,
    /// The share of the displacement that was left before this stride or flight, and the share that this one takes.
    pub shares: (f32, f32),
}

impl<const D: usize> Slide<'_, '_, D>
where
    Dim<D>: Space<D>,
{
    /// Makes the move, and returns what is around the shape at its end.
    pub fn run(&mut self, displacement: [f32; D]) -> Survey<D> {
        let (upright, gaps) = (self.scene.character.upright, self.scene.character.gaps);
        let height = upright.height(displacement);
        let rises = height > LEVEL * largest(displacement);
        let end = self.push_and_travel(displacement, rises);
        // Ground that it has just reached, or that has lifted it, is a hit too, so that `clip` ends the fall.
        let is_borne = if rises { upright.height(self.scene.at) > height + gaps.precision } else { height < 0.0 };
        if let Some(ground) = end.ground.filter(|_| is_borne)
            && !self.hits.iter().any(|(hit, _)| upright.is_walkable(hit.normal))
        {
            remember(&mut self.hits, (ground.contact, 1.0));
        }
        end
    }

    fn push_and_travel(&mut self, displacement: [f32; D], rises: bool) -> Survey<D> {
        let (upright, gaps) = (self.scene.character.upright, self.scene.character.gaps);
        let mut survey = self.scene.survey();
        let is_idle = !rises && upright.across(displacement) == [0.0; D];
        if !(is_idle && (survey.ground.is_some() || displacement == [0.0; D]) && survey.least_gap >= -gaps.precision) {
            survey = self.scene.depenetrate(survey);
        }
        // What has been pushed out the way that it is going has that much less to go.
        let push = self.scene.at;
        let along = if rises { min(upright.height(push), upright.height(displacement)) } else { 0.0 };
        let left = step(displacement, upright.up, -max(along, 0.0));
        let end = self.travel(left, survey, rises, None);

        // A jump that a wall has held back is tried again as a walk, since the wall may be a step.
        let across = upright.across(left);
        let shortfall = |at| dot(sub(across, sub(at, push)), across);
        let (jumped, margin) = (self.scene.at, length(across) * min(length(across) / 4.0, gaps.skin));
        if !(rises && survey.ground.is_some() && self.scene.character.step_height > 0.0 && shortfall(jumped) > margin) {
            return end;
        }
        let hits = core::mem::take(&mut self.hits);
        (self.scene.at, self.shares) = (push, (1.0, 0.0));
        let walked = self.travel(left, survey, rises, survey.ground);
        if shortfall(self.scene.at) < shortfall(jumped) - margin {
            return walked;
        }
        (self.scene.at, self.hits) = (jumped, hits);
        end
    }

    /// Flies and strides until nothing is `left`, from a place with the given `survey`.
    fn travel(
        &mut self,
        mut left: [f32; D],
        survey: Survey<D>,
        rises: bool,
        mut takeoff: Option<Ground<D>>,
    ) -> Survey<D> {
        let upright = self.scene.character.upright;
        let mut snap = if survey.ground.is_some() && !rises { self.snap_distance } else { 0.0 };
        let mut ground = survey.ground.filter(|_| !rises);
        let mut survey = Some(survey);
        for phase in 0..PHASES {
            let Some(floor) = ground else {
                survey = survey.filter(|_| left == [0.0; D]);
                ground = self.fly(&mut left, rises, takeoff.take());
                if ground.is_none() {
                    break;
                }
                continue;
            };
            if upright.height(left) < 0.0 {
                self.record(floor.contact, 0.0);
            }
            let across = upright.across(left);
            if (across == [0.0; D] && !rises) || self.scene.sweeps > MOST_SWEEPS {
                break;
            }
            let least_share = 1.0 / STRIDES.saturating_sub(phase).max(1) as f32;
            let share = min(max(self.scene.character.half_width / length(across), least_share), 1.0);
            self.shares.1 = share * self.shares.0;
            let before = upright.height(self.scene.at);
            self.stride(times(across, share), floor.contact);
            let gained = max(upright.height(self.scene.at) - before, 0.0);
            let fall = -upright.height(left) * share;
            let height = if rises { max(upright.height(left) - gained, 0.0) } else { upright.height(left) + fall };
            left = step(times(across, 1.0 - share), upright.up, height);
            // It may come down by what it gained, so that a ramp does not launch it, and as far as it would have fallen.
            survey = (!rises).then(|| self.settle(&floor, gained + max(snap, fall), times(across, share)));
            snap -= min(max(before - upright.height(self.scene.at), 0.0), snap);
            ground = survey.and_then(|survey| survey.ground);
            self.shares = (self.shares.0 - self.shares.1, 0.0);
        }
        survey.unwrap_or_else(|| self.scene.survey())
    }

    /// Notes a surface that turned the move, when the share `left` of this stride or flight was still to go.
    pub fn record(&mut self, contact: Contact<D>, left: f32) {
        let is_in_plane =
            |it: &Contact<D>| dot(sub(contact.point, it.point), it.normal).abs() <= self.scene.character.gaps.skin;
        let is_same = |it: &Contact<D>| dot(it.normal, contact.normal) > SAME_FACE && is_in_plane(it);
        if !self.hits.iter().any(|(known, _)| is_same(known)) {
            let used = 1.0 - self.shares.0 + self.shares.1 * (1.0 - left);
            let earlier = self.hits.last().map_or(0.0, |&(_, t)| t);
            remember(&mut self.hits, (contact, min(max(used, earlier), 1.0)));
        }
    }

    /// Collides and slides through the air. If it lands, it returns the ground and leaves the rest of the move in `wish`.
    /// A jump from `takeoff` that meets a wall goes on as a walk.
    fn fly(&mut self, wish: &mut [f32; D], rises: bool, takeoff: Option<Ground<D>>) -> Option<Ground<D>> {
        let upright = self.scene.character.upright;
        let (mut normals, mut left, mut displacement) = (Normals::new(), 1.0, *wish);
        self.shares.1 = self.shares.0;
        for _ in 0..MOST_SURFACES {
            let hit = self.scene.advance(displacement)?;
            let contact = hit.contact;
            left *= 1.0 - hit.share;
            let landing = match upright.is_walkable(contact.normal) {
                true => Some(Ground { contact, is_edge: false }),
                false if rises => None,
                false => self.scene.footing(&contact),
            };
            let may_be_step = normals.is_empty() && upright.height(contact.normal) > -0.5;
            let ground = landing.or(takeoff.filter(|_| may_be_step));
            if landing.is_some() || ground.is_none() {
                self.record(landing.map_or(contact, |ground| ground.contact), left);
            }
            if ground.is_some() {
                (*wish, self.shares) = (times(*wish, left), (self.shares.0 * left, 0.0));
                return ground;
            }
            remember(&mut normals, contact.normal);
            displacement = upright.deflect(normals.iter().copied(), times(*wish, left));
        }
        None
    }

    /// Finds the ground after a `stride` from `floor`. It may come down by `reach`.
    fn settle(&mut self, floor: &Ground<D>, reach: f32, stride: [f32; D]) -> Survey<D> {
        let (upright, gaps, from) = (self.scene.character.upright, self.scene.character.gaps, self.scene.at);
        let survey = self.scene.survey();
        // Ground at the very end of the skin could be gone once the caller has rounded the position.
        if survey.ground_gap <= gaps.skin - 2.0 * gaps.rounding {
            return survey;
        }
        let reach = reach + gaps.rest;
        // A shape that has rolled round an edge is near the ground below, but that ground has fallen away no less.
        let drop = |ground: &Ground<D>| upright.height(sub(floor.contact.point, ground.contact.point));
        let landing = self.descend(reach, stride);
        if let Some(ground) = landing.filter(|ground| !floor.is_edge || drop(ground) <= reach + length(stride)) {
            self.record(ground.contact, 0.0);
            return self.scene.survey();
        }
        self.scene.at = from;
        survey
    }

    /// Comes down by up to `reach` onto ground. It slides down a bank that the `stride` led into, but not down one that
    /// would carry it on.
    fn descend(&mut self, reach: f32, stride: [f32; D]) -> Option<Ground<D>> {
        let (upright, bottom) =
            (self.scene.character.upright, self.scene.character.upright.height(self.scene.at) - reach);
        let mut banks = Normals::new();
        while banks.len() < D {
            let fall = times(upright.up, min(bottom - upright.height(self.scene.at), 0.0));
            let contact = self.scene.advance(upright.deflect(banks.iter().copied(), fall))?.contact;
            let ground = self.scene.footing(&contact);
            if ground.is_some() || dot(contact.normal, stride) > ALONG * length(stride) {
                return ground;
            }
            remember(&mut banks, contact.normal);
        }
        None
    }
}
