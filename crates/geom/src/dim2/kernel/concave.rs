//! A capsule against a concave outline, edge by edge.

use super::facing::{Axis, Facing};
use super::spine::Spine;
use super::touch::{Part, Parts, Spot, Touch, corner_part, face_part, measure};
use super::travel::{Course, Impact, travel};
use super::{Border, Core, Solid, tolerance};
use crate::dim2::plane::{Turn, Vec2};
use crate::math::max;

/// A capsule and an outline, measured from one origin.
#[derive(Debug)]
pub struct Concave<'a> {
    pub spine: Spine,
    pub border: Border<'a>,
    /// Whether the middle of the spine is in the polygon, by the exact test.
    pub starts_inside: bool,
    /// Whether the outline is the shape `a` of a [`Touch`], or the one that moves.
    pub border_first: bool,
}

/// The end of a segment that is less far along `direction`, and how far that is from `from`.
fn lowest_end(segment: &impl Core, from: Vec2, direction: Vec2) -> (usize, f32) {
    let [first, second] = [0, 1].map(|end| direction.dot(segment.corner(end) - from));
    if second < first { (1, second) } else { (0, first) }
}

impl Concave<'_> {
    /// How the two lie. Edges more than `within` away are ignored.
    pub fn touch(&self, within: f32) -> Option<Touch> {
        self.survey(within).map(|(touch, _)| touch)
    }

    /// As [`touch`](Self::touch), and whether the spine itself reaches the polygon.
    fn survey(&self, within: f32) -> Option<(Touch, bool)> {
        let Self { spine, border, .. } = self;
        let (mut nearest, mut deepest) = (None::<Touch>, None::<Touch>);
        for index in border.indices() {
            let farthest = nearest.map_or(within, |touch| touch.gap);
            if self.box_gap(index, Vec2::ZERO) > max(farthest + spine.radius(), 0.0) {
                continue;
            }
            let edge = border.edge(index);
            let edge = edge.core(Vec2::ZERO);
            let touch = if self.border_first { measure(&edge, spine) } else { measure(spine, &edge) };
            // A bare point is never across an edge, and its distance has to be right down to zero.
            let is_across = spine.radius() > 0.0 && touch.gap + spine.radius() <= tolerance(spine, &edge);
            let (touch, best) = if is_across { (self.clear(index), &mut deepest) } else { (touch, &mut nearest) };
            // An edge that is lain along beats its neighbour, which is just as near at the corner that they share.
            let rank = |touch: Touch| {
                touch.gap - if touch.spots.iter().all(|spot| spot.gap < 0.0) { tolerance(spine, border) } else { 0.0 }
            };
            if best.is_none_or(|best| rank(touch) < rank(best)) {
                *best = Some(self.renamed(touch, index));
            }
        }
        match deepest {
            Some(touch) => Some((touch, true)),
            None if self.starts_inside => Some((self.way_out(), true)),
            None => nearest.map(|touch| (touch, false)),
        }
    }

    /// A lower bound on the distance between an edge and all the places that the spine passes on moving by `reach`.
    #[inline]
    fn box_gap(&self, index: usize, reach: Vec2) -> f32 {
        let (start, end) = (self.spine.corner(0), self.spine.corner(1));
        let (low, high) = (start.min(end) + reach.min(Vec2::ZERO), start.max(end) + reach.max(Vec2::ZERO));
        let (from, to) = (self.border.corner(index), self.border.corner(self.border.next(index)));
        let gap = (from.min(to) - high).max(low - from.max(to));
        max(gap.x, gap.y) - tolerance(&self.spine, &self.border)
    }

    /// Turns the parts of a lone edge into those of the outline.
    fn renamed(&self, mut touch: Touch, index: usize) -> Touch {
        let Self { border, .. } = self;
        let face = face_part(index);
        let names: [Part; 4] = [corner_part(index), face, corner_part(border.next(index)), face];
        for spot in &mut touch.spots {
            let mut parts = spot.parts.split();
            let part = &mut parts[usize::from(!self.border_first)];
            *part = names[usize::from(*part) % names.len()];
            spot.parts = Parts::new(parts[0], parts[1]);
        }
        touch
    }

    /// A contact of one point, from a normal that points out of the polygon. Pairs are the spine's, then the outline's.
    fn single(&self, out: Vec2, depth: f32, points: [Vec2; 2], [of_spine, of_border]: [Part; 2]) -> Touch {
        let Self { spine, border, .. } = self;
        let gap = -depth - spine.radius();
        if self.border_first {
            let parts = Parts::new(of_border, of_spine).of(border, spine);
            Touch::single(-out, Spot { position: points[0] - out * spine.radius(), gap, parts })
        } else {
            Touch::single(
                out,
                Spot { position: points[1], gap, parts: Parts::new(of_spine, of_border).of(spine, border) },
            )
        }
    }

    /// The shortest move that takes the spine off an edge that it crosses, and not farther into the polygon: straight
    /// out of the edge, or sideways over one of its ends if the outline falls away there.
    fn clear(&self, index: usize) -> Touch {
        let Self { spine, border, border_first, .. } = self;
        let (edge, out) = (border.edge(index), border.normal(index));
        let edge = edge.core(Vec2::ZERO);
        let (end, height) = lowest_end(spine, edge.corner(0), out);
        let axis = Axis { normal: out, gap: height, from: edge.corner(0) };
        let spanned = match border_first {
            true => Facing::new(&edge, spine, Axis { normal: -out, ..axis }).over_span(&edge, spine),
            false => Facing::new(spine, &edge, axis).over_span(spine, &edge),
        };
        let mut best = spanned.unwrap_or_else(|| {
            let points = [spine.corner(end), spine.corner(end).nearest_on(edge.corner(0), edge.corner(1))];
            self.single(out, -height, points, [corner_part(end), face_part(0)])
        });

        for side in spine.indices().filter(|_| spine.size() > 0.0) {
            let sideways = -spine.normal(side);
            let (corner, height) = lowest_end(&edge, spine.corner(0), -sideways);
            let falls_away = border.path.turn_at([index, border.next(index)][corner % 2]) == Turn::Left;
            if sideways.dot(out) >= 0.0 && falls_away && height - spine.radius() > best.gap + tolerance(spine, &edge) {
                let points = [edge.corner(corner).nearest_on(spine.corner(0), spine.corner(1)), edge.corner(corner)];
                best = self.single(sideways, -height, points, [face_part(side), corner_part(corner)]);
            }
        }
        best
    }

    /// For a spine that is wholly inside: the move that takes all of it past the point of the outline nearest its middle.
    fn way_out(&self) -> Touch {
        let Self { spine, border, .. } = self;
        let middle = (spine.corner(0) + spine.corner(1)) * 0.5;
        let (mut least, mut index, mut exit) = (f32::INFINITY, 0, middle);
        for edge in border.indices() {
            let point = middle.nearest_on(border.corner(edge), border.corner(border.next(edge)));
            let square = (point - middle).dot(point - middle);
            if square < least {
                (least, index, exit) = (square, edge, point);
            }
        }
        let corner = [index, border.next(index)].into_iter().find(|&corner| border.corner(corner) == exit);
        let (out, part) = match (corner, (exit - middle).normalized()) {
            (Some(corner), Some(toward)) => (toward, corner_part(corner)),
            _ => (border.normal(index), face_part(index)),
        };
        let (end, height) = lowest_end(spine, exit, out);
        self.single(out, max(-height, 0.0), [spine.corner(end), exit], [corner_part(end), part])
    }

    /// Where the two first touch.
    pub fn travel(&self, course: Course) -> Option<Impact> {
        let Self { spine, border, border_first, .. } = self;
        let start = self.survey(tolerance(spine, border));
        if let Some((touch, true)) = start
            && (course.is_ray || course.closing(touch.normal).is_some())
        {
            return Some(Impact::new(0.0, &touch));
        }

        // Work out the capsule's move as the polygon sees it.
        let mut own = course;
        own.heading.vector = if *border_first { -course.heading.vector } else { course.heading.vector };
        let forward = own.heading.unit();
        let mut first = None::<Impact>;
        for index in border.indices() {
            let reach = if own.limit.is_finite() { forward * own.limit } else { forward * f32::MAX };
            if self.box_gap(index, reach) > spine.radius() {
                continue;
            }
            if course.closing(border.normal(index) * if *border_first { 1.0 } else { -1.0 }).is_some() {
                continue; // It would be met from behind.
            }
            let Some(impact) = travel(spine, &border.edge(index).core(Vec2::ZERO), own) else { continue };
            let counts = match start {
                Some((_, true)) => impact.travelled > 0.0,
                Some((touch, false)) if !course.is_ray && touch.gap <= tolerance(spine, border) => {
                    own.closing(impact.normal).is_some() && !self.is_seam(index, &impact)
                }
                _ => true,
            };
            if counts && first.is_none_or(|first| impact.travelled < first.travelled) {
                (first, own.limit) = (Some(impact), impact.travelled);
            }
        }
        let impact = first?;
        let on_capsule = impact.point + impact.normal * impact.gap - forward * impact.travelled;
        Some(if *border_first { Impact { point: on_capsule, normal: -impact.normal, ..impact } } else { impact })
    }

    /// Whether an impact is with the end of an edge from a side that the next edge covers. Only a capsule that has sunk
    /// into that next edge can get there, and passing over the corner takes it no deeper.
    fn is_seam(&self, index: usize, impact: &Impact) -> bool {
        /// In radians: well above the rounding of a normal, and below the tilt that any visible depth gives one.
        const LEAN: f32 = 1.0 / 8192.0;
        let Self { spine, border, .. } = self;
        let (next, previous) = (border.next(index), border.path.previous(index));
        let is_hit = |corner| (impact.point - border.corner(corner)).taxicab() <= tolerance(spine, border);
        let ends =
            [(index, previous, -border.normal(previous).left()), (next, border.next(next), border.normal(next).left())];
        ends.into_iter().any(|(corner, beyond, away)| {
            // Edges that are all one point to rounding would each leave the impact to another.
            let is_speck = is_hit(index) && is_hit(next) && is_hit(beyond);
            is_hit(corner) && !is_speck && impact.normal.dot(away) > LEAN && border.path.turn_at(corner) == Turn::Left
        })
    }
}
