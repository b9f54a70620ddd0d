//! A capsule against a concave outline, edge by edge.
//!
//! The outline is never decomposed into convex pieces, so there are no inner edges to catch on. The price is that a
//! deep contact is the way out past one edge, which may not be the shortest way out of the whole polygon.

use super::clip::EdgePair;
use super::contact::{Axis, Contact, Feature, FeaturePair, corner_feature, edge_feature};
use super::motion::{Impact, Motion};
use super::sat::contact;
use super::shape_cast::shape_cast;
use crate::dim2::proxy::{CapsuleProxy, Chain, ConvexShape, Proxy, indices, tolerance};
use crate::math::{Turn, Vec2, max};

/// A capsule and an outline, measured from one origin.
#[derive(Debug)]
pub struct ConcavePair<'a> {
    pub capsule: CapsuleProxy,
    pub chain: Chain<'a>,
    /// Whether the middle of the spine is in the polygon, by the exact test.
    pub starts_inside: bool,
    /// Whether the outline is the shape `a` of a [`Contact`], or the one that moves.
    pub chain_first: bool,
}

/// The end of a segment that is less far along `direction`, and how far that is from `from`.
fn lowest_end(segment: &impl Proxy, from: Vec2, direction: Vec2) -> (usize, f32) {
    let [first, second] = [0, 1].map(|end| direction.dot(segment.corner(end) - from));
    if second < first { (1, second) } else { (0, first) }
}

