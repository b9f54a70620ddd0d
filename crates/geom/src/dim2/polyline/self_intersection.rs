//! Whether an outline crosses or touches itself, and where: all pairs of edges, culled a block at a time.

use super::path::Path;
use crate::math::{Turn, Vec2, orient2d};

/// Edges that are tested together. With no allocator there is no sweep line, so every pair is a candidate; a block
/// lets most be dismissed at once, and its corners take half a kilobyte of stack.
const BLOCK: usize = 32;

/// Whether edges meet only where one follows another. Exact.
pub fn is_simple(path: Path<'_>) -> bool {
    crossing(path).is_none()
}

/// Two edges of the list that meet where they should not, each as the index of its first point, the lower first.
pub fn self_intersection(points: &[[f32; 2]], most_corners: usize) -> Option<[usize; 2]> {
    let (survey, spike) = Path::survey_with_spike(points, most_corners).ok()?;
    let path = Path::new(points, survey);
    let pieces = if let Some(corner) = spike {
        [path.pieces(path.previous(corner)).last()?, path.pieces(corner).next()?]
    } else {
        // An edge between two corners may be many in the list.
        let [first, second] = crossing(path)?.map(|ordinal| path.indices().nth(ordinal).unwrap_or(0));
        let ends = |edge: [usize; 2]| edge.map(|index| path.point(index));
        let piece_meeting =
            |corner, other| path.pieces(corner).find(|&piece| first_met(ends(piece), &ends(other)).is_some());
        let first = piece_meeting(first, [second, path.next(second)])?;
        [first, piece_meeting(second, first)?]
    };
    let [a, b] = pieces.map(|[from, to]| if (from + 1) % points.len() == to { from } else { to });
    Some([a.min(b), a.max(b)])
}

/// Two edges that meet though neither follows the other, counted along the path.
fn crossing(path: Path<'_>) -> Option<[usize; 2]> {
    let (mut edges, mut block_start) = (path.edges(), 0);
    loop {
        let (mut corners, mut count) = ([Vec2::ZERO; BLOCK + 1], 0);
        let mut rest_of_block = edges.clone();
        for [start, end] in edges.by_ref().take(BLOCK) {
            (corners[count], corners[count + 1]) = (start, end);
            count += 1;
        }
        if count == 0 {
            return None;
        }
        let block = Bounds::new(&corners[..=count]);
        let (xs, ys) = (corners.map(|corner| corner.x), corners.map(|corner| corner.y));

        // Test each edge from the block's start on against those of the block before it, but for its neighbours.
        rest_of_block.next();
        let mut later = rest_of_block.enumerate().peekable();
        while let Some((before, edge)) = later.next() {
            // The last edge of all is the neighbour of the first.
            let skipped = usize::from(block_start == 0 && later.peek().is_none());
            let others = &corners[skipped..=before.min(count)];
            if block.may_meet(edge)
                && !clears(edge[0], edge[1], &xs[..=count], &ys[..=count])
                && let Some(met) = first_met(edge, others)
            {
                return Some([block_start + skipped + met, block_start + before + 1]);
            }
        }
        block_start += BLOCK;
    }
}

/// The box around some consecutive edges.
struct Bounds {
    low: Vec2,
    high: Vec2,
}

impl Bounds {
    #[inline]
    fn new(corners: &[Vec2]) -> Self {
        let start = Self { low: corners[0], high: corners[0] };
        corners
            .iter()
            .fold(start, |bounds, &corner| Self { low: bounds.low.min(corner), high: bounds.high.max(corner) })
    }

    #[inline]
    fn may_meet(&self, [a, b]: [Vec2; 2]) -> bool {
        let (low, high) = (a.min(b), a.max(b));
        (low.x <= self.high.x) & (self.low.x <= high.x) & (low.y <= self.high.y) & (self.low.y <= high.y)
    }
}

/// Whether all the points are plainly on one side of the line through `a` and `b`. It has no branch for each, and so is
/// several times faster than asking [`orient2d`], but says no when in doubt.
#[inline]
fn clears(a: Vec2, b: Vec2, xs: &[f32], ys: &[f32]) -> bool {
    const ERROR: f64 = 2.0 * f64::EPSILON;
    let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(f64::from);
    let (mut all_left, mut all_right) = (u64::MAX, u64::MAX);
    for (&x, &y) in xs.iter().zip(ys) {
        let (first, second) = ((bx - ax) * (f64::from(y) - ay), (by - ay) * (f64::from(x) - ax));
        let error = ERROR * (first.abs() + second.abs());
        // A sign bit survives only if every difference is negative.
        all_left &= (error - (first - second)).to_bits();
        all_right &= (error + (first - second)).to_bits();
    }
    (all_left | all_right) >> 63 == 1
}

/// The first edge between consecutive `corners` that shares a point with another edge.
fn first_met([a, b]: [Vec2; 2], corners: &[Vec2]) -> Option<usize> {
    let (&first, rest) = corners.split_first()?;
    let (mut c, mut side_of_c) = (first, orient2d(a, b, first));
    for (index, &d) in rest.iter().enumerate() {
        let side_of_d = orient2d(a, b, d);
        // Edges on one line meet if their boxes do. Others meet if each has its ends on different sides of the other.
        let meet = match side_of_c == side_of_d {
            true => side_of_d == Turn::Straight && Bounds::new(&[c, d]).may_meet([a, b]),
            false => orient2d(c, d, a) != orient2d(c, d, b),
        };
        if meet {
            return Some(index);
        }
        (c, side_of_c) = (d, side_of_d);
    }
    None
}
