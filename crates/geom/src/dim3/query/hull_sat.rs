//! The separating axis test for a hull and any core but a point.
//!
//! Faces are tried first, then those pairs of edges whose arcs cross on the Gauss map. Two things differ from the usual
//! form. Both searches are pruned by *witnesses*: a face cannot beat the best axis if some point of the other core is
//! deeper behind it than that, nor can an edge if one point is so deep behind both its faces. That leaves the few faces
//! and edges near the contact. And an axis from two edges counts only by the true gap along it, as it may be rounding.

use super::pair::{Pair, Touch};
use super::polyhedron::edge_indices;
use super::small_polyhedron::SmallArrays;
use super::{CoreKind, Polyhedron, gjk};
use crate::baked::LeU16;
use crate::math::{Axes, NEGLIGIBLE_SQUARE, Vec3, Vec3x4, Vector, min};
use crate::simd::{Pick, f32x4, once_in_flash, sqrt_lanes, true_lanes};

/// What a hull of 256 corners can have, rounded up.
const MOST_FACES: usize = 512;
const MOST_EDGES: usize = 768;

/// The signed distance between two cores, of which `b` is a hull.
pub fn distance(pair: &Pair<'_>, within: f32) -> Touch {
    let guess = pair.offset.direction().unwrap_or(Vec3::Y);
    // Where the cores are likely to be apart, GJK alone is quicker.
    let found = (pair.radius() > 0.0 || within == f32::INFINITY).then(|| gjk::search(pair, guess, within));
    match found {
        Some(found) if found.proven > within => return Touch::along(found.normal, found.proven),
        Some(found) if found.proven > pair.too_close() => return found.touch(),
        _ => {}
    }
    let axis = max_separation(pair, guess);
    if axis.gap < -pair.tolerance || axis.gap > within {
        return axis;
    }
    gjk::combine(pair, axis, &found.unwrap_or_else(|| gjk::search(pair, guess, within)), within)
}

/// The best axis, if the cores overlap. Otherwise one that parts them.
#[inline(never)]
fn max_separation(pair: &Pair<'_>, guess: Vec3) -> Touch {
    let mut arrays = SmallArrays::default();
    let frame = pair.b.axes();
    let a = once_in_flash(
        #[inline(always)]
        || Placed::first_of(pair, &frame, &mut arrays),
    );
    let b =
        Placed { shape: pair.b.polyhedron(), axes: Axes::IDENTITY, position: Vec3::ZERO, scale: pair.b.hull_scale() };

    let (mut in_a, mut in_b) = (EdgeSet::default(), EdgeSet::default());
    let mut best = best_face([&a, &b], frame.to_local(guess), pair.tolerance, [&mut in_a, &mut in_b]);
    try_edges([&a, &b], [&in_a, &in_b], 0.5 * pair.tolerance, &mut best);
    Touch::along(frame.to_world(best.normal), best.gap)
}

/// The best face, and the edges that may beat it unless it parts the cores.
#[inline(never)]
fn best_face([a, b]: [&Placed<'_>; 2], guess: Vec3, tolerance: f32, [in_a, in_b]: [&mut EdgeSet; 2]) -> Touch {
    let (of_a, of_b) = (a.support(-guess), b.support(guess));
    let mut best = Touch::along(guess, guess.dot(of_a - of_b));
    if best.gap <= 4.0 * tolerance {
        // The guess only prunes: the face or the edges that it may equal must win.
        best.gap -= 2.0 * tolerance;
        try_faces(b, a, of_a, 1.0, &mut best);
        try_faces(a, b, of_b, -1.0, &mut best);
    }
    if best.gap <= tolerance {
        in_a.find(a, &[b.support(best.normal), of_b, b.middle(guess, of_b)], best.gap);
        in_b.find(b, &[a.support(-best.normal), of_a, a.middle(-guess, of_a)], best.gap);
    }
    best
}

/// A polyhedron in the coordinates of `b`.
struct Placed<'a> {
    shape: Polyhedron<'a>,
    axes: Axes,
    position: Vec3,
    scale: f32,
}

