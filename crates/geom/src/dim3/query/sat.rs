//! The separating axis test for segments, triangles and cuboids, four axes at a time.
//!
//! The shortest way out of an overlap is along a face's normal, or square to an edge of each core. Both cores are
//! projected on each such axis in full, so an axis that rounding has bent can lose, but never gives a false gap.

use super::closest::TrianglePlane;
use super::pair::{Pair, Touch};
use super::{CoreKind, ShapeProxy, gjk};
use crate::math::{NEGLIGIBLE_SQUARE, Vec3, Vec3x4, Vector};
use crate::simd::{Pick, f32x4, greatest_lane, sqrt_lanes};

/// The signed distance between two cores, of which `b` is a triangle or a cuboid.
pub fn distance(pair: &Pair<'_>, within: f32) -> Touch {
    let axis = max_separation(pair, within);
    // A cuboid blunts every corner of the Minkowski difference, so the best axis is never far short of the distance.
    let doubt = if pair.b.kind == CoreKind::Cuboid { pair.tolerance } else { -pair.tolerance };
    if axis.gap < doubt || axis.gap > within { axis } else { gjk::refine(pair, axis, within) }
}

fn max_separation(pair: &Pair<'_>, within: f32) -> Touch {
    let (a, b) = (pair.a, pair.b);
    let [first, second, third] = face_normals(b);
    // A segment has no face, but one square to it is needed if `b` is a mere point, with no edge to cross.
    let of_a = if a.kind == CoreKind::Segment && b.size > pair.tolerance { [third; 3] } else { face_normals(a) };
    let mut best = Best::NONE;
    best.try_axes(pair, &Vec3x4::from_lanes([first, second, third, of_a[0]]), f32x4::ZERO);
    if a.kind == CoreKind::Cuboid {
        best.try_axes(pair, &Vec3x4::from_three(of_a), f32x4::ZERO);
    }
    if best.scores.simd_gt(f32x4::splat(within)).none() {
        let edges = Vec3x4::from_three(edge_directions(b));
        for edge in &edge_directions(a)[..if a.kind == CoreKind::Segment { 1 } else { 3 }] {
            // Faces win ties: their normals are exact, and hold still.
            best.try_axes(pair, &edge.wide().stable_cross(edges), f32x4::splat(0.5 * pair.tolerance));
        }
    }
    best.touch()
}

/// The best of four axes, in either sense, or the first if it is as good. They may be of any length, or of none.
pub fn best_of(pair: &Pair<'_>, axes: &Vec3x4) -> Touch {
    let mut best = Best::NONE;
    best.try_axes(pair, axes, f32x4::from_array([0.0, 1.0, 1.0, 1.0]) * pair.tolerance);
    best.touch()
}

#[inline]
fn face_normals(shape: &ShapeProxy<'_>) -> [Vec3; 3] {
    let [_, first, second] = shape.vectors;
    if shape.kind == CoreKind::Cuboid { shape.vectors } else { [TrianglePlane::new(first, second).normal; 3] }
}

#[inline(always)]
fn edge_directions(shape: &ShapeProxy<'_>) -> [Vec3; 3] {
    let [a, b, c] = shape.vectors;
    if shape.kind == CoreKind::Cuboid { shape.vectors } else { [b - a, c - b, a - c] }
}

/// The best axis so far in each lane. Choosing among the lanes once, at the end, leaves no branch to guess.
struct Best {
    /// The gaps, less any handicap.
    scores: f32x4,
    gaps: f32x4,
    axes: Vec3x4,
    /// Negative where the axis points from `a` to `b`.
    lengths: f32x4,
}

impl Best {
    const NONE: Self = Self {
        scores: f32x4::splat(f32::NEG_INFINITY),
        gaps: f32x4::splat(f32::NEG_INFINITY),
        axes: Vec3x4::new(f32x4::ZERO, f32x4::ONE, f32x4::ZERO),
        lengths: f32x4::ONE,
    };

    #[inline]
    fn try_axes(&mut self, pair: &Pair<'_>, axes: &Vec3x4, handicaps: f32x4) {
        let ([a_low, a_high], [b_low, b_high]) = (project(pair.a, axes), project(pair.b, axes));
        let apart = axes.dot(pair.offset.wide());
        let (ahead, behind) = (apart + (a_low - b_high), (b_low - a_high) - apart);
        let squares = axes.length_squared();
        let lengths = sqrt_lanes(squares);
        let gaps = ahead.pick_max(behind) / lengths;
        let scores = gaps - handicaps;
        let wins = squares.simd_gt(f32x4::splat(NEGLIGIBLE_SQUARE)) & scores.simd_gt(self.scores);
        *self = Self {
            scores: wins.select(scores, self.scores),
            gaps: wins.select(gaps, self.gaps),
            axes: Vec3x4::select(wins, *axes, self.axes),
            lengths: wins.select(lengths.flipsign(ahead - behind), self.lengths),
        };
    }

    #[inline(always)]
    fn touch(&self) -> Touch {
        let (lane, _) = greatest_lane(self.scores);
        Touch::along(self.axes.lane(lane) / self.lengths.as_array()[lane], self.gaps.as_array()[lane])
    }
}

/// The least and the greatest product of each axis and a point of the core.
#[inline(always)]
fn project(shape: &ShapeProxy<'_>, axes: &Vec3x4) -> [f32x4; 2] {
    let along = |index: usize| axes.dot(shape.vectors[index].wide());
    let (first, second, third) = (along(0), along(1), along(2));
    if shape.kind == CoreKind::Cuboid {
        let reach = Vec3x4::new(first.abs(), second.abs(), third.abs()).dot(shape.half_size.wide());
        [f32x4::ZERO - reach, reach]
    } else {
        [first.pick_min(second).pick_min(third), first.pick_max(second).pick_max(third)]
    }
}
