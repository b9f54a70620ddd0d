//! Pairing parts that share an edge, or in the plane an end, so that a leaf stores and tests what they share once.
//!
//! It is a greedy matching: neighbours whose boxes are most alike go first, which finds the quads of a level.

use alloc::vec;
use alloc::vec::Vec;

use boxwood_geom::Aabb;

use crate::baked::area;

/// Neighbours stay apart if the box around both has more than this many times the area of their own two.
const MOST_GROWTH: f64 = 2.0;

/// Growth is told apart in so many steps to the unit.
const GRADES: f64 = 128.0;

/// Of the parts round one edge, each is tried with so many others, so that a fan of thousands takes linear time.
const TRIED: usize = 3;

/// A part, and the one of its corners that its partner lacks.
#[derive(Clone, Copy)]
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

/// The distinct vertices in the order of their bits, and the index of each given one among them.
pub(super) fn weld<const D: usize>(vertices: &[[f32; D]]) -> (Vec<[f32; D]>, Vec<u32>) {
    let key = |vertex: &[f32; D]| vertex.iter().fold(0, |key, x| key << 32 | u128::from(x.to_bits()));
    let mut keys: Vec<u128> = vertices.iter().zip(0..=u32::MAX).map(|(v, i)| key(v) << 32 | u128::from(i)).collect();
    keys.sort_unstable();
    let (mut distinct, mut indices) = (Vec::new(), vec![0; keys.len()]);
    for same in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
        same.iter().for_each(|&key| indices[key as u32 as usize] = distinct.len() as u32);
        distinct.push(vertices[same[0] as u32 as usize]);
    }
    (distinct, indices)
}

/// Puts each of the `kept` parts in one pair, in the order of the input. `parts` index welded vertices.
pub(super) fn pair_up<const D: usize>(
    parts: &[[u32; D]],
    boxes: &[Aabb<D>],
    kept: &[u32],
) -> Vec<(Half, Option<Half>)> {
    let mut pair_of = vec![None; parts.len()];
    for (_, [first, second]) in candidates(parts, boxes, kept) {
        if pair_of[first.part()].is_none() && pair_of[second.part()].is_none() {
            (pair_of[first.part()], pair_of[second.part()]) = (Some([first, second]), Some([first, second]));
        }
    }
    let led_by = |&part: &u32| match pair_of[part as usize] {
        Some([first, second]) => (first.part() == part as usize).then_some((first, Some(second))),
        None => Some((Half::new(part, 0), None)),
    };
    kept.iter().filter_map(led_by).collect()
}

/// Neighbours that may pair, by their grade: the best first.
fn candidates<const D: usize>(parts: &[[u32; D]], boxes: &[Aabb<D>], kept: &[u32]) -> Vec<(u32, [Half; 2])> {
    let mut sides = Vec::with_capacity(kept.len() * D);
    for &part in kept {
        let corners = parts[part as usize];
        for apex in 0..D {
            let (a, b) = (corners[(apex + 1) % D], corners[(apex + D - 1) % D]);
            sides.push((a.min(b), (a.max(b), Half::new(part, apex))));
        }
    }
    sides = counting_sort(&sides);
    sides.chunk_by_mut(|a, b| a.0 == b.0).for_each(|fan| fan.sort_by_key(|(_, (other_end, _))| *other_end));

    let mut candidates = Vec::with_capacity(sides.len() / 2);
    for around in sides.chunk_by(|a, b| (a.0, a.1.0) == (b.0, b.1.0)) {
        for (at, &(_, (_, first))) in around.iter().enumerate() {
            for &(_, (_, second)) in around[at + 1..].iter().take(TRIED) {
                let (a, b) = (boxes[first.part()], boxes[second.part()]);
                let growth = area(a.union(b)) / (area(a) + area(b));
                if growth <= MOST_GROWTH {
                    candidates.push(((growth * GRADES) as u32, [first, second]));
                }
            }
        }
    }
    drop(sides);
    counting_sort(&candidates)
}

/// A stable sort by small keys.
fn counting_sort<T: Copy>(items: &[(u32, T)]) -> Vec<(u32, T)> {
    let mut starts = vec![0u32; items.iter().map(|&(key, _)| key as usize + 1).max().unwrap_or(0)];
    items.iter().for_each(|&(key, _)| starts[key as usize] += 1);
    starts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
    let mut sorted = items.to_vec();
    for &item in items {
        sorted[starts[item.0 as usize] as usize] = item;
        starts[item.0 as usize] += 1;
    }
    sorted
}
