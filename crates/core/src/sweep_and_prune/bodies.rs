//! The bodies, in two orders: by id, and along the axis of the sweep.

use boxwood_geom::Aabb;

use super::interval::{Interval, aabb, intervals};
use crate::{Body, Error, Layers};

/// A body's box, in the order of the sweep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span<const D: usize> {
    pub on: [Interval; D],
    /// The index of its record: the number of bodies with lower ids.
    pub rank: u16,
    pub is_moving: bool,
}

/// The rest of a body, in the order of the ids.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub id: u32,
    pub layers: Layers,
    pub meets: Layers,
    /// The start of a list in a step's [`PairSort`](super::pair_sort::PairSort), and 0 between steps.
    pub first_pair: u32,
}

impl<const D: usize> Span<D> {
    pub const ZERO: Self = Self { on: [Interval::ZERO; D], rank: 0, is_moving: false };

    #[inline(always)]
    pub fn aabb(&self) -> Aabb<D> {
        aabb(&self.on)
    }

    #[inline(always)]
    pub fn record<'a>(&self, records: &'a [Record]) -> &'a Record {
        &records[usize::from(self.rank)]
    }

    #[inline(always)]
    pub fn body(&self, records: &[Record]) -> Body {
        let (kind, record) = (if self.is_moving { Body::moving() } else { Body::fixed() }, self.record(records));
        kind.layers(record.layers).meets(record.meets)
    }
}

impl Record {
    pub const ZERO: Self = Self { id: 0, layers: Layers::NONE, meets: Layers::NONE, first_pair: 0 };
}

/// The rank of an id, or the one that it would get. It needs no search if the ids below it have no gaps.
#[inline(always)]
pub(super) fn rank_of(records: &[Record], id: u32) -> Result<usize, usize> {
    let guess = id.wrapping_sub(records.first().map_or(0, |first| first.id)) as usize;
    if records.get(guess).is_some_and(|record| record.id == id) {
        return Ok(guess);
    }
    records.binary_search_by_key(&id, |record| record.id)
}

/// The bodies of any capacity, open for changes. The three slices are of one length.
///
/// Records ascend by id. Spans are in the order of the last step's sweep, with newer ones after them.
pub(super) struct Bodies<'a, const D: usize> {
    pub records: &'a mut [Record],
    pub spans: &'a mut [Span<D>],
    /// For each rank, the index of its span.
    pub places: &'a mut [u16],
}

impl<const D: usize> Bodies<'_, D> {
    /// Fills the last slot of each slice, which is spare.
    pub fn add(&mut self, rank: usize, id: u32, on: [Interval; D], body: Body) {
        let mut carried = Record { id, layers: body.in_layers(), meets: body.met_layers(), first_pair: 0 };
        self.records[rank..].iter_mut().for_each(|record| carried = core::mem::replace(record, carried));
        self.spans.iter_mut().for_each(|span| span.rank += u16::from(usize::from(span.rank) >= rank));
        self.spans[self.spans.len() - 1] = Span { on, rank: rank as u16, is_moving: body.is_moving() };
        self.index(self.spans.len());
    }

    /// Leaves the last slot of each slice spare.
    pub fn remove(&mut self, rank: usize) -> Aabb<D> {
        take(&mut self.records[rank..], Record::ZERO);
        let removed = take(&mut self.spans[self.places[rank].into()..], Span::ZERO);
        self.spans.iter_mut().for_each(|span| span.rank -= u16::from(span.rank > removed.rank));
        self.index(self.spans.len() - 1);
        removed.aabb()
    }

    #[inline(always)]
    pub fn update(&mut self, id: u32, aabb: &Aabb<D>) -> Result<(), Error> {
        let on = intervals(aabb)?;
        let rank = rank_of(self.records, id).map_err(|_| Error::UnknownId)?;
        self.spans[usize::from(self.places[rank])].on = on;
        Ok(())
    }

    /// An insertion sort, which is linear when few bodies have passed each other.
    pub fn sort(&mut self, axis: usize) {
        let mut greatest = i32::MIN;
        for place in 0..self.spans.len() {
            let min = self.spans[place].on[axis].min;
            if min < greatest { sink(&mut self.spans[..=place], self.places, axis) } else { greatest = min }
        }
    }

    fn index(&mut self, len: usize) {
        for (place, span) in self.spans[..len].iter().enumerate() {
            self.places[usize::from(span.rank)] = place as u16;
        }
    }
}

/// Moves the last span to its place among the others, which are sorted. Out of line, it keeps the search for it tight.
#[inline(never)]
fn sink<const D: usize>(spans: &mut [Span<D>], places: &mut [u16], axis: usize) {
    let (axis, mut place) = (axis % D, spans.len() - 1);
    let span = spans[place];
    while let [.., before, hole] = &mut spans[..=place]
        && before.on[axis].min > span.on[axis].min
    {
        (*hole, places[usize::from(before.rank)]) = (*before, place as u16);
        place -= 1;
    }
    (spans[place], places[usize::from(span.rank)]) = (span, place as u16);
}

/// Removes the first value by shifting the rest, without the 1.5 KB of flash that `memmove` takes.
fn take<T: Copy>(values: &mut [T], spare: T) -> T {
    values.iter_mut().rfold(spare, |carried, value| core::mem::replace(value, carried))
}
