//! What a program without a tree would do.

use boxwood_core::Aabb;

#[inline(always)]
fn overlap<const D: usize>(a: &Aabb<D>, b: &Aabb<D>) -> bool {
    // Spelled out, since a build for size would keep a loop over the axes, and so flatter the tree.
    (a.min[0] <= b.max[0] && b.min[0] <= a.max[0])
        && (a.min[1] <= b.max[1] && b.min[1] <= a.max[1])
        && (D == 2 || a.min[D - 1] <= b.max[D - 1] && b.min[D - 1] <= a.max[D - 1])
}

pub fn query<const D: usize>(boxes: &[Aabb<D>], region: Aabb<D>, mut found: impl FnMut(u32)) {
    for (id, aabb) in (0..).zip(boxes) {
        if overlap(aabb, &region) {
            found(id);
        }
    }
}

pub fn for_each_pair<const D: usize>(boxes: &[Aabb<D>], mut found: impl FnMut(u32, u32)) {
    for (high, &aabb) in (0..).zip(boxes) {
        query(&boxes[..high as usize], aabb, |low| found(low, high));
    }
}
