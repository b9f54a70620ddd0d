//! Sorting whole numbers, whose order no method can change.

use super::{HAS_SIMD, SLOTS, i32x4};

/// The indices of the first `len` keys, which all differ, in their order. Each one's rank is the number of smaller keys,
/// which takes no branch to find.
#[inline(always)]
pub fn order_of(keys: &[i32; SLOTS], len: usize) -> [u8; SLOTS] {
    let (mut order, used) = ([0; SLOTS], &keys[..len]);
    if !HAS_SIMD {
        for (index, key) in used.iter().enumerate() {
            order[used.iter().filter(|&other| other < key).count() % SLOTS] = index as u8;
        }
        return order;
    }
    for (first, eight) in (0..len).step_by(8).zip(keys.as_chunks::<8>().0) {
        let halves: [i32x4; 2] = bytemuck::cast(*eight);
        let mut ranks = [i32x4::ZERO; 2];
        for key in used.iter().map(|&key| i32x4::splat(key)) {
            ranks = [ranks[0] - halves[0].simd_gt(key), ranks[1] - halves[1].simd_gt(key)];
        }
        for (index, rank) in (first..len).zip(bytemuck::cast::<_, [i32; 8]>(ranks)) {
            order[rank as usize % SLOTS] = index as u8;
        }
    }
    order
}

/// `sort_unstable` where there is SIMD. Elsewhere its 5 KB of flash are too dear, and this is Shell's sort.
#[inline(always)]
pub fn sort_keys<T: Copy + Ord>(keys: &mut [T]) {
    if HAS_SIMD { keys.sort_unstable() } else { shell_sort(keys) }
}

/// Each gap is about 3/8 of the last, and odd, so that few share a factor.
fn shell_sort<T: Copy + Ord>(keys: &mut [T]) {
    let mut gap = keys.len();
    while gap > 1 {
        gap = (3 * gap / 8) | 1;
        for from in gap..keys.len() {
            let (key, mut to) = (keys[from], from);
            while let Some(&before) = keys.get(to.wrapping_sub(gap)).filter(|&&before| before > key) {
                keys[to] = before;
                to -= gap;
            }
            keys[to] = key;
        }
    }
}

#[cfg(test)]
mod tests {
    /// Only builds without SIMD call it, so the other tests seldom do.
    #[test]
    fn shell_sort_agrees_with_the_standard_one() {
        let all: [u64; 300] = core::array::from_fn(|i| (i as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (i % 64));
        for len in 0..all.len() {
            let (mut ours, mut theirs) = (all, all);
            super::shell_sort(&mut ours[..len]);
            theirs[..len].sort_unstable();
            assert_eq!(ours, theirs);
        }
    }
}
