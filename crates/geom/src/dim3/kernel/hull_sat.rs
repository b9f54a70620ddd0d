//! The separating axis test for a hull and any core but a point.
//!
//! Faces are tried first, then those pairs of edges whose arcs cross on the Gauss map. Two things differ from the usual
//! form. Both searches are pruned by *witnesses*: a face cannot beat the best axis if some point of the other core is
//! deeper behind it than that, nor can an edge if one point is so deep behind both its faces. That leaves the few faces
//! and edges near the contact. And an axis from two edges counts only by the true gap along it, as it may be rounding.

use super::pair::{Pair, Touch};
use super::small_polyhedron::SmallArrays;
use super::{CoreKind, Polyhedron, gjk};
use crate::math::{Axes, NEGLIGIBLE_SQUARE, Vec3, Vec3x4, Vector, min};
use crate::simd::{Pick, f32x4, sqrt_lanes, true_lanes};

/// The groups of four faces that a hull can have.
const MOST_GROUPS: usize = 128;

/// How many of `b`'s edges are held in lanes at a time, in groups of four.
const BATCH: usize = 4;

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
    let (shape, axes, scale) = match pair.a.kind {
        CoreKind::Hull => (pair.a.polyhedron(), pair.a.axes(), pair.a.hull_scale()),
        CoreKind::Cuboid => (arrays.cuboid(pair.a.half_size), pair.a.axes(), 1.0),
        _ => (arrays.flat(pair.a), Axes::IDENTITY, 1.0),
    };
    let frame = pair.b.axes();
    let a = Placed { shape, axes: frame.inverse().after(axes), position: frame.to_local(pair.offset), scale };
    let b =
        Placed { shape: pair.b.polyhedron(), axes: Axes::IDENTITY, position: Vec3::ZERO, scale: pair.b.hull_scale() };

    let guess = frame.to_local(guess);
    let (of_a, of_b) = (a.support(-guess), b.support(guess));
    let mut best = Touch::along(guess, guess.dot(of_a - of_b));
    if best.gap <= 4.0 * pair.tolerance {
        // The guess only prunes: the face or the edges that it may equal must win.
        best.gap -= 2.0 * pair.tolerance;
        try_faces(&b, &a, of_a, 1.0, &mut best);
        try_faces(&a, &b, of_b, -1.0, &mut best);
    }
    if best.gap <= pair.tolerance {
        let hidden_in_a = HiddenFaces::new(&a, [b.support(best.normal), of_b, b.middle(guess, of_b)], best.gap);
        let hidden_in_b = HiddenFaces::new(&b, [a.support(-best.normal), of_a, a.middle(-guess, of_a)], best.gap);
        try_edges([&a, &b], [&hidden_in_a, &hidden_in_b], 0.5 * pair.tolerance, &mut best);
    }
    Touch::along(frame.to_world(best.normal), best.gap)
}

/// A polyhedron in the coordinates of `b`.
struct Placed<'a> {
    shape: Polyhedron<'a>,
    axes: Axes,
    position: Vec3,
    scale: f32,
}

impl Placed<'_> {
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
    fn edge(&self, [tail, head, left, right]: [usize; 4]) -> [Vec3; 4] {
        let along = self.axes.to_world((self.shape.corner(head) - self.shape.corner(tail)) * self.scale);
        let normal = |face| self.axes.to_world(self.shape.normal(face));
        [self.corner(tail), along, normal(left), normal(right)]
    }
}

