//! Collapsing binary splits into the eight lanes of a node: split the largest group until the lanes are used up.

use core::ops::Range;

use boxwood_geom::internal::LANES;

use super::MIN_LANES;

/// Holds entries in some order, and reorders ranges of them so that neighbours in space come together.
pub(crate) trait Splitter {
    /// Moves to the front the entries that are too big to share a child with the rest, and returns how many: at most
    /// half. Up to four get a lane each, and more make a child of their own.
    fn promote(&mut self, range: Range<usize>) -> usize;

    /// Splits more than eight entries in two, with at least `least` on each side. Returns the length of the first.
    fn split(&mut self, range: Range<usize>, least: usize) -> usize;
}

/// The lanes of one node, as consecutive groups of entries. One entry is a lane itself, and four or more make a child.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// A bit for each group that takes a lane for every entry.
    flat: u32,
    lens: [u32; LANES],
    count: usize,
    start: usize,
}

impl Layout {
    /// Lays out a node whose subtree may have `levels`, which must be enough: `range.len() <= 8^levels`.
    #[inline(never)]
    pub fn new(splitter: &mut impl Splitter, range: Range<usize>, levels: u8) -> Self {
        let len = range.len();
        let mut layout = Self { flat: 0, lens: [0; LANES], count: 0, start: range.start };
        if len <= LANES {
            layout.push(len);
            layout.flat = 1;
            return layout;
        }
        // If a child could be left with more than its levels hold, only equal shares are safe.
        let must_halve = len as u64 > (LANES as u64).pow(u32::from(levels) - 1);
        let promoted = if must_halve { 0 } else { splitter.promote(range) };
        let mut lanes = 1;
        if promoted > MIN_LANES {
            layout.push(promoted);
            lanes += 1;
        } else {
            (0..promoted).for_each(|_| layout.push(1));
            lanes += promoted;
        }
        layout.push(len - promoted);

        while lanes < LANES {
            let (index, len) = layout.largest();
            if len <= LANES {
                break;
            }
            // A side too small for a node of its own takes a lane for each entry.
            let least = if LANES - lanes >= MIN_LANES - 1 { 1 } else { MIN_LANES };
            let start = layout.start_of(index);
            let low = if must_halve { len / 2 } else { splitter.split(start..start + len, least) };
            layout.divide(index, low);
            let smaller = low.min(len - low);
            lanes += if smaller < MIN_LANES { smaller } else { 1 };
        }
        layout.use_spare_lanes(lanes);
        layout
    }

    /// The layout that had groups of these lengths. It takes as many as fill the range.
    #[inline(always)]
    pub fn of_groups(range: Range<usize>, mut lens: impl Iterator<Item = usize>) -> Self {
        let mut layout = Self { flat: 0, lens: [0; LANES], count: 0, start: range.start };
        let mut left = range.len();
        while left > 0
            && let Some(len) = lens.next()
        {
            layout.push(len);
            left -= len;
        }
        layout
    }

    #[inline(always)]
    fn push(&mut self, len: usize) {
        self.lens[self.count] = len as u32;
        self.count += 1;
    }

    /// Makes two groups of one. Every length is written, since a vector load would wait for a store to just one.
    #[inline(always)]
    fn divide(&mut self, index: usize, first: usize) {
        let (old, index, first) = (self.lens, index as u32, first as u32);
        let mut before = 0;
        for (at, (len, own)) in (0..).zip(self.lens.iter_mut().zip(old)) {
            let moved = before - if at == index + 1 { first } else { 0 };
            let kept = if at == index { first } else { own };
            (*len, before) = (if at > index { moved } else { kept }, own);
        }
        self.count += 1;
    }

    #[inline(always)]
    fn start_of(&self, index: usize) -> usize {
        self.start + (0..).zip(self.lens).map(|(at, len)| if at < index as u32 { len } else { 0 }).sum::<u32>() as usize
    }

    /// The index and length of the largest group.
    #[inline(always)]
    fn largest(&self) -> (usize, usize) {
        let key = (0..).zip(self.lens).fold(0, |best, (index, len)| (len * LANES as u32 + index).max(best)) as usize;
        (key % LANES, key / LANES)
    }

    /// Spreads a group over the spare lanes if it fits. Failing that, a node of too few lanes lifts single entries out
    /// of its largest group, which then has at least seven.
    #[inline(always)]
    fn use_spare_lanes(&mut self, mut lanes: usize) {
        for index in 0..self.count {
            let len = self.lens[index] as usize;
            if len < MIN_LANES {
                self.flat |= 1 << index;
            } else if lanes + len - 1 <= LANES {
                self.flat |= 1 << index;
                lanes += len - 1;
            }
        }
        if lanes < MIN_LANES {
            let (index, _) = self.largest();
            self.divide(index, MIN_LANES - lanes);
            let before = self.flat & ((1 << index) - 1);
            self.flat = before | 1 << index | (self.flat - before) << 1;
        }
    }

    /// The range of entries under each lane.
    #[inline(always)]
    pub fn groups(mut self) -> impl Iterator<Item = Range<usize>> {
        let mut index = 0;
        core::iter::from_fn(move || {
            let left = self.lens[..self.count].get_mut(index)?;
            let len = if self.flat >> index & 1 == 1 { 1 } else { *left };
            *left -= len;
            index += usize::from(*left == 0);
            self.start += len as usize;
            Some(self.start - len as usize..self.start)
        })
    }
}
