//! The corners of the region that two faces share, seen along the normal.
//!
//! Sutherland-Hodgman clipping needs room for every corner of both. This needs none: it clips four edges of the incident
//! face at a time against the reference face (Cyrus-Beck), and then adds the reference's corners that they enclose.

use super::face::{Face, Feature};
use crate::math::{Real, Vec3, Vec3x4};
use crate::simd::{f32x4, true_lanes};

/// The least [`Face::alignment`] at which a face's plane gives a sound height.
pub const LEAST_ALIGNMENT: f32 = 1.0 / 64.0;

/// A corner of the shared region.
#[derive(Clone, Copy, Debug)]
pub struct Clipped {
    pub on_incident: Vec3,
    pub reference_height: f32,
    pub incident_feature: Feature,
    pub reference_feature: Feature,
}

/// Gives each corner to `emit`, some perhaps twice. A corner within `slack` of the other face counts as in it, so faces
/// that share their outline keep their features.
#[inline(always)]
pub fn clip(incident: &Face<'_>, reference: &Face<'_>, slack: f32, mut emit: impl FnMut(Clipped)) {
    let (anchor, gradient) = (reference.corner(0).0, reference.gradient());
    let is_segment = incident.len == 2;
    let edge_count = if is_segment { 1 } else { incident.len };
    // Bit i is set once corner i of the reference is known to be outside the incident face.
    let mut outside = [0u32; 8];
    for first in (0..edge_count).step_by(4) {
        let corners: [_; 5] = core::array::from_fn(|index| incident.corner(first + index));
        let lanes = |from: usize| Vec3x4::from_lanes(core::array::from_fn(|lane| corners[from + lane].0));
        let are_edges = f32x4::from_array([0.0, 1.0, 2.0, 3.0]).simd_lt(f32x4::splat((edge_count - first) as f32));
        let spans = clip_edges([lanes(0), lanes(1)], are_edges, incident.normal.z, reference, slack, &mut outside);
        for lane in true_lanes(spans.are_kept) {
            let ((start, tail), (end, head)) = (corners[lane], corners[lane + 1]);
            for side in 0..2 {
                let share = spans.shares[side].as_array()[lane];
                let (on_incident, incident_feature, reference_feature) = if (0.0..=1.0).contains(&share) {
                    let corners = spans.cut_by[side].as_array()[lane] as u16;
                    let [from, to] = corners.to_be_bytes();
                    (start + (end - start) * share, Feature::edge(tail, head), Feature::edge(from, to))
                } else if side == 0 {
                    (start, Feature::corner(tail), reference.feature)
                } else if is_segment {
                    (end, Feature::corner(head), reference.feature)
                } else {
                    continue;
                };
                let reference_height = anchor.z + gradient.dot(on_incident - anchor);
                emit(Clipped { on_incident, reference_height, incident_feature, reference_feature });
            }
        }
    }
    if incident.alignment() < LEAST_ALIGNMENT {
        return;
    }
    for index in (0..reference.len).filter(|index| outside[index / 32 % 8] >> (index % 32) & 1 == 0) {
        let ((point, corner), anchor) = (reference.corner(index), incident.corner(0).0);
        emit(Clipped {
            on_incident: Vec3 { z: anchor.z + incident.gradient().dot(point - anchor), ..point },
            reference_height: point.z,
            incident_feature: incident.feature,
            reference_feature: Feature::corner(corner),
        });
    }
}

/// What is left of four edges.
struct Spans {
    are_kept: f32x4,
    /// Where each enters and leaves the reference face, from 0 to 1. Beyond that range, its own end is inside.
    shares: [f32x4; 2],
    /// The corners of the reference's edge that it crosses there, as the two bytes of a whole number.
    cut_by: [f32x4; 2],
}

#[inline(always)]
fn clip_edges(
    [starts, ends]: [Vec3x4; 2],
    are_edges: f32x4,
    winding: f32,
    reference: &Face<'_>,
    slack: f32,
    outside: &mut [u32; 8],
) -> Spans {
    let leftward = |along: Vec3x4, to: Vec3x4| along.x * to.y - along.y * to.x;
    let margin = |along: Vec3x4| (along.x.abs() + along.y.abs()) * f32x4::splat(slack);
    let edges = (ends - starts) * f32x4::splat(1f32.copysign(winding));
    let edge_margins = margin(edges);

    let mut spans =
        Spans { are_kept: are_edges, shares: [f32x4::splat(-1.0), f32x4::splat(2.0)], cut_by: [f32x4::ZERO; 2] };
    let mut next = reference.corner(0);
    for index in 0..reference.len {
        let (corner, from) = core::mem::replace(&mut next, reference.corner(index + 1));
        let (along, corner) = ((next.0 - corner).signed(reference.normal.z).wide(), corner.wide());
        let is_outside = (leftward(edges, corner - starts).simd_le(edge_margins) & are_edges).any();
        outside[index / 32 % 8] |= u32::from(is_outside) << (index % 32);

        let (at_starts, at_ends) = (leftward(along, starts - corner), leftward(along, ends - corner));
        let limit = f32x4::ZERO - margin(along);
        let (start_out, end_out) = (at_starts.simd_lt(limit), at_ends.simd_lt(limit));
        spans.are_kept &= !(start_out & end_out);
        let share = (at_starts / (at_starts - at_ends)).saturated();
        let cuts = [start_out & share.simd_gt(spans.shares[0]), end_out & share.simd_lt(spans.shares[1])];
        let edge = f32x4::splat(u16::from_be_bytes([from, next.1]).into());
        for side in 0..2 {
            spans.shares[side] = cuts[side].select(share, spans.shares[side]);
            spans.cut_by[side] = cuts[side].select(edge, spans.cut_by[side]);
        }
    }
    spans.are_kept &= spans.shares[0].simd_le(spans.shares[1]);
    spans
}
