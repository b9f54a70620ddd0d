//! The depths at which a ray is on one part, once the part is sheared so that the ray is the z axis.
//!
//! No result depends on the order of the corners, so that of repeated parts the lowest wins. An edge of the plane has its
//! second end twice, and y is zero.

use boxwood_geom::internal::{Vec3, clamp, max, min};

/// The rounding in a sheared coordinate, as a share of the vertex's distance along the ray and across it.
pub(super) const BLUR: f32 = 2.0 * f32::EPSILON;

/// The depth at which the ray crosses a part, from the x and z and the barycentric weight of each corner.
///
/// A plain blend would slide the hit along a sliver by far more than the weights round. This one interpolates as on a scan
/// line, along two edges and then between them, which stays on the part whatever its shape.
#[inline(always)]
pub(super) fn crossed_depth<const D: usize>(corner: impl Fn(usize) -> [f32; 2], weight: impl Fn(usize) -> f32) -> f32 {
    if D == 2 {
        let ([from_x, from_z], [to_x, to_z]) = (corner(0), corner(1));
        let share = 1.0 / (to_x - from_x);
        return to_x * share * from_z - from_x * share * to_z;
    }
    let [lone, one, other] = lone_first(|i| corner(i)[0]);
    // The way from the lone corner toward the hit, at some length.
    let way = |i: usize| {
        weight(one) * (corner(one)[i] - corner(lone)[i]) + weight(other) * (corner(other)[i] - corner(lone)[i])
    };
    let [x, z] = corner(lone);
    z - way(1) * (x / way(0))
}

/// The least and the greatest depth at which the ray is on a part of about unit size, to rounding.
pub(super) fn touched_depths<const D: usize>(corners: &[Vec3; 3]) -> Option<[f32; 2]> {
    let ([a, b, c], mut depths) = (*corners, [f32::INFINITY, f32::NEG_INFINITY]);
    for [one, other] in [[a, b], [b, c], [c, a]] {
        // Every part that shares the edge takes it the same way round.
        let ends = if one.to_array() < other.to_array() { [one, other] } else { [other, one] };
        let near_ends = ends.map(|end| (offset(end) <= blur(end)).then_some(end.z()));
        let between = || Some(nearest(ends)).filter(|&point| offset(point) <= max(blur(one), blur(other)));
        let touched = if near_ends == [None; 2] { [between().map(Vec3::z), None] } else { near_ends };
        for z in touched.into_iter().flatten() {
            depths = [min(z, depths[0]), max(z, depths[1])];
        }
    }
    if depths[0] <= depths[1] {
        return Some(depths);
    }
    if D == 2 || section(corners, Vec3::x).is_none_or(|[from, to]| (from.y() < 0.0) == (to.y() < 0.0)) {
        return None;
    }
    let weights = [[b, c], [c, a], [a, b]].map(|[p, q]| p.x() * q.y() - p.y() * q.x());
    Some([crossed_depth::<D>(|i| [corners[i].x(), corners[i].z()], |i| weights[i]); 2])
}

/// Whether the ray, which has touched a part between two depths, is on it at a third too, to rounding.
pub(super) fn stays_near(corners: &[Vec3; 3], [least, most]: [f32; 2], depth: f32) -> bool {
    let greatest = |of: fn(Vec3) -> f32| max(max(of(corners[0]), of(corners[1])), of(corners[2]));
    // Each depth has rounded by up to so much. The third may be past the part's end, so it goes back toward the touch.
    let slack = 1.5 * BLUR * greatest(Vec3::largest);
    let depth = clamp(clamp(depth, least, most), depth - slack, depth + slack);
    // With a quarter more than a touch may be off, whatever lies between a touch and a crossing is near.
    let is_near = |ends| offset(nearest(ends)) <= 1.25 * greatest(blur);
    (least - slack..=most + slack).contains(&depth) || section(corners, |point| point.z() - depth).is_some_and(is_near)
}

/// How far a point is from the ray.
fn offset(point: Vec3) -> f32 {
    max(point.x().abs(), point.y().abs())
}

/// The rounding in a corner, and in a point that is worked out from it.
fn blur(corner: Vec3) -> f32 {
    (offset(corner) + corner.z().abs()) * (2.0 * BLUR)
}

/// The point of a segment that is nearest to the ray.
fn nearest([from, to]: [Vec3; 2]) -> Vec3 {
    let way = to - from;
    let share = -(from.x() * way.x() + from.y() * way.y()) / (way.x() * way.x() + way.y() * way.y());
    from + way * clamp(share, 0.0, 1.0)
}

/// The corner whose value has a sign of its own, or the middle one if none has, and then the other two. It has no branch.
#[inline(always)]
fn lone_first(value: impl Fn(usize) -> f32) -> [usize; 3] {
    let side = |i: usize| usize::from(value(i).is_sign_negative());
    let (is_first, is_last) = (1 ^ side(1) ^ side(2), 1 ^ side(1) ^ side(0));
    [1 + is_last - is_first, is_first, 2 - is_last]
}

/// The segment of a triangle on which a height is zero, if it changes sign.
fn section(corners: &[Vec3; 3], height: impl Fn(Vec3) -> f32) -> Option<[Vec3; 2]> {
    let [lone, one, other] = lone_first(|i| height(corners[i])).map(|i| corners[i]);
    let cut = |end: Vec3| lone + (end - lone) * (height(lone) / (height(lone) - height(end)));
    (height(lone).is_sign_negative() != height(one).is_sign_negative()).then(|| [cut(one), cut(other)])
}
