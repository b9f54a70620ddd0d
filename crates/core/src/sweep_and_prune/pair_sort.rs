//! Sorting a step's pairs by their ids, in time that is linear in the bodies and the pairs.
//!
//! It is a radix sort whose two digits are the bodies' ranks, and whose buckets are linked lists. A pair first joins the
//! list of its higher body. Going through those in order moves it to the list of its lower one.

use core::mem::{replace, take};

use super::bodies::Record;
use crate::Error;

/// The rank of the body whose list a pair is not on, and the next pair on the list: its index plus one, or 0.
type Link = [u32; 2];

pub(super) struct PairSort<'a> {
    pub records: &'a mut [Record],
    links: &'a mut [Link],
    len: usize,
}

impl<'a> PairSort<'a> {
    /// It takes as many pairs as `scratch` has words.
    pub fn new(records: &'a mut [Record], scratch: &'a mut [u64]) -> Self {
        Self { records, links: bytemuck::cast_slice_mut(scratch), len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, a: u16, b: u16) -> Result<(), Error> {
        let link = self.links.get_mut(self.len).ok_or(Error::PairsFull)?;
        self.len += 1;
        *link = [a.min(b).into(), replace(&mut self.records[usize::from(a.max(b))].first_pair, self.len as u32)];
        Ok(())
    }

    /// Writes the pairs' [keys](crate::broad_phase::graph::key) in order, empties the lists, and returns the number.
    pub fn finish(self, keys: &mut [u64]) -> usize {
        for high in 0..self.records.len() {
            let mut pair = take(&mut self.records[high].first_pair);
            while let Some(link) = self.links.get_mut((pair as usize).wrapping_sub(1)) {
                let [low, next] = *link;
                *link = [high as u32, replace(&mut self.records[low as usize].first_pair, pair)];
                pair = next;
            }
        }
        // Each list now descends, so the keys are written from the back.
        let mut unwritten = self.len;
        for low in (0..self.records.len()).rev() {
            let mut pair = take(&mut self.records[low].first_pair);
            while let Some(&[high, next]) = self.links.get((pair as usize).wrapping_sub(1)) {
                unwritten -= 1;
                keys[unwritten] = u64::from(self.records[low].id) << 32 | u64::from(self.records[high as usize].id);
                pair = next;
            }
        }
        self.len
    }
}