impl ConcavePair<'_> {
    /// How the two lie. Edges more than `within` away are ignored.
    pub fn contact(&self, within: f32) -> Option<Contact> {
        self.survey(within).map(|(contact, _)| contact)
    }

    /// As [`contact`](Self::contact), and whether the spine itself reaches the polygon.
    fn survey(&self, within: f32) -> Option<(Contact, bool)> {
        let Self { capsule, chain, .. } = self;
        let (mut nearest, mut deepest) = (None::<Contact>, None::<Contact>);
        for index in indices(chain) {
            let farthest = nearest.map_or(within, |contact| contact.separation);
            if self.box_distance(index, Vec2::ZERO) > max(farthest + capsule.radius(), 0.0) {
                continue;
            }
            let edge = chain.edge(index);
            let edge = edge.proxy(Vec2::ZERO);
            let contact = if self.chain_first { contact(&edge, capsule) } else { contact(capsule, &edge) };
            // A bare point is never across an edge, and its distance has to be right down to zero.
            let is_across = capsule.size() + capsule.radius() > 0.0
                && contact.separation + capsule.radius() <= tolerance(capsule, &edge);
            let (contact, best) = if is_across { (self.clear(index), &mut deepest) } else { (contact, &mut nearest) };
            // An edge that is lain along beats its neighbour, which is just as near at the corner that they share.
            let rank = |contact: Contact| {
                contact.separation
                    - if contact.points.iter().all(|point| point.separation < 0.0) {
                        tolerance(capsule, chain)
                    } else {
                        0.0
                    }
            };
            if best.is_none_or(|best| rank(contact) < rank(best)) {
                *best = Some(self.renamed(contact, index));
            }
        }
        match deepest {
            Some(contact) => Some((contact, true)),
            None if self.starts_inside => Some((self.way_out(), true)),
            None => nearest.map(|contact| (contact, false)),
        }
    }

    /// A lower bound on the distance between an edge and all the places that the spine passes on moving by `reach`.
    #[inline]
    fn box_distance(&self, index: usize, reach: Vec2) -> f32 {
        let (start, end) = (self.capsule.corner(0), self.capsule.corner(1));
        let (low, high) = (start.min(end) + reach.min(Vec2::ZERO), start.max(end) + reach.max(Vec2::ZERO));
        let (from, to) = (self.chain.corner(index), self.chain.corner(self.chain.next(index)));
        let gap = (from.min(to) - high).max(low - from.max(to));
        max(gap.x, gap.y) - tolerance(&self.capsule, &self.chain)
    }

    /// Turns the features of a lone edge into those of the outline.
    fn renamed(&self, mut contact: Contact, index: usize) -> Contact {
        let Self { chain, .. } = self;
        let edge = edge_feature(index);
        let names: [Feature; 4] = [corner_feature(index), edge, corner_feature(chain.next(index)), edge];
        for point in &mut contact.points {
            let mut features = point.features.split();
            let feature = &mut features[usize::from(!self.chain_first)];
            *feature = names[usize::from(*feature) % names.len()];
            point.features = FeaturePair::new(features[0], features[1]);
        }
        contact
    }

    /// A contact of one point, from a normal that points out of the polygon. Pairs are the spine's, then the outline's.
    fn single(&self, out: Vec2, depth: f32, points: [Vec2; 2], [of_capsule, of_chain]: [Feature; 2]) -> Contact {
        let Self { capsule, chain, .. } = self;
        let (separation, sizes) = (-depth - capsule.radius(), [capsule.size(), chain.size()]);
        if self.chain_first {
            let features = FeaturePair::new(of_chain, of_capsule).of([sizes[1], sizes[0]]);
            Contact::single(-out, separation, points[0] - out * capsule.radius(), features)
        } else {
            Contact::single(out, separation, points[1], FeaturePair::new(of_capsule, of_chain).of(sizes))
        }
    }

    /// The shortest move that takes the spine off an edge that it crosses, and not farther into the polygon: straight
    /// out of the edge, or sideways over one of its ends if the outline falls away there.
    #[inline(never)]
    fn clear(&self, index: usize) -> Contact {
        let Self { capsule, chain, chain_first, .. } = self;
        let (edge, out) = (chain.edge(index), chain.normal(index));
        let edge = edge.proxy(Vec2::ZERO);
        let (end, height) = lowest_end(capsule, edge.corner(0), out);
        let axis = Axis { normal: out, separation: height, from: edge.corner(0) };
        let spanned = match chain_first {
            true => EdgePair::new(&edge, capsule, Axis { normal: -out, ..axis }).clip(),
            false => EdgePair::new(capsule, &edge, axis).clip(),
        };
        let mut best = spanned.unwrap_or_else(|| {
            let points = [capsule.corner(end), capsule.corner(end).nearest_on(edge.corner(0), edge.corner(1))];
            self.single(out, -height, points, [corner_feature(end), edge_feature(0)])
        });

        for side in indices(capsule).filter(|_| capsule.size() > 0.0) {
            let sideways = -capsule.normal(side);
            let (corner, height) = lowest_end(&edge, capsule.corner(0), -sideways);
            let falls_away = chain.path.turn_at([index, chain.next(index)][corner % 2]) == Turn::Left;
            if sideways.dot(out) >= 0.0
                && falls_away
                && height - capsule.radius() > best.separation + tolerance(capsule, &edge)
            {
                let points =
                    [edge.corner(corner).nearest_on(capsule.corner(0), capsule.corner(1)), edge.corner(corner)];
                best = self.single(sideways, -height, points, [edge_feature(side), corner_feature(corner)]);
            }
        }
        best
    }

    /// For a spine that is wholly inside: the move that takes all of it past the point of the outline nearest its middle.
    #[inline(never)]
    fn way_out(&self) -> Contact {
        let Self { capsule, chain, .. } = self;
        let middle = (capsule.corner(0) + capsule.corner(1)) * 0.5;
        let (mut least, mut index, mut exit) = (f32::INFINITY, 0, middle);
        for edge in indices(chain) {
            let point = middle.nearest_on(chain.corner(edge), chain.corner(chain.next(edge)));
            let square = (point - middle).dot(point - middle);
            if square < least {
                (least, index, exit) = (square, edge, point);
            }
        }
        let corner = [index, chain.next(index)].into_iter().find(|&corner| chain.corner(corner) == exit);
        let (out, feature) = match (corner, (exit - middle).normalized()) {
            (Some(corner), Some(toward)) => (toward, corner_feature(corner)),
            _ => (chain.normal(index), edge_feature(index)),
        };
        let (end, height) = lowest_end(capsule, exit, out);
        self.single(out, max(-height, 0.0), [capsule.corner(end), exit], [corner_feature(end), feature])
    }

    /// Where the two first touch.
    pub fn cast(&self, motion: Motion) -> Option<Impact> {
        let Self { capsule, chain, chain_first, .. } = self;
        let start = self.survey(tolerance(capsule, chain));
        if let Some((contact, true)) = start
            && (motion.is_ray || motion.closing(contact.normal).is_some())
        {
            return Some(Impact::new(0.0, &contact));
        }

        // Work out the capsule's move as the polygon sees it.
        let mut own = motion;
        own.direction.vector = if *chain_first { -motion.direction.vector } else { motion.direction.vector };
        let forward = own.direction.unit();
        let mut first = None::<Impact>;
        for index in indices(chain) {
            let reach = if own.length.is_finite() { forward * own.length } else { forward * f32::MAX };
            if self.box_distance(index, reach) > capsule.radius() {
                continue;
            }
            if motion.closing(chain.normal(index) * if *chain_first { 1.0 } else { -1.0 }).is_some() {
                continue; // It would be met from behind.
            }
            let Some(impact) = shape_cast(capsule, &chain.edge(index).proxy(Vec2::ZERO), own) else { continue };
            let counts = match start {
                Some((_, true)) => impact.travelled > 0.0,
                Some((contact, false)) if !motion.is_ray && contact.separation <= tolerance(capsule, chain) => {
                    own.closing(impact.normal).is_some() && !self.is_seam(index, &impact)
                }
                _ => true,
            };
            if counts && first.is_none_or(|first| impact.travelled < first.travelled) {
                (first, own.length) = (Some(impact), impact.travelled);
            }
        }
        let impact = first?;
        let on_capsule = impact.point + impact.normal * impact.separation - forward * impact.travelled;
        Some(if *chain_first { Impact { point: on_capsule, normal: -impact.normal, ..impact } } else { impact })
    }

    /// Whether an impact is with the end of an edge from a side that the next edge covers. Only a capsule that has sunk
    /// into that next edge can get there, and passing over the corner takes it no deeper.
    fn is_seam(&self, index: usize, impact: &Impact) -> bool {
        /// In radians: well above the rounding of a normal, and below the tilt that any visible depth gives one.
        const LEAN: f32 = 1.0 / 8192.0;
        let Self { capsule, chain, .. } = self;
        let (next, previous) = (chain.next(index), chain.previous(index));
        let is_hit = |corner| (impact.point - chain.corner(corner)).taxicab() <= tolerance(capsule, chain);
        let ends =
            [(index, previous, -chain.normal(previous).left()), (next, chain.next(next), chain.normal(next).left())];
        ends.into_iter().any(|(corner, beyond, away)| {
            // Edges that are all one point to rounding would each leave the impact to another.
            let is_speck = is_hit(index) && is_hit(next) && is_hit(beyond);
            is_hit(corner) && !is_speck && impact.normal.dot(away) > LEAN && chain.path.turn_at(corner) == Turn::Left
        })
    }
}