impl<'a> Placed<'a> {
    /// The core `a`, in the `frame` of `b`. If it is no hull, its polyhedron is written to `arrays`.
    #[inline(always)]
    fn first_of(pair: &Pair<'a>, frame: &Axes, arrays: &'a mut SmallArrays) -> Self {
        let (shape, axes, scale) = match pair.a.kind {
            CoreKind::Hull => (pair.a.polyhedron(), pair.a.axes(), pair.a.hull_scale()),
            CoreKind::Cuboid => (arrays.cuboid(pair.a.half_size), pair.a.axes(), 1.0),
            _ => (arrays.flat(pair.a), Axes::IDENTITY, 1.0),
        };
        Self { shape, axes: frame.inverse().after(axes), position: frame.to_local(pair.offset), scale }
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> Vec3 {
        self.axes.to_world(self.shape.corner(index) * self.scale) + self.position
    }

    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        self.corner(self.shape.support(self.axes.to_local(direction)))
    }

    /// A point well inside, halfway from its support along a direction to the opposite one.
    fn middle(&self, direction: Vec3, support: Vec3) -> Vec3 {
        (support + self.support(-direction)) * 0.5
    }

    /// A point in the polyhedron's own axes, in every lane.
    #[inline(always)]
    fn local(&self, point: Vec3) -> Vec3x4 {
        self.axes.to_local(point - self.position).wide()
    }

    /// The tail of an edge, the vector along it, and the normals of its faces.
    #[inline]
    fn edge(&self, edge: &[LeU16; 4]) -> [Vec3; 4] {
        let [tail, head, left, right] = edge_indices(edge);
        let along = self.axes.to_world((self.shape.corner(head) - self.shape.corner(tail)) * self.scale);
        let normal = |face| self.axes.to_world(self.shape.normal(face));
        [self.corner(tail), along, normal(left), normal(right)]
    }
}

/// Keeps the face of `solid` that `other` is farthest in front of, if it beats `best`. `witness` is a point of `other`.
#[inline(never)]
fn try_faces(solid: &Placed<'_>, other: &Placed<'_>, witness: Vec3, sense: f32, best: &mut Touch) {
    let (first, scale) = (solid.local(witness), f32x4::splat(solid.scale));
    let mut latest = first;
    for (normals, offsets) in solid.shape.plane_groups() {
        let offsets = offsets * scale;
        let bounds = normals.dot(first).pick_min(normals.dot(latest)) - offsets;
        for lane in true_lanes(bounds.simd_gt(f32x4::splat(best.gap))) {
            let normal = solid.axes.to_world(normals.lane(lane));
            latest = solid.local(other.support(-normal));
            let gap = (normals.dot(latest) - offsets).as_array()[lane];
            if gap > best.gap {
                *best = Touch::along(normal * sense, gap);
            }
        }
    }
}

/// A bit for each edge that may beat the best axis.
#[derive(Default)]
struct EdgeSet([u32; MOST_EDGES / 32]);

impl EdgeSet {
    /// Leaves out each edge for which some witness is deeper than `gap` behind both faces.
    #[inline(never)]
    fn find(&mut self, solid: &Placed<'_>, witnesses: &[Vec3; 3], gap: f32) {
        // For each face, a bit for each such witness.
        let mut behind = [[0u8; 4]; MOST_FACES / 4];
        let (scale, gap) = (f32x4::splat(solid.scale), f32x4::splat(min(gap, 0.0)));
        for witness in witnesses {
            let witness = solid.local(*witness);
            for (bytes, (normals, offsets)) in behind.iter_mut().zip(solid.shape.plane_groups()) {
                let lanes = normals.dot(witness).simd_le(offsets * scale + gap).to_bitmask();
                // The product copies bit i to bit 8i.
                *bytes = (u32::from_le_bytes(*bytes) << 1 | (lanes * 0x0020_4081) & 0x0101_0101).to_le_bytes();
            }
        }
        let behind = |face: LeU16| behind.as_flattened()[usize::from(face.get()) % MOST_FACES];
        for (word, edges) in self.0.iter_mut().zip(solid.shape.edges.chunks(32)) {
            let bit = |&[_, _, left, right]: &[LeU16; 4]| u32::from(behind(left) & behind(right) == 0);
            *word = edges.iter().rev().fold(0, |word, edge| word << 1 | bit(edge));
        }
    }

