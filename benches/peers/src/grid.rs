//! The uniform grid that people write themselves, with the boxes copied into its cells by a counting sort.

use std::{array, hint::select_unpredictable};

use boxwood_geom::Aabb;

use crate::slab::meet;
use crate::{Job, Move, Round, Task, each, mark, pair_mark};

/// Finds pairs, in a grid that is refilled in each frame. Three items to a cell is the fastest.
pub fn enter<'a, const D: usize>(job: &'a Job<D>) -> Option<Round<'a>> {
    let Task::FrameAll(motion) = &job.task else { return None };
    Some(job.frames(
        motion,
        || Grid::new(job.boxes, 3),
        |grid, moves| {
            grid.fill(moves);
            grid.sum_pairs()
        },
    ))
}

/// Answers box queries.
pub fn enter_still<'a, const D: usize, const ITEMS_PER_CELL: usize>(job: &'a Job<D>) -> Option<Round<'a>> {
    let Task::Overlap(queries) = &job.task else { return None };
    let mut grid = Grid::new(job.boxes, ITEMS_PER_CELL);
    grid.fill(&Vec::from_iter(job.items()));
    Some(each(queries, move |aabb| grid.sum_overlaps(aabb) as f64))
}

/// An item is in every cell that it overlaps. The outer cells reach to infinity.
struct Grid<const D: usize> {
    origin: [f32; D],
    cells_per_unit: f32,
    /// The number of cells along each axis; 1 along an axis that is missing.
    shape: [usize; 3],
    /// Where each cell's entries end.
    ends: Vec<u32>,
    entries: Vec<Entry<D>>,
}

#[derive(Clone, Copy)]
struct Entry<const D: usize> {
    aabb: Aabb<D>,
    id: u32,
    /// A bit for each axis along which this is not the item's first cell.
    continued: u8,
}

impl<const D: usize> Grid<D> {
    fn new(boxes: &[Aabb<D>], items_per_cell: usize) -> Self {
        let bounds = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        let volume: f32 = bounds.size().iter().product();
        let cells_per_unit = (boxes.len() as f32 / items_per_cell as f32 / volume).powf(1.0 / D as f32);
        let shape =
            array::from_fn(|axis| bounds.size().get(axis).map_or(1, |side| (side * cells_per_unit) as usize + 1));
        Self { origin: bounds.min, cells_per_unit, shape, ends: Vec::new(), entries: Vec::new() }
    }

    fn fill(&mut self, items: &[Move<D>]) {
        let (mut ends, mut entries) = (std::mem::take(&mut self.ends), std::mem::take(&mut self.entries));
        ends.clear();
        ends.resize(self.shape.iter().product(), 0);
        for &(_, aabb) in items {
            self.for_each_cell(aabb, |cell, _| ends[cell] += 1);
        }
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        entries.resize(total as usize, Entry { aabb: Aabb::EMPTY, id: 0, continued: 0 });
        for &(id, aabb) in items {
            self.for_each_cell(aabb, |cell, continued| {
                entries[ends[cell] as usize] = Entry { aabb, id, continued };
                ends[cell] += 1;
            });
        }
        (self.ends, self.entries) = (ends, entries);
    }

    /// The cell of a point, along each axis.
    #[inline]
    fn locate(&self, point: [f32; D]) -> [usize; 3] {
        let along = |axis: usize| ((point[axis] - self.origin[axis]) * self.cells_per_unit) as i32;
        array::from_fn(|axis| if axis < D { (along(axis).max(0) as usize).min(self.shape[axis] - 1) } else { 0 })
    }

    #[inline]
    fn for_each_cell(&self, aabb: Aabb<D>, mut visit: impl FnMut(usize, u8)) {
        let (low, high) = (self.locate(aabb.min), self.locate(aabb.max));
        for z in low[2]..high[2] + 1 {
            for y in low[1]..high[1] + 1 {
                for x in low[0]..high[0] + 1 {
                    let continued = u8::from(x > low[0]) | u8::from(y > low[1]) << 1 | u8::from(z > low[2]) << 2;
                    visit((z * self.shape[1] + y) * self.shape[0] + x, continued);
                }
            }
        }
    }

    /// An item counts only in the first cell that it shares with the query. A row of cells is one scan, with no branch.
    fn sum_overlaps(&self, aabb: Aabb<D>) -> u64 {
        let (low, high, mut sum) = (self.locate(aabb.min), self.locate(aabb.max), 0);
        for z in low[2]..high[2] + 1 {
            for y in low[1]..high[1] + 1 {
                let row = (z * self.shape[1] + y) * self.shape[0];
                let start = (row + low[0]).checked_sub(1).map_or(0, |before| self.ends[before]) as usize;
                let in_first_cell = self.ends[row + low[0]] as usize - start;
                let continued = u8::from(y > low[1]) << 1 | u8::from(z > low[2]) << 2;
                for (index, entry) in self.entries[start..self.ends[row + high[0]] as usize].iter().enumerate() {
                    let is_first = entry.continued & (continued | u8::from(index >= in_first_cell)) == 0;
                    sum += select_unpredictable(is_first & meet(&entry.aabb, &aabb), mark(entry.id), 0);
                }
            }
        }
        sum
    }

    /// A pair counts only in the first cell that its items share.
    fn sum_pairs(&self) -> u64 {
        let (mut sum, mut start) = (0, 0);
        for &end in &self.ends {
            let cell = &self.entries[start..end as usize];
            for (index, a) in cell.iter().enumerate() {
                for b in &cell[..index] {
                    let counts = (a.continued & b.continued == 0) & meet(&a.aabb, &b.aabb);
                    sum += select_unpredictable(counts, pair_mark(a.id, b.id), 0);
                }
            }
            start = end as usize;
        }
        sum
    }
}
