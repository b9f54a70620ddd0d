//! Sets of boxes in any dimension. The same arguments give the same bits on every target.

use std::array;

use boxwood::Aabb;

use crate::Rng;

/// A function that makes a scene of the given number of boxes.
pub type Generator<const D: usize> = fn(usize) -> Vec<Aabb<D>>;

/// Boxes of half-size 0.25 to 0.75, spread evenly, with about one overlapping pair for each.
pub fn crowd<const D: usize>(n: usize) -> Vec<Aabb<D>> {
    let mut rng = Rng::new(1);
    let side = crowd_side::<D>(n);
    (0..n).map(|_| Aabb::from_center_half_size(rng.point(0.0, side), rng.point(0.25, 0.75))).collect()
}

/// Forty clusters of boxes, most of them small and a few up to 100 times larger, and eight thin
/// walls that span the world.
pub fn mixed<const D: usize>(n: usize) -> Vec<Aabb<D>> {
    const CLUSTERS: usize = 40;
    const WALLS: usize = 8;
    const LARGEST: f32 = 100.0;

    let mut rng = Rng::new(2);
    let side = 5.0 * crowd_side::<D>(n);
    let clusters: [([f32; D], f32); CLUSTERS] = array::from_fn(|_| (rng.point(0.0, side), side * rng.range(0.03, 0.1)));
    let mut boxes = Vec::with_capacity(n);
    for wall in 0..WALLS.min(n) {
        let mut aabb = Aabb::new([0.0; D], [side; D]);
        aabb.min[wall % D] = rng.range(0.0, side);
        aabb.max[wall % D] = aabb.min[wall % D] + 0.2;
        boxes.push(aabb);
    }
    while boxes.len() < n {
        let (middle, reach) = rng.pick(&clusters);
        let center = middle.map(|x| x + reach * (rng.unit() - rng.unit()));
        // One box in a hundred is over ten times the smallest.
        let scale = rng.unit().sqrt().recip().min(LARGEST);
        let half_size = rng.point(0.15 * scale, 0.35 * scale);
        boxes.push(Aabb::from_center_half_size(center, half_size));
    }
    rng.shuffle(&mut boxes);
    boxes
}

/// A crowd whose first box is at 1e9, which squeezes the rest into one cell of any grid.
pub fn outlier<const D: usize>(n: usize) -> Vec<Aabb<D>> {
    let mut boxes = crowd(n);
    if let Some(first) = boxes.first_mut() {
        *first = Aabb::from_point([1e9; D]).expanded(64.0);
    }
    boxes
}

/// Unit tiles in order along x, which turn a tree that never rebalances into a list.
pub fn tile_row<const D: usize>(n: usize) -> Vec<Aabb<D>> {
    let tile = |index| {
        let mut aabb = Aabb::new([0.0; D], [1.0; D]);
        (aabb.min[0], aabb.max[0]) = (index as f32, index as f32 + 1.0);
        aabb
    };
    (0..n).map(tile).collect()
}

/// Copies of one box, which no plane can split.
pub fn identical<const D: usize>(n: usize) -> Vec<Aabb<D>> {
    vec![Aabb::new([1.0; D], [2.0; D]); n]
}

/// Boxes about one centre, each inside the next.
pub fn nested<const D: usize>(n: usize) -> Vec<Aabb<D>> {
    (1..=n).map(|size| Aabb::from_point([0.0; D]).expanded(size as f32)).collect()
}

/// A crowd pressed flat on its last axis, so that no box has a volume.
pub fn coplanar<const D: usize>(n: usize) -> Vec<Aabb<D>> {
    let mut boxes = crowd(n);
    for aabb in &mut boxes {
        (aabb.min[D - 1], aabb.max[D - 1]) = (0.0, 0.0);
    }
    boxes
}

/// Boxes of every magnitude, from subnormal to `f32::MAX`, whose areas overflow and underflow.
pub fn huge_range<const D: usize>(n: usize) -> Vec<Aabb<D>> {
    let mut rng = Rng::new(3);
    let any_box = |_| {
        let scale = f32::from_bits(rng.below(f32::MAX.to_bits() as usize) as u32);
        let corners = [(); 2].map(|()| rng.point::<D>(-1.0, 1.0).map(|x| x * scale));
        Aabb::from_points(corners)
    };
    let mut boxes: Vec<_> = (0..n).map(any_box).collect();
    if let Some(middle) = boxes.get_mut(n / 2) {
        *middle = Aabb::new([f32::MIN; D], [f32::MAX; D]);
    }
    boxes
}

/// Every scene of this module, by name.
pub fn all<const D: usize>() -> [(&'static str, Generator<D>); 8] {
    [
        ("crowd", crowd),
        ("mixed", mixed),
        ("outlier", outlier),
        ("tile-row", tile_row),
        ("identical", identical),
        ("nested", nested),
        ("coplanar", coplanar),
        ("huge-range", huge_range),
    ]
}

/// The union of `boxes`.
pub fn bounds<const D: usize>(boxes: &[Aabb<D>]) -> Aabb<D> {
    boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union)
}

/// The median of the boxes' longest sides, leaving out points; 1 if there is nothing else.
pub fn median_size<const D: usize>(boxes: &[Aabb<D>]) -> f32 {
    let longest_side = |aabb: &Aabb<D>| aabb.size().into_iter().fold(0.0, f32::max);
    let mut sizes: Vec<f32> = boxes.iter().map(longest_side).filter(|&size| size > 0.0).collect();
    sizes.sort_unstable_by(f32::total_cmp);
    sizes.get(sizes.len() / 2).copied().unwrap_or(1.0)
}

/// Two boxes of size 1 overlap when one's centre is in a volume of 2^D about the other's, so `n`
/// of them make `n` pairs in a volume of n·2^(D-1). Counting up to its side avoids `powf`, whose
/// bits depend on the target.
fn crowd_side<const D: usize>(n: usize) -> f32 {
    let volume = (n as u64) << (D - 1);
    let mut side = 1_u64;
    while side.pow(D as u32) < volume {
        side += 1;
    }
    side as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_sizes_and_boxes<const D: usize>() {
        for (name, generate) in all::<D>() {
            for n in [0, 1, 500] {
                let boxes = generate(n);
                assert_eq!(boxes.len(), n, "{name}");
                assert!(boxes.iter().all(|aabb| aabb.is_valid() && aabb.is_finite()), "{name}");
            }
        }
    }

    #[test]
    fn every_scene_has_the_valid_boxes_asked_for() {
        check_sizes_and_boxes::<2>();
        check_sizes_and_boxes::<3>();
    }

    fn count_pairs<const D: usize>(boxes: &[Aabb<D>]) -> usize {
        (0..boxes.len()).map(|a| boxes[..a].iter().filter(|b| b.overlaps(boxes[a])).count()).sum()
    }

    #[test]
    fn a_crowd_has_about_one_pair_for_each_box() {
        for pairs in [count_pairs(&crowd::<2>(2000)), count_pairs(&crowd::<3>(2000))] {
            assert!((1700..2300).contains(&pairs), "{pairs}");
        }
    }
}
