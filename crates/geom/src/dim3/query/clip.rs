//! The corners of the region that two faces share, seen along the normal.
//!
//! Sutherland-Hodgman clipping needs room for every corner of both. This needs none: it clips four edges of the incident
//! face at a time against the reference face (Cyrus-Beck), and then adds the reference's corners that they enclose.

use super::face::{Face, Feature};
use crate::math::{Real, Vec3, Vec3x4};
use crate::simd::{Pick, f32x4, set_bits};

/// The least [`Face::alignment`] at which a face's plane gives a sound height.
pub const LEAST_ALIGNMENT: f32 = 1.0 / 64.0;

/// A corner of the shared region.
#[derive(Clone, Copy, Debug)]
pub struct Clipped {
    pub on_incident: Vec3,
    /// How far that is above the reference face.
    pub height: f32,
    pub incident_feature: Feature,
    pub reference_feature: Feature,
}

/// Gives `emit` each corner whose height is within a range, some perhaps twice. A corner within `slack` of the other
/// face counts as in it, so faces that share their outline keep their features.
#[inline(always)]
pub fn clip(
    incident: &Face<'_>,
    reference: &Face<'_>,
    slack: f32,
    [low, high]: [f32; 2],
    mut emit: impl FnMut(Clipped),
) {
    let is_segment = incident.count() == 2;
    let edge_count = if is_segment { 1 } else { incident.count() };
    // Bit i is cleared once corner i of the reference is known to be outside the incident face.
    let mut enclosed = [u32::MAX; 8];
    for first in (0..edge_count.div_ceil(4)).map(|group| 4 * group) {
        let corner = |index| incident.corner(first + index);
        let [a, b, c, d, e] = [corner(0), corner(1), corner(2), corner(3), corner(4)];
        let (starts, ends) = (Vec3x4::from_lanes([a, b, c, d]), Vec3x4::from_lanes([b, c, d, e]));
        let lanes = (1 << (edge_count - first).min(4)) - 1;
        let spans = clip_edges([starts, ends], lanes, incident.normal.z(), reference, slack, &mut enclosed);

        let cut = |side: usize| {
            let points = starts + (ends - starts) * spans.shares[side].saturated();
            let heights = reference.heights(points, Vec3::wide);
            // A face with a sharp corner or no area does not cut off all that is in line with it. Its box does.
            let [from, to] = spans.bounds;
            let beyond = (from.wide().x - points.x).pick_max(points.x - to.wide().x);
            let beyond = beyond.pick_max(from.wide().y - points.y).pick_max(points.y - to.wide().y);
            let is_wanted = heights.simd_gt(f32x4::splat(low)) & heights.simd_lt(f32x4::splat(high));
            (points, heights, (is_wanted & beyond.simd_le(f32x4::splat(slack))).to_bitmask() & spans.kept)
        };
        let cuts = [cut(0), cut(1)];
        let crossings =
            spans.shares[0].simd_ge(f32x4::ZERO).to_bitmask() | spans.shares[1].simd_le(f32x4::ONE).to_bitmask() << 4;
        // The end of an edge is the start of the next.
        let ends = if is_segment { 1 << 4 } else { crossings };
        for bit in set_bits(cuts[0].2 | cuts[1].2 << 4 & ends) {
            let (side, lane) = (bit / 4 % 2, bit % 4);
            // A segment's two points are known by their order along it, however they are cut.
            let (incident_feature, reference_feature) = if crossings >> bit & 1 == 1 && !is_segment {
                let edge = spans.cut_by[side].as_array()[lane] as u8;
                (incident.edge_feature(first + lane), reference.edge_feature(edge.into()))
            } else {
                (incident.corner_feature(first + lane + side), reference.feature)
            };
            let (points, heights, _) = &cuts[side];
            emit(Clipped {
                on_incident: points.lane(lane),
                height: heights.as_array()[lane],
                incident_feature,
                reference_feature,
            });
        }
    }
    if incident.alignment() < LEAST_ALIGNMENT {
        return;
    }
    for (word, &bits) in enclosed.iter().enumerate().take(reference.count().div_ceil(32)) {
        for index in set_bits(bits).map(|bit| 32 * word + bit).take_while(|&index| index < reference.count()) {
            let corner = reference.corner(index);
            let height = -incident.heights(corner, |vector| vector);
            if height > low && height < high {
                let (incident_feature, reference_feature) = (incident.feature, reference.corner_feature(index));
                emit(Clipped { on_incident: corner + Vec3::Z * height, height, incident_feature, reference_feature });
            }
        }
    }
}

/// What is left of four edges.
struct Spans {
    /// A bit for each edge of which something is left.
    kept: u32,
    /// Where each enters and leaves the reference face, from 0 to 1. Beyond that range, its own end is inside.
    shares: [f32x4; 2],
    /// The index of the reference's edge that it crosses there.
    cut_by: [f32x4; 2],
    /// The box of the reference face.
    bounds: [Vec3; 2],
}

#[inline(always)]
fn clip_edges(
    [starts, ends]: [Vec3x4; 2],
    lanes: u32,
    winding: f32,
    reference: &Face<'_>,
    slack: f32,
    enclosed: &mut [u32; 8],
) -> Spans {
    let leftward = |along: Vec3x4, to: Vec3x4| along.x * to.y - along.y * to.x;
    let margin = |along: Vec3x4| (along.x.abs() + along.y.abs()) * f32x4::splat(slack);
    let edges = (ends - starts) * f32x4::splat(1f32.copysign(winding));
    let edge_margins = margin(edges);

    let (mut next, mut edge) = (reference.corner(0), f32x4::ZERO);
    let shares = [f32x4::splat(-1.0), f32x4::splat(2.0)];
    let mut spans = Spans { kept: lanes, shares, cut_by: [f32x4::ZERO; 2], bounds: [next; 2] };
    for index in 0..reference.count() {
        let corner = core::mem::replace(&mut next, reference.corner(index + 1));
        spans.bounds = [spans.bounds[0].min(next), spans.bounds[1].max(next)];
        let (along, corner) = ((next - corner).signed(reference.normal.z()).wide(), corner.wide());
        let is_outside = leftward(edges, corner - starts).simd_le(edge_margins).to_bitmask() & lanes != 0;
        enclosed[index / 32 % 8] &= !(u32::from(is_outside) << (index % 32));

        let (at_starts, at_ends) = (leftward(along, starts - corner), leftward(along, ends - corner));
        let limit = f32x4::ZERO - margin(along);
        let (start_out, end_out) = (at_starts.simd_lt(limit), at_ends.simd_lt(limit));
        spans.kept &= !(start_out & end_out).to_bitmask();
        let share = (at_starts / (at_starts - at_ends)).saturated();
        let cuts = [start_out & share.simd_gt(spans.shares[0]), end_out & share.simd_lt(spans.shares[1])];
        for side in 0..2 {
            spans.shares[side] = cuts[side].select(share, spans.shares[side]);
            // Edges only count up, so the latest to cut is the greatest.
            spans.cut_by[side] = spans.cut_by[side].pick_max(cuts[side] & edge);
        }
        edge += f32x4::ONE;
    }
    spans.kept &= spans.shares[0].simd_le(spans.shares[1]).to_bitmask();
    spans
}
