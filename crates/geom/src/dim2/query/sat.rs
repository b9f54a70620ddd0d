//! The contact between two convex shapes, by the separating axis test (SAT).
//!
//! Along any unit vector, the separation of two cores is at most their signed distance, and along the best it is
//! equal. The best is the normal of an edge if the cores overlap, or if a corner of one stands over an edge of the
//! other. Otherwise it joins two corners: one end of each of the edges that face each other along the best normal.
//!
//! So this one routine gives manifolds and distances, where Box2D has a collide function for each pair of types and
//! GJK besides. It has no slop, and prefers neither shape's edges.

use super::clip::EdgePair;
use super::contact::{Axis, Contact, FeaturePair, Need};
use super::distance::search;
use crate::dim2::proxy::{EdgeSeparation, Proxy, tolerance};
use crate::math::{Vec2, Vec2x4, max, swap_halves, swap_pairs};
use crate::simd::{Pick, f32x4};

/// How `a` and `b` lie. It may give `None` for shapes that are apart, unless the need is for their distance.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn collide<A: Proxy, B: Proxy>(a: &A, b: &B, need: Need) -> Option<Contact> {
    let (radius, tolerance) = (a.radius() + b.radius(), tolerance(a, b));
    let gives_up = need != Need::Distance;
    if gives_up && capsules_are_apart(a, b, radius + tolerance) {
        return None;
    }
    let is_wanted = |edge: &EdgeSeparation| !(gives_up & (edge.separation - radius > 0.0));
    let of_b = Some(b.max_separation(a)).filter(is_wanted)?;
    let of_a = Some(a.max_separation(b)).filter(is_wanted)?;
    // Adding zero makes the sign of a zero independent of the order.
    let separation = max(of_a.separation, of_b.separation) + 0.0;
    if need == Need::Overlap && separation < -tolerance {
        return Some(Contact::single(Vec2::X, separation - radius, Vec2::ZERO, FeaturePair(0)));
    }

    let (normal_a, normal_b) = (a.normal(of_a.edge), b.normal(of_b.edge));
    // Of two equally good edges, both orders of the shapes pick the same, so that swapping them negates the normal.
    let on_a = match of_a.separation == of_b.separation {
        true => (a.size(), a.radius(), normal_a) > (b.size(), b.radius(), normal_b),
        false => of_a.separation > of_b.separation,
    };
    let [normal, from] = select(on_a, [-normal_a, a.corner(of_a.edge)], [normal_b, b.corner(of_b.edge)]);
    let axis = Axis { normal, separation, from };

    let edges = EdgePair::new(a, b, axis);
    if let Some(contact) = edges.clip() {
        return Some(contact);
    }
    if let Some(contact) = edges.join_corners(a, b) {
        return Some(contact);
    }
    Some(search(a, b, axis, on_a))
}

/// [`collide`] at any distance, in one copy for the callers that loop over it.
#[inline(never)]
pub fn contact(a: &impl Proxy, b: &impl Proxy) -> Contact {
    collide(a, b, Need::Distance).unwrap_or(Contact::single(Vec2::X, f32::INFINITY, Vec2::ZERO, FeaturePair(0)))
}

/// Chooses without a branch.
#[inline(always)]
fn select(takes_first: bool, first: [Vec2; 2], second: [Vec2; 2]) -> [Vec2; 2] {
    let pack = |[a, b]: [Vec2; 2]| f32x4::from_array([a.x, a.y, b.x, b.y]);
    let mask = f32x4::splat(f32::from_bits(u32::from(takes_first).wrapping_neg()));
    let [ax, ay, bx, by] = mask.select(pack(first), pack(second)).to_array();
    [Vec2::new(ax, ay), Vec2::new(bx, by)]
}

/// Whether both are capsules, with spines more than `reach` apart. Near their caps no edge shows that, and this is
/// quicker than going on: spines that do not cross are nearest at one of their four ends, which take a lane each.
#[inline(always)]
fn capsules_are_apart(a: &impl Proxy, b: &impl Proxy, reach: f32) -> bool {
    let Some(([center_a, half_a, normal_a], [center_b, half_b, normal_b])) = a.as_capsule().zip(b.as_capsule()) else {
        return false;
    };
    let pair = |ours, theirs| Vec2x4::new([ours, ours, theirs, theirs]);
    let outward = pair(half_a, half_b) * f32x4::from_array([-1.0, 1.0, -1.0, 1.0]);
    let ends = pair(center_a - center_b, center_b - center_a) + outward;
    let normals = pair(normal_b, normal_a);
    let (across, along) = (normals.dot(ends), normals.cross(ends).abs());
    let beyond = (along - f32x4::from_array([b.size(), b.size(), a.size(), a.size()]) * 0.5).pick_max(f32x4::ZERO);

    let is_near = (across * across + beyond * beyond).simd_le(f32x4::splat(reach * reach));
    let is_behind = across.simd_lt(f32x4::ZERO);
    let straddles = is_behind ^ swap_pairs(is_behind);
    (is_near | (straddles & swap_halves(straddles))).to_bitmask() == 0
}