    #[inline(always)]
    fn of<'a>(&'a self, solid: &'a Placed<'a>) -> impl Iterator<Item = [Vec3; 4]> {
        let (mut word, mut bits) = (0, self.0[0]);
        core::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word).filter(|_| 32 * word < solid.shape.edges.len())?;
            }
            let index = 32 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(solid.edge(solid.shape.edges.get(index)?))
        })
    }
}

/// Some of `b`'s edges in lanes, as [`Placed::edge`] gives them. A lane that is left empty crosses no arc.
type Batch = heapless::Vec<[Vec3x4; 4], 2>;

/// Replaces a batch with the next edges, and says whether there were any.
#[inline(never)]
fn refill(batch: &mut Batch, edges: &mut impl Iterator<Item = [Vec3; 4]>) -> bool {
    batch.clear();
    while !batch.is_full()
        && let Some(first) = edges.next()
    {
        let mut next = || edges.next().unwrap_or_default();
        let group = [first, next(), next(), next()];
        let column =
            |index: usize| Vec3x4::from_lanes([group[0][index], group[1][index], group[2][index], group[3][index]]);
        let _ = batch.push([column(0), column(1), column(2), column(3)]);
    }
    !batch.is_empty()
}

/// Keeps the best axis that is square to an edge of each, if it beats `best` by `margin`.
#[inline(never)]
fn try_edges([a, b]: [&Placed<'_>; 2], [in_a, in_b]: [&EdgeSet; 2], margin: f32, best: &mut Touch) {
    let (mut of_b, mut batch) = (in_b.of(b), Batch::new());
    while refill(&mut batch, &mut of_b) {
        for edge in in_a.of(a) {
            for group in &batch {
                let crosses = once_in_flash(
                    #[inline(always)]
                    || arcs_cross(&edge, group),
                );
                if crosses.any() {
                    try_axes([a, b], &edge, group, &crosses, margin, best);
                }
            }
        }
    }
}

/// The lanes in which each edge's arc has its ends on either side of the other's great circle.
#[inline(always)]
fn arcs_cross([_, along, left, right]: &[Vec3; 4], [_, b_along, b_left, b_right]: &[Vec3x4; 4]) -> f32x4 {
    let a_straddles = b_along.dot(left.wide()) * b_along.dot(right.wide());
    a_straddles.pick_max(b_left.dot(along.wide()) * b_right.dot(along.wide())).simd_lt(f32x4::ZERO)
}

/// Tries the axes that are square to an edge of `a` and to those of `b` in some lanes.
#[inline(never)]
fn try_axes(
    [a, b]: [&Placed<'_>; 2],
    of_a: &[Vec3; 4],
    of_b: &[Vec3x4; 4],
    lanes: &f32x4,
    margin: f32,
    best: &mut Touch,
) {
    let ([tail, along, left, right], [b_tail, b_along, b_left, b_right]) = (of_a, of_b);
    let axes = along.wide().stable_cross(*b_along);
    // At a knife's edge the two normals cancel, and the other edge must say which way is out.
    let (out_of_a, out_of_b, squares) = ((*left + *right).wide(), *b_left + *b_right, axes.length_squared());
    let axes = axes * (f32x4::ONE / sqrt_lanes(squares)).flipsign(axes.dot(out_of_b - out_of_a));
    let are_promising = *lanes
        & squares.simd_gt(f32x4::splat(NEGLIGIBLE_SQUARE))
        & axes.dot(out_of_a).pick_max(-axes.dot(out_of_b)).simd_lt(f32x4::splat(16.0 * f32::EPSILON))
        & axes.dot(tail.wide() - *b_tail).simd_gt(f32x4::splat(best.gap + margin));
    for lane in true_lanes(are_promising) {
        let normal = axes.lane(lane);
        let gap = normal.dot(a.support(-normal) - b.support(normal));
        if gap > best.gap + margin {
            *best = Touch::along(normal, gap);
        }
    }
}