/// Keeps the face of `solid` that `other` is farthest in front of, if it beats `best`. `witness` is a point of `other`.
fn try_faces(solid: &Placed<'_>, other: &Placed<'_>, witness: Vec3, sense: f32, best: &mut Touch) {
    let (first, scale) = (solid.local(witness), f32x4::splat(solid.scale));
    let mut latest = first;
    for (normals, offsets) in solid.shape.plane_groups() {
        let offsets = offsets * scale;
        let bounds = normals.dot(first).lesser(normals.dot(latest)) - offsets;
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

/// For each face, a bit for each witness that is deep behind it.
struct HiddenFaces([[u8; 4]; MOST_GROUPS]);

impl HiddenFaces {
    #[inline]
    fn new(solid: &Placed<'_>, witnesses: [Vec3; 3], gap: f32) -> Self {
        let mut hidden = Self([[0; 4]; MOST_GROUPS]);
        let (witnesses, gap) = (witnesses.map(|witness| solid.local(witness)), f32x4::splat(min(gap, 0.0)));
        for (bytes, (normals, offsets)) in hidden.0.iter_mut().zip(solid.shape.plane_groups()) {
            let depth = offsets * f32x4::splat(solid.scale) + gap;
            // The product copies bit i of the mask to bit 8i.
            let spread =
                |witness: &Vec3x4| (normals.dot(*witness).simd_le(depth).to_bitmask() * 0x0020_4081) & 0x0101_0101;
            *bytes = witnesses.iter().fold(0, |bits, witness| bits << 1 | spread(witness)).to_le_bytes();
        }
        hidden
    }

    #[inline(always)]
    fn shows(&self, &[_, _, left, right]: &[usize; 4]) -> bool {
        let bits = |face: usize| self.0.as_flattened()[face % (4 * MOST_GROUPS)];
        bits(left) & bits(right) == 0
    }
}

/// Keeps the best axis that is square to an edge of each, if it beats `best` by `margin`.
fn try_edges([a, b]: [&Placed<'_>; 2], [hidden_in_a, hidden_in_b]: [&HiddenFaces; 2], margin: f32, best: &mut Touch) {
    let mut of_b = b.shape.edge_indices().filter(|edge| hidden_in_b.shows(edge));
    loop {
        // A lane that is left empty crosses no arc.
        let (mut batch, mut len) = (heapless::Vec::<[Vec3x4; 4], BATCH>::new(), 0);
        while !batch.is_full() && len % 4 == 0 {
            let mut group = [[Vec3::ZERO; 4]; 4];
            let taken = group.iter_mut().zip(of_b.by_ref()).map(|(slot, edge)| *slot = b.edge(edge)).count();
            if taken == 0 {
                break;
            }
            let column =
                |index: usize| Vec3x4::from_lanes([group[0][index], group[1][index], group[2][index], group[3][index]]);
            let _ = batch.push([column(0), column(1), column(2), column(3)]);
            len += taken;
        }
        if len == 0 {
            return;
        }
        for edge in a.shape.edge_indices().filter(|edge| hidden_in_a.shows(edge)) {
            let [tail, along, left, right] = a.edge(edge);
            let (tail, along, left, right) = (tail.wide(), along.wide(), left.wide(), right.wide());
            for &[b_tail, b_along, b_left, b_right] in &batch {
                let straddles = |left: Vec3x4, right: Vec3x4, along| left.dot(along) * right.dot(along);
                let crosses = straddles(left, right, b_along).greater(straddles(b_left, b_right, along));
                let crosses = crosses.simd_lt(f32x4::ZERO);
                if crosses.none() {
                    continue;
                }
                let axes = along.stable_cross(b_along);
                let (out_of_b, squares) = (axes.dot(b_left + b_right), axes.length_squared());
                let axes = axes * (f32x4::ONE / sqrt_lanes(squares)).copysign(out_of_b);
                let are_promising = crosses
                    & squares.simd_gt(f32x4::splat(NEGLIGIBLE_SQUARE))
                    & axes.dot(left + right).simd_lt(f32x4::ZERO)
                    & axes.dot(tail - b_tail).simd_gt(f32x4::splat(best.gap + margin));
                for lane in true_lanes(are_promising) {
                    let normal = axes.lane(lane);
                    let gap = normal.dot(a.support(-normal) - b.support(normal));
                    if gap > best.gap + margin {
                        *best = Touch::along(normal, gap);
                    }
                }
            }
        }
    }
}
