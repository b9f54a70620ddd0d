//! One step: sort, sweep, and compare the pairs with the last step's.

use super::Counts;
use super::bodies::{Bodies, Span};
use super::pair_sort::PairSort;
use crate::Error;
use crate::broad_phase::cancel;

/// Once a sweep has tested this many pairs for each body, looking for a better axis costs little beside it.
const CROWDED: usize = 12;

/// A sweep and prune of any capacity, about to step.
pub(super) struct Step<'a, const D: usize> {
    pub counts: &'a mut Counts,
    pub bodies: Bodies<'a, D>,
    pub pairs: &'a mut [u64],
    pub began: &'a mut [u64],
    pub ended: &'a mut [u64],
}

impl<const D: usize> Step<'_, D> {
    /// Until the pairs are known to fit, it writes only where the events go.
    pub fn run(mut self) -> Result<(), Error> {
        let axis = self.counts.axis as usize % D;
        self.bodies.sort(axis);
        let mut found = PairSort::new(self.bodies.records, self.ended);
        let swept = match axis {
            0 => sweep::<D, 0>(self.bodies.spans, &mut found),
            1 => sweep::<D, 1>(self.bodies.spans, &mut found),
            _ => sweep::<D, 2>(self.bodies.spans, &mut found),
        };
        let (len, last_len) = (found.finish(self.began), self.counts.pairs as usize);
        (self.counts.began, self.counts.ended) = (0, 0);
        if swept? > CROWDED * self.bodies.spans.len() {
            self.counts.axis = best_axis(self.bodies.spans, self.bodies.places, axis) as u32;
        }

        let (began, ended) = (&mut self.began[..len], &mut self.ended[..last_len]);
        ended.copy_from_slice(&self.pairs[..last_len]);
        self.pairs[..len].copy_from_slice(began);
        let kept = cancel(began, ended);
        [self.counts.pairs, self.counts.began, self.counts.ended] =
            [len as u32, (len - kept) as u32, (last_len - kept) as u32];
        Ok(())
    }
}

/// Tests each body against the later ones that start before it ends. Returns the number of tests.
///
/// A copy for each axis has its offsets as constants, and so enough registers.
#[inline(never)]
fn sweep<const D: usize, const AXIS: usize>(spans: &[Span<D>], found: &mut PairSort<'_>) -> Result<usize, Error> {
    let (axis, second, third) = (AXIS % D, (AXIS + 1) % D, (AXIS + 2) % D);
    let (mut rest, mut tests) = (spans.iter(), 0);
    while let Some(ours) = rest.next() {
        let (end, across, deep) = (ours.on[axis].reach().max, ours.on[second].reach(), ours.on[third].reach());
        for theirs in rest.clone().take_while(|theirs| theirs.on[axis].min <= end) {
            tests += 1;
            if across.meets(&theirs.on[second]) && (D == 2 || deep.meets(&theirs.on[third])) {
                offer(ours, theirs, found)?;
            }
        }
    }
    Ok(tests)
}

/// Out of line, it leaves the registers to the sweep.
#[inline(never)]
fn offer<const D: usize>(a: &Span<D>, b: &Span<D>, found: &mut PairSort<'_>) -> Result<(), Error> {
    if a.body(found.records).pairs_with(b.body(found.records)) { found.push(a.rank, b.rank) } else { Ok(()) }
}

/// The axis on which the fewest of a sample of pairs overlap. A change costs a full sort, so another axis must
/// have a third as many, which chance alone all but never gives.
#[cold]
fn best_axis<const D: usize>(spans: &[Span<D>], places: &[u16], axis: usize) -> usize {
    /// 2^16 over the golden ratio: its multiples spread evenly.
    const STEP: u16 = 0x9E37;
    let (mut overlaps, mut phase) = ([0; D], 0_u16);
    for &place in places {
        phase = phase.wrapping_add(STEP);
        let (ours, theirs) = (&spans[usize::from(place)], &spans[(usize::from(phase) * spans.len()) >> 16]);
        (0..D).for_each(|axis| overlaps[axis] += u32::from(ours.on[axis].reach().meets(&theirs.on[axis])));
    }
    overlaps[axis] /= 3;
    (0..D).fold(axis, |best, other| if overlaps[other] < overlaps[best] { other } else { best })
}
