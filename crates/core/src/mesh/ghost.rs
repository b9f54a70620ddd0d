//! Telling a real contact from a ghost: one that a part gives at an inner edge or corner, because it is tested alone.
//!
//! Engines bake a flag for each *active edge*. A flag has one side, and misjudges corners and T-junctions. We ask the
//! question itself, for the few contacts that are not with a face: is the normal in the *normal cone* of the whole surface
//! at that point? It is unless another part passes through the point and rises from there along the normal. The tree finds
//! those parts, so neighbours are found by position, and hold under any scale.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{clamp, max, min};

use super::BakedMesh;
use super::search::Part;
use crate::space::vector::{cross, dot, face_normal, largest, length, step, sub, toward};
use crate::space::{Corners, Dim, ShapeProxy, Space};

/// Directions that differ by less than this many radians are the same.
const ANGLE: f32 = 2e-4;

/// Positions that differ by less than this share of the largest coordinate are the same.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// A triangle that is fewer roundings wide than this has no normal to rely on.
const SLIVER: f32 = 32.0;

/// A contact with one part, to be judged.
pub(super) struct Suspect<'a, const D: usize> {
    part: &'a Part<D>,
    point: [f32; D],
    normal: [f32; D],
    /// The length over which a difference in direction is measured: about the shape's size.
    lever: f32,
    /// Positions this close are the same.
    pub tolerance: f32,
    /// The part's unit normal, on the side of the contact's. `None` if it has collapsed.
    pub face: Option<[f32; D]>,
}

fn rounding<const D: usize>(corners: &Corners<D>) -> f32 {
    ROUNDING * corners.iter().fold(0.0, |most, &corner| max(largest(corner), most))
}

/// Whether no corner is more than `tolerance` in front of the plane through `point`.
pub(super) fn is_behind<const D: usize>(
    corners: &Corners<D>,
    point: [f32; D],
    normal: [f32; D],
    tolerance: f32,
) -> bool {
    corners.iter().all(|&corner| dot(sub(corner, point), normal) <= tolerance)
}

/// The least height of a triangle, or the length of an edge, to within a factor of two.
fn width<const D: usize>(corners: &Corners<D>) -> f32 {
    let (a, b, c) = (sub(corners[1], corners[0]), sub(corners[D - 1], corners[0]), sub(corners[D - 1], corners[1]));
    if D == 2 {
        return largest(a);
    }
    largest(cross(a, b)) / max(largest(a), max(largest(b), largest(c)))
}

impl<const D: usize> Suspect<'_, D> {
    /// The contact's normal, if it is the face's but for rounding: then it is real.
    pub fn face_contact(&self) -> Option<[f32; D]> {
        let face = self.face?;
        let difference = largest(sub(face, self.normal));
        (difference * self.lever <= 2.0 * self.tolerance).then_some(if difference <= ROUNDING {
            self.normal
        } else {
            face
        })
    }

    /// Where on the part's outline the contact is: at the corner that is farthest along the normal or, if a whole edge is,
    /// on that edge and clear of its ends. What meets only an end has no say about the edge.
    fn foot(&self) -> [f32; D] {
        let corners = &self.part.corners;
        let higher = |a: [f32; D], b: [f32; D]| if dot(sub(b, a), self.normal) > 0.0 { b } else { a };
        let top = corners.iter().copied().fold(corners[0], higher);
        let is_on_top = |corner: [f32; D]| {
            let down = sub(top, corner);
            dot(down, self.normal) <= largest(down) * (self.tolerance / self.lever) + rounding(corners)
        };
        let (mut foot, mut least) = (top, f32::INFINITY);
        for (from, to) in (0..D).map(|i| (corners[i], corners[(i + 1) % D])) {
            if D == 3 && is_on_top(from) && is_on_top(to) {
                let edge = sub(to, from);
                let margin = min(8.0 * self.tolerance / largest(edge), 0.5);
                let on_edge =
                    step(from, edge, clamp(dot(sub(self.point, from), edge) / dot(edge, edge), margin, 1.0 - margin));
                let distance = largest(sub(on_edge, self.point));
                if distance < least {
                    (foot, least) = (on_edge, distance);
                }
            }
        }
        foot
    }
}

impl<const D: usize> BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    /// Prepares to judge a contact of a shape whose box is `aabb`.
    pub(super) fn suspect<'p>(
        &self,
        part: &'p Part<D>,
        point: [f32; D],
        normal: [f32; D],
        aabb: &Aabb<D>,
    ) -> Suspect<'p, D> {
        let rounding = rounding(&part.corners);
        let lever = max(largest(aabb.half_size()), 32.0 * rounding);
        let face = self.reliable_normal(&part.corners, point).map(|face| toward(face, normal));
        Suspect { part, point, normal, lever, tolerance: ANGLE * lever + rounding, face }
    }

    /// A part's unit normal. A sliver takes that of the widest part at `point` in whose plane it lies.
    fn reliable_normal(&self, corners: &Corners<D>, point: [f32; D]) -> Option<[f32; D]> {
        let (own, rounding) = (face_normal(corners), rounding(corners));
        let noise = own.map_or(f32::INFINITY, |normal| ROUNDING * dot(normal.map(f32::abs), point.map(f32::abs)));
        let mut widest = width(corners);
        if widest >= SLIVER * noise && widest >= rounding {
            return own;
        }
        let mut best = own;
        for Part { corners: other, .. } in self.search(Aabb::from_point(point).expanded(rounding)) {
            let lies_in = |normal: &[f32; D]| corners.iter().all(|&x| dot(sub(x, other[0]), *normal).abs() <= rounding);
            if width(&other) > max(widest, 0.0)
                && let Some(normal) = face_normal(&other).filter(lies_in)
            {
                (widest, best) = (width(&other), Some(normal));
            }
        }
        best
    }

    /// Calls `visit` with each part that makes a contact a ghost, until it returns `true`. Returns whether there is any.
    pub(super) fn find_blockers(&self, suspect: &Suspect<'_, D>, visit: &mut dyn FnMut(&Corners<D>) -> bool) -> bool {
        let (foot, mut found) = (suspect.foot(), false);
        let lifted = step(foot, suspect.normal, suspect.lever);
        for Part { index, corners } in self.search(Aabb::from_point(foot).expanded(suspect.tolerance)) {
            let blur = rounding(&corners);
            if index == suspect.part.index || is_behind(&corners, foot, suspect.normal, blur) {
                continue;
            }
            let tolerance = max(ANGLE * suspect.lever + blur, suspect.tolerance);
            let nearest_to = |point: [f32; D], within: f32| {
                let gap = Dim::point(point).gap(&corners, within).filter(|gap| gap.distance <= within)?;
                Some(if gap.distance > 0.0 { gap.point } else { point })
            };
            // The nearest point of a part stays where it is as the foot is lifted, unless the part rises that way.
            // One that starts below the foot must get above it, or two rims that all but coincide would block each other.
            if let Some(before) = nearest_to(foot, tolerance)
                && let Some(after) = nearest_to(lifted, f32::INFINITY)
                && length(sub(after, before)) > tolerance
                && dot(sub(foot, after), suspect.normal) <= max(blur, rounding(&suspect.part.corners))
            {
                found = true;
                if visit(&corners) {
                    break;
                }
            }
        }
        found
    }
}
