//! The uniform grid that people write themselves, refilled by a counting sort in each frame.

use std::array;

use boxwood_geom::Aabb;

use crate::{Job, Move, Round, Task, pair_mark};

const ITEMS_PER_CELL: f32 = 3.0;

pub fn enter<'a, const D: usize>(job: &'a Job<D>) -> Option<Round<'a>> {
    let Task::FrameAll(motion) = &job.task else { return None };
    Some(job.frames(
        motion,
        || Grid::new(job.boxes),
        |grid, moves| {
            grid.fill(moves);
            grid.sum_pairs()
        },
    ))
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
    fn new(boxes: &[Aabb<D>]) -> Self {
        let bounds = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        let volume: f32 = bounds.size().iter().product();
        let cells_per_unit = (boxes.len() as f32 / ITEMS_PER_CELL / volume).powf(1.0 / D as f32);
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

    #[inline]
    fn for_each_cell(&self, aabb: Aabb<D>, mut visit: impl FnMut(usize, u8)) {
        let locate = |point: [f32; D]| -> [usize; 3] {
            let along = |axis: usize| ((point[axis] - self.origin[axis]) * self.cells_per_unit) as i32;
            array::from_fn(|axis| if axis < D { (along(axis).max(0) as usize).min(self.shape[axis] - 1) } else { 0 })
        };
        let (low, high) = (locate(aabb.min), locate(aabb.max));
        for z in low[2]..high[2] + 1 {
            for y in low[1]..high[1] + 1 {
                for x in low[0]..high[0] + 1 {
                    let continued = u8::from(x > low[0]) | u8::from(y > low[1]) << 1 | u8::from(z > low[2]) << 2;
                    visit((z * self.shape[1] + y) * self.shape[0] + x, continued);
                }
            }
        }
    }

    /// A pair counts only in the first cell that its items share.
    fn sum_pairs(&self) -> u64 {
        let (mut sum, mut start) = (0, 0);
        for &end in &self.ends {
            let cell = &self.entries[start..end as usize];
            for (index, a) in cell.iter().enumerate() {
                for b in &cell[..index] {
                    if (a.continued & b.continued == 0) & a.aabb.overlaps(b.aabb) {
                        sum += pair_mark(a.id, b.id);
                    }
                }
            }
            start = end as usize;
        }
        sum
    }
}
