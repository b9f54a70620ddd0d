//! Pairing parts that share an edge, or in the plane an end, so that a leaf stores and tests what they share once.
//!
//! It is a greedy matching: neighbours whose boxes are most alike go first, which finds the quads of a level.

use alloc::vec;
use alloc::vec::Vec;

use boxwood_geom::Aabb;

use crate::baked::area;

/// Neighbours stay apart if the box around both has more than this many times the area of their own two.
const MOST_GROWTH: f32 = 2.0;

/// Of the parts round one edge, each is tried with so many others, so that a fan of thousands takes linear time.
const TRIED: usize = 3;

/// A part, and the one of its corners that its partner lacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Half(u32);

impl Half {
    #[inline]
    fn new(part: u32, apex: usize) -> Self {
        Self(part << 2 | apex as u32)
    }

    #[inline]
    pub fn part(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline]
    pub fn apex(self) -> usize {
        self.0 as usize & 3
    }
}

/// Gives each vertex the lowest index of those with the very same bits.
pub(super) fn weld<const D: usize>(vertices: &[[f32; D]]) -> Vec<u32> {
    let key = |vertex: &[f32; D]| vertex.iter().fold(0, |key, x| key << 32 | u128::from(x.to_bits()));
    let mut keys: Vec<u128> = vertices.iter().zip(0..=u32::MAX).map(|(v, i)| key(v) << 32 | u128::from(i)).collect();
    keys.sort_unstable();
    let mut welded = vec![0; keys.len()];
    for same in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
        same.iter().for_each(|&key| welded[key as u32 as usize] = same[0] as u32);
    }
    welded
}

/// Puts each of the `kept` parts in one pair. `parts` index welded vertices.
pub(super) fn pair_up<const D: usize>(
    parts: &[[u32; D]],
    boxes: &[Aabb<D>],
    kept: &[u32],
) -> Vec<(Half, Option<Half>)> {
    let mut is_paired = vec![false; parts.len()];
    let mut pairs = Vec::with_capacity(kept.len() / 2);
    for (_, first, second) in candidates(parts, boxes, kept) {
        if !is_paired[first.part()] && !is_paired[second.part()] {
            (is_paired[first.part()], is_paired[second.part()]) = (true, true);
            pairs.push((first, Some(second)));
        }
    }
    pairs.extend(kept.iter().filter(|&&part| !is_paired[part as usize]).map(|&part| (Half::new(part, 0), None)));
    // In the order of the input, neighbours are mostly near in memory too.
    pairs.sort_unstable_by_key(|&(first, _)| first);
    pairs
}

/// Neighbours that may pair, the best first.
fn candidates<const D: usize>(parts: &[[u32; D]], boxes: &[Aabb<D>], kept: &[u32]) -> Vec<(u32, Half, Half)> {
    let mut sides = Vec::with_capacity(kept.len() * D);
    for &part in kept {
        let corners = parts[part as usize];
        for apex in 0..D {
            let (a, b) = (corners[(apex + 1) % D], corners[(apex + D - 1) % D]);
            sides.push(u128::from(a.min(b)) << 64 | u128::from(a.max(b)) << 32 | u128::from(Half::new(part, apex).0));
        }
    }
    sides.sort_unstable();

    let mut candidates = Vec::new();
    for around in sides.chunk_by(|a, b| a >> 32 == b >> 32) {
        for (at, &first) in around.iter().enumerate() {
            for &second in around[at + 1..].iter().take(TRIED) {
                let (first, second) = (Half(first as u32), Half(second as u32));
                let (a, b) = (boxes[first.part()], boxes[second.part()]);
                let growth = (area(a.union(b)) / (area(a) + area(b))) as f32;
                if growth <= MOST_GROWTH && first.part() != second.part() {
                    candidates.push((growth.to_bits(), first, second));
                }
            }
        }
    }
    candidates
        .sort_unstable_by_key(|&(growth, a, b)| u128::from(growth) << 64 | u128::from(a.0) << 32 | u128::from(b.0));
    candidates
}
