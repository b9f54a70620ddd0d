//! Whether an outline crosses or touches itself.

use super::{Path, Turn, Vec2, orient2d};
use crate::math::clears;

/// Edges that are tested together. With no allocator there is no sweep line, so every pair is a candidate; a block
/// lets most be dismissed at once, and its corners take half a kilobyte of stack.
const BLOCK: usize = 32;

/// Whether edges meet only where one follows another. Exact.
pub fn is_simple(path: Path<'_>) -> bool {
    let mut edges = path.edges();
    let mut is_first_block = true;
    loop {
        let (mut corners, mut count) = ([Vec2::ZERO; BLOCK + 1], 0);
        let mut rest_of_block = edges.clone();
        for [start, end] in edges.by_ref().take(BLOCK) {
            (corners[count], corners[count + 1]) = (start, end);
            count += 1;
        }
        if count == 0 {
            return true;
        }
        let block = Chain::new(&corners[..=count]);
        let (xs, ys) = (corners.map(|corner| corner.x), corners.map(|corner| corner.y));

        // Test each edge from the block's start on against those of the block before it, but for its neighbours.
        rest_of_block.next();
        let mut later = rest_of_block.enumerate().peekable();
        while let Some((before, edge)) = later.next() {
            let closes_the_outline = is_first_block && later.peek().is_none();
            let others = &corners[usize::from(closes_the_outline)..=before.min(count)];
            if block.may_meet(edge)
                && !clears(edge[0], edge[1], &xs[..=count], &ys[..=count])
                && meets_chain(edge, others)
            {
                return false;
            }
        }
        is_first_block = false;
    }
}

/// The box around some consecutive edges.
struct Chain {
    low: Vec2,
    high: Vec2,
}

impl Chain {
    #[inline]
    fn new(corners: &[Vec2]) -> Self {
        let start = Self { low: corners[0], high: corners[0] };
        corners.iter().fold(start, |chain, &corner| Self { low: chain.low.min(corner), high: chain.high.max(corner) })
    }

    #[inline]
    fn may_meet(&self, [a, b]: [Vec2; 2]) -> bool {
        let (low, high) = (a.min(b), a.max(b));
        (low.x <= self.high.x) & (self.low.x <= high.x) & (low.y <= self.high.y) & (self.low.y <= high.y)
    }
}

/// Whether an edge shares a point with any edge between consecutive `corners`.
fn meets_chain([a, b]: [Vec2; 2], corners: &[Vec2]) -> bool {
    let Some((&first, rest)) = corners.split_first() else { return false };
    let (mut c, mut side_of_c) = (first, orient2d(a, b, first));
    for &d in rest {
        let side_of_d = orient2d(a, b, d);
        // Edges on one line meet if their boxes do. Others meet if each has its ends on different sides of the other.
        let meet = match side_of_c == side_of_d {
            true => side_of_d == Turn::Straight && Chain::new(&[c, d]).may_meet([a, b]),
            false => orient2d(c, d, a) != orient2d(c, d, b),
        };
        if meet {
            return true;
        }
        (c, side_of_c) = (d, side_of_d);
    }
    false
}
